"""How good a hand is, given all that its seat has seen."""

import random
from dataclasses import replace
from math import prod

from bot.game.cards import Cards
from bot.game.ranking import Ranking
from bot.game.rules import Wins
from bot.game.state import Hand, Holding
from bot.game.valuing import value_of
from bot.game.view import View
from bot.strategy import fields
from bot.strategy.counting import quick_chance, unseen
from bot.strategy.futures import future_of

SAMPLES = 640  # shared by the rivals whose cards are partly known
ODD_DRAWS = 0.2  # the share of draws that say nothing about the hand
MOST_PASSES = 3  # after which more passing hardly changes the field


def dealt_rank(
    cards: Cards, rivals: int, ranking: Ranking, wild: str | None, wins: Wins = "high", community: Cards = ()
) -> float:
    """The rank which, raised to the number of rivals, is the chance that none of them is dealt better."""
    chance = None if community else quick_chance(cards, rivals, wild, wins=wins, ranking=ranking)
    if chance is None:
        field = fields.dealt(len(cards), ranking, wild, wins, community)
        return field.rank(value_of(cards + community, ranking, wild, wins))
    return float(chance ** (1 / rivals))


def rank_of(view: View, cut: float, given: Cards = ()) -> float:
    """The viewer's rank against those who may be in. `given` is what they last passed or traded away."""
    assert view.hand is not None
    assert view.holding is not None
    return rank_in(view.hand, view.holding, cut, given)


def rank_in(hand: Hand, holding: Holding, cut: float, given: Cards = ()) -> float:
    """The same for any cards that a seat might hold. `hand` is as that seat sees it."""
    rules, cards = hand.rules, holding.cards
    # In Hold Your Guts, every all-out shows that the best of the hands that were left are not there.
    ceiling = max(cut, 0.5) ** hand.all_outs if rules.nobody_in == "hold" else 1
    if rules.late_cards:
        return min(1, future_of(rules).rank(cards) / (ceiling if rules.house == "none" else 1))

    others = [other for other in hand.holdings if other.player != holding.player]
    rivals = [other.player for other in others if other.choice != "out" and not other.timed_out]
    at_once = 1 if rules.declare == "turn" else max(1, len(rivals))
    fresh = dealt_rank(cards, at_once, hand.ranking, hand.wild, rules.wins, hand.community)
    ranks = dict.fromkeys(rivals, fresh) | _from_play(hand, cards, rivals, cut)
    ranks |= _from_cards(hand, holding.player, cards, rivals, given)
    against = [min(1, rank / ceiling) for rank in ranks.values()] + [fresh] * (rules.house != "none")
    return float(prod(against) ** (1 / len(against))) if against else fresh


def _from_play(hand: Hand, cards: Cards, rivals: list[int], cut: float) -> dict[int, float]:
    """Ranks against rivals whose hands are no longer as dealt."""
    rules, value = hand.rules, hand.value(cards)
    if hand.all_outs and rules.nobody_in in ("pass", "progressive"):
        times = min(hand.all_outs, MOST_PASSES) if rules.nobody_in == "pass" else hand.all_outs
        field = fields.after_all_outs(replace(rules, limit=0), times, round(cut, 1), hand.community)
        return dict.fromkeys(rivals, field.rank(value))
    if rules.traits.drawn_cards:
        took = {event.player: event.amount for event in hand.events if event.what == "drew"}
        return {rival: _after_draw(hand, value, took.get(rival)) for rival in rivals}
    return {}


def _after_draw(hand: Hand, value: int, took: int | None) -> float:
    """A rare draw is more often a bluff, or standing pat would win every pot."""
    by_count = fields.drawn_in(hand)
    honest = by_count.get(took, by_count[None])
    weight = (1 - ODD_DRAWS) * honest.size / by_count[None].size
    belief = weight / (weight + ODD_DRAWS / (hand.rules.traits.drawn_cards + 1))
    return belief * honest.rank(value) + (1 - belief) * fields.dealt_in(hand).rank(value)


def _from_cards(hand: Hand, player: int, cards: Cards, rivals: list[int], given: Cards) -> dict[int, float]:
    """Ranks against rivals some of whose cards are known, by dealing them the rest."""
    known = _known(hand, player, given)
    passed_by = (card for event in hand.events for card in event.cards)
    placed = (card for held in known.values() for card in held)
    deck = unseen((*cards, *hand.community, *given, *passed_by, *placed))
    known = {rival: known[rival] for rival in rivals if known.get(rival)}
    value, rng, ranks = hand.value(cards), random.Random(0), {}
    for rival, held in known.items():
        if hand.rules.traits.offers_cards:
            held = _with_mates(held, deck, hand)
        rest = tuple(card for card in deck if card not in held)
        endings = fields.some_hands(rest, hand.size - len(held), SAMPLES // max(2, len(known)), rng)
        harmless = sum(hand.value(held + ending) <= value for ending in endings)
        ranks[rival] = harmless / len(endings)
    return ranks


def _known(hand: Hand, player: int, given: Cards) -> dict[int, Cards]:
    """Cards shown in an earlier round, taken face up, or got from this player."""
    known = {line.player: line.cards for result in hand.results for line in result.lines if line.cards}
    for event in hand.events:
        if event.what == "took":
            taken, *dropped = event.cards
            known[event.player] = (*(c for c in known.get(event.player, ()) if c not in dropped), taken)
        elif event.what == "passed-cards":
            known = {hand.left_of(player)[-1]: given}
    buyers = [event.player for event in hand.events if event.what == "bought"]
    if player in buyers and not known:
        since = buyers[len(buyers) - buyers[::-1].index(player) :]
        if since and since[0] not in since[1:]:
            known[since[0]] = given
    return known


def _with_mates(taken: Cards, deck: Cards, hand: Hand) -> Cards:
    """Somebody who takes a card for a high hand nearly always holds another of its rank."""
    if hand.rules.wins == "low" or (hand.all_outs and hand.rules.nobody_in == "pass"):
        return taken
    ranks = {card[0] for card in taken} - {hand.wild, *(card[0] for card in hand.community)}
    mates = {card[0]: card for card in deck if card[0] in ranks}
    return (*taken, *mates.values())[: hand.size]

"""How strong a hand is, and whether it is worth playing."""

import random
from collections import Counter
from dataclasses import dataclass, replace
from math import sqrt

from bot.game.cards import DECK, Cards
from bot.game.errors import Refusal
from bot.game.games import GAMES
from bot.game.ranking import Ranking
from bot.game.rules import MOST_CARDS, Rules
from bot.game.state import Choice, Hand, Holding
from bot.game.valuing import value_of
from bot.game.view import View
from bot.game.words import Listed, msg, msg_plural
from bot.strategy import fields
from bot.strategy.counting import countable, every_hand, quick_chance, unseen
from bot.strategy.declaring import holding, why
from bot.strategy.notation import SAME_CARD
from bot.strategy.reading import rank_in
from bot.strategy.spot import Spot, opening_spot, sound_cut, sound_ranges, spot_of

SAMPLED_CARDS = 200_000  # dealt for one answer, which bounds its time
MOST_SAMPLES = 20_000
USUAL_PLAYERS = 4
_KILLED = -1


@dataclass(frozen=True, slots=True)
class Odds:
    win: float  # the chance of the best hand outright, if everybody shows
    tie: float  # of sharing the best hand
    margin: float  # of either, 19 times in 20; 0 when they are exact
    choice: Choice  # what the coach would say
    reason: str
    ranking: Ranking  # what the cards were ranked by, to name the hand with
    wild: str | None
    this_hand: bool = False  # whether the choice is for the asker's seat, or the first to speak in a new pot
    community: Cards = ()


def players_at(table: View | None, rules: Rules) -> int:
    """How many to reckon with when the asker does not say."""
    if table is None:
        playing = 0
    elif table.hand and table.in_play:
        playing = len(table.hand.players)
    else:
        playing = sum(not seat.away for seat in table.seats)
    return min(playing if playing > 1 else USUAL_PLAYERS, rules.most_seats)


def community_at(table: View | None, rules: Rules) -> Cards:
    """The community cards to reckon with when the asker does not say: those of the hand being played."""
    shown = table.hand.community if table and table.hand and table.in_play else ()
    return shown if len(shown) == rules.community else ()


def odds(
    cards: Cards,
    players: int,
    rules: Rules,
    ante: int | None = None,
    table: View | None = None,
    community: Cards = (),
) -> Odds:
    """A ghost counts as one more rival. Cards are taken as they stand after any draw or exchange.

    `table` is the asker's view. If they are in a hand that fits the question, the choice is for that hand.
    """
    community = community or community_at(table, rules)
    _check(cards, players, rules)
    _check_community(cards, community, rules)
    hand, rivals = _new_hand(len(cards), players, rules, community), players - 1 + (rules.house == "ghost")
    more_to_come = rules.late_cards or rules.traits.drawn_cards
    exact = None if more_to_come else _counted(cards, rivals, hand)
    win, tie, margin = (*exact, 0.0) if exact else _sampled(cards, rivals, hand)

    seated = _own_seat(table, hand) if table else None
    spot, hand = seated or (
        replace(opening_spot(rules, players, ante), unqualified=fields.unqualified(hand)),
        hand,
    )
    spot = holding(spot, hand, cards)
    rank = rank_in(hand, replace(hand.holdings[spot.seat], cards=cards), sound_ranges(spot)[spot.seat].cut)
    choice: Choice = "in" if rank >= sound_cut(spot) else "out"
    reason = why(spot, rank, spot.rivals)
    return Odds(win, tie, margin, choice, reason, hand.ranking, hand.wild, seated is not None, community)


def _own_seat(table: View, asked: Hand) -> tuple[Spot, Hand] | None:
    hand, own = table.hand, table.holding
    if table.phase != "hand" or hand is None or own is None or own.timed_out:
        return None
    if (hand.size, len(hand.players), table.rules) != (asked.size, len(asked.players), asked.rules):
        return None
    if set(hand.community) != set(asked.community):
        return None
    spot = spot_of(table, table.viewer)
    if hand.step_traits.open_choices:  # those who have yet to speak are not Out
        spot = replace(spot, said=spot.said[: hand.players.index(hand.awaited[0])])
    return spot, hand


def _new_hand(size: int, players: int, rules: Rules, community: Cards) -> Hand:
    wild = str(size) if rules.traits.wild_follows_size else rules.wild
    holdings = tuple(Holding(player) for player in range(players))
    return Hand(1, rules, 1, holdings, wild, size, community=community)


def _check(cards: Cards, players: int, rules: Rules) -> None:
    title = GAMES[rules.game].title
    if rules.traits.hides_own_cards:
        raise Refusal(
            msg(
                "In {game} you never see your own cards, so there are no odds to look up. "
                "The coach in `/guts practice` reads the table for you.",
                game=title,
            )
        )
    if not 2 <= players <= rules.most_seats:
        raise Refusal(msg("{game} is for 2 to {most} players.", game=title, most=rules.most_seats))
    sizes = [rules.cards]
    if rules.traits.added_cards:
        sizes = list(range(rules.cards, rules.hand_size + 1, 2))
    elif rules.nobody_in == "progressive":
        most = len(DECK) // (players + (rules.house != "none"))
        sizes = list(range(rules.cards, min(MOST_CARDS, most) + 1))
    if len(cards) not in sizes:
        example = " ".join(("As", "Kh", "9d", "5c", "2s")[: rules.cards])
        raise Refusal(
            # Translators: {sizes} is like "2" or "3, 5 or 7". The plural follows its last number.
            msg_plural(
                "In {game} you declare on {sizes} card, like `{example}`, and that is {given}. "
                "Change the cards, or pick another `game`.",
                "In {game} you declare on {sizes} cards, like `{example}`, and that is {given}. "
                "Change the cards, or pick another `game`.",
                sizes[-1],
                game=title,
                sizes=Listed(tuple(map(str, sizes)), "or"),
                example=example,
                given=len(cards),
            )
        )


def _check_community(cards: Cards, community: Cards, rules: Rules) -> None:
    if community and not rules.community:
        raise Refusal(msg("That game has no community cards. Leave out `community`, or pick another `game`."))
    if len(community) != rules.community:
        raise Refusal(
            msg_plural(
                "That game has {count} community card. Give it like `community:{example}`.",
                "That game has {count} community cards. Give them like `community:{example}`.",
                rules.community,
                example=" ".join(("7d", "4c")[: rules.community]),
            )
        )
    if not set(cards).isdisjoint(community):
        raise Refusal(SAME_CARD)


def _counted(cards: Cards, rivals: int, hand: Hand) -> tuple[float, float] | None:
    if not hand.community:
        win, unbeaten = (
            quick_chance(cards, rivals, hand.wild, outright=each, wins=hand.rules.wins, ranking=hand.ranking)
            for each in (True, False)
        )
        if win is not None and unbeaten is not None:
            return win, unbeaten - win
    if rivals > 1 or not countable(len(cards), hand.ranking):
        return None
    own, found = hand.value(cards), Counter[int]()
    for other, ways in every_hand(unseen(cards + hand.community), len(cards), hand.ranking):
        found[hand.value(other)] += ways
    worse = sum(ways for value, ways in found.items() if value < own)
    return worse / found.total(), found[own] / found.total()


def _sampled(cards: Cards, rivals: int, asked: Hand) -> tuple[float, float, float]:
    rules, wild, community = asked.rules, asked.wild, asked.community
    size, late, deck, rng = len(cards), rules.late_cards, unseen(cards + community), random.Random(0)
    ranking, most = rules.ranking_for(size + late + len(community)), rules.traits.drawn_cards
    drawing = rivals - (rules.house == "ghost") if most else 0
    needed = late + rivals * (size + late) + drawing * most

    def finished(hand: Cards) -> int:
        killed = rules.killer and any(card[0] == rules.killer for card in hand[size:])
        return _KILLED if killed else value_of(hand + community, ranking, wild, rules.wins)

    samples = min(MOST_SAMPLES, SAMPLED_CARDS // needed // (3 if drawing else 1))
    wins = ties = 0
    for _ in range(samples):
        dealt = tuple(rng.sample(deck, needed))
        own, best, at = finished(cards + dealt[:late]), _KILLED, late
        for rival in range(rivals):
            hand, at = dealt[at : at + size + late], at + size + late
            if rival < drawing:
                hand, took = fields.drawn_to(hand, ranking, wild, dealt[at:], rules.wins, most, community)
                at += took
            if (best := max(best, finished(hand))) > own:
                break
        wins += own > best
        ties += own == best != _KILLED
    # Two more of each outcome keep the margin honest when nearly every sample went one way.
    spread = max(p * (1 - p) for p in ((count + 2) / (samples + 4) for count in (wins, ties)))
    return wins / samples, ties / samples, 1.96 * sqrt(spread / samples)

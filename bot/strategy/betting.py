"""Blind Man's Bluff: work out your own cards from the bets of those who can see them."""

import random
from collections import Counter
from collections.abc import Iterator, Mapping
from math import log

from bot.game.moves import Move, Verb
from bot.game.ranking import strength
from bot.game.state import Event, Hand
from bot.game.steps.betting import price_of
from bot.game.valuing import SIDES, for_side
from bot.game.view import View
from bot.game.words import Message, msg
from bot.strategy import fields
from bot.strategy.counting import unseen
from bot.strategy.plans import Plan, Read, Style, move_for, percent

SAMPLES = 80
SUREST = 0.9
RAISE_RISK = 0.25  # of what a bet adds: it can be raised, which the sums below leave out
BOLDNESS = 0.3  # how far nerve bends the price of a move


def _ramp(hope: float, start: float, end: float, least: float, read: Read) -> float:
    """A chance that rises with hope. It is never sure either way, since anybody may bluff."""
    chance = least + (SUREST - least) * min(1, max(0, (hope - start) / (end - start)))
    return float(1 - (1 - chance) ** read.nerve)


def _bets(hope: float, read: Read) -> float:
    return _ramp(hope, 0.3, 0.7, 0.2, read)


def _calls(hope: float, read: Read) -> float:
    # Expecting more folds than this loses to a player who always calls.
    return _ramp(hope, 0.05, 0.4, 0.4, read)


def _hope(hand: Hand, lowest: float, highest: float) -> float:
    """The part of the pot that somebody expects who sees hands of these ranks."""
    hopes = [1 - highest if side == "high" else lowest for side in SIDES[hand.rules.wins]]
    return sum(hopes) / len(hopes)


def _rank(hand: Hand, value: int) -> float:
    field = fields.dealt(hand.size, hand.ranking, hand.wild)
    return (field.rank(value) + field.rank(value - 1)) / 2


def _span(ranks: Mapping[int, float], viewer: int) -> tuple[float, float]:
    seen = [rank for player, rank in ranks.items() if player != viewer]
    return min(seen, default=1), max(seen, default=0)


def _story(hand: Hand, ranks: Mapping[int, float]) -> Iterator[tuple[Event, float, float]]:
    """Each move by one of these players, with the lowest and highest of the others then still in."""
    live = dict(ranks)
    for event in hand.events:
        if event.player in live:
            yield event, *_span(live, event.player)
            if event.what == "fold":
                del live[event.player]


def _boldness(event: Event, hope: float, read: Read) -> tuple[bool, float]:
    """Whether a move put chips in, and how likely that was."""
    likely = _calls if event.what in ("call", "fold") else _bets
    return event.what not in ("check", "fold"), likely(hope, read)


def shown_nerve(hand: Hand) -> Iterator[tuple[int, bool, float]]:
    """For each move of a finished hand: whose, whether it put chips in, and how often sound play would."""
    lines = hand.results[-1].lines
    ranks = {line.player: _rank(hand, strength(line.cards, hand.ranking, hand.wild)) for line in lines}
    for event, lowest, highest in _story(hand, ranks):
        yield event.player, *_boldness(event, _hope(hand, lowest, highest), Read())


class _Guess:
    """The hands that the viewer may hold, each weighed by how well it explains the betting."""

    def __init__(self, view: View, style: Style) -> None:
        assert view.hand is not None
        assert view.holding is not None
        self.view, self.hand, self.holding, self.reads = view, view.hand, view.holding, style.reads
        hand = view.hand
        others = [holding for holding in hand.holdings if holding.player != view.viewer]
        values = {other.player: strength(other.cards, hand.ranking, hand.wild) for other in others}
        ranks = {player: _rank(hand, value) for player, value in values.items()}
        self.rivals = [(other, values[other.player]) for other in others if other.choice != "out"]
        live = {rival.player: ranks[rival.player] for rival, _ in self.rivals}
        self.spans = {player: _span(live, player) for player in live}

        deck = unseen(card for other in others for card in other.cards)
        hands = fields.some_hands(deck, hand.size, len(deck) if hand.size == 1 else SAMPLES, random.Random(0))
        story = list(_story(hand, ranks))
        weights: dict[int, float] = {}
        for value, count in Counter(strength(cards, hand.ranking, hand.wild) for cards in hands).items():
            rank, weights[value] = _rank(hand, value), count
            for event, *span in story:
                bold, chance = _boldness(event, self._hope(rank, *span), self._read(event.player))
                weights[value] *= chance if bold else 1 - chance
        total = sum(weights.values())
        self.chances = {value: weight / total for value, weight in weights.items()}

    def _read(self, player: int) -> Read:
        return self.reads.get(player) or Read()

    def _hope(self, own: float, lowest: float, highest: float) -> float:
        return _hope(self.hand, min(own, lowest), max(own, highest))

    def outcome(self, price: int) -> tuple[float, float]:
        """After paying this, if the others only call or fold: the part of the pot won, and the chips."""
        view, hand, level = self.view, self.hand, self.holding.bet + price
        pot = view.pot + price - sum(max(0, other.bet - level) for other in hand.holdings)
        owing = [min(max(0, level - rival.bet), view.stack(rival.player)) for rival, _ in self.rivals]
        sides = SIDES[hand.rules.wins]
        share = chips = 0.0
        for own, chance in self.chances.items():
            rank = _rank(hand, own)
            stays = [
                # Somebody who has already paid to stay is rarely driven out by one more bet.
                _calls(self._hope(rank, *self.spans[rival.player]), self._read(rival.player))
                if owed and not rival.bet
                else 1
                for (rival, _), owed in zip(self.rivals, owing, strict=True)
            ]
            for side in sides:
                part, called = chance / len(sides), 0.0
                for (_, value), owed, stay in zip(self.rivals, owing, stays, strict=True):
                    if for_side(value, side) > for_side(own, side):
                        part *= 1 - stay
                    else:
                        part *= 1 - stay / 2 * (value == own)
                        called += stay * owed
                share += part
                chips += part * (pot + called)
        return share, chips - price


def bet(view: View, style: Style) -> Plan:
    guess = _Guess(view, style)
    hand, stack = guess.hand, view.stack(view.viewer)
    level: Verb = "check" if "check" in view.verbs else "call"
    prices = {verb: price_of(verb, hand, guess.holding, stack) for verb in view.verbs}
    share, chips = guess.outcome(prices[level])
    worths: dict[Verb, float] = {level: chips, "fold": 0}
    for verb in view.verbs:
        if verb in ("bet", "raise"):
            worths[verb] = guess.outcome(prices[verb])[1] - RAISE_RISK * (prices[verb] - prices[level])

    def worth(move: Move) -> float:
        return worths[move.verb]

    best = max(worths, key=lambda verb: worths[verb] + BOLDNESS * log(style.nerve) * prices[verb])
    return Plan(move_for(view, best), _why(best, share, len(guess.rivals)), worth)


def _why(verb: Verb, share: float, rivals: int) -> Message:
    chance = percent(share)
    if verb == "check":
        # Translators: {share} is like "57%" or "under 1%".
        return msg(
            "Going by their cards and bets, you win {share} of the time, too little to bet on.", share=chance
        )
    if verb == "call":
        return msg(
            "Going by their cards and bets, you win {share} of the time, enough for the price.", share=chance
        )
    if verb == "fold":
        return msg(
            "Going by their cards and bets, you win {share} of the time, too little for the price.",
            share=chance,
        )
    if share * (rivals + 1) > 1:
        return msg(
            "Going by their cards and bets, you win {share} of the time, so make them pay.", share=chance
        )
    return msg(
        "Going by their cards and bets, you win {share} of the time, but a bet may drive them out.",
        share=chance,
    )

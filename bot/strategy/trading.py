"""Drawing, passing, taking and bidding: each is worth what it adds to the declaration that follows."""

import random
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache

from bot.game.cards import Cards
from bot.game.categories import HIGH
from bot.game.moves import Move
from bot.game.ranking import describe, named_for, wild_rank
from bot.game.view import View
from bot.game.words import Message, msg, msg_plural
from bot.strategy import fields
from bot.strategy.counting import unseen
from bot.strategy.declaring import mixed_gain
from bot.strategy.discards import to_draw, to_pass
from bot.strategy.futures import future_of
from bot.strategy.gains import worth_of_out
from bot.strategy.plans import Plan, Style, move_for
from bot.strategy.spot import Spot, sound_cut, sound_ranges, spot_of

SAMPLES = 400
RANKS_APART = 50  # ranks are valued in this many steps
REAL_GAIN = 0.03  # in rank: more than a better kicker, which is not worth showing a card for
CLEARLY_BETTER = 1.15  # than a worth that is only sampled
SHADING = 0.7  # the part of a mystery hand's worth that is bid for it


@lru_cache(maxsize=512)
def _rank_worth(spot: Spot, step: int) -> float:
    rank = (step + 0.5) / RANKS_APART
    return max(0, mixed_gain(spot, rank)) + worth_of_out(spot, rank, sound_ranges(spot))


def _step(rank: float) -> int:
    return min(RANKS_APART - 1, int(rank * RANKS_APART))


def _before_declaring(spot: Spot) -> Spot:
    """As if all will speak at once. Seats then have no order, so those that are alike share their sums."""
    seats = list(zip(spot.covers, spot.points, strict=True))
    own = seats.pop(spot.seat)
    covers, points = zip(own, *sorted(seats), strict=True)
    rules = replace(spot.rules, declare="together", last_chance=False)
    return replace(spot, rules=rules, covers=covers, points=points, seat=0)


class _Trade:
    def __init__(self, view: View) -> None:
        assert view.hand is not None
        assert view.holding is not None
        self.hand, self.cards = view.hand, view.holding.cards
        self.spot = _before_declaring(spot_of(view, view.viewer))
        self.deck = unseen(self.cards + self.hand.community)

    def rank(self, cards: Cards) -> float:
        hand = self.hand
        if hand.rules.late_cards:
            return future_of(hand.rules).rank(cards)
        return fields.declared_on(hand).rank(hand.value(cards))

    def worth(self, hands: Iterable[Cards]) -> float:
        steps = Counter(_step(self.rank(cards)) for cards in hands)
        return sum(_rank_worth(self.spot, step) * count for step, count in steps.items()) / steps.total()

    def without(self, given: Cards) -> Cards:
        return tuple(card for card in self.cards if card not in given)

    def worth_of_pick(self, move: Move) -> float:
        return self.worth_of_swap(move.cards)

    def worth_of_swap(self, given: Cards) -> float:
        """Exact for one card."""
        kept, count = self.without(given), len(self.deck) if len(given) == 1 else SAMPLES
        new = fields.some_hands(self.deck, len(given), count, random.Random(0))
        return self.worth(kept + cards for cards in new)


def draw(view: View, _: Style) -> Plan:
    """By rule of thumb, unless standing or drawing one card is worth more at this table."""
    trade = _Trade(view)
    hand, rules = trade.hand, trade.hand.rules
    given = to_draw(
        trade.cards, hand.ranking, hand.wild, rules.wins, rules.traits.drawn_cards, hand.community
    )
    worths = {given: trade.worth_of_swap(given) * (CLEARLY_BETTER if len(given) > 1 else 1)}
    for other in ((), *((card,) for card in trade.cards)):
        if other != given:
            worths[other] = trade.worth_of_swap(other)
    given = max(worths, key=worths.__getitem__)
    return Plan(move_for(view, "pick", given), _why_draw(trade, len(given)), trade.worth_of_pick)


def _why_draw(trade: _Trade, count: int) -> Message:
    hand = trade.hand
    if count == hand.size:
        return msg("Nothing here is worth keeping.")
    if count and hand.rules.wins == "low":
        return msg_plural(
            "Keep what makes a low hand, and draw {count}.",
            "Keep what makes a low hand, and draw {count}.",
            count,
        )
    if count:
        return msg_plural(
            "Keep what works together, and draw {count}.",
            "Keep what works together, and draw {count}.",
            count,
        )
    category, _ = named_for(trade.cards + hand.community, hand.ranking, hand.wild)
    if hand.rules.wins == "low" or category == HIGH:
        return msg("A draw would gain nothing on average. Keep this hand.")
    return msg("This hand is made. Keep it.")


def pass_along(view: View, _: Style) -> Plan:
    trade = _Trade(view)
    hand = trade.hand
    kind = hand.ranking, hand.wild, hand.rules.wins
    given = to_pass(trade.cards, hand.rules.pass_cards, *kind, hand.community)
    return Plan(move_for(view, "pick", given), msg("Pass what your hand needs least."), trade.worth_of_pick)


def take(view: View, style: Style) -> Plan:
    trade = _Trade(view)
    hand, offered = trade.hand, trade.hand.offered
    assert offered is not None

    def after(given: Cards) -> Cards:
        return (*trade.without(given), offered) if given else trade.cards

    def merit(card: str) -> tuple[int, bool]:
        return hand.value(after((card,))), card[0] != wild_rank(trade.cards, hand.wild)

    def worth(move: Move) -> float:
        return trade.worth([after(move.cards)])

    given = (max(trade.cards, key=merit),)
    before, now = trade.rank(trade.cards), trade.rank(after(given))
    # Near the top, a small step in rank is a big one in what can still beat the hand.
    improves = now - before > min(REAL_GAIN, (1 - before) / 3) / style.nerve
    both = trade.cards + hand.community, after(given) + hand.community
    beyond_kicker = len({named_for(cards, hand.ranking, hand.wild) for cards in both}) > 1
    if improves and beyond_kicker and now > sound_cut(trade.spot) / 2 / style.nerve:
        held, made = (describe(cards, hand.ranking, hand.wild) for cards in both)
        # Translators: "It" is the card on offer. The values are names of hands.
        reason = msg("It turns {held} into {made}.", held=held, made=made)
        return Plan(move_for(view, "pick", given), reason, worth)
    return Plan(move_for(view, "pass"), msg("That card does too little for your hand."), worth)


def bid(view: View, style: Style) -> Plan:
    trade = _Trade(view)
    hand, seats = trade.hand, len(trade.hand.holdings)
    buyers = [event.player for event in hand.events if event.what == "bought"]
    if buyers[-1:] == [view.viewer] and style.given:
        mystery = trade.worth([style.given])
    else:
        # A hand that somebody paid to be rid of was not worth playing.
        steps = range(_step(sound_cut(trade.spot)) if buyers else RANKS_APART)
        mystery = sum(_rank_worth(trade.spot, step) for step in steps) / max(1, len(steps))
    held = trade.worth([trade.cards])

    def worth(move: Move) -> float:
        """A bid is valued as if it wins. It goes into the pot, where a share is still the bidder's."""
        return mystery - move.amount * (1 - 1 / seats) if move.verb == "bid" else held

    most = (mystery * style.nerve**0.5 - held) / (1 - 1 / seats)
    if most >= hand.ante:
        amount = min(max(hand.ante, int(most * SHADING)), view.stack(view.viewer) // 2)
        move = move_for(view, "bid", amount=max(hand.ante, amount))
        return Plan(move, msg("Your hand is weak, and this pot is worth paying for a fresh one."), worth)
    if held >= mystery:
        reason = msg("Your hand is worth at least as much as the mystery hand is likely to be.")
    elif buyers:
        reason = msg("The mystery hand is one that somebody paid to be rid of.")
    else:
        reason = msg("The pot is too small to pay for a fresh hand.")
    return Plan(move_for(view, "pass"), reason, worth)

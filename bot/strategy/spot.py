"""The decision that a seat faces, and the cut-off at which In gains nothing over Out."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from math import inf

from bot.game.rules import Rules
from bot.game.state import Choice
from bot.game.view import View
from bot.strategy import fields
from bot.strategy.decision import Range as Range
from bot.strategy.decision import Spot as Spot
from bot.strategy.gains import gain as gain

HALVINGS = 16
NUDGES, SHRINKING = 24, 0.82  # of cut-offs that differ: how many, and each one's size beside the last


def spot_of(view: View, player: int | None, said: Sequence[Choice | None] = ()) -> Spot:
    hand = view.hand
    assert hand is not None
    seat = hand.players.index(player)
    said = said or [holding.choice for holding in hand.holdings]
    asked_again = hand.last_chance and player != hand.players[-1]
    if hand.last_chance and not asked_again:  # the dealer spoke when all the others were Out
        said = [None] * seat
    points = {each.player: each.points for each in view.seats}
    return Spot(
        hand.rules,
        hand.ante,
        view.pot,
        view.match,
        tuple(0 if h.timed_out else min(view.stack(h.player), view.match) for h in hand.holdings),
        tuple(points.get(other, 0) for other in hand.players),
        seat,
        tuple(choice or "out" for choice in said[:seat]) if hand.step_traits.open_choices else (),
        asked_again,
        fields.unqualified(hand),
        last=hand.last,
    )


def opening_spot(rules: Rules, players: int, ante: int | None = None) -> Spot:
    """The first to speak in a new pot, with deep stacks. The limit can bind only if the ante is known."""
    pot = players * (ante or 1)
    match = min(pot, rules.limit) if ante and rules.limit else pot
    if not ante:
        rules = replace(rules, cap="losses")
    return Spot(rules, ante or 1, pot, match, (match,) * players, (0,) * players)


def sound_cut(spot: Spot) -> float:
    """The lowest rank that is worth playing. Infinite if the hand's missing the qualifier rules it out."""
    ranges = _balanced(spot)
    if spot.qualifies is False and gain(spot, 1, ranges) < 0:
        return inf
    return ranges[spot.seat].cut


def sound_ranges(spot: Spot) -> tuple[Range, ...]:
    """How each seat plays when the weakest hand that is in gains nothing by it."""
    return _balanced(spot if spot.qualifies is None else replace(spot, qualifies=None))


@lru_cache(maxsize=1024)
def _balanced(spot: Spot) -> tuple[Range, ...]:
    if len(set(spot.points)) > 1 and spot.rules.declare != "turn":
        return _by_points(replace(spot, seat=0))
    known, ceilings = _known_ranges(spot), _ceilings(spot)
    calling, least_rate = _calling(spot), _least_rate(spot)

    def unheard(at: int, cut: float) -> Range:
        if at != spot.seat:
            cut += (1 - cut) * calling
        rate = max(0, 1 - cut / ceilings[at]) if at in ceilings else 1 - cut
        return Range(cut, max(rate, least_rate), max(0, least_rate - rate))

    def ranges(cut: float) -> tuple[Range, ...]:
        return tuple(known.get(at) or unheard(at, cut) for at in range(len(spot.covers)))

    low, high = 0.0, 1.0
    for _ in range(HALVINGS):
        middle = (low + high) / 2
        low, high = (low, middle) if gain(spot, middle, ranges(middle)) >= 0 else (middle, high)
    return ranges(low)


@lru_cache(maxsize=256)
def _by_points(spot: Spot) -> tuple[Range, ...]:
    """A leader has more to gain than those who must stop them, so each score has a cut-off of its own."""
    by_cover = sorted(range(len(spot.covers)), key=spot.covers.__getitem__)
    spots = {spot.points[at]: replace(spot, seat=at) for at in by_cover}  # the biggest stack with each score
    cuts, step = dict.fromkeys(spots, 0.75), 0.2

    def ranges() -> tuple[Range, ...]:
        return tuple(Range(cuts[score], 1 - cuts[score]) for score in spot.points)

    for _ in range(NUDGES):
        for score, theirs in spots.items():
            looser = gain(theirs, cuts[score], ranges()) >= 0
            cuts[score] = max(0, cuts[score] - step) if looser else min(1, cuts[score] + step)
        step *= SHRINKING
    return ranges()


def _cut_at(spot: Spot, seat: int, said: tuple[Choice, ...], *, asked_again: bool = False) -> float:
    """Another seat's cut-off, when it had heard this."""
    return sound_cut(replace(spot, seat=seat, said=said, asked_again=asked_again, qualifies=None))


def _known_ranges(spot: Spot) -> dict[int, Range]:
    """Of the seats that have had their last word."""
    if spot.gives_last_chance:
        return {}
    known = dict.fromkeys(range(len(spot.said)), Range(1, 0))
    for at, choice in enumerate(spot.said):
        if choice == "in":
            known[at] = Range(_cut_at(spot, at, spot.said[:at], asked_again=spot.asked_again), 1)
    if spot.asked_again:
        known[spot.dealer] = Range(_cut_at(spot, spot.dealer, _all_out(spot.dealer)), 1)
    return known


def _ceilings(spot: Spot) -> dict[int, float]:
    """With a last chance, the best rank that each seat can hold, having said Out once."""
    if not spot.gives_last_chance and not spot.asked_again:
        return {}
    return {at: _cut_at(spot, at, _all_out(at)) or 1 for at in range(spot.dealer)}


def _all_out(seats: int) -> tuple[Choice, ...]:
    return tuple("out" for _ in range(seats))


def _calling(spot: Spot) -> float:
    """Somebody who has heard "In" needs to beat this share of the hands that say it."""
    if spot.rules.declare != "turn" or not spot.match:
        return 0
    if spot.for_the_pot:
        return spot.match / (spot.prize + 2 * spot.match)
    return spot.match * (1 - 1 / len(spot.covers)) / (spot.prize + spot.match)


def _least_rate(spot: Spot) -> float:
    """In a last hand a fair hand does best Out, where it may win for nothing, and so a poor one could steal.

    Bluffs stop that, by keeping everybody in as often as in any other hand.
    """
    if not spot.for_the_pot or spot.rules.declare == "turn":
        return 0
    rules = replace(spot.rules, nobody_in="redeal", cap="losses")
    return 1 - sound_cut(replace(spot, rules=rules, last=False, qualifies=None))

"""A player's habits and luck, counted from their results each time, so there is no copy to drift."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import accumulate

from bot.store.database import Row
from bot.store.league import Trophies
from bot.store.records import Result

# Pots by size, as the least and most antes in them.
POT_SIZES = ((0, 5), (6, 15), (16, 40), (41, None))
CHART_POINTS = 120
LUCK_BLOCK = 20
FEWEST_HIDDEN = 5


@dataclass(frozen=True, slots=True)
class Nerve:
    least_antes: int
    most_antes: int | None
    hands: int
    went_in: int


@dataclass(frozen=True, slots=True)
class Luck:
    """The share of the other dealt hands that theirs beat. Chance gives 50."""

    hands: int
    percent: int
    margin: int  # in points; a fair deck lands within it of 50 at least 19 times in 20


@dataclass(frozen=True, slots=True)
class Point:
    hands: int
    at: int
    profit: int


@dataclass(frozen=True, slots=True)
class Stats:
    hands: int
    went_in: int
    wins: int
    showdowns: int
    showdowns_won: int
    profit: int
    biggest_win: int  # the figure on the biggest-pot board
    biggest_match: int
    nerve: tuple[Nerve, ...]
    luck: Luck | None  # None until the first block is complete
    chart: tuple[Point, ...]  # from nothing to now; empty if they have not played
    trophies: Trophies = field(default_factory=Trophies)


def count(rows: Iterable[Row]) -> Stats:
    results = [Result(*row) for row in rows]
    hands = [result for result in results if result.played]
    return Stats(
        hands=len(hands),
        went_in=sum(hand.went_in for hand in hands),
        wins=sum(hand.won for hand in hands),
        showdowns=sum(hand.showdown + hand.extra_showdowns for hand in hands),
        showdowns_won=sum((hand.showdown and hand.won) + hand.extra_wins for hand in hands),
        profit=sum(result.net for result in results),
        biggest_win=max((hand.took for hand in hands), default=0),
        biggest_match=max((hand.matched for hand in hands), default=0),
        nerve=tuple(_nerve(hands, least, most) for least, most in POT_SIZES),
        luck=_luck(hands),
        chart=_chart(results),
    )


def _nerve(hands: Sequence[Result], least: int, most: int | None) -> Nerve:
    choices = [h.went_in for h in hands if least <= h.pot_antes and (most is None or h.pot_antes <= most)]
    return Nerve(least, most, len(choices), sum(choices))


def _luck(hands: Sequence[Result]) -> Luck | None:
    """Moves only a block at a time, or comparing it before and after a hand would give the hand away.

    A block with only a few hidden hands stays open, since the shown ones could be subtracted from it.
    """
    counted = hidden = 0
    for number, hand in enumerate(hands, 1):
        hidden += not hand.showdown
        if number - counted >= LUCK_BLOCK and not 0 < hidden < FEWEST_HIDDEN:
            counted, hidden = number, 0
    if not counted:
        return None
    percent = sum(hand.luck for hand in hands[:counted]) / counted / 10
    # The widest that a share can spread, as it does heads-up. The measured spread would be one more clue.
    return Luck(counted, round(percent), math.ceil(1.96 * 50 / math.sqrt(counted)))


def _chart(results: Sequence[Result]) -> tuple[Point, ...]:
    if not results:
        return ()
    profits = list(accumulate(result.net for result in results))
    hands = list(accumulate(result.played for result in results))
    # Evenly spaced, and never missing the best and the worst that it has been.
    steps = CHART_POINTS - 3
    picked = {(step * len(results) - 1) // steps for step in range(1, steps + 1)}
    picked |= {profits.index(max(profits)), profits.index(min(profits))}
    return Point(0, results[0].at, 0), *(Point(hands[i], results[i].at, profits[i]) for i in sorted(picked))

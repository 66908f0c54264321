"""Finds a rank without counting the players above it.

Each board keeps a head count for every value, every run of 256 values, every run of 65,536, and so on.
The players above a value are then the sum of at most 255 counts from each level, however big the ties.
"""

from collections import defaultdict
from itertools import pairwise

from bot.store.database import Writer

SHIFTS = (0, 8, 16, 24)


class Changes:
    """Head counts to add, gathered first because most of them cancel out."""

    def __init__(self) -> None:
        self._counts: defaultdict[tuple[str, str, int, int], int] = defaultdict(int)

    def move(self, period: str, measure: str, old: int | None, new: int | None) -> None:
        """One player's value changes. None is off the board."""
        for shift in SHIFTS:
            if old is not None and new is not None and old >> shift == new >> shift:
                return
            if old is not None:
                self._counts[period, measure, shift, old >> shift] -= 1
            if new is not None:
                self._counts[period, measure, shift, new >> shift] += 1

    async def write(self, tx: Writer, guild_id: int) -> None:
        if changed := [(guild_id, *key, count) for key, count in self._counts.items() if count]:
            await tx.execute_many(
                """INSERT INTO ranks (guild_id, period, measure, shift, bucket, players)
                VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (guild_id, period, measure, shift, bucket)
                DO UPDATE SET players = ranks.players + excluded.players""",
                changed,
            )
        if fallen := [row[:-1] for row in changed if row[-1] < 0]:
            await tx.execute_many(
                """DELETE FROM ranks
                WHERE guild_id = ? AND period = ? AND measure = ? AND shift = ? AND bucket = ?
                AND players = 0""",
                fallen,
            )


def _sum(board: str, shift: int) -> str:
    return f"""SELECT COALESCE(SUM(players), 0) FROM ranks r WHERE r.guild_id = {board}.guild_id
        AND r.period = {board}.period AND r.measure = {board}.measure AND shift = {shift}"""


def rank_sql(row: str) -> str:
    """One more than the number of listed players above a row of the standings."""
    levels = [
        f"""({_sum(row, shift)} AND bucket > ({row}.value >> {shift})
        AND bucket < (({row}.value >> {wider}) + 1) * {2 ** (wider - shift)})"""
        for shift, wider in pairwise(SHIFTS)
    ]
    return " + ".join(["1", *levels, f"({_sum(row, SHIFTS[-1])} AND bucket > ({row}.value >> {SHIFTS[-1]}))"])


def size_sql(row: str) -> str:
    """How many players are listed on the board that a row names."""
    return f"({_sum(row, SHIFTS[-1])})"

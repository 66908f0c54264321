"""Finds a rank without counting the players above it.

Each board keeps a head count for every value, every run of 256 values, every run of 65,536, and so on.
The players above a value are then the sum of at most 255 counts from each level, however big the ties.
"""

from collections import defaultdict
from itertools import pairwise

from bot.store.database import Reader, Value, Writer

SHIFTS = (0, 8, 16, 24)

_LEVEL = "FROM ranks WHERE guild_id = ? AND period = ? AND measure = ? AND shift = ?"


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
            await tx.execute_many(f"DELETE {_LEVEL} AND bucket = ? AND players = 0", fallen)


async def rank(db: Reader, guild_id: int, period: str, measure: str, value: int) -> int:
    """One more than the number of listed players with a greater value."""
    levels: list[Value] = []
    for shift, wider in pairwise(SHIFTS):
        end = ((value >> wider) + 1) << (wider - shift)
        levels += [guild_id, period, measure, shift, value >> shift, end]
    levels += [guild_id, period, measure, SHIFTS[-1], value >> SHIFTS[-1], 2**62]
    level = f"SELECT COALESCE(SUM(players), 0) {_LEVEL} AND bucket > ? AND bucket < ?"
    rows = await db.fetch(" UNION ALL ".join([level] * len(SHIFTS)), *levels)
    return 1 + sum(int(count) for (count,) in rows)


async def size(db: Reader, guild_id: int, period: str, measure: str) -> int:
    """How many players the board lists."""
    rows = await db.fetch(f"SELECT COALESCE(SUM(players), 0) {_LEVEL}", guild_id, period, measure, SHIFTS[-1])
    return int(rows[0][0])

"""Reads the ledger and the results back, for statements, stats and exports."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias

from bot.store.database import Database, Row, Value
from bot.store.sql import marks

SheetName: TypeAlias = Literal["players", "ledger", "results", "placings"]


class Movement(NamedTuple):
    """A ledger entry as one player sees it."""

    id: int
    at: int
    reason: str
    change: int  # to their wallet; for a move between a stack and the table, to their stack
    table_id: int | None
    other: int | None  # who gave or got a gift, or the admin who granted or took
    note: str | None
    in_wallet: bool
    in_play: bool  # won from the table or lost to it
    tournament_id: int | None = None


class Result(NamedTuple):
    at: int
    net: int
    played: int
    went_in: int
    showdown: int
    won: int
    took: int
    matched: int
    pot_antes: int
    luck: int
    extra_showdowns: int = 0
    extra_wins: int = 0


@dataclass(frozen=True, slots=True)
class WalletHistory:
    balance: int
    count: int
    movements: list[Movement]  # newest first


@dataclass(frozen=True, slots=True)
class Sheet:
    columns: Sequence[str]
    rows: Sequence[Row]


_MOVEMENT = "id, at, reason, origin, cause, source, source_id, target, target_id, amount, actor, note"
_PAID = "FROM ledger WHERE source = 'wallet' AND guild_id = ? AND source_id = ?"
_GOT = "FROM ledger WHERE target = 'wallet' AND guild_id = ? AND target_id = ?"
# Every table or tournament that somebody has had chips in, since they all begin with a buy-in or a fee.
PAID_INTO = f"SELECT cause {_PAID} AND origin || '' = ?"  # the || keeps SQLite on the wallet's index

_LEDGER = "id, at, season, origin, cause, reason, source, source_id, target, target_id, amount, actor, note"
# Never luck: hand by hand, it gives away cards that were not shown.
_RESULTS = (
    "at, season, table_id, hand, user_id, net, played, went_in, showdown, won, took, matched, pot_antes, "
    "extra_showdowns, extra_wins"
)
_PLACINGS = "at, season, tournament_id, user_id, place, entrants, fee, prize, points, league, stack"


def _movement(user_id: int, row: Row) -> Movement:
    entry_id, at, reason, origin, cause, source, source_id, target, target_id, amount, actor, note = row
    paid = source_id == user_id and (source == "wallet" or target_id != user_id)
    other = (target_id if paid else source_id) if origin == "gift" else actor
    in_wallet = ("wallet", user_id) in ((source, source_id), (target, target_id))
    table_id = cause if origin == "table" else None
    in_play = origin == "table" and source_id != target_id
    tournament_id = cause if origin == "tournament" else None
    change = -amount if paid else amount
    return Movement(entry_id, at, reason, change, table_id, other, note, in_wallet, in_play, tournament_id)


class Records:
    def __init__(self, db: Database) -> None:
        self._db = db

    async def wallet(self, guild_id: int, user_id: int, limit: int) -> WalletHistory:
        who = guild_id, user_id
        async with self._db.snapshot() as db:
            ((balance, count),) = await db.fetch(
                f"""SELECT (SELECT balance FROM accounts WHERE guild_id = ? AND table_id = 0 AND user_id = ?),
                (SELECT COUNT(*) {_PAID}) + (SELECT COUNT(*) {_GOT})""",
                *who * 3,
            )
            rows = await db.fetch(
                f"SELECT {_MOVEMENT} {_PAID} UNION ALL SELECT {_MOVEMENT} {_GOT} ORDER BY id DESC LIMIT ?",
                *(*who * 2, limit),
            )
        return WalletHistory(balance or 0, count, [_movement(user_id, row) for row in rows])

    async def at_table(self, guild_id: int, table_id: int, user_id: int) -> list[Movement]:
        """Oldest first."""
        rows = await self._db.fetch(
            f"""SELECT {_MOVEMENT} FROM ledger WHERE guild_id = ? AND origin = 'table' AND cause = ?
            AND ? IN (source_id, target_id) ORDER BY step, line""",
            *(guild_id, table_id, user_id),
        )
        return [_movement(user_id, row) for row in rows]

    async def channels(self, guild_id: int, table_ids: Sequence[int]) -> dict[int, int]:
        """Where tables were, for those that have not been pruned."""
        if not table_ids:
            return {}
        sql = f"SELECT id, channel_id FROM tables WHERE guild_id = ? AND id IN ({marks(table_ids)})"
        return {row[0]: row[1] for row in await self._db.fetch(sql, guild_id, *table_ids)}

    async def tournament_names(self, guild_id: int, ids: Sequence[int]) -> dict[int, str]:
        """Of those that have not been pruned."""
        if not ids:
            return {}
        sql = f"SELECT id, name FROM tournaments WHERE guild_id = ? AND id IN ({marks(ids)})"
        return {row[0]: row[1] for row in await self._db.fetch(sql, guild_id, *ids)}

    async def results(self, guild_id: int, user_id: int) -> Sequence[Row]:
        """A player's every result, oldest first, with the fields of `Result`."""
        sql = (
            f"SELECT {', '.join(Result._fields)} FROM results WHERE guild_id = ? AND user_id = ? ORDER BY id"
        )
        return await self._db.fetch(sql, guild_id, user_id)

    async def server_sheet(self, guild_id: int, name: SheetName, limit: int) -> Sheet:
        """Players richest first; the rest newest first."""
        if name == "placings":
            source = "FROM placings WHERE guild_id = ? ORDER BY at DESC, tournament_id DESC, place, user_id"
            return await self._sheet(_PLACINGS, source, guild_id, limit)
        if name != "players":
            columns = _LEDGER if name == "ledger" else _RESULTS
            return await self._sheet(
                columns, f"FROM {name} WHERE guild_id = ? ORDER BY id DESC", guild_id, limit
            )
        figures = ", ".join(
            f"""COALESCE((SELECT value FROM standings s WHERE s.guild_id = p.guild_id
            AND s.user_id = p.user_id AND period = 'all' AND measure = '{measure}'), 0) AS {column}"""
            for measure in ("chips", "profit", "hands", "wins", "biggest-pot", "points")
            for column in [measure.replace("-", "_")]
        )
        return await self._sheet(
            "user_id, name, present, chips, profit, hands, wins, biggest_pot, username, points",
            f"FROM (SELECT p.*, {figures} FROM players p WHERE guild_id = ?) f ORDER BY chips DESC, user_id",
            *(guild_id, limit),
        )

    async def player_sheets(self, guild_id: int, user_id: int, limit: int) -> dict[str, Sheet]:
        """Everything that names one player, newest first."""
        who = guild_id, user_id
        inside = f"""SELECT id FROM ledger
            WHERE guild_id = ? AND ? IN (source_id, target_id) AND origin = ? AND cause IN ({PAID_INTO})"""
        entries = f"""FROM ledger WHERE id IN (SELECT id {_PAID} UNION SELECT id {_GOT}
            UNION SELECT id FROM ledger WHERE guild_id = ? AND origin = 'admin' AND actor = ?
            UNION {inside} UNION {inside}) ORDER BY id DESC"""
        whose = *who * 3, *(*who, "table") * 2, *(*who, "tournament") * 2
        mine = "WHERE guild_id = ? AND user_id = ?"
        hands = f"FROM hands WHERE id IN (SELECT hand_id FROM hands_played {mine}) ORDER BY id DESC"
        named_in = f"FROM tournaments WHERE id IN (SELECT tournament_id FROM tournament_people {mine})"
        return {
            "ledger": await self._sheet(_LEDGER, entries, *whose, limit),
            "results": await self._sheet(_RESULTS, f"FROM results {mine} ORDER BY id DESC", *who, limit),
            "hands": await self._sheet("at, channel_id, table_id, number", hands, *who, limit),
            "standings": await self._sheet(
                "period, measure, value", f"FROM standings {mine} ORDER BY period DESC, measure", *who, limit
            ),
            "podiums": await self._sheet(
                "season, measure, place, value", f"FROM podiums {mine} ORDER BY season DESC", *who, limit
            ),
            "placings": await self._sheet(_PLACINGS, f"FROM placings {mine} ORDER BY at DESC", *who, limit),
            "tournaments": await self._sheet(
                "id, channel_id, name, status", f"{named_in} ORDER BY id DESC", *who, limit
            ),
            "champion_roles": await self._sheet("role_id, given_for", f"FROM champions {mine}", *who, limit),
        }

    async def _sheet(self, columns: str, source: str, *args: Value) -> Sheet:
        return Sheet(columns.split(", "), await self._db.fetch(f"SELECT {columns} {source} LIMIT ?", *args))

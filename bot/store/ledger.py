"""The one way that chips move: entries, balances, results and standings, written together."""

from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias

from bot.game.chips import Score
from bot.game.conservation import Unbalanced, check_chips
from bot.game.words import msg
from bot.store.database import Database, Writer
from bot.store.errors import Busy, Overdrawn
from bot.store.periods import DAY, periods
from bot.store.sql import marks
from bot.store.standings import Gains

Kind: TypeAlias = Literal["house", "wallet", "stack", "pot"]
Origin: TypeAlias = Literal["table", "opening", "daily", "gift", "admin", "season", "closing", "tournament"]
Job: TypeAlias = Literal["", "reset", "wallets"]  # what the books are closed for

# Opening, restarting or closing an account changes what a player holds, but is no gain or loss for the week.
UNEARNED = ("opening", "season", "closing")
# Where the cause has stacks and a pot of its own.
HOLDERS = ("table", "tournament")


class Key(NamedTuple):
    """What caused some entries. The ledger takes each key once."""

    origin: Origin
    cause: int  # the table, the tournament, the interaction, the player or the season
    step: int = 0  # the revision, the day or the batch


@dataclass(frozen=True, slots=True)
class Entry:
    reason: str
    source: Kind
    source_id: int
    target: Kind
    target_id: int
    amount: int
    actor: int | None = None
    note: str | None = None


class Books:
    """One server's books, inside a transaction that nobody else can write them during."""

    def __init__(self, tx: Writer, guild_id: int, at: int, season: int) -> None:
        self.tx = tx
        self.guild_id = guild_id
        self.at = at
        self.day = at // DAY
        self.season = season
        self.gains = Gains(tuple(periods(at, season).values()))

    async def posted(self, key: Key) -> bool:
        sql = "SELECT 1 FROM ledger WHERE guild_id = ? AND origin = ? AND cause = ? AND step = ? LIMIT 1"
        return bool(await self.tx.fetch(sql, self.guild_id, *key))

    async def next_key(self, origin: Origin, cause: int) -> Key:
        sql = "SELECT COALESCE(MAX(step) + 1, 0) FROM ledger WHERE guild_id = ? AND origin = ? AND cause = ?"
        return Key(origin, cause, (await self.tx.fetch(sql, self.guild_id, origin, cause))[0][0])

    async def post(
        self, key: Key, entries: Sequence[Entry], on_table: Mapping[int, int] | None = None
    ) -> None:
        """Move chips, in order. Entries for no chips are left out.

        `on_table` is what a table says that its stacks and pot hold afterwards, and the ledger must agree.
        """
        entries = [entry for entry in entries if entry.amount]
        if not entries and on_table is None:
            return
        await self._move_balances(key.cause if key.origin in HOLDERS else 0, entries, on_table)
        await self.tx.execute_many(
            """INSERT INTO ledger (guild_id, origin, cause, step, line, at, season,
                reason, source, source_id, target, target_id, amount, actor, note)
            VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)""",
            [
                (
                    *(self.guild_id, *key, line, self.at, self.season, e.reason),
                    *(e.source, e.source_id, e.target, e.target_id, e.amount, e.actor, e.note),
                )
                for line, e in enumerate(entries)
            ],
        )
        for entry in entries:
            if entry.source_id != entry.target_id:
                for user_id, gain in (entry.source_id, -entry.amount), (entry.target_id, entry.amount):
                    if user_id:
                        self.gains.add(user_id, "chips", gain, all_time_only=key.origin in UNEARNED)

    async def _move_balances(
        self, table_id: int, entries: Sequence[Entry], on_table: Mapping[int, int] | None
    ) -> None:
        def account(kind: Kind, user_id: int) -> tuple[int, int]:
            return table_id if kind in ("stack", "pot") else 0, user_id

        stored = await self._balances(table_id, entries)
        balances = dict(stored)
        for entry in entries:
            source, target = account(entry.source, entry.source_id), account(entry.target, entry.target_id)
            held = balances.get(source, 0)
            if held < entry.amount and entry.source != "house":
                error = Overdrawn if entry.source == "wallet" or on_table is None else Unbalanced
                raise error(f"A {entry.source} of {held:,} cannot pay {entry.amount:,} ({entry.reason}).")
            balances[source] = held - entry.amount
            balances[target] = balances.get(target, 0) + entry.amount
        if on_table is not None:
            booked = {user_id: balance for (table, user_id), balance in balances.items() if table}
            check_chips(on_table, booked, "the ledger")
        await self.tx.execute_many(
            """INSERT INTO accounts (guild_id, table_id, user_id, balance) VALUES (?, ?, ?, ?)
            ON CONFLICT (guild_id, table_id, user_id) DO UPDATE SET balance = excluded.balance""",
            [
                (self.guild_id, *key, balance)
                for key, balance in balances.items()
                if balance != stored.get(key)
            ],
        )

    async def _balances(self, table_id: int, entries: Sequence[Entry]) -> dict[tuple[int, int], int]:
        """Of the whole table, if there is one, and the other accounts that the entries name, in one read."""
        users = {0, *(user_id for entry in entries for user_id in (entry.source_id, entry.target_id))}
        select = "SELECT table_id, user_id, balance FROM accounts WHERE guild_id = ?"
        sql, args = f"{select} AND table_id = 0 AND user_id IN ({marks(users)})", [self.guild_id, *users]
        if table_id:
            sql += f" UNION ALL {select} AND table_id = ?"
            args += [self.guild_id, table_id]
        return {(table, user_id): balance for table, user_id, balance in await self.tx.fetch(sql, *args)}

    async def record(self, table_id: int, scores: Sequence[Score]) -> None:
        if not scores:
            return
        await self.tx.execute_many(
            """INSERT INTO results (guild_id, user_id, table_id, hand, at, season, net,
                played, went_in, showdown, won, took, matched, pot_antes, luck, extra_showdowns, extra_wins)
            VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)""",
            [
                (
                    *(self.guild_id, s.player, table_id, s.hand, self.at, self.season, s.net),
                    *(int(s.played), int(s.went_in), int(s.showdown), int(s.won)),
                    *(s.took, s.matched, s.pot_antes, s.luck, s.extra_showdowns, s.extra_wins),
                )
                for s in scores
            ],
        )
        for score in scores:
            self.gains.score(score)

    async def write_standings(self) -> None:
        """Done at the commit, and sooner by whoever needs to read them."""
        await self.gains.write(self.tx, self.guild_id)

    async def worked_on(self, rows: int) -> None:
        """Long work says this wherever it could be taken up again. The books of a job may commit here."""


@asynccontextmanager
async def open_books(db: Database, guild_id: int, at: int) -> AsyncIterator[Books]:
    async with db.transaction() as tx:
        books = await lock_books(tx, guild_id, at)
        yield books
        await books.write_standings()


async def lock_books(tx: Writer, guild_id: int, at: int) -> Books:
    season, job = await lock_server(tx, guild_id)
    refuse_if_closed(job)
    return Books(tx, guild_id, at, season)


async def lock_server(tx: Writer, guild_id: int) -> tuple[int, Job]:
    """Writing the server's row locks it, so what is read from here on is still true at the commit."""
    ((season, job, erasing),) = await tx.fetch(
        """INSERT INTO servers (guild_id) VALUES (?)
        ON CONFLICT (guild_id) DO UPDATE SET season = servers.season RETURNING season, job, erasing""",
        guild_id,
    )
    return season, "reset" if erasing else job


def refuse_if_closed(job: Job) -> None:
    if job == "reset":
        raise Busy(msg("This server's bank is being reset. Try again in a minute."))
    if job == "wallets":
        raise Busy(msg("This server's wallets are being set for a new season. Try again in a minute."))

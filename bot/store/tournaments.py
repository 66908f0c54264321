"""Tournaments as the dealer saves them."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from bot.store import fees
from bot.store import placings as placed
from bot.store.database import Database, Row, Writer
from bot.store.errors import Conflict, Violation
from bot.store.fees import Payment
from bot.store.ledger import Books, lock_books, open_books
from bot.store.placings import Placing

__all__ = ["Payment", "Placing", "TournamentRow", "Tournaments"]


@dataclass(frozen=True, slots=True)
class TournamentRow:
    id: int
    guild_id: int
    channel_id: int
    revision: int
    state: str
    open: bool
    wake_at: int | None = None
    messages: str = ""
    name: str = ""
    retired: bool = False
    closed_at: int | None = None


_SELECT = """SELECT id, guild_id, channel_id, revision, state, status, wake_at, messages, name, closed_at
    FROM tournaments"""


def _tournament(row: Row) -> TournamentRow:
    tournament_id, guild_id, channel_id, revision, state, status, wake_at, messages, name, closed_at = row
    return TournamentRow(
        id=tournament_id,
        guild_id=guild_id,
        channel_id=channel_id,
        revision=revision,
        state=state,
        open=status == "open",
        wake_at=wake_at,
        messages=messages,
        name=name,
        retired=status in ("retired", "refunded"),
        closed_at=closed_at,
    )


class Tournaments:
    def __init__(self, db: Database) -> None:
        self._db = db

    async def save(
        self,
        row: TournamentRow,
        *,
        at: int,
        people: Collection[int],
        payments: Sequence[Payment] = (),
        placings: Sequence[Placing] = (),
    ) -> None:
        """Save a move and all that follows from it, or nothing. Revision 0 creates the tournament.

        `people` is everybody whom the state names, the host included.
        """

        async def write(tx: Writer) -> None:
            books = await lock_books(tx, row.guild_id, at)
            await (_update if row.revision else _insert)(tx, row)
            await _note_people(books, row.id, set(people))
            await fees.pay(books, row.id, row.revision, payments)
            if placings:
                await placed.record(books, row.id, placings)
            if not row.open:
                await _close(books, row.id, "closed")
            await books.write_standings()

        await self._db.atomically(write)

    async def refund(self, guild_id: int, tournament_id: int, at: int) -> None:
        """Cancel and retire one without reading its state, which is kept for whoever looks into it."""
        async with open_books(self._db, guild_id, at) as books:
            for (revision,) in await books.tx.fetch(
                """UPDATE tournaments SET revision = revision + 1
                WHERE id = ? AND guild_id = ? AND status IN ('open', 'closed') RETURNING revision""",
                *(tournament_id, guild_id),
            ):
                held = await fees.held(books, tournament_id)
                refunds = [Payment("refund", player, fee) for player, fee in held.items()]
                await fees.pay(books, tournament_id, revision, refunds)
                await _close(books, tournament_id, "refunded")

    async def note_messages(self, tournament_id: int, messages: str) -> None:
        sql = "UPDATE tournaments SET messages = ? WHERE id = ? AND status IN ('open', 'closed')"
        await self._db.execute(sql, messages, tournament_id)

    async def retire(self, tournament_id: int, remains: str = "") -> None:
        """Its end has been shown, so its state gives way to `remains`, which must name nobody."""
        async with self._db.transaction() as tx:
            for (guild_id,) in await tx.fetch(
                """UPDATE tournaments SET status = 'retired', state = ?, messages = ''
                WHERE id = ? AND status = 'closed' RETURNING guild_id""",
                *(remains, tournament_id),
            ):
                sql = "DELETE FROM tournament_people WHERE guild_id = ? AND tournament_id = ?"
                await tx.execute(sql, guild_id, tournament_id)

    async def get(self, guild_id: int, tournament_id: int) -> TournamentRow | None:
        rows = await self._db.fetch(f"{_SELECT} WHERE id = ? AND guild_id = ?", tournament_id, guild_id)
        return _tournament(rows[0]) if rows else None

    async def unfinished(self) -> list[TournamentRow]:
        """Those that are open, and those whose end has yet to be shown."""
        rows = await self._db.fetch(f"{_SELECT} WHERE status IN ('open', 'closed')")
        return sorted(map(_tournament, rows), key=lambda row: row.id)

    async def recent(self, guild_id: int, limit: int) -> list[TournamentRow]:
        """Those that ended with places, newest first."""
        rows = await self._db.fetch(
            f"""{_SELECT} t WHERE guild_id = ? AND EXISTS (
                SELECT 1 FROM placings p WHERE p.guild_id = t.guild_id AND p.tournament_id = t.id
            ) ORDER BY closed_at DESC, id DESC LIMIT ?""",
            *(guild_id, limit),
        )
        return [_tournament(row) for row in rows]

    async def placings(self, guild_id: int, tournament_id: int) -> list[Placing]:
        """Best first."""
        return await placed.read(self._db, guild_id, tournament_id)

    async def reports(self, guild_id: int, tournament_id: int) -> dict[str, str]:
        """What its tables have reported, by key."""
        sql = "SELECT name, report FROM table_reports WHERE guild_id = ? AND tournament_id = ?"
        return {row[0]: row[1] for row in await self._db.fetch(sql, guild_id, tournament_id)}


async def _insert(tx: Writer, row: TournamentRow) -> None:
    if not await tx.execute(
        """INSERT INTO tournaments (id, guild_id, channel_id, revision, status, name, wake_at, state)
        VALUES (?, ?, ?, 0, 'open', ?, ?, ?) ON CONFLICT DO NOTHING""",
        *(row.id, row.guild_id, row.channel_id, row.name, row.wake_at, row.state),
    ):
        raise Conflict(f"Tournament {row.id} has been created already.")


async def _update(tx: Writer, row: TournamentRow) -> None:
    if not await tx.execute(
        """UPDATE tournaments SET revision = ?, wake_at = ?, state = ?
        WHERE id = ? AND guild_id = ? AND revision = ? AND status = 'open'""",
        *(row.revision, row.wake_at, row.state, row.id, row.guild_id, row.revision - 1),
    ):
        raise Conflict(f"Tournament {row.id} is not open at revision {row.revision - 1}.")


async def _note_people(books: Books, tournament_id: int, people: set[int]) -> None:
    which, its = (books.guild_id, tournament_id), "tournament_people WHERE guild_id = ? AND tournament_id = ?"
    known = {user_id for (user_id,) in await books.tx.fetch(f"SELECT user_id FROM {its}", *which)}
    await books.tx.execute_many(f"DELETE FROM {its} AND user_id = ?", [(*which, p) for p in known - people])
    await books.tx.execute_many(
        "INSERT INTO tournament_people (guild_id, tournament_id, user_id) VALUES (?, ?, ?)",
        [(*which, person) for person in people - known],
    )


async def _close(books: Books, tournament_id: int, status: str) -> None:
    if left := sum((await fees.held(books, tournament_id)).values()):
        raise Violation(f"Tournament {tournament_id} cannot end while it holds {left:,} chips.")
    await books.tx.execute(
        "DELETE FROM table_reports WHERE guild_id = ? AND tournament_id = ?", books.guild_id, tournament_id
    )
    await books.tx.execute(
        "UPDATE tournaments SET status = ?, wake_at = NULL, closed_at = COALESCE(closed_at, ?) WHERE id = ?",
        *(status, books.at, tournament_id),
    )

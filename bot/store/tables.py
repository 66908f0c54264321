"""Tables as the dealer saves them, with their past hands and deals."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from bot.game.chips import Score, Transfer
from bot.store import refunds
from bot.store.database import Database, Row, Value, Writer
from bot.store.errors import ChannelTaken, Conflict, Violation
from bot.store.ledger import Books, Entry, Key, lock_books, open_books


@dataclass(frozen=True, slots=True)
class TableRow:
    id: int
    guild_id: int
    channel_id: int
    revision: int
    state: str
    open: bool
    messages: str = ""
    retired: bool = False


@dataclass(frozen=True, slots=True)
class HandRow:
    number: int
    record: str
    players: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class TableReport:
    """How a tournament's table ended. The first report under a key is the one that is kept."""

    tournament_id: int
    key: str
    text: str


@dataclass(frozen=True, slots=True)
class PastHand:
    table_id: int
    channel_id: int
    at: int
    record: str


_SELECT = "SELECT id, guild_id, channel_id, revision, state, status, messages FROM tables"


def _table(row: Row) -> TableRow:
    table_id, guild_id, channel_id, revision, state, status, messages = row
    retired = status in ("retired", "refunded")
    return TableRow(table_id, guild_id, channel_id, revision, state, status == "open", messages, retired)


class Tables:
    def __init__(self, db: Database) -> None:
        self._db = db

    async def save(
        self,
        row: TableRow,
        *,
        at: int,
        transfers: Sequence[Transfer] = (),
        scores: Sequence[Score] = (),
        hand: HandRow | None = None,
        deal: str | None = None,
        on_table: Mapping[int, int] | None = None,
        report: TableReport | None = None,
    ) -> None:
        """Save a move and all that follows from it, or nothing. Revision 0 opens the table.

        Raises Unbalanced if a move that reaches the books leaves them at odds with `on_table`.
        A `report` goes with the move that closes the table.
        """
        if row.revision and row.open and not transfers and not scores and hand is None and deal is None:
            await _update(self._db, row)
            return

        async def write(tx: Writer) -> None:
            books = await lock_books(tx, row.guild_id, at)
            await (_update if row.revision else _insert)(books.tx, row)
            entries = [
                Entry(t.reason, t.source.kind, t.source.player, t.target.kind, t.target.player, t.amount)
                for t in transfers
            ]
            await books.post(Key("table", row.id, row.revision), entries, on_table)
            await books.record(row.id, scores)
            if hand is not None:
                await _add_hand(books, row, hand)
            if deal is not None:
                await books.tx.execute(
                    "INSERT INTO deals (guild_id, table_id, revision, line) VALUES (?, ?, ?, ?)",
                    *(row.guild_id, row.id, row.revision, deal),
                )
            if not row.open:
                await _close(books, row.id, "closed")
                if report is not None:
                    await _add_report(books, report)
            await books.write_standings()

        await self._db.atomically(write)

    async def refund(self, guild_id: int, table_id: int, at: int) -> None:
        """Close and retire a table without reading its state, which is kept for whoever looks into it."""
        async with open_books(self._db, guild_id, at) as books:
            for (revision,) in await books.tx.fetch(
                """UPDATE tables SET revision = revision + 1
                WHERE id = ? AND guild_id = ? AND status IN ('open', 'closed') RETURNING revision""",
                *(table_id, guild_id),
            ):
                await refunds.pay_out(books, table_id, revision)
                await _close(books, table_id, "refunded")

    async def note_messages(self, table_id: int, messages: str) -> None:
        await self._db.execute("UPDATE tables SET messages = ? WHERE id = ?", messages, table_id)

    async def retire(self, table_id: int, remains: str) -> None:
        """A closed table's summary has been posted, so its state gives way to what must outlive it."""
        await self._db.execute(
            """UPDATE tables SET status = 'retired', state = ?, messages = ''
            WHERE id = ? AND status = 'closed'""",
            *(remains, table_id),
        )

    async def unretired(self) -> list[TableRow]:
        rows = await self._db.fetch(f"{_SELECT} WHERE status IN ('open', 'closed')")
        return sorted(map(_table, rows), key=lambda table: table.id)

    async def get(self, guild_id: int, table_id: int) -> TableRow | None:
        rows = await self._db.fetch(f"{_SELECT} WHERE id = ? AND guild_id = ?", table_id, guild_id)
        return _table(rows[0]) if rows else None

    async def deals(self, guild_id: int, table_id: int) -> list[str]:
        sql = "SELECT line FROM deals WHERE guild_id = ? AND table_id = ? ORDER BY revision"
        return [line for (line,) in await self._db.fetch(sql, guild_id, table_id)]

    async def audited(self, guild_id: int, limit: int) -> list[tuple[int, int, int]]:
        """The id, channel and closing time of retired tables that have a proof, newest first."""
        rows = await self._db.fetch(
            """SELECT id, channel_id, closed_at FROM tables t WHERE guild_id = ? AND status = 'retired'
            AND EXISTS (SELECT 1 FROM deals d WHERE d.guild_id = t.guild_id AND d.table_id = t.id)
            ORDER BY closed_at DESC, id DESC LIMIT ?""",
            *(guild_id, limit),
        )
        return [(table_id, channel_id, closed_at) for table_id, channel_id, closed_at in rows]

    async def net(self, guild_id: int, table_id: int, hand: int, player: int) -> int:
        """What a hand came to for a player, with any share of the pot that it left."""
        ((net,),) = await self._db.fetch(
            """SELECT COALESCE(SUM(net), 0) FROM results
            WHERE guild_id = ? AND user_id = ? AND table_id = ? AND hand = ?""",
            *(guild_id, player, table_id, hand),
        )
        return int(net)

    async def hands(
        self,
        guild_id: int,
        *,
        channel_id: int | None = None,
        player: int | None = None,
        skip: int = 0,
        limit: int = 1,
    ) -> list[PastHand]:
        """Newest first."""
        sql = "SELECT table_id, channel_id, at, record FROM hands WHERE guild_id = ?"
        args: list[Value] = [guild_id]
        if channel_id is not None:
            sql += " AND channel_id = ?"
            args.append(channel_id)
        if player is not None:
            sql += " AND id IN (SELECT hand_id FROM hands_played WHERE guild_id = ? AND user_id = ?)"
            args += [guild_id, player]
        rows = await self._db.fetch(
            f"{sql} ORDER BY at DESC, id DESC LIMIT ? OFFSET ?", *args, limit, max(skip, 0)
        )
        return [PastHand(*row) for row in rows]


async def _insert(tx: Writer, row: TableRow) -> None:
    if await tx.execute(
        """INSERT INTO tables (id, guild_id, channel_id, revision, status, state)
        VALUES (?, ?, ?, 0, 'open', ?) ON CONFLICT DO NOTHING""",
        *(row.id, row.guild_id, row.channel_id, row.state),
    ):
        return
    if await tx.fetch("SELECT 1 FROM tables WHERE id = ?", row.id):
        raise Conflict(f"Table {row.id} has been opened already.")
    raise ChannelTaken(f"Channel {row.channel_id} already has an open table.")


async def _update(db: Writer, row: TableRow) -> None:
    if not await db.execute(
        """UPDATE tables SET revision = ?, state = ?
        WHERE id = ? AND guild_id = ? AND revision = ? AND status = 'open'""",
        *(row.revision, row.state, row.id, row.guild_id, row.revision - 1),
    ):
        raise Conflict(f"Table {row.id} is not open at revision {row.revision - 1}.")


async def _add_hand(books: Books, row: TableRow, hand: HandRow) -> None:
    added = await books.tx.fetch(
        """INSERT INTO hands (guild_id, channel_id, table_id, number, at, record)
        VALUES (?, ?, ?, ?, ?, ?) RETURNING id""",
        *(row.guild_id, row.channel_id, row.id, hand.number, books.at, hand.record),
    )
    await books.tx.execute_many(
        "INSERT INTO hands_played (hand_id, user_id, guild_id) VALUES (?, ?, ?)",
        [(added[0][0], player, row.guild_id) for player in set(hand.players)],
    )


async def _add_report(books: Books, report: TableReport) -> None:
    await books.tx.execute(
        """INSERT INTO table_reports (guild_id, tournament_id, name, report)
        SELECT guild_id, id, CAST(? AS TEXT), CAST(? AS TEXT) FROM tournaments
        WHERE id = ? AND guild_id = ? AND status = 'open' ON CONFLICT DO NOTHING""",
        *(report.key, report.text, report.tournament_id, books.guild_id),
    )


async def _close(books: Books, table_id: int, status: str) -> None:
    emptied = await books.tx.fetch(
        "DELETE FROM accounts WHERE guild_id = ? AND table_id = ? RETURNING balance", books.guild_id, table_id
    )
    if left := sum(balance for (balance,) in emptied):
        raise Violation(f"Table {table_id} cannot close with {left:,} chips still on it.")
    await books.tx.execute(
        "UPDATE tables SET status = ?, closed_at = ? WHERE id = ?", status, books.at, table_id
    )

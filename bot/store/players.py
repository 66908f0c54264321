"""People's accounts and preferences. Whatever takes `Books` is a step of a larger transaction."""

import hashlib
from collections.abc import Collection, Mapping
from dataclasses import dataclass

from bot.game.names import likeness
from bot.game.words import msg
from bot.store import standings
from bot.store.database import Database, Reader, Row, Value
from bot.store.errors import Busy
from bot.store.ledger import Books, Entry, Key, open_books
from bot.store.sql import marks


@dataclass(frozen=True, slots=True)
class Player:
    id: int
    name: str
    wallet: int
    at_tables: int
    hands: int
    present: bool
    daily_day: int
    gift_day: int  # the day that `given` and `received` are for
    given: int
    received: int
    username: str = ""  # empty until Discord has said
    in_tournaments: int = 0  # entry fees that are being held

    @property
    def total(self) -> int:
        return self.wallet + self.at_tables + self.in_tournaments


@dataclass(frozen=True, slots=True)
class Preferences:
    dms: bool = True
    four_colour: bool = False
    dm_channel_id: int | None = None
    language: str = "auto"  # a Discord locale code, or "auto" to follow their client


_NAMES_AT_ONCE = 100  # SQLite joins at most 500 SELECTs
_STANDING = """COALESCE((SELECT value FROM standings s
    WHERE s.guild_id = p.guild_id AND s.user_id = p.user_id AND period = 'all' AND measure = '{}'), 0)"""
_FEES = """COALESCE((SELECT SUM(f.balance) FROM accounts f
    WHERE f.guild_id = p.guild_id AND f.user_id = p.user_id AND f.table_id IN (
        SELECT id FROM tournaments t WHERE t.guild_id = p.guild_id AND closed_at IS NULL
    )), 0)"""


async def read(db: Reader, guild_id: int, user_ids: Collection[int]) -> dict[int, Player]:
    if not user_ids:
        return {}
    rows = await db.fetch(
        f"""SELECT p.user_id, name, COALESCE(balance, 0), {_STANDING.format("chips")},
            {_STANDING.format("hands")}, present, daily_day, gift_day, given, received, username,
            CAST({_FEES} AS BIGINT)
        FROM players p
        LEFT JOIN accounts a ON a.guild_id = p.guild_id AND a.table_id = 0 AND a.user_id = p.user_id
        WHERE p.guild_id = ? AND p.user_id IN ({marks(user_ids)})""",
        *(guild_id, *user_ids),
    )
    return {row[0]: _player(row) for row in rows}


def _player(row: Row) -> Player:
    user_id, name, wallet, total, hands, present, *rest = row
    fees = rest[-1]
    return Player(user_id, name, wallet, total - wallet - fees, hands, bool(present), *rest)


def digest(guild_id: int, user_id: int) -> str:
    """Recognises somebody who comes back, without listing who has gone."""
    return hashlib.sha256(f"{guild_id}:{user_id}".encode()).hexdigest()


async def _note_presence(books: Books, user_id: int, present: bool, name: str | None, username: str) -> bool:
    """False if they have no account."""
    known = await books.tx.execute(
        """UPDATE players SET present = ?, name = COALESCE(?, name), likeness = COALESCE(?, likeness),
        username = COALESCE(?, username) WHERE guild_id = ? AND user_id = ?""",
        *(int(present), name, name and likeness(name), username or None, books.guild_id, user_id),
    )
    await standings.set_listed(books.tx, books.guild_id, user_id, present)
    return known > 0


class Players:
    def __init__(self, db: Database) -> None:
        self._db = db

    async def get(self, guild_id: int, user_ids: Collection[int]) -> dict[int, Player]:
        return await read(self._db, guild_id, user_ids)

    async def namesakes(self, guild_id: int, names: Mapping[int, str]) -> set[int]:
        """Which of these people have a name like that of somebody else who is in the server."""
        # Asked for `present` directly, SQLite passes over the index of likenesses and reads the whole server.
        query = """SELECT CAST(? AS BIGINT) WHERE EXISTS (
            SELECT 1 FROM players p WHERE guild_id = ? AND likeness = ? AND user_id <> ?
            AND (SELECT present FROM players q WHERE q.guild_id = p.guild_id AND q.user_id = p.user_id) = 1
        )"""
        asked: list[tuple[Value, ...]] = [(who, guild_id, likeness(name), who) for who, name in names.items()]
        found: set[int] = set()
        for start in range(0, len(asked), _NAMES_AT_ONCE):
            batch = asked[start : start + _NAMES_AT_ONCE]
            args = [arg for four in batch for arg in four]
            found.update(
                who for (who,) in await self._db.fetch(" UNION ALL ".join([query] * len(batch)), *args)
            )
        return found

    async def within(self, books: Books, *user_ids: int) -> dict[int, Player]:
        return await read(books.tx, books.guild_id, user_ids)

    async def enrol(
        self, guild_id: int, user_id: int, name: str, starting_chips: int, at: int, username: str = ""
    ) -> Player:
        """Open an account or refresh it."""
        async with open_books(self._db, guild_id, at) as books:
            if not await _note_presence(books, user_id, True, name, username):
                await self.open_account(books, user_id, name, starting_chips, username)
            return (await self.within(books, user_id))[user_id]

    async def open_account(
        self, books: Books, user_id: int, name: str, starting_chips: int, username: str = ""
    ) -> bool:
        """False for somebody who had deleted theirs, and so gets no chips."""
        tombstone = await books.tx.fetch(
            "DELETE FROM tombstones WHERE guild_id = ? AND digest = ? RETURNING daily_day, alias",
            *(books.guild_id, digest(books.guild_id, user_id)),
        )
        if tombstone and tombstone[0][1] is not None:
            raise Busy(msg("That account is still being deleted. Try again in a minute."))
        await books.tx.execute(
            """INSERT INTO players (guild_id, user_id, name, likeness, username, daily_day)
            VALUES (?, ?, ?, ?, ?, ?)""",
            *(books.guild_id, user_id, name, likeness(name), username, tombstone[0][0] if tombstone else -1),
        )
        chips = 0 if tombstone else starting_chips
        await books.post(Key("opening", user_id), [Entry("opening", "house", 0, "wallet", user_id, chips)])
        books.gains.add(user_id, "chips", 0, all_time_only=True)
        await books.write_standings()
        return not tombstone

    async def note_presence(
        self, guild_id: int, user_id: int, present: bool, name: str | None, at: int, username: str = ""
    ) -> None:
        async with open_books(self._db, guild_id, at) as books:
            await _note_presence(books, user_id, present, name, username)

    async def note_daily(self, books: Books, user_id: int) -> None:
        sql = "UPDATE players SET daily_day = ? WHERE guild_id = ? AND user_id = ?"
        await books.tx.execute(sql, books.day, books.guild_id, user_id)

    async def note_gifts(self, books: Books, totals: Collection[tuple[int, int, int]]) -> None:
        """Store today's totals, as (player, given, received)."""
        await books.tx.execute_many(
            "UPDATE players SET gift_day = ?, given = ?, received = ? WHERE guild_id = ? AND user_id = ?",
            [(books.day, given, received, books.guild_id, user_id) for user_id, given, received in totals],
        )

    async def wallets_after(self, books: Books, user_id: int, limit: int) -> list[tuple[int, int]]:
        """The next players in order of id, each with their wallet."""
        rows = await books.tx.fetch(
            """SELECT p.user_id, COALESCE(balance, 0) FROM players p
            LEFT JOIN accounts a ON a.guild_id = p.guild_id AND a.table_id = 0 AND a.user_id = p.user_id
            WHERE p.guild_id = ? AND p.user_id > ? ORDER BY p.user_id LIMIT ?""",
            *(books.guild_id, user_id, limit),
        )
        return [(player, wallet) for player, wallet in rows]

    async def preferences(self, guild_id: int, user_id: int) -> Preferences:
        sql = """SELECT dms, four_colour, dm_channel_id, language FROM preferences
            WHERE guild_id = ? AND user_id = ?"""
        for dms, four_colour, dm_channel_id, language in await self._db.fetch(sql, guild_id, user_id):
            return Preferences(bool(dms), bool(four_colour), dm_channel_id or None, language)
        return Preferences()

    async def set_preferences(
        self,
        guild_id: int,
        user_id: int,
        at: int,
        *,
        dms: bool | None = None,
        four_colour: bool | None = None,
        dm_channel_id: int | None = None,
        language: str | None = None,
    ) -> None:
        """None leaves a preference as it is. A DM channel of 0 forgets the channel."""
        async with open_books(self._db, guild_id, at) as books:
            sql = "INSERT INTO preferences (guild_id, user_id) VALUES (?, ?) ON CONFLICT DO NOTHING"
            await books.tx.execute(sql, guild_id, user_id)
            await books.tx.execute(
                """UPDATE preferences SET dms = COALESCE(?, dms), four_colour = COALESCE(?, four_colour),
                dm_channel_id = COALESCE(?, dm_channel_id), language = COALESCE(?, language)
                WHERE guild_id = ? AND user_id = ?""",
                *(None if value is None else int(value) for value in (dms, four_colour, dm_channel_id)),
                *(language, guild_id, user_id),
            )

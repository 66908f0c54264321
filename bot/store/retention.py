"""Forgetting: old hands, tables and tournaments, servers that removed the bot, and a server's reset."""

from bot.store import standings
from bot.store.database import Database, Value, Writer
from bot.store.ledger import Books, open_books
from bot.store.periods import DAY
from bot.store.sql import marks

# Each is one short transaction, so that clicks are saved in between.
BATCH = 100

# Every table that holds a server's data, and what tells its rows apart. hands_played follows hands.
_PLAY = {
    "players": "guild_id, user_id",  # first, so that nobody is shown half an account
    "hands": "id",
    "deals": "guild_id, table_id, revision",
    "tables": "id",
    "tournaments": "id",
    "tournament_people": "guild_id, tournament_id, user_id",
    "table_reports": "guild_id, tournament_id, name",
    "placings": "guild_id, tournament_id, user_id",
    "podiums": "guild_id, season, measure, user_id",
    "seasons": "guild_id, season",
    "ranks": "guild_id, period, measure, shift, bucket",
    "standings": "guild_id, user_id, period, measure",
    "results": "id",
    "ledger": "id",
    "accounts": "guild_id, table_id, user_id",
    "tombstones": "guild_id, digest",
}
_EVERYTHING = _PLAY | {
    "champions": "guild_id, user_id, role_id",  # outlives a reset, so that the role can be taken back
    "preferences": "guild_id, user_id",
    "saved_games": "guild_id, name",
    "settings": "guild_id, name",
}


async def _delete_some(tx: Writer, table: str, guild_id: int) -> int:
    key = _EVERYTHING[table].removeprefix("guild_id, ")
    some = f"SELECT {key} FROM {table} WHERE guild_id = ?"
    if key == "id":
        return await tx.execute(f"DELETE FROM {table} WHERE id IN ({some} LIMIT {BATCH})", guild_id)
    # By range, since SQLite would answer IN for a key with text in it by reading all of the server's rows.
    sql = f"DELETE FROM {table} WHERE guild_id = ?"
    for first_kept in await tx.fetch(f"{some} ORDER BY {key} LIMIT 1 OFFSET {BATCH}", guild_id):
        return await tx.execute(f"{sql} AND ({key}) < ({marks(first_kept)})", guild_id, *first_kept)
    return await tx.execute(sql, guild_id)


class Retention:
    def __init__(self, db: Database) -> None:
        self._db = db

    async def servers(self) -> dict[int, int | None]:
        """Every server that anything is kept for, and when it removed the bot."""
        rows = await self._db.fetch("SELECT guild_id, removed_at FROM servers")
        return {row[0]: row[1] for row in rows}

    async def note_removed(self, guild_id: int, at: int) -> None:
        sql = "UPDATE servers SET removed_at = ? WHERE guild_id = ? AND removed_at IS NULL"
        await self._db.execute(sql, at, guild_id)

    async def note_returned(self, guild_id: int) -> None:
        sql = "UPDATE servers SET removed_at = NULL WHERE guild_id = ? AND erasing = 0"
        if not await self._db.execute(sql, guild_id):
            await self._finish_erasing(guild_id)  # half of a bank is no use

    async def erase(self, guild_id: int, removed_by: int) -> None:
        """Erase a server if it had removed the bot by then, and has not brought it back."""
        sql = "UPDATE servers SET erasing = 1 WHERE guild_id = ? AND removed_at <= ?"
        await self._db.execute(sql, guild_id, removed_by)
        await self._finish_erasing(guild_id)

    async def _finish_erasing(self, guild_id: int) -> None:
        erasing = "WHERE guild_id = ? AND erasing = 1"
        for table in _EVERYTHING:
            deleted = BATCH
            while deleted >= BATCH:
                async with self._db.transaction() as tx:
                    # Somebody else may have finished it, and the server begun again.
                    if not await tx.execute(f"UPDATE servers SET erasing = 1 {erasing}", guild_id):
                        return
                    deleted = await _delete_some(tx, table, guild_id)
        await self._db.execute(f"DELETE FROM servers {erasing}", guild_id)

    async def prune(self, guild_id: int, before: int, now: int) -> None:
        """Drop hands, tables and tournaments that ended before a time. Ledger, results and placings stay."""
        await self._in_batches(
            f"""DELETE FROM hands
            WHERE id IN (SELECT id FROM hands WHERE guild_id = ? AND at < ? LIMIT {BATCH})""",
            *(guild_id, before),
        )
        for table, parts, owner in (
            ("tables", "deals", "table_id"),
            ("tournaments", "tournament_people", "tournament_id"),
        ):
            old = f"SELECT id FROM {table} WHERE guild_id = ? AND closed_at < ?"
            while ended := await self._db.fetch(f"{old} LIMIT {BATCH // 25}", guild_id, before):
                async with open_books(self._db, guild_id, now) as books:
                    ids = [(guild_id, row[0]) for row in ended]
                    await books.tx.execute_many(
                        f"DELETE FROM {parts} WHERE guild_id = ? AND {owner} = ?", ids
                    )
                    await books.tx.execute_many(f"DELETE FROM {table} WHERE guild_id = ? AND id = ?", ids)
        await self._db.execute(
            "UPDATE tombstones SET daily_day = -1 WHERE guild_id = ? AND daily_day BETWEEN 0 AND ?",
            *(guild_id, now // DAY - 1),
        )

    async def prune_standings(self, guild_id: int, now: int) -> None:
        """Drop the boards of weeks that are over, and of months before the last."""
        for table in "standings", "ranks":  # in this order, since a change to standings writes ranks
            key = _PLAY[table]
            for period in await standings.expired(self._db, table, guild_id, now):
                # First, so that an audit meanwhile does not miss the rows.
                sql = "UPDATE servers SET pruned_at = ? WHERE guild_id = ? AND pruned_at < ?"
                await self._db.execute(sql, now, guild_id, now)
                await self._in_batches(
                    f"""DELETE FROM {table} WHERE guild_id = ? AND period = ? AND ({key}) IN
                    (SELECT {key} FROM {table} WHERE guild_id = ? AND period = ? LIMIT {BATCH})""",
                    *(guild_id, period) * 2,
                )

    async def _in_batches(self, sql: str, *args: Value) -> None:
        deleted = BATCH
        while deleted >= BATCH:
            async with self._db.transaction() as tx:  # too long for `execute`, which is for short writes
                deleted = await tx.execute(sql, *args)

    async def open_tables(self, books: Books) -> int:
        sql = "SELECT COUNT(*) FROM tables WHERE guild_id = ? AND status = 'open'"
        return int((await books.tx.fetch(sql, books.guild_id))[0][0])

    async def tables_with_chips(self, books: Books) -> int:
        sql = """SELECT COUNT(DISTINCT table_id) FROM accounts
            WHERE guild_id = ? AND table_id > 0 AND balance > 0
            AND NOT EXISTS (SELECT 1 FROM tournaments WHERE id = table_id)"""
        return int((await books.tx.fetch(sql, books.guild_id))[0][0])

    async def open_tournaments(self, books: Books) -> int:
        sql = "SELECT COUNT(*) FROM tournaments WHERE guild_id = ? AND status = 'open'"
        return int((await books.tx.fetch(sql, books.guild_id))[0][0])

    async def tournaments_with_fees(self, books: Books) -> int:
        sql = """SELECT COUNT(*) FROM tournaments t WHERE guild_id = ? AND status = 'open'
            AND EXISTS (SELECT 1 FROM accounts a WHERE a.guild_id = t.guild_id AND a.table_id = t.id)"""
        return int((await books.tx.fetch(sql, books.guild_id))[0][0])

    async def reset(self, books: Books) -> None:
        """Back to before anybody played. Settings, saved games and preferences stay."""
        for table in _PLAY:
            while deleted := await _delete_some(books.tx, table, books.guild_id):
                await books.worked_on(deleted)
        await books.tx.execute(
            "UPDATE servers SET season = 1, deletions = 0 WHERE guild_id = ?", books.guild_id
        )

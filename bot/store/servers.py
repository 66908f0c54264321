"""A server's own settings and saved games. Values are text that the bank encodes."""

from collections.abc import Mapping

from bot.store.database import Database, Reader
from bot.store.ledger import Books


class Servers:
    def __init__(self, db: Database) -> None:
        self._db = db

    def _reader(self, books: Books | None) -> Reader:
        return books.tx if books else self._db

    async def settings(self, guild_id: int, books: Books | None = None) -> dict[str, str]:
        rows = await self._reader(books).fetch(
            "SELECT name, value FROM settings WHERE guild_id = ?", guild_id
        )
        return {row[0]: row[1] for row in rows}

    async def put_settings(self, books: Books, settings: Mapping[str, str]) -> None:
        await books.tx.execute("DELETE FROM settings WHERE guild_id = ?", books.guild_id)
        await books.tx.execute_many(
            "INSERT INTO settings (guild_id, name, value) VALUES (?, ?, ?)",
            [(books.guild_id, *setting) for setting in settings.items()],
        )

    async def games(self, guild_id: int, books: Books | None = None) -> dict[str, str]:
        rows = await self._reader(books).fetch(
            "SELECT name, setup FROM saved_games WHERE guild_id = ?", guild_id
        )
        return {row[0]: row[1] for row in sorted(rows, key=lambda row: row[0].casefold())}

    async def put_games(self, books: Books, games: Mapping[str, str]) -> None:
        await books.tx.execute("DELETE FROM saved_games WHERE guild_id = ?", books.guild_id)
        await books.tx.execute_many(
            "INSERT INTO saved_games (guild_id, name, setup) VALUES (?, ?, ?)",
            [(books.guild_id, *game) for game in games.items()],
        )

"""Small facts about the bot as a whole, shared by all its processes."""

from bot.store.database import Database


class Meta:
    def __init__(self, db: Database) -> None:
        self._db = db

    async def swap(self, key: str, value: str) -> bool:
        """Store the value. Of all who store the same new value, exactly one is told True."""
        changed = await self._db.execute(
            """INSERT INTO meta (name, value) VALUES (?, ?)
            ON CONFLICT (name) DO UPDATE SET value = excluded.value WHERE meta.value <> excluded.value""",
            *(key, value),
        )
        return changed > 0

    async def forget(self, key: str) -> None:
        await self._db.execute("DELETE FROM meta WHERE name = ?", key)

    async def ping(self) -> None:
        """Raise if the database does not answer."""
        await self._db.fetch("SELECT 1")

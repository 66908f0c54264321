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

    async def take_turn(self, key: str, now: int, *, until: int) -> int:
        """Returns 0 to the one who gets it, and to the others the time at which it is free again."""
        while not await self._db.execute(
            """INSERT INTO meta (name, value) VALUES (?, ?)
            ON CONFLICT (name) DO UPDATE SET value = excluded.value WHERE CAST(meta.value AS BIGINT) <= ?""",
            *(key, str(until), now),
        ):
            if held := await self._db.fetch("SELECT value FROM meta WHERE name = ?", key):
                return int(held[0][0])
        return 0

    async def forget(self, key: str) -> None:
        await self._db.execute("DELETE FROM meta WHERE name = ?", key)

    async def ping(self) -> None:
        """Raise if the database does not answer."""
        await self._db.fetch("SELECT 1")

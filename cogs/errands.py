"""Audits and exports read a great deal, so they take turns and leave the database to the tables."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.game.errors import Refusal

MOST_WAITING = 10


class Errands:
    def __init__(self) -> None:
        self._turn = asyncio.Lock()
        self._owners: set[int] = set()

    @asynccontextmanager
    async def turn(self, owner: int) -> AsyncIterator[None]:
        """`owner` is the server or the person that it is for, who may have one at a time."""
        if owner in self._owners:
            raise Refusal("I'm still working on the last audit or export. Try again once it has arrived.")
        if len(self._owners) >= MOST_WAITING:
            raise Refusal(f"{MOST_WAITING} audits and exports are waiting already. Try again in a minute.")
        self._owners.add(owner)
        try:
            async with self._turn:
                yield
        finally:
            self._owners.remove(owner)

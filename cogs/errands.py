"""Commands that read or calculate a great deal. They take turns, and leave play its own readers."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager, suppress
from dataclasses import dataclass, field, replace
from weakref import WeakValueDictionary

import discord

from bot import workers
from bot.game.errors import Refusal
from bot.game.words import Message, msg
from bot.store.database import reading_aside
from bot.ui.language import for_worker
from bot.ui.screen import Screen
from cogs.door import guild_of

MOST_WAITING, MOST_WAITING_A_SERVER = 10, 3  # audits and exports
LOOK_UPS, LOOK_UPS_A_SERVER, LOOK_UPS_A_PERSON = 200, 20, 3


@dataclass(frozen=True, slots=True)
class Limit:
    most: int
    refusal: Message


@dataclass(slots=True)
class Line:
    """A server's errands run one at a time, so whatever they wait for next is shared out by server."""

    by_owner: Limit
    by_server: Limit
    in_all: Limit
    _waiting: list[tuple[int, int]] = field(default_factory=list)  # owner and server
    _turns: WeakValueDictionary[int, asyncio.Lock] = field(default_factory=WeakValueDictionary)

    @asynccontextmanager
    async def turn(self, owner: int, guild_id: int) -> AsyncIterator[None]:
        for limit, waiting in (
            (self.by_owner, sum(who == owner for who, _ in self._waiting)),
            (self.by_server, sum(where == guild_id for _, where in self._waiting)),
            (self.in_all, len(self._waiting)),
        ):
            if waiting >= limit.most:
                raise Refusal(limit.refusal)
        self._waiting.append((owner, guild_id))
        try:
            async with self._turns.setdefault(guild_id, asyncio.Lock()):
                with reading_aside():
                    yield
        finally:
            self._waiting.remove((owner, guild_id))


class Errands:
    def __init__(self) -> None:
        self._turn = asyncio.Lock()
        self._long = Line(
            Limit(1, msg("I'm still working on the last audit or export. Try again once it has arrived.")),
            Limit(
                MOST_WAITING_A_SERVER,
                msg(
                    "This server has {most} audits and exports waiting, which is the limit. "
                    "Try again in a minute.",
                    most=MOST_WAITING_A_SERVER,
                ),
            ),
            Limit(
                MOST_WAITING,
                msg(
                    "{most} audits and exports are waiting already. Try again in a minute.", most=MOST_WAITING
                ),
            ),
        )
        self._short = Line(
            Limit(
                LOOK_UPS_A_PERSON,
                msg(
                    "I'm still working on your last {most} look-ups. Try again once they have arrived.",
                    most=LOOK_UPS_A_PERSON,
                ),
            ),
            Limit(
                LOOK_UPS_A_SERVER,
                msg(
                    "This server has {most} look-ups waiting, which is the limit. Try again in a moment.",
                    most=LOOK_UPS_A_SERVER,
                ),
            ),
            Limit(
                LOOK_UPS, msg("{most} look-ups are waiting already. Try again in a minute.", most=LOOK_UPS)
            ),
        )

    @asynccontextmanager
    async def turn(self, owner: int, guild_id: int | None = None) -> AsyncIterator[None]:
        """For an audit or an export. `owner` is the server, or else the person and then their server."""
        async with self._long.turn(owner, guild_id or owner), self._turn:
            yield

    def look_up(self, interaction: discord.Interaction) -> AbstractAsyncContextManager[None]:
        """For odds, stats, proofs, past hands, leaderboards and statements. Answer after it, not inside."""
        return self._short.turn(interaction.user.id, guild_of(interaction))


async def drawn(guild_id: int, screen: Screen) -> Screen:
    """With its picture ready, so that it takes none of the threads that draw the reveals."""
    if picture := screen.picture:
        with suppress(Exception):  # delivery then tries it, and logs and leaves out one that fails
            png = await workers.errands.run(guild_id, for_worker(picture.draw))
            return replace(screen, picture=replace(picture, draw=lambda: png))
    return screen

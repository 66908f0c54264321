"""Keeps the champion's role on whoever won the latest league tournament."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from dataclasses import replace
from weakref import WeakValueDictionary

import discord

from bot.bank import Bank
from bot.delivery.champion_role import why_bot_cannot_give
from bot.delivery.limiter import Limiter, Urgency
from bot.delivery.replies import DISCORD_FAILURES
from bot.store.errors import StoreError
from bot.store.league import Holder, League

log = logging.getLogger(__name__)

MOST_SECONDS = 60  # that a request waits for the limiter
REASON = "Guts league champion"  # for the server's audit log


class Champions:
    def __init__(self, client: discord.Client, bank: Bank, league: League, limiter: Limiter) -> None:
        self._client, self._bank, self._league, self._limiter = client, bank, league, limiter
        self._turns: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def update(self, guild_id: int) -> None:
        """Safe to call at any time. What fails is logged, and tried again at the next call."""
        if (guild := self._client.get_guild(guild_id)) is None or guild.unavailable:
            return
        try:
            async with self._turns.setdefault(guild_id, asyncio.Lock()):
                await self._update(guild)
        except StoreError as error:
            log.warning("Could not move the champion's role in server %s: %s", guild_id, error)

    @asynccontextmanager
    async def deleting(self, guild_id: int, user_id: int) -> AsyncIterator[None]:
        """Goes round an account's deletion, which erases the only note that they hold the role."""
        held = [holder for holder in await self._league.holders(guild_id) if holder.user_id == user_id]
        yield
        for holder in held:
            await self._ask(self._client.http.remove_role, guild_id, holder)

    async def _update(self, guild: discord.Guild) -> None:
        role_id = (await self._bank.policy(guild.id)).champion_role
        due = await self._league.due(guild.id, role_id) if role_id else []
        holders = await self._league.holders(guild.id)
        keeping = {(holder.user_id, holder.role_id) for holder in due}
        for holder in holders:
            if (holder.user_id, holder.role_id) in keeping:
                continue
            if await self._ask(self._client.http.remove_role, guild.id, holder):
                await self._league.forget_holder(guild.id, holder)
        for winner in due:
            if winner not in holders:
                await self._give(guild, winner)

    async def _give(self, guild: discord.Guild, winner: Holder) -> None:
        if why_not := why_bot_cannot_give(guild, winner.role_id):
            log.warning("Did not give the champion's role in server %s: %s", guild.id, why_not)
            return
        # Noted first, so that a kill cannot leave somebody with a role that is never taken back.
        noted = await self._league.note_holder(guild.id, replace(winner, given_for=0))
        if noted and await self._ask(self._client.http.add_role, guild.id, winner):
            await self._league.note_holder(guild.id, winner)

    async def _ask(self, request: Callable[..., Awaitable[None]], guild_id: int, holder: Holder) -> bool:
        """True if there is no need to ask again."""
        async with self._limiter.turn_within(Urgency.COSMETIC, MOST_SECONDS) as turn:
            if not turn:
                return False
            try:
                await request(guild_id, holder.user_id, holder.role_id, reason=REASON)
            except discord.NotFound:
                log.info("A champion or their role has gone from server %s.", guild_id)
            except DISCORD_FAILURES as error:
                log.warning("Could not move the champion's role in server %s: %s", guild_id, error)
                return False
        return True

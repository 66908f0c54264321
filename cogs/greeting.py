"""The one message that the bot posts when it is added to a server."""

import logging
from collections.abc import Collection
from datetime import timedelta

import discord
from discord.ext import commands

from bot.bank import Bank
from bot.delivery.limiter import Limiter, Urgency
from bot.delivery.parcel import nonce_for, pack
from bot.delivery.readers import server_language
from bot.delivery.replies import DISCORD_FAILURES
from bot.store.errors import StoreError
from bot.store.meta import Meta
from bot.ui.language import speaking
from bot.ui.welcome import GREETING

log = logging.getLogger(__name__)

NEWLY_ADDED = timedelta(minutes=10)


class Greeting(commands.Cog):
    def __init__(self, bank: Bank, meta: Meta, limiter: Limiter) -> None:
        self._bank, self._meta, self._limiter = bank, meta, limiter

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        """Discord can also announce in this way a server that is only back from an outage."""
        added = guild.me.joined_at if guild.me else None
        if added is None or discord.utils.utcnow() - added > NEWLY_ADDED:
            return
        try:
            if await self._meta.swap(_key(guild), added.isoformat()):
                await self._greet(guild, nonce_for("greeting", guild.id, added))
        except (StoreError, *DISCORD_FAILURES) as error:
            log.warning("Could not greet server %s: %s", guild.id, error)

    async def _greet(self, guild: discord.Guild, nonce: str) -> None:
        channel = _where(guild, (await self._bank.policy(guild.id)).channels)
        if channel is None:
            return
        with speaking(await server_language(self._bank, guild.id, guild.preferred_locale.value)):
            parcel = await pack(GREETING)
        async with self._limiter.turn(Urgency.COSMETIC):
            await channel.send(**parcel.sent, silent=True, nonce=nonce)


def _key(guild: discord.Guild) -> str:
    """A digest, since it outlasts the erasing of the server's data."""
    return f"greeted-{nonce_for(guild.id)}"


def _where(guild: discord.Guild, listed: Collection[int]) -> discord.TextChannel | None:
    for channel in filter(None, [guild.system_channel, *guild.text_channels]):
        may = channel.permissions_for(guild.me)
        if may.view_channel and may.send_messages and (not listed or channel.id in listed):
            return channel
    return None

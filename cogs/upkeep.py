"""What the bot does by itself: following its connection and its servers, and the hourly housekeeping."""

import logging
from collections.abc import Callable
from contextlib import suppress

import discord
from discord.ext import commands

from bot.bank import Bank
from bot.dealer.chores import Chore, Crew
from bot.dealer.dealer import Dealer
from bot.dealer.live import LiveTable
from bot.dealer.tournaments import Tournaments
from bot.delivery.hearing import shard_of as shard_of
from bot.game.errors import Refusal
from bot.game.moves import Move
from bot.store.backup import daily_backup
from bot.store.errors import StoreError

log = logging.getLogger(__name__)

FIRST_ROUND_SECONDS = 60  # after the tables have caught up
ROUND_SECONDS = 3600
JOB_SECONDS = 10  # before a job that was cut short is taken up again


class Upkeep(commands.Cog):
    def __init__(
        self,
        client: discord.Client,
        dealer: Dealer,
        bank: Bank,
        location: str,
        owns: Callable[[int], bool],
        tournaments: Tournaments | None = None,
    ) -> None:
        self._client, self._dealer, self._bank, self._location, self._owns = (
            client,
            dealer,
            bank,
            location,
            owns,
        )
        self._tournaments = tournaments
        self._crew = Crew()
        self._round = Chore(self._crew, self._keep_house)
        self._jobs = Chore(self._crew, self._finish_jobs)

    async def cog_load(self) -> None:
        self._round.within(FIRST_ROUND_SECONDS)
        self._jobs.within(JOB_SECONDS)
        self._bank.when_interrupted(lambda: self._jobs.within(JOB_SECONDS))

    async def cog_unload(self) -> None:
        self._round.cancel()
        self._jobs.cancel()
        await self._crew.stop(grace=1)

    def _on_shard(self, shard_id: int) -> Callable[[int], bool]:
        return lambda guild_id: shard_of(guild_id, self._client.shard_count or 1) == shard_id

    def _hold(self, affects: Callable[[int], bool]) -> None:
        self._dealer.hold(affects)
        if self._tournaments:
            self._tournaments.hold(affects)

    def _resume(self, affects: Callable[[int], bool]) -> None:
        self._dealer.resume(affects)
        if self._tournaments:
            self._tournaments.resume(affects)

    @commands.Cog.listener("on_shard_connect")
    @commands.Cog.listener("on_shard_resumed")
    async def resume_tables(self, shard_id: int) -> None:
        self._resume(self._on_shard(shard_id))

    @commands.Cog.listener()
    async def on_shard_disconnect(self, shard_id: int) -> None:
        self._hold(self._on_shard(shard_id))

    @commands.Cog.listener()
    async def on_guild_unavailable(self, guild: discord.Guild) -> None:
        self._hold(lambda guild_id: guild_id == guild.id)

    @commands.Cog.listener()
    async def on_guild_available(self, guild: discord.Guild) -> None:
        self._resume(lambda guild_id: guild_id == guild.id)

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self.on_guild_available(guild)  # Discord can announce a server's return either way
        await self._bank.server_returned(guild.id)

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        if self._tournaments:  # first, or they would go on to another round
            await self._tournaments.abandon(guild.id)
        await _abandon(*self._dealer.tables(guild.id))
        await self._bank.server_removed(guild.id)

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        if self._tournaments:
            await self._tournaments.abandon(channel.guild.id, channel.id)
        await _abandon(self._dealer.in_channel(channel.guild.id, channel.id))

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await _abandon(self._dealer.in_channel(event.guild_id, event.thread_id))

    async def _finish_jobs(self) -> None:
        try:
            await self._bank.finish_jobs(self._owns)
        except StoreError as error:
            log.warning("Could not finish the resets and deletions that were cut short: %s", error)
            self._jobs.within(JOB_SECONDS)

    async def _keep_house(self) -> None:
        self._round.within(ROUND_SECONDS)
        try:
            await daily_backup(self._location)
        except StoreError as error:
            log.error("The daily backup failed: %s", error)
        try:
            if self._client.is_ready():  # until then, servers that have not arrived would look removed
                await self._bank.servers_present([guild.id for guild in self._client.guilds], self._owns)
                await self._bank.housekeeping(self._owns)
        except StoreError as error:
            log.error("Housekeeping failed: %s", error)


async def _abandon(*tables: LiveTable | None) -> None:
    for live in filter(None, tables):
        with suppress(Refusal):  # it closed first
            await live.move(Move("abandon"))

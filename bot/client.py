"""The bot: its services, wired together, and its cogs."""

import asyncio
import logging
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from bot.bank import ERASE_AFTER_DAYS, Bank
from bot.config import Settings
from bot.dealer.archive import Archive
from bot.dealer.dealer import Dealer
from bot.dealer.moves_under_way import MovesUnderWay
from bot.dealer.planner import Planner
from bot.dealer.restored import take_up_restored
from bot.dealer.room import Chance
from bot.dealer.tournaments import Tournaments
from bot.delivery import follow_ups
from bot.delivery.champions import Champions
from bot.delivery.courier import Courier
from bot.delivery.hearing import Hearing
from bot.delivery.limiter import Limiter
from bot.delivery.parcel import NO_PINGS
from bot.delivery.permissions import PERMISSIONS
from bot.delivery.pings import Pings
from bot.delivery.post import Post
from bot.delivery.roll_call import RollCall
from bot.delivery.timeouts import limit_waiting
from bot.delivery.tournament.courier import TournamentCourier
from bot.store import Store
from bot.store.database import Database
from cogs.account import Account
from cogs.admin import Admin
from cogs.changing import RulesEditor
from cogs.channel_list import ChannelList
from cogs.chips import Chips
from cogs.confirm import Confirmations
from cogs.dm_clicks import DmClicks
from cogs.door import Door, Tree
from cogs.errands import Errands
from cogs.greeting import Greeting
from cogs.guts import Guts
from cogs.languages import Descriptions
from cogs.other_copy import OtherCopy
from cogs.privacy import Privacy
from cogs.registration import sync_commands
from cogs.router import Router
from cogs.standings import Standings
from cogs.table_list import TournamentFinder
from cogs.tournament import TournamentCommands
from cogs.tournament_clicks import TournamentClicks
from cogs.upkeep import Upkeep, shard_of

log = logging.getLogger(__name__)


def discord_clock() -> float:
    return discord.utils.utcnow().timestamp()


def invite_link(application_id: int) -> str:
    return discord.utils.oauth_url(
        application_id, permissions=discord.Permissions(**dict.fromkeys(PERMISSIONS, True))
    )


class GutsBot(commands.AutoShardedBot):
    """Whoever opened the database closes it."""

    def __init__(self, settings: Settings, database: Database, chance: Chance | None = None) -> None:
        count, ids = settings.shards.count, settings.shards.ids
        sharding: dict[str, Any] = {"shard_count": count, "shard_ids": list(ids) if ids else None}
        super().__init__(
            command_prefix=(),
            help_command=None,
            tree_cls=Tree,
            intents=discord.Intents(guilds=True),
            allowed_mentions=NO_PINGS,
            allowed_installs=app_commands.AppInstallationType(guild=True, user=False),
            http_trace=follow_ups.http_trace(),
            max_messages=None,
            **sharding,
        )
        chance = chance or Chance(discord_clock)
        self.settings, self.store, self._clock = settings, Store(database), chance.clock
        self._chance = chance
        self.bank = Bank(self.store, settings, chance.clock)
        self.archive = Archive(self.store, self.bank)
        self.door = Door(settings.limits.clicks_per_minute, chance.clock, self.bank)
        # The global limit is the whole bot's, so each process takes its shards' share.
        self.limiter = Limiter(
            settings.limits.requests_per_second * (len(ids) / count if ids and count else 1)
        )
        self.champions = Champions(self, self.bank, self.store.league, self.limiter)
        self.pings = Pings(self.store.meta, self.limiter, chance.clock)
        moves = MovesUnderWay()
        post = Post(
            self,
            self.bank,
            self.archive,
            self.limiter,
            chance.clock,
            panels_per_minute=settings.limits.panels_per_minute,
            hears_dms=not ids or 0 in ids,
            moves=moves,
        )
        self.courier = Courier(post)
        self.hearing = Hearing(self)
        self.dealer = Dealer(
            self.store, self.bank, settings, self.courier, chance, self.owns, self.hearing.server, moves
        )
        self.tournament_courier = TournamentCourier(post, self.dealer, self.pings, self.champions)
        post.tournaments = self.tournament_courier
        self.tournaments = Tournaments(self.dealer, self.tournament_courier, self.owns)
        assert isinstance(self.tree, Tree)
        self.tree.door = self.door

    def owns(self, guild_id: int) -> bool:
        shards = self.settings.shards
        return not (shards.ids and shards.count) or shard_of(guild_id, shards.count) in shards.ids

    async def setup_hook(self) -> None:
        limit_waiting(self)
        await self._note_application()
        # Before connecting, since clicks arrive as soon as the gateway is up.
        tables = await self.dealer.load()
        log.info("Tables to resume: %d", len(tables))
        await take_up_restored(self.store.database, tables)
        for tournament in await self.tournaments.load():
            self.tournament_courier.take_up(tournament)
        await self.add_cogs()
        if 0 in (self.settings.shards.ids or (0,)):  # one process does it for all
            await sync_commands(self, self.tree)

    async def add_cogs(self) -> None:
        """Touches neither the bank nor Discord, so `guts check` can learn the commands from it."""
        planner = Planner(self.bank, self.settings)
        roll_call, errands = RollCall(self.bank, self.limiter), Errands()
        finder = TournamentFinder(self.tournaments, self.tournament_courier)
        guts = Guts(
            self.dealer,
            planner,
            self.archive,
            self.courier,
            errands,
            self.limiter,
            self._chance,
            self.pings,
            finder,
        )
        upkeep = Upkeep(self, self.dealer, self.bank, self.settings.database, self.owns, self.tournaments)
        confirmations = Confirmations(self._clock)
        chips, standings = Chips(self.bank, errands), Standings(self.bank, roll_call, errands)
        account = Account(self.bank, self.dealer, confirmations, errands, self.champions)
        admin = Admin(self.bank, planner, self.dealer, confirmations, errands, roll_call, self.champions)
        privacy = Privacy(self.settings.history.keep_days)
        clicks = TournamentClicks(self.tournaments, self.courier, self.archive, errands)
        tournament = TournamentCommands(
            self.tournaments, self.tournament_courier, clicks, planner, self.bank, self.archive, errands
        )
        routes = {**guts.routes, **chips.routes, **standings.routes, **account.routes, **confirmations.routes}
        routes |= privacy.routes | DmClicks(self.dealer, self.bank, self.courier).routes
        routes |= RulesEditor(self.dealer, self.bank, planner, self.courier).routes | clicks.routes
        listeners = upkeep, ChannelList(self, self.bank), OtherCopy(self._clock), Router(self.door, routes)
        greeting = Greeting(self.bank, self.store.meta, self.limiter)
        for cog in (guts, tournament, chips, standings, account, admin, privacy, greeting, *listeners):
            await self.add_cog(cog)
        await self.tree.set_translator(Descriptions())

    async def _note_application(self) -> None:
        """A bank may move to a new bot, but more often that means the wrong token."""
        used_before = not await self.store.meta.swap("used", "yes")
        if await self.store.meta.swap("application", str(self.application_id)) and used_before:
            log.warning(
                "This bank was last used by another bot. If the token is the wrong one, stop now: "
                "tables close in servers that this bot is not in, and their data is erased after %d days.",
                ERASE_AFTER_DAYS,
            )

    def metrics(self) -> dict[str, float]:
        return {
            "tables": len(self.dealer.tables()),
            "servers": len(self.guilds),
            "interactions_total": self.door.admitted,
            "errors_total": self.door.errors,
            "requests_total": self.limiter.granted,
            "requests_dropped_total": self.limiter.dropped,
            "requests_waiting": self.limiter.waiting,
        }

    async def close(self) -> None:
        # Hear no more, and answer what was heard, before the HTTP session goes.
        await asyncio.gather(*(shard.disconnect() for shard in self.shards.values()))
        await self.door.drain()
        await self.tournaments.stop()
        await self.dealer.stop()
        await self.courier.stop()
        await super().close()

"""The real bot in a simulated server, shown on a page in the browser. Needs the `demo` extra."""

import asyncio
import tempfile
import time
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from functools import partial
from itertools import takewhile
from pathlib import Path

import simcord

from bot.client import GutsBot
from bot.config import Settings
from bot.config.model import LimitSettings
from bot.demo.internals import LiveEnv
from bot.demo.scripted import ScriptedPage
from bot.demo.self_play import SelfPlay
from bot.demo.suggestions import suggestions
from bot.demo.wishes import wishes
from bot.demo.world import World
from bot.store.connect import open_database

TICK_SECONDS = 0.025
# The clock leaves out the rest of a stall, so that a slow machine times nobody out.
LONGEST_TICK_SECONDS = 0.25
# Unless the time is kept, a script's action waits in real time for any timer that is due sooner than this.
SETTLE_SECONDS = 2


class SimulatedServer:
    """At first there are three people: Ann, who is an admin, Bob and Cy."""

    def __init__(self, env: simcord.Env, bot: GutsBot) -> None:
        self.env, self.bot = LiveEnv.made_from(env), bot
        self.world = World(self.env)
        self.guild, self.channel = self.world.guild, self.world.channels[0]
        self.ann, self.bob, self.cy = self.people = [person.member for person in self.world.add_people(3)]
        self.page = ScriptedPage(self.world, bot.tree, partial(suggestions, self.world, bot.dealer))
        self.self_play = SelfPlay(
            self.world, partial(wishes, self.world, bot.dealer, tournaments=bot.tournaments)
        )
        self._dms_told: set[str] = set()

    async def keep_time(self, on_dm: Callable[[str, str], object]) -> None:
        """Left alone, the simulated clock stands still, and nobody plays by themselves."""
        with self.env.timers_by_the_clock_alone():
            async with asyncio.TaskGroup() as tasks:
                tasks.create_task(self.self_play.keep_playing(self.page.is_watched))
                await self._tick(on_dm)

    async def _tick(self, on_dm: Callable[[str, str], object]) -> None:
        self.env.catch_up(time.time())
        requests = 0
        while True:
            began = time.monotonic()
            await asyncio.sleep(TICK_SECONDS)
            self.env.tick(min(time.monotonic() - began, LONGEST_TICK_SECONDS))
            if requests != len(self.env.http_requests):
                requests = len(self.env.http_requests)
                self._tell_of_dms(on_dm)

    def _tell_of_dms(self, on_dm: Callable[[str, str], object]) -> None:
        for key, person in self.world.people.items():
            messages = self.env.newest_first(person.member.user.dm_channel.id, key)
            new = takewhile(lambda message: message["id"] not in self._dms_told, messages)
            for message in reversed(list(new)):
                self._dms_told.add(message["id"])
                on_dm(person.member.name, message["content"])


@asynccontextmanager
async def simulated_server(settings: Settings) -> AsyncIterator[SimulatedServer]:
    """With a new bank that is deleted afterwards. Of the settings, only those about play are used."""
    async with AsyncExitStack() as stack:
        # Simulated ids repeat at every launch, so a bank could not be used twice.
        location = str(Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="guts-demo-")), "guts.db"))
        database = await open_database(location)
        stack.push_async_callback(database.close)
        limits = LimitSettings(
            **settings.limits.model_dump(include={"panels_per_minute", "clicks_per_minute"})
        )
        play = Settings(database=location, bank=settings.bank, table=settings.table, limits=limits)
        bot = GutsBot(play, database)
        env = LiveEnv(bot, shard_count=1, settle_timeout=30)
        # Before the bot starts, or it would do every hour's housekeeping since the simulator's epoch.
        env.catch_up(time.time())
        env.name_the_bot("Guts Dealer")
        with env.timers_by_the_clock_alone():  # or starting would wait for them
            await env.start()
            stack.push_async_callback(env.shutdown)
            server = SimulatedServer(env, bot)
            await env.settle()
        await stack.enter_async_context(server.page)
        env.settle_timeout = SETTLE_SECONDS
        yield server

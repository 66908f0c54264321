import asyncio
import random
from contextlib import ExitStack

import pytest

from tests.process.witness import Witness
from tests.rig.players import DEEP_STACKS
from tests.rig.process import BotProcess
from tests.rig.server import Discord

# Hands follow at once, and only a test that shortens the timer sees anybody run out of time.
SETTINGS = DEEP_STACKS | {
    "table.pause_seconds": 0,
    "table.timer_seconds": 300,
    "limits.clicks_per_minute": 100_000,
    "limits.requests_per_second": 100_000,
}


class Rig:
    def __init__(self, discord, folder, processes):
        self.discord, self.tables, self.bots = discord, [], []
        self.rng = random.Random(0)
        self._folder, self._processes = folder, processes

    def table(self, game="classic"):
        """In a server of its own."""
        self.tables.append(
            Witness(self.discord, self.discord.server(), random.Random(self.rng.random()), game)
        )
        return self.tables[-1]

    def bot(self, location, settings=None):
        settings = SETTINGS | {"database": location} | (settings or {})
        self.bots.append(self._processes.enter_context(BotProcess(self.discord, self._folder, settings)))
        return self.bots[-1]

    async def deal(self):
        await asyncio.gather(*(table.open() for table in self.tables))
        await asyncio.gather(*(table.deal() for table in self.tables))

    async def play(self):
        await self.deal()
        for table in self.tables:
            table.play()

    async def plays_on(self, hands=1):
        await asyncio.gather(*(table.plays_on(hands) for table in self.tables))


@pytest.fixture
async def rig(tmp_path):
    async with Discord() as discord:
        with ExitStack() as processes:
            rig = Rig(discord, tmp_path, processes)
            yield rig
            for table in rig.tables:
                await table.rest()
    for bot in rig.bots:
        print(bot.log[-6000:])  # pytest shows it if the test failed
    assert not discord.refusals["unknown route"]
    assert not any("Traceback" in bot.log for bot in rig.bots)

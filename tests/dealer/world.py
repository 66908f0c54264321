"""The real dealer, bank and store under a seeded crowd, with failing writes, outages and restarts."""

import asyncio
import logging
import random
from unittest.mock import patch

from bot.bank import Bank
from bot.config import Settings
from bot.dealer.archive import Archive
from bot.dealer.dealer import Dealer
from bot.dealer.room import Chance
from bot.game.errors import Refusal
from bot.game.games import GAMES
from bot.game.moves import Outside
from bot.game.proof import verify
from bot.game.rules import HELD_SECONDS
from bot.game.shuffle import shuffled
from bot.store import Store
from bot.store.audit import audit
from bot.store.errors import StoreError, Unavailable
from tests.dealer.channels import Channels
from tests.dealer.crowd import GUILDS, Crowd
from tests.dealer.record import UNDER_WAY, Broken, Record
from tests.dealer.virtual import run
from tests.dealer.wire import BEFORE, FAULTS, Wire, real_database
from tests.game.chance import HOST_VERBS

EPOCH = 1_798_761_300  # five minutes before a new day, month and year
WIND_DOWN_SECONDS = 3 * 3600
MOST_EXTRA_STEPS = 5000
SELDOM = (
    "expire",
    *(("killed in", what) for what in UNDER_WAY),
    *((verb, "confirmed") for verb in ("choose", *HOST_VERBS)),
)


def simulate(location, seed, steps, *, every_game=False):
    """Returns the record, or raises `Broken`.

    With `every_game`, goes on until each has been played, and each of `SELDOM` has happened.
    """
    with real_database(location) as real:
        world = World(real, seed)
        alarm, logger = _Alarm(world.record), logging.getLogger("bot.dealer")
        logger.addHandler(alarm)
        try:
            with (
                patch("bot.dealer.room.apply", world.record.note_draft),
                patch("bot.bank.chips.HANDS_BEFORE_GIVING", 1),
            ):
                run(world.live_through(steps, every_game))
        except Exception as error:
            raise Broken(f"Seed {seed}, step {world.step}: {error}") from error
        finally:
            logger.removeHandler(alarm)
    return world.record


class _Alarm(logging.Handler):
    """The dealer logs an unexpected error and goes on, but here it ends the run."""

    def __init__(self, record):
        super().__init__()
        self._record = record

    def emit(self, entry):
        self._record.check(not entry.exc_info, self.format(entry))


class World:
    def __init__(self, real, seed):
        self.real, self.seed, self.rng, self.step = real, seed, random.Random(seed), 0
        self.settings = Settings(bank={"starting_chips": 1500}, limits={"tables_per_player": 4})
        self.record = Record(real, self.settings.bank.starting_chips, self._outside_at)
        self._fault_rate, self._down_until, self._held = 0.05, 0, set()

    def _now(self):
        return EPOCH + asyncio.get_running_loop().time()

    def _outside_at(self, now, wallets):
        """Chance depends on the time alone, so that the record can draw the same cards again."""

        def fresh():
            return random.Random(f"{self.seed} {now}")

        return Outside(now, wallets, lambda: shuffled(fresh().randrange), lambda n: fresh().randrange(n))

    def _fault(self):
        if self._now() < self._down_until:
            return BEFORE
        fault = self.rng.choice(FAULTS) if self.rng.random() < self._fault_rate else None
        self.record.tally[fault] += 1
        return fault

    async def _start(self):
        wire = Wire(self.real)
        wire.delay = lambda: self.rng.expovariate(200)
        wire.fault, wire.committed = self._fault, self.record.committed
        wire.read_fails = lambda: self._now() < self._down_until or self.rng.random() < self._fault_rate / 5
        self._channels = channels = Channels()
        channels.delay, channels.told = lambda: self.rng.expovariate(5), self.record.told
        channels.showing = lambda live, beat: self.record.note_shown(live, beat, self._now())
        chance = Chance(
            self._now,
            lambda: self._outside_at(self._now(), {}).deck(),
            lambda bound: self._outside_at(self._now(), {}).below(bound),
            lambda: self.rng.randbytes(32).hex(),
        )
        self.store = Store(wire)
        self.bank = Bank(self.store, self.settings, self._now)
        self.dealer = Dealer(self.store, self.bank, self.settings, channels, chance)
        while True:
            try:
                await self.dealer.load()
                break
            except StoreError:
                await asyncio.sleep(1)
        self.record.restarted(self.dealer, self._now())
        self.record.forget_shown(self.record.tables)
        self._held.clear()
        self.dealer.resume(lambda guild_id: True)

    async def _kill(self):
        """Every task stops where it stands, be that inside a transaction or just after its commit."""
        self._channels.crew.stopped = True
        tasks = asyncio.all_tasks() - {asyncio.current_task()}
        for task in tasks:
            task.cancel()
        await self.dealer.stop()
        await asyncio.gather(*tasks, return_exceptions=True)

    def send(self, request, work):
        task = asyncio.create_task(self._answer(request, work))
        self.record.requests[task] = request
        task.add_done_callback(self.record.requests.pop)

    async def _answer(self, request, work):
        try:
            await work(request)
        except Refusal:
            self.record.answered(request, "refused")
        except Unavailable:
            self.record.answered(request, "failed")
        except Exception:
            logging.getLogger("bot.dealer").exception("%s raised", request)
        else:
            self.record.answered(request, "confirmed")

    async def _disturb(self):
        luck, tally = self.rng.random(), self.record.tally
        untried = any(not tally["killed in", what] for what in self.record.under_way())
        if luck < 0.012 or untried:
            tally["restart"] += 1
            await asyncio.sleep(self.rng.expovariate(50))
            await self._kill()
            await asyncio.sleep(self.rng.choice((0, 1, 30, 86_400)))
            await self._start()
        elif not tally["expire"] and "held seat" in self.record.under_way():
            self._reconnect()
            await asyncio.sleep(HELD_SECONDS + 5)  # a lull, which the crowd would seldom leave
        elif luck < 0.016:
            tally["outage"] += 1
            self._down_until = self._now() + self.rng.choice((1, 4))
        elif luck < 0.022:
            await asyncio.sleep(12)
        elif luck < 0.03:
            tally["hold"] += 1
            self._held.add(self.rng.choice(GUILDS))
            self.dealer.hold(self._held.__contains__)
        elif luck < 0.13:
            self._reconnect()

    def _reconnect(self):
        self.dealer.resume(self._held.__contains__)
        self._held.clear()

    def _check(self):
        if self.record.problems:
            raise Broken(self.record.problems[0])

    def _tried_everything(self):
        record = self.record
        return len(record.games) == len(GAMES) and all(record.tally[what] for what in SELDOM)

    async def live_through(self, steps, every_game):
        await self._start()
        crowd = Crowd(self)
        try:
            while self.step < steps or (every_game and not self._tried_everything()):
                self.step += 1
                self.record.check(self.step < steps + MOST_EXTRA_STEPS, "something was never tried")
                crowd.act()
                await self._disturb()
                await asyncio.sleep(self.rng.choice((0, 0.01, 0.1, 0.5)))
                self._check()
            await self._wind_down()
        finally:
            await self._kill()

    async def _wind_down(self):
        """Everybody walks away, and the faults go on."""
        self._reconnect()
        await asyncio.sleep(WIND_DOWN_SECONDS)
        self._check()
        self._fault_rate, check = 0, self.record.check
        left = self.real.fetch("SELECT id, status FROM tables WHERE status <> 'retired'")
        check(not left and not self.dealer.tables(), f"tables did not close by themselves: {left}")
        problems = self.real.wait(audit(self.real.database)).problems
        check(not problems, f"the audit found {problems}")
        archive = Archive(self.store, self.bank)
        for table_id, kept in self.record.tables.items():
            if (table := kept.states[-1]).audit:
                verify(proof := await archive.proof(kept.guild_id, table_id))
                check(len(proof.deals) == table.hands_dealt, f"the proof of table {table_id} lacks a deal")
        self._check()

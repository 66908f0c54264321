"""A dealer on a real database in virtual time, for tests that arrange one situation."""

import asyncio
import random
from itertools import count

from bot.bank import Bank
from bot.config import Settings
from bot.dealer.archive import Archive
from bot.dealer.dealer import Dealer
from bot.dealer.room import Chance, always_hears
from bot.dealer.stored import Plan
from bot.game.cards import DECK
from bot.game.moves import Move
from bot.game.setup import Setup, rules_for, stakes_for
from bot.game.shuffle import shuffled
from bot.store import Store
from bot.store.audit import audit
from tests.dealer.channels import Channels
from tests.dealer.wire import Wire

GUILD, OTHER_GUILD, ANN, BOB, CY, DI = (1_300_000_000_000_000_000 + n * 1_000_003 for n in range(6))
NAMES = {ANN: "Ann", BOB: "Bob", CY: "Cy", DI: "Di"}
EPOCH = 1_798_200_000
TIMER, PAUSE = 45, 8


class Parlour:
    """Players sit in the order that they join. Delivery shows each change a tenth of a second later."""

    def __init__(self, real):
        self.real, self.wire = real, Wire(real)
        self.store = Store(self.wire)
        self._rng, self._ids, self._stacked = random.Random(1), count(1_400_000_000_000_000_000, 10), []
        self.build()

    def build(self, owns=lambda guild_id: True, hears=always_hears, **limits):
        settings = Settings(limits=limits)
        self.bank, self.channels = Bank(self.store, settings, self.now), Channels()
        self.archive = Archive(self.store, self.bank)
        chance = Chance(self.now, self._deck, lambda bound: bound - 1, lambda: self._rng.randbytes(32).hex())
        self.dealer = Dealer(self.store, self.bank, settings, self.channels, chance, owns, hears=hears)

    async def stop(self):
        await self.dealer.stop()
        await self.channels.crew.stop(grace=0)

    async def restart(self, **options):
        await self.stop()
        self.build(**options)
        await self.dealer.load()
        self.dealer.resume(everywhere)

    def now(self):
        return EPOCH + asyncio.get_running_loop().time()

    def stack(self, cards):
        """The top of the next deck."""
        top = cards.split()
        self._stacked.append((*top, *(card for card in DECK if card not in top)))

    def _deck(self):
        return self._stacked.pop(0) if self._stacked else shuffled(self._rng.randrange)

    async def prepare(
        self, host, *, guild=GUILD, audit=False, opponents=0, coach=False, dealers_choice=False, **options
    ):
        setup = Setup(**options)
        stakes = stakes_for(setup, ante=10, buy_in=1000, timer=TIMER, pause=PAUSE)
        plan = Plan(rules_for(setup, 250), stakes, audit, opponents, coach, dealers_choice=dealers_choice)
        return await self.dealer.prepare(guild, next(self._ids), plan, host, NAMES[host])

    async def lobby(self, host, *others, guild=GUILD, channel=None, **options):
        prepared = await self.prepare(host, guild=guild, **options)
        live = await self.dealer.open(guild, channel or next(self._ids), prepared)
        for player in others:
            await self.join(live, player)
        return live

    async def join(self, live, player):
        await self.dealer.join(live, player, NAMES[player])

    async def hand(self, *players, **options):
        """A table whose first hand has been dealt and shown."""
        live = await self.lobby(*players, **options)
        await asyncio.sleep(0.3)
        await click(live, players[0], "deal")
        await asyncio.sleep(0.3)
        return live

    def fail_next(self, *faults):
        coming = list(faults)
        self.wire.fault = lambda: coming.pop(0) if coming else None

    async def wallets(self, *players, guild=GUILD):
        return list((await self.bank.wallets(guild, players)).values())

    def problems(self):
        return self.real.wait(audit(self.real.database)).problems


def everywhere(guild_id):
    return True


def click(live, player, verb, **fields):
    """On the buttons that are showing now, whenever it arrives."""
    return live.move(Move(verb, player, live.view().step, **fields))


async def together(*work):
    """What each raised, or returned."""
    return await asyncio.gather(*work, return_exceptions=True)

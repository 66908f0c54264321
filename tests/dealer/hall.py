"""A parlour that holds tournaments too, with a stand-in for their delivery."""

import asyncio
from contextlib import suppress

from bot.dealer.chores import Chore, Crew
from bot.dealer.tournaments import Tournaments
from bot.game.errors import Refusal
from bot.game.moves import Move
from bot.game.setup import Setup, rules_for
from bot.game.tournament import engine
from bot.game.tournament.state import Terms
from bot.store.errors import StoreError
from tests.dealer.parlour import ANN, EPOCH, GUILD, Parlour, everywhere

CHANNEL = 1_200_000_000_000_000_000
PLAYERS = tuple(1_310_000_000_000_000_000 + n for n in range(100))


class Noticeboard:
    """Gives each table the thread of its number, and retires a tournament once it is over."""

    def __init__(self):
        self.crew, self.ended, self.no_thread = Crew(), {}, set()
        self._chores = {}

    def tournament_changed(self, live):
        if not live.retired:
            self._chores.setdefault(live.id, Chore(self.crew, lambda: self._show(live))).now()

    async def _show(self, live):
        await asyncio.sleep(0.1)
        try:
            for drawn in live.tables_to_open:
                if drawn.number in self.no_thread:
                    await live.skip_table(drawn)
                else:
                    await live.open_table(drawn, live.channel_id + drawn.number)
            if not live.open and not live.retired:
                self.ended[live.id] = live.state
                await live.retire()
        except StoreError:
            self._chores[live.id].within(1)


class Hall(Parlour):
    def __init__(self, real, starts=EPOCH):
        self._starts = starts
        super().__init__(real)

    def build(self, owns=everywhere, **limits):
        super().build(owns, **limits)
        self.board = Noticeboard()
        self.tournaments = Tournaments(self.dealer, self.board, owns)

    def now(self):
        return self._starts + asyncio.get_running_loop().time()

    async def stop(self):
        await self.tournaments.stop()
        await self.board.crew.stop(grace=0)
        await super().stop()

    async def restart(self, down_for=0, **options):
        await self.stop()
        await asyncio.sleep(down_for)
        self.build(**options)
        await self.take_up()

    async def take_up(self):
        await self.dealer.load()
        await self.tournaments.load()
        self.dealer.resume(everywhere)
        self.tournaments.resume(everywhere)

    async def create(self, entrants=0, *, host=ANN, guild=GUILD, starts_in=None, weekly_in=None, **options):
        terms = Terms(rules_for(Setup(), 250), **{"fee": 100, "seats": 4, **options})
        starts_at = None if starts_in is None else self.now() + starts_in
        live = await self.tournaments.create(
            guild, CHANNEL, next(self._ids), host, terms, starts_at, weekly_in
        )
        for player in PLAYERS[:entrants]:
            await live.enter(player, f"Player {player % 100}")
        return live

    async def started(self, entrants, **options):
        """With its first tables open and shown."""
        live = await self.create(entrants, **options)
        await live.move(engine.Move("start"))
        await asyncio.sleep(1)
        return live

    async def play(self, absent=()):
        """Everybody else takes their seat, or makes the move that is awaited. Even ids go In."""
        for table in self.dealer.tables():
            for seat in table.view().seats:
                seen = table.view(seat.player)
                with suppress(Refusal):
                    if "take-seat" in seen.verbs and seat.player not in absent:
                        await table.move(Move("take-seat", seat.player))
                    elif seen.phase == "hand" and seat.player in seen.hand.awaited:
                        await table.move(Move("out" if seat.player % 2 else "in", seat.player, seen.step))

"""What the simulation's players and admins get up to. Nobody waits for an answer, so it all overlaps."""

import asyncio
from dataclasses import replace
from itertools import count

from bot.dealer.stored import Plan
from bot.game.games import GAMES
from bot.game.moves import Move
from bot.game.setup import rules_for, stakes_for
from bot.game.state import HOUSE
from tests.dealer.record import Request
from tests.game.chance import HOST_VERBS, SEAT_VERBS, playable_setup, random_move, with_an_end

GUILDS = (1_300_000_000_000_000_001, 1_300_000_000_000_000_002)
PLAYERS = tuple(range(1_200_000_000_000_000_001, 1_200_000_000_000_000_013))
ADMIN, CHANNELS = 99, (1, 2, 3, 4)


class Crowd:
    def __init__(self, world):
        self._world, self._rng, self._record = world, world.rng, world.record
        self._ids = count(1_400_000_000_000_000_000, 10)
        self._old_clicks = []

    def act(self):
        weights = {
            self.play: 50, self.open: 9, self.join: 14, self.deal: 10, self.fidget: 5, self.click_late: 3,
            self.close: 3, self.daily: 1.5, self.give: 2, self.adjust: 3, self.delete: 1,
            self.end_season: 0.5, self.reset: 0.2, self.rush: 1, self.answer_call: 1, self.host: 4,
            self.name_game: 2,
        }  # fmt: skip
        self._rng.choices(list(weights), list(weights.values()))[0](self._rng.choice(GUILDS))

    def _send(self, name, work, **fields):
        """Now and then it arrives twice."""
        for _ in range(1 + (self._rng.random() < 0.1)):
            self._world.send(Request(name, **fields), work)

    def _table(self, guild_id, *phases):
        tables = [t for t in self._world.dealer.tables(guild_id) if not phases or t.view().phase in phases]
        return self._rng.choice(sorted(tables, key=lambda live: live.id)) if tables else None

    def _click(self, guild_id, table_id, move):
        async def work(_):
            live = self._world.dealer.table(guild_id, table_id)
            await (
                self._world.dealer.join(live, move.player, move.text)
                if move.verb == "join"
                else live.move(move)
            )

        self._send(move.verb, work, table_id=table_id, move=move)
        self._old_clicks = [*self._old_clicks[-50:], (guild_id, table_id, move)]

    def open(self, guild_id):
        rng, dealer, table_id = self._rng, self._world.dealer, next(self._ids)
        unplayed = [game for game in GAMES if game not in self._record.games]
        setup = with_an_end(rng, playable_setup(rng, rng.choice(unplayed) if unplayed else None))
        stakes = stakes_for(setup, ante=0, buy_in=0, timer=rng.choice((10, 20)), pause=rng.choice((0, 2)))
        practice = rng.random() < 0.2
        plan = Plan(rules_for(setup), stakes, rng.random() < 0.25, practice * rng.randint(1, 2), practice)
        host, channel_id = rng.choice(PLAYERS), rng.choice(CHANNELS)
        if practice:  # `/guts practice` has no `audit`
            plan = Plan(plan.rules, stakes, False, plan.opponents, rng.random() < 0.5)
        plan = replace(plan, dealers_choice=rng.random() < 0.2)

        async def work(request):
            request.opening = await dealer.prepare(guild_id, table_id, plan, host, "Ann")
            await dealer.open(guild_id, channel_id, request.opening)

        self._send("open", work, table_id=table_id)

    def join(self, guild_id):
        if live := (self._rng.random() < 0.8 and self._table(guild_id, "lobby")) or self._table(guild_id):
            for player in self._rng.sample(PLAYERS, self._rng.randint(1, 2)):
                self._click(guild_id, live.id, Move("join", player, text="Bob"))

    def rush(self, guild_id):
        """More than a table seats."""
        if live := self._table(guild_id):
            for player in PLAYERS:
                self._click(guild_id, live.id, Move("join", player, text="Bob"))

    def answer_call(self, guild_id):
        """The first in line takes their seat, or somebody makes room for them."""
        for live in sorted(self._world.dealer.tables(guild_id), key=lambda live: live.id):
            if (seen := live.view()).line and seen.free_seats:
                self._click(guild_id, live.id, Move("join", seen.line[0].player, text="Bob"))
            elif seen.line:
                self._choose(live, [self._rng.choice(seen.seats).player], ("leave",))

    def host(self, guild_id):
        if live := self._table(guild_id):
            seen = live.view(self._rng.choice((HOUSE, live.view().host)))
            if move := random_move(self._rng, seen, HOST_VERBS):
                self._click(guild_id, live.id, move)

    def name_game(self, guild_id):
        if live := self._table(guild_id, "choosing"):
            self._choose(live, [live.view().chooser], ("choose",))

    def deal(self, guild_id):
        if live := self._table(guild_id, "lobby"):
            self._choose(live, [seat.player for seat in live.view().seats], ("deal",))

    def play(self, guild_id):
        if live := self._table(guild_id, "hand"):
            self._choose(live, [player for player in live.view().hand.players if self._rng.random() < 0.7])

    def fidget(self, guild_id):
        if live := self._table(guild_id):
            self._choose(live, [self._rng.choice(live.view().seats).player], SEAT_VERBS)

    def _choose(self, live, players, *among):
        for player in players:
            if player > 0 and (move := random_move(self._rng, live.view(player), *among)):
                self._click(live.guild_id, live.id, move)

    def click_late(self, _):
        if self._old_clicks:
            self._click(*self._rng.choice(self._old_clicks))

    def close(self, guild_id):
        """The table that has had the longest run, so that other games get their turn."""
        if tables := self._world.dealer.tables(guild_id):
            live = max(tables, key=lambda live: (live.hands_dealt, live.id))
            self._click(guild_id, live.id, Move(self._rng.choice(("close", "close", "abandon", "stop"))))

    def daily(self, guild_id):
        player, world = self._rng.choice(PLAYERS), self._world
        self._send(
            "daily",
            lambda _: world.bank.chips.daily(guild_id, player),
            effect=lambda: self._record.issue(guild_id, player, world.settings.bank.daily_chips),
        )

    def give(self, guild_id):
        gift, cause = (guild_id, *self._rng.sample(PLAYERS, 2), self._rng.randint(1, 200)), next(self._ids)
        self._send(
            "give",
            lambda _: self._world.bank.chips.give(*gift, cause=cause),
            effect=self._once(self._record.give, *gift),
        )

    def adjust(self, guild_id):
        """Taking a whole wallet is what most often pulls chips from under a buy-in."""
        player, name, cause = (
            self._rng.choice(PLAYERS),
            self._rng.choice(("grant", "grant", "take")),
            next(self._ids),
        )
        amount = (
            self._rng.randint(1, 2000) if name == "grant" else self._record.wallets.get((guild_id, player), 1)
        )
        self._send(
            name,
            lambda _: getattr(self._world.bank.admin, name)(guild_id, player, amount, by=ADMIN, cause=cause),
            effect=self._once(self._record.issue, guild_id, player, amount if name == "grant" else -amount),
        )

    def _once(self, effect, *args):
        """Both arrivals of one interaction share a cause, so the record counts only the first."""
        pending = [args]
        return lambda: pending and effect(*pending.pop())

    def delete(self, guild_id):
        player = self._rng.choice(PLAYERS)
        self._send(
            "delete",
            lambda _: self._world.bank.accounts.delete(guild_id, player),
            effect=lambda: self._record.delete(guild_id, player),
        )

    def end_season(self, guild_id):
        fresh, boards = self._rng.random() < 0.4, self._world.bank.boards

        async def work(_):
            number = await boards.current_season(guild_id)
            await asyncio.sleep(0.3)
            await boards.end_season(guild_id, number, fresh_wallets=fresh)

        if fresh:
            self._clear(guild_id)
        self._send("season", work, effect=lambda: fresh and self._record.refill(guild_id))

    def reset(self, guild_id):
        async def work(_):
            await asyncio.sleep(0.3)
            await self._world.bank.admin.reset(guild_id)

        self._clear(guild_id)
        self._send("reset", work, effect=lambda: self._record.reset(guild_id))

    def _clear(self, guild_id):
        for live in sorted(self._world.dealer.tables(guild_id), key=lambda live: live.id):
            if self._rng.random() < 0.9:
                self._click(guild_id, live.id, Move("abandon"))

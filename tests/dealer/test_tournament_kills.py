"""Whichever commit it is killed at, or loses the answer to, a tournament carries on and pays once."""

import asyncio
from contextlib import suppress
from itertools import count

import pytest

from bot.game.cards import DECK
from bot.game.rules import Rules
from bot.game.tournament.engine import Move
from bot.game.tournament.state import Terms, sequel_id
from bot.store.audit import audit
from bot.store.errors import StoreError
from tests.dealer.hall import CHANNEL, PLAYERS, Hall
from tests.dealer.parlour import ANN, EPOCH, GUILD
from tests.dealer.virtual import run
from tests.dealer.wire import AFTER, BEFORE, MIDWAY, real_database

TERMS = Terms(Rules(), fee=101, rounds=2, hands=1, seats=4, league=True)
ENTRANTS = PLAYERS[:6]
ABSENT, QUITTER = ENTRANTS[1], ENTRANTS[5]
MOST_SECONDS = 20_000


class Evening:
    """A weekly tournament of two tables and two rounds, in a server of its own. Every deal is the same."""

    def __init__(self, real, number, *, kill=lambda commit: False, fault=lambda write: None):
        self.real, self.guild, self.id = real, GUILD + number, 1_500_000_000_000_000_000 + number
        self.channel, self.kill, self.fault = CHANNEL + 10 * number, kill, fault
        self.now, self.commits, self.writes, self.lives = EPOCH, 0, count(1), 0

    def outcome(self):
        while (outcome := run(self.life())) is None:
            self.lives += 1
        return outcome

    async def life(self):
        """Of one process. None if it was killed."""
        hall = Hall(self.real, self.now)
        hall.build(owns=lambda guild_id: guild_id == self.guild)
        hall._stacked = [DECK] * 100
        work = asyncio.create_task(self.attend(hall))

        def committed():
            self.commits += 1
            if self.kill(self.commits):
                hall.wire.fault, hall.wire.read_fails = lambda: BEFORE, lambda: True
                for crew in (
                    hall.dealer.room.crew,
                    hall.board.crew,
                    hall.channels.crew,
                    hall.tournaments._crew,
                ):
                    crew.stopped = True
                work.cancel()

        hall.wire.committed, hall.wire.fault = committed, lambda: self.fault(next(self.writes))
        await asyncio.wait([work])
        self.now = hall.now()
        return None if work.cancelled() else work.result()

    async def attend(self, hall):
        await hall.take_up()
        while (row := await hall.store.tournaments.get(self.guild, self.id)) is None or not row.retired:
            assert hall.now() < EPOCH + MOST_SECONDS, "it is stuck"
            with suppress(StoreError):
                await self.act(hall, row)
            await asyncio.sleep(3)
        await hall.stop()
        placings = await hall.store.tournaments.placings(self.guild, self.id)
        sequel = await hall.store.tournaments.get(self.guild, sequel_id(self.id))
        return placings, await hall.wallets(*ENTRANTS, guild=self.guild), sequel.revision

    async def act(self, hall, row):
        """Whatever people would do next, going only by what they can see."""
        if row is None:
            await hall.tournaments.create(self.guild, self.channel, self.id, ANN, TERMS, EPOCH + 9000, "UTC")
        for live in hall.tournaments.unfinished():
            if live.id != self.id:
                continue
            waiting = [player for player in ENTRANTS if not live.state.entrant(player)]
            if waiting:
                await live.enter(waiting[0], "Somebody")
            elif live.state.phase == "sign-up":
                await live.move(Move("start", ANN))
            elif live.state.round == 2 and not self.has_quit(live.state):
                await live.move(Move("withdraw", QUITTER))
            elif all(live.table_of(table.players[0]) for table in live.state.in_play):
                await hall.play(absent=(ABSENT, QUITTER))

    def has_quit(self, state):
        return state.entrant(QUITTER).withdrawing or state.entrant(QUITTER).out


@pytest.fixture
def real(location):
    with real_database(location) as real:
        yield real
        assert real.wait(audit(real.database)).problems == []


@pytest.fixture
def undisturbed(real):
    evening = Evening(real, 0)
    placings, wallets, sequel_revision = outcome = evening.outcome()
    assert sorted(wallets) == [4899, 4899, 4899, 4899, 5111, 5293]
    assert (placings[-1].player, sequel_revision) == (QUITTER, 0)
    return outcome, evening.commits


def test_killed_after_every_commit(real, undisturbed):
    outcome, commits = undisturbed
    evening = Evening(real, 1, kill=lambda commit: True)
    assert evening.outcome() == outcome
    assert evening.lives >= commits


@pytest.mark.parametrize("fault", [AFTER, MIDWAY])
def test_with_every_third_write_failing(real, undisturbed, fault):
    evening = Evening(real, 1, fault=lambda write: None if write % 3 else fault)
    assert evening.outcome() == undisturbed[0]


@pytest.mark.slow
def test_killed_or_failing_at_each_commit_in_turn(real, undisturbed):
    (outcome, commits), numbers = undisturbed, count(1)
    for at in range(1, commits + 1):
        assert Evening(real, next(numbers), kill=at.__eq__).outcome() == outcome, at
        for fault in BEFORE, AFTER:
            assert Evening(real, next(numbers), fault={at: fault}.get).outcome() == outcome, (at, fault)

"""A table's end, line, pause and choice of game, on the dealer's clock and across a kill."""

import asyncio

import pytest

from bot.game.moves import Move
from bot.game.setup import Setup, rules_for
from tests.dealer.parlour import ANN, BOB, CY, DI, GUILD, PAUSE, TIMER, click, everywhere
from tests.dealer.virtual import virtual
from tests.dealer.wire import AFTER, BEFORE

HOUR = 3600


@pytest.fixture
def location(sqlite_location):
    return sqlite_location


async def killed(parlour, live, down):
    """The same table, in a process that started that many seconds later."""
    await parlour.stop()
    await asyncio.sleep(down)
    await parlour.restart()
    await asyncio.sleep(0.5)
    return parlour.dealer.table(GUILD, live.id)


async def all_out(live):
    for player in live.view().hand.players:
        await click(live, player, "out")


async def with_a_seat_held(parlour):
    """For Cy, with Di next in line."""
    live = await parlour.lobby(ANN, BOB, game="five-card-draw")
    for player in range(1, 5):
        await parlour.dealer.join(live, player, "Regular")
    await parlour.join(live, CY)
    await parlour.join(live, DI)
    await click(live, BOB, "leave")
    return live


def line(live):
    return [(waiter.player, waiter.held_since is not None) for waiter in live.view().line]


@pytest.mark.parametrize(("down", "last"), [(200, False), (300, True)])
@virtual
async def test_the_end_time_survives_a_kill(parlour, down, last):
    live = await killed(parlour, await parlour.hand(ANN, BOB, minutes=5), down)
    assert not live.view().hand.last
    await all_out(live)
    await asyncio.sleep(PAUSE)
    assert (live.hands_dealt, live.view().hand.last) == (2, last)


@virtual
async def test_called_hands_and_the_last_hand_survive_a_kill(parlour):
    live = await parlour.hand(ANN, BOB)
    await click(live, ANN, "stop", amount=1)
    await all_out(live)
    parlour.stack("As Ks Ah Qh")
    live = await killed(parlour, live, HOUR)
    await asyncio.sleep(PAUSE)
    await click(live, ANN, "in")
    live = await killed(parlour, live, HOUR)
    await click(live, BOB, "in")
    live = await killed(parlour, live, HOUR)
    await asyncio.sleep(2 * PAUSE)
    assert (parlour.dealer.tables(), await parlour.wallets(ANN, BOB)) == ([], [5030, 4970])


@virtual
async def test_a_held_seat_passes_down_the_line_a_minute_at_a_time(parlour):
    live = await with_a_seat_held(parlour)
    for seconds, after in (59, [(CY, True), (DI, False)]), (5, [(DI, True)]), (65, []):
        await asyncio.sleep(seconds)
        assert line(live) == after
    assert await parlour.wallets(CY, DI) == [5000, 5000]


@virtual
async def test_the_line_survives_a_kill_and_its_seat_is_held_afresh(parlour):
    live = await with_a_seat_held(parlour)
    await asyncio.sleep(50)
    live = await killed(parlour, live, HOUR)
    await asyncio.sleep(58)
    assert line(live) == [(CY, True), (DI, False)]
    await asyncio.sleep(5)
    await parlour.join(live, DI)
    assert (line(live), await parlour.wallets(CY, DI)) == ([], [5000, 4000])


@virtual
async def test_a_seat_is_not_lost_while_clicks_cannot_reach_the_bot(parlour):
    live = await with_a_seat_held(parlour)
    parlour.dealer.hold(everywhere)
    await asyncio.sleep(HOUR)
    parlour.dealer.resume(everywhere)
    await asyncio.sleep(58)
    assert line(live) == [(CY, True), (DI, False)]


@virtual
async def test_a_seat_is_held_afresh_after_a_silence_that_nothing_reported(parlour):
    heard = asyncio.Event()

    async def hears(guild_id):
        return heard.is_set()

    await parlour.restart(hears=hears)
    live = await with_a_seat_held(parlour)
    await asyncio.sleep(90)
    heard.set()
    await asyncio.sleep(58)
    assert line(live) == [(CY, True), (DI, False)]
    await asyncio.sleep(10)
    assert line(live) == [(DI, True)]


@pytest.mark.parametrize("fault", [BEFORE, AFTER])
@virtual
async def test_the_line_moves_on_after_a_failed_write(parlour, fault):
    live = await with_a_seat_held(parlour)
    parlour.fail_next(fault)
    await asyncio.sleep(200)
    assert line(live) == []


@virtual
async def test_a_pause_survives_a_kill_and_ends_when_it_would_have(parlour):
    live = await parlour.hand(ANN, BOB)
    await click(live, ANN, "pause")
    live = await killed(parlour, live, 0)
    await all_out(live)
    await asyncio.sleep(PAUSE)
    live = await killed(parlour, live, 300)
    await asyncio.sleep(290)
    assert (live.view().phase, live.view().pot) == ("paused", 20)
    await asyncio.sleep(10)
    assert (live.view().phase, live.hands_dealt) == ("hand", 2)


@pytest.mark.parametrize(("chosen", "dealt"), [("one-card", "one-card"), (None, "classic")])
@virtual
async def test_a_choice_in_progress_survives_a_kill_with_fresh_time(parlour, chosen, dealt):
    live = await parlour.hand(ANN, BOB, dealers_choice=True)
    step = live.view().step
    await asyncio.sleep(TIMER - 5)
    live = await killed(parlour, live, HOUR)
    await asyncio.sleep(TIMER - 1)
    assert (live.view().phase, live.view().chooser) == ("choosing", BOB)
    if chosen:
        await live.move(Move("choose", BOB, step, rules=rules_for(Setup(chosen))))
    await asyncio.sleep(5)
    assert (live.view().hand.rules.game, live.view().hand.players) == (dealt, (ANN, BOB))

import asyncio

import pytest

from bot.delivery.limiter import WINDOW_SECONDS, Limiter, Urgency


@pytest.fixture
async def pass_time(monkeypatch):
    loop, now = asyncio.get_running_loop(), [0.0]
    monkeypatch.setattr(loop, "time", lambda: now[0])

    async def pass_time(seconds):
        now[0] += seconds
        for _ in range(4):
            await asyncio.sleep(0)

    return pass_time


def ask(limiter, urgency, count=1, wanted=lambda: True, takes=0):
    async def request():
        async with limiter.turn(urgency, wanted) as granted:
            if takes:
                await asyncio.sleep(takes)
            return granted

    return [asyncio.create_task(request()) for _ in range(count)]


def done(turns):
    return sum(turn.done() for turn in turns)


async def test_no_window_holds_more_than_the_rate(pass_time):
    turns = ask(Limiter(50), Urgency.REVEAL, 120)
    served = []
    for seconds in (0, 0.5, WINDOW_SECONDS - 0.5, WINDOW_SECONDS):
        await pass_time(seconds)
        served.append(done(turns))
    assert served == [50, 50, 100, 120]


@pytest.mark.parametrize(("takes", "free_after"), [(3, 4), (300, 6)])
async def test_a_slow_request_keeps_its_room_until_a_second_after_its_answer(pass_time, takes, free_after):
    limiter = Limiter(1)
    (slow,), (behind,) = ask(limiter, Urgency.REVEAL, takes=takes), ask(limiter, Urgency.REVEAL)
    await pass_time(0)
    for _ in range(free_after):
        assert not behind.done()
        await pass_time(1)
    assert behind.done()
    slow.cancel()


async def test_a_flood_of_dms_leaves_room_for_reveals_and_cosmetic_edits_go_last(pass_time):
    limiter = Limiter(50)
    dms, cosmetic = ask(limiter, Urgency.DM, 70), ask(limiter, Urgency.COSMETIC)
    await pass_time(0)
    reveals = ask(limiter, Urgency.REVEAL, 10)
    await pass_time(0)
    assert (done(reveals), done(dms), done(cosmetic)) == (10, 40, 0)
    await pass_time(WINDOW_SECONDS)
    assert (done(dms), done(cosmetic)) == (70, 1)


async def test_what_is_no_longer_wanted_or_awaited_takes_no_room(pass_time):
    limiter, wanted = Limiter(1), [True]
    ask(limiter, Urgency.DM)
    (stale,), (cancelled,) = ask(limiter, Urgency.DM, wanted=lambda: wanted[0]), ask(limiter, Urgency.DM)
    (fresh,) = ask(limiter, Urgency.DM)
    await pass_time(0)
    wanted[0] = False
    cancelled.cancel()
    await pass_time(WINDOW_SECONDS)
    assert (stale.result(), fresh.result()) == (False, True)


async def test_a_share_of_less_than_one_a_second(pass_time):
    turns = ask(Limiter(0.5), Urgency.DM, 2)
    await pass_time(0)
    await pass_time(1.9)
    assert done(turns) == 1
    await pass_time(0.3)
    assert done(turns) == 2

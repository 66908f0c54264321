import asyncio
import signal
from contextlib import AsyncExitStack, suppress

import pytest

from bot.cli import run, stopping
from bot.cli.stopping import Stop, Stopped
from bot.store.connect import open_database
from bot.store.database import Shards


@pytest.fixture(params=[signal.SIGINT, signal.SIGTERM], ids=["Ctrl-C", "SIGTERM"])
def ask(request):
    before = {number: signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)}
    yield lambda: signal.raise_signal(request.param)
    for number, handler in before.items():
        signal.signal(number, handler)


def test_a_signal_before_the_work_keeps_it_from_starting(ask):
    with Stop() as stop:
        ask()
        with pytest.raises(Stopped):
            stop.run(pytest.fail)


def test_work_that_swallows_its_cancellation_is_cancelled_again(ask, monkeypatch):
    async def work():
        ask()
        with suppress(asyncio.CancelledError):
            await asyncio.sleep(30)
        await asyncio.sleep(30)

    monkeypatch.setattr(stopping, "INSIST_SECONDS", 0.01)
    with Stop() as stop, pytest.raises(Stopped):
        stop.run(work)


def test_no_signal_cuts_the_cleanup_short(ask):
    cleanup, done = AsyncExitStack(), []

    async def close():
        ask()
        ask()
        await asyncio.sleep(0.01)
        done.append("closed")

    async def work():
        cleanup.push_async_callback(close)

    with Stop() as stop:
        stop.run(work, cleanup)
    assert done == ["closed"]


@pytest.mark.parametrize("moment", ["setup_hook", "before_identify_hook"])
def test_the_bot_stops_cleanly_while_connecting(guts, token, home, ask, monkeypatch, moment):
    async def hang(*args, **kwargs):
        ask()
        await asyncio.sleep(30)

    monkeypatch.setattr(run.GutsBot, moment, hang)
    done = guts("run")
    assert (done.status, done.err.endswith("Stopped.\n")) == (0, True)
    assert sorted(file.name for file in (home / "data").iterdir()) == ["guts.db", "guts.db.lock"]


def test_and_while_waiting_for_an_old_process(guts, token, porch, postgres_location, ask, monkeypatch):
    monkeypatch.setenv("DATABASE_URL", postgres_location)
    monkeypatch.setattr("bot.store.postgres.log.warning", lambda waiting: ask())
    with asyncio.Runner() as old_process:
        database = old_process.run(open_database(postgres_location, shards=Shards()))
        done = guts("run")
        old_process.run(database.close())
    assert (done.status, porch.asked) == (0, [])


def test_other_commands_say_that_they_did_not_finish(guts, ask, monkeypatch):
    monkeypatch.setattr("bot.strategy.simulate.decide", lambda *args: ask())
    done = guts("simulate")
    assert (done.status, done.out, done.err) == (130, "", "Stopped.\n")

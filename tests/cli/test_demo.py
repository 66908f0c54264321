import asyncio
import os
import re
import signal
import subprocess
import sys
from http.client import HTTPConnection

from bot.cli.demo import welcome
from bot.cli.simulated import simulated_server
from bot.config import Settings
from tests.flows.den import labels, text_of


def test_the_demo_serves_on_loopback_and_leaves_nothing_behind(home):
    env = {**os.environ, "GUTS_DATABASE": "real.db", "TMPDIR": str(home)}
    argv = [sys.executable, "-m", "bot", "demo", "--no-browser"]
    with subprocess.Popen(argv, env=env, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as demo:
        try:
            page = HTTPConnection(re.search(r"http://(127\.0\.0\.1:\d+)/#", demo.stdout.readline())[1])
            page.request("GET", "/")
            assert page.getresponse().status == 200
            page.close()
            assert "DM to Ann:\n" in demo.stdout
            assert "Your cards:" in demo.stdout.readline()
        finally:
            demo.send_signal(signal.SIGINT)
        assert "Traceback" not in demo.stdout.read()
    assert (demo.returncode, list(home.iterdir())) == (0, [])


def test_without_its_extra_it_says_what_to_install_whatever_the_token(guts, monkeypatch):
    monkeypatch.setenv("GUTS_TOKEN", "12345")
    monkeypatch.setitem(sys.modules, "simcord", None)
    done = guts("demo")
    assert done.status == 2
    assert "goes on with the default settings" in done.err
    assert 'pip install ".[demo]"' in done.err


async def test_a_click_during_a_tick_waits_its_turn(monkeypatch):
    async with simulated_server(Settings()) as server:
        ticking, advance = asyncio.Event(), server.env._advance_to

        async def slowly(*args):
            ticking.set()
            await asyncio.sleep(0.1)
            await advance(*args)

        monkeypatch.setattr(server.env, "_advance_to", slowly)
        tab = server.page._python
        switch = {"protocol_version": 3, "sequence": 1, "request_id": "1", "generation": tab.generation}
        switch |= {
            "bot_generation": server.env._generation,
            "kind": "viewer",
            "viewer_id": str(server.bob.id),
        }
        clock = asyncio.create_task(server.keep_time(print))
        await ticking.wait()
        await server.page._action(tab.id, switch)
        clock.cancel()
        await asyncio.wait([clock])
        assert tab.viewer is server.bob


async def test_the_first_messages_advice_can_be_followed(monkeypatch):
    # Timers fire only as the clock is moved, so the machine's speed does not matter.
    monkeypatch.setattr("simcord.Env._schedule_timer", lambda *args: None)
    monkeypatch.setattr("bot.cli.simulated.SETTLE_SECONDS", 30)
    async with simulated_server(Settings()) as server:
        channel, ann = server.channel, server.ann

        async def click(person, label):
            offers = [message for message in channel.history(viewer=person) if label in labels(message)]
            await person.click(offers[-1], label=label)

        await welcome(server)
        first, *_, panel = channel.history(viewer=ann)
        assert "**Leave**" in first.content
        assert "Your cards:" in text_of(panel)
        assert "Coach" in text_of(panel)
        await click(ann, "Leave")
        await server.env.advance_time(10)
        await ann.slash(channel, "guts start")
        await click(server.bob, "Join")
        await click(server.cy, "Join")
        await click(ann, "Deal")

        dms = asyncio.Queue()
        clock = asyncio.create_task(server.keep_time(lambda name, text: dms.put_nowait(name)))
        names = [await asyncio.wait_for(dms.get(), 30) for _ in range(4)]
        clock.cancel()
        assert names == ["Ann", "Ann", "Bob", "Cy"]

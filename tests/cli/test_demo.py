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
from tests.flows.den import text_of


def test_the_demo_serves_on_loopback_and_leaves_nothing_behind(home):
    env = {**os.environ, "GUTS_DATABASE": "real.db", "TMPDIR": str(home)}
    argv = [sys.executable, "-m", "bot", "demo", "--no-browser"]
    with subprocess.Popen(argv, env=env, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as demo:
        try:
            page = HTTPConnection(re.search(r"http://(127\.0\.0\.1:\d+)/#", demo.stdout.readline())[1])
            page.request("GET", "/")
            assert page.getresponse().status == 200
            page.close()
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


async def test_a_script_can_play_and_hear_of_dms():
    async with simulated_server(Settings()) as server:
        server.env.settle_timeout = 30
        dms = asyncio.Queue()
        clock = asyncio.create_task(server.keep_time(lambda name, text: dms.put_nowait((name, text))))
        await asyncio.sleep(0)
        await welcome(server)
        heard = dict([await asyncio.wait_for(dms.get(), 30) for _ in server.people])
        assert sorted(heard) == ["Ann", "Bob", "Cy"]
        assert "Your cards:" in heard["Ann"]

        answer = await server.bob.slash(server.channel, "guts rules")
        assert "Classic Guts" in text_of(answer.response.message)
        await server.page.refresh()
        chat = await server.cy.send(server.channel, "Deal me in")
        await server.page.show(chat)
        assert (await server.page.snapshot())["targetId"] == str(chat.id)
        clock.cancel()
        await server.page.close()
        await server.page.wait_closed()

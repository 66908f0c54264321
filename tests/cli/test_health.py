import asyncio
import socket
import subprocess
import sys

import aiohttp
import pytest

from bot.cli import health
from bot.cli.health import serve_health
from bot.config import Settings, SettingsError


@pytest.fixture
def settings(unused_tcp_port):
    return Settings(health={"port": unused_tcp_port})


async def get(settings, path):
    url = f"http://127.0.0.1:{settings.health.port}{path}"
    async with aiohttp.ClientSession() as session, session.get(url) as response:
        return response.status, response.content_type, await response.text()


async def well():
    return True


async def ill():
    return False


async def broken():
    raise OSError("private detail")


async def stuck():
    await asyncio.Event().wait()


@pytest.mark.parametrize(("check", "status"), [(well, 200), (ill, 503), (broken, 503), (stuck, 503)])
async def test_health_follows_the_check(settings, monkeypatch, check, status):
    monkeypatch.setattr(health, "CHECK_SECONDS", 0.05)
    async with serve_health(settings, check, dict):
        assert await get(settings, "/health") == (
            status,
            "text/plain",
            "ok\n" if check is well else "unhealthy\n",
        )


async def test_metrics_are_fresh_and_in_prometheus_format(settings):
    numbers = {}
    async with serve_health(settings, well, lambda: numbers):
        numbers.update(hands_total=12_345_678, latency_seconds=float("inf"))
        _, kind, text = await get(settings, "/metrics")
    assert kind == "text/plain"
    assert text == (
        "# TYPE guts_hands_total counter\nguts_hands_total 12345678\n"
        "# TYPE guts_latency_seconds gauge\nguts_latency_seconds Inf\n"
    )


async def test_a_port_in_use_is_a_settings_error(settings):
    with (
        socket.create_server(("127.0.0.1", settings.health.port)),
        pytest.raises(SettingsError, match=r"health\.port: \d+ is in use"),
    ):
        async with serve_health(settings, well, dict):
            pass


async def test_the_port_is_given_back(settings):
    for _ in range(2):
        async with serve_health(settings, well, dict):
            assert (await get(settings, "/health"))[0] == 200


def test_no_web_server_is_loaded_while_it_is_off():
    script = """
import asyncio, sys
from bot.cli.health import Settings, serve_health
async def main():
    async with serve_health(Settings(), None, None):
        print("aiohttp.web" in sys.modules)
asyncio.run(main())
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "False\n"

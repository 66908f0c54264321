import asyncio
import logging

import pytest

from bot.cli.simulated import simulated_server
from bot.config import Settings
from tests.conftest import NO_BROWSER
from tests.demo.browser import CHROMIUM, PHONE, Screen, chromium


@pytest.fixture
async def server(caplog):
    """On the real clock. A test ends with no error logged."""
    settings = Settings(
        table={"timer_seconds": 300, "pause_seconds": 120}, limits={"clicks_per_minute": 1000}
    )
    async with simulated_server(settings) as server:
        server.env.settle_timeout = 30
        clock = asyncio.create_task(server.keep_time(lambda name, text: None))
        await asyncio.sleep(0)
        yield server
        assert not clock.done()
        clock.cancel()
        await asyncio.wait([clock])
    assert [each.getMessage() for each in caplog.get_records("call") if each.levelno >= logging.ERROR] == []


@pytest.fixture
async def browser():
    if not CHROMIUM:
        pytest.skip(NO_BROWSER)
    async with chromium() as browser:
        yield browser


@pytest.fixture
async def screen(browser, server):
    """Ann's, on a phone. A test ends with no error on the page, and nothing fetched from elsewhere."""
    page, faults = await browser.new_page(viewport=PHONE), []
    home = server.page.url.partition("#")[0]
    page.on("pageerror", faults.append)
    page.on("console", lambda line: line.type == "error" and faults.append(line.text))
    page.on("request", lambda request: request.url.startswith(home) or faults.append(request.url))
    await page.goto(server.page.url)
    await page.locator(".suggestions button").first.wait_for()
    yield Screen(page)
    assert faults == []

"""`guts demo`."""

import asyncio
import logging
import os
import sys
import threading
import webbrowser
from contextlib import suppress
from importlib.util import find_spec
from typing import TYPE_CHECKING

from bot.cli.catalogues import load_languages
from bot.cli.logs import logging_to_console
from bot.cli.stopping import Stop, Stopped
from bot.config import Settings, SettingsError
from bot.config.model import LogSettings

if TYPE_CHECKING:
    from bot.cli.simulated import SimulatedServer

READING_SECONDS = 300  # the longest timer there is
NO_EXTRA = 'The demo needs the `demo` extra. In the checkout, run pip install ".[demo]".'


def demo(settings: Settings, stop: Stop, *, browser: bool) -> int:
    if not find_spec("simcord"):
        raise SettingsError(NO_EXTRA)
    for trouble in load_languages(settings).troubles:
        print(trouble, file=sys.stderr)
    if "timer_seconds" not in settings.table.model_fields_set:  # one person plays every seat
        table = settings.table.model_copy(update={"timer_seconds": READING_SECONDS})
        settings = settings.model_copy(update={"table": table})
    if "level" not in settings.log.model_fields_set:  # so that the address stands out
        settings = settings.model_copy(update={"log": LogSettings(level="WARNING")})
    with logging_to_console(settings), suppress(Stopped):
        stop.run(lambda: _serve(settings, browser))
    print("The demo has ended, and its chips are gone.")
    return 0


async def _serve(settings: Settings, browser: bool) -> None:
    logging.disable(logging.WARNING)  # As it is imported, simcord makes a client that warns of its intents.
    from bot.cli.simulated import simulated_server

    logging.disable(logging.NOTSET)
    async with simulated_server(settings) as server:
        await welcome(server)
        print(f"The demo is at {server.page.url}\nCtrl-C ends it.", flush=True)
        if browser:
            _open_browser(server.page.url)
        async with asyncio.TaskGroup() as tasks:
            clock = tasks.create_task(server.keep_time(lambda name, text: None))
            await server.page.wait_closed()
            clock.cancel()


async def welcome(server: "SimulatedServer") -> None:
    """Deal a hand to Ann, and to Bob and Cy, who play by themselves."""
    from bot.demo.first_hand import deal_first_hand

    await deal_first_hand(server.world, server.bot.dealer)


def _open_browser(url: str) -> None:
    # With no screen, Python would start a text browser over the terminal.
    if sys.platform != "linux" or os.environ.keys() & {"DISPLAY", "WAYLAND_DISPLAY", "BROWSER"}:
        # Some browsers do not return until they are closed.
        threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()

"""`guts demo`."""

import asyncio
import logging
import os
import re
import sys
import threading
import webbrowser
from contextlib import suppress
from importlib.util import find_spec
from typing import TYPE_CHECKING

from bot.cli.logs import logging_to_console
from bot.cli.stopping import Stop, Stopped
from bot.config import Settings, SettingsError
from bot.config.model import LogSettings

if TYPE_CHECKING:
    from bot.cli.simulated import SimulatedServer

READING_SECONDS = 300  # the longest timer there is
NO_EXTRA = 'The demo needs the `demo` extra. In the checkout, run pip install ".[demo]".'
WELCOME = """\
**You are Ann, at a practice table against the computer.** \
Scroll to the bottom for your cards, and press **In** or **Out**.
DMs appear in the terminal that started the demo.
For a real table: press **Leave**, and once this one has closed, type `/guts start` and press the arrow. \
Then set **Viewing as** to Bob and to Cy to **Join**, and back to Ann to **Deal**."""


def demo(settings: Settings, stop: Stop, *, browser: bool) -> int:
    if not all(map(find_spec, ("simcord", "markdown_it", "linkify_it", "regex"))):
        raise SettingsError(NO_EXTRA)
    if "timer_seconds" not in settings.table.model_fields_set:  # one person plays every seat
        table = settings.table.model_copy(update={"timer_seconds": READING_SECONDS})
        settings = settings.model_copy(update={"table": table})
    if "level" not in settings.log.model_fields_set:  # so that the DMs stand out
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
        print(f"The demo is at {server.page.url}\nDMs appear here. Ctrl-C ends it.", flush=True)
        if browser:
            _open_browser(server.page.url)
        async with asyncio.TaskGroup() as tasks:
            clock = tasks.create_task(server.keep_time(_echo))
            await server.page.wait_closed()
            clock.cancel()


async def welcome(server: "SimulatedServer") -> None:
    await server.guild.create_webhook(server.channel, "Demo").send(WELCOME)
    with suppress(TimeoutError):  # On a slow machine the deal goes on, and shows a moment later.
        await server.ann.slash(server.channel, "guts practice", coach=True, timer=READING_SECONDS)
        await server.page.refresh()


def _open_browser(url: str) -> None:
    # With no screen, Python would start a text browser over the terminal.
    if sys.platform != "linux" or os.environ.keys() & {"DISPLAY", "WAYLAND_DISPLAY", "BROWSER"}:
        # Some browsers do not return until they are closed.
        threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()


def _echo(name: str, text: str) -> None:
    plain = re.sub(r"(?m)^-# |\*\*|`|\\(?=\W)", "", re.sub(r".*https://discord\.com/channels/.*", "", text))
    print(f"\nDM to {name}:", *filter(None, plain.splitlines()), sep="\n    ", flush=True)

"""`guts run`."""

import asyncio
import gc
import logging
import sys
import time
from asyncio import sleep
from collections.abc import AsyncIterator, Coroutine
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from typing import Any

import aiohttp
import discord

from bot.cli.catalogues import load_languages
from bot.cli.clock import watch_clock
from bot.cli.health import BotHealth, serve_health
from bot.cli.logs import logging_to_console
from bot.cli.stopping import Stop, Stopped
from bot.client import GutsBot, invite_link
from bot.config import Settings, SettingsError, heroku_refusal, require_token
from bot.store.connect import open_database
from bot.store.database import Shards
from bot.store.errors import StoreError, Unavailable
from bot.store.sqlite import Sqlite

log = logging.getLogger(__name__)

# Discord resets the token of a bot that connects more than 1,000 times in a day.
SECONDS_A_LOGIN = 90
CHECKPOINT_SECONDS = 3
UNREACHABLE = (
    aiohttp.ClientError,
    ConnectionError,
    TimeoutError,
    discord.HTTPException,
    discord.GatewayNotFound,
)
BAD_TOKEN = (
    "Discord rejected the token. Open https://discord.com/developers/applications, choose the bot, "
    "open Bot, press Reset Token, and put the new one in GUTS_TOKEN."
)
_CERTIFICATE_MENDS = (
    "If Python has no root certificates, install them: on a Mac, run Install Certificates.command in "
    "Python's folder under Applications; on Linux, install ca-certificates; or set SSL_CERT_FILE to a file "
    "of them. A wrong date on this machine, or a proxy or antivirus that reads HTTPS, has the same effect."
)
_CLOSE_CODES = {
    4004: BAD_TOKEN,
    4010: "Discord rejected the shards. Mend shards.count and shards.ids, or remove both.",
    4011: "Discord wants more shards for this bot. Raise shards.count, or remove it.",
}


def run(settings: Settings, stop: Stop) -> int:
    require_token(settings)
    if refusal := heroku_refusal(settings.database):
        raise SettingsError(refusal)
    process = _Process(settings)
    with logging_to_console(settings):
        try:
            stop.run(process.serve, process.cleanup)
        except Stopped:
            pass
        except Exception as error:
            status = _report(error)
            with suppress(Stopped):
                stop.run(process.spare_logins)
            return status
        log.info("Stopped.")
    return 0


def _report(error: Exception) -> int:
    match error:
        case discord.LoginFailure():
            status, message = 2, BAD_TOKEN
        case discord.ConnectionClosed(code=code) if code in _CLOSE_CODES:
            status, message = 2, _CLOSE_CODES[code]
        case SettingsError() | StoreError():
            status, message = 1 if isinstance(error, Unavailable) else 2, str(error)
        case _ if isinstance(error, (*UNREACHABLE, discord.ConnectionClosed)):
            status, message = 1, unreachable(error)
        case _:
            log.critical("The bot stopped on an unexpected error.", exc_info=error)
            return 1
    log.error("%s", message)
    return status


def unreachable(error: Exception) -> str:
    if isinstance(error, aiohttp.ClientConnectorCertificateError):
        cause = getattr(error.certificate_error, "verify_message", "no reason given")
        return f"Cannot verify Discord's certificate ({cause}). {_CERTIFICATE_MENDS}"
    cause = " ".join(str(error).split())[:200] or "no answer"
    trouble = (
        "Discord answered with an error"
        if isinstance(error, discord.HTTPException)
        else "Cannot reach Discord"
    )
    return f"{trouble} ({cause}). Check this machine's network, and https://discordstatus.com."


class _Process:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self.cleanup = AsyncExitStack()
        self._paid_until = 0.0  # when the logins that were spent have been earned back

    async def serve(self) -> None:
        """All that can be wrong on this machine is found before Discord hears from it."""
        settings, stack = self._settings, self.cleanup
        for trouble in load_languages(settings).troubles:
            log.warning("%s", trouble)
        shards = Shards(settings.shards.count, settings.shards.ids)
        database = await open_database(settings.database, shards=shards)
        stack.push_async_callback(database.close)
        if isinstance(database, Sqlite):
            await stack.enter_async_context(_in_background(_keep_file_whole(database)))
        bot = await stack.enter_async_context(GutsBot(settings, database))
        await stack.enter_async_context(serve_health(settings, BotHealth(bot).check, bot.metrics))
        await bot.login(require_token(settings))
        assert bot.application_id
        log.info("Signed in as %s. Add it to a server: %s", bot.user, invite_link(bot.application_id))
        await stack.enter_async_context(_in_background(watch_clock(bot)))
        _spare_the_collector()
        started = time.monotonic()
        try:
            await bot.connect()
        except Exception as error:
            # With a token that has been reset, the next start ends before it spends a login.
            if getattr(error, "code", None) != 4004:
                self._paid_until = started + SECONDS_A_LOGIN * len(bot.shards)
            raise

    async def spare_logins(self) -> None:
        """A supervisor restarts a failed bot at once. Somebody at a terminal does not."""
        wait = self._paid_until - time.monotonic()
        if wait > 0 and not sys.stderr.isatty():
            log.warning("Exiting in %.0f s, so that restarts stay within Discord's daily logins.", wait)
            await sleep(wait)


def _spare_the_collector() -> None:
    """A full collection stops every table for a moment, so make them rare, and leave the modules out."""
    gc.freeze()
    gc.set_threshold(5_000, 10, 50)


@asynccontextmanager
async def _in_background(work: Coroutine[Any, Any, None]) -> AsyncIterator[None]:
    task = asyncio.create_task(work)
    try:
        yield
    finally:
        task.cancel()
        await asyncio.wait([task])


async def _keep_file_whole(database: Sqlite) -> None:
    """Some hosts keep only the bank's own file when a container is killed."""
    while True:
        await asyncio.sleep(CHECKPOINT_SECONDS)
        with suppress(StoreError):  # the next write reports it
            await database.checkpoint()

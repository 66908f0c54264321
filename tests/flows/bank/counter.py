"""Shortcuts for the bank's flow tests."""

import asyncio
import time
from contextlib import asynccontextmanager
from unittest.mock import AsyncMock, patch

from tests.bank.club import DAY, Club
from tests.flows.den import IN, OUT, said


def club_of(den, guild=None):
    """The same bank without Discord, for filling it with many hands quickly and for reading every row."""
    club = Club(den.database, (guild or den.guild).id)
    club.now = int(den.now)
    return club


async def open_accounts(den, names):
    for name in names.split():
        await den.slash(name, "chips balance")
    return [den.member(name) for name in names.split()]


async def veterans(den, winner="ann", loser="bob", hands=20):
    """Enough hands to give gifts, each won by one chip."""
    first, second = await open_accounts(den, f"{winner} {loser}")
    await club_of(den).play(first.id, second.id, amount=1, hands=hands)


async def ann_beats_bob(den):
    """Leaves the table open, with 30 of Bob's chips in the next pot."""
    await den.start()
    await den.deal(ann="As Ah", bob="Ks Qh", cy="9s 4h")
    await den.declare(ann=IN, bob=IN, cy=OUT)


async def close_table(den):
    await den.slash("admin", "guts-admin close")
    await den.wait_out()
    assert den.live is None


async def confirm(den, name, command, label, **options):
    await den.slash(name, command, **options)
    return said(await den.press(name, label))


def skip_days(den, days):
    """Moves the calendar without running every hour's timers."""
    den.env.backend.advance_clock(days * DAY)


@asynccontextmanager
async def at_once(den):
    """What is done inside reaches the bot before it has handled any of it."""
    await den.env.settle()
    with patch.object(den.env, "_settle_internal", AsyncMock()):
        yield
    await den.env.settle()


def file_of(den, result):
    (attachment,) = result.response.attachments
    return den.env.backend.cdn.get(attachment.url)


async def until(condition):
    """For use inside `at_once`, where nothing else waits for the bot."""
    for _ in range(2000):
        if condition():
            return
        await asyncio.to_thread(time.sleep, 0.005)
    raise AssertionError("it never happened")

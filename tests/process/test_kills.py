"""SIGKILL at random moments of play. KILL_SEED repeats the choices of a run, but not its timing or cards."""

import asyncio
import os
import secrets

import pytest

from tests.process.witness import check_books

GAMES = (
    "classic", "in-turn", "hold-your-guts", "five-card-draw", "auction",
    "buddhas-folly", "three-five-seven", "blind-mans-bluff",
)  # fmt: skip


async def survive(rig, location, games, kills):
    for game in games:
        rig.table(game)
    bot = rig.bot(location)
    await bot.start()
    await rig.play()
    for kill in range(kills):
        await asyncio.sleep(rig.rng.uniform(0, 1.2))
        await bot.kill()
        bot.launch()
        if kill % 10 != 9:  # every tenth falls while it is starting
            await bot.connected()
    await rig.plays_on()
    assert await bot.stop() == 0
    await check_books(location, rig.tables)
    assert not any("timed out" in text for table in rig.tables for text in table.public)


async def test_a_few_kills_lose_nothing(rig, sqlite_location):
    await survive(rig, sqlite_location, GAMES, kills=3)


@pytest.mark.slow
async def test_200_kills_lose_nothing(rig, location):
    seed = int(os.environ.get("KILL_SEED") or secrets.randbelow(10**9))
    print(f"KILL_SEED={seed}")
    rig.rng.seed(seed)
    await survive(rig, location, (*GAMES, "drop"), kills=200)
    moves = sum(len(made) for table in rig.tables for made in table.confirmed.values())
    print(f"{sum(table.revealed for table in rig.tables):,} hands, {moves:,} confirmed moves")

"""Times Red-DiscordBot's own bank on its default storage. benchmarks.bank runs this in Red's environment."""

import asyncio
import json
import random
import sys
import tempfile
import time
from collections.abc import Awaitable, Callable
from importlib.metadata import version
from statistics import median
from types import SimpleNamespace

from redbot.core import bank, data_manager  # type: ignore[import-not-found]

FIRST_ID = 10**18


async def timed(action: Callable[[], Awaitable[object]], repeats: int) -> float:
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        await action()
        times.append(time.perf_counter() - start)
    return median(times) * 1_000


async def measure(size: int) -> dict[str, object]:
    await bank._init()
    rng, guild = random.Random(size), SimpleNamespace(id=FIRST_ID)
    members = [SimpleNamespace(id=FIRST_ID + n, guild=guild, display_name=f"Player {n}") for n in range(size)]
    # In one write, since opening accounts one by one rewrites the whole file each time.
    await bank._config._get_base_group(bank._config.MEMBER, str(guild.id)).set(
        {
            str(m.id): {"name": m.display_name, "balance": rng.randint(100, 20_000), "created_at": 1}
            for m in members
        }
    )
    repeats = max(5, 30_000 // size)
    return {
        "version": version("Red-DiscordBot"),
        "transfer": await timed(lambda: bank.transfer_credits(*rng.sample(members, 2), 1), repeats),
        "top ten": await timed(lambda: bank.get_leaderboard(10, guild), repeats),
    }


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(dir=sys.argv[2]) as folder:
        data_manager.basic_config = data_manager.basic_config_default | {
            "DATA_PATH": folder,
            "STORAGE_TYPE": "JSON",
            "STORAGE_DETAILS": {},
        }
        print(json.dumps(asyncio.run(measure(int(sys.argv[1])))))

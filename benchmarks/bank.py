"""How the bank's costs grow with a server's size: python -m benchmarks.bank [--red FOLDER]

Times are medians on SQLite, commits included. Sizes take turns, so that a busy machine slows all alike.
"""

import argparse
import asyncio
import json
import subprocess
import sys
import tempfile
import time
import venv
from collections.abc import Awaitable, Callable, Sequence
from contextlib import AsyncExitStack
from functools import partial
from itertools import count
from pathlib import Path
from statistics import median

from benchmarks.bank_server import GUILD, NOW, Server, buy_in, hand
from bot.bank import Bank
from bot.bank.boards import MEASURES, PERIODS
from bot.config import Settings
from bot.store import Store
from bot.store.audit import audit
from bot.store.connect import open_database
from bot.store.tables import HandRow, TableRow

Action = Callable[[], Awaitable[object]]
Times = dict[str, dict[int, float]]  # milliseconds, by what was timed and by size

ROUNDS, REPEATS = 10, 20
# Today's boards are counted at each request, so they grow with the day's play and are timed apart.
BOARDS = [(measure, period) for measure in MEASURES for period in PERIODS if period != "today"]
RED_TARGETS = {1_000: 10, 100_000: 300}


async def actions(server: Server) -> dict[str, Action]:
    bank, rng = Bank(server.store, Settings(), lambda: NOW), server.rng
    idle = server.players[: -len(server.active)]
    table, revisions, seats, receivers = (
        next(server.ids),
        count(),
        idle[:6],
        server.active[len(server.givers) :],
    )

    async def save(**extras: object) -> None:
        row = TableRow(table, GUILD, table, next(revisions), "x" * 2_000, open=True)
        await server.store.tables.save(row, at=NOW, **extras)  # type: ignore[arg-type]

    async def settle() -> None:
        transfers, scores = hand(rng.sample(seats, 6), 10)
        await save(transfers=transfers, scores=scores, hand=HandRow(1, "x" * 1_000, tuple(seats)))

    async def transfer() -> None:
        await bank.chips.give(
            GUILD, rng.choice(server.givers), rng.choice(receivers), 1, cause=next(server.ids)
        )

    await save(transfers=[buy_in(player, 5_000) for player in seats])
    timed: dict[str, Action] = {"click": save, "settle of 6": settle, "transfer": transfer}
    for measure, period in BOARDS:
        board = partial(bank.boards.page, GUILD, measure, period)
        if not (places := (await board(page=len(server.players))).places):
            continue
        last = places[-1].user_id
        timed[f"page {measure} {period}"] = board
        timed[f"rank last {measure} {period}"] = partial(board, asker=last)
    timed["rank tied"] = partial(bank.boards.page, GUILD, asker=idle[-1])
    timed["rank random"] = lambda: bank.boards.page(GUILD, asker=rng.choice(server.players))
    return timed


async def measure(sizes: Sequence[int], folder: Path) -> Times:
    samples: dict[str, dict[int, list[float]]] = {}
    async with AsyncExitStack() as stack:
        stores, work = {}, {}
        for size in sizes:
            print(f"Filling a server of {size:,} players...", flush=True)
            database = await open_database(str(folder / f"{size}.db"))
            stack.push_async_callback(database.close)
            stores[size] = Store(database)
            server = Server(stores[size], size)
            await server.fill()
            work[size] = await actions(server)
        for _ in range(ROUNDS):
            for name in work[sizes[0]]:
                for size in sizes:
                    for _ in range(REPEATS):
                        start = time.perf_counter()
                        await work[size][name]()
                        samples.setdefault(name, {}).setdefault(size, []).append(time.perf_counter() - start)
        for size, store in stores.items():
            start = time.perf_counter()
            report = await audit(store.database)
            if report.problems:
                sys.exit("\n".join(report.problems))
            seconds = time.perf_counter() - start
            print(f"{size:,} players, {report.entries:,} entries: audit clean in {seconds:.1f} s")
            start = time.perf_counter()
            today = await Bank(store, Settings(), lambda: NOW).boards.page(GUILD, "chips", "today")
            seconds = time.perf_counter() - start
            print(f"Today's chips board, with {today.players:,} players on it: {seconds * 1_000:,.0f} ms")
    return {
        name: {size: median(times) * 1_000 for size, times in row.items()} for name, row in samples.items()
    }


def measure_red(environment: Path, sizes: Sequence[int], folder: Path) -> Times:
    python = environment / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
    if not python.exists():
        venv.create(environment, with_pip=True)
    if subprocess.run([python, "-c", "import redbot"], capture_output=True).returncode:
        subprocess.run([python, "-m", "pip", "install", "--quiet", "Red-DiscordBot~=3.5"], check=True)
    times: Times = {"Red transfer": {}, "Red top ten": {}}
    for size in sizes:
        command = [str(python), "-I", str(Path(__file__).with_name("bank_red.py")), str(size), str(folder)]
        result = json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)
        print(f"Timed Red-DiscordBot {result['version']} with {size:,} accounts", flush=True)
        times["Red transfer"][size], times["Red top ten"][size] = result["transfer"], result["top ten"]
    return times


def show(times: Times, sizes: Sequence[int]) -> bool:
    """Print the figures and the targets. True if all are met."""
    small, large = sizes[0], sizes[-1]
    growth = {name: row[large] / row[small] for name, row in times.items()}
    page = max((name for name in times if name.startswith("page")), key=lambda name: growth[name])
    rank = max((name for name in times if name.startswith("rank")), key=lambda name: times[name][large])
    rows = {name: name for name in times if not name.startswith(("page", "rank"))} | {
        "page chips all": "top ten",
        page: f"top ten, fastest-growing ({page[5:]})",
        rank: f"top ten and own rank, slowest ({rank[5:]})",
    }
    print("\n| ms | " + " | ".join(f"{size:,}" for size in sizes) + " |\n|---|" + "---:|" * len(sizes))
    for name, label in rows.items():
        print(f"| {label} | " + " | ".join(f"{times[name][size]:,.2f}" for size in sizes) + " |")

    in_transfers = times[rank][large] / times["transfer"][large]
    targets = [
        ("A transfer, largest over smallest", growth["transfer"], "at most 2", growth["transfer"] <= 2),
        ("Any first page but today's, largest over smallest", growth[page], "at most 2", growth[page] <= 2),
        ("Own rank, in transfers", in_transfers, "under 20", in_transfers < 20),
    ]
    for red, ours in ("Red transfer", "transfer"), ("Red top ten", "page chips all"):
        for size in sorted(RED_TARGETS.keys() & times.get(red, {})):
            ratio, least = times[red][size] / times[ours][size], RED_TARGETS[size]
            targets.append((f"{red} over ours, at {size:,}", ratio, f"at least {least}", ratio >= least))
    print("\n| Ratio | Measured | Target | |\n|---|---:|---|---|")
    for label, ratio, target, met in targets:
        print(f"| {label} | {ratio:,.2f} | {target} | {'met' if met else 'MISSED'} |")
    return all(met for *_, met in targets)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sizes", type=int, nargs="+", default=[1_000, 10_000, 100_000], help="from 1,000")
    parser.add_argument("--red", type=Path, metavar="FOLDER", help="also time Red-DiscordBot, installed here")
    options = parser.parse_args()
    sizes = sorted(set(options.sizes))
    if sizes[0] < 1_000:
        parser.error("a size is at least 1000 players")
    with tempfile.TemporaryDirectory() as folder:
        times = asyncio.run(measure(sizes, Path(folder)))
        if options.red:
            times |= measure_red(options.red, sizes, Path(folder))
    sys.exit(0 if show(times, sizes) else 1)


if __name__ == "__main__":
    main()

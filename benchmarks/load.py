"""A real bot process under load, on loopback, beside a floor bot: python -m benchmarks.load [ROW...]

Tables are classic Guts for six, with DMs on, on SQLite in the temporary folder (TMPDIR). Where Discord's rate
limits are off, so is the bot's own pacing: limits.requests_per_second is raised. Memory and processor time
are read from /proc, so this needs Linux. The postgres row runs under `.ci/postgres`, or with another
TEST_POSTGRES_URL. The defaults take about half an hour.
"""

import argparse
import asyncio
import os
import sys
import time
from collections.abc import AsyncIterator, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from statistics import fmean, median

from benchmarks.load_room import PERIOD, SEATS, UNPACED, Tally, floor, percentile, postgres_bank, room
from tests.rig.players import counted, step
from tests.rig.server import until

ROWS = ("idle", "answer", "busy", "limited", "requests", "flat", "leaks", "restart", "postgres")
FLAT = 1.25  # what "stays flat" allows for noise
LATENCY = 0.1
CLICK_GAP = 0.01  # between lone clicks, so that each finds the bot idle
FLAT_OUT = UNPACED | {"table.pause_seconds": 0, "limits.clicks_per_minute": 1_000_000}
CLICKS_AT_RESTART = 100


@dataclass(frozen=True)
class Figure:
    label: str
    value: float
    at_most: float | None = None
    at_least: float | None = None

    @property
    def missed(self) -> bool:
        too_high = self.at_most is not None and not self.value <= self.at_most
        return too_high or (self.at_least is not None and not self.value >= self.at_least)

    def __str__(self) -> str:
        limits = ("at most", self.at_most), ("at least", self.at_least)
        target = ", ".join(f"{words} {limit:,g}" for words, limit in limits if limit is not None)
        value = f"{self.value:,}" if isinstance(self.value, int) else f"{self.value:,.2f}"
        return f"| {self.label} | {value} | {target} | {target and ('MISSED' if self.missed else 'met')} |"


@dataclass(frozen=True)
class Steady:
    """A spell of play at a hand a period."""

    tables: int
    tally: Tally
    floors: tuple[list[float], list[float]]  # the floor bot's answers, just before and just after
    hands_due: float
    cpu_seconds: float
    idle_megabytes: float
    megabytes: float
    peak_megabytes: float
    global_429s: int
    channel_429s: int

    @property
    def floor(self) -> float:
        return median(self.floors[0] + self.floors[1])

    @property
    def cpu_a_hand(self) -> float:
        return self.cpu_seconds / max(1, len(self.tally.reveals))

    @property
    def megabytes_a_table(self) -> float:
        return (self.megabytes - self.idle_megabytes) / self.tables

    @property
    def kept_up(self) -> Figure:
        """Without this, a bot that stalled would meet the other targets."""
        played = len(self.tally.reveals)
        return Figure(
            f"Hands played ({played:,}), % of those due", 100 * played / self.hands_due, at_least=95
        )


class Rows:
    """Each row is a method, whose docstring is its heading."""

    def __init__(self, options: argparse.Namespace) -> None:
        self.tables, self.few = options.tables, max(1, options.tables // 10)
        self.seconds, self.hands, self.clicks = options.seconds, options.hands, options.clicks
        self._spells: dict[tuple[int, bool, str], Steady] = {}

    async def _floor(self) -> list[float]:
        async with floor() as click:
            return [await asyncio.sleep(CLICK_GAP, await click()) for _ in range(self.clicks)]

    async def _steady(self, tables: int, *, limited: bool = False, database: str = "") -> Steady:
        if (key := (tables, limited, database)) in self._spells:
            return self._spells[key]
        before = await self._floor()
        settings = ({} if limited else UNPACED) | ({"database": database} if database else {})
        async with room(tables, settings) as here:
            await asyncio.sleep(1)
            idle = here.megabytes()
            await here.at_each_table(lambda table: table.open())
            here.discord.rate_limits, here.discord.latency = limited, LATENCY * limited
            await here.deal_evenly()
            await asyncio.sleep(PERIOD)  # every table is now past its first hand
            here.tally, cpu = Tally(), here.cpu_seconds()
            await asyncio.sleep(self.seconds)
            tally, here.tally = here.tally, Tally()
            spell = Steady(
                tables,
                tally,
                floors=(before, []),
                hands_due=tables * self.seconds / PERIOD,
                cpu_seconds=here.cpu_seconds() - cpu,
                idle_megabytes=idle,
                megabytes=here.megabytes(),
                peak_megabytes=here.megabytes("VmHWM"),
                global_429s=here.discord.refusals["global 429"],
                channel_429s=here.discord.refusals["channel 429"],
            )
        self._spells[key] = replace(spell, floors=(before, await self._floor()))
        return self._spells[key]

    async def idle(self) -> AsyncIterator[Figure]:
        """Connected, with no table"""
        async with room(1) as here:
            await asyncio.sleep(3)
            yield Figure("Memory, MB", here.megabytes(), at_most=100)

    async def answer(self) -> AsyncIterator[Figure]:
        """One In or Out at a time, taking turns with the floor bot"""
        floors = []
        async with floor() as click, room(1, FLAT_OUT) as here:
            (table,) = here.tables
            await table.open()
            await table.deal()
            for hand in range(1, self.clicks // SEATS + 2):
                await until(lambda hand=hand: table.dealt == hand, "a deal")
                await asyncio.sleep(0.1)  # for the panels and DMs
                for player in table.players:
                    floors.append(await asyncio.sleep(CLICK_GAP, await click()))
                    message = player.panel if step(player.panel) == step(table.scene) else table.scene
                    await player.press(message, table.rng.choice(["in", "out"]))
                    await asyncio.sleep(CLICK_GAP if player is not table.players[-1] else 0)
        ours = here.tally.answers
        yield Figure("The floor's median, ms", 1000 * median(floors))
        yield Figure("Median, ms", 1000 * median(ours))
        yield Figure("Median of the clicks that settle a hand, ms", 1000 * median(ours[SEATS - 1 :: SEATS]))
        yield Figure("Median over the floor's", median(ours) / median(floors), at_most=2)

    async def busy(self) -> AsyncIterator[Figure]:
        """{tables} tables for {seconds} s, with no rate limits and the bot's own pacing raised"""
        for figure in self._answers(await self._steady(self.tables)):
            yield figure

    async def postgres(self) -> AsyncIterator[Figure]:
        """The same with a third as many tables, on PostgreSQL. The floor is still on SQLite"""
        if not (url := os.environ.get("TEST_POSTGRES_URL")):
            print("| Not run, since TEST_POSTGRES_URL is not set | | | |")
            return
        async with postgres_bank(url) as database:
            spell = await self._steady(max(1, self.tables // 3), database=database)
        for figure in self._answers(spell):
            yield figure

    def _answers(self, spell: Steady) -> Iterator[Figure]:
        answers = spell.tally.answers
        yield spell.kept_up
        yield Figure("Processor, % of one core", 100 * spell.cpu_seconds / self.seconds)
        for when, floors in zip(("before", "after"), spell.floors, strict=True):
            yield Figure(f"The floor's median {when}, ms", 1000 * median(floors))
        yield Figure("Median answer, ms", 1000 * percentile(answers, 0.5))
        yield Figure("p99 answer, ms", 1000 * percentile(answers, 0.99))
        yield Figure(
            "p99 over the floor's median, both sides together",
            percentile(answers, 0.99) / spell.floor,
            at_most=50,
        )
        yield Figure("Slowest answer, s", percentile(answers, 1), at_most=3)
        yield Figure("Peak memory, MB", spell.peak_megabytes, at_most=250)

    async def limited(self) -> AsyncIterator[Figure]:
        """Half as many tables for {seconds} s, with Discord's rate limits and a round trip of 100 ms"""
        spell = await self._steady(max(1, self.tables // 2), limited=True)
        tally = spell.tally
        yield spell.kept_up
        yield Figure("p99 from the last click to the reveal, s", percentile(tally.reveals, 0.99), at_most=1)
        yield Figure("Slowest answer, s", percentile(tally.answers, 1), at_most=3)
        yield Figure("Global 429s", spell.global_429s, at_most=0)
        yield Figure("Channel 429s", spell.channel_429s)
        yield Figure("DMs sent, % of those due", 100 * tally.dms / (SEATS * len(tally.requests)))
        yield Figure("Edits a hand", fmean(public - 2 for _, public in tally.requests))

    async def requests(self) -> AsyncIterator[Figure]:
        """Requests under the global limit in a hand, at {few} tables where none has to give way"""
        dms, others = zip(*(await self._steady(self.few)).tally.requests, strict=True)
        yield Figure("DMs to one player, in the worst hand", max(dms), at_most=1)
        yield Figure("Others, on average", fmean(others))
        yield Figure("Others, in the worst hand", max(others), at_most=5)

    async def flat(self) -> AsyncIterator[Figure]:
        """{few} tables against {tables}"""
        few, many = await self._steady(self.few), await self._steady(self.tables)
        for spell in few, many:
            yield Figure(f"Processor time a hand at {spell.tables}, ms", 1000 * spell.cpu_a_hand)
            yield Figure(f"Memory over idle a table at {spell.tables}, MB", spell.megabytes_a_table)
        yield Figure("Time a hand, many over few", many.cpu_a_hand / few.cpu_a_hand, at_most=FLAT)
        yield Figure(
            "Memory a table, many over few", many.megabytes_a_table / few.megabytes_a_table, at_most=FLAT
        )

    async def leaks(self) -> AsyncIterator[Figure]:
        """{few} tables flat out for {hands:,} hands: the first tenth against the last"""
        marks, tenth = [], self.hands // 10
        async with room(self.few, FLAT_OUT) as here:
            await here.at_each_table(lambda table: table.open())
            await here.at_each_table(lambda table: table.deal())
            for table in here.tables:
                table.play()
            started = time.monotonic()
            for goal in range(0, self.hands + 1, tenth):
                await until(lambda goal=goal: len(here.tally.reveals) >= goal, f"hand {goal}", 60 + tenth)
                marks.append((here.cpu_seconds(), here.megabytes()))
            yield Figure("Hands a second", len(here.tally.reveals) / (time.monotonic() - started))
        cpu, memory = zip(*marks, strict=True)
        first, last = cpu[1] - cpu[0], cpu[-1] - cpu[-2]
        yield Figure("Processor time a hand in the first tenth, ms", 1000 * first / tenth)
        yield Figure("Time a hand, last over first", last / first, at_most=FLAT)
        for at in 1, 5, 10:
            yield Figure(f"Memory after {at * tenth:,} hands, MB", memory[at])
        yield Figure("Memory, last over first", memory[-1] / memory[1], at_most=FLAT)

    async def restart(self) -> AsyncIterator[Figure]:
        """A kill with {tables} tables in mid-hand, then Discord's rate limits and a round trip of 100 ms"""
        async with room(self.tables, UNPACED | {"table.timer_seconds": 300}) as here:
            discord, bot = here.discord, here.bot
            await here.at_each_table(lambda table: table.open())
            await here.at_each_table(lambda table: table.deal())
            await asyncio.sleep(2)
            await bot.kill()
            await asyncio.sleep(1)
            del bot.settings["limits.requests_per_second"]
            discord.rate_limits, discord.latency = True, LATENCY
            before = [table.channel.requests for table in here.tables]

            launched = time.monotonic()
            connected = (await bot.start()).began
            clicking = here.tables[-CLICKS_AT_RESTART:]
            clicks = await asyncio.gather(*(table.players[0].press(table.scene, "in") for table in clicking))
            answered = [click.sent_at + click.seconds if counted(click) else float("inf") for click in clicks]
            await until(
                lambda: all(t.channel.requests > count for t, count in zip(here.tables, before, strict=True)),
                "every table to be shown its new deadline",
                60 + self.tables,
            )
            yield Figure("From launch to connecting, s", connected - launched)
            yield Figure("From connecting to the first answer, s", min(answered) - connected)
            yield Figure(
                f"To the last of {len(clicks)} clicks made at once, s", max(answered) - connected, at_most=2
            )
            yield Figure("Until every table's timer runs again, s", time.monotonic() - connected)
            await asyncio.sleep(3)
            yield Figure("429s", discord.refusals["global 429"] + discord.refusals["channel 429"], at_most=0)


async def measure(options: argparse.Namespace) -> bool:
    """Print the figures as they come. True if every target is met."""
    rows, met = Rows(options), True
    print("| Measure | Measured | Target | |\n|---|---:|---|---|")
    for name in options.rows or ROWS:
        row = getattr(rows, name)
        print(f"| **{name}: {row.__doc__.format_map(vars(rows))}** | | | |", flush=True)
        async for figure in row():
            print(figure, flush=True)
            met &= not figure.missed
    return met


def parser_of_rows(description: str | None, rows: Sequence[str]) -> argparse.ArgumentParser:
    def row(name: str) -> str:  # on Python 3.11, `choices` would refuse an empty list
        if name not in rows:
            raise argparse.ArgumentTypeError(f"there is no row {name}; choose from {', '.join(rows)}")
        return name

    parser = argparse.ArgumentParser(
        description=description, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument(
        "rows", nargs="*", type=row, metavar="ROW", help=f"any of {', '.join(rows)}; all by default"
    )
    return parser


def main() -> int:
    parser = parser_of_rows(__doc__, ROWS)
    parser.add_argument("--tables", type=int, default=300, help="rows use this many, a half or a tenth")
    parser.add_argument("--seconds", type=int, default=300, help=f"of steady play; a multiple of {PERIOD}")
    parser.add_argument("--hands", type=int, default=10_000, help="for the leaks row; from 100")
    parser.add_argument("--clicks", type=int, default=600, help="for each median of lone clicks")
    options = parser.parse_args()
    if options.seconds < 2 * PERIOD or options.seconds % PERIOD:
        parser.error(f"--seconds is a multiple of {PERIOD}, from {2 * PERIOD}")
    if options.tables < 1 or options.clicks < 1 or options.hands < 100:
        parser.error("--tables and --clicks are at least 1, and --hands at least 100")
    if not Path("/proc/self/status").exists():
        parser.error("this benchmark reads /proc, so it needs Linux")
    return int(not asyncio.run(measure(options)))


if __name__ == "__main__":
    sys.exit(main())

"""A full tournament on a real bot process, under Discord's limits: python -m benchmarks.tournament

It is classic Guts with the usual settings and DMs on, over loopback. The defaults take about three minutes.
"""

import argparse
import asyncio
import math
import random
import re
import sys
import time
from collections import defaultdict
from collections.abc import AsyncIterator
from pathlib import Path
from statistics import median

from benchmarks.load import LATENCY, Figure
from benchmarks.load_room import Room, room
from bot.game.tournament.state import LEAST_ENTRANTS, MOST_ENTRANTS
from bot.game.tournament.terms import HANDS_RANGE, ROUNDS_RANGE
from bot.store.audit import audit
from bot.store.connect import open_database
from tests.rig.players import Player, Table, action, first_number, hand_revealed, offers
from tests.rig.server import until
from tests.rig.things import Channel, Control, Interaction, Message, Person

FEE = 100
THINKING_SECONDS = (1, 4)
SIGN_UP_SECONDS = 5
MOST_SECONDS_BETWEEN_ROUNDS = 15
LONGEST_HAND_SECONDS = 60  # only keeps a failure from hanging


class Thread(Table):
    """Whoever is called to it takes their seat and plays."""

    patience = None  # nobody presses My cards, so a stall is not hidden

    def __init__(self, night: "Night", channel: Channel) -> None:
        super().__init__(night.discord, channel.server, night.rng, seats=0, channel=channel)
        self.night, self.round, self._seated = night, 0, True

    def thinking_time(self, player: Player) -> float:
        return self.rng.uniform(*THINKING_SECONDS)

    def pressing(self) -> None:
        self.night.clicks += 1

    def pressed(self, player: Player, shown: str, control: Control, asked: Interaction) -> None:
        self.night.asked.append(asked)

    def seen(self, message: Message) -> None:
        night = self.night
        if message.reader:
            return
        if called := re.findall(r"<@(\d+)>", message.content):
            self.round, self._seated = first_number(message.content), False
            self.players = [Player(self, self.discord.people[int(person)]) for person in called]
        elif offers(message, "seat") and not self._seated:
            self._seated = True
            night.posted[self.round].append(time.monotonic())
            night.playing += [asyncio.create_task(self._sit(player, message)) for player in self.players]
        elif self.scene_is_new and hand_revealed(message):
            night.last_reveal[self.round] = time.monotonic()
            night.timeouts += message.text.count("timed out")

    async def _sit(self, player: Player, lobby: Message) -> None:
        await asyncio.sleep(self.thinking_time(player))
        await player.press(lobby, "seat")
        await player.play()


class Night:
    def __init__(self, options: argparse.Namespace) -> None:
        self.options, self.rng = options, random.Random(0)
        self.clicks = self.timeouts = 0
        self.asked: list[Interaction] = []  # the clicks that were answered, or have failed
        self.posted: dict[int, list[float]] = defaultdict(list)  # when each table was, by round
        self.last_reveal: dict[int, float] = {}
        self.playing: list[asyncio.Task[None]] = []

    async def furnish(self, here: Room) -> None:
        self.discord, self.bank = here.discord, str(Path(here.bot.folder, "bank.db"))
        here.bot.settings["database"] = self.bank
        self.discord.rate_limits, self.discord.latency = True, LATENCY
        self.home = self.discord.channel(self.discord.server())
        self.home.on_thread.append(lambda channel: Thread(self, channel))

    async def _press(self, person: Person, message: Message, wanted: str, after: float = 0) -> None:
        await asyncio.sleep(after)
        self.clicks += 1
        custom_id = next(control.custom_id for control in message.controls if action(control) == wanted)
        self.asked.append(await self.discord.click(person, message, custom_id))

    async def hold(self) -> float:
        """Returns when Start was pressed."""
        options, discord = self.options, self.discord
        people = [discord.person(f"Player {number:03}") for number in range(options.entrants)]
        await until(lambda: "tournament" in discord.commands, "the commands")
        await discord.command(
            people[0], self.home, "tournament create", entry=FEE, rounds=options.rounds, hands=options.hands
        )
        sign_up = await until(lambda: self.home.messages and self.home.messages[-1], "the sign-up")
        await asyncio.gather(
            *(self._press(one, sign_up, "enter", self.rng.uniform(0, SIGN_UP_SECONDS)) for one in people)
        )
        started = time.monotonic()
        await self._press(people[0], sign_up, "start")
        try:
            await until(
                self._has_podium, "the podium", options.rounds * (options.hands + 1) * LONGEST_HAND_SECONDS
            )
            await until(lambda: len(self.asked) == self.clicks, "the last answers")
        finally:
            for task in self.playing:
                task.cancel()
        return started

    def _has_podium(self) -> bool:
        return any(re.search("wins the tournament|share first", shown.text) for shown in self.home.messages)

    async def books(self) -> AsyncIterator[Figure]:
        database = await open_database(self.bank, create=False)
        try:
            paid = dict(await database.fetch("SELECT reason, SUM(amount) FROM ledger GROUP BY reason"))
            ((placed,),) = await database.fetch("SELECT COUNT(*) FROM placings")
            problems = (await audit(database)).problems
        finally:
            await database.close()
        entrants, fees = self.options.entrants, self.options.entrants * FEE
        yield Figure("Entrants with a place", placed, at_most=entrants, at_least=entrants)
        yield Figure("Fees in the ledger", paid.get("fee", 0), at_most=fees, at_least=fees)
        yield Figure("Prizes in the ledger", paid.get("prize", 0), at_most=fees, at_least=fees)
        yield Figure("Problems that an audit finds", len(problems), at_most=0)

    async def figures(self) -> AsyncIterator[Figure]:
        async with room(0, furnish=self.furnish) as here:
            started = await self.hold()
            await here.bot.stop()
            first = [at - started for at in self.posted.pop(1)]
            yield Figure(f"Round 1: from Start to the first of {len(first)} tables, s", min(first))
            yield Figure("Round 1: to the median table, s", median(first))
            yield Figure("Round 1: to the last, s", max(first))
            for number, times in self.posted.items():
                yield Figure(
                    f"Round {number}: from the last reveal before it to the last of {len(times)} tables, s",
                    max(times) - self.last_reveal.get(number - 1, -math.inf),
                    at_most=MOST_SECONDS_BETWEEN_ROUNDS,
                )
            yield Figure("Rounds played", len(self.last_reveal), at_least=2)
            yield Figure("Clicks", self.clicks)
            yield Figure("Unanswered clicks", sum(not asked.text for asked in self.asked), at_most=0)
            yield Figure("Slowest answer, s", max(asked.seconds for asked in self.asked))
            yield Figure("Players timed out", self.timeouts, at_most=0)
            refusals = self.discord.refusals
            yield Figure("429s", refusals["global 429"] + refusals["channel 429"], at_most=0)
            async for figure in self.books():
                yield figure


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--entrants", type=int, default=MOST_ENTRANTS)
    parser.add_argument("--rounds", type=int, default=4)
    parser.add_argument("--hands", type=int, default=3, help="in each round")
    options = parser.parse_args()
    spans = {
        "entrants": (LEAST_ENTRANTS, MOST_ENTRANTS),
        "rounds": (2, ROUNDS_RANGE[1]),
        "hands": HANDS_RANGE,
    }
    for name, (least, most) in spans.items():
        if not least <= getattr(options, name) <= most:
            parser.error(f"--{name} is from {least} to {most}")
    return int(not asyncio.run(measure(options)))


async def measure(options: argparse.Namespace) -> bool:
    """Print the figures. True if every target is met."""
    figures = [figure async for figure in Night(options).figures()]
    print("| Measure | Measured | Target | |\n|---|---:|---|---|", *figures, sep="\n")
    return not any(figure.missed for figure in figures)


if __name__ == "__main__":
    sys.exit(main())

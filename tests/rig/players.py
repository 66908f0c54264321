"""People at a table, who play any game at random from what Discord shows them.

They go by buttons, layout, marks and numbers, and read no words, so the table may be in any language.
"""

import asyncio
import re
from contextlib import suppress

from tests.rig.server import until

NAMES = ("Ann", "Bob", "Cy", "Di", "Ed", "Flo")
MOVES = {"in", "out", "ready", "pick", "take", "bid", "pass", "check", "bet", "call", "raise", "fold", "back"}
# So deep that nobody runs out of chips.
DEEP_STACKS = {"bank.starting_chips": 10_000_000, "table.buy_in_antes": 100_000}

CARD = re.compile(r"(?:10|[2-9JQKA])[♠♥♦♣]")
_NUMBER = re.compile(r"\b\d+\b")


def action(control):
    return control.custom_id.split(":")[2 if _is_tournaments(control) else 3]


def _is_tournaments(control):
    return control.custom_id.startswith("tournament:")


def step(message):
    """Of play, as its buttons have it. 0 if it has none."""
    of_the_table = (control for control in message.controls if not _is_tournaments(control))
    return max((int(control.custom_id.split(":")[2]) for control in of_the_table), default=0)


def offers(message, wanted):
    return wanted in map(action, message.controls)


def first_number(line):
    return int(_NUMBER.search(line)[0])


def hand_dealt(message):
    """The number of the hand that a public message is playing, or 0."""
    return first_number(message.text) if message.reader is None and offers(message, "look") else 0


def hand_revealed(message):
    """A result has no buttons, and its hand's number is in small print above its headline."""
    is_result = message.reader is None and not message.controls and re.match(r"-# .*\n## ", message.text)
    return first_number(message.text) if is_result else 0


def own_cards(panel):
    """The hand's number and the cards that head a panel's text, if it has any."""
    found = re.search(r"(?m)^(-# .*)\n### (.*)", panel)
    return (first_number(found[1]), frozenset(CARD.findall(found[2]))) if found else (0, frozenset())


def counted(asked):
    """Whether the bot said that it took the move. It then numbers the hand, and marks a choice or cards."""
    marked = "**" in asked.text or CARD.search(asked.text)
    return bool("⚠️" not in asked.text and _NUMBER.search(asked.text) and marked)


class Table:
    patience = 1.0  # seconds with no news, after which a player presses My cards

    def __init__(self, discord, server, rng, game="classic", seats=3, channel=None):
        self.discord, self.rng, self.game = discord, rng, game
        self.channel = channel or discord.channel(server)
        self.players = [Player(self, discord.person(name)) for name in NAMES[:seats]]
        self.scene = None  # the newest public message
        self.dealt = self.revealed = 0  # the latest hand numbers
        self.scene_is_new, self._heading = False, None  # with the message being seen
        self._tasks = []
        self.channel.watchers.append(self._see)

    def __str__(self):
        return f"the {self.game} table, which shows: {self.scene and self.scene.text}"

    def _see(self, message):
        if message.reader is None and message.components and message.versions == 1:
            self.scene, self._heading = message, None
        self.scene_is_new = message is self.scene and self._note_heading(message)
        for player in self.players:
            if message.reader is player.person and (not player.panel or message.id >= player.panel.id):
                player.panel = message
            if message.reader in (None, player.person):
                player.news.set()
        self.seen(message)

    def _note_heading(self, message):
        """True for a new deal or reveal, which a table that stays in place edits over the last."""
        dealt, revealed = hand_dealt(message), hand_revealed(message)
        self.dealt, self.revealed = dealt or self.dealt, revealed or self.revealed
        before, self._heading = self._heading, (dealt, revealed)
        return bool(dealt or revealed) and self._heading != before

    def seen(self, message):
        """For subclasses: a message was posted or edited."""

    def pressing(self):
        """For subclasses: somebody is about to press."""

    def pressed(self, player, shown, control, asked):
        """For subclasses: a press was answered, or failed. `shown` is what its message said before."""

    def thinking_time(self, player):
        return self.rng.uniform(0.01, 0.1)

    async def open(self):
        await self.discord.command(self.players[0].person, self.channel, "guts start", game=self.game)
        lobby = await until(lambda: self.scene, lambda: f"a lobby, having been told: {self._told()}")
        for player in self.players[1:]:
            await player.insist(lobby, "join")

    def _told(self):
        return self.players[0].panel and self.players[0].panel.text

    async def deal(self):
        await self.players[0].insist(self.scene, "deal")
        await until(lambda: self.dealt, lambda: f"a deal at {self}")

    def play(self):
        self._tasks = [asyncio.create_task(player.play()) for player in self.players]

    async def rest(self):
        """Stop pressing buttons. Raises whatever stopped a player sooner."""
        tasks, self._tasks = self._tasks, []
        for task in tasks:
            task.cancel()
        for task in tasks:
            with suppress(asyncio.CancelledError):
                await task

    async def plays_on(self, hands=1):
        """Wait until so many more hands have been dealt and revealed."""
        goal = self.dealt + hands
        await until(lambda: self.revealed >= goal, lambda: f"the end of hand {goal} at {self}")


class Player:
    def __init__(self, table, person):
        self.table, self.person = table, person
        self.panel = None
        self.news = asyncio.Event()
        self._done = set()  # the controls of the step that they last answered

    async def press(self, message, wanted):
        """A control, or the button for an action."""
        if isinstance(wanted, str):
            wanted = next(control for control in message.controls if action(control) == wanted)
        table, shown = self.table, message.text
        table.pressing()
        asked = await table.discord.click(
            self.person, message, wanted.custom_id, table.rng.sample(wanted.options, wanted.fewest)
        )
        table.pressed(self, shown, wanted, asked)
        return asked

    async def insist(self, message, wanted):
        """Press again if the interaction failed, as it can on a busy machine."""
        for _ in range(5):
            if not offers(message, wanted) or (await self.press(message, wanted)).text:
                return

    async def play(self):
        table = self.table
        while True:
            self.news.clear()
            if not table.discord.gateway.hears(table.channel.server):
                await asyncio.sleep(0.05)
            elif self._choices()[1]:
                await asyncio.sleep(table.thinking_time(self))
                await self._move()
            else:
                try:
                    async with asyncio.timeout(table.patience):
                        await self.news.wait()
                except TimeoutError:
                    await self._look()

    def _choices(self):
        """From their panel, or from the hand's message if the panel is behind."""
        message, scene = self.panel, self.table.scene
        if message is None or step(message) < step(scene):
            if f"⏳ {self.person.name}" not in scene.text:
                return None, []
            message = scene
        elif "✅" in message.text:
            return None, []
        return message, [c for c in message.controls if action(c) in MOVES and c not in self._done]

    async def _move(self):
        message, choices = self._choices()
        if choices:
            choice = self.table.rng.choice(choices)
            answer = (await self.press(message, choice)).text
            asked_again = message.reader is None and "⚠️" in answer  # as when their panel had old cards
            if answer and not asked_again and action(choice) != "take":
                self._done = set(choices)

    async def _look(self):
        scene = self.table.scene
        for control in scene.controls:
            if action(control) in ("look", "back") and (await self.press(scene, control)).text:
                self._done = set()
                return

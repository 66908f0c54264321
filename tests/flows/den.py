"""A simulated server with the real bot in it, so that a test reads like a hand of cards."""

from dataclasses import replace

import discord
import pytest

from bot.client import GutsBot, discord_clock
from bot.dealer.room import Chance
from bot.dealer.stored import SavedTable, read
from bot.game.cards import DECK
from bot.game.engine import apply
from bot.game.moves import Move, Outside
from bot.store.audit import audit

IN, OUT = "In", "Out"
# For the flows that reach SQL of their own. The others would only repeat the same few statements.
ON_BOTH_DATABASES = pytest.mark.parametrize("location", ["sqlite", "postgres"], indirect=True)


def parts(message):
    """Every component of a message, however deeply nested."""
    found, pending = [], list(message.components)
    while pending:
        part = pending.pop(0)
        part = part if isinstance(part, dict) else part.to_dict()
        found.append(part)
        pending = [*part.get("components", ()), *pending]
    return found


def text_of(message):
    pieces = [message.content, *(part.get("content") for part in parts(message))]
    return "\n".join(filter(None, pieces)).replace("\ufe0e", "")  # which only tells a font what to do


def labels(message):
    """The buttons that can be pressed."""
    return [part["label"] for part in parts(message) if "label" in part and not part.get("disabled")]


def menus(message):
    return [part for part in parts(message) if "options" in part]


def said(result):
    """All that an interaction was answered with."""
    return "\n".join(text_of(message) for message in [result.response, *result.followups] if message)


class Den:
    """Players are named in lower case, and sit in the order that they join: the last to join deals first."""

    def __init__(self, settings, database):
        self.settings, self.database = settings, database
        self.bot = self._new_bot()
        self._deck = DECK
        self._members = {}
        self.locales = {}  # of people's clients, by id

    def _new_bot(self):
        chance = Chance(discord_clock, deck=lambda: self._deck, below=lambda places: places - 1)
        return GutsBot(self.settings, self.database, chance)

    async def furnish(self, env):
        self.env = env
        self.guild = env.create_guild("Den")
        self.channel = self.guild.create_text_channel("cards")
        self._admins = self.guild.create_role("Admins", permissions=discord.Permissions(manage_guild=True))
        await env.settle()

    def member(self, name, nick=None, locale=None):
        """Somebody whose name starts with "admin" may manage the server."""
        if name not in self._members:
            roles = [self._admins] if name.startswith("admin") else []
            user = self.env.create_user(name.capitalize())
            self._members[name] = self.guild.add_member(user, roles=roles, nick=nick)
        if locale:
            self.locales[self._members[name].id] = locale
        return self._members[name]

    async def restart(self):
        """As after a kill: nothing is closed, and only the database is left."""
        self.bot = self._new_bot()
        await self.env.restart_bot(self.bot)

    async def wait(self, seconds):
        await self.env.advance_time(seconds)

    # What people see.

    @property
    def public(self):
        return [message for message in self.channel.history() if not message.flags.ephemeral]

    @property
    def latest(self):
        return text_of(self.public[-1])

    def private(self, name):
        return [m for m in self.channel.history(viewer=self.member(name)) if m.flags.ephemeral]

    def panel(self, name):
        return text_of(self.private(name)[-1])

    def offers(self, name):
        return labels(self.private(name)[-1])

    def dms(self, name):
        return self.member(name).user.dm_channel.history()

    # What people do.

    async def slash(self, name, command, /, where=None, **options):
        return await self.member(name).slash(where or self.channel, command, **options)

    async def say(self, name, command, /, **options):
        """The text of the answer to a command."""
        return said(await self.slash(name, command, **options))

    async def click(self, name, label, message=None):
        """On the newest public message that offers it."""
        message = message or next(message for message in reversed(self.public) if label in labels(message))
        return await self.member(name).click(message, label=label)

    async def press(self, name, label):
        """On their own panel."""
        return await self.member(name).click(self.private(name)[-1], label=label)

    async def pick(self, name, values):
        """In whichever menu of their panel offers them."""
        message, values = self.private(name)[-1], values.split()
        menu = next(m for m in menus(message) if values[0] in [option["value"] for option in m["options"]])
        return await self.member(name).select(message, values, custom_id=menu["custom_id"])

    async def choose(self, name, label):
        """In a menu, by what it says."""
        message = self.private(name)[-1]
        menu, value = next(
            (m, option["value"])
            for m in menus(message)
            for option in m["options"]
            if option["label"] == label
        )
        return await self.member(name).select(message, [value], custom_id=menu["custom_id"])

    async def start(self, players="ann bob cy", **options):
        host, *guests = players.split()
        await self.slash(host, "guts start", **options)
        for guest in guests:
            await self.click(guest, "Join")

    async def deal(self, then="", **hands):
        """Press Deal or wait out the pause. `then` follows the hands off the deck; other cards are spares."""
        view = self.view()
        await self.stack_deck(then, **hands)
        if view.phase == "lobby":
            await self.click(self._name(view.host), "Deal")
        else:
            await self.wait_out()
        assert self.view().hand.number == (view.hand.number if view.hand else 0) + 1, self.latest

    async def stack_deck(self, then="", **hands):
        row = await self.bot.store.tables.get(self.guild.id, self.live.id)
        table = read(SavedTable, row.state).table
        wallets = await self.bot.bank.wallets(self.guild.id, [seat.player for seat in table.seats])
        outside = Outside(self.now, wallets, lambda: DECK, lambda places: 0)
        hand = apply(replace(table, phase="result"), Move("time"), outside).table.hand
        named = " ".join([*hands.values(), then]).split()
        assert len(set(named)) == len(named), "a card is named twice"
        spare = (card for card in DECK if card not in named)
        held = [hands.get(self._name(player), "").split() for player in hand.players]
        dealt = [own[at] if own else next(spare) for at in range(hand.size) for own in held]
        self._deck = (*dealt, *then.split(), *spare)

    async def wait_out(self):
        """Until the table moves on by itself."""
        beat = self.live.beat
        while (live := self.live) and live.beat == beat:
            await self.wait(max(0.5, (live.deadline or 0) - self.now))

    async def declare(self, **choices):
        for name, choice in choices.items():
            await self.press(name, choice)

    async def play(self, script):
        """Buttons on panels, such as "ann Bet, bob Call"."""
        for part in script.split(","):
            await self.press(*part.split(maxsplit=1))

    async def set_wallet(self, name, chips):
        member, bank = self.member(name), self.bot.bank
        wallet = (await bank.enrol(self.guild.id, member.id, member.name)).wallet
        await self.slash("admin", "guts-admin take", player=member, amount=wallet - chips)

    # What is true.

    @property
    def now(self):
        return self.env.now().timestamp()

    @property
    def live(self):
        return self.bot.dealer.in_channel(self.guild.id, self.channel.id)

    def view(self, name=None):
        return self.live.view(name and self.member(name).id)

    def _name(self, player):
        return next((name for name, member in self._members.items() if member.id == player), str(player))

    @property
    def pot(self):
        return self.view().pot

    @property
    def stacks(self):
        return {self._name(seat.player): seat.stack for seat in self.view().seats}

    async def wallet(self, name):
        player = self.member(name).id
        return (await self.bot.bank.wallets(self.guild.id, [player]))[player]

    async def problems(self):
        return (await audit(self.database)).problems

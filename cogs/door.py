"""What every command and click passes on its way in, and what is said when one goes wrong."""

import asyncio
import logging
import math
import secrets
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import discord
from discord import app_commands

from bot.bank import Bank
from bot.delivery import replies
from bot.delivery.readers import asker_language
from bot.game.errors import Refusal
from bot.game.words import laid_out, msg
from bot.store.errors import StoreError
from bot.ui.language import speak
from bot.ui.screen import Button, Screen

log = logging.getLogger(__name__)


class RefusalWithButtons(Refusal):
    """They offer something to do instead."""

    def __init__(self, message: str, buttons: tuple[Button, ...]) -> None:
        super().__init__(message)
        self.buttons = buttons


def guild_of(interaction: discord.Interaction) -> int:
    if interaction.guild_id is None:
        raise Refusal(msg("Guts is played in servers. Try this in a channel."))
    return interaction.guild_id


def channel_of(interaction: discord.Interaction) -> int:
    assert interaction.channel_id is not None
    return interaction.channel_id


def is_admin(interaction: discord.Interaction) -> bool:
    return interaction.permissions.manage_guild or interaction.permissions.administrator


def check_admin(interaction: discord.Interaction) -> None:
    """A server can show its admin commands to anybody, and a role can be lost while a button waits."""
    if not is_admin(interaction):
        raise Refusal(msg("That needs the **Manage Server** permission."))


class Door:
    def __init__(self, clicks_per_minute: int, clock: Callable[[], float], bank: Bank | None = None) -> None:
        self.admitted = self.errors = 0
        self._most, self._clock, self._bank = clicks_per_minute, clock, bank
        self._rested_at: dict[int, float] = {}  # when each person's allowance will be whole again
        self._sweep_at = 0.0
        self._inside: set[asyncio.Task[Any]] = set()

    async def enter(self, interaction: discord.Interaction) -> None:
        """From here on the task writes in the asker's language, even if it is only to refuse them."""
        try:
            self.admit(interaction)
        finally:
            await self.speak_to(interaction)

    async def speak_to(self, interaction: discord.Interaction) -> None:
        speak(await asker_language(self._bank, interaction) if self._bank else interaction.locale.value)

    def admit(self, interaction: discord.Interaction) -> None:
        replies.keep_in_time(interaction)
        if task := asyncio.current_task():
            self._inside.add(task)
            task.add_done_callback(self._inside.discard)
        if interaction.message is None:  # a DM has buttons, but takes no commands
            guild_of(interaction)
        now, person, cost = self._clock(), interaction.user.id, 60 / self._most
        if now >= self._sweep_at:
            self._rested_at = {who: at for who, at in self._rested_at.items() if at > now}
            self._sweep_at = now + 60
        rested_at = max(self._rested_at.get(person, now), now) + cost
        if (wait := rested_at - now - 60) > 0.001:
            raise Refusal(
                msg(
                    "Slow down: the limit is {most} clicks a minute. Try again in {seconds} s.",
                    most=self._most,
                    seconds=math.ceil(wait),
                )
            )
        self._rested_at[person] = rested_at
        self.admitted += 1

    async def drain(self) -> None:
        """Before stopping: a move that has been made should get its answer."""
        if self._inside:
            await asyncio.wait(self._inside, timeout=2)

    async def apologise(self, interaction: discord.Interaction, error: Exception) -> None:
        if isinstance(error, app_commands.CommandInvokeError):
            error = error.original
        if isinstance(error, Refusal):
            text = error.message
        elif isinstance(error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch):
            text = msg("That command has changed. Restart Discord and try again.")
        elif replies.is_lost_answer(interaction, error):
            # What was asked for may well have been done, so there is nothing true to add.
            log.warning("Could not answer an interaction: %s", error)
            return
        else:
            text = self._report(error)
        rows = (error.buttons,) if isinstance(error, RefusalWithButtons) else ()
        with suppress(*replies.DISCORD_FAILURES):
            await replies.answer(interaction, Screen(text, rows))

    def _report(self, error: Exception) -> str:
        self.errors += 1
        reference = secrets.token_hex(4)
        if isinstance(error, StoreError):
            log.error("Error %s: %s", reference, error)
            trouble = msg(
                "I can't reach the bank just now, so that may not have counted. Your chips are safe."
            )
        else:
            log.error("Error %s", reference, exc_info=error)
            trouble = msg("Something went wrong on my side. The table goes on.")
        advice = msg(
            "Try again. If it keeps happening, give the bot's host reference `{reference}`.",
            reference=reference,
        )
        return laid_out("{trouble} {advice}", trouble=trouble, advice=advice)


class Tree(app_commands.CommandTree[discord.Client]):
    door: Door

    async def interaction_check(self, interaction: discord.Interaction, /) -> bool:
        if interaction.type is discord.InteractionType.autocomplete:
            await self.door.speak_to(interaction)
            return interaction.guild_id is not None
        try:
            await self.door.enter(interaction)
        except Refusal as refusal:
            await self.door.apologise(interaction, refusal)
            return False
        return True

    async def on_error(
        self, interaction: discord.Interaction, error: app_commands.AppCommandError, /
    ) -> None:
        await self.door.apologise(interaction, error)

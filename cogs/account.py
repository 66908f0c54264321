"""The /account commands."""

from contextlib import nullcontext

import discord
from discord import app_commands
from discord.ext import commands

from bot.bank import Bank
from bot.bank.accounts import IN_TOURNAMENT
from bot.dealer.dealer import Dealer
from bot.dealer.live import LiveTable
from bot.delivery import replies
from bot.delivery.champions import Champions
from bot.delivery.readers import asker_language
from bot.game.errors import Refusal
from bot.game.words import Listed, msg
from bot.ui.bank import account
from bot.ui.language import speak, tr, tr_as
from bot.ui.routes import AccountSwitch
from bot.ui.screen import Screen
from cogs.confirm import Confirmations
from cogs.door import guild_of
from cogs.errands import Errands
from cogs.languages import language_choices, read_language
from cogs.router import handling


@app_commands.guild_only()
class Account(commands.GroupCog, group_name="account", group_description=msg("Your settings and your data")):
    def __init__(
        self,
        bank: Bank,
        dealer: Dealer,
        confirmations: Confirmations,
        errands: Errands,
        champions: Champions | None = None,
    ) -> None:
        self._bank, self._dealer, self._confirmations, self._errands = bank, dealer, confirmations, errands
        self._champions = champions
        self.routes = handling(AccountSwitch, self._switch)

    @app_commands.command(description=msg("See or change your language, and how your cards reach you"))
    @app_commands.describe(
        dms=msg("Send your cards by DM too"),
        four_colour=msg("Give each suit its own colour"),
        language=msg("The language of what only you see"),
    )
    async def settings(
        self,
        interaction: discord.Interaction,
        dms: bool | None = None,
        four_colour: bool | None = None,
        language: str | None = None,
    ) -> None:
        if language is not None:
            code = read_language(language)
            await self._bank.set_preferences(guild_of(interaction), interaction.user.id, language=code)
            speak(await asker_language(self._bank, interaction))
        await replies.answer(interaction, await self._choose(interaction, dms=dms, four_colour=four_colour))

    @settings.autocomplete("language")
    async def _languages(self, _: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
        return language_choices(typed, auto="auto: " + tr("The same as your Discord"))

    async def _switch(self, interaction: discord.Interaction, click: AccountSwitch) -> None:
        await replies.update(interaction, await self._choose(interaction, **{click.preference: click.on}))

    async def _choose(
        self, interaction: discord.Interaction, dms: bool | None = None, four_colour: bool | None = None
    ) -> Screen:
        who = guild_of(interaction), interaction.user.id
        if dms is not None or four_colour is not None:
            await self._bank.set_preferences(*who, dms=dms, four_colour=four_colour)
        return account.settings(await self._bank.preferences(*who))

    @app_commands.command(description=msg("Get what is kept about you in this server, as a file"))
    async def export(self, interaction: discord.Interaction) -> None:
        async with self._errands.turn(interaction.user.id, guild_of(interaction)):
            export = await self._bank.accounts.export(guild_of(interaction), interaction.user.id)
        about = tr("Your data in this server. The cards of past hands are in `/guts history mine:True`.")
        await replies.answer(interaction, account.exported(about, export))

    @app_commands.command(description=msg("Erase your chips, standings and data in this server"))
    async def delete(self, interaction: discord.Interaction) -> None:
        self._check_no_tables(interaction)
        warning = account.deletion_warning(
            await self._bank.player(guild_of(interaction), interaction.user.id)
        )
        await self._confirmations.ask(interaction, warning, tr_as("button", "Delete for good"), self._delete)

    async def _delete(self, click: discord.Interaction) -> None:
        self._check_no_tables(click)
        who = guild_of(click), click.user.id
        async with self._champions.deleting(*who) if self._champions else nullcontext():
            await self._bank.accounts.delete(*who)
            await replies.update(click, account.DELETED)

    def _check_no_tables(self, interaction: discord.Interaction) -> None:
        """Even after they leave, a table holds their name and may owe them a share of its pot."""
        player = interaction.user.id
        tables = [live for live in self._dealer.tables(guild_of(interaction)) if player in live.view().names]
        if any(live.tournament for live in tables):
            raise Refusal(IN_TOURNAMENT)
        if sat_at := [live for live in tables if live.view().is_person(player)]:
            raise Refusal(
                msg(
                    "You have sat at a table that is still open, in {channels}. Try again once it has "
                    "closed. Its host can close it with `/guts stop`, or an admin with `/guts-admin close`.",
                    channels=_channels(sat_at),
                )
            )
        if tables:
            raise Refusal(
                msg(
                    "You're on the waiting list in {channels}. Press **Leave** there, and try again.",
                    channels=_channels(tables),
                )
            )


def _channels(tables: list[LiveTable]) -> Listed:
    return Listed(tuple(f"<#{live.channel_id}>" for live in tables))

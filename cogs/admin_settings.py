"""The part of /guts-admin that sets a server up: its settings and its saved games."""

from collections.abc import Awaitable, Callable, Collection, Coroutine
from dataclasses import replace
from typing import TYPE_CHECKING, Any, Concatenate, Literal, TypeAlias

import discord
from discord import app_commands
from discord.ext import commands

from bot.bank import Bank
from bot.bank.options import Choice, Terms, find_saved
from bot.bank.policy import AUTO, SETTINGS
from bot.bank.timezones import suggest_timezones
from bot.dealer.planner import Planner
from bot.delivery import replies
from bot.delivery.champion_role import why_bot_cannot_give, why_not_a_prize
from bot.delivery.champions import Champions
from bot.game.errors import Refusal
from bot.game.games import squash
from bot.game.setup import Setup
from bot.game.words import msg
from bot.ui.bank import admin
from bot.ui.language import tr
from bot.ui.screen import Screen
from bot.ui.text import literal
from cogs.door import guild_of
from cogs.languages import language_choices, read_language
from cogs.options import MOST_CHOICES, Cog, GameName, game_choices, more_choices, with_options, with_setup
from cogs.saving import save_game

if TYPE_CHECKING:
    Setting: TypeAlias = str
else:
    Setting = Literal[(*SETTINGS, "everything")]


class _ChannelId(app_commands.Transformer[discord.Client]):
    """Anywhere that a table can be. Only the id is taken, so the channel need not be in the cache."""

    @property
    def type(self) -> discord.AppCommandOptionType:
        return discord.AppCommandOptionType.channel

    @property
    def channel_types(self) -> list[discord.ChannelType]:
        names = "text news voice stage_voice forum media public_thread private_thread news_thread"
        return [discord.ChannelType[name] for name in names.split()]

    async def transform(self, interaction: discord.Interaction, value: discord.abc.Snowflake, /) -> int:
        return value.id


ChannelId: TypeAlias = app_commands.Transform[int, _ChannelId]


def _with_settings(
    command: Callable[Concatenate[Cog, ...], Awaitable[None]],
) -> Callable[[Cog, discord.Interaction], Coroutine[Any, Any, None]]:
    """All but the channels, which are added and removed one at a time."""
    offered = {name: setting for name, setting in SETTINGS.items() if name != "channels"}
    offered["champion_role"] = replace(offered["champion_role"], kind=discord.Role)  # kept as its id
    return with_options(command, "given", offered, dict, leading=len(offered))


class AdminSettings(commands.GroupCog):
    """Loaded only as the base of `Admin`, which checks the permission."""

    def __init__(self, bank: Bank, planner: Planner, champions: Champions | None = None) -> None:
        self._bank, self._planner, self._champions = bank, planner, champions

    @app_commands.command(description=msg("See this server's settings, or change any of them"))
    @app_commands.describe(
        add_channel=SETTINGS["channels"].about,
        remove_channel=msg("Take a channel off that list"),
        to_default=msg("Put a setting, or all of them, back to the default"),
    )
    @_with_settings
    async def settings(
        self,
        interaction: discord.Interaction,
        given: dict[str, Any],
        add_channel: ChannelId | None = None,
        remove_channel: ChannelId | None = None,
        to_default: Setting | None = None,
    ) -> None:
        guild_id = guild_of(interaction)
        policy, saved = await self._bank.policy(guild_id), await self._planner.saved_names(guild_id)
        changes: dict[str, Choice] = {name: None for name in SETTINGS if to_default in (name, "everything")}
        for name, value in given.items():
            changes[name] = None if SETTINGS[name].zero_for_any and value == 0 else value
        if "language" in given:
            changes["language"] = read_language(str(given["language"]))
        if "champion_role" in given:
            changes["champion_role"] = _prize_role(interaction, given["champion_role"])
        if add_channel or remove_channel:
            listed = () if "channels" in changes else policy.channels
            changes["channels"] = _channels(listed, add_channel, remove_channel)
        before = await self._bank.options.terms(guild_id)
        if changes:
            policy = await self._bank.options.change(guild_id, **changes)
        games = {name: await self._is_allowed(guild_id, name) for name in saved}
        guild, role_id = interaction.guild, policy.champion_role
        warning = why_bot_cannot_give(guild, role_id) if guild and role_id else None
        screen = admin.settings(policy, games, changed=bool(changes), warning=warning)
        await self._report(interaction, screen, before, changes)
        await self._move_champion_role(interaction)

    async def _move_champion_role(self, interaction: discord.Interaction) -> None:
        if self._champions:
            await self._champions.update(guild_of(interaction))

    async def _report(
        self, interaction: discord.Interaction, screen: Screen, before: Terms, asked: Collection[str] = ()
    ) -> None:
        after = await self._bank.options.terms(guild_of(interaction))
        await replies.answer(interaction, admin.with_side_effects(screen, before, after, asked))

    async def _is_allowed(self, guild_id: int, game: str) -> bool:
        try:
            await self._planner.plan(guild_id, Setup(game))
        except Refusal:
            return False
        return True

    @app_commands.command(
        name="save-game", description=msg("Keep a game and its options under a name of your own")
    )
    @app_commands.describe(
        name=msg("What to call it. A name already saved has its options changed"),
        default=msg("Deal it whenever /guts start is given no game"),
    )
    @with_setup
    async def save_game(
        self, interaction: discord.Interaction, name: GameName, setup: Setup, default: bool | None = None
    ) -> None:
        guild_id = guild_of(interaction)
        old = find_saved(await self._planner.saved_names(guild_id), name)
        setup = await self._planner.spell_out(guild_id, replace(setup, game=setup.game or old))
        await replies.answer(
            interaction, await save_game(self._bank, self._planner, guild_id, name, setup, default)
        )

    @app_commands.command(
        name="delete-game", description=msg("Forget a saved game. Tables dealing it carry on")
    )
    @app_commands.describe(name=msg("Which saved game"))
    async def delete_game(self, interaction: discord.Interaction, name: GameName) -> None:
        before = await self._bank.options.terms(guild_of(interaction))
        name = await self._bank.options.delete_game(guild_of(interaction), name)
        deleted = tr("Deleted the saved game {name}.", name=literal(name))
        await self._report(interaction, Screen(deleted), before)

    @settings.autocomplete("default_game")
    @save_game.autocomplete("game")
    async def _games(self, interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
        return game_choices(typed, await self._planner.saved_names(guild_of(interaction)))

    @save_game.autocomplete("more")
    async def _more(self, interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
        saved = await self._planner.saved_names(guild_of(interaction))
        old = find_saved(saved, interaction.namespace.name or "")
        return await more_choices(self._planner, interaction, typed, Setup(old))

    @settings.autocomplete("timezone")
    async def _timezones(self, _: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
        return [
            app_commands.Choice(name=name, value=name) for name in suggest_timezones(typed)[:MOST_CHOICES]
        ]

    @settings.autocomplete("language")
    async def _languages(
        self, interaction: discord.Interaction, typed: str
    ) -> list[app_commands.Choice[str]]:
        return language_choices(typed, auto=admin.language_label(AUTO))

    @delete_game.autocomplete("name")
    async def _saved(self, interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
        names = await self._planner.saved_names(guild_of(interaction))
        return [app_commands.Choice(name=name, value=name) for name in names if squash(typed) in squash(name)]


def _prize_role(interaction: discord.Interaction, role: discord.Role) -> int:
    assert isinstance(interaction.user, discord.Member)
    if why_not := why_not_a_prize(role, interaction.user):
        raise Refusal(why_not)
    return role.id


def _channels(listed: tuple[int, ...], add: int | None, remove: int | None) -> tuple[int, ...]:
    if remove and remove not in listed:
        mention = f"<#{remove}>"
        raise Refusal(
            msg(
                "{channel} is not on the list of channels. To keep tables out of it, "
                "list the channels where they may open, with `add_channel`.",
                channel=mention,
            )
        )
    return tuple(channel for channel in dict.fromkeys((*listed, add)) if channel and channel != remove)

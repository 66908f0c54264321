"""Turns the declared options of a table, and settings of a server, into the options of commands."""

import inspect
from collections.abc import Awaitable, Callable, Coroutine, Iterable, Mapping
from dataclasses import replace
from functools import wraps
from typing import Any, Concatenate, Literal, TypeAlias, TypeVar

import discord
from discord import app_commands

from bot.dealer.planner import Planner
from bot.game.errors import Refusal
from bot.game.games import (
    built_in_names,
    every_name,
    find_listed,
    marked_built_in,
    meant,
    page_asked,
    suggest,
)
from bot.game.options import Option
from bot.game.setup import OPTIONS, Setup
from bot.game.typed_rules import continuations, with_more
from bot.game.words import msg
from bot.ui import game_names
from bot.ui.language import translate
from cogs.door import guild_of

MOST_CHOICES = 25  # that Discord shows
LONGEST_CHOICE = 100

Cog = TypeVar("Cog")


class _TypedText(app_commands.Transformer):
    """Discord sends a choice's label once it has been edited, and a game's label may be translated."""

    @property
    def min_value(self) -> int:
        return 1

    @property
    def max_value(self) -> int:
        return 100

    async def transform(self, interaction: discord.Interaction, value: str) -> str:
        return _without_label(value)


def _without_label(typed: str) -> str:
    game = game_names.with_label(typed)
    return marked_built_in(game) if game else typed


_Text: TypeAlias = app_commands.Transform[str, _TypedText]
GameName: TypeAlias = _Text
TypedRules: TypeAlias = app_commands.Range[str, 1, 300]

# Translators: what follows "such as" is typed, so it stays English.
MORE = Option(msg("More house rules, such as legs=3, qualifier=pair, last_chance"), kind=TypedRules)
_SETUP_OPTIONS = {name: option for name, option in OPTIONS.items() if not option.further}


def with_setup(
    command: Callable[Concatenate[Cog, ...], Awaitable[None]],
) -> Callable[[Cog, discord.Interaction], Coroutine[Any, Any, None]]:
    """Offer a command's `setup` argument as an option for each field, with the further ones in `more`."""
    return with_options(command, "setup", _SETUP_OPTIONS | {"more": MORE}, _setup, leading=1)


def _setup(more: str = "", **options: Any) -> Setup:
    return with_more(Setup(**options), more)


def with_options(
    command: Callable[Concatenate[Cog, ...], Awaitable[None]],
    argument: str,
    options: Mapping[str, Option],
    make: Callable[..., object],
    *,
    leading: int,
) -> Callable[[Cog, discord.Interaction], Coroutine[Any, Any, None]]:
    """Offer `options` in place of `argument`, which is made from those that are given.

    Discord lists the `leading` ones ahead of the command's own optional ones.
    """

    @wraps(command)
    async def gather(cog: Cog, interaction: discord.Interaction, **given: Any) -> None:
        chosen = {}
        for name, option in options.items():
            if (typed := given.pop(name, None)) is not None:
                chosen[name] = option.choices.get(typed, typed)
        await command(cog, interaction, **{argument: make(**chosen)}, **given)

    own = [one for one in inspect.signature(command).parameters.values() if one.name != argument]
    offered = [
        inspect.Parameter(
            name, inspect.Parameter.POSITIONAL_OR_KEYWORD, default=None, annotation=_kind(option)
        )
        for name, option in options.items()
    ]
    required = sum(one.default is one.empty for one in own)
    vars(gather)["__signature__"] = inspect.Signature(
        [*own[:required], *offered[:leading], *own[required:], *offered[leading:]]
    )
    return app_commands.describe(**{name: option.about for name, option in options.items()})(gather)


def _kind(option: Option) -> Any:
    """The annotation from which discord.py learns an option's type, span and choices."""
    if option.choices:
        return Literal[tuple(option.choices)]
    if option.span and option.span_in_discord:
        return app_commands.Range[int, option.span[0], option.span[1]]
    return _Text if option.kind in (str, str | None) else option.kind


def game_choices(typed: str, saved: Iterable[str]) -> list[app_commands.Choice[str]]:
    """With nothing typed, every game, in pages if need be. Each page's last entry leads to the next."""
    saved = list(saved)
    page = page_asked(typed) if typed.strip() else 1
    names = every_name(saved)[(page - 1) * (MOST_CHOICES - 1) :] if page else []
    choices = [
        app_commands.Choice(name=name if name in saved else translate(find_listed(name).label), value=name)
        for name in names or _nearest(typed, saved)
    ]
    if page and len(names) > MOST_CHOICES:
        # Too long for a saved game's name, so it can never be taken for one.
        # Translators: “page {page}” is typed, so it stays English.
        more = msg("More games: type “page {page}” here, or part of a name", page=str(page + 1))
        choices[MOST_CHOICES - 1] = app_commands.Choice(name=translate(more), value=str(more))
    return choices[:MOST_CHOICES]


async def more_choices(
    planner: Planner, interaction: discord.Interaction, typed: str, otherwise: Setup | None = None
) -> list[app_commands.Choice[str]]:
    """Those that fit the command's other options. With no `game`, those are added to `otherwise`."""
    given: dict[str, Any] = {
        name: option.choices.get(value, value)
        for name, value in interaction.namespace
        if (option := _SETUP_OPTIONS.get(name))
    }
    guild_id, game = guild_of(interaction), given.pop("game", None)
    try:
        setup = replace(Setup(_without_label(game)) if game else otherwise or Setup(), **given)
        setup = await planner.spell_out(guild_id, setup)
    except Refusal:  # a list has nowhere to show it
        return []
    texts = continuations(typed, setup, await planner.usual_limit(guild_id, setup.ante), given)
    choices = [app_commands.Choice(name=text, value=text) for text in texts if len(text) <= LONGEST_CHOICE]
    return choices[:MOST_CHOICES]


def _nearest(typed: str, saved: list[str]) -> list[str]:
    """A game that is named outright comes first."""
    translated = filter(None, [game_names.with_label(typed), *game_names.with_title_holding(typed)])
    named = [meant(typed, saved), *map(built_in_names(saved).get, translated)]
    return list(dict.fromkeys([*filter(None, named), *suggest(typed, saved)]))

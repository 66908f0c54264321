"""The one reader of buttons, menus and forms. No view objects are kept, so all of them outlive a restart."""

from collections.abc import Awaitable, Callable, Mapping
from typing import Any, TypeAlias, cast

import discord
from discord.ext import commands

from bot.game.errors import Refusal
from cogs.door import Door

# Given the parts of the custom_id that follow the route's name.
Route: TypeAlias = Callable[[discord.Interaction, list[str]], Awaitable[None]]

_CLICKS = (discord.InteractionType.component, discord.InteractionType.modal_submit)


def _data(interaction: discord.Interaction) -> dict[str, Any]:
    return cast(dict[str, Any], interaction.data or {})


def picked(interaction: discord.Interaction) -> list[str]:
    """What was chosen in a menu."""
    return list(_data(interaction).get("values", ()))


def typed(interaction: discord.Interaction) -> str:
    """What was typed into a Form."""
    label = _data(interaction)["components"][0]
    return str((label.get("component") or label["components"][0])["value"])


class Router(commands.Cog):
    def __init__(self, door: Door, routes: Mapping[str, Route]) -> None:
        self._door, self._routes = door, routes

    @commands.Cog.listener()
    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type not in _CLICKS:
            return
        name, *parts = _data(interaction)["custom_id"].split(":")
        try:
            self._door.admit(interaction)
            if name not in self._routes:
                raise Refusal("That button is out of date. `/guts help` lists what I can do.")
            await self._routes[name](interaction, parts)
        except Exception as error:
            await self._door.apologise(interaction, error)

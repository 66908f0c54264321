"""The one reader of buttons, menus and forms. No view objects are kept, so all of them outlive a restart."""

from collections.abc import Awaitable, Callable, Mapping
from typing import Any, TypeAlias, TypeVar, cast

import discord
from discord.ext import commands

from bot.game.errors import Refusal
from bot.ui import routes
from cogs.door import Door

# Given the parts of the custom_id that follow the route's name.
Route: TypeAlias = Callable[[discord.Interaction, list[str]], Awaitable[None]]
Click = TypeVar("Click", bound=routes.Route)

_CLICKS = (discord.InteractionType.component, discord.InteractionType.modal_submit)


def handling(
    kind: type[Click], handler: Callable[[discord.Interaction, Click], Awaitable[None]]
) -> dict[str, Route]:
    """An entry for the router's table, which gives `handler` the custom_id already read."""
    return {kind.name: lambda interaction, parts: handler(interaction, kind.read(parts))}


def _data(interaction: discord.Interaction) -> dict[str, Any]:
    return cast(dict[str, Any], interaction.data or {})


def picked(interaction: discord.Interaction) -> list[str]:
    """What was chosen in a menu."""
    return list(_data(interaction).get("values", ()))


def picked_one(interaction: discord.Interaction) -> str:
    if not (values := picked(interaction)):
        raise Refusal(routes.OUT_OF_DATE)
    return values[0]


def picked_number(interaction: discord.Interaction) -> int:
    return routes.number_in(picked_one(interaction))


def typed(interaction: discord.Interaction) -> str:
    """What was typed into a Form."""
    if "components" not in _data(interaction):
        raise Refusal(routes.OUT_OF_DATE)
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
            await self._door.enter(interaction)
            if name not in self._routes:
                raise Refusal(routes.OUT_OF_DATE)
            await self._routes[name](interaction, parts)
        except Exception as error:
            await self._door.apologise(interaction, error)

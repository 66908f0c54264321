"""Pressing buttons, picking from menus and filling in forms, as one of the people."""

from collections.abc import Iterator, Mapping, Sequence
from fnmatch import fnmatchcase
from itertools import islice
from typing import Any

import simcord
from discord import ComponentType as Kind

from bot.demo.world import MOST_MESSAGES, Mistake, Person, World

_OF_MENTIONS = {
    kind.value for kind in (Kind.user_select, Kind.role_select, Kind.channel_select, Kind.mentionable_select)
}
GONE = "That message changed just before you answered it, so nothing was sent."


def controls_in(parts: Sequence[Mapping[str, Any]]) -> Iterator[Mapping[str, Any]]:
    """Every component with a custom_id, however deep it is."""
    for part in parts:
        if "custom_id" in part:
            yield part
        inner = [part[key] for key in ("accessory", "component") if key in part]
        yield from controls_in([*part.get("components", ()), *inner])


class Controls:
    """An action returns as soon as the bot has been told, with a result that fills in when it answers."""

    def __init__(self, world: World, person: Person, place: simcord.ChannelHandle) -> None:
        self._world, self._env, self._place = world, world.env, place
        self._actor = person.actor(place)

    def find(self, patterns: Sequence[str]) -> tuple[str, int, str]:
        """The first pattern that a live control matches, with the newest such control's message and id."""
        messages = islice(self._env.newest_first(self._place.id, self._actor.id), MOST_MESSAGES)
        shown = [
            (int(message["id"]), control["custom_id"])
            for message in messages
            for control in controls_in(message["components"])
            if not control.get("disabled")
        ]
        for pattern in patterns:
            for message_id, custom_id in shown:
                if fnmatchcase(custom_id, pattern):
                    return pattern, message_id, custom_id
        raise Mistake(GONE)

    async def press(self, message_id: int, custom_id: str) -> simcord.InteractionResult:
        click = self._env.click_as_drawn(self._actor, self._message(message_id), custom_id)
        return await self._env.at_once(click)

    async def pick(self, message_id: int, custom_id: str, values: Sequence[str]) -> simcord.InteractionResult:
        message = self._message(message_id)
        picked = self._meant(message.components, custom_id, values)
        return await self._env.at_once(self._actor.select(message, picked, custom_id=custom_id))

    async def submit(
        self, shown: simcord.InteractionResult, values: Mapping[str, Any]
    ) -> simcord.InteractionResult:
        fields = (shown.modal or {}).get("components", [])
        filled = {custom_id: self._meant(fields, custom_id, value) for custom_id, value in values.items()}
        return await self._env.at_once(self._actor.submit_modal(shown, filled))

    def _message(self, message_id: int) -> simcord.ResponseMessage:
        try:
            return self._env.message(self._place.id, message_id)
        except simcord.BackendError:
            raise Mistake(GONE) from None

    def _meant(self, parts: Sequence[Mapping[str, Any]], custom_id: str, value: Any) -> Any:
        for control in controls_in(parts):
            if control["custom_id"] == custom_id:
                if control["type"] in _OF_MENTIONS and isinstance(value, list):
                    return [self._world.mentionable(key) for key in value]
                return value
        raise Mistake(GONE)

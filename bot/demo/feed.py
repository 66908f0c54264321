"""What one open page is sent: the server as it is now, less the messages that the page has already."""

import json
from collections.abc import Callable
from itertools import islice
from typing import Any

from bot.demo.requests import Pane
from bot.demo.world import MOST_MESSAGES, MOST_PEOPLE, Person, World
from bot.ui.language import DEFAULT, languages, own_name

Suggest = Callable[[Person, int], list[str]]


class Feed:
    def __init__(self, world: World, suggest: Suggest) -> None:
        self.panes: list[Pane] = []
        self._world, self._suggest = world, suggest
        self._sent: dict[str, str] = {}

    def news(self) -> dict[str, Any]:
        world, panes = self._world, {}
        shown: dict[str, dict[str, Any]] = {}
        for pane in self.panes:
            messages = list(islice(world.env.newest_first(pane.place, pane.person), MOST_MESSAGES))
            shown |= {message["id"]: message for message in messages}
            panes[f"{pane.person}/{pane.place}"] = {
                "messages": [message["id"] for message in reversed(messages)],
                "suggestions": self._suggest(world.person(pane.person), pane.place),
            }
        before, self._sent = self._sent, {key: json.dumps(message) for key, message in shown.items()}
        return {
            "now": world.env.now().timestamp(),
            "server": self._server(),
            "panes": panes,
            "messages": [message for key, message in shown.items() if before.get(key) != self._sent[key]],
        }

    def _server(self) -> dict[str, Any]:
        """Ids are text, because JavaScript's numbers cannot hold them."""
        world, bot = self._world, self._world.env.bot.user
        assert bot
        return {
            "bot": {"id": str(bot.id), "name": bot.name},
            "people": [self._person(person) for person in world.people.values()],
            "most_people": MOST_PEOPLE,
            "roles": [{"id": str(role.id), "name": role.name} for role in world.guild.roles.values()],
            "places": [
                {
                    "id": str(place.id),
                    "name": place.name,
                    "thread": place.is_thread,
                    "newest": self._newest(place.id, bot.id),
                }
                for place in world.places()
            ],
            "languages": {code: own_name(code) for code in languages()},
        }

    def _person(self, person: Person) -> dict[str, Any]:
        member, dms = person.member, person.member.user.dm_channel
        return {
            "id": str(member.id),
            "name": member.name,
            "roles": [str(role.id) for role in person.roles],
            "locale": self._world.locales.get(member.id, DEFAULT),
            "plays_by_itself": person.plays_by_itself,
            "playing_in": person.playing_in and str(person.playing_in),
            "dms": {"id": str(dms.id), "newest": self._newest(dms.id, member.id)},
        }

    def _newest(self, place_id: int, viewer_id: int) -> str | None:
        return next((message["id"] for message in self._world.env.newest_first(place_id, viewer_id)), None)

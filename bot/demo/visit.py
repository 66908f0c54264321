"""One open page: its requests, done in the order they came and each answered, and its news."""

import asyncio
import json
import logging
from collections.abc import Awaitable, Coroutine
from contextlib import suppress
from dataclasses import asdict
from typing import Any

import simcord
from aiohttp import WSMsgType, web
from pydantic import ValidationError

from bot.demo import requests
from bot.demo.controls import Controls
from bot.demo.feed import Feed
from bot.demo.typed import Commands
from bot.demo.world import Mistake, World, until_answered
from bot.ui.language import languages

log = logging.getLogger(__name__)

NEWS_SECONDS = 0.04
IDLE_NEWS_SECONDS = 1.0  # for the clock, and for what another page has changed
MOST_UNANSWERED = 500
Answer = dict[str, Any]


class Visit:
    def __init__(self, socket: web.WebSocketResponse, world: World, commands: Commands, feed: Feed) -> None:
        self._socket, self._world, self._commands, self._feed = socket, world, commands, feed
        self._forms: dict[int, simcord.InteractionResult] = {}  # the last that each person was shown
        self._tasks: set[asyncio.Task[None]] = set()
        self._changed = True
        self.used_at = world.env.now()

    async def serve(self) -> None:
        self._start(self._keep_up())
        try:
            async for frame in self._socket:
                if frame.type is WSMsgType.TEXT:
                    await self._take(frame.data)
        finally:
            for task in self._tasks:
                task.cancel()

    async def send_news(self) -> None:
        await self._send({"news": self._feed.news()})

    async def _keep_up(self) -> None:
        env, loop = self._world.env, asyncio.get_running_loop()
        requests_shown, due = 0, 0.0
        while True:
            if self._changed or len(env.http_requests) != requests_shown or loop.time() > due:
                self._changed, requests_shown = False, len(env.http_requests)
                due = loop.time() + IDLE_NEWS_SECONDS
                await self.send_news()
            await asyncio.sleep(NEWS_SECONDS)

    def _start(self, work: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def _send(self, body: Answer) -> None:
        with suppress(ConnectionError):  # the page has closed
            await self._socket.send_json(body)

    async def _take(self, text: str) -> None:
        self.used_at = self._world.env.now()
        try:
            number, request = requests.NUMBERED.validate_json(text)
        except ValidationError as error:
            first = error.errors()[0]
            await self._send({"number": _number_in(text), "error": f"{first['msg']}."})
            return
        if len(self._tasks) > MOST_UNANSWERED:
            await self._send({"number": number, "error": "Too many clicks are waiting for the bot."})
            return
        # Tasks start in order and tell the bot before they first yield, so a slow answer holds up nothing.
        self._start(self._answer(number, request))

    async def _answer(self, number: int, request: requests.Request) -> None:
        try:
            answer = await self._do(request)
        except (Mistake, simcord.SetupError, simcord.BackendError) as error:
            answer = {"error": str(error)}
        except Exception:
            log.exception("The demo failed at %s", request.do)
            answer = {"error": "The demo went wrong. Its terminal says how."}
        self._changed |= request.do != "complete"
        await self._send({"number": number, **answer})

    async def _do(self, request: requests.Request) -> Answer:
        world = self._world
        match request:
            case requests.Watch():
                for pane in request.panes:
                    world.place(world.person(pane.person), pane.place)
                self._feed.panes = request.panes
            case requests.AddPeople():
                await world.env.turn()
                world.add_people(request.count, plays_by_itself=True)
            case requests.Change():
                self._change(request)
            case _:
                return await self._act(request)
        return {}

    def _change(self, request: requests.Change) -> None:
        if request.locale is not None and request.locale not in languages():
            raise Mistake("The bot does not speak that language.")
        for person in [self._world.person(key) for key in request.people]:
            if request.locale is not None:
                self._world.locales[person.member.id] = request.locale
            if request.plays_by_itself is not None:
                person.plays_by_itself = request.plays_by_itself

    async def _act(self, request: requests.Pane) -> Answer:
        person = self._world.person(request.person)
        place = self._world.place(person, request.place)
        controls = Controls(self._world, person, place)
        action: Awaitable[simcord.InteractionResult]
        match request:
            case requests.Complete():
                completions = await self._commands.complete(person, place, request.text)
                return {"completions": list(map(asdict, completions))}
            case requests.Say() if request.text.startswith("/"):
                action = self._commands.run(person, place, request.text)
            case requests.Say():
                member, text = person.member, request.text
                await self._world.env.at_once(
                    member.send(place, text) if place.guild else member.send_dm(text)
                )
                return {}
            case requests.Press():
                action = controls.press(request.message, request.custom_id)
            case requests.Pick():
                action = controls.pick(request.message, request.custom_id, request.values)
            case requests.Submit() if request.person in self._forms:
                action = controls.submit(self._forms[request.person], request.values)
            case _:
                raise Mistake("That form has closed.")
        result = await action
        await until_answered(lambda: result.acknowledged)
        if result.modal:
            self._forms[request.person] = result
        return {"form": result.modal}


def _number_in(text: str) -> int | None:
    """Of a request that is otherwise wrong."""
    with suppress(ValueError, LookupError, TypeError, OverflowError, RecursionError):
        return int(json.loads(text)[0])
    return None

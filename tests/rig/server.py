"""A small Discord on 127.0.0.1, with only what this bot uses. It keeps nothing but the recent past.

Flow tests use simcord. This is for what needs real sockets, real time or a process to kill.
"""

import asyncio
import json
import time
from collections import Counter
from contextlib import suppress
from functools import partial

from aiohttp import web

from tests.rig import trouble
from tests.rig.gateway import Gateway
from tests.rig.routes import ANSWER_SECONDS, ROUTES, Refused
from tests.rig.things import Channel, Interaction, Person, Server

TOKEN = "MTAwMDAwMDAwMDAwMDAwMDAwMQ.OnlyIn.TheLoopbackRig-0123456789abcdefghijklmn"
MOST_TOKENS = 16  # for one person; older ones expire early
DEFERRED_SECONDS = 30  # how long a person watches "thinking"
_OPTION_TYPES = {str: 3, int: 4, bool: 5, Person: 6}


class Discord:
    def __init__(self, *, shards=1, rate_limits=False, latency=0.0):
        """`latency` is a round trip, in seconds. It and `rate_limits` may be changed at any time."""
        self.shards, self.rate_limits, self.latency = shards, rate_limits, latency
        self.servers, self.channels, self.people, self.interactions = [], {}, {}, {}
        self.commands, self.faults = {}, []
        self.requests = Counter()  # by route
        self.refusals = Counter()  # "global 429", "channel 429", "unknown route", and Discord's error codes
        self.gateway = Gateway(self)
        self._windows = trouble.Windows()

    async def __aenter__(self):
        app = web.Application(client_max_size=10 << 20)
        app.router.add_get("/", self.gateway.serve)
        for route, address in ROUTES.items():
            app.router.add_route(*address.split(), partial(self._serve, route))
        app.router.add_route("*", "/{path:.+}", self._unknown)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=1024).start()
        self.url = f"http://127.0.0.1:{self._runner.addresses[0][1]}"
        return self

    async def __aexit__(self, *_):
        await self._runner.cleanup()

    def server(self):
        """Servers take the shards in turn. Make them, and their channels, before the bot connects."""
        self.servers.append(Server((self.shards * 10**10 + len(self.servers)) << 22))
        return self.servers[-1]

    def channel(self, server):
        channel = Channel(server)
        self.channels[channel.id] = channel
        server.channels.append(channel)
        return channel

    def person(self, name):
        person = Person(name)
        self.people[person.id], self.channels[person.dms.id] = person, person.dms
        return person

    async def command(self, person, channel, name, /, **options):
        group, _, subcommand = name.partition(" ")
        assert group in self.commands, f"/{group} was never synced"
        values = [
            {
                "name": key,
                "type": _OPTION_TYPES[type(value)],
                "value": str(value.id) if isinstance(value, Person) else value,
            }
            for key, value in options.items()
        ]
        people = {str(value.id): value.json() for value in options.values() if isinstance(value, Person)}
        data = {
            "id": "1",
            "type": 1,
            "name": group,
            "options": [{"type": 1, "name": subcommand, "options": values}] if subcommand else values,
            "resolved": {"users": people},
        }
        return await self._ask(Interaction(person, channel, data))

    async def click(self, person, message, custom_id, values=()):
        data = {"custom_id": custom_id, "component_type": 3 if values else 2, "values": list(values)}
        return await self._ask(Interaction(person, message.channel, data, message))

    async def _ask(self, asked):
        """Returns the interaction once it is answered, or has failed."""
        self.interactions[asked.token] = asked
        asked.person.tokens.append(asked.token)
        if len(asked.person.tokens) > MOST_TOKENS:
            del self.interactions[asked.person.tokens.popleft()]
        event = asked.json()
        await self._travel()
        self.gateway.tell(asked.channel.server, "INTERACTION_CREATE", event)
        with suppress(TimeoutError):
            async with asyncio.timeout(ANSWER_SECONDS):
                await asked.over.wait()
        if asked.acknowledged and not asked.over.is_set():
            with suppress(TimeoutError):
                async with asyncio.timeout(DEFERRED_SECONDS):
                    await asked.over.wait()
        return asked

    def stop_waiting(self):
        """Spare people the wait for answers from a process that has ended."""
        for asked in self.interactions.values():
            if not self.gateway.hears(asked.channel.server):
                asked.over.set()

    async def _travel(self):
        if self.latency:
            await asyncio.sleep(self.latency / 2)

    async def _unknown(self, request):
        self.refusals["unknown route"] += 1
        return trouble.respond(404, {"code": 0, "message": f"The rig has no {request.method} {request.path}"})

    async def _serve(self, route, request):
        try:
            body = await _body(request)
        except ConnectionError:  # killed in mid-request
            return web.Response(status=400)
        await self._travel()
        self.requests[route.__name__] += 1
        fault = self._fault(route.__name__, request.match_info)
        if fault is None or fault.took_effect:
            response = self._carry_out(route, request, body)
        match fault and fault.how:
            case "slow":
                await asyncio.sleep(fault.seconds)
                response = response if fault.took_effect else self._carry_out(route, request, body)
            case "reset":
                response = web.Response()
                if request.transport:
                    request.transport.abort()
            case "429" | "global 429":
                response = trouble.rate_limited(fault.seconds, everywhere=fault.how != "429")
            case int(status):
                response = trouble.respond(status, {"code": 0, "message": "Injected"})
        await self._travel()
        return response

    def _fault(self, route, path):
        asked = self.interactions.get(path.get("token"))
        channel = asked.channel if asked else self.channels.get(int(path.get("channel", 0)))
        for fault in self.faults:
            if fault.times and fault.route == route and fault.channel in (None, channel):
                fault.times -= 1
                return fault
        return None

    def _carry_out(self, route, request, body):
        path, headers = request.match_info, None
        if "token" not in path:  # an interaction's token needs no login and has no limit
            if request.headers.get("Authorization") != f"Bot {TOKEN}":
                return trouble.respond(401, {"code": 0, "message": "401: Unauthorized"})
            if channel := self.channels.get(int(path.get("channel", 0))):
                channel.requests += 1
            left, seconds = self._windows.spend("global", trouble.GLOBAL_LIMIT)
            if self.rate_limits and left < 0:
                self.refusals["global 429"] += 1
                return trouble.rate_limited(seconds, everywhere=True)
            limit = trouble.CHANNEL_LIMIT if self.rate_limits and channel else trouble.NO_LIMIT
            left, seconds = self._windows.spend((route, channel), limit)
            headers = trouble.bucket_headers(route.__name__, limit, left, seconds)
            if left < 0:
                self.refusals["channel 429"] += 1
                return trouble.rate_limited(seconds, everywhere=False, headers=headers)
        try:
            return trouble.respond(200, route(self, body, **path), headers)
        except Refused as refusal:
            status, code, message = refusal.args
            self.refusals[code] += 1
            return trouble.respond(status, {"code": code, "message": message}, headers)


async def _body(request):
    raw = await request.read()
    if request.content_type == "multipart/form-data":
        # The files are of no interest, and the JSON is one line.
        start = raw.index(b"\r\n\r\n", raw.index(b"payload_json")) + 4
        raw = raw[start : raw.index(b"\r\n", start)]
    return json.loads(raw) if raw else dict(request.query)


async def until(condition, what, seconds=60):
    """The limit only keeps a failure from hanging, so it is generous."""
    give_up = time.monotonic() + seconds
    while not (found := condition()):
        if time.monotonic() > give_up:
            raise TimeoutError(f"Waited {seconds} s for {what() if callable(what) else what}")
        await asyncio.sleep(0.01)
    return found

"""Servers, people, channels, messages and interactions, with the fields that discord.py insists on."""

import asyncio
import itertools
import math
import time
from collections import deque
from dataclasses import dataclass, field

EPHEMERAL = 1 << 6
TEXT = 10  # a kind of component
# View the channel, send messages, attach files, make threads and send messages in them.
MAY_POST = str(1 << 10 | 1 << 11 | 1 << 15 | 1 << 35 | 1 << 38)
MAY_MANAGE = str(int(MAY_POST) | 1 << 5)
WHEN = "2025-01-01T00:00:00+00:00"
APPLICATION = "1000000000000000001"
BOT = {"id": APPLICATION, "username": "Guts Dealer", "discriminator": "0", "avatar": None, "bot": True}

_ids = itertools.count(1_300_000_000_000_000_000)


def new_id():
    return next(_ids)


@dataclass(eq=False)
class Server:
    id: int
    channels: list = field(default_factory=list)

    def shard(self, count):
        return (self.id >> 22) % count

    def json(self):
        return {
            "id": str(self.id),
            "name": "Card Night",
            "unavailable": False,
            "member_count": 100,
            "roles": [{"id": str(self.id), "name": "@everyone", "permissions": MAY_POST}],
            "channels": [channel.json() for channel in self.channels],
        }


@dataclass(eq=False)
class Channel:
    server: Server | None = None  # a DM has none
    id: int = field(default_factory=new_id)
    messages: deque = field(default_factory=lambda: deque(maxlen=16))  # the latest public ones
    nonces: dict = field(default_factory=dict)
    watchers: list = field(default_factory=list)  # called with each new or edited message, private ones too
    on_thread: list = field(default_factory=list)  # called with each thread that is opened here
    requests: int = 0  # those that count toward the global limit

    def json(self):
        return {"id": str(self.id), "type": 0, "name": "guts", "position": 0, "permission_overwrites": []}


@dataclass(eq=False)
class Person:
    name: str
    id: int = field(default_factory=new_id)
    dms: Channel = field(default_factory=Channel)
    tokens: deque = field(default_factory=deque)
    admin: bool = False

    def json(self):
        return {"id": str(self.id), "username": self.name, "discriminator": "0", "avatar": None}


@dataclass(frozen=True)
class Control:
    """A button or a menu that is enabled."""

    custom_id: str
    options: tuple = ()
    fewest: int = 0


class Message:
    def __init__(self, channel, body, reader=None):
        self.id, self.channel, self.flags = new_id(), channel, body.get("flags") or 0
        self.reader = reader if self.flags & EPHEMERAL else None  # the only person who sees it
        self.content, self.components, self.versions = "", [], 0
        self.write(body)

    def write(self, body):
        self.content = body.get("content", self.content) or ""
        self.components = body.get("components", self.components) or []
        parts = list(_flatten(self.components))
        self.text = "\n".join(filter(None, [self.content, *(part.get("content") for part in parts)]))
        self.controls = [
            Control(
                part["custom_id"],
                tuple(o["value"] for o in part.get("options", ())),
                part.get("min_values", 0),
            )
            for part in parts
            if "custom_id" in part and not part.get("disabled")
        ]
        self.versions += 1
        for watcher in self.channel.watchers:
            watcher(self)
        return self

    def json(self):
        return {
            "id": str(self.id),
            "channel_id": str(self.channel.id),
            "type": 0,
            "author": BOT,
            "content": self.content,
            "components": self.components,
            "flags": self.flags,
            "timestamp": WHEN,
        }


def _flatten(components):
    for part in components:
        yield part
        yield from _flatten(part.get("components", ()))


class Interaction:
    def __init__(self, person, channel, data, clicked=None):
        self.id, self.person, self.channel, self.data, self.clicked = new_id(), person, channel, data, clicked
        self.token = f"interaction-token-{self.id}"
        self.sent_at = time.monotonic()
        self.seconds = math.inf  # until it was acknowledged
        self.original = None
        self.follow_ups = {}
        self.text = ""  # of the answer; a deferral is not one
        self.went_well = False  # a refusal or an apology is bare text, with no frame or file
        self.over = asyncio.Event()

    @property
    def acknowledged(self):
        return self.seconds < math.inf

    def answered(self, message):
        if not self.text:
            self.text = message.text
            self.went_well = any(part["type"] != TEXT for part in message.components)
            self.over.set()
        return message

    def json(self):
        server = str(self.channel.server.id)
        member = {
            "user": self.person.json(),
            "roles": [],
            "joined_at": WHEN,
            "flags": 0,
            "permissions": MAY_MANAGE if self.person.admin else MAY_POST,
        }
        return {
            "id": str(self.id),
            "application_id": APPLICATION,
            "type": 3 if self.clicked else 2,
            "token": self.token,
            "version": 1,
            "data": self.data,
            "guild_id": server,
            "guild": {"id": server},
            "channel": self.channel.json(),
            "member": member,
            "app_permissions": MAY_POST,
            "attachment_size_limit": 10 << 20,
        } | ({"message": self.clicked.json()} if self.clicked else {})

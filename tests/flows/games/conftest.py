import json
from dataclasses import dataclass

import pytest
from simcord.http import router

from bot.ui import letters, results
from bot.ui.scenes import hand


@pytest.fixture(autouse=True)
def sketches(monkeypatch):
    """A picture's file holds the arguments that it would be drawn from, which a test can read."""
    drawn = (
        (results, "draw_showdown"),
        (letters, "draw_showdown"),
        (letters, "draw_hand"),
        (hand, "draw_hand"),
    )
    for module, name in drawn:
        monkeypatch.setattr(module, name, lambda *given: repr(given).encode())


@dataclass
class Request:
    method: str
    path: str
    reader: int | None  # None is everybody
    text: str  # the whole body, with each file's name, alt text and contents
    at: float


class Wire:
    """Every request that the bot makes of Discord, and who can read it."""

    def __init__(self, den, dispatch):
        self._den, self._dispatch = den, dispatch
        self.requests = []
        self.watch = lambda request: None

    def dispatch(self, backend, method, path, **given):
        files = []
        for file in given.get("files") or ():
            files.append([file.filename, file.description, file.fp.read().decode()])
            file.fp.seek(0)
        body = given.get("json")
        body = (
            {key: value for key, value in body.items() if key != "nonce"} if isinstance(body, dict) else body
        )
        text = json.dumps([body, files], ensure_ascii=False).replace("\\n", "\n")
        answer = self._dispatch(backend, method, path, **given)
        request = Request(method, path, self._reader(backend, path, body, answer), text, self._den.now)
        self.requests.append(request)
        self.watch(request)
        return answer

    def _reader(self, backend, path, body, answer):
        kind, key, token = [*path.strip("/").split("/"), "", ""][:3]
        if kind == "channels":
            channel = backend.get_channel(int(key))
            return None if channel.guild_id else channel.recipient_ids[0]
        if kind not in ("interactions", "webhooks"):
            return None
        message = answer.get("resource", {}).get("message", answer)
        is_form = body.get("type") == 9
        if is_form or message.get("flags", 0) & 64:
            return next(i.user_id for i in reversed(backend.interactions.values()) if i.token == token)
        return None

    def in_channel(self):
        return [r for r in self.requests if r.path.startswith(f"/channels/{self._den.channel.id}/messages")]


@pytest.fixture
def wire(den, monkeypatch):
    wire = Wire(den, router.dispatch)
    monkeypatch.setattr(router, "dispatch", wire.dispatch)
    return wire

"""Rate limits, and faults to inject."""

import json
import math
import time
from dataclasses import dataclass
from typing import Literal

from aiohttp import web

from tests.rig.things import Channel

GLOBAL_LIMIT = (50, 1)  # requests, seconds
CHANNEL_LIMIT = (5, 5)  # for sends, and again for edits
# Without headers that promise room, discord.py keeps to one request at a time in each bucket.
NO_LIMIT = (1_000_000, 1)


@dataclass
class Fault:
    """Spoils the next requests to a route, in one channel or in any."""

    route: str
    how: Literal[500, 503, "429", "global 429", "reset", "slow"]
    channel: Channel | None = None
    times: int = 1
    took_effect: bool = False
    seconds: float = 0.5  # of a 429, or of a slow answer


class Windows:
    def __init__(self):
        self._windows = {}

    def spend(self, bucket, limit):
        """How many requests are left, which is below zero past the limit, and for how long."""
        (most, seconds), now = limit, time.monotonic()
        window = self._windows.get((bucket, limit))
        if window is None or window[1] <= now:
            window = self._windows[bucket, limit] = [most, now + seconds]
        window[0] -= 1
        return window[0], math.ceil((window[1] - now) * 1000) / 1000


def bucket_headers(route, limit, left, seconds):
    return {
        "X-RateLimit-Bucket": route,
        "X-RateLimit-Limit": str(limit[0]),
        "X-RateLimit-Remaining": str(max(0, left)),
        "X-RateLimit-Reset": f"{time.time() + seconds:.3f}",
        "X-RateLimit-Reset-After": str(seconds),
    }


def respond(status, body, headers=None):
    # With a charset discord.py would not read it as JSON, and without Via it takes a 429 for a ban.
    usual = {"Content-Type": "application/json", "Via": "1.1 rig"}
    return web.Response(status=status, body=json.dumps(body).encode(), headers=usual | (headers or {}))


def rate_limited(seconds, *, everywhere, headers=None):
    scope = (
        {"X-RateLimit-Scope": "global", "X-RateLimit-Global": "true"}
        if everywhere
        else {"X-RateLimit-Scope": "user"}
    )
    body = {"message": "You are being rate limited.", "retry_after": seconds, "global": everywhere}
    return respond(429, body, (headers or {}) | scope | {"Retry-After": str(math.ceil(seconds))})

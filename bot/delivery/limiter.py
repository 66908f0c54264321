"""Pacing: of all that counts toward Discord's global limit, most urgent first, and of one channel."""

import asyncio
import math
from collections import deque
from collections.abc import AsyncIterator, Callable
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from enum import IntEnum

WINDOW_SECONDS = 1.0
LONGEST_REQUEST_SECONDS = 5  # one that hangs for longer stops taking up room
# A channel takes five requests in five seconds. Edits are spaced out, and leave one for a reveal.
CHANNEL_SECONDS, CHANNEL_REQUESTS = 5.1, 5
EDIT_GAP_SECONDS = 1.3


class Urgency(IntEnum):
    REVEAL = 0
    DEAL = 1
    DM = 2
    COSMETIC = 3


# How full the window may be for each to go, so that a reveal nearly always finds room.
_SHARES = {Urgency.REVEAL: 1.0, Urgency.DEAL: 0.92, Urgency.DM: 0.8, Urgency.COSMETIC: 0.7}


class Limiter:
    """A request takes up room until a second after its answer.

    Discord counted it at some time before that answer, so no delay or bunching on the way can pass the limit.
    """

    def __init__(self, per_second: float) -> None:
        self.granted = self.dropped = 0
        self._window = WINDOW_SECONDS * max(1, 1 / per_second)
        self._room = {urgency: max(1, int(per_second * share)) for urgency, share in _SHARES.items()}
        self._taken: dict[asyncio.Future[bool], float] = {}  # until when
        self._queues: dict[Urgency, deque[tuple[asyncio.Future[bool], Callable[[], bool]]]] = {
            urgency: deque() for urgency in Urgency
        }
        self._timer: asyncio.TimerHandle | None = None

    @property
    def waiting(self) -> int:
        return sum(map(len, self._queues.values()))

    @asynccontextmanager
    async def turn(self, urgency: Urgency, wanted: Callable[[], bool] = lambda: True) -> AsyncIterator[bool]:
        """Wait for room for the block's one request. Gives False if it stopped being wanted first."""
        loop = asyncio.get_running_loop()
        turn: asyncio.Future[bool] = loop.create_future()
        self._queues[urgency].append((turn, wanted))
        self._serve()
        try:
            yield await turn
        finally:
            if turn in self._taken:
                self._taken[turn] = loop.time() + self._window
                self._set_timer()

    def turn_within(self, urgency: Urgency, seconds: float) -> AbstractAsyncContextManager[bool]:
        """A turn that is no longer wanted after this long."""
        loop = asyncio.get_running_loop()
        until = loop.time() + seconds
        return self.turn(urgency, lambda: loop.time() < until)

    def reconsider(self, wanted: Callable[[], bool]) -> None:
        """Let go of a waiter who may no longer want a turn. Otherwise only the first in line is asked."""
        for queue in self._queues.values():
            for entry in [entry for entry in queue if entry[1] == wanted and not wanted()]:
                queue.remove(entry)
                self.dropped += 1
                if not entry[0].cancelled():
                    entry[0].set_result(False)

    def _serve(self) -> None:
        now = asyncio.get_running_loop().time()
        self._taken = {turn: until for turn, until in self._taken.items() if until > now}
        for urgency, queue in self._queues.items():
            while queue:
                turn, wanted = queue[0]
                goes = not turn.cancelled() and wanted()
                if goes and len(self._taken) >= self._room[urgency]:
                    break
                queue.popleft()
                if goes:
                    self._taken[turn] = now + LONGEST_REQUEST_SECONDS + self._window
                self.granted += goes
                self.dropped += not goes
                if not turn.cancelled():
                    turn.set_result(goes)
        self._set_timer()

    def _set_timer(self) -> None:
        if self._timer:
            self._timer.cancel()
        due = min(self._taken.values(), default=None) if self.waiting else None
        self._timer = None if due is None else asyncio.get_running_loop().call_at(due, self._serve)


class ChannelPace:
    """Sends never wait for it, but they count."""

    def __init__(self) -> None:
        self._recent: deque[float] = deque(maxlen=CHANNEL_REQUESTS)
        self._last_edit = -math.inf

    def note(self, *, edit: bool) -> None:
        self._recent.append(asyncio.get_running_loop().time())
        if edit:
            self._last_edit = self._recent[-1]

    def seconds_to_next_edit(self) -> float:
        gap = self._last_edit + EDIT_GAP_SECONDS - asyncio.get_running_loop().time()
        return max(gap, self.seconds_to_next_scene(Urgency.DEAL))

    def seconds_to_next_scene(self, urgency: Urgency) -> float:
        """For the edit that puts a new scene on the table's message, which needs no gap before it."""
        most = CHANNEL_REQUESTS if urgency == Urgency.REVEAL else CHANNEL_REQUESTS - 1
        if len(self._recent) < most:
            return 0
        return self._recent[-most] + CHANNEL_SECONDS - asyncio.get_running_loop().time()

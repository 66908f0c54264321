"""Paces the requests that count toward Discord's global limit, most urgent first."""

import asyncio
from collections import deque
from collections.abc import Callable
from enum import IntEnum

# Longer than Discord's second, since requests that leave evenly can arrive in a bunch.
WINDOW_SECONDS = 1.1


class Urgency(IntEnum):
    REVEAL = 0
    DEAL = 1
    DM = 2
    COSMETIC = 3


# How full the window may be for each to go, so that a reveal nearly always finds room.
_SHARES = {Urgency.REVEAL: 1.0, Urgency.DEAL: 0.92, Urgency.DM: 0.8, Urgency.COSMETIC: 0.7}


class Limiter:
    def __init__(self, per_second: float) -> None:
        self.granted = self.dropped = 0
        self._window = WINDOW_SECONDS * max(1, 1 / per_second)
        self._room = {urgency: max(1, int(per_second * share)) for urgency, share in _SHARES.items()}
        self._recent: deque[float] = deque()
        self._queues: dict[Urgency, deque[tuple[asyncio.Future[bool], Callable[[], bool]]]] = {
            urgency: deque() for urgency in Urgency
        }
        self._timer: asyncio.TimerHandle | None = None

    @property
    def waiting(self) -> int:
        return sum(map(len, self._queues.values()))

    async def turn(self, urgency: Urgency, wanted: Callable[[], bool] = lambda: True) -> bool:
        """Wait for room for one request. False if it stopped being wanted first."""
        turn: asyncio.Future[bool] = asyncio.get_running_loop().create_future()
        self._queues[urgency].append((turn, wanted))
        self._serve()
        return await turn

    def _serve(self) -> None:
        loop = asyncio.get_running_loop()
        now = loop.time()
        while self._recent and self._recent[0] + self._window <= now:
            self._recent.popleft()
        for urgency, queue in self._queues.items():
            while queue:
                turn, wanted = queue[0]
                goes = not turn.cancelled() and wanted()
                if goes and len(self._recent) >= self._room[urgency]:
                    break
                queue.popleft()
                if goes:
                    self._recent.append(now)
                self.granted += goes
                self.dropped += not goes
                if not turn.cancelled():
                    turn.set_result(goes)
        if self.waiting and self._timer is None:
            self._timer = loop.call_at(self._recent[0] + self._window, self._wake)

    def _wake(self) -> None:
        self._timer = None
        self._serve()

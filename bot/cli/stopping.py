"""SIGTERM and Ctrl-C, whenever they come."""

import signal
from collections.abc import Callable, Coroutine, Iterator
from contextlib import AsyncExitStack, contextmanager, suppress
from typing import Any, Self, TypeVar

T = TypeVar("T")
# SIGBREAK is what Windows sends for Ctrl-Break, and what its service managers can send.
_SIGNALS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGBREAK") if hasattr(signal, name)]
INSIST_SECONDS = 3.0


class Stopped(Exception):
    """The work was cut short because somebody asked."""


class Stop:
    """Notes a signal instead of raising wherever the program happens to be."""

    def __init__(self) -> None:
        self._asked = False
        self._react: Callable[[], object] | None = None

    def __enter__(self) -> Self:
        # Not loop.add_signal_handler, which Windows lacks and which needs a loop.
        self._before = {number: signal.signal(number, self._ask) for number in _SIGNALS}
        return self

    def __exit__(self, *_: object) -> None:
        # A second Ctrl-C must not spoil the exit that the first one began.
        for number, handler in self._before.items():
            signal.signal(number, signal.SIG_IGN if self._asked else handler)

    def _ask(self, *_: object) -> None:
        first, self._asked = not self._asked, True
        if first and self._react:
            with suppress(RuntimeError):  # the loop has just closed
                self._react()

    def _check(self) -> None:
        if self._asked:
            raise Stopped

    @contextmanager
    def at_once(self) -> Iterator[None]:
        """For work that has nothing to clean up, and no event loop."""
        self._react = self._check
        try:
            self._check()
            yield
        finally:
            self._react = None

    def run(self, work: Callable[[], Coroutine[Any, Any, T]], cleanup: AsyncExitStack | None = None) -> T:
        """Run the work in a new event loop. A signal cancels it, and never the `cleanup` that follows."""
        import asyncio  # Slow to import, and this module must be listening first.

        async def supervise() -> T:
            loop, over = asyncio.get_running_loop(), asyncio.Event()
            self._react = lambda: loop.call_soon_threadsafe(over.set)
            self._check()
            async with cleanup or AsyncExitStack():
                task = asyncio.create_task(work())
                task.add_done_callback(lambda _: over.set())
                await over.wait()
                while task.cancel():  # Python 3.11's wait_for can swallow a cancellation.
                    await asyncio.wait([task], timeout=INSIST_SECONDS)
                if task.cancelled():
                    self._check()
                return task.result()

        try:
            return asyncio.run(supervise())
        finally:
            self._react = None

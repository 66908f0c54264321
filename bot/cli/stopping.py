"""SIGTERM and Ctrl-C, whenever they come."""

import signal
from collections.abc import Callable, Coroutine
from contextlib import suppress
from typing import Any, Self, TypeVar

T = TypeVar("T")
# SIGBREAK is what Windows sends for Ctrl-Break, and what its service managers can send.
_SIGNALS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGBREAK") if hasattr(signal, name)]


class Stopped(Exception):
    """The work was cut short because somebody asked."""


class Stop:
    """Notes a signal instead of raising wherever the program happens to be, so cleaning up is never cut."""

    def __init__(self) -> None:
        self._asked = False
        self._cancel: Callable[[], object] | None = None

    def __enter__(self) -> Self:
        # Not loop.add_signal_handler, which Windows lacks and which needs a loop.
        self._before = {number: signal.signal(number, self._ask) for number in _SIGNALS}
        return self

    def __exit__(self, *_: object) -> None:
        for number, handler in self._before.items():
            signal.signal(number, handler)

    def _ask(self, *_: object) -> None:
        first, self._asked = not self._asked, True
        if first and self._cancel:
            with suppress(RuntimeError):  # the loop has just closed
                self._cancel()

    def check(self) -> None:
        if self._asked:
            raise Stopped

    def run(self, work: Callable[[], Coroutine[Any, Any, T]]) -> T:
        """Run the work in a new event loop. A signal cancels it, once."""
        import asyncio  # Slow to import, and this module must be listening first.

        async def cancellable() -> T:
            loop, task = asyncio.get_running_loop(), asyncio.current_task()
            assert task
            self._cancel = lambda: loop.call_soon_threadsafe(task.cancel)
            self.check()
            return await work()

        try:
            return asyncio.run(cancellable())
        except asyncio.CancelledError:
            self.check()
            raise
        finally:
            self._cancel = None

"""An event loop on which time is only counted, so that an hour takes no time and every run is the same."""

import asyncio
import functools
import selectors


class _Skipping(selectors.SelectSelector):
    now = 0.0

    def select(self, timeout=None):
        assert timeout is not None, "Every task is waiting for another, and no timer is set."
        self.now += timeout
        return []


class VirtualLoop(asyncio.SelectorEventLoop):
    def __init__(self):
        self._skipping = _Skipping()
        super().__init__(self._skipping)

    def time(self):
        return self._skipping.now

    def run_in_executor(self, executor, work, *args):
        """A thread would finish when it pleased."""

        async def run():
            await asyncio.sleep(0.005)
            return work(*args)

        return self.create_task(run())


def run(coroutine):
    with asyncio.Runner(loop_factory=VirtualLoop) as runner:
        return runner.run(coroutine)


def virtual(test):
    """Runs an async test in virtual time."""

    @functools.wraps(test)
    def plain(*args, **fixtures):
        run(test(*args, **fixtures))

    return plain

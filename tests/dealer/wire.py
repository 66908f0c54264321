"""A real database as a virtual loop sees it: as slow and as faulty as a test says, and never otherwise."""

import asyncio
import threading
from contextlib import asynccontextmanager, contextmanager

from bot.store.connect import open_database
from bot.store.errors import Unavailable

# How a write can fail: with nothing sent, part of the way through, or saved with its answer lost.
FAULTS = BEFORE, MIDWAY, AFTER = "before", "midway", "after"


class RealDatabase:
    """Runs on an ordinary loop in a thread of its own. Callers block, so no virtual time passes."""

    def __init__(self, loop, location):
        self._loop = loop
        self.database = self.wait(open_database(location))

    def wait(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop).result()

    def fetch(self, sql, *args):
        return [tuple(row) for row in self.wait(self.database.fetch(sql, *args))]

    def execute(self, sql, *args):
        return self.wait(self.database.execute(sql, *args))

    @contextmanager
    def transaction(self):
        block = self.database.transaction()
        transaction = self.wait(block.__aenter__())
        try:
            yield transaction
        except BaseException:
            self.wait(block.__aexit__(Unavailable, Unavailable("Rolled back."), None))
            raise
        self.wait(block.__aexit__(None, None, None))


@contextmanager
def real_database(location):
    loop = asyncio.new_event_loop()
    thread = threading.Thread(target=loop.run_forever, daemon=True)
    thread.start()
    try:
        real = RealDatabase(loop, location)
        try:
            yield real
        finally:
            real.wait(real.database.close())
    finally:
        loop.call_soon_threadsafe(loop.stop)
        thread.join()
        loop.close()


class Wire:
    """The `Database` that the store is given. Tests replace the first four attributes."""

    def __init__(self, real):
        self.delay = lambda: 0.001  # each way
        self.fault = lambda: None  # of the next write
        self.read_fails = lambda: False
        self.committed = lambda: None  # called in the task that wrote, the moment that it is durable
        self.real = real
        self._turn = asyncio.Lock()

    async def fetch(self, sql, *args):
        await asyncio.sleep(self.delay())
        if self.read_fails():
            raise Unavailable("A read failed.")
        rows = self.real.fetch(sql, *args)
        await asyncio.sleep(self.delay())
        return rows

    async def execute(self, sql, *args):
        async with self._writing() as fault:
            if fault == MIDWAY:
                raise Unavailable("A statement failed.")
            return self.real.execute(sql, *args)

    async def atomically(self, work):
        async with self.transaction() as transaction:
            return await work(transaction)

    @asynccontextmanager
    async def transaction(self):
        async with self._writing() as fault:
            with self.real.transaction() as transaction:
                yield _Statements(self, transaction, fault == MIDWAY)
                await asyncio.sleep(self.delay())
                if fault == MIDWAY:
                    raise Unavailable("The commit failed.")

    @asynccontextmanager
    async def _writing(self):
        async with self._turn:
            await asyncio.sleep(self.delay())
            if (fault := self.fault()) == BEFORE:
                raise Unavailable("The bank is down.")
            yield fault
            self.committed()
            await asyncio.sleep(self.delay())
            if fault == AFTER:
                raise Unavailable("The answer to a commit was lost.")


class _Statements:
    """In a doomed transaction each statement may be the one that fails, and if none is, the commit."""

    def __init__(self, wire, transaction, doomed):
        self._wire, self._transaction, self._doomed = wire, transaction, doomed

    def __getattr__(self, method):
        async def statement(*args):
            if self._doomed and self._wire.delay() < self._wire.delay() / 3:
                raise Unavailable("A statement failed.")
            return self._wire.real.wait(getattr(self._transaction, method)(*args))

        return statement

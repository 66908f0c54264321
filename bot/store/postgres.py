"""The PostgreSQL engine. Every write goes through the connection that holds this process's shards.

So a process that has lost its connection, and with it its locks, cannot write until it has them back.
"""

import asyncio
import logging
import re
import time
from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager, nullcontext

from bot.store import shard_locks
from bot.store.database import Row, Shards
from bot.store.engine import Connection, Engine, Transaction, transaction_on
from bot.store.errors import InUse, StoreError, Unavailable
from bot.store.postgres_connection import LONG_ANSWER_SECONDS, PostgresConnection, quoted
from bot.store.postgres_url import Address

log = logging.getLogger(__name__)

POLL_SECONDS = 0.1
# The server takes a moment to free the locks of a connection that has just ended.
GRACE_SECONDS = 0.5


class Postgres(Engine):
    # Tables that belong to an extension, as PostGIS's do, are nobody's data.
    TABLES = """
        SELECT relname FROM pg_class
        WHERE relkind IN ('r', 'p')
            AND relnamespace = (SELECT oid FROM pg_namespace WHERE nspname = current_schema())
            AND NOT EXISTS (SELECT 1 FROM pg_depend WHERE objid = pg_class.oid AND deptype = 'e')
    """
    COLUMNS = """
        SELECT attname FROM pg_attribute
        WHERE attrelid = to_regclass(quote_ident(?)) AND attnum > 0 AND NOT attisdropped AND attgenerated = ''
        ORDER BY attnum
    """
    PARENTS = """
        SELECT relname FROM pg_constraint JOIN pg_class ON pg_class.oid = confrelid
        WHERE conrelid = to_regclass(quote_ident(?))
    """

    def __init__(self, address: Address) -> None:
        super().__init__(address.name)
        self._address = address
        self._write_connection: PostgresConnection | None = None
        self._backend: Row | None = None
        self._idle_readers: list[PostgresConnection] = []
        self._shards: Shards | None = None
        self._claimed_on: Connection | None = None

    async def claim(self, shards: Shards, *, wait: bool) -> None:
        told = False
        while True:
            async with self._writing() as connection:
                if await self._try_claim(connection, shards):
                    self._shards = shards
                    return
            if not wait:
                raise InUse(f"Another Guts Dealer is using the bank at {self.name}. Stop it first.")
            if not told:
                log.warning("Another process is dealing for these shards. Waiting for it to stop.")
                told = True

    async def _try_claim(self, connection: Connection, shards: Shards) -> bool:
        deadline = time.monotonic() + GRACE_SECONDS
        while time.monotonic() < deadline:
            async with transaction_on(connection, write=True) as transaction:
                if await shard_locks.try_claim(transaction, shards):
                    self._claimed_on = connection
                    return True
            await asyncio.sleep(POLL_SECONDS)
        return False

    async def release(self) -> None:
        self._shards = self._claimed_on = None
        await self.execute("SELECT pg_advisory_unlock_all()")

    async def check(self) -> None:
        [(schema, encoding)] = await self.fetch("SELECT current_schema(), current_setting('server_encoding')")
        if schema is None:
            raise StoreError(f"The schema of {self.name} does not exist. Create it with CREATE SCHEMA.")
        if encoding not in ("UTF8", "SQL_ASCII"):
            raise StoreError(f"{self.name} is in {encoding}, which cannot hold players' names. Use UTF8.")

    @asynccontextmanager
    async def migration(self) -> AsyncIterator[Transaction]:
        async with self.transaction() as transaction:
            assert self._write_connection
            self._write_connection.patience = LONG_ANSWER_SECONDS
            await transaction.execute("SET LOCAL lock_timeout = 0; SET LOCAL statement_timeout = 0")
            await shard_locks.wait_to_migrate(transaction)
            await transaction.execute("SET LOCAL lock_timeout = '10s'")
            yield transaction

    def dialect(self, script: str) -> str:
        return re.sub(r"\bWITHOUT\s+ROWID\b", "", script)

    def backed_up(self, version: int) -> AbstractAsyncContextManager[None]:
        """The host backs up PostgreSQL, and this machine's disk may not outlive the day."""
        return nullcontext()

    async def after_copy(self, transaction: Transaction) -> None:
        for (table,) in await transaction.fetch(self.TABLES):
            for (column,) in await transaction.fetch(self.COLUMNS, table):
                serial = await transaction.fetch("SELECT pg_get_serial_sequence(?, ?)", quoted(table), column)
                if sequence := serial[0][0]:
                    await transaction.fetch(
                        f"SELECT setval(CAST(? AS TEXT), GREATEST(MAX({quoted(column)}), 0) + 1, false) "
                        f"FROM {quoted(table)}",
                        sequence,
                    )
            await transaction.execute(f"ANALYZE {quoted(table)}")

    async def _writer(self) -> Connection:
        if not self._write_connection or self._write_connection.lost:
            self._write_connection = await self._connect_writer()
        if self._shards and self._claimed_on is not self._write_connection:
            if not await self._try_claim(self._write_connection, self._shards):
                raise Unavailable(
                    f"Another process took over these shards while the connection to {self.name} was down. "
                    "Nothing is written from here until it stops."
                )
            log.info("Connected to the bank again.")
        return self._write_connection

    async def _connect_writer(self) -> PostgresConnection:
        connection = await PostgresConnection.open(self._address, write=True)
        started = "CAST(EXTRACT(EPOCH FROM backend_start) AS TEXT)"
        try:
            if self._backend:
                # The server may not have noticed that our last connection died, and still holds its locks.
                await connection.fetch(
                    "SELECT pg_terminate_backend(pid) FROM pg_stat_activity "
                    f"WHERE pid = ? AND {started} = ? AND pid <> pg_backend_pid()",
                    self._backend,
                )
            [self._backend] = await connection.fetch(
                f"SELECT pid, {started} FROM pg_stat_activity WHERE pid = pg_backend_pid()"
            )
        except BaseException:
            connection.drop()
            raise
        return connection

    @asynccontextmanager
    async def _reader(self) -> AsyncIterator[Connection]:
        self._refuse_if_closed()
        self._idle_readers = [reader for reader in self._idle_readers if not reader.lost]
        if self._idle_readers:
            connection = self._idle_readers.pop()
        else:
            connection = await PostgresConnection.open(self._address, write=False)
        try:
            yield connection
        finally:
            if self._closed:
                connection.drop()
            else:
                self._idle_readers.append(connection)

    async def _disconnect(self) -> None:
        connections = [self._write_connection, *self._idle_readers]
        self._idle_readers, self._write_connection = [], None
        await asyncio.gather(*(connection.close() for connection in connections if connection))

"""Copying a whole bank from one database to another, of either kind."""

from collections.abc import Callable, Sequence
from contextlib import aclosing
from graphlib import TopologicalSorter

from bot.store.connect import engine_for, no_bank
from bot.store.database import Reader, Shards
from bot.store.engine import Engine, Transaction
from bot.store.errors import StoreError
from bot.store.migrate import HISTORY, Migration, apply, current_version, packaged_migrations, version_of
from bot.store.sql import marks

BATCH_ROWS = 2_000


async def copy_database(
    source: str,
    target: str,
    progress: Callable[[int, int], object] = lambda copied, total: None,
    *,
    move: bool = True,
    migrations: Sequence[Migration] | None = None,
) -> int:
    """Copy one moment of `source` into an empty `target`, all or nothing, and return the number of rows.

    The source is never changed. For a `move` no bot may be dealing from it, since whatever it dealt
    after that moment would be left behind.
    """
    migrations = packaged_migrations() if migrations is None else migrations
    async with engine_for(source, create=False) as old:
        if not await current_version(old, migrations):
            raise no_bank(old.name)
        await old.check()
        if move:
            await old.claim(Shards(), wait=False)
        async with engine_for(target, create=True) as new:
            # Looked at before it is claimed, so that a refused target is not so much as touched.
            await new.check()
            async with new.snapshot() as snapshot:
                await _refuse_data(new, snapshot, migrations)
            await new.claim(Shards(), wait=False)
            async with old.snapshot() as reader, new.migration() as writer:
                await _make_room(new, writer, await version_of(old, reader, migrations), migrations)
                copied = await _copy_rows(old, reader, writer, progress)
                await new.after_copy(writer)
    return copied


async def _refuse_data(engine: Engine, reader: Reader, migrations: Sequence[Migration]) -> None:
    await version_of(engine, reader, migrations)
    for table in await _tables(engine, reader):
        if await reader.fetch(f'SELECT 1 FROM "{table}" LIMIT 1'):
            raise StoreError(
                f"The bank at {engine.name} already has data (in {table}), so nothing was copied. "
                "Copy to a new file or an empty database."
            )


async def _make_room(engine: Engine, writer: Transaction, version: int, known: Sequence[Migration]) -> None:
    """Give the target empty tables in the source's format, whichever format it had."""
    await _refuse_data(engine, writer, known)
    for table in reversed(await _tables(engine, writer)):
        await writer.execute(f'DROP TABLE "{table}"')
    await writer.execute(f"DROP TABLE IF EXISTS {HISTORY}")
    for migration in known:
        if migration.version <= version:
            await apply(engine, writer, migration)
    # Rows that a migration inserts come from the source, like any others.
    for table in reversed(await _tables(engine, writer)):
        await writer.execute(f'DELETE FROM "{table}"')


async def _copy_rows(
    source: Engine, reader: Transaction, writer: Transaction, progress: Callable[[int, int], object]
) -> int:
    tables = await _tables(source, reader)
    total = sum([(await reader.fetch(f'SELECT COUNT(*) FROM "{table}"'))[0][0] for table in tables])
    copied = 0
    progress(copied, total)
    for table in tables:
        columns = [f'"{name}"' for (name,) in await reader.fetch(source.COLUMNS, table)]
        names = ", ".join(columns)
        async with aclosing(reader.batches(f'SELECT {names} FROM "{table}"', BATCH_ROWS)) as batches:
            async for rows in batches:
                await writer.execute_many(f'INSERT INTO "{table}" ({names}) VALUES ({marks(columns)})', rows)
                copied += len(rows)
                progress(copied, total)
    return copied


async def _tables(engine: Engine, reader: Reader) -> list[str]:
    """The bank's tables, each after those that its foreign keys point to."""
    parents = {
        table: {parent for (parent,) in await reader.fetch(engine.PARENTS, table)} - {table}
        for (table,) in sorted(map(tuple, await reader.fetch(engine.TABLES)))
        if table != HISTORY
    }
    return list(TopologicalSorter(parents).static_order())

"""Numbered SQL files that bring a bank up to this version's format, each all or nothing."""

import logging
import re
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import AsyncExitStack
from dataclasses import dataclass
from importlib import resources

from bot.store.database import Reader
from bot.store.engine import Engine, Transaction
from bot.store.errors import StoreError

log = logging.getLogger(__name__)

# The table that lists the migrations applied, and so marks a database as a bank.
HISTORY = "guts_migrations"


@dataclass(frozen=True)
class Migration:
    version: int
    name: str
    sql: str


def packaged_migrations() -> list[Migration]:
    files = sorted((resources.files("bot.store") / "migrations").iterdir(), key=lambda file: file.name)
    return [
        Migration(int(match[1]), match[2], file.read_text(encoding="utf-8"))
        for file in files
        if (match := re.fullmatch(r"(\d{4})_(\w+)\.sql", file.name))
    ]


async def version_of(engine: Engine, reader: Reader, migrations: Sequence[Migration]) -> int:
    """0 for an empty database. Refuses one that is not a bank, or is newer than `migrations`."""
    tables = sorted(name for (name,) in await reader.fetch(engine.TABLES))
    if not tables:
        return 0
    if HISTORY not in tables:
        raise StoreError(
            f"{engine.name} is another program's database (it has a table called {tables[0]!r}), "
            "so it was left alone. Give Guts Dealer a database of its own."
        )
    version: int = (await reader.fetch(f"SELECT COALESCE(MAX(version), 0) FROM {HISTORY}"))[0][0]
    known = max((migration.version for migration in migrations), default=0)
    if version > known:
        raise StoreError(
            f"The bank at {engine.name} is from a newer version of Guts Dealer (format {version}; this "
            f"one reads up to {known}). Upgrade Guts Dealer, or restore a backup from before the upgrade."
        )
    return version


async def current_version(engine: Engine, migrations: Sequence[Migration]) -> int:
    async with engine.snapshot() as snapshot:
        return await version_of(engine, snapshot, migrations)


async def migrate(engine: Engine, migrations: Sequence[Migration]) -> None:
    found = await current_version(engine, migrations)
    for migration in migrations:
        if migration.version <= found:
            continue
        try:
            async with AsyncExitStack() as backup, engine.migration() as transaction:
                # Another process may have got here first.
                version = await version_of(engine, transaction, migrations)
                if migration.version <= version:
                    continue
                if found:
                    await backup.enter_async_context(engine.backed_up(migration.version))
                await apply(engine, transaction, migration)
        except StoreError as error:
            raise type(error)(f"Migration {migration.version} was not applied. {error}") from None
        if found:
            log.info("Upgraded the bank to format %d (%s).", migration.version, migration.name)
        elif not version:
            log.info("Created a new, empty bank at %s", engine.name)


async def apply(engine: Engine, transaction: Transaction, migration: Migration) -> None:
    await transaction.execute(
        f"CREATE TABLE IF NOT EXISTS {HISTORY} (version BIGINT PRIMARY KEY, name TEXT NOT NULL)"
    )
    for statement in _statements(engine.dialect(migration.sql)):
        if re.sub(r"--.*|[\s;]", "", statement):  # asyncpg trips on an empty one.
            await transaction.execute(statement)
    await transaction.execute(f"INSERT INTO {HISTORY} VALUES (?, ?)", migration.version, migration.name)


def _statements(script: str) -> Iterator[str]:
    """Split at the semicolons that are not in a string or a comment."""
    statement = ""
    for piece in script.split(";"):
        statement += piece + ";"
        if sqlite3.complete_statement(statement):
            yield statement
            statement = ""
    yield statement

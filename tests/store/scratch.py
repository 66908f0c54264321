"""A small bank of the tests' own, for checking the engines apart from the real schema."""

import sqlite3
from contextlib import asynccontextmanager, closing
from pathlib import Path

from bot.store.connect import open_database
from bot.store.migrate import Migration

FIRST = Migration(
    1,
    "scratch",
    """
    -- A comment's apostrophe, semicolon; and question mark? They are not SQL.
    CREATE TABLE wallets (
        name TEXT PRIMARY KEY,
        chips BIGINT NOT NULL CONSTRAINT not_overdrawn CHECK (chips >= 0)
    ) WITHOUT ROWID;
    CREATE TABLE hands (
        id BIGSERIAL PRIMARY KEY,
        name TEXT NOT NULL REFERENCES wallets (name) ON DELETE CASCADE,
        cards TEXT DEFAULT 'none; yet?'
    );
    """,
)
PAY = "UPDATE wallets SET chips = chips + ? WHERE name = 'ann'"


@asynccontextmanager
async def opened(location, *later, **options):
    database = await open_database(location, migrations=[FIRST, *later], **options)
    try:
        yield database
    finally:
        await database.close()


async def fill(location):
    async with opened(location) as database:
        await database.execute_many("INSERT INTO wallets VALUES (?, ?)", [("ann", 100), ("bob", 50)])
        await database.execute("INSERT INTO hands (name, cards) VALUES ('ann', 'As Kh')")


async def chips(reader):
    return (await reader.fetch("SELECT chips FROM wallets WHERE name = 'ann'"))[0][0]


def outsider(path):
    """Another program's connection to a SQLite file."""
    return closing(sqlite3.connect(path, isolation_level=None))


def scribble(path):
    """Ruin the last page of a closed SQLite file."""
    with Path(path).open("r+b") as file:
        file.seek(-4096, 2)
        file.write(b"\xff" * 4096)

import asyncio
import logging
from pathlib import Path

import pytest

from bot.store.connect import engine_for, open_database
from bot.store.database import Shards
from bot.store.errors import InUse, StoreError, Violation
from bot.store.migrate import Migration, packaged_migrations
from tests.store.scratch import FIRST, PAY, chips, fill, opened

BONUS = Migration(2, "bonus", "UPDATE wallets SET chips = chips + 1; CREATE TABLE notes (note TEXT)")
REBUILD = Migration(
    2,
    "rebuild",
    """
    CREATE TABLE rebuilt (name TEXT PRIMARY KEY, chips BIGINT NOT NULL CHECK (chips >= 0), note TEXT);
    INSERT INTO rebuilt (name, chips) SELECT name, chips FROM wallets;
    DROP TABLE wallets;
    ALTER TABLE rebuilt RENAME TO wallets;
    """,
)


def backups(location):
    return list(Path(location).parent.glob("backups/*"))


async def test_the_packaged_migrations_are_numbered_without_gaps_and_all_apply(database):
    versions = [migration.version for migration in packaged_migrations()]
    assert versions == list(range(1, max(versions) + 1))
    assert await database.fetch("SELECT version FROM guts_migrations ORDER BY 1") == [(v,) for v in versions]


async def test_only_the_first_opening_says_that_the_bank_is_new(location, caplog):
    caplog.set_level(logging.INFO)
    for _ in range(2):
        async with opened(location) as bank:
            assert caplog.text.count("Created a new") == 1
    assert caplog.text.count(f"The bank is at {bank.name}") == 2


async def test_a_tool_refuses_a_missing_bank_and_makes_none(location, tmp_path):
    for _ in range(2):
        with pytest.raises(StoreError, match="There is no bank at"):
            await open_database(location, create=False)
    assert not list(tmp_path.iterdir())


async def test_an_upgrade_happens_once(location):
    await fill(location)
    for _ in range(2):
        async with opened(location, BONUS) as bank:
            assert await chips(bank) == 101


async def test_processes_that_start_together_make_one_bank(location, caplog):
    caplog.set_level(logging.INFO)
    for bank in await asyncio.gather(*(open_database(location, migrations=[FIRST]) for _ in range(4))):
        await bank.close()
    assert caplog.text.count("Created a new") == 1


async def test_shards_that_start_together_upgrade_once(postgres_location):
    async def start(shard):
        async with opened(postgres_location, BONUS, shards=Shards(3, (shard,))) as bank:
            return await chips(bank)

    await fill(postgres_location)
    assert await asyncio.gather(*map(start, range(3))) == [101] * 3


async def test_a_failed_migration_changes_nothing_and_leaves_no_backup(location, tmp_path):
    await fill(location)
    with pytest.raises(Violation, match="Migration 2 was not applied"):
        async with opened(location, Migration(2, "bad", f"{BONUS.sql}; UPDATE wallets SET chips = -1")):
            pass
    assert not list(tmp_path.glob("backups/*"))
    async with opened(location, BONUS) as bank:
        assert await chips(bank) == 101


async def test_a_migration_may_not_leave_orphans(location):
    await fill(location)
    with pytest.raises(Violation, match="hands"):
        async with opened(location, Migration(2, "orphan", "INSERT INTO hands (name) VALUES ('nobody')")):
            pass


async def test_rebuilding_a_sqlite_table_keeps_the_rows_that_point_to_it(sqlite_location):
    await fill(sqlite_location)
    async with opened(sqlite_location, REBUILD) as bank:
        assert await bank.fetch("SELECT name, cards FROM hands") == [("ann", "As Kh")]
        with pytest.raises(Violation):
            await bank.execute("INSERT INTO hands (name) VALUES ('nobody')")


async def test_sqlite_is_backed_up_before_each_upgrade(sqlite_location):
    await fill(sqlite_location)
    assert backups(sqlite_location) == []
    async with opened(sqlite_location, BONUS, Migration(3, "again", "UPDATE wallets SET chips = 0")):
        before_bonus, before_again = sorted(backups(sqlite_location))
    async with opened(str(before_bonus)) as first, opened(str(before_again), BONUS) as second:
        assert (await chips(first), await chips(second)) == (100, 101)


async def test_a_newer_tool_does_not_upgrade_under_a_running_bot(location):
    await fill(location)
    async with opened(location, shards=Shards()) as running:
        with pytest.raises(InUse, match="An older Guts Dealer"):
            async with opened(location, BONUS, create=False):
                pass
        await running.execute(PAY, 5)
        assert await chips(running) == 105


async def test_a_tool_that_has_upgraded_lets_the_bot_start(location):
    await fill(location)
    async with opened(location, BONUS, create=False), opened(location, BONUS, shards=Shards()) as bot:
        assert await chips(bot) == 101


async def test_a_bank_from_a_newer_version_is_refused(location):
    async with opened(location, BONUS):
        pass
    with pytest.raises(StoreError, match=r"newer version.*format 2.*up to 1"):
        await open_database(location, migrations=[FIRST])


async def test_another_programs_database_is_left_alone(location):
    async with engine_for(location, create=True) as theirs:
        await theirs.execute("CREATE TABLE recipes (name TEXT)")
        with pytest.raises(StoreError, match=r"another program's database.*recipes"):
            await open_database(location, shards=Shards())
        assert await theirs.fetch(theirs.TABLES) == [("recipes",)]

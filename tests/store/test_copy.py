import pytest

from bot.store import copy
from bot.store.connect import open_database
from bot.store.database import Shards
from bot.store.errors import InUse, StoreError, Violation
from bot.store.migrate import Migration
from tests.store.scratch import FIRST, PAY, chips, fill, opened


@pytest.fixture(params=["to sqlite", "to postgres", "from postgres"])
async def ends(request, sqlite_location, tmp_path, monkeypatch):
    monkeypatch.setattr(copy, "BATCH_ROWS", 2)
    if request.param == "to sqlite":
        source, target = sqlite_location, str(tmp_path / "new" / "guts.db")
    elif request.param == "to postgres":
        source, target = sqlite_location, request.getfixturevalue("postgres_location")
    else:
        source, target = request.getfixturevalue("postgres_location"), sqlite_location
    await fill(source)
    return source, target


async def move(source, target, *args, migrations=(FIRST,), **options):
    return await copy.copy_database(source, target, *args, migrations=migrations, **options)


async def contents(location):
    async with opened(location, create=False) as bank:
        return [await bank.fetch(f"SELECT * FROM {table} ORDER BY 1") for table in ("wallets", "hands")]


async def test_every_row_and_constraint_arrives_and_numbering_goes_on(ends):
    source, target = ends
    async with opened(source) as bank:
        await bank.execute_many(
            "INSERT INTO hands (name, cards) VALUES ('bob', ?)", [("A♠",), (None,), ("",)]
        )
    steps = []
    assert await move(source, target, lambda *step: steps.append(step)) == 6
    assert steps == [(0, 6), (2, 6), (4, 6), (6, 6)]
    assert await contents(target) == await contents(source)
    async with opened(target, shards=Shards()) as bank, opened(source, shards=Shards()):
        await bank.execute("INSERT INTO hands (name) VALUES ('bob')")
        assert await bank.fetch("SELECT MAX(id) FROM hands") == [(5,)]
        with pytest.raises(Violation):
            await bank.execute(PAY, -101)


async def test_a_target_with_data_is_left_alone(ends):
    source, target = ends
    async with opened(target) as bank:
        await bank.execute("INSERT INTO wallets VALUES ('cy', 1)")
    with pytest.raises(StoreError, match=r"already has data \(in wallets\)"):
        await move(source, target)
    assert await contents(target) == [[("cy", 1)], []]


async def test_an_empty_target_of_a_newer_format_takes_the_sources_and_is_upgraded_later(ends):
    source, target = ends
    double = Migration(2, "double", "UPDATE wallets SET chips = chips * 2; CREATE TABLE notes (note TEXT)")
    async with opened(target, double):
        pass
    await move(source, target, migrations=[FIRST, double])
    async with opened(target, double) as new, opened(source) as old:
        assert (await chips(new), await chips(old)) == (200, 100)


async def test_an_interrupted_copy_leaves_nothing_and_can_be_run_again(ends):
    def interrupt(copied, total):
        if copied:
            raise InterruptedError

    source, target = ends
    with pytest.raises(InterruptedError):
        await move(source, target, interrupt)
    with pytest.raises(StoreError, match="no bank"):
        await contents(target)
    await move(source, target)
    assert await contents(target) == await contents(source)


@pytest.mark.parametrize("end", [0, 1], ids=["source", "target"])
async def test_a_move_is_refused_while_a_bot_deals_from_either_end(ends, end):
    async with opened(ends[end], shards=Shards(2, (1,))):
        with pytest.raises(InUse, match="Stop it first"):
            await move(*ends)


async def test_a_copy_that_is_no_move_takes_one_moment_of_a_running_bank(ends, monkeypatch):
    source, target = ends
    before, make_room = await contents(source), copy._make_room
    async with opened(source, shards=Shards()) as running:

        async def play_on(*args):
            await running.execute("DELETE FROM wallets WHERE name = 'ann'")
            await make_room(*args)

        monkeypatch.setattr(copy, "_make_room", play_on)
        await move(source, target, move=False)
    assert await contents(target) == before != await contents(source)


async def test_a_missing_source_makes_no_target(tmp_path):
    with pytest.raises(StoreError, match="no bank"):
        await move(str(tmp_path / "typo.db"), str(tmp_path / "new.db"))
    assert not list(tmp_path.iterdir())


async def test_the_real_schema_goes_to_postgres_and_back(sqlite_location, postgres_location, tmp_path):
    async with await open_database(sqlite_location) as bank:
        await bank.execute("INSERT INTO meta VALUES ('motto', 'No guts, no glory')")
    await copy.copy_database(sqlite_location, postgres_location)
    await copy.copy_database(postgres_location, str(tmp_path / "back.db"))
    async with await open_database(str(tmp_path / "back.db"), create=False) as bank:
        assert await bank.fetch("SELECT value FROM meta WHERE name = 'motto'") == [("No guts, no glory",)]

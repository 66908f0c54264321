import pytest

from bot.store import retention
from tests.bank.club import ANN, BOB, CY, DAY, GUILD, OTHER_GUILD, Club


def everything(guild):
    return True


@pytest.fixture
async def busy(club, monkeypatch):
    """A server with rows in every table that has a guild_id."""
    monkeypatch.setattr(retention, "BATCH", 25)
    table = await club.table(ANN, BOB)
    for _ in range(30):
        await table.hand(ANN, BOB, deal="proof")
    await table.close()
    await club.store.tables.retire(table.id, "remains")
    await club.bank.boards.end_season(GUILD, 1)
    await club.bank.options.save_game(GUILD, "ours", "{}", default=True)
    await club.bank.set_preferences(GUILD, ANN, dms=False)
    await club.bank.accounts.delete(GUILD, CY)
    for name in await club.dump():
        columns = [column for (column,) in await club.database.fetch(club.database.COLUMNS, name)]
        assert "guild_id" not in columns or name in await club.mentions(GUILD)
    return club


async def test_old_cards_go_and_the_books_stay(busy):
    running = await busy.table(ANN, BOB)
    await running.save(deal="still needed")
    busy.now += 30 * DAY
    await running.hand(BOB, ANN)
    before = await busy.dump()
    await busy.bank.housekeeping(everything)
    assert await busy.dump() == before

    busy.now += 1
    await busy.bank.housekeeping(everything)
    after = await busy.dump()
    pruned = {name: len(rows) for name, rows in after.items() if rows != before[name]}
    assert pruned == {"hands": 1, "hands_played": 2, "deals": 1, "tables": 1}


async def test_a_server_is_erased_30_days_after_the_bot_is_removed(busy):
    other = Club(busy.database, OTHER_GUILD)
    await other.enrol(ANN)
    await busy.bank.server_removed(GUILD)
    busy.now += 30 * DAY - 1
    await busy.bank.server_removed(GUILD)
    await busy.bank.housekeeping(everything)
    busy.now += 1
    await busy.bank.housekeeping(lambda guild: guild != GUILD)
    assert await busy.wallet(ANN) == 5_300
    await busy.bank.housekeeping(everything)
    assert await busy.mentions(GUILD) == set()
    assert await other.wallet(ANN) == 5_000


async def test_removals_and_returns_while_the_bot_was_off_are_noticed(club):
    for guild in OTHER_GUILD, 3:
        await club.bank.enrol(guild, ANN, "Ann")
    await club.bank.server_removed(GUILD)
    await club.bank.servers_present([GUILD], lambda guild: guild != 3)
    club.now += 31 * DAY
    await club.bank.housekeeping(everything)
    assert set(await club.store.retention.servers()) == {GUILD, 3}


async def test_a_return_in_mid_erasure_starts_clean(busy):
    await busy.bank.server_removed(GUILD)
    await busy.database.execute("UPDATE servers SET erasing = 1")
    await busy.database.execute("DELETE FROM results")
    assert await busy.problems() == []
    await busy.bank.server_returned(GUILD)
    assert await busy.mentions(GUILD) == set()

import pytest

from bot.store import retention
from bot.store.errors import Unavailable
from bot.store.league import Holder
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
    finished = await club.tournament(ANN, BOB, fee=0)
    await finished.finish(ANN, BOB)
    await (await club.tournament(ANN, fee=0)).report("round 1", "stacks")
    await club.store.league.note_holder(GUILD, Holder(ANN, 5, finished.id))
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
    await busy.bank.housekeeping(everything)
    before = await busy.dump()
    assert len(before["hands"]) == 31

    busy.now += 1
    await busy.bank.housekeeping(everything)
    after = await busy.dump()
    pruned = {name: len(rows) for name, rows in after.items() if rows != before[name]}
    assert pruned == {
        "hands": 1,
        "hands_played": 2,
        "deals": 1,
        "tables": 1,
        "tournaments": 1,
        "tournament_people": 2,
    }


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


async def periods_in(club, table):
    rows = await club.database.fetch(f"SELECT DISTINCT period FROM {table} WHERE guild_id = ?", club.guild)
    return sorted(period for (period,) in rows)


async def test_standings_are_kept_for_this_week_this_month_and_last_month(club, monkeypatch):
    monkeypatch.setattr(retention, "BATCH", 25)
    other = Club(club.database, OTHER_GUILD)
    await other.enrol(ANN, BOB)
    await other.play(ANN, BOB)
    for days in 0, 7, 30:  # to 31 January
        club.now += days * DAY
        await club.play(ANN, BOB)
    await club.bank.boards.end_season(GUILD, 1)
    for kept in ["2026-12", "2027-01", "2027-W04"], ["2027-01"]:
        await club.bank.housekeeping(lambda guild: guild == GUILD)
        assert await periods_in(club, "standings") == await periods_in(club, "ranks") == [*kept, "all", "s1"]
        assert await club.problems() == []
        club.now += DAY
    assert "2026-W52" in await periods_in(other, "standings")


async def test_the_audit_passes_a_pruning_that_was_cut_short_and_misses_no_kept_period(club, monkeypatch):
    await club.play(ANN, BOB)
    club.now += 14 * DAY
    await club.play(ANN, BOB)

    async def cut_short(sql, *args):
        await club.database.execute("DELETE FROM standings WHERE period = '2026-W52' AND user_id = ?", ANN)
        raise Unavailable

    monkeypatch.setattr(club.store.retention, "_in_batches", cut_short)
    with pytest.raises(Unavailable):
        await club.store.retention.prune_standings(GUILD, club.now)
    monkeypatch.undo()
    assert await club.problems() == []
    await club.bank.housekeeping(everything)
    assert await club.mentions("2026-W52") == set()

    for period in "2026-12", "2027-01", "2027-W01":
        hide = "UPDATE standings SET guild_id = -guild_id WHERE period = ?"
        await club.database.execute(hide, period)
        assert f"hands ({period}) is nothing" in "\n".join(await club.problems())
        await club.database.execute(hide, period)

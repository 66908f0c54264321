"""What the rest of the bank makes of tournaments."""

import json

import pytest

from bot.game.errors import Refusal
from bot.store import deletion, jobs
from bot.store.backup import backup
from bot.store.connect import open_database
from bot.store.league import Holder, Trophies
from tests.bank.club import ADMIN, ANN, BOB, CY, GUILD, Club


async def test_a_held_fee_counts_on_the_board_and_against_the_rescue(club):
    await club.bank.options.change(GUILD, daily_chips=0)
    await club.tournament(ANN, fee=5_000)
    await club.table(BOB)
    ann = await club.bank.player(GUILD, ANN)
    assert (ann.wallet, ann.at_tables, ann.in_tournaments, ann.total) == (0, 0, 5_000, 5_000)
    assert (await club.bank.player(GUILD, BOB)).in_tournaments == 0
    assert (1, "Ann", 5_000) in await club.board()
    with pytest.raises(Refusal, match="only to players who have fewer"):
        await club.bank.chips.daily(GUILD, ANN)


async def test_a_reset_waits_for_every_tournament_and_fresh_wallets_for_those_with_fees(club):
    paid, free = await club.tournament(ANN, BOB), await club.tournament(ANN, fee=0)
    with pytest.raises(Refusal, match="1 tournament holds entry fees"):
        await club.bank.boards.end_season(GUILD, 1, fresh_wallets=True)
    await paid.finish(ANN, BOB)
    await club.bank.boards.end_season(GUILD, 1, fresh_wallets=True)
    with pytest.raises(Refusal, match="1 tournament unfinished"):
        await club.bank.admin.reset(GUILD)
    await free.cancel()
    await club.bank.admin.reset(GUILD)
    assert await club.mentions(GUILD) == {"servers"}


async def test_a_tournament_counts_wholly_for_the_season_that_it_ends_in(club):
    cup = await club.tournament(ANN, BOB)
    assert not (await club.bank.boards.end_season(GUILD, 1)).podiums
    await cup.finish(BOB, ANN)
    for measure in "chips", "profit":
        assert await club.board(measure, "season") == [(1, "Bob", 100), (2, "Ann", -100)]
    await club.bank.boards.end_season(GUILD, 2)
    assert (await club.bank.accounts.stats(GUILD, BOB)).trophies == Trophies(1, (1, 0, 0), 2, (2,))
    assert (await club.bank.accounts.stats(GUILD, ANN)).trophies == Trophies(1, (0, 0, 0), 1, ())


@pytest.mark.parametrize("fee", [0, 100])
async def test_an_entrant_or_a_host_can_be_deleted_only_after_the_end_and_leaves_no_trace(
    club, fee, monkeypatch
):
    monkeypatch.setattr(jobs, "SLICE", 1)
    cup, damaged = await club.tournament(ANN, BOB, fee=fee), await club.tournament(ANN, fee=fee)
    await club.store.tournaments.refund(GUILD, damaged.id, club.now)
    await club.store.tournaments.note_messages(cup.id, f"told {ANN}")
    for person in ANN, ADMIN:
        with pytest.raises(Refusal, match="is not over"):
            await club.bank.accounts.delete(GUILD, person)
    await cup.finish(ANN, BOB)
    await club.store.league.note_holder(GUILD, Holder(ANN, 5, cup.id))
    with pytest.raises(Refusal, match="is not over"):
        await club.bank.accounts.delete(GUILD, ANN)

    club.now += deletion.RESULT_SECONDS
    await club.bank.accounts.delete(GUILD, ANN)
    assert await club.mentions(ANN) == await club.mentions("Ann") == await club.mentions(ADMIN) == set()
    assert [(p.player, p.place) for p in await club.store.tournaments.placings(GUILD, cup.id)] == [
        (-1, 1),
        (BOB, 2),
    ]
    assert await club.board("points") == [(1, "Bob", 1)]
    assert not await club.store.league.note_holder(GUILD, Holder(ANN, 5))


async def test_somebody_who_withdrew_can_be_deleted_and_the_rest_play_on(club):
    cup = await club.tournament(ANN, BOB, CY)
    await cup.withdraw(CY)
    await club.bank.accounts.delete(GUILD, CY)
    assert (await club.mentions(CY), await club.problems()) == (set(), [])
    await cup.finish(ANN, BOB)
    assert await club.wallet(ANN) == 5_100


async def test_both_exports_have_the_fees_and_the_places(club):
    cup = await club.tournament(ANN, BOB)
    await cup.finish(ANN, BOB)
    own = json.loads((await club.bank.accounts.export(GUILD, ANN)).data)
    reason = own["ledger"]["columns"].index("reason")
    assert [row[reason] for row in own["ledger"]["rows"]] == ["prize", "fee-spent", "fee", "opening"]
    assert [row[2:] for row in own["placings"]["rows"]] == [[cup.id, ANN, 1, 2, 100, 200, 2, 1, 0]]
    assert own["tournaments"]["rows"] == [[cup.id, 7, "Friday", "closed"]]
    assert str(BOB) not in repr(own)
    placings = (await club.bank.admin.export(GUILD, "placings")).data.decode().splitlines()
    assert placings[2].endswith(f"{cup.id},{BOB},2,2,100,0,1,1,0")


@pytest.mark.parametrize(
    ("table", "column", "finding"),
    [
        ("placings", "prize", "as its `prize`"),
        ("placings", "fee", "as its `fee`"),
        ("placings", "points", "in points (all)"),
        ("results", "net", "the results of"),
        ("accounts", "balance", "the stack of"),
    ],
)
async def test_the_audit_finds_a_wrong_figure(club, table, column, finding):
    await (await club.tournament(ANN, BOB)).finish(ANN, BOB)
    await club.tournament(ANN)
    change = f"UPDATE {table} SET {column} = {column} + ? WHERE user_id = ?"
    await club.database.execute(change, 1, ANN)
    assert finding in "\n".join(await club.problems())
    await club.database.execute(change, -1, ANN)


async def test_a_tournament_carries_on_from_a_backup(club, location, tmp_path):
    cup = await club.tournament(ANN, BOB)
    await cup.report("1:1", "stacks")
    await backup(location, tmp_path / "copy.db")
    copy = await open_database(str(tmp_path / "copy.db"))
    try:
        cup.club = restored = Club(copy)
        assert await restored.store.tournaments.reports(GUILD, cup.id) == {"1:1": "stacks"}
        await cup.finish(ANN, BOB)
        assert (await restored.wallet(ANN), await restored.problems()) == (5_100, [])
    finally:
        await copy.close()

import asyncio
from dataclasses import replace

import pytest

from bot.game.chips import Score
from bot.store import Store
from bot.store.errors import ChannelTaken, Conflict, Overdrawn, Violation
from bot.store.tables import HandRow
from tests.bank.club import ANN, BOB, CY, GUILD, OTHER_GUILD, Club, buy_in, cash_out, pay, win


@pytest.fixture
async def club(database):
    club = Club(database)
    await club.enrol(ANN, BOB, CY)
    yield club
    assert await club.problems() == []


async def test_a_channel_has_one_open_table(club):
    first = await club.table(ANN, channel=7)
    with pytest.raises(ChannelTaken):
        await club.table(BOB, channel=7)
    with pytest.raises(Conflict):
        await club.store.tables.save(replace(first.row(), revision=0), at=club.now)
    assert await club.wallet(BOB) == 5_000
    await first.close()
    await club.table(BOB, channel=7)


async def test_of_two_moves_on_one_revision_only_one_counts(club):
    table = await club.table(ANN)
    saves = [club.store.tables.save(table.row(), at=club.now, transfers=[buy_in(BOB, 100)]) for _ in "12"]
    outcomes = await asyncio.gather(*saves, return_exceptions=True)
    assert {type(outcome) for outcome in outcomes} == {type(None), Conflict}
    assert await club.wallet(BOB) == 4_900


async def test_a_closed_table_or_another_servers_cannot_be_saved(club):
    table = await club.table(ANN)
    with pytest.raises(Conflict):
        await club.store.tables.save(replace(table.row(), guild_id=OTHER_GUILD), at=club.now)
    await table.close()
    with pytest.raises(Conflict):
        await table.save()


@pytest.mark.parametrize(
    ("transfers", "error"),
    [
        ([buy_in(BOB, 5_001)], Overdrawn),
        ([pay(ANN, 1_001)], Overdrawn),
        ([win(ANN, 10), pay(ANN, 10)], Overdrawn),
        ([buy_in(404, 1)], Overdrawn),
        ([buy_in(ANN, -5)], Violation),
    ],
)
async def test_a_move_that_cannot_be_paid_for_saves_nothing(club, transfers, error):
    table = await club.table(ANN)
    before = await club.dump()
    with pytest.raises(error):
        await table.save(*transfers, scores=[Score(ANN, 1, 5)], hand=HandRow(1, "", (ANN,)), deal="x")
    assert await club.dump() == before


async def test_the_database_itself_refuses_an_overdraft(club):
    with pytest.raises(Violation):
        await club.database.execute("UPDATE accounts SET balance = -1 WHERE user_id = ?", ANN)


async def test_a_table_closes_only_when_empty_and_leaves_no_accounts(club):
    table = await club.table(ANN, BOB)
    with pytest.raises(Violation, match="1,000 chips"):
        await table.save(cash_out(ANN, 1_000), is_open=False)
    await table.close()
    assert not await club.database.fetch("SELECT * FROM accounts WHERE table_id <> 0")


async def test_a_click_is_one_statement(club):
    class OnlyExecute:
        calls = 0

        async def execute(self, *args):
            self.calls += 1
            return await club.database.execute(*args)

    table, database = await club.table(ANN), OnlyExecute()
    await club.store.tables.note_messages(table.id, "[1]")
    await Store(database).tables.save(table.row(state="clicked"), at=club.now)
    assert database.calls == 1
    assert await club.store.tables.get(GUILD, table.id) == replace(table.row(state="clicked"), messages="[1]")


async def test_a_table_is_loaded_until_it_is_retired(club):
    tables = club.store.tables
    table = await club.table(ANN, BOB)
    for deal in "first", "second":
        await table.hand(ANN, BOB, deal=deal)
    await tables.retire(table.id, "too soon")
    await table.close()
    assert [(row.id, row.open, row.state) for row in await tables.unretired()] == [(table.id, False, "{}")]
    assert await tables.audited(GUILD, 5) == []

    await tables.retire(table.id, "remains")
    await tables.retire((await club.play(ANN, BOB)).id, "no proof")
    row = await tables.get(GUILD, table.id)
    assert (row.retired, row.state, await tables.unretired()) == (True, "remains", [])
    assert await tables.audited(GUILD, 5) == [(table.id, table.channel, club.now)]
    assert await tables.deals(GUILD, table.id) == ["first", "second"]
    assert await tables.get(OTHER_GUILD, table.id) is None
    assert await tables.deals(OTHER_GUILD, table.id) == await tables.audited(OTHER_GUILD, 5) == []


async def test_history_is_newest_first_by_channel_or_player(club):
    first, second = await club.play(ANN, BOB, hands=2), await club.play(BOB, CY)

    async def found(guild=GUILD, **filters):
        hands = await club.store.tables.hands(guild, limit=9, **filters)
        return [(hand.table_id, hand.record[:6]) for hand in hands]

    assert await found() == [(second.id, "hand 1"), (first.id, "hand 2"), (first.id, "hand 1")]
    assert await found(player=CY) == await found(channel_id=second.channel) == [(second.id, "hand 1")]
    assert await found(player=BOB, channel_id=first.channel, skip=1) == [(first.id, "hand 1")]
    assert await found(OTHER_GUILD) == []


async def test_a_refund_returns_stacks_and_shares_the_pot_with_those_still_seated(club):
    table = await club.table(ANN, BOB, CY, stack=100)
    await table.hand(CY, ANN, 10)
    await table.save(cash_out(CY, 110), pay(ANN, 90, "bet"), pay(BOB, 11, "bet"))
    await club.store.tables.refund(OTHER_GUILD, table.id, club.now)
    assert await club.wallet(ANN) == 4_900

    for _ in "12":
        await club.store.tables.refund(GUILD, table.id, club.now)
        assert await club.bank.wallets(GUILD, [ANN, BOB, CY]) == {ANN: 4_951, BOB: 5_039, CY: 5_010}
    assert await club.board("profit") == [(1, "Bob", 39), (2, "Cy", 10), (3, "Ann", -49)]
    row = await club.store.tables.get(GUILD, table.id)
    assert (row.open, row.state, await club.store.tables.unretired()) == (False, "{}", [])


async def test_a_practice_table_needs_no_accounts(club):
    club.guild = OTHER_GUILD
    table = await club.table()
    await table.save()
    await club.store.tables.refund(OTHER_GUILD, table.id, club.now)
    assert await club.mentions(OTHER_GUILD) == {"servers", "tables"}


async def test_one_caller_sees_a_fact_change(club):
    meta = club.store.meta
    for value in "old", "new":
        assert sorted(await asyncio.gather(*(meta.swap("tree", value) for _ in "123"))) == [
            False,
            False,
            True,
        ]
    await meta.forget("tree")
    assert await meta.swap("tree", "new")

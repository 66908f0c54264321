import pytest

from bot.store.errors import Conflict, Overdrawn, Violation
from bot.store.tournaments import Payment, Placing
from tests.bank.club import ADMIN, ANN, BOB, CY, GUILD, OTHER_GUILD, Club


@pytest.fixture
async def club(database):
    club = Club(database)
    await club.enrol(ANN, BOB, CY)
    yield club
    assert await club.problems() == []


async def test_fees_are_held_and_then_paid_out_once(club):
    cup = await club.tournament(ANN, BOB, CY)
    await cup.withdraw(CY)
    ann = await club.bank.player(GUILD, ANN)
    assert (ann.wallet, ann.total, await club.wallet(CY)) == (4_900, 5_000, 5_000)
    assert await club.problems() == []

    await cup.finish(BOB, ANN)
    cup.revision -= 1
    with pytest.raises(Conflict):
        await cup.finish(BOB, ANN)
    assert await club.board() == [(1, "Bob", 5_100), (2, "Cy", 5_000), (3, "Ann", 4_900)]
    assert await club.board("profit") == [(1, "Bob", 100), (2, "Ann", -100)]
    assert await club.board("hands") == []
    assert await club.store.tournaments.placings(GUILD, cup.id) == [
        Placing(BOB, 1, 2, 100, 200, 2, league=True),
        Placing(ANN, 2, 2, 100, 0, 1, league=True),
    ]


async def test_a_move_that_does_not_add_up_changes_nothing(club):
    cup = await club.tournament(ANN, BOB)
    before = await club.dump()
    for error, payments, is_open in (
        (Overdrawn, [Payment("fee", CY, 5_001)], True),
        (Overdrawn, [Payment("fee", ADMIN, 0)], True),
        (Violation, [Payment("refund", CY, 100)], True),
        (Violation, [Payment("prize", ANN, 199)], False),
        (Violation, [Payment("prize", ANN, 201)], False),
        (Violation, [Payment("refund", ANN, 100)], False),
    ):
        with pytest.raises(error):
            await cup.save(*payments, is_open=is_open)
    assert await club.dump() == before


async def test_one_is_unfinished_until_its_end_has_been_shown(club):
    tournaments = club.store.tournaments
    won, cancelled = await club.tournament(ANN, BOB), await club.tournament(ANN)
    await tournaments.note_messages(won.id, "notes")
    await tournaments.retire(won.id)
    await won.finish(ANN, BOB)
    await cancelled.cancel()
    assert [(row.open, row.messages) for row in await tournaments.unfinished()] == [
        (False, "notes"),
        (False, ""),
    ]

    await tournaments.retire(won.id, "remains")
    assert [row.id for row in await tournaments.unfinished()] == [cancelled.id]
    (past,) = await tournaments.recent(GUILD, 5)
    assert (past.name, past.state, past.messages, past.closed_at) == ("Friday", "remains", "", club.now)
    assert await tournaments.get(GUILD, won.id) == past
    assert await tournaments.get(OTHER_GUILD, won.id) is None


async def test_a_table_reports_once_and_only_to_a_tournament_that_is_open(club):
    cup = await club.tournament(ANN, BOB)
    await cup.report("1:1", "first")
    await cup.report("1:1", "again")
    assert await club.store.tournaments.reports(GUILD, cup.id) == {"1:1": "first"}
    await cup.cancel()
    await cup.report("1:2", "late")
    assert await club.store.tournaments.reports(GUILD, cup.id) == {}


async def test_an_unreadable_one_is_refunded_from_the_ledger(club):
    cup = await club.tournament(ANN, BOB, CY)
    await cup.withdraw(CY)
    for _ in range(2):
        await club.store.tournaments.refund(GUILD, cup.id, club.now)
    assert [await club.wallet(player) for player in (ANN, BOB, CY)] == [5_000] * 3
    assert await club.store.tournaments.unfinished() == []
    with pytest.raises(Conflict):
        await cup.finish(ANN, BOB)

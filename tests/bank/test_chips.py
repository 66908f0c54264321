import asyncio

import pytest

from bot.game.errors import Refusal
from tests.bank.club import ANN, BOB, CY, DAY, GUILD, OTHER_GUILD, snowflake


async def successes(*attempts):
    outcomes = await asyncio.gather(*attempts, return_exceptions=True)
    assert all(isinstance(outcome, Refusal) for outcome in outcomes if isinstance(outcome, Exception))
    return sum(not isinstance(outcome, Refusal) for outcome in outcomes)


@pytest.fixture
async def regulars(club):
    """Ann and Bob have played enough to give, and are back at 5,000."""
    await club.play(ANN, BOB, hands=10)
    await club.play(BOB, ANN, hands=10)
    return club


async def test_starting_chips_come_once_in_each_server(club):
    players = await asyncio.gather(*(club.bank.enrol(OTHER_GUILD, ANN, "Annie") for _ in "123"))
    assert [player.wallet for player in players] == [5_000] * 3
    await club.bank.enrol(GUILD, BOB, "Robert")
    assert await club.bank.names(GUILD, [ANN, BOB, 404]) == {ANN: "Ann", BOB: "Robert"}
    assert await club.bank.wallets(GUILD, [BOB, 404]) == {BOB: 5_000, 404: 0}


async def test_a_known_player_is_enrolled_without_a_write(club):
    async with club.database.transaction():
        assert (await club.bank.enrol(GUILD, ANN, "Ann")).total == 5_000


async def test_daily_chips_come_once_a_utc_day(club):
    assert await successes(*(club.bank.chips.daily(GUILD, ANN) for _ in "1234")) == 1
    club.now += DAY // 2 - 1
    with pytest.raises(Refusal, match="in 1 minute,"):
        await club.bank.chips.daily(GUILD, ANN)
    club.now += 1
    daily = await club.bank.chips.daily(GUILD, ANN)
    assert (daily.amount, daily.wallet, daily.next_at, daily.rescue) == (500, 6_000, club.now + DAY, False)


@pytest.mark.parametrize(("settings", "seat"), [({"daily_chips": 0}, 50), ({"ante": 1_000}, 5_000)])
async def test_a_broke_player_gets_enough_to_sit(club, settings, seat):
    await club.bank.options.change(GUILD, **settings)
    await club.take(ANN, 4_997)
    daily = await club.bank.chips.daily(GUILD, ANN)
    assert (daily.wallet, daily.rescue, await club.wallet(ANN)) == (seat, True, seat)


async def test_chips_at_a_table_do_not_make_a_player_broke_nor_a_refusal_use_up_the_day(club):
    await club.bank.options.change(GUILD, daily_chips=0)
    table = await club.table(ANN, BOB, stack=5_000)
    with pytest.raises(Refusal, match="fewer than 50"):
        await club.bank.chips.daily(GUILD, ANN)
    await table.hand(BOB, ANN, 5_000)
    assert (await club.bank.chips.daily(GUILD, ANN)).amount == 50


@pytest.mark.parametrize(
    ("giver", "receiver", "amount", "options", "words"),
    [
        (ANN, BOB, -5, {}, "from 1 to"),
        (ANN, BOB, 0, {}, "from 1 to"),
        (ANN, BOB, 2**53, {}, "from 1 to"),
        (ANN, ANN, 5, {}, "somebody else"),
        (ANN, BOB, 5, {"to_bot": True}, "Bots"),
        (ANN, 404, 5, {}, "They have no account"),
        (404, ANN, 5, {}, "You have no chips"),
        (CY, ANN, 5, {}, "played 20 hands"),
        (ANN, BOB, 1_001, {}, "1,000 chips a day"),
    ],
)
async def test_a_bad_gift_moves_nothing(regulars, giver, receiver, amount, options, words):
    before = await regulars.dump()
    with pytest.raises(Refusal, match=words):
        await regulars.give(giver, receiver, amount, **options)
    assert await regulars.dump() == before


async def test_gifts_can_be_turned_off(regulars):
    await regulars.bank.options.change(GUILD, gifts=False)
    with pytest.raises(Refusal, match="turned off"):
        await regulars.give(ANN, BOB, 5)


async def test_a_doubled_gift_counts_once_and_never_as_profit(regulars):
    cause = snowflake()
    assert await successes(*(regulars.give(ANN, BOB, 300, cause=cause) for _ in "12")) == 1
    assert await regulars.bank.wallets(GUILD, [ANN, BOB]) == {ANN: 4_700, BOB: 5_300}
    assert await regulars.board("profit") == [(1, "Ann", 0), (1, "Bob", 0)]


async def test_racing_gifts_reach_neither_the_stack_nor_below_zero(regulars):
    await regulars.table(ANN, stack=4_900)
    assert await successes(regulars.give(ANN, BOB, 100), regulars.give(ANN, CY, 100)) == 1
    ann = await regulars.bank.player(GUILD, ANN)
    assert (ann.wallet, ann.at_tables) == (0, 4_900)


async def test_the_cap_holds_under_a_race_and_lifts_at_midnight(regulars):
    assert await successes(*(regulars.give(ANN, BOB, 400) for _ in "1234")) == 2
    await regulars.give(BOB, ANN, 1_000)
    assert (await regulars.give(ANN, CY, 200)).left_today == 0
    regulars.now += DAY // 2
    assert (await regulars.give(ANN, CY, 1)).left_today == 999


async def test_a_crowd_cannot_funnel_chips_to_one_player(club):
    await club.enrol(1, 2, 3, 4)
    await club.play(1, 2, hands=20)
    await club.play(3, 4, hands=20)
    assert await successes(*(club.give(giver, CY, 1_000) for giver in (1, 2, 3, 4))) == 3
    assert await club.wallet(CY) == 8_000

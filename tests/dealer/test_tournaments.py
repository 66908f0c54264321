"""Tournaments on the real dealer and database."""

import asyncio
from dataclasses import replace

import pytest

from bot.dealer.stored import Plan
from bot.dealer.tournament_terms import terms_for
from bot.dealer.tournaments import MOST_FOR_A_HOST, MOST_IN_A_SERVER
from bot.game import moves
from bot.game.errors import Refusal
from bot.game.rules import Rules, Stakes
from bot.game.tournament.engine import Move
from tests.dealer.hall import CHANNEL, PLAYERS, Hall
from tests.dealer.parlour import ANN, BOB, GUILD, OTHER_GUILD, everywhere, together
from tests.dealer.virtual import virtual
from tests.dealer.wire import real_database

WEEK = 7 * 86400


@pytest.fixture
def hall(sqlite_location):
    with real_database(sqlite_location) as real:
        hall = Hall(real)
        yield hall
        assert hall.problems() == []


async def play_out(hall, live):
    async with asyncio.timeout(3600):
        while not live.retired:
            await hall.play()
            await asyncio.sleep(3)


@virtual
async def test_its_hands_are_in_the_history_and_its_places_are_kept(hall):
    live = await hall.started(5, rounds=2, hands=2, name="Friday")
    assert sorted(table.channel_id for table in hall.dealer.tables()) == [CHANNEL + 1, CHANNEL + 2]
    await play_out(hall, live)
    past = await hall.archive.tournament(GUILD, live.id)
    assert [(p.player, p.prize) for p in past.placings[:1]] == [(live.standings()[0].entrant.player, 325)]
    assert (past.name, past.names[PLAYERS[1]]) == ("Friday", "Player 1")
    assert await hall.archive.tournaments(GUILD) == [(live.id, CHANNEL, "Friday", past.ended_at)]
    assert await hall.archive.tournament(OTHER_GUILD, live.id) is None
    replay = await hall.archive.replay(GUILD, PLAYERS[1], None, 1)
    assert (replay.in_tournament, replay.share, replay.hand.number) == (True, 0, 1)
    assert sum(await hall.wallets(*PLAYERS[:5])) == 25_000


@virtual
async def test_a_doubled_enter_takes_one_fee_and_a_short_wallet_none(hall):
    live = await hall.create(fee=3000)
    first, second = await together(live.enter(BOB, "Bob"), live.enter(BOB, "Bob"))
    assert (first, str(second)) == (None, "You have already entered this tournament.")
    with pytest.raises(Refusal, match=r"your wallet has 2,000\. .*/chips daily"):
        await (await hall.create(fee=3000)).enter(BOB, "Bob")
    assert await hall.wallets(BOB) == [2000]


@virtual
async def test_the_limits_hold_when_many_create_at_once(hall):
    refused = await together(*(hall.create() for _ in range(MOST_FOR_A_HOST + 1)))
    assert "You're at your limit of 3" in str(refused[-1])
    refused = await together(*(hall.create(starts_in=900, weekly_in="UTC") for _ in range(MOST_IN_A_SERVER)))
    assert "This server is at its limit of 10" in str(refused[-1])
    assert len(hall.tournaments.unfinished(GUILD)) == MOST_IN_A_SERVER
    assert await hall.create(guild=OTHER_GUILD)
    with pytest.raises(Refusal, match="needs a start time"):
        await hall.create(weekly_in="UTC")


@virtual
async def test_the_usual_fee_is_ten_antes_within_the_highest_buy_in(hall):
    plan, policy = Plan(Rules(), Stakes(50, 5000, 30, 8)), await hall.bank.policy(GUILD)
    assert terms_for(plan, policy).fee == 100
    assert terms_for(plan, replace(policy, highest_buy_in=60)).fee == 60
    terms = terms_for(plan, policy, name=" Friday\n\0night", entry=0)
    assert (terms.fee, terms.name, terms.timer) == (0, "Friday night", 30)


@virtual
async def test_its_tables_are_outside_the_limits_on_tables(hall):
    hall.build(tables_per_server=1, tables_per_player=1)
    await hall.started(5)
    await hall.dealer.join(await hall.lobby(ANN), PLAYERS[0], "Player 0")
    assert len(hall.dealer.tables(GUILD)) == 3


@virtual
async def test_one_timer_reminds_starts_and_cancels(hall):
    later, sooner = await hall.create(2, starts_in=7200), await hall.create(2, starts_in=1000)
    idle = await hall.create(2)
    await asyncio.sleep(401)
    assert (sooner.state.reminded, later.state.reminded) == (True, False)
    await asyncio.sleep(600)
    assert (sooner.state.phase, later.state.phase) == ("playing", "sign-up")
    await asyncio.sleep(2601)
    assert (sooner.state.ending, idle.state.ending, later.state.phase) == ("unattended", "idle", "sign-up")


@pytest.mark.parametrize(("late", "ending"), [(1790, "unattended"), (1810, "missed")])
@virtual
async def test_a_start_that_the_bot_was_down_for(hall, late, ending):
    live = await hall.create(2, starts_in=100, rounds=1, hands=1)
    await hall.restart(down_for=100 + late)
    await asyncio.sleep(100)
    assert hall.board.ended[live.id].ending == ending
    assert await hall.wallets(*PLAYERS[:2]) == [5000, 5000]


@virtual
async def test_it_does_not_start_while_the_bot_cannot_hear(hall):
    live = await hall.create(2, starts_in=100)
    hall.tournaments.hold(everywhere)
    await asyncio.sleep(500)
    assert live.state.phase == "sign-up"
    hall.tournaments.resume(everywhere)
    await asyncio.sleep(1)
    assert live.table_of(PLAYERS[0]).view().phase == "lobby"


@virtual
async def test_another_shards_tournament_is_left_alone(hall):
    await hall.create(2, starts_in=100)
    await hall.restart(owns=lambda guild_id: guild_id != GUILD)
    await asyncio.sleep(200)
    assert (hall.tournaments.unfinished(), hall.dealer.tables()) == ([], [])


@virtual
async def test_a_series_goes_on_weekly_until_three_draw_nobody(hall):
    first = await hall.create(2, starts_in=100, weekly_in="UTC", rounds=1, hands=1)
    await asyncio.sleep(5 * WEEK)
    held = list(hall.board.ended.values())
    assert [round(each.starts_at - first.state.starts_at) for each in held] == [0, WEEK, 2 * WEEK, 3 * WEEK]
    assert hall.tournaments.unfinished() == []


@virtual
async def test_live_standings_have_the_stacks_of_tables_in_play(hall):
    live = await hall.started(3)
    await hall.play(absent=PLAYERS[2:])
    await asyncio.sleep(61)
    await hall.play()
    assert [(s.entrant.player, s.entrant.stack, s.place) for s in live.standings()] == [
        (PLAYERS[0], 1020, 1),
        (PLAYERS[1], 990, 2),
        (PLAYERS[2], 990, 2),
    ]


@virtual
async def test_withdrawing_reaches_the_table(hall):
    live = await hall.started(3)
    await live.move(Move("withdraw", PLAYERS[0]))
    assert not live.table_of(PLAYERS[1]).seats(PLAYERS[0])
    assert live.standings()[-1].entrant.out == "withdrew"


@virtual
async def test_a_closed_table_does_not_invite_another_into_its_thread(hall):
    live = await hall.started(2, rounds=1, hands=1)
    table = live.table_of(PLAYERS[0])
    await play_out(hall, live)
    with pytest.raises(Refusal, match=r"closed\.$"):
        await table.move(moves.Move("in", PLAYERS[0]))
    with pytest.raises(Refusal, match=r"closed\.$"):
        hall.dealer.table(GUILD, table.id)


@pytest.mark.parametrize("start_first", [True, False])
@virtual
async def test_entering_or_withdrawing_at_the_start_is_wholly_before_or_after_it(hall, start_first):
    live, (quitter, late) = await hall.create(3), PLAYERS[2:4]
    await hall.bank.enrol(GUILD, late, "Late")
    racing = [Move("enter", late, "Late"), Move("withdraw", quitter), Move("start")]
    await together(*map(live.move, reversed(racing) if start_first else racing))
    assert live.state.tables[0].players.count(late) == (0 if start_first else 1)
    assert await hall.wallets(quitter, late) == ([4900, 5000] if start_first else [5000, 4900])


@virtual
async def test_a_moderators_cancel_closes_the_tables_and_returns_every_fee(hall):
    live = await hall.started(5)
    await hall.play()
    await live.move(Move("cancel"))
    await asyncio.sleep(1)
    assert (hall.dealer.tables(), live.retired) == ([], True)
    assert await hall.wallets(*PLAYERS[:5]) == [5000] * 5


@virtual
async def test_when_its_channel_goes_it_pays_by_the_stacks_as_they_stand(hall):
    live = await hall.started(3)
    await hall.play()
    await live.table_of(PLAYERS[0]).move(moves.Move("in", PLAYERS[0]))
    await hall.tournaments.abandon(GUILD, CHANNEL + 1)
    assert live.open
    await hall.tournaments.abandon(GUILD, CHANNEL)
    assert (live.state.ending, await hall.wallets(*PLAYERS[:3])) == ("cut-short", [5200, 4900, 4900])


@virtual
async def test_a_table_with_no_thread_is_not_played_and_its_stacks_go_on(hall):
    hall.board.no_thread = {2}
    live = await hall.started(5, hands=1)
    assert [table.done for table in live.state.tables] == [False, True]
    await hall.play()
    await hall.play()
    await asyncio.sleep(10)
    assert (live.state.round, live.state.entrant(PLAYERS[1]).stack) == (2, 1000)


@virtual
async def test_a_thread_with_a_table_in_it_is_refused_and_another_will_do(hall):
    await hall.board.crew.stop(grace=0)
    await hall.lobby(ANN, channel=5)
    live = await hall.started(2)
    (drawn,) = live.tables_to_open
    with pytest.raises(Refusal, match="already has a table"):
        await live.open_table(drawn, 5)
    await together(live.open_table(drawn, 6), live.open_table(drawn, 7), live.skip_table(drawn))
    assert (live.table_of(PLAYERS[0]).channel_id, live.tables_to_open, live.state.round) == (6, [], 1)


@virtual
async def test_an_unreadable_table_costs_its_players_nothing(hall):
    live = await hall.started(2)
    await hall.play()
    hall.real.execute("UPDATE tables SET state = '{}'")
    await hall.restart()
    await asyncio.sleep(1)
    state = hall.tournaments.get(GUILD, live.id).state
    assert (state.round, [entrant.stack for entrant in state.entrants]) == (2, [1000, 1000])


@virtual
async def test_an_unreadable_tournament_is_refunded_and_its_tables_close(hall):
    await hall.started(5)
    hall.real.execute("UPDATE tournaments SET state = '{}'")
    await hall.restart()
    await asyncio.sleep(1)
    assert (hall.dealer.tables(), await hall.wallets(*PLAYERS[:5])) == ([], [5000] * 5)

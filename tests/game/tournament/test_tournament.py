"""The rulebook's "Tournaments", as far as it is not about play at a table."""

from random import Random

import pytest

from bot.game.errors import Refusal, TooFewChips
from bot.game.state import HOUSE
from bot.game.tournament.engine import empty_weeks, has_sequel, wake_at
from bot.game.tournament.places import prizes, standings
from bot.game.tournament.state import Report, Reported, Weekly
from bot.game.tournament.tables import table_for
from bot.game.tournament.terms import check_terms, estimated_minutes
from tests.game.tournament.hall import HOST, Hall

WEEKLY = Weekly("UTC", 5000)


def test_the_fee_leaves_on_entering_and_returns_on_withdrawing():
    hall = Hall(2)
    assert (hall.paid, hall.state.prize_pool) == ({1: -100, 2: -100}, 200)
    hall.move("withdraw", 1)
    assert (hall.paid, hall.state.prize_pool) == ({1: 0, 2: -100}, 100)


@pytest.mark.parametrize(
    ("entrants", "started", "verb", "player", "why"),
    [
        (2, False, "enter", 1, "already entered"),
        (100, False, "enter", 101, "is full"),
        (2, True, "enter", 3, "already started"),
        (2, False, "withdraw", 3, "haven't entered"),
        (1, False, "start", HOST, "takes two"),
        (2, True, "start", HOST, "already started"),
        (2, False, "start", 1, "Only the host"),
        (2, False, "cancel", 1, "Only the host"),
        (2, True, "cancel", HOST, "only a moderator"),
        (2, False, "end-series", 1, "Only the host"),
        (2, False, "end-series", HOST, "isn't part of a weekly series"),
        (2, False, "abandon", HOST, "Only the dealer"),
    ],
)
def test_what_is_refused(entrants, started, verb, player, why):
    hall = Hall(entrants)
    if started:
        hall.move("start", HOST)
    with pytest.raises(Refusal, match=why):
        hall.move(verb, player)


def test_the_fee_must_be_in_the_wallet():
    with pytest.raises(TooFewChips, match="100 chips, and your wallet has 99"):
        Hall().move("enter", 1, wallet=99)
    assert Hall(fee=0).move("enter", 1, wallet=0).state.entrant(1)


@pytest.mark.parametrize(
    ("terms", "why"),
    [
        ({"fee": -1}, "`entry` must be from 0"),
        ({"fee": 501}, "highest `entry` on this server is 500"),
        ({"rounds": 11}, "`rounds` must be from 1 to 10"),
        ({"hands": 0}, "`hands` must be from 1 to 30"),
        ({"seats": 3}, "`seats` must be from 4 to 10"),
        ({"name": "x" * 61}, "60 characters"),
    ],
)
def test_terms_have_limits(terms, why):
    with pytest.raises(Refusal, match=why):
        check_terms(Hall(**terms).state.terms, highest_fee=500)


def test_the_estimate_grows_with_the_hands_and_the_game():
    def minutes(**terms):
        return estimated_minutes(Hall(**terms).state.terms)

    assert minutes(rounds=1, hands=1) == 5 < minutes() < minutes(game="three-five-seven") < minutes(hands=30)


@pytest.mark.parametrize(
    ("entrants", "terms", "sizes"),
    [
        (6, {}, [6]),
        (7, {}, [4, 3]),
        (5, {"seats": 4}, [3, 2]),
        (100, {}, [6] * 15 + [5] * 2),
        (8, {"seats": 10, "game": "three-five-seven"}, [4, 4]),
        (13, {"seats": 10, "game": "five-card-draw"}, [5, 4, 4]),
    ],
)
def test_seats_are_at_the_fewest_tables_and_at_most_one_apart(entrants, terms, sizes):
    tables = Hall(entrants, **terms).move("start").state.tables
    assert [len(table.players) for table in tables] == sizes


def test_seats_are_drawn_afresh_once_every_table_is_done():
    hall = Hall(12)
    hall.below = Random(1).randrange
    first = hall.move("start").state.tables
    hall.report(first[0])
    hall.report(first[0], dict.fromkeys(first[0].players, 1))
    assert (hall.state.round, {entrant.stack for entrant in hall.state.entrants}) == (1, {1000})
    hall.report(first[1])
    assert hall.state.round == 2
    assert {frozenset(t.players) for t in hall.state.tables} != {frozenset(t.players) for t in first}
    assert len({table.id for table in (*first, *hall.state.tables)}) == 4


def test_the_ante_doubles_up_to_a_tenth_of_the_average_stack_and_the_limit_follows():
    hall, antes = Hall(4, rounds=10).move("start"), []
    for _ in range(5):
        antes.append(hall.state.ante)
        hall.play_round()
    hall.play_round({1: 2500, 2: 1500}, out={3: (1, 1000), 4: (1, 1000)})
    assert [*antes, hall.state.ante] == [10, 20, 40, 80, 100, 200]
    assert table_for(hall.state, hall.state.tables[0], 0).rules.limit == 5000


def test_it_ends_when_one_player_is_left():
    hall = Hall(3).move("start").play_round({3: 3000}, out={1: (2, 900), 2: (5, 10)})
    assert (hall.state.ending, hall.places) == ("finished", {3: 1, 2: 2, 1: 3})
    assert hall.paid == {1: -100, 2: -100, 3: 200}


def test_places_go_by_stack_and_then_by_round_hand_and_the_stack_before_it():
    hall = Hall(7, rounds=2).move("start").play_round(out={1: (8, 999)})
    hall.play_round({6: 10, 7: 11}, out={2: (1, 900), 3: (2, 50), 4: (2, 51), 5: (2, 51)})
    assert hall.places == {7: 1, 6: 2, 4: 3, 5: 3, 3: 5, 2: 6, 1: 7}
    assert hall.prizes == {7: 350, 6: 210, 4: 70, 5: 70}


@pytest.mark.parametrize(
    ("entrants", "shares"),
    [((2, 3), (100,)), ((4, 6), (65, 35)), ((7, 15), (50, 30, 20)), ((16, 100), (40, 25, 15, 12, 8))],
)
def test_the_shares(entrants, shares):
    for count in entrants:
        assert prizes(100, count) == tuple(count * share for share in shares)


def test_what_is_over_goes_to_the_first_place_and_within_a_tie_to_the_earliest_entrant():
    assert prizes(1, 7) == (4, 2, 1)
    hall = Hall(5, fee=1, rounds=1).move("start").play_round({1: 500, 2: 1250, 3: 500, 4: 1500, 5: 1250})
    assert hall.prizes == {4: 5}
    hall = Hall(5, fee=1, rounds=1).move("start").play_round({1: 500, 2: 1500, 3: 500, 4: 1500})
    assert hall.prizes == {2: 3, 4: 2}


@pytest.mark.parametrize(
    ("entrants", "league", "points"), [(4, True, [4, 2, 2, 1]), (4, False, [0] * 4), (3, True, [0] * 3)]
)
def test_league_points_are_one_for_playing_and_one_for_each_entrant_below(entrants, league, points):
    hall = Hall(entrants, rounds=1, league=league).move("start").play_round({1: 1500, 2: 500})
    assert [standing.points for standing in hall.standings] == points


def test_a_knock_outs_place_is_final_only_once_the_round_is_over():
    hall = Hall(8).move("start")
    first, second = hall.state.tables
    hall.report(first, out={1: (5, 100)})
    last = standings(hall.state)[-1]
    assert (last.entrant.player, last.final) == (1, False)
    live = Report(second.id, (Reported(2, 0, 3, 100, "knocked-out"),))
    assert standings(hall.state, [live])[-1].entrant.player == 2
    hall.report(second, out={2: (3, 100)})
    assert {s.entrant.player: s.place for s in standings(hall.state) if s.final} == {1: 7, 2: 8}


def test_withdrawing_in_play_is_a_knock_out_and_keeps_the_fee_in_the_prizes():
    hall = Hall(8).move("start")
    hall.report(hall.state.tables[0])
    hall.move("withdraw", 1).move("withdraw", 2)
    assert [hall.state.entrant(player).out for player in (1, 2)] == ["withdrew", None]
    hall.play_round()
    assert hall.state.entrant(2).out == "withdrew"
    assert (hall.state.tables[0].players, hall.state.prize_pool) == ((3, 4, 5, 6, 7, 8), 800)
    with pytest.raises(Refusal, match="You're out"):
        hall.move("withdraw", 1)


@pytest.mark.parametrize(("started", "by"), [(False, HOST), (False, HOUSE), (True, HOUSE)])
def test_cancelling_returns_every_fee(started, by):
    hall = Hall(3)
    if started:
        hall.move("start").play_round(out={1: (1, 1000)})
    hall.move("cancel", by)
    assert (hall.state.ending, hall.standings, set(hall.paid.values())) == ("called-off", (), {0})
    with pytest.raises(Refusal, match="is over"):
        hall.move("cancel", by)


def test_when_the_channel_goes_it_ends_with_places_as_they_stand():
    hall = Hall(3, weekly=WEEKLY).move("start").move("abandon").play_round({1: 900, 2: 1100})
    assert (hall.state.ending, hall.places, hall.prizes) == ("cut-short", {2: 1, 3: 2, 1: 3}, {2: 300})
    assert not has_sequel(hall.state)
    hall = Hall(3).move("abandon")
    assert (hall.state.ending, set(hall.paid.values())) == ("unseen", {0})


def test_one_with_no_start_time_is_cancelled_after_an_untouched_hour():
    hall = Hall(1).time(3000).move("enter", 2)
    assert hall.time(6599).state.phase == "sign-up"
    assert (hall.time(6600).state.ending, set(hall.paid.values())) == ("idle", {0})


def test_the_reminder_is_ten_minutes_before_the_start_unless_there_was_less_notice():
    hall = Hall(2, starts_at=5000)
    assert not hall.time(4399).state.reminded
    assert hall.time(4400).state.reminded
    assert wake_at(hall.state) == 5000
    assert wake_at(Hall(2, starts_at=600).state) == 600


@pytest.mark.parametrize(
    ("entrants", "now", "ending"),
    [(2, 5000, None), (2, 6800, None), (2, 6801, "missed"), (1, 5000, "too-few")],
)
def test_the_start_needs_two_and_may_be_half_an_hour_late(entrants, now, ending):
    hall = Hall(entrants, starts_at=5000).time(now)
    assert (hall.state.ending, hall.state.round) == (ending, 0 if ending else 1)
    assert set(hall.paid.values()) == {0 if ending else -100}


def test_a_series_stops_after_three_in_a_row_that_drew_nobody():
    def third(entrants):
        return Hall(entrants, starts_at=5000, weekly=Weekly("UTC", 5000, empty_weeks=2))

    assert not has_sequel(third(0).time(5000).state)
    assert empty_weeks(third(1).time(5000).state) == 0
    assert has_sequel(third(0).move("cancel").state)
    assert not has_sequel(third(1).move("end-series", HOST).time(5000).state)

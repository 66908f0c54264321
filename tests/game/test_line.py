"""The waiting list at a full table."""

from dataclasses import replace

import pytest

from bot.game.engine import seconds_allowed
from bot.game.errors import Refusal
from bot.game.line import MOST_WAITING, next_expiry
from bot.game.setup import Setup, rules_for
from bot.game.state import Waiter
from bot.ui.public import scene
from tests.game.felt import NAMES, Felt

SEATED = "ann bob cy di ed flo"


def full(waiting="gus hal", **options):
    return Felt(f"{SEATED} {waiting}", game="five-card-draw", **options)


def held(felt):
    return [NAMES[waiter.player] for waiter in felt.view().line if waiter.held_since is not None]


def all_out(felt):
    felt.time()  # the draw
    felt.only()


def test_a_place_in_line_costs_nothing_and_is_kept_by_a_second_press():
    felt = full()
    felt.join("gus")
    assert (felt.waiting, held(felt), felt.wallets["gus"]) == (["gus", "hal"], [], 5000)


def test_a_freed_seat_is_held_for_the_first_in_line_who_pays_only_on_joining():
    felt = full()
    felt.move("bob", "leave")
    felt.join("hal")
    felt.join("bob")
    assert (felt.waiting, held(felt), felt.wallets["gus"]) == (["gus", "hal", "bob"], ["gus"], 5000)
    felt.join("gus")
    assert (felt.waiting, held(felt), felt.wallets["gus"]) == (["hal", "bob"], [], 4000)


def test_each_freed_seat_is_held_for_a_minute_of_its_own():
    felt = full("gus hal ivy")
    felt.move("bob", "leave")
    felt.now = 30
    felt.move("cy", "leave")
    for felt.now, holders, due in (59, "gus hal", 60), (60, "hal ivy", 90), (90, "ivy", 120), (120, "", None):
        felt.move("house", "expire")
        assert (held(felt), next_expiry(felt.table)) == (holders.split(), due)


def test_the_second_in_line_need_not_wait_for_the_first_when_two_seats_are_free():
    felt = full()
    felt.play("bob leave, cy leave, hal join")
    assert (felt.stacks["hal"], held(felt)) == (1000, ["gus"])


def test_leaving_the_line_passes_the_seat_on():
    felt = full()
    felt.play("bob leave, gus leave")
    assert felt.waiting == held(felt) == ["hal"]


def test_a_seat_is_held_afresh_after_an_outage():
    felt = full()
    felt.move("bob", "leave")
    felt.now = 500
    felt.play("house resume, house expire")
    assert (held(felt), next_expiry(felt.table)) == (["gus"], 560)


def test_a_bigger_game_frees_seats():
    felt = full()
    felt.move("ann", "change", rules=rules_for(Setup("three-five-seven")))
    assert held(felt) == ["gus"]


def test_somebody_who_cannot_afford_a_seat_gets_no_place():
    felt = full("gus", wallets={"hal": 49})
    with pytest.raises(Refusal, match="You need 50 chips"):
        felt.join("hal")


def test_the_line_has_an_end():
    felt = full("")
    felt.table = replace(felt.table, line=tuple(Waiter(100 + at, "Fan") for at in range(MOST_WAITING - 1)))
    felt.join("hal")
    with pytest.raises(Refusal, match="so is its line of 25"):
        felt.join("gus")


@pytest.mark.parametrize(("waiting", "seconds"), [("gus", 120), ("", 600)])
def test_a_sat_out_seat_is_kept_for_two_minutes_while_anybody_waits(waiting, seconds):
    felt = full(waiting).deal()
    felt.move("bob", "sit-out")
    all_out(felt)
    felt.time(seconds - 1)
    all_out(felt)
    assert "bob" in felt.stacks
    felt.time(1)
    assert ("bob" in felt.stacks, held(felt)) == (False, waiting.split())


def test_a_waiting_table_hurries_once_somebody_is_in_line():
    felt = full("").deal()
    felt.play("house time, ann out, house time, house time")
    assert (felt.phase, seconds_allowed(felt.table, 0)) == ("waiting", 600)
    felt.join("gus")
    assert seconds_allowed(felt.table, 0) == 120
    assert "kept for 2 minutes" in scene(felt.view(), 120, 0).text


@pytest.mark.parametrize(("script", "phase"), [("gus join", "hand"), ("house expire", "closed")])
def test_a_table_that_is_down_to_one_player_waits_for_its_line(script, phase):
    felt = full("gus").deal()
    felt.play("house time, ann out, house time, house time")
    felt.time(120)
    assert (felt.phase, felt.stacks, held(felt)) == ("waiting", {"ann": 1050}, ["gus"])
    assert "Sitting out" not in scene(felt.view(), 120, 0).text
    felt.now += 60
    felt.play(script)
    assert felt.phase == phase


def test_the_last_hand_and_a_close_each_dismiss_the_line():
    assert full(hands=1).deal().waiting == []
    felt = full()
    felt.move("ann", "stop")
    assert felt.waiting == []

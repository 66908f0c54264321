"""A host's controls, which from the house are a moderator's."""

import pytest

from bot.game.engine import seconds_allowed
from bot.game.errors import Refusal
from bot.game.setup import Setup, rules_for
from tests.game.felt import IDS, Felt
from tests.game.test_line import full
from tests.game.test_seats import carried

CONTROLS = {
    "pause": {},
    "stop": {"amount": 2},
    "hand-over": {"target": IDS["cy"]},
    "remove": {"target": IDS["cy"]},
    "change": {"rules": rules_for(Setup("ghost"))},
}


def paused(felt=None):
    felt = felt or carried()
    felt.play("ann pause, house time")
    assert felt.phase == "paused"
    return felt


@pytest.mark.parametrize("verb", CONTROLS)
@pytest.mark.parametrize("name", ["ann", "house"])
def test_a_control_is_the_hosts_or_a_moderators_and_works_once(verb, name):
    felt = carried()
    for stranger in "bob", "kit":
        with pytest.raises(Refusal, match="Only the host"):
            felt.move(stranger, verb, **CONTROLS[verb])
    before = felt.table
    felt.move(name, verb, **CONTROLS[verb])
    assert felt.table != before
    if verb != "change":
        with pytest.raises(Refusal):
            felt.move(name, verb, **CONTROLS[verb])
    felt.move("house", "abandon")
    with pytest.raises(Refusal, match="has closed"):
        felt.move(name, verb, **CONTROLS[verb])


def test_a_host_who_has_left_keeps_the_controls_and_a_stand_in_has_no_power_over_people():
    felt = carried()
    felt.move("ann", "leave")
    assert set(felt.view("ann").controls) == set(CONTROLS)
    assert set(felt.view("bob").controls) == set(CONTROLS) - {"hand-over", "remove"}
    with pytest.raises(Refusal, match="Only the host"):
        felt.move("bob", "remove", target=IDS["cy"])


def test_a_pause_waits_for_the_whole_deal_and_keeps_the_pot():
    felt = Felt(game="hold-your-guts").deal(ann="As Ah", bob="Ks Qh")
    felt.move("ann", "pause")
    felt.only()
    felt.time()
    felt.only("ann bob")
    felt.time()
    assert (felt.phase, felt.pot) == ("paused", 30)
    with pytest.raises(Refusal, match="Only the host"):
        felt.move("bob", "unpause")
    felt.move("ann", "unpause")
    assert (felt.phase, felt.pot, felt.dealt_in) == ("hand", 30, ["ann", "bob", "cy"])


def test_a_pause_that_is_called_off_never_starts():
    felt = carried()
    felt.play("ann pause, ann unpause, house time")
    assert felt.phase == "hand"


def test_a_pause_lasts_ten_minutes_at_most_whatever_happens_in_it():
    felt = paused()
    felt.now = 400
    felt.play("di join, bob top-up, cy sit-out, cy back, house resume")
    assert (felt.phase, seconds_allowed(felt.table, felt.now)) == ("paused", 200)
    felt.time(200)
    assert felt.phase == "hand"


def test_there_is_one_pause_between_two_deals():
    felt = paused()
    felt.play("bob sit-out, cy sit-out, ann unpause")
    with pytest.raises(Refusal, match="A hand must be dealt"):
        felt.move("ann", "pause")


@pytest.mark.parametrize(("sat_out_at", "left"), [(0, 500), (400, 600)])
def test_a_pause_stops_the_clock_of_somebody_sitting_out(sat_out_at, left):
    felt = carried("ann bob")
    if not sat_out_at:
        felt.move("bob", "sit-out")
    felt.now = 100
    paused(felt).now = 400
    if sat_out_at:
        felt.move("bob", "sit-out")
    felt.time(300)
    assert (felt.phase, seconds_allowed(felt.table, felt.now)) == ("waiting", left)


@pytest.mark.parametrize("script", ["house close", "ann leave, bob leave, cy leave"])
def test_a_paused_table_can_close(script):
    felt = paused()
    felt.play(script)
    assert felt.phase == "closed"


def test_a_stop_in_a_pause_cannot_cash_in_the_pot():
    felt = paused()
    felt.play("ann stop, ann unpause")
    assert (felt.phase, felt.pot) == ("hand", 30)


def test_a_pause_cannot_cut_short_the_wait_for_a_top_up():
    felt = Felt(pays="worst").deal(ann="As Ah", bob="Ks Qh")
    felt.rig(bob=35)
    felt.only("ann bob")
    felt.time()
    assert felt.table.short == (IDS["bob"],)
    felt.play("ann pause, ann unpause, bob top-up")
    assert (felt.phase, felt.dealt_in) == ("hand", ["ann", "bob", "cy"])


@pytest.mark.parametrize(("staying", "last"), [("ann", False), ("", True)])
def test_a_pause_runs_the_time_out_only_while_nobody_leads(staying, last):
    felt = Felt(game="legs", minutes=5).deal()
    felt.only(staying)
    paused(felt)
    assert (felt.view("bob").ends_at is not None) == last
    felt.time(600)
    assert (felt.phase, felt.table.hand.last) == ("hand", last)


def test_handing_over_moves_every_control():
    felt = carried()
    felt.move("ann", "hand-over", target=IDS["bob"])
    assert (felt.view("ann").controls, set(felt.view("bob").controls)) == ((), set(CONTROLS))


@pytest.mark.parametrize("heir", ["bob", "cy", "kit", "house"])
def test_the_new_host_is_a_person_who_is_staying(heir):
    felt = Felt().deal()
    felt.move("ann", "remove", target=IDS["bob"])
    felt.move("cy", "leave")
    with pytest.raises(Refusal, match="who is staying"):
        felt.move("ann", "hand-over", target=IDS[heir])


def test_a_removal_waits_for_an_empty_pot_which_they_may_win_and_they_cannot_rejoin():
    felt = carried()
    felt.move("ann", "remove", target=IDS["bob"])
    felt.deal().only("bob")
    felt.time()
    assert (set(felt.dealt_in), felt.wallets["bob"]) == ({"ann", "cy"}, 4990)
    with pytest.raises(Refusal, match="You were removed"):
        felt.join("bob")


def test_somebody_with_no_share_in_the_pot_is_removed_at_once():
    felt = carried().deal()
    felt.join("di")
    felt.move("ann", "remove", target=IDS["di"])
    assert ("di" in felt.stacks, felt.wallets["di"]) == (False, 5000)


def test_somebody_who_sat_out_and_has_missed_no_ante_keeps_their_share():
    felt = carried()
    felt.move("cy", "sit-out")
    felt.deal().move("ann", "remove", target=IDS["cy"])
    felt.only()
    felt.move("cy", "back")
    assert "cy" in felt.deal().dealt_in


def test_leaving_first_does_not_dodge_a_removal():
    felt = carried()
    felt.move("bob", "leave")
    felt.move("ann", "remove", target=IDS["bob"])
    with pytest.raises(Refusal, match="You were removed"):
        felt.join("bob")


def test_somebody_in_line_can_be_removed():
    felt = full()
    felt.move("ann", "remove", target=IDS["gus"])
    assert felt.waiting == ["hal"]


def test_a_moderator_can_remove_the_host_who_loses_the_controls_at_once():
    felt = carried()
    felt.move("house", "remove", target=IDS["ann"])
    assert (felt.view("ann").controls, "stop" in felt.view("bob").controls) == ((), True)


@pytest.mark.parametrize(("target", "says"), [("ann", "can't remove yourself"), ("kit", "aren't at this")])
def test_a_removal_needs_somebody_else_who_has_been_at_the_table(target, says):
    with pytest.raises(Refusal, match=says):
        carried().move("ann", "remove", target=IDS[target])

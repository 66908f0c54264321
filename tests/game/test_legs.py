"""A pot that is won on legs."""

import pytest

from tests.game.felt import IDS, NAMES, Felt

HANDS = {"ann": "As Ah", "bob": "Ks Qh", "cy": "9s 4h"}


def legs(felt):
    return {NAMES[seat.player]: seat.points for seat in felt.table.seats if seat.points}


def test_in_alone_earns_a_leg_unseen_and_everybody_antes_again():
    felt = Felt(game="legs").deal()
    felt.only("cy")
    assert (legs(felt), felt.net, felt.shown, felt.pot) == ({"cy": 1}, {}, {}, 30)
    assert (felt.deal().pot, felt.dealt_in) == (60, ["ann", "bob", "cy"])


@pytest.mark.parametrize("needed", [2, 3, 4, 5])
def test_the_last_leg_takes_the_whole_pot_whatever_the_limit_and_clears_all_legs(needed):
    felt = Felt(legs=needed, limit=5)
    for name in ["bob"] + ["ann"] * (needed - 1):
        felt.deal().only(name)
    assert legs(felt) == {"ann": needed - 1, "bob": 1}
    felt.deal().only("ann")
    assert (felt.net, felt.pot) == ({"ann": 30 * (needed + 1)}, 0)
    assert (legs(felt.deal()), felt.dealt_in) == ({}, ["bob", "cy", "ann"])


def test_a_given_reante_holds():
    felt = Felt(legs=2, reante="when-empty").deal()
    felt.only("ann")
    assert felt.deal().pot == 30


def test_a_player_who_cannot_cover_the_match_earns_no_leg():
    felt = Felt(legs=2).deal()
    felt.rig(ann=29)
    felt.only("ann")
    assert (legs(felt), felt.net, felt.pot) == ({}, {}, 30)


@pytest.mark.parametrize(
    ("options", "staying", "earned", "net", "pot", "shown"),
    [
        ({}, "ann bob cy", {}, {"ann": 60, "bob": -30, "cy": -30}, 30, "ann bob cy"),
        ({"pays": "worst"}, "ann bob cy", {}, {"ann": 30, "cy": -30}, 30, "ann bob cy"),
        ({"wins": "low"}, "ann bob", {}, {"ann": -30, "bob": 30}, 30, "ann bob"),
        ({"house": "deck"}, "ann", {"ann": 1}, {}, 30, "ann house"),
        ({"house": "ghost"}, "ann", {"ann": 1}, {}, 30, "ann house"),
        ({"house": "deck"}, "bob", {}, {"bob": -30}, 60, "bob house"),
        ({"house": "ghost"}, "bob cy", {}, {"bob": -30, "cy": -30}, 90, "bob cy house"),
        ({"house": "ghost"}, "ann bob", {}, {"ann": 30, "bob": -30}, 30, "ann bob house"),
        ({"qualifier": "ace"}, "ann", {"ann": 1}, {}, 30, "ann"),
        ({"qualifier": "ace"}, "bob", {}, {"bob": -30}, 60, "bob"),
        ({"nobody_in": "weenie"}, "", {}, {"ann": -30}, 60, "ann bob cy"),
    ],
)
def test_who_earns_a_leg_and_who_is_paid(options, staying, earned, net, pot, shown):
    felt = Felt(legs=3, **options).deal("Kd Kc", **HANDS)
    felt.only(staying)
    assert (legs(felt), felt.net, felt.pot, list(felt.shown)) == (earned, net, pot, shown.split())


def test_a_tie_with_the_house_hand_earns_the_leg():
    felt = Felt(legs=3, house="deck").deal("Kd Qc", **HANDS)
    felt.only("bob")
    assert legs(felt) == {"bob": 1}


@pytest.mark.parametrize(("name", "won"), [("ann", True), ("bob", False)])
def test_facing_the_house_hand_for_a_leg_is_a_showdown_won_or_lost(name, won):
    felt = Felt(legs=3, house="deck").deal("Kd Kc", **HANDS)
    felt.only(name)
    assert [(score.showdown, score.won) for score in felt.scores if score.player == IDS[name]] == [
        (True, won)
    ]


def test_the_only_survivor_of_a_showdown_earns_no_leg():
    felt = Felt(game="bloody-sevens", legs=2).deal("2c 7d 3c 8d 9c Jd", **HANDS)
    felt.only("ann bob")
    assert felt.line("bob").killed
    assert (legs(felt), felt.net, felt.pot) == ({}, {}, 30)
    assert {NAMES[s.player]: s.won for s in felt.scores if s.showdown} == {"ann": True, "bob": False}


@pytest.mark.parametrize(
    ("then", "earned"), [("2c 3c 8d 5d 6h 7d 9c Jd", {"ann": 1}), ("2c 3c 7d 5d 6h 8d 9c Jd", {})]
)
def test_a_killed_house_hand_is_beaten_and_a_killed_player_earns_nothing(then, earned):
    felt = Felt(game="bloody-sevens", legs=2, house="deck").deal(then, **HANDS)
    felt.only("ann")
    assert (legs(felt), felt.net) == (earned, {})


def test_leaving_forfeits_legs():
    felt = Felt(legs=2).deal()
    felt.only("bob")
    felt.move("bob", "leave")
    felt.join("bob")
    assert legs(felt) == {}


def test_legs_set_the_points_to_win_three_five_seven():
    felt = Felt(game="three-five-seven", legs=2).deal()
    felt.only("ann")
    felt.time()
    felt.only("ann")
    assert (felt.table.result.outcome, felt.net, felt.table.in_play) == ("game", {"ann": 30}, False)


def test_legs_leave_a_showdown_of_three_five_seven_private():
    felt = Felt(game="three-five-seven", legs=4).deal()
    felt.only("ann bob")
    assert felt.shown == {}

"""Ending on time: which hand is the last, and how it is played for the pot."""

import pytest

from bot.game.errors import Refusal
from tests.game.felt import Felt

HANDS = {"ann": "As Ah", "bob": "Ks Qh", "cy": "9s 4h"}


def deals_until_closed(felt, seconds=0):
    """Whether each deal was announced as the last. Nobody is ever in, so the pot never empties."""
    announced = []
    while felt.phase != "closed":
        if felt.phase == "hand":
            announced.append(felt.view().hand.last)
            felt.only()
        felt.time(seconds)
    return announced


def gains(felt, staying, pot=100, **stacks):
    """What the hand and the close do to each stack."""
    felt.rig(pot, **stacks)
    before = {name: stack + felt.wallets[name] for name, stack in felt.stacks.items()}
    felt.only(staying)
    assert felt.pot == 0
    felt.time()
    assert (felt.phase, felt.table.closing) == ("closed", "finished")
    return [felt.wallets[name] - chips for name, chips in before.items()]


@pytest.mark.parametrize(
    ("options", "deals"),
    [
        ({"hands": 1}, 1),
        ({"hands": 3}, 3),
        ({"minutes": 5}, 4),
        ({"minutes": 5, "hands": 2}, 2),
        ({"minutes": 5, "hands": 9}, 4),
    ],
)
def test_the_last_hand_is_the_deal_that_reaches_the_earliest_end(options, deals):
    felt = Felt(**options)
    felt.now = 500  # the lobby's time is not counted
    assert deals_until_closed(felt.deal(), seconds=100) == [False] * (deals - 1) + [True]


@pytest.mark.parametrize(("options", "called", "deals"), [({}, 1, 2), ({}, 3, 4), ({"hands": 9}, 2, 3)])
def test_a_stop_with_hands_allows_that_many_more_deals(options, called, deals):
    felt = Felt(**options).deal()
    felt.move("ann", "stop", amount=called)
    assert deals_until_closed(felt) == [False] * (deals - 1) + [True]


def test_an_end_can_be_brought_forward_but_not_put_off():
    felt = Felt(hands=5).deal()
    felt.move("house", "stop", amount=2)
    for hands in 2, 3:
        with pytest.raises(Refusal, match="already ends with hand 3"):
            felt.move("ann", "stop", amount=hands)
    felt.move("ann", "stop", amount=1)
    assert deals_until_closed(felt) == [False, True]


def test_a_hand_never_becomes_the_last_once_its_cards_are_seen():
    felt = Felt(minutes=5, game="hold-your-guts").deal(**HANDS)
    felt.only()
    felt.time(3600)
    felt.only("ann bob")
    assert (felt.net, felt.pot, felt.view().hand.last) == ({"ann": 30, "bob": -30}, 30, False)
    assert felt.deal().view().hand.last


def test_a_bare_stop_still_ends_it_sooner_at_an_empty_pot():
    felt = Felt(hands=9).deal()
    felt.play("ann stop, ann in, bob out, cy out, house time")
    assert (felt.phase, felt.table.closing) == ("closed", "stopped")


@pytest.mark.parametrize(
    ("options", "staying", "stacks", "net"),
    [
        ({}, "ann bob cy", {}, [300, -100, -100]),
        ({}, "ann bob cy", {"ann": 30}, [90, 110, -100]),
        ({"pays": "worst"}, "ann bob cy", {}, [200, 0, -100]),
        ({"limit": 20, "cap": "both"}, "ann bob", {}, [120, -20, 0]),
        ({"limit": 20, "cap": "both"}, "cy", {}, [0, 0, 100]),
        ({}, "cy", {"cy": 30}, [24, 23, 53]),
        ({"qualifier": "ace"}, "ann", {}, [100, 0, 0]),
        ({"qualifier": "ace"}, "bob", {}, [67, -33, 66]),
        ({"house": "ghost"}, "ann bob", {}, [200, -100, 0]),
        ({"house": "ghost"}, "bob cy", {}, [100, 0, 0]),
        ({"house": "ghost"}, "ann bob", {"ann": 30}, [107, -53, 46]),
        ({"house": "deck"}, "cy", {}, [67, 67, -34]),
        ({}, "", {"ann": 30}, [30, 70, 0]),
        ({"wins": "low"}, "", {}, [0, 0, 100]),
        ({"house": "ghost", "wins": "low"}, "", {"cy": 30}, [0, 70, 30]),
        *(
            ({"nobody_in": rule}, "", {}, [100, 0, 0])
            for rule in ("redeal", "ante", "weenie", "hold", "pass", "progressive")
        ),
    ],
)
def test_the_last_hand_is_played_for_the_pot(options, staying, stacks, net):
    assert gains(Felt(hands=1, **options).deal("Kd Kc", **HANDS), staying, **stacks) == net


def test_a_player_in_alone_still_shows_nothing():
    felt = Felt(hands=1).deal()
    felt.only("bob")
    assert felt.shown == {}


@pytest.mark.parametrize(
    ("declare", "script"),
    [
        ("together", "bob out, cy out, house time"),
        ("together", "ann leave, bob in, bob out, cy out"),
        ("turn", "house time, bob out, cy out"),
        ("drop", "bob ready, cy ready, house time, bob out, cy out, house time, house time, house time"),
    ],
)
def test_with_nobody_in_only_those_who_chose_out_show_and_can_win(declare, script):
    felt = Felt(hands=1, declare=declare).deal(**HANDS)
    felt.play(script)
    assert (felt.net, felt.shown) == ({"bob": 30}, {"bob": "Ks Qh", "cy": "9s 4h"})


def test_taking_the_pot_while_out_is_scored_as_winnings_but_not_as_a_hand_won():
    felt = Felt(hands=1).deal(**HANDS)
    felt.only()
    assert [(score.took, score.won) for score in felt.scores] == [(30, False), (0, False), (0, False)]


def test_when_everybody_times_out_nothing_is_shown_and_the_pot_is_shared():
    felt = Felt(hands=1, game="weenie").deal(**HANDS)
    felt.time()
    assert (felt.shown, set(felt.stacks.values())) == ({}, {1000})


@pytest.mark.parametrize(("game", "winner"), [("two-plus-one", "ann"), ("bloody-sevens", "cy")])
def test_with_nobody_in_hands_are_judged_on_the_cards_held_with_the_games_wilds(game, winner):
    felt = Felt(hands=1, game=game).deal(ann="Ks Kh", bob="Qs Js", cy="7s Ah")
    felt.only()
    assert (felt.net, felt.shown[winner].count(" ")) == ({winner: 30}, 1)


def test_somebody_who_leaves_the_last_hand_has_no_part_of_what_is_left():
    felt = Felt(hands=1, qualifier="pair").deal(**HANDS)
    felt.play("ann leave, bob in, cy out")
    assert (felt.wallets["ann"], felt.stacks) == (4990, {"bob": 990, "cy": 1020})


def test_nobody_can_join_or_call_more_hands_once_the_last_is_dealt():
    felt = Felt(hands=1).deal()
    with pytest.raises(Refusal, match="last hand has been dealt"):
        felt.join("di")
    with pytest.raises(Refusal, match="already closing"):
        felt.move("ann", "stop", amount=2)


@pytest.mark.parametrize(
    ("before", "staying", "net"),
    [
        ("ann", "ann", [120, 0, 0]),
        ("ann", "bob", [60, 60, 0]),
        ("cy", "ann bob", [120, -120, 120]),
        ("cy", "", [0, 0, 120]),
        ("", "", [40, 40, 40]),
    ],
)
def test_with_legs_the_last_deal_is_played_as_usual_and_then_the_most_legs_share(before, staying, net):
    felt = Felt(legs=2, hands=2).deal()
    felt.only(before)
    assert gains(felt.deal(**HANDS), staying, pot=120) == net
    assert list(felt.shown) == (staying.split() if " " in staying else [])


def test_with_legs_nobody_in_still_applies_to_the_last_deal():
    assert gains(Felt(legs=2, hands=1, game="weenie").deal(**HANDS), "", pot=90) == [-30, 60, 60]


def test_the_last_deal_of_three_five_seven_has_all_its_rounds():
    felt = Felt(game="three-five-seven", hands=1).deal()
    for name in "ann", "bob":
        felt.only(name)
        felt.time()
    assert gains(felt, "bob") == [0, 100, 0]


@pytest.mark.parametrize("game", ["legs", "three-five-seven"])
def test_a_leader_cannot_cash_in_by_calling_the_last_hands(game):
    felt = Felt(game=game).deal()
    felt.only("ann")
    felt.move("ann", "stop", amount=1)
    for name in ("", "", "", "", "bob", "bob", "bob"):
        felt.time()
        felt.only(name)
    assert list(felt.net) == ["bob"]
    felt.time()
    assert (felt.phase, felt.table.closing) == ("closed", "stopped")


def test_the_last_hand_of_blind_mans_bluff_is_bet_as_usual():
    felt = Felt(game="blind-mans-bluff", hands=1).deal(ann="As", bob="Ks", cy="9s")
    felt.rig(ann=5)
    felt.play("ann check, bob bet, cy call, ann call, house time")
    assert (felt.phase, [felt.wallets[name] for name in HANDS]) == ("closed", [4045, 5000, 4970])

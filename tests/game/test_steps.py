"""The games that have a step of their own, but for the betting."""

import pytest

from bot.game.errors import Refusal
from tests.game.felt import IDS, IN, OUT, Felt
from tests.game.secrecy import cards_in

FIVES = {"ann": "As Ah 2d 7c 9s", "bob": "Ks Kh 3d 8c Ts", "cy": "Qs Jh 4d 6c 2s"}
THREES = {"ann": "As Ah 6d", "bob": "Ks Qh 8d", "cy": "9s 4h 2d"}


def test_two_plus_one_gives_a_third_card_only_at_a_showdown():
    felt = Felt(game="two-plus-one").deal(ann="As Ah", cy="9s 4s", then="2d Js")
    felt.only("ann cy")
    assert (felt.net, felt.shown) == ({"ann": -30, "cy": 30}, {"ann": "As Ah 2d", "cy": "9s 4s Js"})
    felt.deal().only("bob")
    assert (len(felt.held("bob")), felt.shown) == (2, {})


def test_a_house_hand_is_as_big_as_a_finished_one():
    felt = Felt(game="two-plus-one", house="deck").deal(ann="As Ah", then="2d 5s 6h 7d")
    felt.only("ann")
    assert (felt.net, felt.shown["house"]) == ({"ann": -30}, "5s 6h 7d")


def test_everybody_draws_at_once_and_a_timeout_keeps_the_hand():
    felt = Felt(game="five-card-draw").deal(**FIVES, then="Ad Kd Kc 5h")
    felt.play("bob pick 3d 8c Ts, ann pick 2d")
    assert felt.held("bob") == set(FIVES["bob"].split())
    felt.time()
    assert [(event.what, event.amount) for event in felt.view().hand.events] == [
        ("drew", n) for n in (1, 3, 0)
    ]
    assert (felt.held("cy"), felt.awaited) == (set(FIVES["cy"].split()), ["ann", "bob", "cy"])
    felt.only("ann bob")
    assert (felt.net, felt.shown["bob"]) == ({"ann": -30, "bob": 30}, "Ks Kh Kd Kc 5h")


@pytest.mark.parametrize(
    ("picked", "why"), [("Ks", "hold"), ("As As", "once each"), ("As Ah 2d 7c", "up to 3")]
)
def test_a_draw_is_up_to_three_cards_that_are_held(picked, why):
    with pytest.raises(Refusal, match=why):
        Felt(game="five-card-draw").deal(**FIVES).move("ann", "pick", picked)


def test_a_draw_happens_once_per_deal():
    felt = Felt(game="five-card-draw", nobody_in="hold").deal()
    felt.time()
    felt.only()
    felt.time()
    assert felt.view("ann").verbs[:2] == (IN, OUT)


def test_a_private_seven_is_wild_and_a_face_up_one_kills():
    felt = Felt(game="bloody-sevens")
    felt.deal(ann="As Ah", bob="7s Kh", cy="Qs Qh", then="Ad Kd 2c 7h 3d 5c Ac 9d Jh")
    felt.only("ann bob cy")
    assert (felt.net, felt.line("ann").killed) == ({"bob": 30, "cy": -30}, True)
    assert not cards_in(felt.view("bob")) & {"As", "Ah"}
    assert felt.shown["ann"] == "Ad 7h Ac"


@pytest.mark.parametrize(
    ("house", "then", "net", "seen"),
    [
        ("none", "7c 2d 3c 4d 9c Jd", {"bob": 30}, set()),
        ("none", "7c 7d 3c 4d 9c Jd", {}, set()),
        ("ghost", "7c 2d 3c 4d 9c Jd 5s 5h 6c 8d Tc", {"bob": -30}, {"Ks", "5s"}),
        ("ghost", "7c 2d 3c 4d 9c Jd 5s 5h 7d 8d Tc", {"bob": 30}, set()),
        ("ghost", "7c 7d 3c 4d 9c Jd 5s 5h 6c 8d Tc", {}, set()),
    ],
)
def test_survivors_of_bloody_sevens_show_only_if_there_is_a_hand_to_beat(house, then, net, seen):
    felt = Felt(game="bloody-sevens", house=house).deal(ann="As Ah", bob="Ks Qh", cy="2h 3h", then=then)
    felt.only("ann bob")
    assert (felt.net, cards_in(felt.view()) & {"As", "Ks", "5s"}) == (net, seen)


def auction():
    return Felt(game="auction").deal(ann="2s 3h", bob="4s 5h", cy="Ks Qh", then="As Ah")


def test_the_highest_bid_buys_the_mystery_hand_and_leaves_its_own():
    felt = auction()
    for name, amount in (("cy", 25), ("bob", 25), ("ann", 10)):
        felt.move(name, "bid", amount=amount)
    assert (felt.held("bob"), felt.pot) == ({"As", "Ah"}, 55)
    assert felt.stacks == {"ann": 990, "bob": 965, "cy": 990}
    felt.move("ann", "bid", amount=10)
    felt.play("bob pass, house time")
    assert (felt.held("ann"), felt.awaited) == ({"4s", "5h"}, ["ann", "bob"])
    felt.play("ann pass, bob pass")
    felt.only("bob cy")
    assert felt.net == {"bob": 65, "cy": -65}


@pytest.mark.parametrize("amount", [-5, 0, 9, 990, 2**53])
def test_a_bid_is_at_least_an_ante_and_less_than_the_stack(amount):
    with pytest.raises(Refusal, match="from 10 to 989"):
        auction().move("ann", "bid", amount=amount)


def test_leaving_withdraws_a_sealed_bid():
    felt = auction()
    felt.move("ann", "bid", amount=500)
    felt.move("bob", "bid", amount=10)
    felt.play("ann leave, cy pass")
    assert felt.stacks == {"ann": 990, "bob": 980, "cy": 990}


def test_a_player_wins_three_auctions_at_most_and_each_has_fresh_buttons():
    felt = auction()
    step = felt.table.step
    for _ in range(3):
        felt.move("ann", "bid", amount=10)
        felt.play("bob pass, cy pass")
    assert felt.awaited == ["bob", "cy"]
    with pytest.raises(Refusal, match="Too late"):
        felt.move("bob", "bid", amount=10, step=step)


def test_buddhas_card_travels_until_everybody_has_refused_it():
    felt = Felt(game="buddhas-folly").deal(**FIVES, then="Kd")
    assert (felt.view().hand.offered, felt.awaited) == ("Kd", ["ann"])
    felt.play("ann pass")
    with pytest.raises(Refusal, match="cards that you hold"):
        felt.play("bob pick Kd")
    felt.play("bob pick 3d")
    assert (felt.view().hand.offered, felt.awaited) == ("3d", ["cy"])
    felt.play("house time, ann pass")
    assert felt.awaited == ["ann", "bob", "cy"]
    felt.only("ann bob")
    assert felt.net == {"ann": -30, "bob": 30}


def test_buddhas_folly_ends_after_five_takes_each():
    felt, takes = Felt(game="buddhas-folly").deal(), []
    while felt.table.hand.step == "offer":
        takes += felt.awaited
        felt.move(takes[-1], "pick", min(felt.held(takes[-1])))
    assert takes == ["ann", "bob", "cy"] * 5


@pytest.mark.parametrize("leaver", [None, "bob"])
def test_buddhas_lead_moves_every_hand(leaver):
    felt, leads = Felt("ann bob cy di", game="buddhas-folly"), []
    for _ in range(5):
        leads += felt.deal().awaited
        while felt.table.hand.step == "offer":
            felt.time()
        felt.only()
        if leads[-1] == leaver:
            felt.move(leaver, "leave")
    assert leads == ["ann", "bob", "cy", "di", "ann"]


def test_three_five_seven_changes_its_wild_card_every_round():
    felt = Felt("ann bob", game="three-five-seven")
    felt.deal(ann="3s 3h 9d", bob="Ks Kh 5d", then="2c 8c Jd Qh 7c 4d 7h 2s")
    for winner, loser in (("ann", "bob"), ("bob", "ann"), ("ann", "bob")):
        felt.only("ann bob")
        assert (felt.net, felt.pot) == ({winner: 20, loser: -20}, 20)
        felt.time()
    assert (felt.table.hands_dealt, felt.pot, felt.dealt_in) == (2, 40, ["ann", "bob"])


def test_only_those_who_were_in_see_a_duel():
    felt = Felt(game="three-five-seven").deal(**THREES)
    felt.only("ann bob")
    assert cards_in(felt.view("bob")) == {"As", "Ah", "6d", "Ks", "Qh", "8d"}
    assert (cards_in(felt.view("cy")), cards_in(felt.view())) == ({"9s", "4h", "2d"}, set())
    felt.time()
    assert felt.awaited == ["ann", "bob", "cy"]
    assert len(cards_in(felt.view("bob"))) == 8


def test_points_carry_over_and_the_third_takes_the_pot_at_once():
    felt = Felt(game="three-five-seven").deal()
    for staying in ("bob", "ann", "bob"):
        felt.only(staying)
        felt.time()
    felt.only("bob")
    assert (felt.net, felt.pot, felt.table.in_play) == ({"bob": 60}, 0, False)
    assert felt.deal().dealt_in == ["bob", "cy", "ann"]
    assert [seat.points for seat in felt.table.seats] == [0, 0, 0]


def test_a_point_needs_the_match_covered():
    felt = Felt(game="three-five-seven").deal()
    felt.rig(ann=29)
    felt.only("ann")
    assert (felt.seat("ann").points, felt.net) == (0, {})


def test_a_duel_is_settled_in_slices_and_an_empty_stack_is_out():
    felt = Felt(game="three-five-seven").deal(**THREES)
    felt.rig(ann=10, cy=20)
    felt.only("ann bob cy")
    assert felt.net == {"ann": 20, "bob": 0, "cy": -20}
    felt.play("cy top-up, house time")
    assert (felt.awaited, felt.stacks["cy"]) == (["ann", "bob"], 0)


def test_a_deal_ends_with_fewer_than_two_holding_chips():
    felt = Felt("ann bob", game="three-five-seven").deal(ann=THREES["ann"], bob=THREES["bob"])
    felt.rig(bob=5)
    felt.only("ann bob")
    assert (felt.net, felt.table.in_play) == ({"ann": 5, "bob": -5}, False)


def test_leaving_forfeits_points():
    felt = Felt(game="three-five-seven").deal()
    felt.only("ann")
    felt.play("ann leave, house time, bob out, cy out, house time, bob out, cy out")
    felt.join("ann")
    assert (felt.seat("ann").points, felt.view("ann").pay_in_price) == (0, 10)
    assert IDS["ann"] in felt.finished[0].players

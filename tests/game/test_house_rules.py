import pytest

from bot.game.engine import seconds_allowed
from bot.game.errors import Refusal
from tests.game.felt import IN, NAMES, OUT, Felt

HANDS = {"ann": "As Ah", "bob": "Ks Qh", "cy": "9s 4h"}


@pytest.mark.parametrize(
    ("options", "better", "worse"),
    [
        ({"game": "one-card"}, "As", "Kh"),
        ({"wild": "2"}, "2s Kh", "Qs Qh"),
        ({"game": "three-card"}, "4s 3h 2d", "As Ks 9s"),
        ({"game": "three-card"}, "4s 3s 2s", "As Ah Ad"),
        ({"game": "three-card", "ranking": "plain"}, "As Kh 9d", "4s 3s 2s"),
        ({"cards": 3, "ranking": "trips-high"}, "As Ah Ad", "4s 3s 2s"),
        ({"cards": 3, "ranking": "flush-high"}, "As Ks 9s", "4s 3h 2d"),
        ({"game": "best-two-of-three"}, "Ks Kh 2d", "Qs Qh Qd"),
        ({"game": "four-card"}, "2s 2h 3d 3c", "As Ks Qs Js"),
        ({"game": "five-card"}, "As 2h 3d 4c 5s", "Ks Kh Kd 9c 8s"),
    ],
)
def test_the_tables_ranking_decides(options, better, worse):
    felt = Felt(**options).deal(ann=worse, bob=better)
    felt.only("ann bob")
    assert felt.net == {"ann": -30, "bob": 30}


def test_declaring_in_turn_is_public_and_the_dealer_is_last():
    felt = Felt(game="in-turn").deal(**HANDS)
    with pytest.raises(Refusal, match="isn't your turn"):
        felt.declare(bob=IN)
    felt.declare(ann=IN)
    assert [h.choice for h in felt.view().hand.holdings] == [IN, None, None]
    with pytest.raises(Refusal):
        felt.declare(ann=OUT)
    felt.time()
    assert felt.awaited == ["cy"]
    felt.declare(cy=IN)
    assert felt.net == {"ann": 30, "cy": -30}


def test_holding_on_through_the_count_is_in_and_not_being_ready_is_a_timeout():
    felt = Felt("ann bob cy di", game="drop").deal(**HANDS)
    felt.play("ann ready, bob ready, cy ready")
    felt.time()
    unmoved, seconds = felt.view("bob"), 0
    felt.declare(ann=OUT)
    assert felt.view("bob") == unmoved
    while felt.phase == "hand":
        seconds += seconds_allowed(felt.table, 0)
        felt.time()
    assert (felt.net, seconds) == ({"bob": 40, "cy": -40}, 4.5)
    assert [name for name in felt.dealt_in if felt.seat(name).away] == ["di"]


def test_the_count_runs_on_when_everybody_has_dropped():
    felt = Felt("ann bob", game="drop").deal()
    felt.play("ann ready, bob ready, ann out, bob out, house time, house time")
    assert felt.phase == "hand"


def test_the_count_starts_again_after_a_restart_and_its_buttons_still_work():
    felt = Felt("ann bob", game="drop").deal()
    step = felt.table.step
    felt.play("ann ready, bob ready, house time, house time, house resume, house time, house time")
    felt.move("ann", OUT, step=step)
    felt.time()
    assert felt.net == {"bob": 20}


@pytest.mark.parametrize(
    ("options", "staying", "antes"),
    [
        ({}, "ann bob", ""),
        ({"game": "everybody-ante"}, "ann bob", "bob cy"),
        ({"game": "everybody-ante"}, "ann", "ann bob cy"),
        ({"game": "everybody-ante"}, "", "ann bob cy"),
        ({"reante": "always"}, "ann bob", "ann bob cy"),
        ({"game": "worst-pays"}, "ann bob", "ann bob cy"),
        ({"game": "worst-pays", "reante": "when-empty"}, "ann bob", ""),
        ({"nobody_in": "ante"}, "", "ann bob cy"),
        ({"nobody_in": "ante"}, "ann bob", ""),
        ({"nobody_in": "ante", "reante": "always"}, "", "ann bob cy"),
    ],
)
def test_who_antes_for_the_next_deal(options, staying, antes):
    felt = Felt(**options).deal(**HANDS)
    felt.only(staying)
    before = felt.stacks
    assert felt.deal().stacks == {name: chips - 10 * (name in antes) for name, chips in before.items()}


def test_hands_tied_for_worst_each_pay():
    felt = Felt("ann bob cy di", game="worst-pays").deal(**HANDS, di="9d 4c")
    felt.only("ann bob cy di")
    assert felt.net == {"ann": 40, "cy": -40, "di": -40}


@pytest.mark.parametrize(
    ("options", "staying", "net", "shown"),
    [
        ({"game": "ghost"}, "", {}, ""),
        ({"game": "ghost"}, "bob", {"bob": -30}, "bob house"),
        ({"game": "ghost"}, "ann bob", {"ann": 30, "bob": -30}, "ann bob house"),
        ({"game": "ghost", "pays": "worst"}, "bob cy", {"bob": -30, "cy": -30}, "bob cy house"),
        ({"game": "beat-the-deck"}, "ann", {"ann": 30}, "ann house"),
        ({"game": "beat-the-deck"}, "bob", {"bob": -30}, "bob house"),
        ({"game": "beat-the-deck"}, "bob cy", {"bob": 30, "cy": -30}, "bob cy"),
    ],
)
def test_a_house_hand(options, staying, net, shown):
    felt = Felt(**options).deal(**HANDS, then="3s 3h")
    felt.only(staying)
    assert (felt.net, list(felt.shown)) == (net, shown.split())


def test_the_ghost_contests_every_slice():
    felt = Felt(game="ghost").deal(**HANDS, then="3s 3h")
    felt.rig(100, ann=30)
    felt.only("ann bob")
    assert (felt.net, felt.pot) == ({"ann": 30, "bob": -100}, 170)


def test_weenies_pay_as_far_as_their_stacks_go():
    felt = Felt(game="weenie").deal(ann="As Kh", bob="Ad Kc", cy="9s 4h")
    felt.rig(bob=7)
    felt.only()
    assert (felt.net, felt.pot, len(felt.shown)) == ({"ann": -30, "bob": -7}, 67, 3)


@pytest.mark.parametrize(("game", "weenie"), [("two-plus-one", "ann"), ("bloody-sevens", "bob")])
def test_a_weenie_is_judged_on_the_cards_held_when_declaring(game, weenie):
    felt = Felt("ann bob", game=game, nobody_in="weenie").deal(ann="2s 2h", bob="7s 8s")
    felt.only()
    assert (felt.net, felt.shown) == ({weenie: -20}, {"ann": "2s 2h", "bob": "7s 8s"})


def all_outs_before_a_fresh_deal(felt):
    sizes = []
    while felt.table.hands_dealt == 1:
        if felt.table.hand.step == "pass":
            felt.time()
        sizes.append(felt.table.hand.size)
        felt.only()
        felt.time()
    assert felt.table.hand.size == 2
    return sizes


@pytest.mark.parametrize(
    ("options", "seats", "sizes"),
    [
        ({"game": "hold-your-guts"}, 3, [2] * 5),
        ({"game": "pass-your-guts"}, 3, [2] * 10),
        ({"game": "progressive"}, 7, [2, 3, 4, 5, 6, 7]),
        ({"game": "progressive", "house": "ghost"}, 7, [2, 3, 4, 5, 6]),
        ({"game": "progressive"}, 10, [2, 3, 4, 5]),
    ],
)
def test_all_outs_end_in_a_fresh_deal(options, seats, sizes):
    assert all_outs_before_a_fresh_deal(Felt(" ".join(NAMES[1 : seats + 1]), **options).deal()) == sizes


def test_hold_your_guts_keeps_the_cards_and_does_not_wait_for_a_timed_out_player():
    felt = Felt(game="hold-your-guts").deal(**HANDS)
    felt.play("bob out, cy out, house time, house time")
    with pytest.raises(Refusal, match="out for the rest of this hand"):
        felt.declare(ann=IN)
    felt.declare(bob=IN, cy=IN)
    assert (felt.net, felt.shown["bob"]) == ({"bob": 30, "cy": -30}, "Ks Qh")


@pytest.mark.parametrize("game", ["hold-your-guts", "pass-your-guts", "progressive", "three-five-seven"])
def test_a_hand_ends_when_everybody_has_timed_out(game):
    felt = Felt(game=game).deal()
    felt.time()
    assert not felt.table.in_play


def test_passed_cards_go_right_and_a_timeout_passes_the_lowest():
    felt = Felt(game="pass-your-guts").deal(**HANDS)
    felt.only()
    felt.time()
    with pytest.raises(Refusal, match="exactly 1"):
        felt.play("ann pick As Ah")
    felt.play("ann pick Ah, bob pick Ks, house time")
    assert [felt.held(name) for name in HANDS] == [{"As", "Ks"}, {"Qh", "4h"}, {"9s", "Ah"}]
    assert felt.awaited == ["ann", "bob", "cy"]


def test_a_whole_hand_can_be_passed():
    felt = Felt(game="pass-your-guts", pass_cards=2).deal(**HANDS)
    felt.only()
    felt.play("house time, house time")
    assert felt.held("cy") == {"As", "Ah"}


@pytest.mark.parametrize(("all_outs", "winner"), [(1, "bob"), (2, "bob"), (3, "ann")])
def test_progressive_counts_straights_and_flushes_only_from_five_cards(all_outs, winner):
    felt = Felt("ann bob", game="progressive").deal(ann="2s 3s", bob="Ah Ad", then="4s Kd 5s 9c 6s 8h")
    for _ in range(all_outs):
        felt.only()
        felt.time()
    felt.only("ann bob")
    assert felt.net[winner] == 20

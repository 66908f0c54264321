"""Classic Guts, and the rulebook's worked examples."""

import pytest

from bot.game.cards import DECK
from bot.game.errors import Refusal
from tests.game.felt import IDS, IN, OUT, Felt

ACES, KING, NINE = "As Ah", "Ks Qh", "9s 4h"
PLAYERS = ["ann", "bob", "cy", "di", "ed", "flo"]


@pytest.mark.parametrize(
    ("pot", "options", "hands", "stacks", "ghost", "net", "next_pot"),
    [
        (10, {}, [ACES, KING, NINE], {}, "", [10, -10, -10], 20),
        (20, {}, ["Tc 2s", "6d 8s", "Js Qd", "2h 2d"], {}, "", [-20, -20, -20, 20], 60),
        (25, {}, ["As Kh", "Ad Kc", NINE], {}, "", [13, 12, -25], 25),
        (300, {"limit": 100}, [ACES, KING, NINE], {}, "", [300, -100, -100], 200),
        (100, {}, [ACES, KING, NINE], {"ann": 30}, "", [30, 40, -100], 130),
        (100, {}, [ACES, KING], {"bob": 30}, "", [100, -30], 30),
        (100, {}, [NINE], {"ann": 30}, "", [30], 70),
        (300, {"limit": 100}, [ACES, KING], {"ann": 40}, "", [120, 140], 40),
        (40, {"house": "ghost"}, ["As 5h", KING], {}, "3s 3h", [-40, -40], 120),
        (40, {"house": "ghost"}, ["As 5h"], {}, "Ad 5c", [40], 0),
        (40, {"pays": "worst"}, [ACES, KING, NINE], {}, "", [40, 0, -40], 40),
        (100, {"pays": "worst"}, [ACES, KING, NINE], {"cy": 30}, "", [100, -70, -30], 100),
        (25, {"game": "3-5-7"}, ["As Kh 6d", "Ad Kc 6s", "9s 4h 2d"], {}, "", [13, 12, -25], 25),
        (300, {"limit": 100, "cap": "both"}, [ACES, KING, NINE], {}, "", [100, -100, -100], 400),
        (300, {"limit": 100, "cap": "both"}, [ACES, KING], {"ann": 40}, "", [40, 20], 240),
        (40, {"qualifier": "ace"}, [KING], {}, "", [-40], 80),
        (40, {"qualifier": "ace"}, ["2s 2h"], {}, "", [40], 0),
        (40, {"wins": "low", "ranking": "ace-low"}, ["As 2h", "3s 2d", "Ad Ac"], {}, "", [40, -40, -40], 80),
        (100, {"legs": 3}, [ACES, KING, NINE], {"ann": 30}, "", [60, 40, -100], 100),
    ],
)
def test_worked_example(pot, options, hands, stacks, ghost, net, next_pot):
    staying = PLAYERS[: len(hands)]
    felt = Felt(" ".join(PLAYERS[: len(hands) + 2]), **options)
    felt.deal(**dict(zip(staying, hands, strict=True)), then=ghost)
    felt.rig(pot, **stacks)
    before = felt.stacks
    felt.only(" ".join(staying))
    assert [felt.stacks[name] - before[name] for name in before] == [*net, 0, 0]
    assert felt.pot == felt.table.result.next_pot == next_pot


def test_the_biggest_stack_plays_none_of_the_pot_at_no_risk():
    felt = Felt("ann bob").deal(ann=ACES, bob=KING)
    felt.rig(100, ann=30)
    assert felt.view().match == 30
    felt.only("ann bob")
    assert (felt.net, felt.pot) == ({"ann": 100, "bob": -30}, 30)


def test_cards_go_out_one_at_a_time_from_the_dealers_left():
    felt = Felt()
    felt.move("ann", "deal")
    assert [holding.cards for holding in felt.table.hand.holdings] == [DECK[0:6:3], DECK[1:6:3], DECK[2:6:3]]
    assert (felt.pot, felt.stacks) == (30, {"ann": 990, "bob": 990, "cy": 990})


def test_one_in_takes_the_pot_unseen_and_the_button_moves():
    felt = Felt().deal()
    felt.only("bob")
    assert (felt.net, felt.shown, felt.pot) == ({"bob": 30}, {}, 0)
    felt.deal()
    assert (felt.dealt_in, felt.pot) == (["bob", "cy", "ann"], 30)


def test_a_carried_pot_takes_no_ante_and_keeps_the_button():
    felt = Felt().deal(ann=ACES, bob=KING)
    felt.only("ann bob")
    assert felt.shown == {"ann": ACES, "bob": KING}
    felt.deal()
    assert (felt.dealt_in, felt.pot) == (["ann", "bob", "cy"], 30)
    assert felt.stacks == {"ann": 1020, "bob": 960, "cy": 990}


def test_nobody_in_leaves_the_pot_for_a_fresh_deal():
    felt = Felt().deal()
    felt.only()
    assert (felt.net, felt.shown) == ({}, {})
    assert felt.deal().pot == 30


def test_odd_chips_follow_the_button():
    felt = Felt().deal()
    felt.only("ann")
    felt.deal(ann="As Kh", cy="Ad Kc")
    felt.rig(25)
    felt.only("ann cy")
    assert felt.net == {"cy": 13, "ann": 12}


def test_a_declaration_is_secret_and_open_to_change_until_the_last():
    felt = Felt().deal()
    felt.declare(ann=IN, bob=IN)
    felt.declare(ann=OUT)
    assert [h.choice for h in felt.view("ann").hand.holdings] == [OUT, None, None]
    felt.declare(cy=OUT)
    assert felt.net == {"bob": 30}
    with pytest.raises(Refusal, match="Too late"):
        felt.declare(ann=IN)


@pytest.mark.parametrize("declare", ["together", "turn", "drop"])
def test_repeating_a_declaration_changes_nothing(declare):
    felt = Felt(declare=declare).deal()
    if declare == "drop":
        felt.play("ann ready, bob ready, cy ready")
    felt.declare(ann=OUT)
    before = felt.table
    felt.declare(ann=OUT)
    assert felt.table == before


def test_a_button_from_an_earlier_hand_is_stale():
    felt = Felt().deal()
    old = felt.table.step
    felt.only()
    felt.deal()
    with pytest.raises(Refusal, match="Too late"):
        felt.move("ann", IN, step=old)
    felt.move("ann", IN, step=felt.table.step)
    assert felt.awaited == ["bob", "cy"]


@pytest.mark.parametrize(
    ("name", "verb", "reason"),
    [
        ("ed", "in", "don't have a seat"),
        ("house", "leave", "don't have a seat"),
        ("di", "in", "weren't dealt"),
        ("ann", "raise", "isn't open now"),
        ("ann", "join", "already have a seat"),
        ("ann", "deal", "already been dealt"),
        ("ann", "back", "already back"),
        ("ann", "pay-in", "no share"),
        ("ann", "cut", "audited"),
        ("bob", "stop", "Only the host"),
        *[
            ("ann", verb, "Only the dealer")
            for verb in ("time", "resume", "posted", "close", "abandon", "restored")
        ],
    ],
)
def test_an_illegal_move_is_told_why(name, verb, reason):
    felt = Felt().deal()
    felt.join("di")
    with pytest.raises(Refusal, match=reason):
        felt.move(name, verb)


def test_a_hand_is_scored_once_for_each_player():
    felt = Felt().deal(ann=ACES, bob=KING, cy=NINE)
    felt.only("ann bob")
    assert [
        (s.player, s.net, s.went_in, s.showdown, s.won, s.took, s.matched, s.luck) for s in felt.scores
    ] == [
        (IDS["ann"], 20, True, True, True, 30, 0, 1000),
        (IDS["bob"], -40, True, True, False, 0, 30, 500),
        (IDS["cy"], -10, False, False, False, 0, 0, 0),
    ]
    assert len(felt.finished) == 1

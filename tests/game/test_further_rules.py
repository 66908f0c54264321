"""Low hands, lowest cards wild, the cap, qualifiers, the last chance, community cards and draws."""

import pytest

from bot.game.cards import DECK
from bot.game.errors import Refusal
from tests.game.felt import IDS, IN, OUT, Felt, cards
from tests.game.secrecy import cards_in

HANDS = {"ann": "As Ah", "bob": "Ks Qh", "cy": "9s 4h"}


@pytest.mark.parametrize(
    ("options", "better", "worse"),
    [
        ({"wins": "low"}, "3s 2d", "As 2h"),
        ({"game": "low-guts"}, "As 2h", "3s 2d"),
        ({"game": "low-guts"}, "Ks Qh", "As Ah"),
        ({"game": "low-guts", "cards": 3}, "As 2s 3s", "4h 2d Ac"),
        ({"wins": "low", "cards": 3}, "Ks Qh 9d", "2s 3h 4d"),
        ({"ranking": "ace-low"}, "2s 2h", "As Ah"),
        ({"ranking": "two-card"}, "As 2h", "Ad Qd"),
        ({"game": "low-card-wild"}, "Ks 4h 4d", "As Qh 2d"),
        ({"game": "low-card-wild"}, "As 9h 4d", "Ks 8h 2d"),
        ({"game": "low-card-wild", "ranking": "plain"}, "As Kh Qd", "Ks 3h 2d"),
    ],
)
def test_the_tables_rules_decide(options, better, worse):
    felt = Felt(**options).deal(ann=worse, bob=better)
    felt.only("ann bob")
    assert felt.net == {"ann": -30, "bob": 30}


@pytest.mark.parametrize(
    ("options", "staying", "net"),
    [
        ({"nobody_in": "weenie"}, "", {"cy": -30}),
        ({"pays": "worst"}, "ann bob cy", {"ann": -30, "cy": 30}),
        ({"house": "ghost"}, "bob", {"bob": -30}),
        ({"house": "deck"}, "cy", {"cy": 30}),
    ],
)
def test_low_reverses_every_comparison(options, staying, net):
    felt = Felt(wins="low", **options).deal("Jd 2c", **HANDS)
    felt.only(staying)
    assert felt.net == net


@pytest.mark.parametrize(
    ("options", "held", "passed"),
    [
        ({"wins": "low"}, "As Kh", "As"),
        ({"game": "low-guts"}, "As Kh", "Kh"),
        ({"game": "low-card-wild"}, "Ks 8h 2d", "8h"),
        ({"community": 1}, "Ks 4h", "Ks"),
    ],
)
def test_a_missed_pass_gives_up_the_least_useful_card(options, held, passed):
    felt = Felt(nobody_in="pass", **options).deal("4d", ann=held)
    felt.only()
    felt.time()
    felt.time()
    assert set(cards(held)) - felt.held("ann") == {passed}


def test_the_lowest_rank_is_that_of_the_cards_held_at_the_end():
    felt = Felt("ann bob", game="low-card-wild", draw=1).deal("2c", ann="Ks 5h 5d", bob="As 9h 3d")
    felt.play("ann pick Ks, bob pick, ann in, bob in")
    assert felt.net == {"ann": 20, "bob": -20}  # three fives, with the two wild


@pytest.mark.parametrize(
    ("pot", "stack", "won", "left"), [(300, 990, 100, 200), (300, 40, 40, 260), (60, 990, 60, 0)]
)
def test_a_cap_holds_for_a_player_in_alone(pot, stack, won, left):
    felt = Felt(cap="both", limit=100).deal()
    felt.rig(pot, ann=stack)
    felt.only("ann")
    assert (felt.net, felt.pot) == ({"ann": won}, left)


def test_what_a_cap_leaves_is_played_for_without_an_ante_or_a_new_dealer():
    felt = Felt(cap="both", limit=20).deal()
    felt.only("ann")
    assert (felt.deal().pot, felt.dealt_in) == (10, ["ann", "bob", "cy"])


@pytest.mark.parametrize(
    ("options", "enough", "too_little"),
    [
        ({"qualifier": "king"}, "Ks 2h, As 2h, 2s 2h", "Qs Jh"),
        ({"qualifier": "ace"}, "As 2h, 2s 2h", "Ks Qh, Ks Qs"),
        ({"qualifier": "pair"}, "2s 2h", "As Kh"),
        ({"qualifier": "ace", "cards": 1}, "As", "Ks"),
        ({"qualifier": "ace", "cards": 1, "wild": "2"}, "2s", "Ks"),
        ({"qualifier": "pair", "wild": "2"}, "2s 3h", "As Kh"),
        ({"qualifier": "ace", "ranking": "two-card"}, "3s 2h, 4s 2s", "Ks Jh"),
        ({"qualifier": "pair", "ranking": "two-card"}, "2s 2h", "As Ks, As Kh, As 9s"),
        ({"game": "pair-or-better"}, "2s 2h 3d, 2s 3h 4d, 2s 3s 5s, 2s 2h 2d", "As Kh Jd"),
        ({"game": "pair-or-better", "ranking": "plain"}, "2s 2h 3d", "2s 3s 4s"),
        ({"qualifier": "pair", "community": 1}, "9s 2h, 8s 7h", "As Kh"),
        ({"qualifier": "pair", "community": 1, "cards": 1}, "9s", "As"),
    ],
)
def test_a_player_in_alone_shows_the_qualifier_or_pays(options, enough, too_little):
    for hands, outcome, net, pot in (enough, "alone", 30, 0), (too_little, "unqualified", -30, 60):
        for hand in hands.split(", "):
            felt = Felt(**options).deal("9d", ann=hand)
            felt.only("ann")
            assert (felt.table.result.outcome, felt.net, felt.pot) == (outcome, {"ann": net}, pot)
            assert felt.shown == {"ann": hand}


@pytest.mark.parametrize(("name", "net"), [("ann", 30), ("bob", -30)])
def test_a_short_stack_meets_the_qualifier_for_its_cover(name, net):
    felt = Felt(qualifier="ace").deal(**HANDS)
    felt.rig(100, **{name: 30})
    felt.only(name)
    assert (felt.net, felt.pot) == ({name: net}, 100 - net)


def test_a_showdown_needs_no_qualifier():
    felt = Felt(qualifier="pair").deal(**HANDS)
    felt.only("bob cy")
    assert felt.net == {"bob": 30, "cy": -30}


def test_when_only_the_dealer_is_in_the_others_are_all_asked_once_more_in_order():
    felt = Felt("ann bob cy di", game="last-chance").deal(**HANDS, di="8d 3c")
    felt.play("ann out, bob out, cy out, di in")
    for name, choice in ("ann", OUT), ("bob", IN), ("cy", IN):
        assert felt.awaited == [name]
        with pytest.raises(Refusal, match="Your In stands"):
            felt.declare(di=OUT)
        felt.move(name, choice)
    assert felt.net == {"bob": 40, "cy": -40, "di": -40}


@pytest.mark.parametrize(
    ("script", "net"),
    [
        ("ann out, bob out, cy in, ann out, bob out", {"cy": 30}),
        ("ann out, bob in, cy out", {"bob": 30}),
        ("ann out, bob in, cy in", {"bob": 30, "cy": -30}),
        ("ann out, bob out, cy out", {}),
        ("house time, bob out, cy in, bob out", {"cy": 30}),
        ("ann out, ann leave, bob out, cy in, bob in", {"bob": 30, "cy": -30}),
        ("ann out, bob out, cy in, house time, bob out", {"cy": 30}),
        ("ann out, bob out, cy in, cy leave, ann in, bob out", {"ann": 30, "cy": -30}),
    ],
)
def test_nobody_else_gets_a_last_chance(script, net):
    felt = Felt(game="last-chance").deal(**HANDS)
    felt.play(script)
    assert (felt.phase, felt.net) == ("result", net)


def test_a_second_tap_on_out_does_not_spend_the_last_chance():
    felt = Felt("ann bob", game="last-chance").deal()
    step = felt.table.step
    felt.play("ann out, bob in")
    with pytest.raises(Refusal, match="Too late"):
        felt.move("ann", OUT, step=step)
    assert felt.awaited == ["ann"]


@pytest.mark.parametrize("options", [{"house": "deck"}, {"qualifier": "pair"}])
@pytest.mark.parametrize(("again", "net"), [(OUT, {"cy": -30}), (IN, {"bob": 30, "cy": -30})])
def test_the_deck_and_the_qualifier_go_by_the_final_count(options, again, net):
    felt = Felt(game="last-chance", **options).deal("Kd Kc", **HANDS)
    felt.play(f"ann out, bob out, cy in, ann out, bob {again}")
    assert felt.net == net


def test_there_is_a_last_chance_in_a_later_declaration_too():
    felt = Felt("ann bob", game="last-chance", nobody_in="hold").deal()
    felt.play("ann out, bob out, house time, ann out, bob in")
    assert (felt.phase, felt.awaited) == ("hand", ["ann"])


@pytest.mark.parametrize("game", ["classic", "auction", "three-card-draw", "five-card-draw", "buddhas-folly"])
def test_community_cards_are_turned_up_after_the_deal_and_before_any_other_step(game):
    felt = Felt(game=game, community=2)
    felt.move("ann", "deal")
    dealt = 3 * len(felt.held("ann"))
    assert felt.view().hand.community == DECK[dealt : dealt + 2]
    assert cards_in(felt.view()) - {felt.view().hand.offered} == set(DECK[dealt : dealt + 2])


@pytest.mark.parametrize(
    ("options", "up", "better", "worse"),
    [
        ({"game": "community"}, "4d", "3s 2h", "As Ah"),
        ({"game": "community", "ranking": "plain"}, "4d", "4s 2h", "As Kh"),
        ({"community": 2}, "4d 5d", "4s 5h", "As Ah"),
        ({"community": 2}, "4d 5d", "As Kh", "6d 7d"),
        ({"community": 2, "cards": 3}, "4d 5d", "2d 9d Jd", "As Ah Ac"),
        ({"community": 2, "cards": 5}, "4d 5d", "6s 7h 8c Kd Qs", "As Ah Ac 9s Jh"),
        ({"community": 1, "wild": "4"}, "4d", "2s 3s", "As Ah"),
        ({"community": 1, "game": "low-guts"}, "2d", "Ks Qh", "As 2h"),
    ],
)
def test_community_cards_are_part_of_every_hand_and_of_its_size(options, up, better, worse):
    felt = Felt(**options).deal(up, ann=worse, bob=better)
    felt.only("ann bob")
    assert felt.net == {"ann": -30, "bob": 30}
    assert felt.view().result.community == cards(up)


@pytest.mark.parametrize(("ghost", "net"), [("3s 2h", -30), ("Ks Kh", 30)])
def test_the_house_hand_has_the_community_cards_too(ghost, net):
    felt = Felt(game="community", house="ghost").deal(f"4d {ghost}", ann="As Ah")
    felt.only("ann")
    assert (felt.net, felt.shown["house"]) == ({"ann": net}, ghost)


def test_the_weenie_is_judged_with_the_community_cards():
    felt = Felt(game="community", nobody_in="weenie").deal("Jd", **HANDS | {"cy": "Ts 9h"})
    felt.only()
    assert felt.net == {"bob": -30}


def test_everybody_draws_at_once_and_only_the_number_is_public():
    felt = Felt(game="three-card-draw").deal("Ad Ac 5c", ann="As 7h 2d", bob="Ks Kh 3d", cy="9s 6h 4d")
    assert felt.awaited == ["ann", "bob", "cy"]
    felt.play("bob pick 3d, ann pick 7h 2d")
    assert felt.held("bob") == {"Ks", "Kh", "3d"}
    felt.time()
    held = [felt.held(name) for name in felt.dealt_in]
    assert held == [{"As", "Ad", "Ac"}, {"Ks", "Kh", "5c"}, {"9s", "6h", "4d"}]
    drew = {event.player: event.amount for event in felt.view().hand.events if event.amount}
    assert (drew, cards_in(felt.view())) == ({IDS["ann"]: 2, IDS["bob"]: 1}, set())
    assert "in" in felt.view("cy").verbs


@pytest.mark.parametrize(
    ("options", "most"),
    [({"draw": 1}, 1), ({"game": "three-card-draw"}, 2), ({"game": "five-card-draw", "draw": 1}, 1)],
)
def test_a_draw_is_of_no_more_than_the_rule_says_and_happens_once_a_deal(options, most):
    felt = Felt("ann bob", nobody_in="hold", **options).deal()
    held = sorted(felt.held("ann"))
    with pytest.raises(Refusal):
        felt.move("ann", "pick", " ".join(held[: most + 1]))
    felt.move("ann", "pick", " ".join(held[:most]))
    felt.play("bob pick, ann out, bob out, house time, ann in, bob out")
    assert felt.net == {"ann": 20}


def test_nobody_can_draw_for_a_community_card():
    felt = Felt(game="community", draw=1).deal("4d")
    with pytest.raises(Refusal):
        felt.play("ann pick 4d")

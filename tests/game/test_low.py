"""A row with `wins="low"` is announced, paid and played as low, with no other change."""

from dataclasses import replace
from itertools import combinations

import pytest

from bot.game.cards import DECK
from bot.game.games import GAMES, LISTED
from bot.game.ranking import strength
from bot.game.setup import Setup, rules_for
from bot.game.valuing import value_of
from bot.strategy.coach import advise
from bot.strategy.odds import odds
from bot.ui.rules import brief
from tests.game.felt import IDS, Felt, cards
from tests.ui.test_reasons import note_on, showdown, told

LOW, MIDDLE, HIGH = "3s 2h", "Ks Qh", "As Ah"
HANDS = {"ann": HIGH, "bob": MIDDLE, "cy": LOW}


@pytest.fixture(autouse=True)
def low_rows(monkeypatch):
    for name, game in GAMES.items():
        low = replace(game, rules={**game.rules, "wins": "low", "wild": None})
        monkeypatch.setitem(GAMES, name, low)
        monkeypatch.setitem(LISTED, name, low)


def test_the_lowest_hand_is_paid_and_the_reveal_runs_from_it():
    felt = showdown(hands=HANDS)
    assert felt.net == {"ann": -30, "bob": -30, "cy": 30}
    text = told(felt)
    assert text.index("**cy**") < text.index("**bob**") < text.index("**ann**")
    assert "The lowest hand is the best." in text
    assert note_on(felt, "cy") is None
    assert {score.player: score.luck for score in felt.scores} == {1: 0, 2: 500, 3: 1000}


@pytest.mark.parametrize("game", ["classic", "three-five-seven"])
def test_the_rules_say_low(game):
    assert "The lowest hand is the best." in " ".join(brief(rules_for(Setup(game=game))))


def test_a_higher_kicker_loses():
    felt = showdown("ann bob", hands={"ann": "5s 5h 9d", "bob": "5c 5d 2c"}, cards=3)
    assert felt.net == {"ann": -30, "bob": 30}
    assert note_on(felt, "ann") == "higher kicker"


def test_the_highest_hand_is_the_worst_that_pays():
    felt = showdown(hands=HANDS, pays="worst")
    assert felt.net == {"ann": -30, "cy": 30}
    assert "**bob** is spared" in told(felt)


def test_the_lowest_hand_is_the_weenie():
    assert showdown("", hands=HANDS, nobody_in="weenie").net == {"cy": -30}


@pytest.mark.parametrize("house", ["ghost", "deck"])
@pytest.mark.parametrize(("extra", "net"), [("4c 2d", -30), ("Ac Kd", 30)])
def test_the_house_wins_only_with_a_lower_hand(house, extra, net):
    assert showdown("bob", hands={**HANDS, "then": extra}, house=house).net == {"bob": net}


def test_a_duel_pays_the_lower_hand():
    felt = showdown("ann bob", hands={"ann": "As Ah Kd", "bob": "8s 4h 2d"}, game="three-five-seven")
    assert felt.net == {"ann": -30, "bob": 30}


def test_a_missed_pass_and_the_coach_give_up_the_highest_card():
    felt = showdown("", hands={"ann": "Ks 2h"}, nobody_in="pass")
    felt.time()
    assert advise(felt.view("ann")).move.cards == ("Ks",)
    felt.time()
    assert felt.table.hand.holding(IDS["ann"]).auto_passed == ("Ks",)


@pytest.mark.parametrize(
    ("game", "low", "high"),
    [
        ("classic", LOW, HIGH),
        ("one-card", "2s", "As"),
        ("three-card", "5s 3h 2d", "As Ah Ad"),
        ("two-plus-one", "5s 2h", HIGH),
        ("five-card-draw", "7s 5h 4d 3c 2c", "As Ah Ad Kc Kh"),
    ],
)
def test_the_coach_and_the_odds_favour_a_low_hand(game, low, high):
    felt = Felt("ann bob", game=game).deal(ann=low, bob=high)
    if "pick" in felt.view("ann").verbs:
        felt.play("ann pick, bob pick")
    assert [advise(felt.view(name)).move.verb for name in ("ann", "bob")] == ["in", "out"]
    good, bad = (odds(cards(held), 2, felt.table.rules) for held in (low, high))
    assert (good.choice, bad.choice) == ("in", "out")
    assert bad.win < 0.1 < 0.7 < good.win


def test_exact_odds_count_the_hands_that_are_higher():
    held = cards("9s 4h")
    rivals = [strength(hand, "plain") for hand in combinations(set(DECK) - set(held), 2)]
    higher = sum(rival > strength(held, "plain") for rival in rivals)
    assert odds(held, 2, rules_for(Setup())).win == pytest.approx(higher / len(rivals))


def test_the_coach_draws_to_a_low_hand():
    felt = Felt("ann bob", game="five-card-draw").deal(ann="Ks 5h 5d 3c 2c")
    assert sorted(card[0] for card in advise(felt.view("ann")).move.cards) == ["5", "K"]


def test_the_coach_takes_a_low_card_for_a_high_one():
    felt = Felt("ann bob", game="buddhas-folly").deal(ann="Ks 6h 5d 3c 2c", then="7d")
    assert advise(felt.view("ann")).move.cards == ("Ks",)


def test_even_the_highest_hand_beats_a_killed_one():
    assert value_of(cards("As Ah Ad Ac 2s"), "poker", "2", "low") >= 0

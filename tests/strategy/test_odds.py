from collections import Counter
from itertools import combinations
from math import comb

import pytest

from bot.game.cards import DECK, RANKS
from bot.game.errors import Refusal
from bot.game.games import GAMES
from bot.game.ranking import strength
from bot.game.setup import Setup, rules_for
from bot.strategy import odds as module
from bot.strategy.notation import read_cards
from bot.strategy.odds import odds


def look_up(typed, players, game="classic", **options):
    return odds(read_cards(typed), players, rules_for(Setup(game, **options)))


@pytest.fixture
def few_samples(monkeypatch):
    monkeypatch.setattr(module, "MOST_SAMPLES", 1500)


@pytest.mark.parametrize(
    ("typed", "wins", "ties"),
    [("22", 1152, 1), ("AK", 1144, 9), ("A2", 1012, 9), ("KQ", 960, 9), ("Q7", 744, 9), ("J7", 604, 9),
     ("T2", 420, 9)],
)  # fmt: skip
def test_two_cards_against_one_hand(typed, wins, ties):
    found = look_up(typed, 2)
    assert (found.win * 1225, found.tie * 1225, found.margin) == pytest.approx((wins, ties, 0))


@pytest.mark.parametrize(
    ("typed", "players", "percent"),
    [("22", 10, 57.628), ("AK", 10, 54.114), ("A2", 10, 14.010), ("KQ", 10, 7.951), ("A2", 4, 55.452),
     ("KQ", 4, 47.045)],
)  # fmt: skip
def test_two_cards_against_many_hands(typed, players, percent):
    found = look_up(typed, players)
    assert (round(found.win * 100, 3), found.margin) == (percent, 0)


@pytest.mark.parametrize("typed", ["32", "42", "54", "87", "A2", "AK", "22", "99", "AA"])
def test_counting_agrees_with_dealing_two_rivals_every_way(typed):
    own = read_cards(typed)
    bar = strength(own, "plain")
    rivals = {hand: strength(hand, "plain") for hand in combinations(set(DECK) - set(own), 2)}

    def chance(most):
        hands = [hand for hand, value in rivals.items() if value <= most]
        clashes = sum(comb(count, 2) for count in Counter(card for hand in hands for card in hand).values())
        return (comb(len(hands), 2) - clashes) / (comb(50, 2) * comb(48, 2) / 2)

    found = look_up(typed, 3)
    assert (found.win, found.win + found.tie) == pytest.approx((chance(bar - 1), chance(bar)))


@pytest.mark.parametrize(
    ("typed", "players", "options"),
    [
        ("K", 6, {"cards": 1, "wild": "2"}),
        ("A9", 7, {}),
        ("A9", 2, {"wild": "9"}),
        ("Ks 9s 2h", 2, {"cards": 3}),
        ("AK72", 2, {"cards": 4, "wild": "5"}),
    ],
)
def test_sampling_lands_near_the_exact_answer(typed, players, options, monkeypatch, few_samples):
    exact = look_up(typed, players, **options)
    monkeypatch.setattr(module, "_counted", lambda *_: None)
    sampled = look_up(typed, players, **options)
    assert exact.margin == 0 < sampled.margin < 0.03
    assert (sampled.win, sampled.tie) == pytest.approx((exact.win, exact.tie), abs=1.5 * sampled.margin)


def test_the_verdict_follows_the_players_and_the_rules():
    assert [look_up("KQ", players).choice for players in (3, 4)] == ["in", "out"]
    assert look_up("KQ", 4, "weenie").choice == "in"
    assert look_up("KQ", 3, "ghost").win == look_up("KQ", 4).win
    assert look_up("KQ", 3, "beat-the-deck").choice == "out"
    assert look_up("A2", 4).reason == "It's unbeaten 57% of the time, and with 4 players you need 50%."
    assert look_up("KQ", 4, "weenie").reason.endswith("weenie rule you need 33%.")


def test_a_near_miss_is_not_rounded_up_to_the_bar():
    found = look_up("J6", 2)
    assert found.choice == "out"
    assert found.reason.count("50%") == 1


def test_cards_to_come_and_rivals_draws_count(few_samples):
    assert look_up("6s 5s", 2, "two-plus-one").win > look_up("65", 2).win + 0.2
    # Two wild cards are nearly unbeatable, but one of the three cards to come may kill them.
    survives = comb(48, 3) / comb(50, 3)
    assert survives - 0.1 < look_up("77", 2, "bloody-sevens").win < survives
    assert look_up("88K42", 4, "five-card-draw").win < look_up("88K42", 4, "five-card").win - 0.1


def test_three_five_seven_knows_the_round_by_the_cards(few_samples):
    found = [look_up(typed, 3, "three-five-seven") for typed in ("33A", "33A92", "33A9264")]
    assert [each.wild for each in found] == ["3", "5", "7"]
    assert [each.choice for each in found] == ["in", "out", "out"]


@pytest.mark.parametrize("game", [game for game in GAMES if game != "blind-mans-bluff"])
def test_every_game_tells_a_good_hand_from_a_bad_one(game, few_samples):
    rules = rules_for(Setup(game))
    hands = ("A2", "AA") if rules.wins == "low" else ("AAAAK", "2849J")
    community = ("Ac",)
    good, bad = (
        odds(
            read_cards(typed[: rules.cards]), rules.most_seats, rules, community=community[: rules.community]
        )
        for typed in hands
    )
    assert (good.choice, bad.choice) == ("in", "out")
    assert 0 <= bad.win + bad.tie < good.win + good.tie <= 1
    assert "\n" not in good.reason


@pytest.mark.parametrize(
    ("typed", "players", "game", "message"),
    [
        ("AKQ", 4, "classic", "2 cards, like `As Kh`, and that is 3"),
        ("AK", 4, "one-card", "1 card,"),
        ("AKQJ", 4, "three-five-seven", "3, 5 or 7 cards"),
        ("AKQJ92", 10, "progressive", "2, 3, 4 or 5 cards"),
        ("AK", 1, "classic", "2 to 10 players"),
        ("AKQJ9", 7, "five-card-draw", "2 to 6 players"),
        ("A", 4, "blind-mans-bluff", "never see your own"),
    ],
)
def test_questions_that_do_not_fit_the_game_are_refused(typed, players, game, message):
    with pytest.raises(Refusal, match=message):
        look_up(typed, players, game)


def _two_card(hand):
    low, high = sorted(RANKS.index(card[0]) for card in hand)
    if low == high:
        return 4, high
    run, suited = high - low in (1, 12), hand[0][1] == hand[1][1]
    return (2 + suited, 0 if high - low == 12 else high) if run else (suited, high, low)


def _ace_low(hand):
    ranks = sorted(("A23456789TJQK".index(card[0]) for card in hand), reverse=True)
    return -(len(ranks) - len(set(ranks))), *(-rank for rank in ranks)


def _three_card(hand):
    return strength(hand, "three-card")


def _lowest_wild(hand):
    return strength(hand, "three-card", min((card[0] for card in hand), key=RANKS.index))


@pytest.mark.parametrize(
    ("typed", "community", "options", "value"),
    [
        ("As 2h", "", {"ranking": "two-card"}, _two_card),
        ("9s 4s", "", {"ranking": "two-card"}, _two_card),
        ("As 7h", "", {"game": "low-guts"}, _ace_low),
        ("As Ah", "", {"game": "low-guts"}, _ace_low),
        ("As", "", {"game": "low-guts", "cards": 1}, _ace_low),
        ("Ks 9h", "9d", {"game": "community"}, _three_card),
        ("Ks", "Kd 4d", {"cards": 1, "community": 2}, _three_card),
        ("Ks 9h", "9d 2c", {"community": 2}, lambda hand: strength(hand, "plain")),
        ("Ks 9s 2h", "", {"game": "low-card-wild"}, _lowest_wild),
    ],
)
def test_further_rules_against_every_hand_that_a_rival_could_hold(typed, community, options, value):
    own, shared = tuple(typed.split()), tuple(community.split())
    rivals = [value(hand + shared) for hand in combinations(set(DECK) - {*own, *shared}, len(own))]
    found, mine = odds(own, 2, rules_for(Setup(**options)), community=shared), value(own + shared)
    counted = sum(rival < mine for rival in rivals), rivals.count(mine), 0
    assert (found.win * len(rivals), found.tie * len(rivals), found.margin) == pytest.approx(counted)


def test_sampling_gives_the_community_to_every_rival(few_samples):
    own, shared = ("Qs",), ("Kd", "4d")
    rivals = {card: _three_card((card, *shared)) for card in set(DECK) - {*own, *shared}}
    worse = sum(value < _three_card(own + shared) for value in rivals.values())
    found = odds(own, 3, rules_for(Setup(cards=1, community=2)), community=shared)
    assert found.win == pytest.approx(comb(worse, 2) / comb(49, 2), abs=1.5 * found.margin)


def test_rivals_draw_no_more_than_the_rule_allows_and_draw_low_in_a_low_game(few_samples):
    one, three = (look_up("88K42", 4, "five-card-draw", draw=draw).win for draw in (1, 3))
    assert one > three + 0.08
    assert look_up("A9", 2, "low-guts").win > look_up("A9", 2, "low-guts", draw=1).win + 0.1


@pytest.mark.parametrize(
    ("game", "community", "message"),
    [
        ("community", (), "has 1 community card. Give it like `community:7d`"),
        ("community", ("7d", "4c"), "has 1 community card"),
        ("community", ("As",), "same card twice"),
        ("classic", ("7d",), "no community cards"),
    ],
)
def test_community_cards_that_do_not_fit_are_refused(game, community, message):
    with pytest.raises(Refusal, match=message):
        odds(("As", "Kh"), 4, rules_for(Setup(game)), community=community)

"""What players read where the further house rules meet each other and the older ones."""

import re

import pytest

from bot.game.rules import Stakes
from bot.game.setup import Setup, rules_for
from bot.ui import letters, public, results, table_message
from bot.ui.panel import panel
from bot.ui.results import Story
from bot.ui.rules import rules_screen
from tests.game.felt import IDS, Felt
from tests.ui.test_reasons import HANDS, note_on, showdown, told


def asked(felt, name):
    return panel(felt.view(name)).text


def channel(felt):
    screen = public.scene(felt.view(), 45, 0)
    return f"{screen.text}\n{screen.footer}"


def rulebook(**options):
    return rules_screen(rules_for(Setup(**options)), Stakes(10, 1000, 45, 8)).text


def score(felt, name):
    (own,) = (score for score in felt.scores if score.player == IDS[name])
    return own.went_in, own.showdown, own.won, own.matched


def test_a_cap_is_told_only_when_it_holds_winnings_down():
    felt = Felt(cap="both", limit=100).deal(**HANDS)
    assert "caps" not in asked(felt, "ann")
    felt.rig(pot=300, bob=40)
    assert "In: win **100** or lose **100**. The limit caps winnings too." in asked(felt, "ann")
    assert "In: win **40** or lose **40**." in asked(felt, "bob")
    felt.only("ann")
    assert "The limit caps winnings at 100, and the rest of the pot stays." in told(felt)
    assert "Next pot: **200**." in channel(felt)
    assert "caps" not in told(showdown(cap="both", limit=100))


def test_with_legs_a_payment_to_the_ghost_is_seen_to_grow_the_pot():
    felt = showdown("ann bob", legs=2, house="ghost", hands={**HANDS, "then": "2c 2d"}, rig={"ann": 10})
    assert (felt.net, felt.pot) == ({"ann": 10, "bob": -30}, 50)
    assert "A payment that no player has won goes into the pot." in told(felt)
    assert "Next pot: **50**." in channel(felt)


def test_a_leg_won_from_the_ghost_shows_both_hands_and_crowns_the_player(monkeypatch):
    felt = showdown("bob", legs=2, house="ghost", hands={**HANDS, "then": "Kc Qd"})
    assert told(felt).startswith("bob earns a leg\nA tie with the extra hand goes to the player.")
    monkeypatch.setattr(results, "draw_showdown", lambda hands, *more: {h.name: h.tone for h in hands})
    assert public.scene(felt.view(), 45, 0).picture.draw() == {"bob": "win", "The ghost": "plain"}


def test_nobody_is_promised_a_leg_that_they_cannot_earn():
    felt = Felt(legs=2, qualifier="ace").deal(**HANDS)
    felt.rig(cy=10)
    assert [name for name in HANDS if "In alone earns a leg" in asked(felt, name)] == ["ann"]
    assert "too short to earn a leg" in asked(felt, "cy")
    assert "No leg: a leg takes a stack" in told(showdown("ann", legs=2, rig={"ann": 10}))


def test_a_sole_survivor_who_wins_no_chips_has_not_tied():
    felt = showdown("ann bob", game="bloody-sevens", legs=2, hands={**HANDS, "then": "7c 2c 3d 5d 6h 8c"})
    assert told(felt).startswith("bob survives\nA showdown earns no leg.\n")


def test_three_five_seven_keeps_its_points_when_legs_sets_how_many():
    felt = Felt(game="three-five-seven", legs=2).deal()
    said = [rulebook(game="three-five-seven", legs=2), channel(felt), asked(felt, "ann")]
    for _ in range(2):
        felt.only("ann")
        said += [channel(felt), asked(felt, "ann")]
        felt.time()
    assert all(words in " ".join(said) for words in ("2 points take", "· ☆☆\n", "ann has 2 points"))
    assert not re.search(r"\blegs?\b", " ".join(said), re.IGNORECASE)


def test_the_community_counts_toward_a_qualifier_a_kicker_and_a_wild_card():
    felt = Felt(community=1, qualifier="pair").deal("Kd", **HANDS)
    assert [name for name in HANDS if "which you have" in asked(felt, name)] == ["ann", "bob"]
    felt = showdown("ann bob", community=1, wild="2", hands={"ann": "Ks 9h", "bob": "Kd 8c", "then": "2c"})
    assert [note_on(felt, name) for name in ("ann", "bob")] == [
        "wild `2♣︎` as K",
        "wild `2♣︎` as K, lower kicker",
    ]


def test_each_hand_is_pictured_with_its_own_wild_rank(monkeypatch):
    felt = Felt(game="low-card-wild").deal(ann="Ks 9h 4d", bob="Qs Qh 9d")
    monkeypatch.setattr(letters, "draw_hand", lambda held, wild, *more: wild)
    assert letters.letter(felt.view("bob"), letters.Place(None, None), "", False).picture.draw() == "9"
    felt.only("ann bob")
    monkeypatch.setattr(results, "draw_showdown", lambda hands, *more: {h.name: h.wild for h in hands})
    assert Story(felt.table.result, felt.table.rules, {1: "ann", 2: "bob"}).picture().draw() == {
        "ann": "4",
        "bob": "9",
    }


def test_a_recap_goes_by_the_rules_that_its_hand_was_played_by():
    felt = Felt(legs=2).deal()
    felt.move("ann", "change", rules=rules_for(Setup("three-five-seven")))
    felt.only("ann")
    felt.deal().only("ann")
    felt.deal()
    assert felt.table.rules.game == "three-five-seven"
    screen = table_message.draw(felt.view(), 45, 0, reused_since=1, cards_out_of_view=False)
    assert "Previous hand: ann earns the last leg and takes 60." in screen.footer


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"cap": "both", "limit": 20}, "Ann takes 20 and Bob pays 20"),
        ({"legs": 4, "limit": 20}, "so Bob pays Ann 20. In the next hand only Cy is In, and earns a leg."),
        ({"qualifier": "king"}, "without king high or better, Ann would have paid 30"),
        ({"game": "low-guts"}, "Best first: no pair, pair."),
        ({"game": "low-guts", "cards": 3}, "nothing beats `3♥` `2♦` `A♣︎`"),
        ({"wins": "low"}, "nothing beats `3♦` `2♣︎`"),
        ({"ranking": "two-card"}, "Best first: pair, straight flush, straight, flush, high card."),
        ({"game": "community"}, "Best first: straight flush, three of a kind,"),
        ({"game": "five-card", "community": 2}, "Only your best five cards count."),
        ({"game": "low-card-wild"}, "flush, pair.\n`K♠︎` `9♥` `4♦` pair of kings · wild `4♦` as K"),
        ({"game": "five-card-draw", "draw": 2}, "swap up to 2 cards"),
    ],
)
def test_the_rules_are_worked_out_from_the_values(options, words):
    assert words in rulebook(**options)


@pytest.mark.parametrize(
    ("options", "then", "expected"),
    [
        ({"qualifier": "ace"}, "", (True, False, False, 30)),
        ({"qualifier": "king"}, "", (True, False, True, 0)),
        ({"legs": 2}, "", (True, False, False, 0)),
        ({"legs": 2, "house": "deck"}, "3c 2d", (True, True, True, 0)),
        ({"legs": 2, "house": "deck"}, "2c 2d", (True, True, False, 30)),
    ],
)
def test_stats_count_a_house_hand_as_a_showdown_but_not_a_qualifier(options, then, expected):
    assert score(showdown("bob", hands={**HANDS, "then": then}, **options), "bob") == expected

"""A result that could look like a wrong payout says why it is right."""

import random

import pytest

from bot.game.cards import DECK
from bot.game.ranking import SIZES, describe, named_for
from bot.ui import results
from bot.ui.panel import panel
from bot.ui.results import Story
from tests.game.felt import Felt

HANDS = {"ann": "As Ah", "bob": "Ks Qh", "cy": "9s 4h"}


def told(felt):
    view = felt.view()
    story = Story(view.result, view.rules, view.names)
    return "\n".join([story.headline(), *story.details()])


def note_on(felt, name):
    rows = [*told(felt).splitlines(), ""]
    below = next(rows[at + 1] for at, row in enumerate(rows) if f"**{name}**" in row)
    return below.removeprefix("-# ") if below.startswith("-# ") else None


def showdown(staying="ann bob cy", *, rig=None, hands=HANDS, **options):
    felt = Felt(**options).deal(**hands)
    felt.rig(**rig or {})
    felt.only(staying)
    return felt


def test_a_plain_showdown_needs_no_reasons():
    assert len(told(showdown()).splitlines()) == 4


def test_a_match_below_the_pot_names_what_held_it_down():
    short = showdown(rig={"pot": 60, "ann": 80, "bob": 20, "cy": 20})
    assert short.net == {"ann": 60, "bob": -20, "cy": -20}
    assert "The pot was 60, but the match stops at the second-largest stack, 20." in told(short)
    assert "The pot was 30, but the table's limit holds the match to 20." in told(showdown(limit=20))
    assert "limit" in told(showdown("", limit=20, nobody_in="weenie"))
    assert "limit" not in told(showdown("ann", limit=20))


def test_a_beaten_hand_that_wins_chips_is_not_said_to_share():
    felt = showdown(rig={"ann": 10})
    assert told(felt).startswith("bob wins 20 and ann wins 10\n")
    assert note_on(felt, "bob") == "wins the part that a shorter stack could not play for"


def test_a_weenie_can_be_decided_by_a_kicker():
    felt = showdown(
        "", nobody_in="weenie", hands={"ann": "Ks 9h 4c", "bob": "Kd 9c 3c", "cy": "8s 4h 2d"}, cards=3
    )
    assert felt.net == {"ann": -30}
    assert [note_on(felt, name) for name in HANDS] == [None, "lower kicker", None]


def test_a_kicker_is_found_without_reading_the_hands_names(monkeypatch):
    monkeypatch.setattr(results, "hand_name", lambda *hand: "a hand")
    felt = showdown(hands={"ann": "Ks 9h 4c", "bob": "Kd 9c 3c", "cy": "8s 4h 2d"}, cards=3)
    assert [note_on(felt, name) for name in HANDS] == [None, "lower kicker", None]


@pytest.mark.parametrize("ranking", SIZES)
def test_only_hands_of_one_name_are_said_to_differ_by_a_kicker(ranking):
    chance = random.Random(1)
    hands = [chance.sample(DECK, size) for size in SIZES[ranking] for _ in range(400)]
    pairs = {
        (named_for(hand, ranking, wild), describe(hand, ranking, wild))
        for hand in hands
        for wild in (None, "2")
    }
    assert len(pairs) == len({named for named, _ in pairs}) == len({name for _, name in pairs})


def test_worst_pays_says_who_was_spared():
    felt = showdown(pays="worst")
    assert "Only the worst hand pays." in told(felt)
    assert [name for name in HANDS if f"**{name}** is spared" in told(felt)] == ["bob"]
    short = showdown(pays="worst", rig={"cy": 10})
    assert short.net["bob"] == -20
    assert "the next worst pays what a short stack could not" in told(short)
    ghost = showdown("bob cy", pays="worst", house="ghost", hands={**HANDS, "then": "Ac Ad"})
    assert "Nobody is spared" in told(ghost)


def test_a_tie_explains_its_odd_chip():
    hands = {**HANDS, "bob": "Ac Ad"}
    assert "Equal hands share.\n" in told(showdown(hands=hands))
    assert "odd chips go to those nearest the dealer's left" in told(showdown(hands=hands, rig={"pot": 31}))


def test_a_killed_hand_is_said_to_owe_nothing():
    felt = showdown(game="bloody-sevens", hands={**HANDS, "then": "7c 2c 3d 5d 6h 8c"})
    assert "A killed hand neither wins nor pays." in told(felt)


def bluff(script, *, wins=None, players="ann bob cy", **rig):
    hands = {"ann": "As", "bob": "Ks", "cy": "9s", "di": "2s"}
    felt = Felt(players, game="blind-mans-bluff", wins=wins).deal(**{n: hands[n] for n in players.split()})
    felt.rig(**rig)
    felt.play(script)
    return felt


def test_each_side_pot_is_named_beside_its_winner():
    felt = bluff("ann bet, bob raise, cy call", ann=5)
    assert told(felt).startswith("ann wins 45 and bob wins 40\n")
    assert "side pot for the others" in told(felt)
    assert [note_on(felt, name) for name in HANDS] == ["all in, wins the main pot", "wins the side pot", None]
    felt = bluff("ann bet, bob call, cy call, di call", players="ann bob cy di", bob=5, cy=8)
    assert note_on(felt, "ann") == "wins the main pot, wins side pot 1, wins side pot 2"


def test_high_low_says_who_won_which_half_and_the_odd_chip():
    felt = bluff("ann check, bob check, cy check", wins="high-low", pot=31)
    assert felt.net == {"ann": 16, "cy": 15}
    assert [note_on(felt, name) for name in HANDS] == ["best hand", None, "worst hand"]
    assert "The best hand's half gets the odd chip." in told(felt)
    felt = bluff("ann bet, bob raise, cy call", wins="high-low", ann=5)
    assert note_on(felt, "cy") == "worst hand in the main pot, worst hand in the side pot"


def test_only_the_player_whose_equal_bid_lost_is_told_of_it():
    felt = Felt(game="auction").deal()
    for name, amount in ("bob", 20), ("ann", 20), ("cy", 10):
        felt.move(name, "bid", amount=amount)
    assert [name for name in HANDS if "Of equal bids" in panel(felt.view(name)).text] == ["bob"]
    for viewer in (None, "ann", "cy"):
        assert not any(holding.tied_bid for holding in felt.view(viewer).hand.holdings)
    felt.move("cy", "bid", amount=20)
    felt.play("ann pass, bob pass")
    assert "Of equal bids" not in panel(felt.view("bob")).text

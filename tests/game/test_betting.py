"""Blind Man's Bluff."""

import pytest

from bot.game.errors import Refusal
from tests.game.chance import CARD_VERBS
from tests.game.felt import Felt
from tests.game.secrecy import cards_in


def bluff(stacks=None, **options):
    felt = Felt(game="blind-mans-bluff", **options).deal(ann="As", bob="9h", cy="2d")
    felt.rig(**stacks or {})
    return felt


def verbs(felt, name):
    return " ".join(verb for verb in felt.view(name).verbs if verb in CARD_VERBS)


def test_players_see_every_card_but_their_own_until_the_end():
    felt = bluff()
    felt.join("di")
    felt.play("ann fold")
    assert cards_in(felt.view("ann")) == {"9h", "2d"}
    assert cards_in(felt.view()) == cards_in(felt.view("di")) == set()
    felt.play("bob bet, cy fold")
    assert (felt.shown, felt.stacks["bob"]) == ({"ann": "As", "bob": "9h", "cy": "2d"}, 1020)


def test_everybody_antes_and_the_button_moves_every_hand():
    felt = bluff()
    felt.play("ann check, bob check, cy check")
    assert (felt.deal().dealt_in, felt.pot) == (["bob", "cy", "ann"], 30)


def test_a_bet_and_three_raises_is_the_cap():
    felt = bluff()
    with pytest.raises(Refusal, match="isn't your turn"):
        felt.play("bob bet")
    felt.play("ann bet, bob raise, cy raise, ann raise")
    with pytest.raises(Refusal, match="call or fold"):
        felt.play("bob raise")
    felt.play("bob call, cy call")
    assert felt.stacks == {"ann": 1180, "bob": 910, "cy": 910}


def test_a_timeout_checks_if_that_is_free_and_folds_otherwise():
    felt = bluff()
    felt.play("house time, bob check, cy check")
    assert (felt.net, felt.seat("ann").away) == ({"ann": 30}, True)
    felt = bluff()
    felt.play("house time, bob bet, cy call")
    assert (felt.net, felt.line("ann").choice) == ({"bob": 70}, "out")


def test_a_short_stack_plays_for_the_main_pot():
    felt = bluff({"ann": 5})
    felt.play("ann check, bob bet, cy call, ann call")
    assert felt.stacks == {"ann": 45, "bob": 1000, "cy": 970}


def test_an_uncalled_bet_is_returned():
    felt = bluff({"bob": 5})
    felt.play("ann bet, bob call, cy fold")
    assert (felt.net, felt.stacks["ann"]) == ({"ann": 40}, 1025)


def test_a_short_raise_does_not_reopen_the_betting_but_counts_toward_the_cap():
    felt = bluff({"bob": 25})
    felt.play("ann bet, bob raise, cy call")
    assert verbs(felt, "ann") == "call fold"
    felt = bluff({"bob": 25})
    felt.play("ann bet, bob raise, cy raise, ann raise")
    assert verbs(felt, "cy") == "call fold"


@pytest.mark.parametrize(
    ("wins", "net"), [("high", {"ann": 31}), ("low", {"cy": 31}), ("high-low", {"ann": 16, "cy": 15})]
)
def test_who_wins(wins, net):
    felt = bluff({"pot": 31}, wins=wins)
    felt.play("ann check, bob check, cy check")
    assert felt.net == net
    assert [score.luck for score in felt.scores] == ([0, 500, 1000] if wins == "low" else [1000, 500, 0])

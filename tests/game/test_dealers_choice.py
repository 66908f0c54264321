"""A table where the next dealer names each pot's game."""

from dataclasses import replace

import pytest

from bot.game.engine import seconds_allowed
from bot.game.errors import Refusal
from bot.game.setup import Setup, rules_for
from tests.game.felt import NAMES, Felt


def choosing(players="ann bob cy", computer=None, **options):
    felt = Felt(players, **options)
    if computer:
        felt.move(computer, "join", text=computer, character="sound")
    felt.table = replace(felt.table, dealers_choice=True)
    felt.move("ann", "deal")
    return felt


def choose(felt, name, game, **fields):
    felt.move(name, "choose", rules=rules_for(Setup(game)), **fields)


def chooser(felt):
    return NAMES[felt.view().chooser] if felt.phase == "choosing" else None


def test_the_next_dealer_names_the_game_each_time_the_pot_is_empty():
    felt = choosing()
    for name, game in ("cy", "three-card"), ("ann", "one-card"), ("bob", "low-guts"):
        assert (chooser(felt), felt.pot) == (name, 0)
        choose(felt, name, game)
        for staying in "", "ann":
            assert (felt.phase, felt.table.hand.rules.game, felt.dealt_in[-1]) == ("hand", game, name)
            felt.only(staying)
            felt.time()


@pytest.mark.parametrize("script", ["house time", "{} choose"])
def test_with_no_game_named_the_last_is_dealt_again_and_nobody_sits_out(script):
    felt = choosing()
    assert seconds_allowed(felt.table, 0) == 45
    felt.play(script.format("cy"))
    assert (felt.table.hand.rules.game, felt.dealt_in) == ("classic", ["ann", "bob", "cy"])
    felt.only("ann")
    felt.time()
    choose(felt, "ann", "three-card")
    felt.only("ann")
    felt.time()
    felt.play(script.format("bob"))
    assert (felt.table.hand.rules.game, felt.dealt_in) == ("three-card", ["cy", "ann", "bob"])


def test_a_computer_deals_the_last_game_again_without_a_wait():
    felt = choosing("ann bob", computer="cy", practice=True)
    assert (felt.phase, felt.dealt_in[-1]) == ("hand", "cy")


@pytest.mark.parametrize("name", ["ann", "bob"])
def test_only_the_next_dealer_chooses(name):
    felt = choosing()
    with pytest.raises(Refusal, match="Only the next dealer"):
        choose(felt, name, "ghost")
    with pytest.raises(Refusal, match="each dealer chooses"):
        felt.move(name, "change", rules=rules_for(Setup("ghost")))


def test_the_game_must_seat_everybody_even_those_who_sit_out():
    felt = choosing("ann bob cy di ed flo gus")
    felt.move("bob", "sit-out")
    with pytest.raises(Refusal, match="seats 6 at most"):
        choose(felt, "gus", "five-card-draw")
    choose(felt, "gus", "three-five-seven")
    assert felt.table.hand.size == 3


def test_a_menu_from_an_earlier_turn_does_not_choose():
    felt = choosing("ann bob")
    step = felt.table.step
    for _ in range(2):
        felt.time()
        felt.only("ann")
        felt.time()
    assert chooser(felt) == "bob"
    with pytest.raises(Refusal, match="Too late"):
        choose(felt, "bob", "ghost", step=step)


@pytest.mark.parametrize("verb", ["leave", "sit-out"])
def test_the_table_does_not_wait_for_a_dealer_who_has_gone(verb):
    felt = choosing()
    felt.move("cy", verb)
    name = chooser(felt)
    choose(felt, name, "ghost")
    assert (set(felt.dealt_in), felt.dealt_in[-1]) == ({"ann", "bob"}, name)


def test_the_choice_stays_with_its_dealer_through_a_newcomer_and_a_pause():
    felt = choosing()
    felt.play("di join, ann pause")
    assert felt.phase == "paused"
    felt.move("ann", "unpause")
    choose(felt, "cy", "ghost")
    assert felt.dealt_in == ["ann", "bob", "di", "cy"]


def test_a_stop_closes_the_table_without_waiting_for_the_choice():
    felt = choosing()
    felt.move("ann", "stop")
    assert felt.phase == "closed"


def test_the_wait_for_a_choice_may_make_its_deal_the_last():
    felt = choosing(minutes=5)
    felt.time()
    felt.only("ann")
    felt.time(290)
    felt.time(45)
    assert felt.view().hand.last

"""The last hand has stakes of its own."""

import random
from dataclasses import replace

import pytest

from bot.game.setup import Setup, rules_for
from bot.game.slices import settle_pot
from bot.strategy.odds import odds
from bot.strategy.spot import Range, gain, opening_spot, sound_ranges
from tests.strategy.practice import Practice
from tests.strategy.test_computers import FOUR
from tests.strategy.test_house_rules import advice, cut, with_legs


def last_hand(players=FOUR, held=None, **options):
    return Practice(players, hands=1, **options).deal(**held or {})


@pytest.mark.parametrize("worst_pays", [False, True])
@pytest.mark.parametrize("rank", [0.1, 0.6, 0.95])
def test_the_gain_is_what_the_engine_pays(worst_pays, rank):
    rules, rng, deals = rules_for(Setup(pays="worst" if worst_pays else "losers")), random.Random(0), 4000
    total = 0
    for _ in range(deals):
        values = {0: rank, 1: rng.random(), 2: rng.random()}
        staying = [seat for seat in (1, 2) if values[seat] > 0.8 or rng.random() < 0.25]
        covers = dict.fromkeys((0, *staying), 30)
        settled = settle_pot(30, 30, covers, values, worst_pays=worst_pays, pay_winners=True)
        if_out = 30 if not staying and rank == max(values.values()) else 0
        total += settled.won[0] - settled.paid[0] - if_out
    spot = replace(opening_spot(rules, 3, 10), last=True)
    assert gain(spot, rank, [Range(0.8, 0.4, 0.2)] * 3) == pytest.approx(total / deals, abs=1.5)


def test_heads_up_no_hand_gains_by_leaving_sound_play():
    """In with the top third and a quarter of the rest makes every other hand break even."""
    spot = replace(opening_spot(rules_for(Setup()), 2, 10), last=True)
    ranges = sound_ranges(spot)
    assert ranges[0] == pytest.approx((2 / 3, 1 / 2, 1 / 6), abs=1e-3)
    assert [gain(spot, rank, ranges) for rank in (0, 0.2, 0.4, 0.6)] == pytest.approx([0] * 4, abs=0.01)
    assert gain(spot, 0.7, ranges) > 0


def test_a_fair_hand_stays_out_because_out_can_win():
    hands = {"ann": "Qs 7h", "bob": "As 9h"}
    assert advice(Practice("ann bob").deal(**hands))[0] == "in"
    table = last_hand("ann bob", hands)
    verb, reason = advice(table)
    assert (verb, advice(table, "bob")[0]) == ("out", "in")
    assert reason.endswith("In the last hand Out can win the pot too, so you need 67%.")
    found = odds(("Qs", "7h"), 2, table.table.rules, 10, table.view("ann"))
    assert (found.choice, found.reason) == (verb, reason)


def test_computers_bluff_in_a_last_hand_but_not_into_a_qualifier():
    def bluffs(table):
        return sum(table.choice("ann", seed=seed).verb == "in" for seed in range(200)) / 200

    hands = {"ann": "5s 2h"}
    assert bluffs(last_hand("ann bob", hands)) == pytest.approx(1 / 4, abs=0.07)
    assert bluffs(last_hand("ann bob", hands, qualifier="king")) == 0
    assert bluffs(Practice("ann bob").deal(**hands)) == 0


def test_the_cap_and_the_weenie_rule_are_off():
    tables = [last_hand(limit=100, **each) for each in ({}, {"cap": "both"}, {"nobody_in": "weenie"})]
    for table in tables:
        table.rig(pot=700)
    assert len({advice(table) for table in tables}) == 1


def test_in_turn_the_dealer_takes_a_pot_that_nobody_wants():
    table = last_hand("ann bob", {"bob": "3s 2h"}, declare="turn")
    assert "losers paying the winner" in advice(table)[1]
    table.play("ann out")
    assert advice(table, "bob") == ("in", "Any hand is worth playing here.")


def test_with_legs_the_last_deal_is_played_for_the_most_legs():
    def cuts(table):
        return cut(with_legs(table, ann=1)), cut(with_legs(table, ann=2))

    (_, nearly_there), (one_ahead, out_of_reach) = (
        cuts(Practice(FOUR, legs=3).deal()),
        cuts(last_hand(legs=3)),
    )
    assert nearly_there < one_ahead < 0.99 < out_of_reach
    assert "the pot going to the leaders" in advice(last_hand(legs=3))[1]

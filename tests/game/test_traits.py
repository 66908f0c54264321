"""Code outside a step asks for traits, so a new step or game cannot be missed by a list of names."""

import ast
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import pytest

from bot.game.errors import Refusal
from bot.game.games import GAMES
from bot.game.rules import Rules
from bot.game.setup import Setup, rules_for
from bot.game.steps import STEPS, Step
from bot.game.traits import TRAITS, GameTraits, StepTraits, traits_of
from bot.strategy.planner import _PLANNERS
from bot.ui.prompts import _PROMPTS
from bot.ui.scenes.hand import _question
from tests.game.felt import IDS, Felt

ROOT = Path(__file__).parents[2]
WAITING = {name for name, step in STEPS.items() if type(step).begin is not Step.begin}
HOLDERS = {"step": STEPS, "steps": STEPS, "game": GAMES, "name": GAMES}


def name_comparisons(source):
    """The lines that set a step's or a game's name beside something that holds one."""
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.Compare():
                parts = [node]
            case ast.Call(func=ast.Attribute(attr="count" | "index" | "get" | "startswith")):
                parts = [node]
            case ast.Match():
                parts = [node.subject, *(case.pattern for case in node.cases)]
            case _:
                continue
        within = [each for part in parts for each in ast.walk(part)]
        holders = {getattr(each, "attr", None) or getattr(each, "id", None) for each in within}
        written = {each.value for each in within if isinstance(each, ast.Constant)}
        if any(written & HOLDERS[holder].keys() for holder in holders & HOLDERS.keys()):
            yield node.lineno


def test_nothing_outside_the_steps_compares_a_name():
    paths = [path for package in ("bot", "cogs") for path in (ROOT / package).rglob("*.py")]
    found = [
        f"{path.relative_to(ROOT)}:{line}"
        for path in paths
        if path.parent != ROOT / "bot/game/steps"
        for line in name_comparisons(path.read_text(encoding="utf-8"))
    ]
    assert found == []


@pytest.mark.parametrize(
    ("source", "caught"),
    [
        ('hand.step == "count"', True),
        ('step not in ("turn", "bet")', True),
        ('"draw" in rules.steps', True),
        ('rules.steps.count("declare")', True),
        ('{"bet": 1}.get(hand.step, 0)', True),
        ('match hand.step:\n case "bid": ...', True),
        ('rules.game != "classic"', True),
        ('move.verb == "bid"', False),
        ('{"bet": 1}[hand.step]', False),
    ],
)
def test_a_planted_comparison_is_found(source, caught):
    assert bool(list(name_comparisons(source))) == caught


def test_every_step_has_traits():
    assert TRAITS.keys() == STEPS.keys()


def test_every_step_that_waits_has_a_prompt_a_plan_and_a_question():
    assert _PROMPTS.keys() == _PLANNERS.keys() == WAITING
    seen = Felt().deal().view()
    assert all(_question(seen, replace(seen.hand, step=step)) for step in WAITING)


def test_a_game_has_the_traits_of_all_its_steps():
    rules = rules_for(Setup(game="three-five-seven"))
    assert (rules.traits.rounds, rules.traits.added_cards, rules.traits.points) == (3, 4, True)
    assert traits_of(()) == GameTraits()
    assert (rules.for_points, rules.blind) == (True, False)
    assert (Rules(steps=("bet", "pots")).blind, Rules().for_points) == (True, False)


def test_only_a_game_with_betting_can_split_its_pot_high_and_low():
    splitting = []
    for game in GAMES:
        with suppress(Refusal):
            splitting.append(rules_for(Setup(game, wins="high-low")))
    assert splitting
    assert all(rules.traits.betting for rules in splitting)


@pytest.mark.parametrize(
    ("traits", "seen"),
    [
        (GameTraits(betting=True, folding=True), {"ann"}),
        (GameTraits(hides_own_cards=True), set()),
        (GameTraits(shows_rivals_cards=True), {"ann", "bob"}),
    ],
)
def test_who_sees_which_cards_follows_its_own_traits_alone(traits, seen, monkeypatch):
    felt = Felt("ann bob").deal()
    monkeypatch.setattr(Rules, "traits", traits)
    assert {name for name in ("ann", "bob") if felt.view("ann").hand.holding(IDS[name]).cards} == seen
    assert not any(holding.cards for holding in felt.view().hand.holdings)


def test_a_step_that_declares_nothing_keeps_choices_secret(monkeypatch):
    felt = Felt(declare="turn").deal()
    felt.move("ann", "in")
    assert felt.view("bob").hand.holding(IDS["ann"]).choice == "in"
    monkeypatch.setitem(TRAITS, "turn", StepTraits())
    assert felt.view("bob").hand.holding(IDS["ann"]).choice is None

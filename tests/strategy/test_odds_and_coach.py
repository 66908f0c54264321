"""`/guts odds` and the coach never disagree."""

import random

import pytest

from bot.game.cards import DECK
from bot.game.games import GAMES
from bot.game.setup import Setup, rules_for
from bot.strategy import odds as module
from bot.strategy.coach import advise
from bot.strategy.odds import odds, players_at
from tests.game.felt import NAMES, Felt

TABLES = [
    *({"game": game} for game in GAMES if game != "blind-mans-bluff"),
    {"limit": 15},
    {"wild": "2", "house": "ghost"},
    {"declare": "turn", "nobody_in": "weenie"},
    {"legs": 2, "last_chance": True, "qualifier": "king"},
    {"community": 2, "draw": 1, "wins": "low"},
    {"ranking": "two-card", "cap": "both", "limit": 15},
]


@pytest.fixture(autouse=True)
def few_samples(monkeypatch):
    monkeypatch.setattr(module, "MOST_SAMPLES", 20)


def ask(view, cards, *, at_table=True):
    players = players_at(view, view.rules)
    return odds(cards, players, view.rules, view.stakes.ante, view if at_table else None, view.hand.community)


def dealt(options, players, rng):
    felt = Felt(" ".join(NAMES[1 : players + 1]), buy_in=200, **options)
    felt.move("ann", "deal", deck=tuple(rng.sample(DECK, len(DECK))))
    return felt


@pytest.mark.parametrize("options", TABLES, ids=str)
@pytest.mark.parametrize("players", [2, 4])
def test_they_agree_at_every_declaration_as_the_coach_plays_on(options, players):
    rng, compared = random.Random(players), 0
    felt = dealt(options, players, rng)
    while compared < 12 and felt.phase in ("hand", "result"):
        if felt.phase == "result":
            felt.move("house", "time", deck=tuple(rng.sample(DECK, len(DECK))))
            continue
        step = felt.table.hand.step
        for name in felt.awaited:
            view = felt.view(name)
            move = (advice := advise(view)).move
            if move.verb in ("in", "out"):
                found = ask(view, view.holding.cards)
                assert (found.choice, found.reason, found.this_hand) == (move.verb, advice.reason, True)
                compared += 1
            if move.verb in view.verbs:
                felt.move(name, move.verb, " ".join(move.cards), amount=move.amount)
        if step == "count":
            felt.time()
    assert compared >= 4


# Only a seat at the table knows how many cards the others drew.
@pytest.mark.parametrize(
    "options", [each for each in TABLES if not rules_for(Setup(**each)).traits.drawn_cards], ids=str
)
def test_away_from_the_table_the_answer_is_the_coachs_for_the_first_to_speak(options):
    rng = random.Random(1)
    for players in (2, 3, 5):
        felt = dealt(options, players, rng)
        while (view := felt.view(felt.awaited[0])).hand.step not in ("together", "turn", "count"):
            felt.move(felt.awaited[0], next(v for v in ("ready", "pass", "pick") if v in view.verbs))
        found, advice = ask(view, view.holding.cards, at_table=False), advise(view)
        assert not found.this_hand
        assert (found.choice, found.reason) == (advice.move.verb, advice.reason)


def test_those_who_have_yet_to_speak_are_not_taken_for_out():
    felt = Felt(game="in-turn").deal()
    assert ask(felt.view("cy"), ("4s", "2h")).choice == "out"
    felt.declare(ann="out", bob="out")
    assert ask(felt.view("cy"), ("4s", "2h")).choice == "in"


def test_a_question_that_does_not_fit_the_hand_is_answered_for_a_new_pot():
    felt = Felt(game="three-five-seven").deal()
    view, cards = felt.view("ann"), ("As", "Ah", "4d")
    assert not ask(view, (*cards, "9c", "2d")).this_hand
    assert not ask(felt.view(), cards).this_hand
    assert not odds(cards, 5, view.rules, 10, view).this_hand

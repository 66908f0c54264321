import random
from dataclasses import replace

import pytest
from pydantic import TypeAdapter

from bot.game.games import GAMES
from bot.game.moves import Move
from bot.strategy.coach import Review, advise, review
from bot.strategy.notebook import MOST_NOTES, MOST_PLAYERS, Action, Habit, Notebook, follow
from tests.game.felt import IDS
from tests.strategy.opponents import at_random
from tests.strategy.practice import Practice

FOUR = "ann bob cy di"
STORED = TypeAdapter(Notebook)


def reviewed(table, name="ann", net=0):
    return review(table.notebook, IDS[name], net)


def play_hand(table, choose):
    table.deal()
    while table.table.in_play:
        if table.phase == "hand" and table.awaited:
            move = choose(table.view(name := table.awaited[0]))
            table.move(name, move.verb, " ".join(move.cards), amount=move.amount)
        else:
            table.time()


def test_advice_is_for_whoever_has_a_move_with_their_cards():
    table = Practice(FOUR, game="in-turn")
    assert advise(table.view("ann")) is None
    table.deal(ann="As Ah")
    advice = advise(table.view("ann"))
    assert advice.move == Move("in", IDS["ann"], table.table.step)
    assert "3 still to speak" in advice.reason
    assert advise(table.view("bob")) is advise(table.view()) is None


def test_before_the_count_the_advice_says_what_to_do_on_it():
    advice = advise(Practice(FOUR, game="drop").deal(ann="7s 2h").view("ann"))
    assert advice.move.verb == "ready"
    assert advice.reason.startswith("Then drop.")


def test_the_review_names_the_costliest_decisions_and_sets_luck_apart():
    table = Practice(FOUR)
    for held, choice in (
        ("As Ah", "out"),
        ("Ks Kh", "in"),
        ("7s 2h", "in"),
        ("As 9h", "out"),
        ("As Qh", "out"),
    ):
        table.deal(ann=held).only("ann" if choice == "in" else "bob")
    found = reviewed(table, net=30)
    assert (found.decisions, found.mistakes, len(found.notes)) == (5, 4, MOST_NOTES)
    worst = found.notes[0]
    assert (worst.hand, worst.cards, worst.did, worst.better) == (
        1,
        ("As", "Ah"),
        Action("out"),
        Action("in"),
    )
    assert 30 < worst.cost < 50  # the best hand there is, thrown away with 40 in the pot
    assert worst.cost > found.notes[1].cost > found.notes[2].cost > 0
    assert found.skill < -sum(note.cost for note in found.notes)
    assert found.skill + found.luck == 30


def test_the_cost_of_a_decision_does_not_depend_on_how_it_turned_out():
    def cost(bob):
        table = Practice(FOUR).deal(ann="7s 2h", bob=bob)
        table.only("ann bob")
        return reviewed(table).notes[0].cost

    assert cost("3s 2d") == cost("As Ad") > 0


def test_a_changed_declaration_replaces_the_earlier_one():
    table = Practice(FOUR).deal(ann="As Ah")
    table.play("ann out, ann in, ann out, ann in")
    assert reviewed(table).decisions == 0
    table.only("")
    assert reviewed(table, net=30) == Review(1, 0, (), 0, 30)


def test_holding_on_through_the_count_is_a_decision_and_a_timeout_is_not():
    table = Practice(game="drop").deal(ann="7s 2h", bob="7d 2c", cy="As Ah")
    table.play("ann ready, bob ready")
    table.time()
    table.play("bob out")
    while table.phase == "hand":
        table.time()
    assert [reviewed(table, name).decisions for name in ("ann", "bob", "cy")] == [1, 1, 0]
    assert [note.did.verb for note in reviewed(table).notes] == ["in"]
    assert not reviewed(table, "bob").notes
    assert IDS["cy"] not in table.notebook.habits


def test_a_bad_draw_is_noted_with_its_cards():
    table = Practice(FOUR, game="five-card-draw").deal(ann="As Ah Ad 9c 2s")
    table.play("ann pick As Ah")
    (note,) = reviewed(table).notes
    assert (set(note.did.cards), set(note.better.cards)) == ({"As", "Ah"}, {"9c", "2s"})
    assert note.cost > 20


def test_no_notes_are_kept_on_computers_or_without_the_coach():
    table = Practice(coach=False).deal(ann="As Ah")
    table.only("")
    assert not table.notebook.records
    seen = Practice(game="five-card-draw").deal().view("ann")
    assert follow(Notebook(), Move("pick", -1), seen, seen) == Notebook()


@pytest.mark.parametrize("game", GAMES)
def test_following_the_advice_costs_nothing(game):
    table = Practice(game=game)
    for _ in range(2):
        play_hand(table, lambda seen: advise(seen).move)
    found = reviewed(table, net=-70)
    assert found.decisions > 0
    assert (found.notes, found.skill, found.luck) == ((), 0, -70)


@pytest.mark.parametrize("game", GAMES)
def test_the_notebook_of_any_play_can_be_stored(game):
    table, rng = Practice(game=game), random.Random(game)
    for _ in range(3):
        play_hand(table, lambda seen: at_random(seen, None, rng))
        assert STORED.validate_json(STORED.dump_json(table.notebook)) == table.notebook
    assert len(table.notebook.habits) == len(table.notebook.records) == 3
    assert not table.notebook.declared


def test_the_notebook_forgets_those_who_left_longest_ago():
    table = Practice().deal()
    table.notebook = replace(table.notebook, habits={player: Habit() for player in range(100, 200)})
    table.only("ann")
    assert len(table.notebook.habits) == MOST_PLAYERS
    assert {IDS["ann"], 199} <= set(table.notebook.habits)


def test_an_empty_notebook_loads():
    assert STORED.validate_json("{}") == Notebook()

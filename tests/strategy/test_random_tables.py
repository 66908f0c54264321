"""Practice tables as the dealer runs them, with people who dither, leave, time out and change the game."""

import random
from functools import partial

import pytest
from pydantic import TypeAdapter

from bot.game.engine import apply
from bot.game.errors import Refusal
from bot.game.games import GAMES
from bot.game.moves import Move, Outside
from bot.game.rules import Stakes
from bot.game.setup import rules_for
from bot.game.shuffle import shuffled
from bot.game.state import Table
from bot.game.view import view
from bot.strategy.coach import advise
from bot.strategy.computers import decide, lineup
from bot.strategy.notebook import Notebook, follow
from tests.game.chance import SEAT_VERBS, playable_setup, random_move

PEOPLE = (1, 2)
STORED = TypeAdapter(Notebook)


def a_persons_move(rng, table):
    seen, dice = view(table, rng.choice(PEOPLE)), rng.random()
    if seen.seat is None:
        return Move("join", seen.viewer)
    if dice < 0.1:
        return random_move(rng, seen, [verb for verb in SEAT_VERBS if verb != "leave" or dice < 0.02])
    if seen.seat.away:
        return random_move(rng, seen, ("back", "top-up"))
    if dice < 0.5 and (advice := advise(seen)):
        return advice.move
    return random_move(rng, seen)


def play(game, seed, moves):
    rng = random.Random(f"{game} {seed}")
    setup = playable_setup(rng, game)
    rules, outside = rules_for(setup), Outside(0, {}, partial(shuffled, rng.randrange), rng.randrange)
    table = Table(1, 1, rules, Stakes(setup.ante, setup.buy_in, 45, 8), 0, practice=True, coach=True)
    computers = enumerate(lineup(rng.choice((1, 2, rules.most_seats - 2))), 1)
    joins = [Move("join", -number, character=character) for number, (character, _) in computers]
    for move in (Move("join", 1), *joins, Move("deal", 1)):
        table = apply(table, move, outside).table

    notebook = Notebook()
    for _ in range(moves):
        if table.phase == "closed":
            break
        seat = next((s for s in table.seats if s.character and s.player in table.hand.awaited), None)
        if seat and rng.random() < 0.8:
            move = decide(view(table, seat.player), seat.character, notebook, rng)
        elif rng.random() < (0.5 if table.phase != "hand" or table.hand.step == "count" else 0.03):
            move = Move("time")
        elif not (move := a_persons_move(rng, table)):
            continue
        try:
            after = apply(table, move, outside).table
        except Refusal:
            assert move.verb in ("join", "change", "top-up")
            continue
        table, notebook = after, follow(notebook, move, view(table, move.player or None), view(after))
    assert STORED.validate_json(STORED.dump_json(notebook)) == notebook
    assert set(notebook.records) <= set(PEOPLE)


@pytest.mark.parametrize("game", GAMES)
def test_nothing_that_people_do_stumps_the_computers_or_the_coach(game):
    play(game, 0, 120)


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_nor_at_many_tables(game):
    for seed in range(1, 6):
        play(game, seed, 400)

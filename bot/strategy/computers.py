"""The computer players."""

import random
from itertools import cycle, islice

from bot.game.errors import Refusal
from bot.game.moves import Move
from bot.game.rules import MOST_SEATS
from bot.game.view import View
from bot.game.words import msg
from bot.strategy.notebook import Notebook, given_by, reads_of
from bot.strategy.planner import plan
from bot.strategy.plans import RECKLESS, TIMID, Style

_NAMES = {  # enough of each to fill a table
    "sound": ("Steady Eddie", "Level Lola", "Solid Sol", "Calm Cal", "Even Eva", "Prudent Pru",
              "Measured Mo", "Cool Cora", "Balanced Bo"),
    "timid": ("Timid Tim", "Nervous Nell", "Bashful Baz", "Wary Mary", "Meek Mick", "Jumpy Jo",
              "Fretful Fred", "Quiet Quinn", "Hesitant Hal"),
    "reckless": ("Reckless Rex", "Wild Wanda", "Daring Dara", "Hasty Hank", "Brash Bree", "Gutsy Gus",
                 "Rowdy Ro", "Fiery Fay", "Madcap Max"),
    "learner": ("Watchful Wren", "Sharp Shay", "Keen Kit", "Canny Cass", "Astute Ash", "Nosy Noor",
                "Wily Will", "Studious Stu", "Observant Oz"),
}  # fmt: skip
CHARACTERS: dict[str, str] = {character: names[0] for character, names in _NAMES.items()}
_MOODY = {"timid": TIMID, "reckless": RECKLESS}
MOODS = (0.75, 1.25)  # the least and most of their usual nerve, so that they are not clockwork


def lineup(count: int, only: str | None = None) -> list[tuple[str, str]]:
    """A character and a name of its own for each opponent: all the characters in turn, or `only` one."""
    if not 1 <= count < MOST_SEATS:
        raise Refusal(msg("Pick from 1 to {most} opponents.", most=MOST_SEATS - 1))
    names = {character: iter(each) for character, each in _NAMES.items()}
    cast = islice(cycle([only] if only else _NAMES), count)
    return [(character, next(names[character])) for character in cast]


def decide(view: View, character: str, notebook: Notebook, rng: random.Random) -> Move:
    """A legal move for the viewer, who must have one. On the count, "in" holds on and "out" drops."""
    given = given_by(notebook, view)
    whim = rng.random() if view.hand and view.hand.for_the_pot else 1
    if character in _MOODY:
        return plan(view, Style(_MOODY[character] * rng.uniform(*MOODS), given=given, whim=whim)).move
    reads = reads_of(notebook) if character == "learner" else {}
    return plan(view, Style(reads=reads, given=given, whim=whim)).move

"""Advice during a practice hand, and a review at the end."""

from dataclasses import dataclass

from bot.game.moves import Move
from bot.game.view import View
from bot.strategy.notebook import Note, Notebook, Record
from bot.strategy.planner import has_card_move, plan
from bot.strategy.plans import Style


@dataclass(frozen=True, slots=True)
class Advice:
    move: Move
    reason: str


@dataclass(frozen=True, slots=True)
class Review:
    decisions: int
    mistakes: int
    notes: tuple[Note, ...]  # the costliest first
    skill: int  # chips expected from the player's choices, less those from the coach's: 0 at best
    luck: int  # the rest of the net


def advise(view: View) -> Advice | None:
    """What sound play does here, if the viewer has a move to make with their cards."""
    if not has_card_move(view):
        return None
    best = plan(view, Style())
    return Advice(best.move, best.reason)


def review(notebook: Notebook, player: int, net: int) -> Review:
    record = notebook.records.get(player, Record())
    return Review(record.decisions, record.mistakes, record.worst, -record.cost, net + record.cost)

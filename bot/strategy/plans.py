"""What goes into a decision besides the view, and what comes out."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from bot.game.cards import Cards
from bot.game.moves import Move, Verb
from bot.game.view import View
from bot.game.words import Message, Percent, msg, msg_as

TIMID, SOUND, RECKLESS = 0.45, 1.0, 3.0  # nerves


@dataclass(frozen=True, slots=True)
class Read:
    """What somebody is thought to be like."""

    nerve: float = SOUND
    reach: float = SOUND  # the nerve that their shown cards suggest: more than `nerve` in a bluffer


@dataclass(frozen=True, slots=True)
class Style:
    nerve: float = SOUND  # out as often as this many sound players all are
    reads: Mapping[int, Read] = field(default_factory=dict)
    given: Cards = ()  # the cards that this player last passed or traded away
    whim: float = 1  # a random number from 0 to 1, for moves that are best made only some of the time


@dataclass(frozen=True, slots=True)
class Plan:
    move: Move
    reason: str
    worth: Callable[[Move], float]  # of any legal move, in chips; only differences mean anything


def move_for(view: View, verb: Verb, cards: Cards = (), amount: int = 0) -> Move:
    assert view.viewer is not None
    return Move(verb, view.viewer, view.step, cards, amount)


def whole_percent(chance: float) -> int:
    """0 stands for under 1%, and 100 for over 99%."""
    if chance < 0.01:
        return 0
    return 100 if chance > 0.99 else round(chance * 100)


def percent(chance: float) -> Message:
    """Never 0% or 100%, which an estimate cannot promise."""
    match whole_percent(chance):
        case 0:
            return msg("under {percent}", percent=Percent(0.01))
        case 100:
            return msg("over {percent}", percent=Percent(0.99))
        case whole:
            # Translators: a share within the coach's sentences. Add an article if it needs one.
            return msg_as("share", "{percent}", percent=Percent(whole / 100))

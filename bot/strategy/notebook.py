"""What a practice table remembers: habits for the learner, and people's decisions for the coach.

It is stored as it stands, so a field may be added with a default but never renamed.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from math import log
from typing import TypeVar

from bot.game.cards import Cards
from bot.game.moves import Move, Verb
from bot.game.state import Hand, Result
from bot.game.view import View
from bot.strategy import betting, declaring
from bot.strategy.futures import future_of
from bot.strategy.planner import CARD_VERBS, has_card_move, plan
from bot.strategy.plans import Read, Style
from bot.strategy.reading import dealt_rank
from bot.strategy.spot import sound_ranges, spot_of

MOST_PLAYERS = 30  # those heard from longest ago are forgotten
MOST_NOTES = 3
FADING = 0.995  # what is left of a habit after each new sighting, so that a change of style shows
BENEFIT_OF_DOUBT = 8  # sightings of sound play that everybody starts with

_Entry = TypeVar("_Entry")


@dataclass(frozen=True, slots=True)
class Habit:
    chances: float = 0  # to put chips at risk
    taken: float = 0
    sound: float = 0  # how many of them sound play takes
    shown: float = 0  # hands seen at a showdown
    ranks: float = 0  # their ranks, added up


@dataclass(frozen=True, slots=True)
class Action:
    verb: Verb
    cards: Cards = ()
    amount: int = 0


@dataclass(frozen=True, slots=True)
class Note:
    hand: int
    cards: Cards  # none in Blind Man's Bluff
    did: Action
    better: Action
    cost: int  # expected chips lost
    community: Cards = ()


@dataclass(frozen=True, slots=True)
class Record:
    decisions: int = 0
    mistakes: int = 0
    cost: int = 0
    worst: tuple[Note, ...] = ()


@dataclass(frozen=True, slots=True)
class Gift:
    """Cards that a player offered up. They went if the hand's next event says so."""

    hand: int
    event: int
    cards: Cards


@dataclass(frozen=True, slots=True)
class Notebook:
    """Everything is by player. Only `habits` is public knowledge."""

    habits: dict[int, Habit] = field(default_factory=dict)
    records: dict[int, Record] = field(default_factory=dict)
    declared: dict[int, Note] = field(default_factory=dict)  # still open to change
    gifts: dict[int, Gift] = field(default_factory=dict)


def follow(notebook: Notebook, move: Move, before: View, after: View) -> Notebook:
    """`before` is the mover's view, and `after` the public one."""
    if move.verb in CARD_VERBS and has_card_move(before):
        notebook = _note_gift(notebook, move, before)
        if before.coach and before.is_person(move.player):
            notebook = _note_decision(notebook, move, before)
    if after.phase == "result" and before.phase == "hand" and after.hand and after.result:
        notebook = _note_habits(_close_declarations(notebook, after.result), before, after.hand)
    return notebook


def reads_of(notebook: Notebook) -> dict[int, Read]:
    return {player: _read(habit) for player, habit in notebook.habits.items() if habit.chances}


def given_by(notebook: Notebook, view: View) -> Cards:
    """The cards that the viewer last passed or traded away in this hand."""
    gift = notebook.gifts.get(view.viewer or 0)
    if gift is None or view.hand is None or gift.hand != view.hand.number:
        return ()
    events = view.hand.events[gift.event :]
    if not events or any(event.what == "passed-cards" for event in events[1:]):
        return ()
    return gift.cards if events[0].what == "passed-cards" or events[0].player == view.viewer else ()


def _with(entries: dict[int, _Entry], player: int, entry: _Entry) -> dict[int, _Entry]:
    others = [(other, kept) for other, kept in entries.items() if other != player]
    return dict([*others, (player, entry)][-MOST_PLAYERS:])


def _note_gift(notebook: Notebook, move: Move, view: View) -> Notebook:
    hand, holding = view.hand, view.holding
    if hand is None or holding is None or not (hand.step_traits.passes_cards or move.verb == "bid"):
        return notebook
    gift = Gift(hand.number, len(hand.events), move.cards or holding.cards)
    return replace(notebook, gifts=_with(notebook.gifts, move.player, gift))


def _note_decision(notebook: Notebook, move: Move, view: View) -> Notebook:
    assert view.hand is not None
    assert view.holding is not None
    if move.verb == "ready":  # whoever then does nothing is in
        move, best = replace(move, verb="in"), declaring.declare(view, Style())
    else:
        best = plan(view, Style())
    did, better = (Action(each.verb, tuple(sorted(each.cards)), each.amount) for each in (move, best.move))
    cost = 0 if did == better else max(0, round(best.worth(best.move) - best.worth(move)))
    note = Note(view.hand.number, view.holding.cards, did, better, cost, view.hand.community)
    if move.verb in ("in", "out"):
        return replace(notebook, declared=_with(notebook.declared, move.player, note))
    return _record(notebook, move.player, note)


def _record(notebook: Notebook, player: int, note: Note) -> Notebook:
    old = notebook.records.get(player, Record())
    worst = sorted((each for each in (*old.worst, note) if each.cost), key=lambda each: -each.cost)
    mistakes = old.mistakes + (note.cost > 0)
    record = Record(old.decisions + 1, mistakes, old.cost + note.cost, tuple(worst[:MOST_NOTES]))
    return replace(notebook, records=_with(notebook.records, player, record))


def _close_declarations(notebook: Notebook, result: Result) -> Notebook:
    for line in result.lines:
        note = notebook.declared.get(line.player)
        if note and (note.hand, note.did.verb) == (result.hand, line.choice):
            notebook = _record(notebook, line.player, note)
    return replace(notebook, declared={})


def _note_habits(notebook: Notebook, before: View, hand: Hand) -> Notebook:
    habits = notebook.habits
    for player, bold, sound, rank in _sightings(before, hand):
        old = habits.get(player, Habit())
        habit = Habit(
            old.chances * FADING + 1,
            old.taken * FADING + bold,
            old.sound * FADING + sound,
            old.shown * FADING + (rank is not None),
            old.ranks * FADING + (rank or 0),
        )
        habits = _with(habits, player, habit)
    return replace(notebook, habits=habits)


def _sightings(before: View, hand: Hand) -> Iterator[tuple[int, bool, float, float | None]]:
    """Who, whether they risked chips, how often sound play would, and the rank of any hand they showed."""
    rules, lines = hand.rules, hand.results[-1].lines[: len(hand.holdings)]
    if rules.traits.betting:
        yield from ((*sighting, None) for sighting in betting.shown_nerve(hand))
        return
    for line in lines:
        if line.timed_out or not before.stack(line.player):
            continue
        spot = spot_of(before, line.player, [each.choice for each in lines])
        cards, rank = line.cards[: hand.size], None
        if line.choice == "in" and cards and not line.hidden and not hand.events and not hand.all_outs:
            if rules.late_cards:
                rank = future_of(rules).rank(cards)
            else:
                rank = dealt_rank(cards, 1, hand.ranking, hand.wild, rules.wins, hand.community)
        yield line.player, line.choice == "in", sound_ranges(spot)[spot.seat].rate, rank


def _read(habit: Habit) -> Read:
    def nerve(rate: float) -> float:
        return log(1 - min(0.99, max(0.01, rate))) / log(1 - sound)

    sound = min(0.99, max(0.01, habit.sound / habit.chances))
    rate = (habit.taken + sound * BENEFIT_OF_DOUBT) / (habit.chances + BENEFIT_OF_DOUBT)
    # Hands spread evenly over the top fifth have an average rank of nine tenths.
    width = (2 * (habit.shown - habit.ranks) + rate * BENEFIT_OF_DOUBT) / (habit.shown + BENEFIT_OF_DOUBT)
    return Read(nerve(rate), nerve(width))

"""The lesson's arranged hands. Nothing is kept: they are played afresh from the learner's choices so far."""

from collections.abc import Sequence
from dataclasses import replace

from bot.dealer.practice import seated
from bot.dealer.stored import Plan
from bot.game.cards import DECK, Cards
from bot.game.engine import apply
from bot.game.moves import Move, Outside
from bot.game.rules import Rules, Stakes
from bot.game.state import Choice, Table, computer_id
from bot.game.view import View, view

# The learner's cards, then each opponent's with their choice. The words in bot/ui/lesson.py depend on them.
HANDS: tuple[tuple[Cards, tuple[tuple[Cards, Choice], ...]], ...] = (
    (("Ks", "Kh"), ((("Ad", "Jc"), "in"), (("8c", "3d"), "out"))),
    (("As", "Kd"), ((("Ah", "Qc"), "in"), (("5s", "5h"), "in"))),
    (("7h", "2c"), ((("Qs", "Qd"), "in"), (("9c", "9h"), "in"))),
)
_PLAN = Plan(Rules(), Stakes(ante=10, buy_in=1000, timer=0, pause=0), opponents=2, coach=True)
_UNSHUFFLED = Outside(0, {}, lambda: DECK, lambda places: 0)


def lesson_view(join: Move, hand: int, choices: Sequence[Choice]) -> View:
    """At that hand, counted from 1: its result if there is a choice for it, and otherwise its question."""
    table, learner = seated(0, _PLAN, join, _UNSHUFFLED), join.player
    for at, (own, opponents) in enumerate(HANDS[:hand]):
        theirs = {computer_id(number): opponent for number, opponent in enumerate(opponents, 1)}
        held = {learner: own} | {player: cards for player, (cards, _) in theirs.items()}
        table = _dealt(table, Move("time") if at else Move("deal", learner), held)
        moves = [Move(choice, player) for player, (_, choice) in theirs.items()]
        if at < len(choices):
            moves.append(Move(choices[at], learner))
        for move in moves:
            table = apply(table, move, _UNSHUFFLED).table
    return view(table, learner)


def _dealt(table: Table, deal: Move, held: dict[int, Cards]) -> Table:
    """The button moves, so a trial deal finds the order in which to stack the deck."""
    trial = apply(table, deal, _UNSHUFFLED).table.hand
    assert trial is not None
    top = tuple(held[player][at] for at in range(trial.size) for player in trial.players)
    deck = (*top, *(card for card in DECK if card not in top))
    return apply(table, deal, replace(_UNSHUFFLED, deck=lambda: deck)).table

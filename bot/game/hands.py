"""Running a hand from step to step, until it is settled."""

from bot.game.cashier import release_pot, share_last_pot, unseat
from bot.game.chips import Score
from bot.game.errors import Refusal
from bot.game.highlights import note_highlights
from bot.game.moves import Move, Verb
from bot.game.play import Play
from bot.game.state import HOUSE, Hand, Holding, Line, Result, Table
from bot.game.steps import STEPS
from bot.game.words import Message, laid_out, msg

TOO_LATE = msg("Too late: play had moved on, so that click didn't count.")
NOT_YOUR_TURN = msg("It isn't your turn. Your buttons will light up when it is.")
_NOT_OPEN = msg("That move isn't open now.")
_CANNOT = {
    "check": msg("You can't check now."),
    "bet": msg("You can't bet now."),
    "call": msg("You can't call now."),
    "raise": msg("You can't raise now."),
}
_OPEN_BETS: dict[tuple[Verb, ...], Message] = {
    ("check", "fold"): msg("You can check or fold."),
    ("check", "bet", "fold"): msg("You can check, bet or fold."),
    ("call", "fold"): msg("You can call or fold."),
    ("call", "raise", "fold"): msg("You can call, raise or fold."),
}


def card_verbs(table: Table, player: int | None) -> tuple[Verb, ...]:
    hand = table.hand
    if table.phase != "hand" or hand is None or (holding := hand.holding(player)) is None:
        return ()
    step = STEPS[hand.step]
    return step.verbs(table, hand, holding) if step.may_move(hand, holding) else ()


def play_on(play: Play) -> None:
    """Start the hand's next scene."""
    play.enter("hand")
    _begin_step(play)
    _advance(play)


def act(play: Play, move: Move) -> None:
    table = play.table
    if table.phase != "hand" or move.step not in (None, table.step):
        raise Refusal(TOO_LATE)
    if _repeats(play.hand, move):
        return
    if move.verb not in card_verbs(table, move.player):
        raise Refusal(_why_not(table, play.hand, move))
    STEPS[play.hand.step].act(play, move)
    _heard(play, move.player)


def leave_hand(play: Play, player: int) -> None:
    play.edit_holding(player, leaving=True)
    if play.table.phase == "hand" and player in play.hand.awaited:
        STEPS[play.hand.step].skip(play, player)
        _heard(play, player)


def time_out(play: Play) -> None:
    for player in play.hand.awaited:
        STEPS[play.hand.step].time_out(play, player)
    play.edit_hand(awaited=())
    _advance(play, timed_out=True)


def finish_hand(play: Play) -> None:
    """Score the hand, and let those go who were only waiting for it to end."""
    play.edit_hand(step="", steps=(), awaited=())
    hand = play.finished = play.hand
    play.scores.extend(_score(hand, holding) for holding in hand.holdings)
    for holding in hand.holdings:
        if holding.leaving:
            unseat(play, holding.player, "left")
    if hand.last:
        share_last_pot(play)
    release_pot(play)
    note_highlights(play)


def _repeats(hand: Hand, move: Move) -> bool:
    holding = hand.holding(move.player)
    return holding is not None and not holding.gone and STEPS[hand.step].repeats(hand, holding, move.verb)


def _heard(play: Play, player: int) -> None:
    play.edit_hand(awaited=tuple(other for other in play.hand.awaited if other != player))
    _advance(play)


def _begin_step(play: Play) -> None:
    name, *rest = play.hand.steps
    play.edit_hand(step=name, steps=tuple(rest))
    play.edit_hand(awaited=STEPS[name].begin(play))
    play.restart_timer(keep_buttons=STEPS[name].keeps_buttons)


def _advance(play: Play, *, timed_out: bool = False) -> None:
    while not play.hand.awaited and (timed_out or not STEPS[play.hand.step].runs_full_time):
        timed_out = False
        STEPS[play.hand.step].finish(play)
        if play.table.phase == "result":
            if not play.hand.steps:
                finish_hand(play)
            return
        _begin_step(play)


def _why_not(table: Table, hand: Hand, move: Move) -> Message:
    holding = hand.holding(move.player)
    if holding is None:
        return msg("You weren't dealt into this hand.")
    if verbs := card_verbs(table, move.player):
        if hand.step_traits.asks_bet and verbs in _OPEN_BETS:
            return laid_out("{why} {open}", why=_CANNOT.get(move.verb, _NOT_OPEN), open=_OPEN_BETS[verbs])
        return _NOT_OPEN
    if hand.step_traits.asks_bet:
        return _why_no_bet(table, holding)
    if holding.choice == "in":
        return msg("Your In stands, and can still win or lose.")
    if holding.gone or not table.stack(move.player):
        return msg("You're out for the rest of this hand.")
    if holding.choice == "out" and hand.step_traits.final_choices:
        return msg("Your Out stands.")
    if hand.step_traits.by_turn:
        return NOT_YOUR_TURN
    return msg("Nothing more is needed from you at this step.")


def _why_no_bet(table: Table, holding: Holding) -> Message:
    if holding.choice == "out":
        return msg("You've folded.")
    if not table.stack(holding.player):
        return msg("You're all in.")
    return msg("You check while that is free, and then fold.") if holding.gone else NOT_YOUR_TURN


def _score(hand: Hand, holding: Holding) -> Score:
    parts = [
        (result, line) for result in hand.results for line in result.lines if line.player == holding.player
    ]
    showdowns = [_won(result, line) for result, line in parts if line.choice == "in" and _contested(result)]
    return Score(
        holding.player,
        hand.number,
        holding.net,
        played=bool(parts),
        went_in=any(line.choice == "in" for _, line in parts),
        showdown=bool(showdowns),
        won=any(showdowns or (line.won for _, line in parts if line.choice == "in")),
        took=sum(line.won for _, line in parts),
        matched=max((line.paid for _, line in parts), default=0),
        pot_antes=parts[0][0].pot // hand.ante if parts else 0,
        luck=holding.luck,
        extra_showdowns=len(showdowns[1:]),
        extra_wins=max(0, sum(showdowns) - 1),
    )


def _contested(result: Result) -> bool:
    return result.outcome in _CONTESTS or any(line.player == HOUSE for line in result.lines)


def _won(result: Result, line: Line) -> bool:
    """A showdown. With legs, beating the house hand or outliving every rival wins one, though no chips."""
    alive = [other for other in result.lines if other.choice == "in" and not other.killed]
    outlived = result.outcome == "showdown" and [other for other in alive if other.player != HOUSE] == [line]
    return line.won > 0 or outlived or result.outcome not in _CONTESTS


_CONTESTS = ("showdown", "house", "killed")

"""`apply`: the one way a table changes."""

from collections.abc import Callable
from dataclasses import replace

from bot.game import hands, hosting, line, seating
from bot.game.cashier import close
from bot.game.conservation import check_move
from bot.game.dealing import look_again, next_deal
from bot.game.errors import Refusal
from bot.game.moves import Change, Move, Outside, Verb
from bot.game.play import Play
from bot.game.rules import LOBBY_SECONDS, PAUSE_SECONDS, SEATING_SECONDS, TOP_UP_SECONDS
from bot.game.state import HOUSE, Ending, Table
from bot.game.steps.declaring import count_of, recount
from bot.game.tournament import at_table
from bot.game.tournament.state import FIRST_DERIVED_ID
from bot.game.words import Message, msg

COUNT_SECONDS = 1.5
_FEWEST_SKIPPED = 1_000_000  # scenes and beats, after a restore
CLOSED = msg("This table has closed. `/guts start` opens another.")
NO_SEAT = msg("You don't have a seat at this table. Press **Join** to take one.")
_DEALERS_OWN = ("time", "resume", "posted", "close", "abandon", "restored", "expire", "call-off")
_WITHOUT_A_SEAT = ("join", "change", "stop", "pause", "unpause", "hand-over", "remove")


def has_closed(table_id: int) -> Message:
    """By its id, which may be all that is left. A tournament's next round needs the thread."""
    return msg("This table has closed.") if table_id >= FIRST_DERIVED_ID else CLOSED


def apply(table: Table, move: Move, outside: Outside) -> Change:
    """The table after a move, and what the bank must record with it. Raises Refusal for an illegal one."""
    if table.phase == "closed":
        raise Refusal(has_closed(table.id))
    if table.tournament:
        at_table.check_allowed(table, move)
    if move.verb in _DEALERS_OWN:
        if move.player != HOUSE:
            raise Refusal(msg("Only the dealer can do that."))
    elif _needs_seat(table, move) and table.seat(move.player) is None:
        raise Refusal(NO_SEAT)
    play = Play(table, outside)
    if table.tournament:
        _TOURNAMENT_MOVES.get(move.verb, hands.act)(play, move)
        at_table.follow_up(play)
    else:
        _MOVES.get(move.verb, hands.act)(play, move)
        _follow_up(play, table, move)
    check_move(table, play.transfers, play.table)
    if table.funds != "wallets":
        return Change(play.table, finished=play.finished)
    return Change(play.table, tuple(play.transfers), tuple(play.scores), play.finished)


def _follow_up(play: Play, before: Table, move: Move) -> None:
    if play.table.phase == before.phase == "lobby" and move.player != HOUSE:
        play.restart_timer()
    elif play.table.scene == before.scene and move.verb != "time":
        look_again(play)
    line.hold_seats(play)


def _needs_seat(table: Table, move: Move) -> bool:
    return not (table.waiter(move.player) if move.verb == "leave" else move.verb in _WITHOUT_A_SEAT)


def wallets_needed(table: Table, move: Move) -> set[int]:
    """Whose wallets `apply` may look in, so that the usual click reads none."""
    if table.funds != "wallets":
        return set()
    needed = {move.player} if move.verb in ("join", "top-up") else set()
    if table.phase != "hand":
        needed |= {s.player for s in table.seats if s.topping_up or s.stack <= table.stakes.ante}
    return needed


def seconds_allowed(table: Table, now: float) -> float:
    """How long the present beat lasts once it has been seen. Then comes the move "time"."""
    if table.phase == "hand" and table.hand:
        return COUNT_SECONDS if table.hand.step_traits.counting else table.stakes.timer
    if table.phase == "result" and table.result:
        cards_shown = any(line.cards for line in table.result.lines)
        return table.stakes.pause if cards_shown else table.stakes.pause / 2
    if table.phase == "waiting":
        since = min((seat.away_since for seat in table.seats if seat.away_since is not None), default=now)
        return TOP_UP_SECONDS if table.short else max(0, since + line.away_seconds(table) - now)
    if table.phase == "paused" and table.paused_at is not None:
        return max(0, table.paused_at + PAUSE_SECONDS - now)
    if table.phase == "choosing":
        return table.stakes.timer
    return SEATING_SECONDS if table.tournament else LOBBY_SECONDS


def _time(play: Play, _: Move) -> None:
    if play.table.phase == "lobby":
        close(play, "idle")
    elif play.table.phase == "hand":
        hands.time_out(play)
    elif play.table.in_play:
        hands.play_on(play)
    else:
        next_deal(play)


def _resume(play: Play, _: Move) -> None:
    line.hold_afresh(play)
    if play.table.phase == "hand" and play.hand.step_traits.counting and count_of(play.hand) > 1:
        recount(play)


def _posted(play: Play, move: Move) -> None:
    if (audit := play.table.audit) and not audit.lobby_id:
        play.edit(audit=replace(audit, lobby_id=move.amount))


def _close(play: Play, _: Move) -> None:
    play.edit(closing="closed")
    if play.table.phase in ("lobby", "waiting"):
        close(play, "closed")


def _restored(play: Play, _: Move) -> None:
    """The table may have gone on since the backup, so its next numbers may be on messages and buttons."""
    skip = _FEWEST_SKIPPED + play.outside.below(_FEWEST_SKIPPED)  # by chance, since it may be restored twice
    play.edit(scene=play.table.scene + skip, beat=play.table.beat + skip)
    if play.table.audit:  # if it closed, its published secret foretells every deal
        _close_at_once(play, "restored")


def _close_at_once(play: Play, ending: Ending) -> None:
    """For a table that cannot go on. A hand with something at stake is settled as it stands."""
    while play.table.phase == "hand" and any(h.choice == "in" or h.bet for h in play.hand.holdings):
        hands.time_out(play)
    if play.table.in_play:
        hands.finish_hand(play)
    close(play, ending)


_MOVES: dict[Verb, Callable[[Play, Move], None]] = {
    "join": seating.join,
    "leave": seating.leave,
    "deal": seating.deal,
    "sit-out": seating.sit_out,
    "back": seating.come_back,
    "top-up": seating.top_up,
    "pay-in": seating.pay_in,
    "change": hosting.change_game,
    "cut": seating.cut,
    "choose": seating.choose_game,
    "stop": hosting.stop,
    "pause": hosting.pause,
    "unpause": hosting.unpause,
    "hand-over": hosting.hand_over,
    "remove": hosting.remove,
    "expire": line.expire,
    "time": _time,
    "resume": _resume,
    "posted": _posted,
    "close": _close,
    "abandon": lambda play, _: _close_at_once(play, "unseen"),
    "restored": _restored,
}
_TOURNAMENT_MOVES: dict[Verb, Callable[[Play, Move], None]] = {
    **_MOVES,
    "take-seat": at_table.take_seat,
    "back": at_table.take_seat,
    "choose": at_table.choose_game,
    "time": at_table.time,
    "call-off": lambda play, _: _close_at_once(play, "closed"),
}

"""The waiting list. A seat that frees is held for the first in line, and no chips move until they join."""

from dataclasses import replace

from bot.game.errors import NoRoom
from bot.game.moves import Move
from bot.game.play import Play
from bot.game.rules import AWAY_SECONDS, AWAY_SECONDS_WITH_A_LINE, HELD_SECONDS
from bot.game.state import Table, Waiter
from bot.game.words import msg

MOST_WAITING = 25


def free_seats(table: Table) -> int:
    """Held ones included."""
    most = min(rules.most_seats for rules in (table.rules, table.next_rules) if rules)
    return max(0, most - len(table.seats))


def has_seat_for(table: Table, player: int) -> bool:
    waiting = [waiter.player for waiter in table.line]
    ahead = waiting.index(player) if player in waiting else len(waiting)
    return ahead < free_seats(table)


def away_seconds(table: Table) -> int:
    """How long a seat is kept for somebody who is sitting out."""
    somebody_waits = any(waiter.held_since is None for waiter in table.line)
    return AWAY_SECONDS_WITH_A_LINE if somebody_waits else AWAY_SECONDS


def next_expiry(table: Table) -> float | None:
    """When the move "expire" is due, because a held seat has not been taken."""
    return min((w.held_since + HELD_SECONDS for w in table.line if w.held_since is not None), default=None)


def get_in_line(play: Play, move: Move) -> None:
    """Somebody who is in it already keeps their place."""
    if play.table.waiter(move.player):
        return
    if len(play.table.line) >= MOST_WAITING:
        raise NoRoom(
            msg(
                "The table is full, and so is its line of {most}. "
                "Open another with `/guts start thread:True`.",
                most=MOST_WAITING,
            )
        )
    play.edit(line=(*play.table.line, Waiter(move.player, move.text, move.username)))


def leave_line(play: Play, player: int) -> None:
    play.edit(line=tuple(waiter for waiter in play.table.line if waiter.player != player))


def expire(play: Play, _: Move) -> None:
    for waiter in play.table.line:
        if waiter.held_since is not None and play.outside.now >= waiter.held_since + HELD_SECONDS:
            leave_line(play, waiter.player)
            play.edit(lapsed=(*play.table.lapsed, waiter.player)[-MOST_WAITING:])


def hold_afresh(play: Play) -> None:
    """After an outage, in which nobody could take their seat."""
    play.edit(line=tuple(replace(waiter, held_since=None) for waiter in play.table.line))


def hold_seats(play: Play) -> None:
    """After every move, so that each free seat is held, and no more."""
    table = play.table
    if not table.line:
        return
    if table.phase == "closed" or (table.hand and table.hand.last):
        play.edit(line=())
        return
    free, line = free_seats(table), []
    for place, waiter in enumerate(table.line):
        since = play.outside.now if waiter.held_since is None else waiter.held_since
        line.append(replace(waiter, held_since=since if place < free else None))
    play.edit(line=tuple(line))

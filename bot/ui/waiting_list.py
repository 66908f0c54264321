"""The waiting list: on the table's message, on the panel of somebody in it, and the offer of a seat."""

from collections.abc import Sequence

from bot.game.view import View
from bot.game.words import msg
from bot.ui.buttons import button
from bot.ui.language import tr, tr_plural, translate
from bot.ui.results import name_in
from bot.ui.screen import Screen
from bot.ui.text import commas, lines, sentences

MOST_NAMED = 5
LAPSED = msg("You didn't take the seat that was held for you in time, so you lost your place in line.")
LAPSED_BUT_SEATED = msg("Your seat was no longer held for you, but one was free.")
LEFT_LINE = msg("You left the waiting list.")
ANOTHER_TABLE = msg("**Open another table** plays the same game for the same stakes, in a thread.")


def who_waits(view: View, room: int) -> str:
    """With as many names as fit in `room` characters."""
    held = [waiter.player for waiter in view.line if waiter.held_since is not None]
    waiting = [waiter.player for waiter in view.line if waiter.held_since is None]
    for most in range(MOST_NAMED, 0, -1):
        text = lines(
            "🪑 " + tr("Seat held for: {names}", names=_first(view, held, most)) if held else None,
            "-# " + tr("Waiting list: {names}", names=_first(view, waiting, most)) if waiting else None,
        )
        if len(text) <= room:
            return text
    return "-# " + line_length(view)


def line_length(view: View) -> str:
    return tr_plural("{count} waiting", "{count} waiting", len(view.line))


def _first(view: View, players: Sequence[int], most: int) -> str:
    named, others = commas(name_in(view.names, player) for player in players[:most]), len(players) - most
    return sentences(named, tr_plural("…and {count} more", "…and {count} more", others) if others > 0 else "")


def place_in_line(view: View, notice: str = "") -> Screen:
    """The panel of somebody who is waiting."""
    waiter = view.waiter
    assert waiter is not None
    leave = button(view, "leave-line")
    if waiter.held_since is not None:
        text = lines(
            notice, tr("A seat is free, and is held for you for a minute. Press **Join** to take it.")
        )
        return Screen(text, ((button(view, "join", tone="good"), leave),), tone="good")
    place = [other for other in view.line if other.held_since is None].index(waiter) + 1
    text = lines(
        notice,
        tr(
            "The table seats {seats}, and is full. You're **number {place}** on the waiting list.",
            seats=len(view.seats) + view.free_seats,
            place=place,
        ),
        tr(
            "When it's your turn, I'll mention you and hold a seat for a minute. "
            "No chips move until you take it."
        ),
        f"-# {translate(ANOTHER_TABLE)}",
    )
    return Screen(text, ((button(view, "another"), leave),), tone="plain")


def offer(view: View, player: int) -> Screen:
    """Sent as plain text, which a phone's notification can show."""
    mention = f"<@{player}>"
    text = tr("{name}, a seat is free. It's held for you for a minute.", name=mention)
    return Screen(text, ((button(view, "join", tone="good"),),))

"""A table that its host has paused between hands."""

from bot.game.view import View
from bot.ui import events
from bot.ui.buttons import buttons
from bot.ui.ending import countdown
from bot.ui.language import tr
from bot.ui.scenes.common import closing_line, may_deal_again, time_left
from bot.ui.screen import Screen
from bot.ui.text import lines


def paused_screen(view: View, seconds: float, deadline: float) -> Screen:
    text = lines(
        "## " + tr("Paused"),
        events.recent(view.news, view.names, 6),
        tr("Play goes on when the host or a moderator presses **Resume**, or when the time is up."),
        tr("Pot: **{pot}**", pot=view.pot) if view.pot else None,
        closing_line(view),
        countdown(view, deadline - seconds),
        time_left(seconds, deadline),
    )
    seating = buttons(view, "join", "sit-out", "leave")
    if any(seat.away for seat in view.seats):
        seating += buttons(view, "back")
    return Screen(text, (buttons(view, "unpause"), seating), tone="plain")


def pause_over() -> str:
    return "-# " + tr("The table was paused.")


def pause_line(view: View) -> str | None:
    """For the messages other than that one."""
    if view.phase == "paused":
        return "⏸️ " + tr("The table is paused.")
    if view.pausing and may_deal_again(view):
        return "⏸️ " + tr("The table pauses before the next deal.")
    return None

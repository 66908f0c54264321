"""A table that is waiting for players or chips."""

from bot.game.view import View
from bot.ui import events
from bot.ui.buttons import button, buttons
from bot.ui.ending import countdown
from bot.ui.language import tr, tr_plural
from bot.ui.scenes.common import bold_names, closing_line, time_left
from bot.ui.screen import Screen
from bot.ui.text import lines, sentences


def waiting_screen(view: View, seconds: float, deadline: float) -> Screen:
    away = [seat.player for seat in view.seats if seat.away]
    if view.short:
        heading = tr("Short of chips") if any(map(view.stack, view.short)) else tr("Out of chips")
        ask = tr("{names}: press **Top up** to be in the next deal.", names=bold_names(view, view.short))
    else:
        heading = tr("Waiting for players")
        ask = sentences(
            tr("Sitting out: {names}.", names=bold_names(view, away)) if away else None,
            tr("Press **I'm back** or **Join**, and I'll deal when two are ready."),
            tr_plural(
                "A seat is kept for {count} minute.",
                "A seat is kept for {count} minutes.",
                view.away_seconds // 60,
            )
            if away
            else None,
        )
    text = lines(
        f"## {heading}",
        events.recent(view.news, view.names, 6),
        ask,
        tr("Pot: **{pot}**", pot=view.pot) if view.pot else None,
        _newcomers(view) if view.pot and not view.short else None,
        closing_line(view),
        countdown(view, deadline - seconds),
        time_left(seconds, deadline),
    )
    back = button(view, "top-up", tone="good") if view.short else button(view, "back")
    return Screen(text, ((back, *buttons(view, "join", "leave")),), tone="plain")


def _newcomers(view: View) -> str:
    if any(seat.has_share and not seat.away for seat in view.seats):
        return tr("To play for it, a newcomer presses **Join** and then **Deal me in**.")
    return tr("If two newcomers join, it is shared among its players and a fresh one starts.")

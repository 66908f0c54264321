"""The messages that the whole channel sees. All are drawn from the view with no viewer."""

from collections.abc import Iterable

from bot.game.view import View
from bot.ui.dealers_choice import choice_over, choosing_screen
from bot.ui.language import tr, tr_plural
from bot.ui.results import name_in
from bot.ui.scenes.audit import AUDITED, MOST_CUTS_SHOWN, commitment_line, new_cuts, proof_file
from bot.ui.scenes.closed import ENDINGS, MOST_LISTED, summary
from bot.ui.scenes.common import (
    MOST_CHARACTERS,
    closing_line,
    hand_and_pot,
    has_short_stack,
    may_deal_again,
    round_of,
)
from bot.ui.scenes.hand import COUNT_WORDS, MOST_CUTS_WITH_RULES, drop_buttons, hand_screen
from bot.ui.scenes.lobby import lobby_screen
from bot.ui.scenes.paused import pause_over, paused_screen
from bot.ui.scenes.reveal import reveal_screen
from bot.ui.scenes.waiting import waiting_screen
from bot.ui.screen import Screen
from bot.ui.text import lines
from bot.ui.tournament import at_table

# Most of these were released from this module.
__all__ = [
    "AUDITED", "COUNT_WORDS", "ENDINGS", "MOST_CHARACTERS", "MOST_CUTS_SHOWN", "MOST_CUTS_WITH_RULES",
    "MOST_LISTED", "closing_line", "drop_buttons", "hand_and_pot", "has_short_stack", "line",
    "may_deal_again", "nudge", "proof_file", "round_of", "scene", "summary",
]  # fmt: skip


def scene(view: View, seconds: float, deadline: float) -> Screen:
    if view.phase == "lobby" and view.tournament:
        return at_table.seating_screen(view, view.tournament, seconds, deadline)
    if view.phase == "lobby":
        return lobby_screen(view)
    if view.phase == "paused":
        return paused_screen(view, seconds, deadline)
    if view.phase == "waiting":
        return waiting_screen(view, seconds, deadline)
    if view.phase == "choosing":
        return choosing_screen(view, seconds, deadline)
    assert view.hand is not None
    return reveal_screen(view) if view.phase == "result" else hand_screen(view, view.hand, seconds, deadline)


def line(view: View) -> str | None:
    """What a scene's message shrinks to when it is over. Results stay whole."""
    if view.phase == "lobby" and view.tournament:
        return at_table.round_and_ante(view)
    if view.phase == "lobby":
        opened = tr("{name} opened a table.", name=name_in(view.names, view.host))
        return lines(f"-# {opened}", commitment_line(view))
    if view.phase == "hand" and view.hand:
        return lines(f"-# {hand_and_pot(view, view.hand)}", *new_cuts(view, view.hand))
    if view.phase == "choosing":
        return choice_over(view)
    if view.phase == "paused":
        return pause_over()
    return "-# " + tr("The table waited for players.") if view.phase == "waiting" else None


def nudge(players: Iterable[int], seconds: float) -> str:
    who = " ".join(f"<@{player}>" for player in players)
    return tr_plural(
        "{names}, the table is waiting for you: about {count} second left.",
        "{names}, the table is waiting for you: about {count} seconds left.",
        max(1, round(seconds)),
        names=who,
    )

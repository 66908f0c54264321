"""The table's message: a scene, and what it must add when it is out of its usual place."""

from dataclasses import replace

from bot.game.view import View
from bot.game.words import laid_out, msg
from bot.ui import public
from bot.ui.language import tr, tr_plural, translate
from bot.ui.results import Story, name_in, played_by
from bot.ui.scenes.common import rules_to_come
from bot.ui.scenes.paused import pause_line
from bot.ui.screen import Screen
from bot.ui.text import lines, literal
from bot.ui.waiting_list import who_waits

PRESS_MY_CARDS = laid_out("👀 {hint}", hint=msg("Can't see this hand's cards? Press **My cards**."))
MOST_PAYERS_NAMED = 3
_LINE_FITS_WITHIN = 3400  # characters in all, past which the waiting list is only counted


def draw(
    view: View, seconds: float, deadline: float, *, reused_since: int | None, cards_out_of_view: bool
) -> Screen:
    """`reused_since` is the first hand of a message on which this scene has replaced others."""
    screen = public.scene(view, seconds, deadline)
    added = [pause_line(view) if view.pausing else None]
    if reused_since is not None:
        added += [_last_result(view), *_earlier_cuts(view, reused_since)]
    if cards_out_of_view and view.phase == "hand":
        added.append(translate(PRESS_MY_CARDS))
    footer = lines(screen.footer, *added)
    footer = lines(footer, rules_to_come(view, room=_LINE_FITS_WITHIN - len(screen.text) - len(footer)))
    if view.line and view.phase != "result":  # which stays in the channel for good
        footer = lines(footer, who_waits(view, room=_LINE_FITS_WITHIN - len(screen.text) - len(footer)))
    return replace(screen, footer=footer)


def line(view: View, *, reused_since: int | None) -> str | None:
    """What that shrinks to."""
    shrunk = public.line(view)
    if shrunk is None or reused_since is None:
        return shrunk
    return lines(shrunk, *_earlier_cuts(view, reused_since))


def _last_result(view: View) -> str | None:
    """It names no card, which could be taken for one of this hand's."""
    result = view.result
    if result is None or view.phase == "result":
        return None
    headline = Story(result, played_by(view, result), view.names).headline()
    same_hand = view.in_play and view.hand is not None and result.hand == view.hand.number
    if same_hand:
        told = [tr("Last round: {headline}.", headline=headline)]
    else:
        told = [tr("Previous hand: {headline}.", headline=headline)]
    payers = [line for line in result.lines if line.paid]
    if len(payers) > MOST_PAYERS_NAMED:
        told.append(
            tr_plural(
                "{count} player paid {amount} in all.",
                "{count} players paid {amount} in all.",
                len(payers),
                amount=sum(line.paid for line in payers),
            )
        )
    else:
        told += [
            tr("{name} paid {amount}.", name=name_in(view.names, line.player), amount=line.paid)
            for line in payers
        ]
    return f"-# {' '.join(told)}"


def _earlier_cuts(view: View, since: int) -> list[str]:
    """A cut is evidence, so it stays on the message that showed it. A new hand lists its own."""
    if view.seal is None or view.hand is None:
        return []
    lists_its_own = view.phase == "hand" and not view.hand.results
    last = view.hand.number - 1 if lists_its_own else view.hand.number
    return [
        "-# "
        + tr(
            "Before deal {number}, {name} cut with: {phrase}",
            number=str(cut.from_deal),
            name=name_in(view.names, player),
            phrase=literal(cut.phrase),
        )
        for player, cut in view.seal.cuts
        if since <= cut.from_deal <= last
    ]

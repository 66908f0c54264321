"""A result, and what comes after it."""

from bot.game.state import Result
from bot.game.view import View
from bot.game.words import msg
from bot.ui import events
from bot.ui.ending import countdown, last_hand_rule
from bot.ui.language import tr, tr_plural, translate
from bot.ui.legs import calls_them_legs, stars
from bot.ui.results import name_in, story_at
from bot.ui.scenes.closed import ENDINGS
from bot.ui.scenes.common import bold_names, closing_line, last_chance_given, may_deal_again
from bot.ui.screen import Screen
from bot.ui.text import commas, lines, sentences

MOST_TAKERS_NAMED = 3
_AFTER_A_ROUND = {
    "declare": msg("Choose again on the same cards."),
    "pass": msg("Cards are passed next."),
    "one-more": msg("Everybody gets another card."),
    "next-round": msg("Two more cards are coming."),
}


def reveal_screen(view: View) -> Screen:
    assert view.result is not None
    assert view.hand is not None
    result, story = view.result, story_at(view, view.result)
    footer = lines(
        last_chance_given(view.hand),
        *story.details(),
        _score(view) if result.outcome != "game" else None,
        events.recent([event for event in view.news if event.what == "left"], view.names, 3),
        _next(view),
        closing_line(view),
        countdown(view) if view.last_deal == result.hand + 1 and may_deal_again(view) else None,
    )
    good = any(line.won for line in result.lines) or result.outcome == "point"
    return Screen(
        lines("-# " + tr("Hand {number}", number=str(result.hand)), f"## {story.headline()}"),
        picture=story.picture(),
        footer=footer,
        tone="good" if good else "plain",
    )


def _score(view: View) -> str | None:
    scorers = (seat for seat in view.seats if seat.points)
    players = commas(f"{name_in(view.names, seat.player)} {stars(seat.points)}" for seat in scorers)
    if not players:
        return None
    if calls_them_legs(view.rules):
        return tr("Legs: {players}", players=players)
    return tr("Points: {players}", players=players)


def _next(view: View) -> str:
    assert view.result is not None
    assert view.hand is not None
    pot, coming = view.result.next_pot, next(iter(view.hand.steps), "")
    if view.hand.last and not coming:
        return lines(_left_over(view, pot), "🏁 " + translate(ENDINGS["finished"]))
    if not pot:
        return tr("The pot is empty.")
    if takers := [event.player for event in view.news if event.what == "shared"]:
        if len(takers) == 1:
            return tr(
                "{name} takes the pot of **{pot}**, with nobody left to play for it.",
                name=bold_names(view, takers),
                pot=pot,
            )
        return tr("Everybody in the hand has left, and they share the pot of **{pot}**.", pot=pot)
    if not coming and not may_deal_again(view):
        return tr("The **{pot}** left in the pot will be shared.", pot=pot)
    again = translate(_AFTER_A_ROUND[coming]) if coming else _antes(view, view.result)
    if view.rules.traits.losers_pay_winners:
        moved = pot != view.result.pot
    else:
        moved = any(line.paid or line.won for line in view.result.lines)
    size = tr("Next pot: **{pot}**.", pot=pot) if moved else tr("The pot stays at **{pot}**.", pot=pot)
    return sentences(size, again)


def _left_over(view: View, pot: int) -> str | None:
    """Who shared what a last hand left."""
    takers = [event.player for event in view.news if event.what == "shared"]
    if not takers:
        return None
    why = last_hand_rule(view.rules) if view.rules.for_points and _score(view) else None
    if len(takers) > MOST_TAKERS_NAMED:
        who = tr_plural(
            "{count} player takes the **{pot}** left in the pot.",
            "{count} players share the **{pot}** left in the pot.",
            len(takers),
            pot=pot,
        )
    else:
        who = tr_plural(
            "{names} takes the **{pot}** left in the pot.",
            "{names} share the **{pot}** left in the pot.",
            len(takers),
            names=bold_names(view, takers),
            pot=pot,
        )
    return sentences(why, who)


def _antes(view: View, result: Result) -> str:
    """Who adds to a pot that is carried over."""
    reante = view.rules.reante
    if reante == "except-winner" and any(line.won for line in result.lines):
        return tr("Everybody who did not win antes for a new deal.")
    if reante != "when-empty" or (view.rules.nobody_in == "ante" and result.outcome == "nobody"):
        return tr("Everybody antes for a new deal.")
    return ""

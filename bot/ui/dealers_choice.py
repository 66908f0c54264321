"""Dealer's choice: its rules, and what the table and the next dealer see while a game is chosen."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from bot.dealer.stored import Plan
from bot.game.dealers_choice import games_for
from bot.game.games import DEALERS_CHOICE
from bot.game.rules import Rules, Stakes
from bot.game.view import View
from bot.ui import events
from bot.ui.buttons import buttons, custom_id
from bot.ui.ending import countdown, planned_end
from bot.ui.game_menus import menus_of_games
from bot.ui.language import tr, translate
from bot.ui.results import name_in
from bot.ui.rulebook.stakes import risk_of_any, stakes_line
from bot.ui.rules import rules_screen, title
from bot.ui.scenes.common import time_left
from bot.ui.scenes.hand import seat_buttons
from bot.ui.screen import Button, Screen
from bot.ui.text import lines, sentences
from bot.ui.tournament import at_table


def table_title(table: View | Plan) -> str:
    """What the table as a whole plays, whatever is being dealt now."""
    return translate(DEALERS_CHOICE.title) if table.dealers_choice else title(table.rules)


def introduction(rules: Rules, stakes: Stakes) -> tuple[str, str, str]:
    """Its title, how it is played, and what one hand can cost."""
    how = lines(
        tr("Each time the pot is empty, the next dealer picks the game. The stakes and the limit stay."),
        tr("A new game's rules come with its first hand."),
    )
    return translate(DEALERS_CHOICE.title), how, risk_of_any(games_for({}, rules.limit).values(), stakes)


def rules_of(table: View | Plan) -> Screen:
    """Of the game being dealt, or before there is one, of dealer's choice itself."""
    stakes, dealt, in_tournament = table.stakes, False, False
    if isinstance(table, View):
        stakes, dealt = replace(stakes, hands=table.last_deal or 0), table.hand is not None
        in_tournament = table.tournament is not None
    if dealt or not table.dealers_choice:
        return rules_screen(table.rules, stakes, in_tournament)
    name, how, risk = introduction(table.rules, stakes)
    text = lines(
        f"## {name}",
        how,
        tr("If the dealer doesn't pick in time, the same game is dealt again, or Classic Guts at first."),
        planned_end(stakes.hands, stakes.minutes),
        f"-# {stakes_line(table.rules, stakes, in_tournament)}",
        None if in_tournament else f"-# {risk}",
    )
    return Screen(text, tone="main")


def choice_line(view: View) -> str | None:
    if view.phase != "choosing" or view.chooser is None:
        return None
    if view.viewer == view.chooser:
        who = tr("**You deal next, so you pick the game.**")
    else:
        who = tr("**{name}** deals next, and is picking the game.", name=name_in(view.names, view.chooser))
    return sentences(who, tr("If time runs out, it's {game}.", game=title(view.rules)))


def choice_over(view: View) -> str:
    assert view.chooser is not None
    return "-# " + " · ".join([translate(DEALERS_CHOICE.title), name_in(view.names, view.chooser)])


def choice_buttons(view: View) -> tuple[Button, ...]:
    return buttons(view, "ask-choice", "choose", "surprise")


def choosing_screen(view: View, seconds: float, deadline: float) -> Screen:
    stacks = (f"{name_in(view.names, seat.player)} {translate(seat.stack)}" for seat in view.seats)
    text = lines(
        at_table.round_and_ante(view),
        f"## {translate(DEALERS_CHOICE.title)}",
        choice_line(view),
        countdown(view, deadline - seconds),
        "-# " + " · ".join(stacks),
        events.recent(view.news, view.names, 4),
        time_left(seconds, deadline),
    )
    return Screen(text, (choice_buttons(view), seat_buttons(view)), tone="main")


def choice_menus(view: View, saved: Sequence[str], offered: Collection[str]) -> Screen:
    menus = menus_of_games(lambda key: custom_id(view, "name-game", key), saved, offered)
    text = lines(choice_line(view), "-# " + tr("Only games that seat everybody here are listed."))
    return Screen(text, (*menus, buttons(view, "choose", "surprise")), tone="main")

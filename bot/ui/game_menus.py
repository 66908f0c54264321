"""Choosing another game for a table: a menu for each group of games, and what the host is told after."""

from collections.abc import Callable, Collection, Sequence

from bot.game.games import GAMES, GROUPS, built_in_names
from bot.game.house_rules import in_force, inferred_from, options_of
from bot.game.rules import Rules
from bot.game.setup import Setup, as_typed
from bot.game.view import View
from bot.ui.buttons import custom_id
from bot.ui.language import tr, tr_as, translate
from bot.ui.rules import title
from bot.ui.screen import Button, Choice, Menu, Screen
from bot.ui.text import lines, sentences


def menus_of_games(
    id_of: Callable[[str], str], saved: Sequence[str], only: Collection[str] | None = None
) -> tuple[Menu, ...]:
    """`id_of` gives a menu's custom_id from its key. Each value is a name that `find_name` takes.

    `saved` is all of the server's games. `only` keeps the menus to those values, and empty ones are left out.
    """
    called = built_in_names(saved)
    listed = [("saved", tr("This server's games"), [Choice(name, name) for name in saved])]
    for key, heading in GROUPS.items():
        games = [
            Choice(translate(game.names), called[game.name], translate(game.hook))
            for game in GAMES.values()
            if game.group == key
        ]
        listed.append((key, translate(heading), games))
    return tuple(
        Menu(heading, id_of(key), offered)
        for key, heading, choices in listed
        if (offered := tuple(choice for choice in choices if only is None or choice.value in only))
    )


def cancel_button(view: View) -> Button:
    return Button(tr_as("button", "Cancel"), custom_id(view, "cancel"))


def game_menus(view: View, saved: Sequence[str]) -> Screen:
    menus = menus_of_games(lambda key: custom_id(view, "change", key), saved)
    back = (cancel_button(view),)
    ask = tr(
        "Which game? Seats, stacks and stakes stay as they are, and so do your house rules where they fit."
    )
    when = "" if view.phase == "lobby" else tr("It starts when the pot is next empty.")
    return Screen(sentences(ask, when), (*menus, back), tone="main")


def game_chosen(house_rules: Setup | None, before: Rules, chosen: Rules) -> str:
    """Tells the host what has become of their house rules."""
    house_rules = house_rules or inferred_from(before)
    fitting = in_force(house_rules, chosen)
    typed = {option: f"`{as_typed(option, value)}`" for option, value in options_of(house_rules).items()}
    kept = " ".join(text for option, text in typed.items() if option in fitting)
    others = " ".join(text for option, text in typed.items() if option not in fitting)
    return lines(
        tr("Game chosen: {game}.", game=title(chosen)),
        tr("House rules kept: {options}", options=kept) if kept else None,
        tr("Set aside until a game that they fit: {options}", options=others) if others else None,
    )

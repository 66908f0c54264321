"""House rules: a private editor of menus. Every control carries the draft, so nothing is kept for it."""

from typing import Literal

from bot.bank.options import LONGEST_NAME
from bot.game.drafts import alternatives, packed
from bot.game.house_rules import inferred_from
from bot.game.rules import Rules
from bot.game.view import View
from bot.game.words import Message, msg
from bot.ui.game_menus import cancel_button
from bot.ui.language import tr, tr_as, tr_plural, translate
from bot.ui.routes import RulesDraft
from bot.ui.rule_choices import rule_choice
from bot.ui.rules import brief, stakes_line, title
from bot.ui.screen import Button, Choice, Form, Menu, Screen
from bot.ui.text import lines, sentences

# Translators: each is shown on a closed menu of house rules. A phone shows about 35 characters.
TOPICS: dict[Message, tuple[str, ...]] = {
    msg("Cards, draws and community"): ("cards", "draw", "community"),
    msg("Which hand wins"): ("wins", "ranking"),
    msg("Wild cards"): ("wild",),
    msg("Declaring, and when all are Out"): ("declare", "last_chance", "nobody_in", "pass_cards"),
    msg("Ghost, qualifier and legs"): ("house", "qualifier", "legs"),
    msg("Who pays, antes and the limit"): ("pays", "reante", "cap", "limit"),
}


def editor(view: View, draft: Rules, notice: str = "", *, may_save: bool = False) -> Screen:
    changed = draft != (view.next_rules or view.rules)
    players = tr_plural("2 to {count} player", "2 to {count} players", draft.most_seats)
    text = lines(
        translate(notice),
        "### " + tr("House rules for {game}", game=title(draft)),
        *brief(draft),
        f"-# {stakes_line(draft, view.stakes)} · {players}",
    )
    footer = "-# " + tr(
        "The menus offer what fits these rules and seats. Nothing changes until you press **Apply**."
    )
    buttons = [Button(tr_as("button", "Apply"), _custom_id(view, draft, "apply"), "good", enabled=changed)]
    if may_save:
        buttons.append(Button(tr_as("button", "Save as…"), _custom_id(view, draft, "ask-name")))
    buttons.append(cancel_button(view))
    return Screen(text, (*_menus(view, draft), tuple(buttons)), footer=footer, tone="main")


def _menus(view: View, draft: Rules) -> list[Menu]:
    """The value of each choice is the draft that it leads to."""
    menus, setup = [], inferred_from(draft)
    for place, (topic, options) in enumerate(TOPICS.items()):
        choices = {
            packed(changed): rule_choice(option, value)
            for option in options
            for value, changed in alternatives(setup, option, len(view.seats), view.stakes.ante).items()
        }
        if choices:
            offered = tuple(Choice(label, value) for value, label in choices.items())
            menus.append(Menu(translate(topic), RulesDraft(view.id, "pick", str(place)).custom_id, offered))
    return menus


def _custom_id(view: View, draft: Rules, action: Literal["apply", "ask-name", "save"]) -> str:
    return RulesDraft(view.id, action, packed(inferred_from(draft))).custom_id


def rules_applied(view: View) -> str:
    return sentences(
        tr("House rules changed."), tr("They start when the pot is next empty.") if view.next_rules else None
    )


def name_form(view: View, draft: Rules) -> Form:
    # Translators: at most 45 characters each.
    heading, label = tr("Save these house rules"), tr("Name of the game")
    hint = tr("A game already saved under it is replaced")
    return Form(heading, label, _custom_id(view, draft, "save"), LONGEST_NAME, hint)

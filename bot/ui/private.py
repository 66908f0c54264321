"""Private practice's one message, which does the work of a table's message and of the panel."""

from dataclasses import replace
from typing import TypeVar

from bot.dealer.private import IDLE_SECONDS
from bot.game.state import Hand
from bot.game.view import View
from bot.game.words import msg, msg_as
from bot.strategy.coach import Advice, Review
from bot.ui import events, panel
from bot.ui.buttons import button, buttons, custom_id
from bot.ui.coaching import advice_line
from bot.ui.ending import countdown, last_hand_line
from bot.ui.hand_names import in_order
from bot.ui.language import tr, tr_as
from bot.ui.letters import card_lines
from bot.ui.prompts import prompt
from bot.ui.routes import PrivateAction, TableAction
from bot.ui.scenes.common import hand_and_pot
from bot.ui.scenes.hand import drop_buttons, game_in_brief, seat_line
from bot.ui.scenes.reveal import reveal_screen
from bot.ui.screen import Button, Form, Menu, Screen
from bot.ui.text import cards, lines
from bot.ui.welcome import PRACTISE, START_A_TABLE

MOST_EVENTS = 10
NEXT_HAND = msg_as("button", "Next hand")
DROPPED = Screen(
    msg(
        "This practice is over. I keep only your latest, for up to {minutes} idle minutes, "
        "and not through a restart.",
        minutes=IDLE_SECONDS // 60,
    ),
    ((PRACTISE,),),
)

Control = TypeVar("Control", Button, Menu, Form)


def practice_screen(
    view: View,
    notice: str = "",
    advice: Advice | None = None,
    *,
    taking: bool = False,
    now: float | None = None,
) -> Screen:
    assert view.hand is not None
    screen = (
        _result(view, view.hand) if view.phase == "result" else _choice(view, view.hand, advice, taking, now)
    )
    rows = tuple(_own(row) if isinstance(row, Menu) else tuple(map(_own, row)) for row in screen.rows)
    return replace(screen, text=lines(notice, screen.text), rows=rows)


def bid_form(view: View) -> Form:
    return _own(panel.bid_form(view, view.step))


def finished(view: View, review: Review | None) -> Screen:
    return replace(panel.farewell(view, review=review), rows=((PRACTISE, START_A_TABLE),))


def _own(control: Control) -> Control:
    """A table's control on a route of its own, so that one left by a dropped practice can offer another."""
    click = TableAction.read(control.custom_id.split(":")[1:])
    return replace(
        control, custom_id=PrivateAction(click.table_id, click.step, click.action, click.detail).custom_id
    )


def _choice(view: View, hand: Hand, advice: Advice | None, taking: bool, now: float | None) -> Screen:
    holding = view.holding
    assert holding is not None
    ask, rows = prompt(view, hand, holding, taking=taking)
    explains = hand.number == 1 and not hand.results
    text = lines(
        f"## {hand_and_pot(view, hand)}",
        game_in_brief(hand) if explains else None,
        last_hand_line(view),
        countdown(view, now),
        *(f"-# {seat_line(view, hand, seat)}" for seat in view.seats),
        events.recent((*view.news, *hand.events), view.names, MOST_EVENTS),
        "### " + lines(*card_lines(view, hand, holding)),
        ask,
        advice_line(view, advice) if advice else None,
    )
    if hand.step_traits.counting:  # with no timer to run out, holding on takes a button too
        hold = button(view, "in", label=tr_as("move", "Hold on"))
        rows = ((*drop_buttons(view, ready=False, drop=True), hold),)
    return Screen(text, (*rows, buttons(view, "rules")), tone="main")


def _result(view: View, hand: Hand) -> Screen:
    assert view.result is not None
    reveal, holding = reveal_screen(view), hand.holding(view.viewer)
    shown = any(line.cards for line in view.result.lines if line.player == view.viewer)
    own = in_order(holding.cards, hand.ranking) if holding and not shown else ()
    facts = [tr("Your stack {stack}", stack=view.stack(view.viewer)), tr("Practice chips")]
    footer = lines(
        events.recent(hand.events, view.names, MOST_EVENTS),
        reveal.footer,
        tr("Your cards: {cards}", cards=cards(own)) if own else None,
        "-# " + " · ".join(facts),
    )
    label = tr_as("button", "Next round") if view.in_play else NEXT_HAND
    onward = (Button(label, custom_id(view, "next"), "main"),) if view.in_play or not hand.last else ()
    # In a row of its own, so that a second tap on Out cannot land on it.
    leave = () if view.in_play else buttons(view, "leave")
    return replace(reveal, footer=footer, rows=(onward, leave))

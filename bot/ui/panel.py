"""The private panel: all that one player needs in order to play."""

from collections.abc import Sequence

from bot.game.proof import LONGEST_PHRASE
from bot.game.rules import Rules
from bot.game.state import Line, Result, Seat
from bot.game.tournament.places import Standing
from bot.game.view import View
from bot.game.words import msg
from bot.strategy.coach import Advice, Review
from bot.ui import coaching
from bot.ui.buttons import button, custom_id
from bot.ui.dealers_choice import choice_buttons, choice_line, choice_over
from bot.ui.ending import last_hand_line, quicker_ends
from bot.ui.game_menus import game_menus as game_menus  # released under this name
from bot.ui.language import tr, tr_as
from bot.ui.legs import calls_them_legs
from bot.ui.letters import card_lines, private_showdown
from bot.ui.prompts import prompt
from bot.ui.results import played_by
from bot.ui.scenes.common import hand_and_pot, may_deal_again
from bot.ui.scenes.paused import pause_over
from bot.ui.screen import Button, Form, Screen, Tone
from bot.ui.status import pending, share_line, status, why_unseated
from bot.ui.text import cards, lines, sentences, signed
from bot.ui.tournament import at_table

DMS_CLOSED = msg("I can't DM you, so your cards will be here only.")


def panel(view: View, notice: str = "", advice: Advice | None = None, *, taking: bool = False) -> Screen:
    seat, hand, holding = view.seat, view.hand, view.holding
    assert seat is not None
    stopping = (quicker,) if view.hosting and (quicker := quicker_ends(view)) else ()
    if view.phase == "hand" and hand and holding:
        ask, rows = prompt(view, hand, holding, taking=taking)
        text = lines(
            notice,
            *_last_time(view, small=True),
            share_line(view),
            f"-# {hand_and_pot(view, hand)} · " + tr("Your stack {stack}", stack=seat.stack),
            last_hand_line(view),
            "### " + lines(*card_lines(view, hand, holding)),
            ask,
            coaching.advice_line(view, advice) if advice else None,
            pending(view, seat),
        )
        tone: Tone = "main" if view.viewer in hand.awaited else "plain"
        return Screen(text, (*rows, _seat_buttons(view, seat), *stopping), tone=tone)
    if view.phase == "result" and (told := _last_time(view, small=False)):
        needs_chips = view.broke and not seat.topping_up
        must_act = (seat.away or needs_chips) and not (holding and holding.leaving)
        plays_on = holding is not None and not holding.timed_out and seat.stack > 0  # in the next round
        asked = status(view, seat) if must_act and not plays_on else None
        rows = (_seat_buttons(view, seat),) if must_act else ()
        return Screen(lines(notice, *told, share_line(view), asked, pending(view, seat)), rows + stopping)
    if "choose" in view.verbs:
        before = (*_last_time(view, small=True), share_line(view))
        text = lines(notice, *before, choice_line(view), pending(view, seat))
        return Screen(text, (choice_buttons(view), _seat_buttons(view, seat)), tone="main")
    text = lines(notice, share_line(view), choice_line(view), status(view, seat), pending(view, seat))
    return Screen(text, (_seat_buttons(view, seat), *stopping), tone="plain")


def _last_time(view: View, *, small: bool) -> list[str]:
    result = view.result
    line = next((line for line in (result.lines if result else ()) if line.player == view.viewer), None)
    if result is None or line is None:
        return []
    same_hand = small and view.in_play and view.hand is not None and view.hand.number == result.hand
    when = tr("Last round") if same_hand else tr("Hand {number}", number=str(result.hand))
    rules = played_by(view, result)
    if line.timed_out and view.tournament and not (line.won or line.paid):
        told = tr("{when}: you were absent.", when=when)
    elif line.timed_out and not view.tournament:
        told = _ran_out(when, line)
    elif rules.traits.hides_own_cards and line.cards:
        told = _fared(when, line) if small else _held(when, line)
    else:
        told = _declared(when, line, result, rules)
    if small:
        return [f"-# {told}"]
    story = private_showdown(view)
    return [told, *(story.details() if story else ())]


def _ran_out(when: str, line: Line) -> str:
    if line.won:
        return tr("{when}: you ran out of time and won **{won}**.", when=when, won=line.won)
    if line.paid:
        return tr("{when}: you ran out of time and paid **{paid}**.", when=when, paid=line.paid)
    # Translators: {when} is "Hand 3" or "Last round", here and in the like sentences.
    return tr("{when}: you ran out of time.", when=when)


def _held(when: str, line: Line) -> str:
    held = cards(line.cards)
    if line.won:
        return tr("{when}: you held {cards} and won **{won}**.", when=when, cards=held, won=line.won)
    if line.choice == "in":
        return tr("{when}: you held {cards} and lost.", when=when, cards=held)
    return tr("{when}: you held {cards} and folded.", when=when, cards=held)


def _fared(when: str, line: Line) -> str:
    """With no cards, which above a new hand could be taken for the hidden ones."""
    if line.won:
        return tr("{when}: you won **{won}**.", when=when, won=line.won)
    if line.choice == "in":
        return tr("{when}: you lost.", when=when)
    return tr("{when}: you folded.", when=when)


def _declared(when: str, line: Line, result: Result, rules: Rules) -> str:
    won, paid = line.won, line.paid
    if line.choice == "out" and won:
        return tr("{when}: you were **Out** and won **{won}**.", when=when, won=won)
    if line.choice == "out" and paid:
        return tr("{when}: you were **Out** and paid **{paid}**.", when=when, paid=paid)
    if line.choice == "out":
        return tr("{when}: you were **Out**.", when=when)
    if line.killed:
        return tr("{when}: you were **In** and your hand was killed.", when=when)
    if result.outcome == "point" and calls_them_legs(rules):
        return tr("{when}: you were **In** and earned a leg.", when=when)
    if result.outcome == "point":
        return tr("{when}: you were **In** and scored a point.", when=when)
    if won and paid:
        return tr(
            "{when}: you were **In** and won **{won}** and paid **{paid}**.", when=when, won=won, paid=paid
        )
    if won:
        return tr("{when}: you were **In** and won **{won}**.", when=when, won=won)
    if paid:
        return tr("{when}: you were **In** and paid **{paid}**.", when=when, paid=paid)
    return tr("{when}: you were **In**.", when=when)


def _seat_buttons(view: View, seat: Seat) -> tuple[Button, ...]:
    if not may_deal_again(view):  # each of them is about a later deal
        return ()
    if view.tournament and "take-seat" in view.verbs:
        return (at_table.take_seat_button(view.tournament),)
    may_change = "change" in view.verbs and view.phase != "result"
    offered = {
        "deal": view.phase == "lobby" and view.hosting,
        "unpause": view.phase == "paused" and view.hosting,
        "back": "back" in view.verbs,
        "pay-in": "pay-in" in view.verbs,
        # Not for every lost ante, which would put it on nearly every panel.
        "top-up": "top-up" in view.verbs
        and (view.broke or seat.stack + view.stakes.ante < view.stakes.buy_in),
        "ask-game": may_change,
        "ask-rules": may_change,
        "ask-cut": "cut" in view.verbs,
    }
    urgent: Tone | None = "good" if view.broke else None
    return tuple(
        button(view, key, tone=urgent if key == "top-up" else None) for key, on in offered.items() if on
    )[:5]


def dealing(notice: str) -> Screen:
    return Screen(lines(notice, tr("Dealing…")))


def farewell(
    view: View, notice: str = "", review: Review | None = None, standings: Sequence[Standing] = ()
) -> Screen:
    """The panel of somebody who has no seat, or no longer has one."""
    if view.tournament:
        above = lines(notice, *_last_time(view, small=view.phase != "result"), share_line(view))
        return at_table.farewell(view, view.tournament, above, standings)
    net = next((guest.net for guest in view.guests if guest.player == view.viewer), None)
    why = why_unseated(view)
    if net is None:
        return Screen(notice or why)
    wallet = "" if view.practice else tr("Your stack is back in your wallet.")
    if view.hand is None:
        return Screen(lines(notice, why, wallet))
    return Screen(
        lines(
            notice,
            *_last_time(view, small=view.phase != "result"),
            share_line(view),
            why,
            sentences(tr("You finished at **{net}**.", net=signed(net)), wallet),
            coaching.review_text(review) if review else None,
        )
    )


def needs_new_message(before: View, now: View) -> bool:
    """Whether the panel should move down to sit under the new scene, instead of changing where it is."""
    if now.phase == "closed":
        return now.coach and before.seat is not None
    newly_away = now.seat is not None and now.seat.away and not (before.seat and before.seat.away)
    return now.phase == "hand" and (now.holding is not None or newly_away)


def shrunk(view: View, screen: Screen | None) -> Screen:
    """What is left of a panel once there is a newer one."""
    if view.waiter:
        return Screen("-# " + tr("You joined the waiting list."))
    if view.phase == "result" and (told := _last_time(view, small=False)):
        return screen if screen and not screen.rows else Screen(lines(*told))
    if view.phase == "hand" and view.hand:
        return Screen("-# " + tr("Hand {number} was dealt.", number=str(view.hand.number)))
    if view.phase == "choosing":
        return Screen(choice_over(view))
    if view.phase == "paused":
        return Screen(pause_over())
    return Screen("-# " + tr("You took a seat."))


def bid_form(view: View, step: int) -> Form:
    least, most = view.stakes.ante, view.stack(view.viewer) - 1
    # Translators: at most 45 characters, of which the two numbers may take 26.
    label = tr("Chips, from {least} to {most}", least=least, most=most)
    return Form(tr("Sealed bid"), label, custom_id(view, "bid", "form", step), 20)


def cut_form(view: View) -> Form:
    hint = tr("It changes every later shuffle, and the table sees it")
    # Translators: at most 45 characters.
    label = tr("Any phrase of your own")
    return Form(tr_as("button", "Cut the deck"), label, custom_id(view, "cut"), LONGEST_PHRASE, hint)

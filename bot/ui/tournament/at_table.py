"""What is said differently at a tournament's table."""

from collections.abc import Sequence
from dataclasses import replace

from bot.game.rules import SEATING_SECONDS
from bot.game.state import InTournament, Seat
from bot.game.tournament.places import Standing
from bot.game.view import View
from bot.ui import events, rules
from bot.ui.buttons import buttons as table_buttons
from bot.ui.language import full_stop, tr, tr_as, tr_plural, translate
from bot.ui.results import name_in
from bot.ui.scenes.common import MOST_CHARACTERS, may_deal_again, time_left
from bot.ui.screen import Button, Screen
from bot.ui.text import first_to_fit, lines, sentences, signed
from bot.ui.tournament.answers import what_is_next
from bot.ui.tournament.common import buttons, round_label, table_label
from bot.ui.tournament.standings import own_place


def where(here: InTournament) -> str:
    return f"{round_label(here.round, here.rounds)} · {table_label(here.number)}"


def round_and_ante(view: View) -> str | None:
    if view.tournament is None:
        return None
    return f"-# 🏆 {where(view.tournament)} · " + tr("Ante **{chips}**", chips=view.stakes.ante)


def seat_buttons(view: View, here: InTournament) -> tuple[Button, ...]:
    """The second row of the table's message."""
    return table_buttons(view, "rules") + buttons(here.id, "standings", "withdraw")


def take_seat_button(here: InTournament) -> Button:
    """It is My table too, so it leads somebody who was drawn elsewhere to theirs."""
    return replace(buttons(here.id, "seat")[0], label=tr_as("button", "Take your seat"), tone="good")


def seating_screen(view: View, here: InTournament, seconds: float, deadline: float) -> Screen:
    if view.dealers_choice:
        game = tr(
            "Each time the pot is empty, the next dealer picks the game. The stakes and the limit stay."
        )
    else:
        game = sentences(f"**{rules.title(view.rules)}{full_stop()}**", *rules.brief(view.rules))
    heading = f"## {where(here)}"
    hands = tr_plural("{count} hand", "{count} hands", view.stakes.hands)
    rest = lines(
        f"-# {hands} · {rules.stakes_line(view.rules, view.stakes, in_tournament=True)}",
        *(
            f"{'⏳' if seat.away else '☑️'} {name_in(view.names, seat.player)} · {translate(seat.stack)}"
            for seat in view.seats
        ),
        tr("Press **Take your seat**. I deal once everybody has, or when time is up."),
        time_left(seconds, deadline),
    )
    text = lines(heading, first_to_fit(MOST_CHARACTERS - len(f"{heading}\n\n{rest}"), game), rest)
    return Screen(text, ((take_seat_button(here),), seat_buttons(view, here)), tone="main")


def _why_closed(view: View, here: InTournament) -> str:
    if view.closing == "closed":
        return tr("The tournament was cancelled, and any entry fees are back in wallets.")
    unseen = tr("I couldn't show the table here.") if view.closing == "unseen" else None
    return sentences(unseen, what_is_next(here.round, here.rounds))


def closed_screen(view: View, here: InTournament) -> Screen:
    heading = "## " + tr("Table closed")
    if view.closing == "closed":
        return Screen(lines(f"-# 🏆 {where(here)}", heading, _why_closed(view, here)), tone="plain")
    chips, stacks = _final_stacks(view, here), []
    for guest in sorted(view.guests, key=lambda guest: (guest.departure is not None, -chips[guest.player])):
        name = name_in(view.names, guest.player)
        if guest.departure:
            stacks.append(f"{name} · " + tr_as("of a tournament", "out"))
        else:
            stacks.append(f"**{name}** · {translate(chips[guest.player])} ({signed(guest.net)})")
    shared = events.recent([event for event in view.news if event.what == "shared"], view.names, 10, 600)
    text = lines(f"-# 🏆 {where(here)}", heading, *stacks, shared, _why_closed(view, here))
    return Screen(text, (_onward(here),), tone="plain")


def _final_stacks(view: View, here: InTournament) -> dict[int, int]:
    nets = {guest.player: guest.net for guest in view.guests}
    return {one.player: one.brought + nets[one.player] for one in here.contenders}


def _onward(here: InTournament) -> tuple[Button, ...]:
    return (
        buttons(here.id, "seat", "standings") if here.round < here.rounds else buttons(here.id, "standings")
    )


def _stack(chips: int) -> str:
    return tr_plural("You have **{count}** tournament chip.", "You have **{count}** tournament chips.", chips)


def status(view: View, seat: Seat) -> str:
    """On the panel of somebody who has no hand to play."""
    if view.phase == "lobby":
        waiting = tr(
            "I deal once everybody has taken their seat, or after {seconds} s.", seconds=SEATING_SECONDS
        )
        return sentences(_stack(seat.stack), waiting)
    if not may_deal_again(view):
        return sentences(_stack(seat.stack), tr("There will be no more deals."))
    if view.broke:
        return sentences(_stack(seat.stack), tr("That's too few for the next deal."))
    return sentences(_stack(seat.stack), absent_line() if seat.away else None)


def absent_line() -> str:
    return tr("You're absent: you still ante, and can't stay In, until you press **I'm back**.")


def farewell(view: View, here: InTournament, above: str, standings: Sequence[Standing]) -> Screen:
    """The panel of somebody who has no seat, or no longer has one."""
    guest = next((guest for guest in view.guests if guest.player == view.viewer), None)
    if view.closing == "closed":
        return Screen(lines(above, _why_closed(view, here)))
    if guest is None:
        return Screen(
            above or tr("You weren't drawn at this table."), (buttons(here.id, "seat", "standings"),)
        )
    if guest.departure:
        knocked_out = guest.departure == "knocked-out"
        why = tr("You've been knocked out.") if knocked_out else tr("You've withdrawn from the tournament.")
        told = sentences(why, own_place(standings, guest.player))
        return Screen(lines(above, told), (buttons(here.id, "standings"),))
    chips = _final_stacks(view, here)[guest.player]
    return Screen(lines(above, _stack(chips), _why_closed(view, here)), (_onward(here),))

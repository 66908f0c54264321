"""`/guts host`. The view is the host's own, or for a moderator the house's."""

from collections.abc import Iterable

from bot.game.hosting import MOST_CALLED_HANDS
from bot.game.view import View
from bot.ui.buttons import button, label_of
from bot.ui.dealers_choice import table_title
from bot.ui.ending import countdown
from bot.ui.language import tr, tr_as, tr_plural, translate
from bot.ui.results import name_in
from bot.ui.routes import HostControl
from bot.ui.scenes.common import closing_line, what_is_coming
from bot.ui.scenes.paused import pause_line
from bot.ui.screen import Button, Choice, Menu, Screen
from bot.ui.table_list import seats_line
from bot.ui.text import lines, sentences

MOST_CHOICES = 25


def controls(view: View, asker: int, notice: str = "") -> Screen:
    text = lines(
        translate(notice),
        "### " + tr("Host's controls"),
        " · ".join([table_title(view), tr("{name} (host)", name=name_in(view.names, view.host))]),
        seats_line(view),
        tr("Next empty pot: {game}.", game=what_is_coming(view, view.next_rules))
        if view.next_rules
        else None,
        pause_line(view),
        closing_line(view),
        countdown(view),
    )
    menus = [_last_hands(view)]
    if "hand-over" in view.controls:
        menus.append(_heirs(view))
    if "remove" in view.controls:
        menus += _removable(view, asker)
    return Screen(text, (_buttons(view), *(menu for menu in menus if menu.choices)), tone="main")


def _buttons(view: View) -> tuple[Button, ...]:
    if "unpause" in view.controls:
        pause = Button(label_of("unpause"), HostControl(view.id, "unpause").custom_id, "good")
    else:
        may_pause = "pause" in view.controls
        pause = Button(tr_as("button", "Pause"), HostControl(view.id, "pause").custom_id, enabled=may_pause)
    may_change = "change" in view.controls
    return pause, button(view, "ask-game", enabled=may_change), button(view, "ask-rules", enabled=may_change)


def _last_hands(view: View) -> Menu:
    dealt = view.hand.number if view.hand else 0
    if (view.hand and view.hand.last) or view.closing == "closed":
        choices = []
    elif view.rules.for_points:  # where a number of hands would let the leader cash in
        choices = [] if view.closing else [Choice(tr("Until the pot is next empty"), "0")]
    else:
        choices = [
            Choice(tr_plural("{count} more hand", "{count} more hands", hands), str(hands))
            for hands in range(1, MOST_CALLED_HANDS + 1)
            if view.last_deal is None or dealt + hands < view.last_deal
        ]
    return Menu(tr("Call the last hands"), HostControl(view.id, "stop").custom_id, tuple(choices))


def _people(view: View, players: Iterable[int]) -> tuple[Choice, ...]:
    names = view.names
    people = [Choice(translate(names[p]), str(p)) for p in players if p not in view.barred]
    return tuple(people[:MOST_CHOICES])


def _heirs(view: View) -> Menu:
    seated = (seat.player for seat in view.seats if seat.character is None and seat.player != view.host)
    return Menu(tr("Hand over the table"), HostControl(view.id, "hand-over").custom_id, _people(view, seated))


def _removable(view: View, asker: int) -> list[Menu]:
    """Those who have left come last. They are there so that standing up is no way round a removal."""
    latest_first = reversed(view.guests)
    guests = sorted(latest_first, key=lambda guest: view.seat_of(guest.player) is None)
    players = _people(view, (g.player for g in guests if not g.computer and g.player != asker))
    waiters = _people(view, (waiter.player for waiter in view.line if waiter.player != asker))
    return [
        Menu(tr("Remove a player"), HostControl(view.id, "ask-remove").custom_id, players),
        Menu(tr("Remove from the waiting list"), HostControl(view.id, "ask-remove", 1).custom_id, waiters),
    ]


def confirm_removal(view: View, player: int) -> Screen:
    seat, hand = view.seat_of(player), view.hand
    if seat is None:
        when = ""
    elif (view.pot and seat.has_share) or (view.in_play and hand and hand.holding(player)):
        when = tr("They have a share in the pot, so they play on until it is empty, and are then cashed out.")
    else:
        when = tr("They are cashed out at once, unless they are dealt in before you confirm.")
    text = lines(
        "### " + tr("Remove {name}?", name=name_in(view.names, player)),
        sentences(when, tr("They won't be able to join this table again.")),
    )
    answers = (
        Button(tr_as("button", "Remove"), HostControl(view.id, "remove", player).custom_id, "bad"),
        Button(tr_as("button", "Cancel"), HostControl(view.id, "show").custom_id),
    )
    return Screen(text, (answers,), tone="bad")


def removed(before: View, player: int, *, stays: bool) -> str:
    name = name_in(before.names, player)
    if stays:
        return tr("{name} will be removed once the pot is empty.", name=name)
    return tr("{name} has been removed.", name=name)


def handed_over(view: View) -> str:
    return tr("{name} is now the host.", name=name_in(view.names, view.host))

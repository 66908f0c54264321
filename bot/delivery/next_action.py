"""What to do next about a table's public message. Pure: `Board` gathers the facts and carries it out."""

from dataclasses import dataclass, replace
from typing import Literal

from bot.delivery.limiter import Urgency
from bot.delivery.notes import Notes
from bot.game.view import View
from bot.ui import table_message
from bot.ui.screen import Screen

AWAITED_EDITS_PER_STEP = 2
# Discord rations edits to a message over an hour old. A deal moves first, since the panels can follow it.
OLDEST_AT_A_DEAL_SECONDS, OLDEST_SECONDS = 45 * 60, 50 * 60
MOST_REUSED_CHARACTERS = 3500  # of 4,000, since a scene can grow


@dataclass(slots=True)
class Progress:
    """What is known beside the notes. A restart loses it."""

    shown: View | None = None  # what the message says
    says_my_cards: bool = False
    awaited_edits: int = 0  # in this step
    panels_reserved: bool = False  # for the scene that is to be shown
    posting: bool = False
    asked_for: bool = False  # somebody wants the table at the foot of the channel
    lost: bool = False  # the message cannot be edited
    unconfirmed: bool = False  # Discord may have answered the post with the message of an earlier try


@dataclass(frozen=True, slots=True)
class Action:
    """A "replace" edits a new scene over the last, and an "update" edits the same scene."""

    do: Literal["post", "replace", "update", "shrink", "seal", "start-timer", "retire"]
    urgency: Urgency = Urgency.DEAL


def next_action(
    view: View, notes: Notes, progress: Progress, *, now: float, untimed: bool, cards_out_of_view: bool
) -> Action | None:
    """`untimed` is whether the table's timer is waiting for this beat to be shown."""
    if progress.posting:
        return None
    urgency = Urgency.REVEAL if view.phase == "result" else Urgency.DEAL
    age = now - notes.posted_at
    if view.scene != notes.scene:
        return Action("replace" if _stays(view, notes, progress, age) else "post", urgency)
    if progress.lost or (progress.asked_for and view.phase not in ("result", "closed")):
        return Action("post", urgency)
    if progress.unconfirmed:
        return Action("update", urgency)
    if view.phase == "closed":
        return Action("retire")
    if view.phase == "lobby" and view.seal and not view.seal.lobby_id:
        return Action("seal")
    if view.phase == "result" and untimed:
        return Action("start-timer")
    if (update := _update_urgency(view, progress, untimed, cards_out_of_view)) is not None:
        too_old = notes.posted_at > 0 and age >= OLDEST_SECONDS and view.phase != "result"
        return Action("post") if too_old else Action("update", update)
    counting = view.hand is not None and view.hand.step_traits.counting  # keep its rhythm
    return None if counting else tidying(notes)


def tidying(notes: Notes) -> Action | None:
    """All that is left to do for a retired table."""
    return Action("shrink", Urgency.COSMETIC) if notes.to_shrink else None


def can_be_reused(view: View) -> bool:
    """Of a scene that gets a new message. A reveal has no panels under it, and a commitment must stay."""
    return view.seal is None if view.phase == "lobby" else view.phase not in ("result", "closed")


def _stays(view: View, notes: Notes, progress: Progress, age: float) -> bool:
    if progress.panels_reserved or progress.lost or not notes.reusable or view.phase == "closed":
        return False
    if view.phase == "result":
        too_old = age >= OLDEST_SECONDS
    else:
        too_old = age >= OLDEST_AT_A_DEAL_SECONDS
        if progress.asked_for:
            return False
    return not too_old and _has_room(view, notes)


def _has_room(view: View, notes: Notes) -> bool:
    """Only the cuts that a message must keep can outgrow it."""
    if view.seal is None or not view.seal.cuts:
        return True
    screen = table_message.draw(view, 0, 0, reused_since=notes.first_hand, cards_out_of_view=True)
    return len(screen.text) + len(screen.footer) <= MOST_REUSED_CHARACTERS


def _update_urgency(view: View, progress: Progress, untimed: bool, cards_out_of_view: bool) -> Urgency | None:
    shown = progress.shown
    if shown is None:
        # Catching up after a restart must not crowd out the tables that are moving.
        return Urgency.DM if untimed else None
    if untimed or (view.phase == "hand" and cards_out_of_view and not progress.says_my_cards):
        return Urgency.DEAL
    if view is shown:
        return None
    if _says_something_new(view, shown):
        binds_players = (view.closing, view.next_rules) != (shown.closing, shown.next_rules)
        return Urgency.DEAL if binds_players else Urgency.COSMETIC
    if view.hand and shown.hand and view.hand.awaited != shown.hand.awaited:
        kept_for_the_last_player = 1 if len(view.hand.awaited) > 1 else 0
        if AWAITED_EDITS_PER_STEP - progress.awaited_edits > kept_for_the_last_player:
            return Urgency.COSMETIC
    return None


def _says_something_new(view: View, shown: View) -> bool:
    """Apart from who is awaited, which is rationed."""
    if view.hand and shown.hand:
        view = replace(view, hand=replace(view.hand, awaited=shown.hand.awaited))
    return view != shown and _drawn(view) != _drawn(shown)


def _drawn(view: View) -> Screen:
    return table_message.draw(view, 0, 0, reused_since=None, cards_out_of_view=False)

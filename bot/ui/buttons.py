"""A table's buttons. Each names its table, step and action, so it outlives a restart and can go stale."""

from bot.game.view import View
from bot.game.words import Message, msg_as
from bot.ui.language import translate
from bot.ui.routes import TableAction
from bot.ui.screen import Button, Tone

# Most actions are the engine's verbs. The others only show something.
_LOOKS: dict[str, tuple[Message, Tone]] = {
    "in": (msg_as("button", "In"), "good"),
    "out": (msg_as("button", "Out"), "bad"),
    "ready": (msg_as("button", "Ready"), "good"),
    # Translators: declines to bid, or to take a card.
    "pass": (msg_as("button", "Pass"), "plain"),
    "check": (msg_as("button", "Check"), "good"),
    "bet": (msg_as("button", "Bet"), "main"),
    "call": (msg_as("button", "Call"), "good"),
    "raise": (msg_as("button", "Raise"), "main"),
    "fold": (msg_as("button", "Fold"), "bad"),
    "join": (msg_as("button", "Join"), "plain"),
    "leave": (msg_as("button", "Leave"), "plain"),
    "deal": (msg_as("button", "Deal"), "main"),
    "sit-out": (msg_as("button", "Sit out"), "plain"),
    "back": (msg_as("button", "I'm back"), "good"),
    "top-up": (msg_as("button", "Top up"), "plain"),
    "pay-in": (msg_as("button", "Deal me in"), "good"),
    # Translators: swaps no cards.
    "pick": (msg_as("button", "Keep"), "good"),
    "look": (msg_as("button", "My cards"), "plain"),
    "rules": (msg_as("button", "Rules"), "plain"),
    "take": (msg_as("button", "Take"), "good"),
    "ask-bid": (msg_as("button", "Bid…"), "plain"),
    "ask-cut": (msg_as("button", "Cut the deck"), "plain"),
    "ask-game": (msg_as("button", "Change game"), "plain"),
    "ask-rules": (msg_as("button", "House rules"), "plain"),
    "ask-choice": (msg_as("button", "Pick a game"), "main"),
    # Translators: deals the same game as before.
    "choose": (msg_as("button", "Same again"), "plain"),
    "surprise": (msg_as("button", "Surprise me"), "plain"),
    "unpause": (msg_as("button", "Resume"), "good"),
    "leave-line": (msg_as("button", "Leave the list"), "plain"),
    "another": (msg_as("button", "Open another table"), "main"),
    "again": (msg_as("button", "Play again"), "main"),
}


def label_of(action: str) -> str:
    return translate(_LOOKS[action][0])


def custom_id(view: View, action: str, detail: int | str = "", step: int | None = None) -> str:
    return TableAction(view.id, step or view.step, action, str(detail)).custom_id


def button(
    view: View, action: str, *, enabled: bool = True, label: str | None = None, tone: Tone | None = None
) -> Button:
    usual_label, usual_tone = _LOOKS[action]
    return Button(translate(label or usual_label), custom_id(view, action), tone or usual_tone, enabled)


def buttons(view: View, *actions: str) -> tuple[Button, ...]:
    return tuple(button(view, action) for action in actions)

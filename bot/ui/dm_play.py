"""Playing a hand from its DM: the buttons, and what the DM says once they have been used."""

from dataclasses import dataclass, replace
from typing import Literal

from bot.game.state import Result
from bot.game.view import View
from bot.ui.at_stake import stakes
from bot.ui.language import tr, tr_as, translate
from bot.ui.prompts import recorded
from bot.ui.results import Story
from bot.ui.routes import DmAnswer, DmSwitch
from bot.ui.scenes.common import LAST_CHANCE
from bot.ui.screen import Button, Screen
from bot.ui.text import lines

MOST_CHARACTERS = 2000
_BEFORE_STATUS = "\n\n"  # a DM has no other empty line


@dataclass(frozen=True, slots=True)
class Question:
    """Which In or Out a DM asks. A click in a DM says nothing of its server, so the buttons carry that."""

    guild_id: int
    table_id: int
    step: int
    hand: int
    round: int  # from 0

    def custom_id(self, verb: Literal["in", "out"]) -> str:
        return DmAnswer(self.guild_id, self.table_id, self.step, self.hand, self.round, verb).custom_id

    def is_open(self, view: View) -> bool:
        return view.phase == "hand" and view.step == self.step and view.holding is not None

    def is_unsettled(self, view: View) -> bool:
        """Its round may outlast it, since a last chance is a new question."""
        same_hand = view.hand is not None and view.hand.number == self.hand
        return same_hand and view.holding is not None and self.result(view) is None

    def result(self, view: View) -> Result | None:
        results = view.hand.results if view.hand and view.hand.number == self.hand else ()
        return results[self.round] if self.round < len(results) else None


def asks_in_or_out(view: View) -> bool:
    return view.phase == "hand" and view.hand is not None and view.hand.step_traits.asks_in_or_out


def with_buttons(letter: Screen, view: View, guild_id: int) -> Screen:
    question = None
    if view.hand and view.holding and view.holding.choice is None and asks_in_or_out(view):
        question = Question(guild_id, view.id, view.step, view.hand.number, len(view.hand.results))
    text = lines(letter.text, stakes(view) if question else None)
    return replace(letter, text=text, rows=_buttons(guild_id, question))


def without_buttons(letter: Screen) -> Screen:
    how_to_stop = tr("`/account settings dms:False` in the server turns these DMs off.")
    return replace(letter, text=lines(letter.text, f"-# {how_to_stop}"))


def rewritten(text: str, question: Question, view: View | None, notice: str = "") -> Screen:
    """A DM as it was sent, with how its question stands now. A table that has gone has no view."""
    sent = text.partition(_BEFORE_STATUS)[0]
    status, still_open = [notice], False
    if view and (result := question.result(view)):
        status += _outcome(view, result)
    elif view and view.holding and question.is_open(view):
        holding = view.holding
        still_open = "in" in view.verbs or (holding.choice is None and not holding.gone)
        if holding.choice:
            status.append(recorded(holding))
        elif "in" in view.verbs:
            status.append(tr("It's your turn."))
        elif still_open:  # the refusal would promise buttons that light up, as a panel's do
            status = [tr("It isn't your turn yet.")]
    elif view and view.hand and view.holding and view.hand.last_chance and question.is_unsettled(view):
        status.append(translate(LAST_CHANCE))
        if view.holding.choice:
            status.append(recorded(view.holding))
    elif not notice:
        status = [tr("This hand is over.")]
    while len(sent + _BEFORE_STATUS + lines(*status)) > MOST_CHARACTERS and status:
        status.pop()
    text = _BEFORE_STATUS.join(filter(None, [sent, lines(*status)]))
    return Screen(text, _buttons(question.guild_id, question if still_open else None))


def switched(guild_id: int, *, on: bool) -> Screen:
    if on:
        return Screen(tr("Your cards from that server come by DM again."), _buttons(guild_id, None))
    text = tr("I won't DM you cards from that server. They are still on your panel at the table.")
    return Screen(text, ((Button(tr_as("button", "Turn DMs on"), DmSwitch(guild_id, on=True).custom_id),),))


def _outcome(view: View, result: Result) -> list[str]:
    story = Story(
        result, view.hand.rules if view.hand else view.rules, view.names, view.tournament is not None
    )
    own = next((line for line in result.lines if line.player == view.viewer), None)
    if own is None:
        chose = ""
    elif own.timed_out:
        chose = tr("You ran out of time, so you were **Out**.")
    else:
        chose = tr("You were **In**.") if own.choice == "in" else tr("You were **Out**.")
    return [chose, f"### {story.headline()}", *story.details()]


def _buttons(guild_id: int, question: Question | None) -> tuple[tuple[Button, ...], ...]:
    stop = Button(tr_as("button", "Turn DMs off"), DmSwitch(guild_id, on=False).custom_id)
    if question is None:
        return ((stop,),)
    declare = (
        Button(tr_as("button", "In"), question.custom_id("in"), "good"),
        Button(tr_as("button", "Out"), question.custom_id("out"), "bad"),
    )
    return declare, (stop,)

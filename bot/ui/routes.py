"""What each button, menu and form carries in its custom_id: "name:field:field".

Posted buttons stay in channels for good, so a route's name, fields and their order never change.
"""

import inspect
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Literal, Self, TypeAlias, get_args

from bot.game.errors import Refusal
from bot.game.state import Choice
from bot.game.words import msg
from bot.store.periods import Measure, Period

OUT_OF_DATE = msg("That button is out of date. `/guts help` lists what I can do.")

_DIGITS = re.compile(r"[0-9]{1,19}")
_LARGEST = 2**63 - 1  # that a database holds


class Route:
    """A subclass is a dataclass whose fields are each an int, a bool, a Literal, or a str with no colon."""

    name: ClassVar[str]
    _kinds: ClassVar[dict[str, Any]]

    def __init_subclass__(cls) -> None:
        cls._kinds = inspect.get_annotations(cls)

    @property
    def custom_id(self) -> str:
        values = (getattr(self, field) for field in self._kinds)
        return ":".join([self.name, *(f"{value:d}" if isinstance(value, int) else value for value in values)])

    @classmethod
    def read(cls, parts: Sequence[str]) -> Self:
        """`parts` are those that follow the name."""
        kinds = cls._kinds.values()
        if len(parts) != len(kinds):
            raise Refusal(OUT_OF_DATE)
        return cls(*map(_value, kinds, parts))


def number_in(part: str) -> int:
    if _DIGITS.fullmatch(part) and int(part) <= _LARGEST:
        return int(part)
    raise Refusal(OUT_OF_DATE)


def _value(kind: Any, part: str) -> int | str:
    if kind is int:
        return number_in(part)
    if kind is bool and part in ("0", "1"):
        return part == "1"
    if kind is str or part in get_args(kind):
        return part
    raise Refusal(OUT_OF_DATE)


@dataclass(frozen=True)
class TableAction(Route):
    name = "table"
    table_id: int
    step: int
    action: str
    detail: str = ""


@dataclass(frozen=True)
class HistoryPage(Route):
    name = "history"
    channel_id: int  # 0 for the asker's own hands, wherever they were played
    back: int


@dataclass(frozen=True)
class DmAnswer(Route):
    name = "dm"
    guild_id: int
    table_id: int
    step: int
    hand: int
    round: int
    verb: Literal["in", "out"]


@dataclass(frozen=True)
class DmSwitch(Route):
    name = "dms"
    guild_id: int
    on: bool


@dataclass(frozen=True)
class AccountSwitch(Route):
    name = "account"
    preference: Literal["dms", "four_colour"]
    on: bool


@dataclass(frozen=True)
class Confirmation(Route):
    name = "confirm"
    command_id: int  # the interaction that asked
    answer: Literal["yes", "no"]


@dataclass(frozen=True)
class BoardPage(Route):
    name = "board"
    asker: int
    measure: Measure
    period: Period
    page: int


@dataclass(frozen=True)
class SeasonPage(Route):
    name = "season"
    number: int


@dataclass(frozen=True)
class StatementPage(Route):
    name = "statement"
    page: int


@dataclass(frozen=True)
class TakeDaily(Route):
    name = "daily"


@dataclass(frozen=True)
class PrivacyPage(Route):
    name = "privacy"
    page: int


@dataclass(frozen=True)
class Begin(Route):
    name = "begin"
    what: Literal["lesson", "practice", "table"]


@dataclass(frozen=True)
class LessonPage(Route):
    name = "lesson"
    hand: int
    chosen: str = ""  # "i" or "o" for each hand played so far

    @property
    def choices(self) -> list[Choice]:
        return ["in" if letter == "i" else "out" for letter in self.chosen]

    def choosing(self, choice: str) -> "LessonPage":
        return LessonPage(self.hand, self.chosen + choice[0])


@dataclass(frozen=True)
class PrivateAction(Route):
    name = "private"
    table_id: int
    step: int
    action: str
    detail: str = ""


@dataclass(frozen=True)
class RulesDraft(Route):
    name = "rules"
    table_id: int
    action: Literal["pick", "apply", "ask-name", "save"]
    detail: str  # the draft, or a menu's number, since its values are drafts


@dataclass(frozen=True)
class HostControl(Route):
    name = "host"
    table_id: int
    action: Literal["show", "pause", "unpause", "stop", "hand-over", "ask-remove", "remove"]
    detail: int = 0  # who is removed, or a menu's number


TournamentVerb: TypeAlias = Literal[
    "enter", "rules", "seat", "standings",
    "withdraw", "start", "cancel",  # each asks first, if there is anything to lose
    "withdraw-now", "start-now", "cancel-now", "end-series", "cancel-all", "keep",
]  # fmt: skip


@dataclass(frozen=True)
class TournamentAction(Route):
    name = "tournament"
    tournament_id: int
    action: TournamentVerb
    page: int = 0  # of the standings; 0 for the one that the asker is on

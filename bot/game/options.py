"""How a table's option or a server's setting is declared: on its field, as `Annotated[type, Option(...)]`."""

import inspect
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal, TypeVar, get_args, get_origin

from bot.game.words import Message, Template

MOST_LISTED = 25


@dataclass(frozen=True, eq=False)
class Option:
    about: Message  # its description in Discord
    span: tuple[int, int] | None = None  # the least and the most
    span_in_discord: bool = False  # Discord holds people to the span, before we can
    choices: Mapping[str, str] = field(default_factory=dict)  # from what is typed to what is kept
    further: bool = False  # typed in `more`, since a command holds only 25 options
    kind: Any = None  # the field's type, which `declared_on` fills in

    def allows(self, number: int) -> bool:
        return self.span is None or self.span[0] <= number <= self.span[1]

    @property
    def is_switch(self) -> bool:
        return bool in (self.kind, *get_args(self.kind))

    @property
    def values(self) -> Mapping[str, Any]:
        """Like `choices`, for any option that has few enough to list. A switch lists only "on"."""
        if self.is_switch:
            return {"on": True}
        if self.span:
            numbers = range(self.span[0], self.span[1] + 1)
            return {str(number): number for number in numbers} if len(numbers) <= MOST_LISTED else {}
        literals = (kind for kind in (self.kind, *get_args(self.kind)) if get_origin(kind) is Literal)
        return self.choices or {value: value for kind in literals for value in get_args(kind)}


class Mention(Message):
    """An option that a message names, spelt as in Discord. The command line spells it as a flag instead."""


def mention(option: str, value: str | None = None) -> Mention:
    if value is None:
        return Mention(Template("`{option}`"), {"option": option})
    return Mention(Template("`{option}:{value}`"), {"option": option, "value": value})


def mention_further(option: str, value: str | None = None) -> Mention:
    """As it is typed in `more`. A switch has no value."""
    if value is None:
        return mention(option)
    return Mention(Template("`{option}={value}`"), {"option": option, "value": value})


Declared = TypeVar("Declared", bound=Option)


def declared_on(owner: type, sort: type[Declared]) -> dict[str, Declared]:
    """By name, in the order of the fields."""
    found = {}
    for name, annotation in inspect.get_annotations(owner).items():
        match get_args(annotation):
            case (kind, option) if isinstance(option, sort):
                found[name] = replace(option, kind=kind)
            case _:
                raise TypeError(f"{owner.__name__}.{name} must be Annotated with its {sort.__name__}")
    return found

"""What the page may ask for, and the limits on each."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter

from bot.demo.world import MOST_PEOPLE

MOST_CHARACTERS = 2000  # as in a Discord message
MOST_PANES = 4
MOST_PICKS = 25

Text = Annotated[str, Field(max_length=MOST_CHARACTERS)]
Picks = Annotated[list[Text], Field(max_length=MOST_PICKS)]


class Strict(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Pane(Strict):
    """One person, looking at one channel, thread or DM."""

    person: int
    place: int


class Watch(Strict):
    do: Literal["watch"]
    panes: Annotated[list[Pane], Field(max_length=MOST_PANES)]


class Say(Pane):
    do: Literal["say"]
    text: Annotated[Text, Field(min_length=1)]


class Complete(Pane):
    do: Literal["complete"]
    text: Text


class Press(Pane):
    do: Literal["press"]
    message: int
    custom_id: Text


class Pick(Pane):
    do: Literal["pick"]
    message: int
    custom_id: Text
    values: Picks


class Submit(Pane):
    do: Literal["submit"]
    values: dict[Text, Text | bool | Picks]


class AddPeople(Strict):
    do: Literal["add"]
    count: Annotated[int, Field(ge=1, le=MOST_PEOPLE)]


class Change(Strict):
    do: Literal["change"]
    people: Annotated[list[int], Field(max_length=MOST_PEOPLE)]
    plays_by_itself: bool | None = None
    locale: Text | None = None


Request = Watch | Say | Complete | Press | Pick | Submit | AddPeople | Change
# Each comes with a number, which its answer repeats.
NUMBERED: TypeAdapter[tuple[int, Request]] = TypeAdapter(
    tuple[int, Annotated[Request, Field(discriminator="do")]]
)

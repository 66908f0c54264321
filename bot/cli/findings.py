"""What `guts check` can find."""

from typing import NamedTuple


class Grade(NamedTuple):
    label: str
    status: int


FINE = Grade("ok", 0)
NOTE = Grade("note", 0)
TROUBLE = Grade("FAIL", 1)  # out of reach, or the bot would run but fall short
BROKEN = Grade("FAIL", 2)  # `guts run` would refuse to start


class Finding(NamedTuple):
    grade: Grade
    text: str

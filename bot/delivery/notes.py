"""What delivery must remember of a table across a restart. It is stored, so a new field needs a default."""

from pydantic import BaseModel, ValidationError


class Notes(BaseModel):
    scene: int = 0
    message_id: int = 0  # of that scene
    line: str | None = None  # what that message shrinks to
    to_shrink: list[tuple[int, str]] = []  # earlier messages, and their lines
    closed_dms: set[int] = set()


def read_notes(stored: str) -> Notes:
    try:
        return Notes.model_validate_json(stored)
    except ValidationError:  # a new table has none
        return Notes()

"""What delivery must remember of a table across a restart. It is stored, so a new field needs a default."""

from pydantic import BaseModel, ValidationError


class Notes(BaseModel):
    scene: int = 0
    message_id: int = 0  # of that scene
    line: str | None = None  # what that message shrinks to, in the language that it was drawn in
    to_shrink: list[tuple[int, str]] = []  # earlier messages, and their lines
    closed_dms: set[int] = set()
    posted_at: float = 0  # when that message was first sent
    reusable: bool = False  # whether a later scene may be edited over it
    reused: bool = False  # whether this scene was, so that the one before it cannot be seen
    first_hand: int = 0  # the first that the message has shown
    opened_in: str | None = None  # the language of whoever opened the table
    clients: dict[int, str] = {}  # each player's Discord client's language, unless it has only been English
    offers: dict[int, int] = {}  # the message that tells each that a seat is held; 0 if it was refused
    offers_ended: int = 0  # so that somebody's second offer has a nonce of its own
    opened_from: int = 0  # the table whose Open another table made this one


def read_notes(stored: str) -> Notes:
    try:
        return Notes.model_validate_json(stored)
    except ValidationError:  # a new table has none
        return Notes()

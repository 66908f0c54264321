"""What delivery remembers of a tournament across a restart. It is stored, so a new field needs a default."""

import asyncio
import logging

from pydantic import BaseModel, ValidationError

from bot.dealer.live_tournament import LiveTournament
from bot.store.errors import StoreError

log = logging.getLogger(__name__)


class TournamentNotes(BaseModel):
    scene: str = ""  # what the message shows: the sign-up, a round or the end
    message_id: int = 0
    posted_at: float = 0
    line: str = ""  # what that message shrinks to
    to_shrink: list[tuple[int, str]] = []  # earlier messages, and their lines; with none, it is deleted
    opened_in: str | None = None  # the language of whoever created it
    ping_reserved: bool = False
    pinged: bool = False
    reminded: set[int] = set()  # so far, since one message cannot mention a hundred
    reminder_sent: bool = False  # to all who had entered by then
    placed: set[int] = set()  # knock-outs who have been told their place
    threads: dict[int, int] = {}  # by table number
    called: dict[int, int] = {}  # by thread, the last round whose players were called to it
    no_threads: bool = False  # it was cancelled for want of them


class KeptNotes:
    """The notes of one tournament, and their saving."""

    def __init__(self, live: LiveTournament) -> None:
        self._live, self._saving = live, asyncio.Lock()
        try:
            self.notes = TournamentNotes.model_validate_json(live.messages)
        except ValidationError:  # a new one has none
            self.notes = TournamentNotes()

    async def save(self) -> None:
        try:
            async with self._saving:  # or older notes could land last
                await self._live.note_messages(self.notes.model_dump_json())
        except StoreError as error:
            log.warning("Tournament %s could not note its messages: %s", self._live.id, error)

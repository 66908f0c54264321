"""A tournament as a value. It is stored as it stands, so add a field with a default, and rename none."""

import hashlib
from dataclasses import dataclass
from typing import Literal, TypeAlias

from bot.game.rules import Rules

STARTING_CHIPS = 1000
LEAST_ENTRANTS, MOST_ENTRANTS = 2, 100
FIRST_DERIVED_ID = 2**62  # above any that Discord gives before 2049

Phase: TypeAlias = Literal["sign-up", "playing", "over"]
# The first two end with places and prizes, and the others with refunds.
Ending: TypeAlias = Literal[
    "finished", "cut-short", "called-off", "too-few", "idle", "missed", "unseen", "unattended"
]


@dataclass(frozen=True, slots=True)
class Terms:
    """What the host chose, which a weekly series keeps."""

    rules: Rules
    fee: int
    name: str = ""
    rounds: int = 4
    hands: int = 8  # in each round
    seats: int = 6
    timer: int = 45
    pause: float = 8
    dealers_choice: bool = False  # `rules` are then each table's first game
    league: bool = False
    ping: int | None = None  # a role

    @property
    def table_size(self) -> int:
        return min(self.seats, self.rules.most_seats)


@dataclass(frozen=True, slots=True)
class Weekly:
    timezone: str
    first_start: float  # later ones are at its local time, so that a skipped hour moves only one
    empty_weeks: int = 0  # in a row, before this one


@dataclass(frozen=True, slots=True)
class Entrant:
    player: int
    name: str
    username: str = ""
    stack: int = STARTING_CHIPS  # when they last left a table; for one who withdrew, what left play
    round: int = 0  # the last that they have played
    last_hand: int = 0  # of that round
    before: int = STARTING_CHIPS  # their stack before that hand
    out: Literal["knocked-out", "withdrew"] | None = None
    withdrawing: bool = False  # once their hand is settled


@dataclass(frozen=True, slots=True)
class Drawn:
    """One table of the present round."""

    id: int
    number: int  # from 1
    players: tuple[int, ...]  # from the dealer's left
    done: bool = False


@dataclass(frozen=True, slots=True)
class Reported:
    player: int
    stack: int
    last_hand: int
    before: int
    out: Literal["knocked-out", "withdrew"] | None = None


@dataclass(frozen=True, slots=True)
class Report:
    """How a table's players stand. With none, the table was not played, and their stacks go on."""

    table_id: int
    players: tuple[Reported, ...] = ()
    attended: bool = False


@dataclass(frozen=True, slots=True)
class Tournament:
    id: int
    host: int
    terms: Terms
    created_at: float
    touched_at: float
    starts_at: float | None = None  # None if it waits for the host
    weekly: Weekly | None = None
    phase: Phase = "sign-up"
    entrants: tuple[Entrant, ...] = ()  # in the order that they entered
    reminded: bool = False  # the reminder has fallen due
    round: int = 0
    ante: int = 0
    tables: tuple[Drawn, ...] = ()
    stopping: bool = False  # it ends as soon as its tables have reported
    ending: Ending | None = None
    attended: bool = False  # somebody has taken their seat, at a table that has reported

    @property
    def prize_pool(self) -> int:
        return self.terms.fee * len(self.entrants)

    @property
    def still_in(self) -> tuple[Entrant, ...]:
        return tuple(entrant for entrant in self.entrants if entrant.out is None)

    @property
    def in_play(self) -> tuple[Drawn, ...]:
        """The tables that have yet to report."""
        return tuple(table for table in self.tables if not table.done)

    @property
    def has_places(self) -> bool:
        """Whether it has ended, and was not cancelled."""
        return self.ending in ("finished", "cut-short")

    def entrant(self, player: int | None) -> Entrant | None:
        return next((entrant for entrant in self.entrants if entrant.player == player), None)

    def table_of(self, player: int | None) -> Drawn | None:
        return next((table for table in self.tables if player in table.players), None)


def table_id(tournament_id: int, round_number: int, table_number: int) -> int:
    return _derived_id(tournament_id, round_number, table_number)


def sequel_id(tournament_id: int) -> int:
    """Of the next in a weekly series."""
    return _derived_id(tournament_id, "sequel")


def _derived_id(parent: int, *parts: int | str) -> int:
    """An id that is the same whenever it is worked out."""
    digest = hashlib.sha256(":".join(map(str, (parent, *parts))).encode()).digest()
    return FIRST_DERIVED_ID + int.from_bytes(digest[:8]) % 2**62

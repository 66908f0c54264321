"""The JSON that the dealer keeps in the store. Every release must read what every earlier one wrote."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Literal, TypeVar

from pydantic import TypeAdapter, ValidationError

from bot.game.dealers_choice import opening_rules
from bot.game.proof import Deal
from bot.game.rules import Rules, Stakes
from bot.game.setup import Setup
from bot.game.state import Audit, Funds, Hand, Table
from bot.game.tournament.state import Report, Tournament
from bot.game.traits import TRAITS
from bot.strategy.notebook import Notebook


class Unreadable(Exception):
    """Says where the text is wrong and never quotes it, since it may hold hidden cards."""


@dataclass(frozen=True, slots=True)
class Plan:
    """What kind of table to open."""

    rules: Rules
    stakes: Stakes
    audit: bool = False
    opponents: int = 0  # computer players, which make it a practice table
    coach: bool = False
    house_rules: Setup | None = None  # see Table
    dealers_choice: bool = False
    character: str | None = None  # see Table

    @property
    def funds(self) -> Funds:
        return "practice" if self.opponents else "wallets"


@dataclass(frozen=True, slots=True)
class SavedTable:
    table: Table
    notebook: Notebook = field(default_factory=Notebook)
    version: Literal[1] = 1


@dataclass(frozen=True, slots=True)
class SavedHand:
    hand: Hand
    version: Literal[1] = 1
    in_tournament: bool = False


@dataclass(frozen=True, slots=True)
class SavedTournament:
    tournament: Tournament
    version: Literal[1] = 1


@dataclass(frozen=True, slots=True)
class SavedReport:
    report: Report
    version: Literal[1] = 1


@dataclass(frozen=True, slots=True)
class Remains:
    """What outlives a table, for Play again and for its proof. It names nobody."""

    plan: Plan
    audit: Audit | None
    version: Literal[1] = 1


def remains_of(table: Table) -> Remains:
    opponents = sum(guest.computer for guest in table.guests)
    plan = Plan(
        opening_rules(table.rules, table.house_rules) if table.dealers_choice else table.rules,
        table.stakes,
        table.audit is not None,
        opponents,
        table.coach,
        table.house_rules,
        dealers_choice=table.dealers_choice,
        character=table.character,
    )
    return Remains(plan, table.audit and replace(table.audit, cutters=()))


Stored = TypeVar("Stored", SavedTable, SavedHand, Remains, Deal, Setup, SavedTournament, SavedReport)
_ADAPTERS: dict[type, TypeAdapter[object]] = {}
_FIRST_COMPUTERS = range(-9, 0)


def _adapter(kind: type) -> TypeAdapter[object]:
    if kind not in _ADAPTERS:
        _ADAPTERS[kind] = TypeAdapter(kind)
    return _ADAPTERS[kind]


def write(value: Stored) -> str:
    return _adapter(type(value)).dump_json(value).decode()


def _with_computers_marked(table: Table) -> Table:
    """Release 1.0 told its computers by their ids alone."""
    guests = (replace(g, computer=True) if g.player in _FIRST_COMPUTERS else g for g in table.guests)
    return replace(table, guests=tuple(guests))


def _check_steps(table: Table) -> None:
    """Without a step's traits, nothing can tell what is secret, so the table could not even be shown."""
    steps = [*table.rules.steps, *(table.next_rules.steps if table.next_rules else ())]
    if hand := table.hand:
        steps += [*hand.rules.steps, *hand.steps, hand.step]
    _check_known(steps)


def _check_known(steps: Iterable[str]) -> None:
    if any(step and step not in TRAITS for step in steps):
        raise Unreadable("it has a step that this version does not know")


def read(kind: type[Stored], text: str) -> Stored:
    try:
        value = _adapter(kind).validate_json(text)
    except ValidationError as error:
        first = error.errors()[0]
        raise Unreadable(f"{first['type']} at {'.'.join(map(str, first['loc'])) or 'the start'}") from None
    if isinstance(value, SavedTable):
        _check_steps(value.table)
        value = replace(value, table=_with_computers_marked(value.table))
    if isinstance(value, SavedTournament):
        _check_known(value.tournament.terms.rules.steps)
    assert isinstance(value, kind)
    return value

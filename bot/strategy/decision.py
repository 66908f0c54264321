"""One seat's In or Out, as numbers.

A hand is known by its rank, from 0 to 1: the chance that one rival does not beat it.
"""

from dataclasses import dataclass
from typing import NamedTuple

from bot.game.rules import Rules
from bot.game.slices import prize_of
from bot.game.state import Choice


class Range(NamedTuple):
    """The hands that somebody is in with."""

    cut: float  # the lowest rank among them, bluffs apart
    rate: float  # how often they are in
    bluffs: float = 0  # how much of that is with any hand below the cut


@dataclass(frozen=True, slots=True)
class Spot:
    """One seat's decision, without the cards. Seats run from the dealer's left."""

    rules: Rules
    ante: int
    pot: int
    match: int
    covers: tuple[int, ...]  # 0 for a seat that cannot be in
    points: tuple[int, ...]
    seat: int = 0
    said: tuple[Choice, ...] = ()  # by the seats before, when declaring in turn
    asked_again: bool = False  # this is a last chance, so the dealer is in
    unqualified: float = 0  # the share of hands that miss the qualifier
    qualifies: bool | None = None  # whether this seat's hand meets it; None goes by the rank
    last: bool = False  # the table's last hand

    @property
    def rivals(self) -> int:
        """The hands that may have to be beaten, the house's among them."""
        return sum(map(bool, self.covers)) - 1 + (self.rules.house != "none")

    @property
    def dealer(self) -> int:
        return len(self.covers) - 1

    @property
    def already_in(self) -> int:
        return self.said.count("in") + self.asked_again

    @property
    def for_the_pot(self) -> bool:
        """Whether this is a last hand with stakes of its own."""
        return self.last and not self.rules.for_points

    @property
    def prize(self) -> int:
        """What can be won of the pot."""
        return prize_of(self.rules, self.pot, last=self.last)

    @property
    def gives_last_chance(self) -> bool:
        """Whether In would have the others asked again."""
        return self.rules.last_chance and self.seat == self.dealer and not self.already_in

    @property
    def followed(self) -> bool:
        """Whether somebody behind is free to take what this seat passes up."""
        return self.rules.declare == "turn" and self.seat < self.dealer and not self.rules.last_chance

"""The rules and stakes in force at a table."""

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal, TypeAlias

from bot.game.cards import DECK
from bot.game.ranking import SIZES, Ranking
from bot.game.traits import MOST_DRAWN as MOST_DRAWN
from bot.game.traits import GameTraits, traits_of

Declare: TypeAlias = Literal["together", "turn", "drop"]
Reante: TypeAlias = Literal["when-empty", "except-winner", "always"]
Pays: TypeAlias = Literal["losers", "worst"]
House: TypeAlias = Literal["none", "ghost", "deck"]
NobodyIn: TypeAlias = Literal["redeal", "ante", "weenie", "hold", "pass", "progressive"]
Wins: TypeAlias = Literal["high", "low", "high-low"]
Cap: TypeAlias = Literal["losses", "both"]
Qualifier: TypeAlias = Literal["king", "ace", "pair"]

DEFAULT_GAME = "classic"
MOST_SEATS = 10
MOST_CARDS = 7
LEAST_ANTES = 5  # to sit down with
MOST_AUCTIONS = 3
MOST_TAKES = 5
MOST_RAISES = 3
BET_ANTES = 2
POINTS_TO_WIN = 3
MOST_ALL_OUTS = {"hold": 5, "pass": 10}

LOBBY_SECONDS = 600
HOST_SECONDS = 60  # after which anybody seated may deal
AWAY_SECONDS = 600
AWAY_SECONDS_WITH_A_LINE = 120
HELD_SECONDS = 60  # a free seat, for the next in line
PAUSE_SECONDS = 600
TOP_UP_SECONDS = 15
SEATING_SECONDS = 60  # for a tournament's players to take their seats


@dataclass(frozen=True, slots=True)
class Rules:
    game: str = DEFAULT_GAME
    steps: tuple[str, ...] = ("declare", "showdown")  # names from bot.game.steps
    cards: int = 2
    late_cards: int = 0  # dealt face up, only to the hands in a showdown
    killer: str | None = None  # the rank that kills a hand when it comes face up
    ranking: Ranking = "plain"
    wild: str | None = None  # a rank, or LOWEST
    limit: int = 0
    declare: Declare = "together"
    reante: Reante = "when-empty"
    pays: Pays = "losers"
    house: House = "none"
    nobody_in: NobodyIn = "redeal"
    pass_cards: int = 1
    wins: Wins = "high"
    cap: Cap = "losses"
    legs: int = 0  # to win the pot; 0 leaves it to the game
    qualifier: Qualifier | None = None
    last_chance: bool = False
    community: int = 0
    draw: int = 0  # the most cards swapped; 0 leaves it to the game

    @property
    def traits(self) -> GameTraits:
        return _traits(self.steps, self.legs > 0, self.draw)

    @property
    def carries_pot(self) -> bool:
        """Whether a hand can leave chips for the next one."""
        return not self.traits.empties_pot

    @property
    def blind(self) -> bool:
        """Whether players see everybody's cards but their own."""
        return self.traits.hides_own_cards and self.traits.shows_rivals_cards

    @property
    def for_points(self) -> bool:
        return self.traits.points

    @property
    def points_to_win(self) -> int:
        return self.legs or POINTS_TO_WIN

    @property
    def hand_size(self) -> int:
        """The cards in a finished hand, with the community's."""
        return self.cards + self.late_cards + self.traits.added_cards + self.community

    @property
    def most_seats(self) -> int:
        own = self.hand_size - self.community
        spare = self.community + self.cards * self.traits.spare_hands + self.traits.spare_cards
        if self.house != "none":
            spare += own
        return min(MOST_SEATS, (len(DECK) - spare) // (own + self.traits.drawn_cards))

    def ranking_for(self, size: int) -> Ranking:
        """A hand that is still too small for the table's ranking is ranked plain."""
        return self.ranking if size in SIZES[self.ranking] else "plain"


@lru_cache(maxsize=256)
def _traits(steps: tuple[str, ...], legs: bool, draw: int) -> GameTraits:
    """Those of the steps, as house rules change them."""
    traits = traits_of(steps)
    if legs:
        traits = replace(traits, points=True, losers_pay_winners=True)
    return replace(traits, drawn_cards=draw or traits.drawn_cards)


@dataclass(frozen=True, slots=True)
class Stakes:
    ante: int
    buy_in: int
    timer: int  # seconds for each decision
    pause: float  # seconds after a showdown
    hands: int = 0  # after which the table ends; 0 for no end
    minutes: int = 0  # likewise, from the first deal

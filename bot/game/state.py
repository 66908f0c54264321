"""A table as a value. It is stored as it stands, so a field may be added with a default but never renamed."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from bot.game.cards import Card, Cards
from bot.game.proof import Cut
from bot.game.ranking import Ranking
from bot.game.rules import Rules, Stakes
from bot.game.setup import Setup
from bot.game.traits import NO_STEP, TRAITS, StepTraits
from bot.game.valuing import value_of

HOUSE = 0  # stands for the player of a hand that nobody owns
_COMPUTERS = -(10**12)  # far below the aliases of deleted accounts, which count down from -1

Choice: TypeAlias = Literal["in", "out"]
Phase: TypeAlias = Literal["lobby", "hand", "result", "waiting", "closed", "paused", "choosing"]
Ending: TypeAlias = Literal[
    "stopped", "closed", "idle", "deserted", "unseen", "full-proof", "restored", "finished"
]
Outcome: TypeAlias = Literal[
    "nobody", "weenie", "alone", "showdown", "house", "killed", "point", "game", "unqualified", "best-out"
]
Happening: TypeAlias = Literal[
    "drew", "bought", "took", "passed-cards", "check", "bet", "call", "raise", "fold",
    "paid-in", "topped-up", "shared", "expired", "changed", "left", "removed", "hosts", "knocked-out",
]  # fmt: skip
Departure: TypeAlias = Literal["left", "expired", "removed", "knocked-out"]
Funds: TypeAlias = Literal["wallets", "practice", "tournament"]


def computer_id(number: int) -> int:
    """An id that nobody else can have. To tell a computer from a person, ask its Seat or Guest."""
    return _COMPUTERS - number


@dataclass(frozen=True, slots=True)
class Event:
    """Something that the whole table saw."""

    what: Happening
    player: int = HOUSE
    amount: int = 0
    cards: Cards = ()


@dataclass(frozen=True, slots=True)
class Line:
    """One player's part in a result."""

    player: int
    choice: Choice
    timed_out: bool = False
    cards: Cards = ()  # those that were shown
    hidden: int = 0  # cards that stayed face down beside them
    killed: bool = False
    won: int = 0
    paid: int = 0
    cover: int | None = None  # how much a short stack could stand


@dataclass(frozen=True, slots=True)
class Result:
    outcome: Outcome
    hand: int
    lines: tuple[Line, ...]
    pot: int
    match: int
    next_pot: int
    ranking: Ranking
    wild: str | None
    private: bool = False  # the cards are only for those who were in
    community: Cards = ()  # part of every hand, and not repeated in its line
    rules: Rules | None = None  # None if they were not recorded
    last: bool = False  # of the table's last hand


@dataclass(frozen=True, slots=True)
class Holding:
    """One player's part in the hand being played."""

    player: int
    cards: Cards = ()
    choice: Choice | None = None
    picked: Cards = ()  # to draw or pass, until everybody has picked
    bid: int = 0  # sealed
    bet: int = 0
    acted: bool = False  # in the betting
    swaps: int = 0  # auctions won, or cards taken
    passing: bool = False  # missed a turn in the exchange, so is not waited for again in it
    timed_out: bool = False
    leaving: bool = False
    net: int = 0
    luck: int = 0
    tied_bid: int = 0  # in the last auction, equal to the one that won; as secret as the bid was
    auto_passed: Cards = ()  # what went in the last pass, if they picked nothing
    chose: bool = False  # pressed In or Out, and was not just counted Out

    @property
    def gone(self) -> bool:
        return self.timed_out or self.leaving


@dataclass(frozen=True, slots=True)
class Hand:
    number: int
    rules: Rules
    ante: int
    holdings: tuple[Holding, ...]  # from the dealer's left, dealer last
    wild: str | None
    size: int = 0  # cards held by each, without the community's
    deck: Cards = ()
    drawn: int = 0
    step: str = ""
    steps: tuple[str, ...] = ()  # still to come
    awaited: tuple[int, ...] = ()
    all_outs: int = 0
    mystery: Cards = ()
    offered: Card | None = None
    queue: tuple[int, ...] = ()  # whose turn comes next, in order
    wagers: int = 0  # the bet and its raises
    events: tuple[Event, ...] = ()
    results: tuple[Result, ...] = ()
    community: Cards = ()
    last_chance: bool = False  # those who said Out have been given one
    last: bool = False  # the table ends with it

    @property
    def for_the_pot(self) -> bool:
        """Whether the rules of a last hand apply, which they do not where points win the pot."""
        return self.last and not self.rules.for_points

    @property
    def players(self) -> tuple[int, ...]:
        return tuple(holding.player for holding in self.holdings)

    @property
    def staying(self) -> tuple[int, ...]:
        """Who is In."""
        return tuple(holding.player for holding in self.holdings if holding.choice == "in")

    @property
    def ranking(self) -> Ranking:
        return self.rules.ranking_for(self.size + len(self.community))

    @property
    def step_traits(self) -> StepTraits:
        return TRAITS[self.step] if self.step else NO_STEP

    @property
    def top_bet(self) -> int:
        return max(holding.bet for holding in self.holdings)

    def holding(self, player: int | None) -> Holding | None:
        return next((holding for holding in self.holdings if holding.player == player), None)

    def value(self, cards: Cards) -> int:
        """What cards of the size now held are worth in this hand, with the community's. Bigger wins."""
        return value_of((*cards, *self.community), self.ranking, self.wild, self.rules.wins)

    def left_of(self, player: int) -> tuple[int, ...]:
        """Everybody else, clockwise."""
        at = self.players.index(player)
        return self.players[at + 1 :] + self.players[:at]


@dataclass(frozen=True, slots=True)
class Seat:
    player: int  # a Discord id, or a computer's
    stack: int = 0
    character: str | None = None  # of a computer player
    away_since: float | None = None
    has_share: bool = False  # has missed no ante in the present pot
    paying_in: bool = False
    topping_up: bool = False
    points: int = 0
    timed_out: bool = False  # is why they are sitting out

    @property
    def away(self) -> bool:
        return self.away_since is not None


@dataclass(frozen=True, slots=True)
class Guest:
    """Anybody who has sat at the table."""

    player: int
    name: str
    net: int = 0  # taken away, less brought
    username: str = ""  # on Discord, for where the name will not do
    departure: Departure | None = None  # why they gave up their seat, if it was not the table's closing
    computer: bool = False
    trail: tuple[int, ...] = ()  # their net after each hand in `Highlights.marks`, as far as they stayed


@dataclass(frozen=True, slots=True)
class Waiter:
    """Somebody in line for a seat."""

    player: int
    name: str
    username: str = ""
    held_since: float | None = None  # while a seat is held for them


@dataclass(frozen=True, slots=True)
class Bluff:
    player: int
    hand: int
    cards: Cards  # those that they went In on, with the community's
    beats: int  # thousandths of all hands, by the rules of that hand
    pot: int
    net: int


@dataclass(frozen=True, slots=True)
class Highlights:
    """What the summary tells of the night."""

    marks: tuple[int, ...] = ()  # the hands after which every guest's net was noted
    stride: int = 1  # hands from one mark to the next
    bluff: Bluff | None = None  # the weakest hand that was In and was shown
    biggest_win: tuple[int, int, int] | None = None  # the player, the hand and the chips


@dataclass(frozen=True, slots=True)
class Audit:
    secret: str
    lobby_id: int = 0
    cuts: tuple[Cut, ...] = ()
    cutters: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True)
class Contender:
    """What a tournament needs to know of a player at one of its tables, to place them."""

    player: int
    brought: int
    last_hand: int  # that they were dealt into; 0 before the first
    before: int  # their stack before that hand


@dataclass(frozen=True, slots=True)
class InTournament:
    """Where a table stands in its tournament."""

    id: int  # the tournament's
    round: int
    rounds: int
    number: int  # among the round's tables, from 1
    contenders: tuple[Contender, ...]
    attended: bool = False  # somebody has taken their seat


@dataclass(frozen=True, slots=True)
class Table:
    id: int
    host: int
    rules: Rules
    stakes: Stakes
    opened_at: float
    practice: bool = False  # how `funds` is stored; ask that instead
    coach: bool = False
    audit: Audit | None = None
    phase: Phase = "lobby"
    scene: int = 1  # counts public messages
    beat: int = 1  # counts waits, each with a timer of its own
    step: int = 1  # the beat whose buttons still count
    seats: tuple[Seat, ...] = ()  # from the dealer's left, dealer last
    guests: tuple[Guest, ...] = ()
    pot: int = 0
    hand: Hand | None = None  # being played, or the last one
    result: Result | None = None  # the latest
    news: tuple[Event, ...] = ()  # since the last hand was settled
    lead: int = HOUSE  # who was first offered a card last hand
    short: tuple[int, ...] = ()  # the newly broke, whom the deal waits for
    next_rules: Rules | None = None
    closing: Ending | None = None
    biggest_pot: int = 0
    house_rules: Setup | None = None  # the host's own, for Change game; None if they were not recorded
    ends_at: float | None = None  # the first deal from then on is the last
    called_last: int | None = None  # the number of the last deal, if the host has called it
    line: tuple[Waiter, ...] = ()
    lapsed: tuple[int, ...] = ()  # the latest who did not take a held seat, until they join again
    barred: tuple[int, ...] = ()  # removed, or about to be
    pausing: bool = False  # before the next deal
    paused_at: float | None = None  # the start of the pause since the last deal, if there was one
    dealers_choice: bool = False
    chooser: int | None = None  # who names, or has named, the next deal's game
    highlights: Highlights = Highlights()
    tournament: InTournament | None = None

    @property
    def last_deal(self) -> int | None:
        """The number of the last hand, if one has been set. `ends_at` may come sooner."""
        return min(filter(None, (self.stakes.hands, self.called_last)), default=None)

    character: str | None = None  # of all the computer players, if the host picked one; for Play again

    @property
    def funds(self) -> Funds:
        """Where the chips come from. Only play from wallets reaches the ledger and the boards."""
        if self.tournament:
            return "tournament"
        return "practice" if self.practice else "wallets"

    @property
    def in_play(self) -> bool:
        """Whether a hand has been dealt and not yet settled."""
        return self.phase == "hand" or bool(self.hand and self.hand.steps)

    @property
    def hands_dealt(self) -> int:
        return self.hand.number if self.hand else 0

    @property
    def people(self) -> tuple[Seat, ...]:
        return tuple(seat for seat in self.seats if seat.character is None)

    @property
    def computers(self) -> tuple[Seat, ...]:
        return tuple(seat for seat in self.seats if seat.character is not None)

    def seat(self, player: int | None) -> Seat | None:
        return next((seat for seat in self.seats if seat.player == player), None)

    def waiter(self, player: int | None) -> Waiter | None:
        return next((waiter for waiter in self.line if waiter.player == player), None)

    def stack(self, player: int) -> int:
        seat = self.seat(player)
        return seat.stack if seat else 0

    def is_leaving(self, player: int) -> bool:
        holding = self.holding(player)
        return holding is not None and holding.leaving

    def holding(self, player: int | None) -> Holding | None:
        """The player's part in the hand, until it is settled."""
        return self.hand.holding(player) if self.hand and self.in_play else None

"""What can be done to a table, what it needs to know of the world, and what comes of it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Literal, TypeAlias

from bot.game.cards import Cards
from bot.game.chips import Score, Transfer
from bot.game.rules import Rules
from bot.game.setup import Setup
from bot.game.state import HOUSE, Hand, Table

Verb: TypeAlias = Literal[
    # With the cards. "pick" is the cards to draw, pass or give up.
    "in", "out", "ready", "pick", "bid", "pass", "check", "bet", "call", "raise", "fold",
    # With a seat.
    "join", "leave", "deal", "sit-out", "back", "top-up", "pay-in", "cut", "choose",
    # The host's, or from HOUSE a moderator's.
    "change", "stop", "pause", "unpause", "hand-over", "remove",
    # The dealer's own.
    "time", "resume", "posted", "close", "abandon", "restored", "expire",
    # Only at a tournament's table: a player's, and the dealer's when the tournament is cancelled.
    "take-seat", "call-off",
]  # fmt: skip


@dataclass(frozen=True, slots=True)
class Move:
    verb: Verb
    player: int = HOUSE
    step: int | None = None  # the step that the button was made for
    cards: Cards = ()
    amount: int = 0
    text: str = ""  # a name, or a phrase to cut with
    character: str | None = None
    rules: Rules | None = None
    username: str = ""  # of somebody who joins
    target: int = HOUSE  # who is handed the table, or removed
    house_rules: Setup | None = None  # to keep with `rules`, if the host has changed them


@dataclass(frozen=True, slots=True)
class Outside:
    now: float
    wallets: Mapping[int, int]  # of the players that `engine.wallets_needed` names
    deck: Callable[[], Cards]
    below: Callable[[int], int]  # a random number from 0, to place a newcomer


@dataclass(frozen=True, slots=True)
class Change:
    table: Table
    transfers: tuple[Transfer, ...] = ()
    scores: tuple[Score, ...] = ()
    finished: Hand | None = None

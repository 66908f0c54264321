"""What all the tables of a process share."""

import secrets
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field

from bot.bank import Bank
from bot.dealer.chores import Crew
from bot.dealer.moves_under_way import MovesUnderWay
from bot.game.cards import Cards
from bot.game.engine import apply, wallets_needed
from bot.game.errors import Refusal, TooFewChips
from bot.game.moves import Change, Move, Outside
from bot.game.shuffle import shuffled
from bot.game.state import Table
from bot.game.words import laid_out
from bot.store import Store


@dataclass(frozen=True, slots=True)
class Chance:
    """The clock and the randomness. Only tests pass their own."""

    clock: Callable[[], float] = time.time
    deck: Callable[[], Cards] = lambda: shuffled(secrets.randbelow)
    below: Callable[[int], int] = secrets.randbelow
    secret: Callable[[], str] = lambda: secrets.token_hex(32)


async def always_hears(guild_id: int) -> bool:
    return True


@dataclass(frozen=True, slots=True)
class Room:
    store: Store
    bank: Bank
    chance: Chance
    crew: Crew
    hears: Callable[[int], Awaitable[bool]] = always_hears  # whether a server's clicks are arriving
    moves: MovesUnderWay = field(default_factory=MovesUnderWay)

    async def play(self, guild_id: int, table: Table, move: Move) -> Change:
        """What a move would do. Nothing is saved."""
        needed, chance = wallets_needed(table, move), self.chance
        wallets = await self.bank.wallets(guild_id, needed) if needed else {}
        try:
            return apply(table, move, Outside(chance.clock(), wallets, chance.deck, chance.below))
        except TooFewChips as short:
            raise await self.with_advice(guild_id, move.player, short) from None

    async def with_advice(self, guild_id: int, player: int, short: TooFewChips) -> Refusal:
        """The same refusal, saying how they can get more chips."""
        advice = await self.bank.chips.advice(guild_id, player)
        return Refusal(laid_out("{why} {advice}", why=short.message, advice=advice))

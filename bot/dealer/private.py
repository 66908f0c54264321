"""Private practice: one person against computer players, with no timers, kept only in memory."""

import random
from dataclasses import dataclass, field

from bot import workers
from bot.dealer.practice import seated
from bot.dealer.room import Chance
from bot.dealer.stored import Plan
from bot.game.engine import apply
from bot.game.moves import Move, Outside
from bot.game.state import Table
from bot.game.steps.declaring import still_counting
from bot.game.view import View, view
from bot.strategy.computers import decide
from bot.strategy.notebook import Notebook, follow

IDLE_SECONDS = 900
MOST_KEPT = 1000  # by one process


def _outside(chance: Chance) -> Outside:
    return Outside(chance.clock(), {}, chance.deck, chance.below)


@dataclass(slots=True)
class PrivatePractice:
    """Between calls, which must not overlap, it rests at the person's next choice or at a result."""

    guild_id: int
    chance: Chance
    table: Table
    notebook: Notebook = field(default_factory=Notebook)

    def view(self) -> View:
        return view(self.table, self.table.host)

    async def play(self, move: Move) -> None:
        """A move that fails, or is refused, leaves things as they were."""
        before = self.table, self.notebook
        try:
            await self._make(move)
            while following := await self._move_unasked():
                await self._make(following)
        except Exception:
            self.table, self.notebook = before
            raise

    async def move_on(self) -> None:
        """From a result to the next round or hand."""
        seen = self.view()
        if seen.broke and not seen.in_play and "top-up" in seen.verbs:
            await self._make(Move("top-up", self.table.host))
        await self.play(Move("time"))

    async def _make(self, move: Move) -> None:
        table = apply(self.table, move, _outside(self.chance)).table
        before, after = view(self.table, move.player or None), view(table)
        self.notebook = await workers.practice.run(self.guild_id, follow, self.notebook, move, before, after)
        self.table = table

    async def _move_unasked(self) -> Move | None:
        """A computer's, or the count's: with no timer, that waits for the person at its last number."""
        table, hand = self.table, self.table.hand
        if table.phase != "hand" or hand is None:
            return None
        for seat in table.computers:
            if seat.player in hand.awaited and seat.character:
                seen, rng = view(table, seat.player), random.Random(self.chance.below(2**64))
                return await workers.practice.run(
                    self.guild_id, decide, seen, seat.character, self.notebook, rng
                )
        if hand.step_traits.counting and (still_counting(hand) or not hand.awaited):
            return Move("time")
        return None


class PrivatePractices:
    """One a person. Past `MOST_KEPT`, the one that has been idle longest is dropped."""

    def __init__(self, chance: Chance) -> None:
        self._chance = chance
        self._kept: dict[int, tuple[float, PrivatePractice]] = {}  # by person, least recently used first

    async def start(self, guild_id: int, table_id: int, plan: Plan, join: Move) -> PrivatePractice:
        table = seated(table_id, plan, join, _outside(self._chance))
        practice = PrivatePractice(guild_id, self._chance, table)
        await practice.play(Move("deal", join.player))
        self._keep(practice)
        return practice

    def find(self, player: int, table_id: int) -> PrivatePractice | None:
        """Finding it counts as using it."""
        self._drop_old()
        _, practice = self._kept.get(player, (0, None))
        if practice is None or practice.table.id != table_id:
            return None
        self._keep(practice)
        return practice

    def end(self, practice: PrivatePractice) -> None:
        if self.find(practice.table.host, practice.table.id):
            del self._kept[practice.table.host]

    def _keep(self, practice: PrivatePractice) -> None:
        self._kept.pop(practice.table.host, None)
        self._kept[practice.table.host] = self._chance.clock(), practice
        self._drop_old()

    def _drop_old(self) -> None:
        while self._kept:
            player, (used_at, _) = next(iter(self._kept.items()))
            if len(self._kept) <= MOST_KEPT and self._chance.clock() < used_at + IDLE_SECONDS:
                return
            del self._kept[player]

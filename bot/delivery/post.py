"""What the parts of delivery share."""

import asyncio
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Protocol

import discord

from bot.bank import Bank
from bot.config.model import LimitSettings
from bot.dealer.archive import Archive
from bot.dealer.chores import Crew
from bot.dealer.moves_under_way import MovesUnderWay
from bot.delivery.limiter import Limiter
from bot.delivery.panel_budget import PanelBudget
from bot.game.tournament.places import Standing

MOST_IN_LINE = 300
MOVE_WAIT_SECONDS = 0.3  # in all, for one panel or DM


class TournamentFacts(Protocol):
    """What a table's messages need to know of its tournament."""

    def opened_in(self, tournament_id: int) -> str | None:
        """The language of whoever created it."""

    def standings(self, tournament_id: int) -> Sequence[Standing]:
        """Empty once it has been retired."""


@dataclass(slots=True)
class Post:
    client: discord.Client
    bank: Bank
    archive: Archive
    limiter: Limiter
    clock: Callable[[], float]
    crew: Crew = field(default_factory=Crew)
    follow_ups: dict[int, deque[float]] = field(default_factory=dict)

    _turnstile: asyncio.Lock = field(default_factory=asyncio.Lock)
    _in_line: asyncio.Semaphore = field(default_factory=lambda: asyncio.Semaphore(MOST_IN_LINE))

    panels_per_minute: int = field(default=LimitSettings().panels_per_minute, kw_only=True)
    hears_dms: bool = field(default=True, kw_only=True)  # clicks in DMs arrive on shard 0 alone
    moves: MovesUnderWay = field(default_factory=MovesUnderWay, kw_only=True)
    panel_budget: PanelBudget = field(init=False)
    tournaments: TournamentFacts | None = field(default=None, init=False)
    dms_resume_at: float = field(default=0, init=False)

    def __post_init__(self) -> None:
        self.panel_budget = PanelBudget(self.panels_per_minute, self.clock, self.follow_ups)

    async def give_way(self) -> None:
        """Panels and DMs start one to a turn of the event loop, and if they can, between moves."""
        if self._in_line.locked():  # a saturated bot would otherwise queue them without end
            return
        loop = asyncio.get_running_loop()
        until = loop.time() + MOVE_WAIT_SECONDS
        async with self._in_line, self._turnstile:
            await asyncio.sleep(0)
            if (left := until - loop.time()) > 0:
                await self.moves.lull(left)

    def may_follow_up(self, guild_id: int) -> bool:
        """Spend one of the server's follow-ups, if it has one left."""
        return self.panel_budget.spend_spare(guild_id, 1) > 0

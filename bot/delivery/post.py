"""What the parts of delivery share."""

import asyncio
from collections import defaultdict, deque
from collections.abc import Callable
from dataclasses import dataclass, field

import discord

from bot.bank import Bank
from bot.dealer.archive import Archive
from bot.dealer.chores import Crew
from bot.delivery.limiter import Limiter

FOLLOW_UPS_A_MINUTE = 30  # undocumented, but reported
MOST_IN_LINE = 100


@dataclass(frozen=True, slots=True)
class Post:
    client: discord.Client
    bank: Bank
    archive: Archive
    limiter: Limiter
    clock: Callable[[], float]
    crew: Crew = field(default_factory=Crew)
    follow_ups: dict[int, deque[float]] = field(
        default_factory=lambda: defaultdict(lambda: deque(maxlen=FOLLOW_UPS_A_MINUTE))
    )

    _turnstile: asyncio.Lock = field(default_factory=asyncio.Lock)
    _in_line: asyncio.Semaphore = field(default_factory=lambda: asyncio.Semaphore(MOST_IN_LINE))

    async def give_way(self) -> None:
        """Panels and DMs start one to a turn of the event loop, so that no click waits behind a dozen."""
        if self._in_line.locked():  # a saturated bot would otherwise queue them without end
            return
        async with self._in_line, self._turnstile:
            await asyncio.sleep(0)

    def may_follow_up(self, guild_id: int) -> bool:
        """Spend one of the server's follow-ups, if it has one left."""
        recent, now = self.follow_ups[guild_id], self.clock()
        if len(recent) == FOLLOW_UPS_A_MINUTE and recent[0] > now - 60:
            return False
        recent.append(now)
        return True

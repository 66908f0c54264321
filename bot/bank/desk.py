"""What every part of the bank works with."""

from collections.abc import Callable
from contextlib import AbstractAsyncContextManager

from bot.bank.policy import Policy, resolve
from bot.config import Settings
from bot.game.chips import MOST_CHIPS
from bot.game.errors import Refusal
from bot.store import Store
from bot.store.ledger import Books


class Desk:
    def __init__(self, store: Store, defaults: Settings, clock: Callable[[], float]) -> None:
        self._store = store
        self._defaults = defaults
        self._clock = clock

    def _now(self) -> int:
        return int(self._clock())

    def _books(self, guild_id: int) -> AbstractAsyncContextManager[Books]:
        """A refusal raised inside rolls everything back."""
        return self._store.books(guild_id, self._now())

    async def policy(self, guild_id: int, within: Books | None = None) -> Policy:
        return resolve(self._defaults, await self._store.servers.settings(guild_id, within))


def check_amount(amount: int) -> None:
    if not 1 <= amount <= MOST_CHIPS:
        raise Refusal(f"The amount must be from 1 to {MOST_CHIPS:,} chips.")


def one_line(text: str) -> str:
    """Without line breaks, or the NUL that PostgreSQL cannot store."""
    return " ".join(text.replace("\0", " ").split())

"""Open another table: the same game in a thread, for those whom a table has no room for."""

import asyncio
from contextlib import suppress
from weakref import WeakValueDictionary

import discord

from bot.dealer.dealer import Dealer
from bot.dealer.live import LiveTable
from bot.delivery import replies
from bot.delivery.courier import Courier
from bot.game.engine import CLOSED
from bot.game.errors import Refusal
from bot.game.moves import Move
from bot.game.words import msg
from bot.ui.screen import Screen
from cogs.opening import Opener


class AnotherTable:
    def __init__(self, dealer: Dealer, courier: Courier, opener: Opener) -> None:
        self._dealer, self._courier, self._opener = dealer, courier, opener
        self._turns: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()  # by the first table

    async def open_or_join(self, interaction: discord.Interaction, first: LiveTable) -> None:
        """The first to press it opens the table, and the others join."""
        person = interaction.user
        async with self._turns.setdefault(first.id, asyncio.Lock()):
            if not first.open:
                raise Refusal(CLOSED)
            found = self._already_open(first, person.id)
            other = found or await self._opener.open_beside(interaction, first)
            if not other.seats(person.id):
                await self._dealer.join(other, person.id, person.display_name, person.name)
        await self.leave_first_line(other, person.id)
        thread = f"<#{other.channel_id}>"
        if not other.seats(person.id):  # its last seat went just then
            told = msg("You're on the waiting list in {thread} too.", thread=thread)
        elif found:
            told = msg("You have a seat at the other table, in {thread}.", thread=thread)
        else:
            told = msg("Your table is open in {thread}.", thread=thread)
        await replies.answer(interaction, Screen(told))

    def _already_open(self, first: LiveTable, person: int) -> LiveTable | None:
        others = [t for t in self._dealer.tables(first.guild_id) if self._courier.opened_from(t) == first.id]
        if seated := next((other for other in others if other.seats(person)), None):
            return seated
        return next((other for other in others if _has_room(other, person) and _is_alike(first, other)), None)

    async def leave_first_line(self, live: LiveTable, player: int) -> None:
        """Whoever sits at the other table stops waiting for the one that it was opened from."""
        if live.seats(player) and (first_id := self._courier.opened_from(live)):
            with suppress(Refusal):  # it has closed
                first = self._dealer.table(live.guild_id, first_id)
                await first.move(Move("leave", player), wanted=lambda: first.view(player).waiter is not None)


def _has_room(live: LiveTable, person: int) -> bool:
    view = live.view()
    ending = view.closing or (view.hand and view.hand.last)
    return view.free_seats > len(view.line) and person not in view.barred and not ending


def _is_alike(first: LiveTable, other: LiveTable) -> bool:
    """Nobody is seated at rules that they have not seen. A table's stakes never change."""
    return first.plan.dealers_choice or first.plan.rules == other.plan.rules

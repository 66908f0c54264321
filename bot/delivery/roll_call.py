"""Finds out who on a leaderboard has left the server. With no members intent, Discord must be asked."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from weakref import WeakValueDictionary

import discord

from bot.bank import Bank
from bot.delivery.limiter import Limiter, Urgency
from bot.delivery.replies import DISCORD_FAILURES
from bot.store.boards import Board, Place
from bot.store.errors import StoreError

log = logging.getLogger(__name__)

MOST_LOOK_UPS = 30
MOST_SECONDS = 60
FRESH_SECONDS = 60  # how long an answer is trusted
_GONE = (10007, 10013)  # unknown member, unknown user; an unknown server says nothing about them


class RollCall:
    def __init__(self, bank: Bank, limiter: Limiter) -> None:
        self._bank, self._limiter = bank, limiter
        self._turns: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._answered: dict[tuple[int, int], float] = {}  # when, by server and player

    async def check(self, guild: discord.Guild, read: Callable[[], Awaitable[Board]]) -> Board | None:
        """The page, once all who are on it or move up have been asked after. None if the bank is down."""
        loop = asyncio.get_running_loop()
        until, left = loop.time() + MOST_SECONDS, MOST_LOOK_UPS
        try:
            # One at a time in a server, so that a crowd of askers costs what one does.
            async with self._turns.setdefault(guild.id, asyncio.Lock()):
                fresh = loop.time() - FRESH_SECONDS
                self._answered = {who: at for who, at in self._answered.items() if at > fresh}
                while due := self._due(guild, board := await read())[:left]:
                    left -= len(due)
                    for place in due:
                        async with self._limiter.turn_within(Urgency.COSMETIC, until - loop.time()) as turn:
                            if not (turn and await self._ask_after(guild, place)):
                                return await read()
                        self._answered[guild.id, place.user_id] = loop.time()
                return board
        except StoreError as error:
            log.warning("Could not note who is still in server %s: %s", guild.id, error)
            return None

    def _due(self, guild: discord.Guild, board: Board) -> list[Place]:
        others = (place for place in board.places if place != board.own)
        return [place for place in others if (guild.id, place.user_id) not in self._answered]

    async def _ask_after(self, guild: discord.Guild, place: Place) -> bool:
        """False if Discord would not say."""
        try:
            member = await guild.fetch_member(place.user_id)
        except DISCORD_FAILURES as error:
            if not (isinstance(error, discord.NotFound) and error.code in _GONE):
                log.info("Could not ask who is still in server %s: %s", guild.id, error)
                return False
            await self._bank.boards.note_membership(guild.id, place.user_id, False)
            return True
        if (names := (member.display_name, member.name)) != (place.name, place.username):
            await self._bank.boards.note_membership(guild.id, place.user_id, True, *names)
        return True

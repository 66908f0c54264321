"""Cards by DM. Nothing waits for one, and one that is out of date is dropped."""

import logging
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from functools import partial

import discord

from bot.dealer.live import LiveTable
from bot.delivery.board import Board
from bot.delivery.limiter import Urgency
from bot.delivery.parcel import NO_PINGS, draw
from bot.delivery.post import Post
from bot.delivery.replies import DISCORD_FAILURES
from bot.game.view import View
from bot.store.errors import StoreError
from bot.ui import letters

log = logging.getLogger(__name__)

_REFUSED = (50007, 50278, 20026)  # closed or blocked, no shared server, flagged as spam


class Letters:
    def __init__(self, post: Post, live: LiveTable, board: Board, refused: Callable[[int], None]) -> None:
        self._post, self._live, self._board, self._refused = post, live, board, refused
        self._latest: dict[int, letters.Subject] = {}
        self._buzzed: set[int] = set()
        self._outboxes: dict[int, deque[tuple[View, letters.Subject]]] = {}
        self._writing: set[int] = set()
        if live.messages:  # after a restart, they have had those of the scenes that were posted
            for view in self._views():
                if view.scene == board.notes.scene and (subject := letters.subject(view)):
                    self._latest[subject.player] = subject
                self._buzzed.add(view.viewer or 0)

    def _views(self) -> list[View]:
        hand = self._live.view().hand
        return [self._live.view(player) for player in (hand.players if hand else ()) if player > 0]

    def refresh(self) -> None:
        seen = self._live.view()
        if seen.phase != "hand" and not (seen.phase == "result" and seen.rules.for_points):
            return
        for view in self._views():
            subject = letters.subject(view)
            if subject and self._latest.get(subject.player) != subject:
                self._latest[subject.player] = subject
                outbox = self._outboxes.setdefault(subject.player, deque(maxlen=2))
                outbox.append((view, subject))
                if subject.player not in self._writing:
                    self._writing.add(subject.player)
                    self._post.crew.start(self._empty(subject.player, outbox))

    async def _empty(self, player: int, outbox: deque[tuple[View, letters.Subject]]) -> None:
        """One at a time, from a short outbox, so that DMs cannot pile up on a saturated bot."""
        try:
            while outbox:
                await self._write(*outbox.popleft())
        finally:
            self._writing.discard(player)

    def _is_wanted(self, subject: letters.Subject) -> bool:
        if subject.player in self._board.notes.closed_dms:
            return False
        if subject.showdown:  # not shown anywhere in public, so it is worth having late
            return self._live.hands_dealt <= subject.hand + 1
        return self._latest[subject.player] == subject and self._live.is_playing(subject.hand)

    async def _write(self, view: View, subject: letters.Subject) -> None:
        post, guild_id, player = self._post, self._live.guild_id, subject.player
        wanted, link = partial(self._is_wanted, subject), self._board.link
        try:
            await post.give_way()
            preferences = await post.bank.preferences(guild_id, player)
            if not preferences.dms or not wanted():
                return
            if not (channel_id := preferences.dm_channel_id):
                async with post.limiter.turn(Urgency.DM, wanted) as granted:
                    if not granted:
                        return
                    channel_id = (await post.client.create_dm(discord.Object(player))).id
                post.crew.start(self._remember(player, channel_id))
            screen = letters.letter(view, self._place(), link, preferences.four_colour)
            picture = await draw(screen.picture)
            await post.give_way()
            async with post.limiter.turn(Urgency.DM, wanted) as granted:
                if not granted:
                    return
                silent = player in self._buzzed
                self._buzzed.add(player)
                await post.client.get_partial_messageable(channel_id).send(
                    screen.text,
                    files=[picture] if picture else [],
                    silent=silent,
                    suppress_embeds=True,
                    allowed_mentions=NO_PINGS,
                )
        except (*DISCORD_FAILURES, StoreError) as error:
            await self._failed(player, error)

    async def _remember(self, player: int, channel_id: int) -> None:
        with suppress(StoreError):  # it only saves a request next time
            await self._post.bank.remember_dm_channel(self._live.guild_id, player, channel_id)

    async def _failed(self, player: int, error: Exception) -> None:
        closed = self._board.notes.closed_dms
        if isinstance(error, discord.NotFound):
            await self._remember(player, 0)
        elif not (isinstance(error, discord.HTTPException) and error.code in _REFUSED):
            log.info("Table %s could not send a DM: %s", self._live.id, error)
        elif player not in closed:  # refusals count toward a ban, so there is no second try at this table
            closed.add(player)
            self._refused(player)

    def _place(self) -> letters.Place:
        guild = self._post.client.get_guild(self._live.guild_id)
        channel = guild.get_channel_or_thread(self._live.channel_id) if guild else None
        return letters.Place(guild.name if guild else None, channel.name if channel else None)

"""A table's public messages: a new one for each scene, edits within it, and a line once it is over."""

import hashlib
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Protocol

import discord

from bot.dealer.chores import Chore
from bot.dealer.live import LiveTable
from bot.delivery.limiter import ChannelPace, Urgency
from bot.delivery.notes import read_notes
from bot.delivery.parcel import pack
from bot.delivery.post import Post
from bot.delivery.replies import DISCORD_FAILURES
from bot.game.errors import Refusal
from bot.game.moves import Move
from bot.game.view import View
from bot.store.errors import StoreError
from bot.ui import public
from bot.ui.screen import Screen

log = logging.getLogger(__name__)

GATHER_SECONDS = 2  # quick players share one edit, or need none
AWAITED_EDITS = 2  # a step
MOST_TO_SHRINK = 10
REPOST_SECONDS = 10
LONGEST_WAIT_SECONDS = 30  # between tries
GIVE_UP_SECONDS = 600
_UNKNOWN_CHANNEL, _UNKNOWN_MESSAGE = 10003, 10008
_CANNOT_EDIT = (_UNKNOWN_MESSAGE, 50083, 30046)  # deleted, in an archived thread, too old


class Audience(Protocol):
    def posted(self) -> None:
        """A scene's message is up."""

    def timed(self) -> None:
        """A timer has started."""

    def shut_out(self) -> None:
        """The channel has refused a message."""


class Board:
    """Sends and edits have a chore each, so that a reveal never waits behind an edit."""

    def __init__(self, post: Post, live: LiveTable, audience: Audience) -> None:
        self._post, self._live, self._audience = post, live, audience
        self._channel = post.client.get_partial_messageable(live.channel_id, guild_id=live.guild_id)
        self.notes = read_notes(live.messages)
        self._sends = Chore(post.crew, lambda: self._attempt(self._send))
        self._edits = Chore(post.crew, lambda: self._attempt(self._edit))
        self._retry = Chore(post.crew, self._try_again)
        self._shown: View | None = None  # what the message says; unknown after a restart
        self._repost = False
        self._pictures = True
        self._awaited_edits = self._failures = 0
        self._next_repost = self._failing_since = 0.0
        self._pace = ChannelPace()

    @property
    def link(self) -> str:
        return self._channel.get_partial_message(self.notes.message_id).jump_url

    def refresh(self) -> None:
        view = self._live.view()
        if view.scene != self.notes.scene or self._repost or view.phase == "closed":
            self._sends.now()
        elif view.phase == "result":
            self._live.shown(view.beat)
        elif self._live.awaits_showing:
            self._edits.now()
        elif self._is_worth_an_edit(view):
            self._edits.within(GATHER_SECONDS)

    def repost(self) -> None:
        """Because somebody asked. One that was just reposted is still in view."""
        if (now := self._post.clock()) >= self._next_repost:
            self._next_repost = now + REPOST_SECONDS
            self._post_again()

    def _post_again(self) -> None:
        self._repost = True
        self._sends.now()

    def _is_worth_an_edit(self, view: View) -> bool:
        """The last edit of who is awaited is kept for when it is down to one."""
        if self._shown is None or view.hand is None or self._shown.hand is None:
            return False
        left = AWAITED_EDITS - self._awaited_edits
        return view.hand.awaited != self._shown.hand.awaited and left > (len(view.hand.awaited) > 1)

    async def _screen(self) -> tuple[View, Screen]:
        live, view = self._live, self._live.view()
        if view.phase == "closed":
            proof = None
            with suppress(Refusal):  # a reset has erased it
                proof = await self._post.archive.proof(live.guild_id, live.id) if view.seal else None
            return view, public.summary(view, proof)
        now = self._post.clock()
        deadline = live.deadline or now + live.seconds_allowed()
        return view, public.scene(view, max(0, deadline - now), deadline)

    async def _send(self) -> None:
        if self._live.retired:
            return
        view = self._live.view()
        if view.scene != self.notes.scene or (self._repost and view.phase not in ("result", "closed")):
            view, screen = await self._screen()
            await self._take_over(view, await self._deliver(view, screen))
        self._repost = False
        if view.phase == "closed":
            await self._live.retire()
        else:
            self.refresh()

    async def _deliver(self, view: View, screen: Screen) -> discord.Message:
        # The same scene gets the same nonce, so Discord drops a repeat after a retry or a restart.
        replaces = self.notes.message_id if self.notes.scene == view.scene else 0
        nonce = hashlib.sha256(f"{view.id} {view.scene} {replaces}".encode()).hexdigest()[:24]
        bare = replace(screen, picture=None, document=None)
        with_files = self._pictures and screen != bare
        urgency = Urgency.REVEAL if view.phase == "result" else Urgency.DEAL
        try:
            return await self._send_once(screen if with_files else bare, urgency, nonce)
        except discord.HTTPException as error:
            if not with_files or error.status not in (400, 403, 413):
                raise
            message = await self._send_once(bare, urgency, nonce)
            self._pictures = error.status != 403  # refusals count toward a ban
            return message

    async def _send_once(self, screen: Screen, urgency: Urgency, nonce: str) -> discord.Message:
        parcel = await pack(screen)  # first, or turns would be taken early and used in a bunch
        async with self._post.limiter.turn(urgency):
            self._pace.note(edit=False)
            return await self._channel.send(**parcel.sent, nonce=nonce, silent=True)

    async def _take_over(self, view: View, message: discord.Message) -> None:
        notes = self.notes
        if notes.line:
            notes.to_shrink = [*notes.to_shrink, (notes.message_id, notes.line)][-MOST_TO_SHRINK:]
            self._edits.now()
        notes.scene, notes.message_id, notes.line = view.scene, message.id, public.line(view)
        # After a failure, this may be the message of an earlier try, and so need an edit.
        self._shown = None if self._failures else view
        self._awaited_edits = self._failures = 0
        self._audience.posted()
        if self._shown:
            await self._seen(view)
        try:
            await self._live.note_messages(notes.model_dump_json())
        except StoreError as error:
            log.warning("Table %s could not note its message: %s", view.id, error)

    async def _seen(self, view: View) -> None:
        if view.phase == "lobby" and view.seal and not view.seal.lobby_id:
            await self._live.move(Move("posted", amount=self.notes.message_id))
        if view.scene == self.notes.scene:
            self._live.shown(view.beat)
            self._audience.timed()

    def _needs_edit(self) -> bool:
        view = self._live.view()
        if view.scene != self.notes.scene or view.phase in ("result", "closed") or self._repost:
            return False
        return self._live.awaits_showing or self._is_worth_an_edit(view)

    def _urgency(self) -> Urgency | None:
        """Of the next edit, if there is one to make."""
        needed = self._needs_edit()
        if needed and self._live.awaits_showing:
            # Catching up after a restart must not crowd out the tables that are moving.
            return Urgency.DEAL if self._shown else Urgency.DM
        hand = self._live.view().hand
        counting = hand is not None and hand.step == "count" and self._live.open  # keep its rhythm
        return Urgency.COSMETIC if needed or (self.notes.to_shrink and not counting) else None

    def _still(self, urgency: Urgency) -> bool:
        return self._urgency() == urgency

    async def _edit(self) -> None:
        while (urgency := self._urgency()) is not None:
            if (wait := self._pace.seconds_to_next_edit()) > 0:
                self._edits.within(wait)
                return
            async with self._post.limiter.turn(urgency, partial(self._still, urgency)) as granted:
                if granted and self._needs_edit():
                    await self._bring_up_to_date()
                elif granted and self.notes.to_shrink and not await self._shrink():
                    self._edits.within(LONGEST_WAIT_SECONDS)
                    if not self._needs_edit():
                        return

    async def _shrink(self) -> bool:
        """False if it is worth trying again later."""
        message_id, line = oldest = self.notes.to_shrink[0]
        try:
            await self._replace(message_id, Screen(line))
        except DISCORD_FAILURES as error:
            if getattr(error, "status", 500) >= 500 and not self._live.retired:
                return False
        self.notes.to_shrink = [other for other in self.notes.to_shrink if other != oldest]
        return True

    async def _bring_up_to_date(self) -> None:
        view, screen = await self._screen()
        try:
            await self._replace(self.notes.message_id, screen)
        except DISCORD_FAILURES as error:
            if view.scene != self._live.scene:  # the table has moved on without it
                return
            if getattr(error, "status", 500) >= 500 and not self._live.awaits_showing:
                self._awaited_edits += 1  # the hand is still in view, so its time runs on
                return
            if getattr(error, "code", 0) not in _CANNOT_EDIT and self._failures < 2:
                raise
            self._live.unseen()
            self._post_again()
            return
        self._failures = 0
        if view.scene == self.notes.scene:
            same_beat = self._shown is not None and self._shown.beat == view.beat
            self._awaited_edits = self._awaited_edits + 1 if same_beat else 0
            self._shown, self.notes.line = view, public.line(view)
            await self._seen(view)

    async def _replace(self, message_id: int, screen: Screen) -> None:
        self._pace.note(edit=True)
        await self._channel.get_partial_message(message_id).edit(**(await pack(screen)).edited)

    async def _try_again(self) -> None:
        self.refresh()

    async def _attempt(self, work: Callable[[], Awaitable[None]]) -> None:
        """A table that cannot be shown waits and is tried again, and in the end closes."""
        try:
            await work()
        except Exception as error:
            now = self._post.clock()
            self._failing_since = self._failing_since if self._failures else now
            self._failures += 1
            self._live.unseen()
            self._retry.within(min(2 ** (self._failures - 1), LONGEST_WAIT_SECONDS))
            expected = isinstance(error, (*DISCORD_FAILURES, StoreError, Refusal))
            log.warning("Table %s cannot be shown: %s", self._live.id, error, exc_info=not expected)
            if isinstance(error, discord.Forbidden) and self._failures == 1:
                self._audience.shut_out()
            gone = isinstance(error, discord.NotFound) and error.code == _UNKNOWN_CHANNEL
            if gone or now - self._failing_since >= GIVE_UP_SECONDS:
                await (self._live.move(Move("abandon")) if self._live.open else self._live.retire())

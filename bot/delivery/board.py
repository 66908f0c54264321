"""Keeps a table's public message up with it, by carrying out what `next_action` decides."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Protocol

from bot.dealer.chores import Chore
from bot.dealer.live import LiveTable
from bot.delivery.channel import Channel
from bot.delivery.limiter import Urgency
from bot.delivery.next_action import Action, Progress, can_be_reused, next_action, tidying
from bot.delivery.notes import read_notes
from bot.delivery.notices import warning
from bot.delivery.parcel import nonce_for
from bot.delivery.post import Post
from bot.delivery.readers import table_language
from bot.delivery.replies import DISCORD_FAILURES
from bot.delivery.retries import LONGEST_WAIT_SECONDS, UNKNOWN_MESSAGE, Failure, Streak, seconds_before_retry
from bot.delivery.table_panels import TablePanels
from bot.game.errors import Refusal
from bot.game.moves import Move
from bot.game.view import View
from bot.store.errors import StoreError
from bot.ui import public, table_message
from bot.ui.language import speaking
from bot.ui.screen import Screen

log = logging.getLogger(__name__)

GATHER_SECONDS = 2  # quick players share one edit, or need none
MOST_TO_SHRINK = 10
MOST_FAILED_EDITS = 2  # then the message is posted again
REPOST_SECONDS = 10
PANEL_WAIT_SECONDS, PANEL_POLL_SECONDS = 1.5, 0.05
LAST_SHRINK_SECONDS = 10  # how long a closed table waits to tidy up, on a busy bot
_EDITS = ("replace", "update", "shrink")


class Audience(Protocol):
    def posted(self) -> None:
        """A scene is up."""

    def timed(self) -> None:
        """A timer has started."""

    def shut_out(self) -> None:
        """The channel has refused a message."""


class Board:
    """Edits have a chore of their own, so that a new message never waits behind one."""

    def __init__(self, post: Post, live: LiveTable, audience: Audience) -> None:
        self._post, self._live, self._audience = post, live, audience
        self._channel = Channel(post, live.guild_id, live.channel_id)
        self.notes = read_notes(live.messages)
        self.panels = TablePanels(post, live, self.notes, self.refresh)
        self._progress = Progress()
        self._saving = asyncio.Lock()  # or older notes could land last
        self._queued_edit: Action | None = None
        self._may_have_posted = False
        self._sends = Chore(post.crew, lambda: self._attempt(self._send))
        self._edits = Chore(post.crew, lambda: self._attempt(self._edit))
        self._retry = Chore(post.crew, self._try_again)
        self._last_shrinks = Chore(post.crew, self._stop_shrinking)
        self._failures = Streak()
        self._reserved_scene = self._dead_nonces = 0
        self._noted = self.notes.scene, self.notes.message_id
        self._next_repost = self._scene_began = 0.0

    @property
    def link(self) -> str:
        return self._channel.link(self.notes.message_id)

    @property
    def is_moving(self) -> bool:
        """Whether a message is about to be posted that the panels belong under."""
        if self._failures or self._live.view().phase in ("result", "closed"):
            return False
        progress = self._progress
        if self._live.scene == self.notes.scene:
            return progress.posting or progress.asked_for or progress.lost
        action = self._next()
        return progress.posting or (action is not None and action.do == "post")

    def refresh(self) -> None:
        action = self._next()
        if self._queued_edit not in (None, action):  # or a reveal could wait behind a shrink
            self._post.limiter.reconsider(self._is_queued_edit_wanted)
        if action is None:
            return
        if self._live.retired:
            self._last_shrinks.within(LAST_SHRINK_SECONDS)
        if action.do not in _EDITS:
            self._sends.now()
        elif action == Action("update", Urgency.COSMETIC):
            self._edits.within(GATHER_SECONDS)
        else:
            self._edits.now()

    def repost(self, *, only_with_panels: bool = False) -> bool:
        """Because somebody asked. Returns whether it will be: one that was just reposted is still in view."""
        now = self._post.clock()
        if now < self._next_repost or (only_with_panels and not self.panels.reserve()):
            return False
        self._next_repost, self._progress.asked_for = now + REPOST_SECONDS, True
        self.refresh()
        return True

    def _next(self) -> Action | None:
        live, progress = self._live, self._progress
        if live.retired:
            return tidying(self.notes)
        if live.open and not progress.posting and live.scene not in (self.notes.scene, self._reserved_scene):
            self._reserved_scene, progress.panels_reserved = live.scene, self.panels.reserve()
            self._scene_began = self._post.clock()
        return next_action(
            live.view(),
            self.notes,
            progress,
            now=self._post.clock(),
            untimed=live.awaits_showing,
            cards_out_of_view=not progress.says_my_cards and self.panels.any_out_of_view(),
        )

    async def _send(self) -> None:
        action = self._next()
        match action and action.do:
            case "post":
                await self._post_scene()
            case "seal":
                await self._live.move(Move("posted", amount=self.notes.message_id))
            case "start-timer":
                self._live.shown(self._live.beat)
            case "retire":
                await self._live.retire()
            case _:
                return
        self.refresh()

    async def _edit(self) -> None:
        while (action := self._next()) and action.do in _EDITS:
            if (wait := self._seconds_before(action)) > 0:
                self._edits.within(wait)
                return
            if not await self._edit_in_turn(action):
                self._edits.within(LONGEST_WAIT_SECONDS)
                return
        self.refresh()

    def _seconds_before(self, edit: Action) -> float:
        pace = self._channel.pace
        if edit.do != "replace":
            return pace.seconds_to_next_edit()
        # After a short pause, a new hand could otherwise come up right above the last one's cards.
        waits = (
            self._post.clock() < self._scene_began + PANEL_WAIT_SECONDS and self.panels.any_losing_old_cards()
        )
        return max(pace.seconds_to_next_scene(edit.urgency), PANEL_POLL_SECONDS if waits else 0)

    async def _edit_in_turn(self, action: Action) -> bool:
        """False if there is nothing to do but try a shrink again later."""
        self._queued_edit = action
        async with self._post.limiter.turn(action.urgency, self._is_queued_edit_wanted) as granted:
            self._queued_edit = None
            if not granted or self._next() != action:
                return True
            if action.do == "shrink":
                return await self._shrink() or self._next() != action
            view = await self._edit_scene(action)
        if view:
            await self._show(view)
        return True

    def _is_queued_edit_wanted(self) -> bool:
        return self._next() == self._queued_edit

    async def _post_scene(self) -> None:
        notes, progress, view = self.notes, self._progress, self._live.view()
        again = view.scene == notes.scene
        nonce = nonce_for(view.id, view.scene, notes.message_id if again else 0, *range(self._dead_nonces))
        reused, first_hand = again and notes.reused, view.hand.number if view.hand else 0
        out_of_view = self._live.open and self.panels.any_left_behind(moving=self.panels.reserve())
        progress.posting, progress.says_my_cards = True, out_of_view
        try:
            screen = await self._draw(view, first_hand if reused else None, out_of_view)
            urgency = Urgency.REVEAL if view.phase == "result" else Urgency.DEAL
            message_id = await self._channel.send(screen, urgency, nonce)
        except Exception:
            self._may_have_posted = True
            raise
        finally:
            progress.posting = False

        self._shrink_later(notes.message_id, notes.line)
        notes.message_id, notes.posted_at, notes.first_hand = message_id, self._post.clock(), first_hand
        notes.reusable, notes.reused = can_be_reused(view), reused
        progress.lost, progress.unconfirmed = False, self._may_have_posted
        self._may_have_posted, self._dead_nonces = False, 0
        if view.phase not in ("result", "closed"):
            progress.asked_for = False
            self.panels.move()
        await self._show(view)

    async def _edit_scene(self, action: Action) -> View | None:
        """Returns what the message now shows, if the edit was made and still matters."""
        notes, progress, view = self.notes, self._progress, self._live.view()
        message_id, reused = notes.message_id, notes.reused or action.do == "replace"
        out_of_view, reused_since = self.panels.any_out_of_view(), notes.first_hand if reused else None
        screen = await self._draw(view, reused_since, out_of_view)
        try:
            await self._channel.edit(message_id, screen)
        except DISCORD_FAILURES as error:
            failure = Failure.of(error)
            if view.scene != self._live.scene or message_id != notes.message_id:  # it has moved on
                return None
            if failure.is_passing and action.urgency == Urgency.COSMETIC:
                # The hand is still in view, so its time runs on.
                progress.shown, progress.awaited_edits = view, progress.awaited_edits + 1
            elif failure.rules_out_edits or len(self._failures) >= MOST_FAILED_EDITS:
                progress.lost = True
                self._live.unseen()
            else:
                raise
            return None
        if message_id != notes.message_id:  # a new message overtook it
            self._shrink_later(message_id, table_message.line(view, reused_since=reused_since))
            return None
        notes.reused, progress.says_my_cards, progress.unconfirmed = reused, out_of_view, False
        return view

    async def _draw(self, view: View, reused_since: int | None, out_of_view: bool) -> Screen:
        live = self._live
        if view.phase == "closed":
            proof = None
            with suppress(Refusal):  # a reset has erased it
                proof = await self._post.archive.proof(live.guild_id, live.id) if view.seal else None
            return public.summary(view, proof)
        now = self._post.clock()
        deadline = live.deadline or now + live.seconds_allowed()
        return table_message.draw(
            view, max(0, deadline - now), deadline, reused_since=reused_since, cards_out_of_view=out_of_view
        )

    async def _show(self, view: View) -> None:
        """The message says this now, so the panels, the timer and the stored notes follow."""
        notes, progress = self.notes, self._progress
        same_beat = progress.shown is not None and progress.shown.beat == view.beat
        progress.awaited_edits = progress.awaited_edits + 1 if same_beat else 0
        progress.shown, self._failures = view, Streak()
        notes.scene = view.scene
        notes.line = table_message.line(view, reused_since=notes.first_hand if notes.reused else None)
        self._audience.posted()
        if not progress.unconfirmed:
            self._live.shown(view.beat)
            self._audience.timed()
        if (place := (notes.scene, notes.message_id)) != self._noted:
            self._noted = place
            await self.save_notes()

    async def save_notes(self) -> None:
        try:
            async with self._saving:
                await self._live.note_messages(self.notes.model_dump_json())
        except StoreError as error:
            log.warning("Table %s could not note its message: %s", self._live.id, error)

    def _shrink_later(self, message_id: int, line: str | None) -> None:
        if line:
            others = [other for other in self.notes.to_shrink if other[0] != message_id]
            self.notes.to_shrink = [*others, (message_id, line)][-MOST_TO_SHRINK:]

    async def _shrink(self) -> bool:
        """False if it is worth trying again later."""
        message_id, line = oldest = self.notes.to_shrink[0]
        try:
            await self._channel.edit(message_id, Screen(line))
        except DISCORD_FAILURES as error:
            if Failure.of(error).is_passing and self._live.open:
                return False
        self.notes.to_shrink = [other for other in self.notes.to_shrink if other != oldest]
        return True

    async def _stop_shrinking(self) -> None:
        self.notes.to_shrink = []
        self.refresh()

    async def _try_again(self) -> None:
        self.refresh()

    async def _attempt(self, work: Callable[[], Awaitable[None]]) -> None:
        """A table that cannot be shown waits and is tried again, and in the end closes."""
        try:
            with speaking(await table_language(self._post.bank, self._live, self.notes)):
                await work()
        except Exception as error:
            failure, now, live = Failure.of(error), self._post.clock(), self._live
            self._failures = self._failures.after(failure, now)
            self._dead_nonces += failure.code == UNKNOWN_MESSAGE  # an earlier try landed, and was deleted
            live.unseen()
            self._retry.within(seconds_before_retry(len(self._failures)))
            expected = isinstance(error, (*DISCORD_FAILURES, StoreError, Refusal))
            log.warning("Table %s cannot be shown: %s", live.id, error, exc_info=not expected)
            final = self._failures.is_final(now, ever_shown=self.notes.message_id > 0)
            try:
                if final and live.open:
                    await live.move(Move("abandon"))
                    self.panels.tell(warning(failure.cause) if live.tournament else failure.closing_notice)
                elif final:
                    await live.retire()
                elif failure.status == 403 and self._failures.count(403) == 1:
                    self._audience.shut_out()
            finally:
                self.panels.answer_waiting()

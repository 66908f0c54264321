"""One player's private panel at one table, kept up to date through their latest interaction."""

import asyncio
import logging
from collections import deque
from dataclasses import dataclass, replace

import discord

from bot.dealer.chores import Chore
from bot.dealer.live import LiveTable
from bot.delivery import replies
from bot.delivery.board import Notes
from bot.delivery.parcel import pack
from bot.delivery.post import Post
from bot.game.view import View
from bot.strategy.coach import advise, review
from bot.ui import panel
from bot.ui.screen import Screen

log = logging.getLogger(__name__)

TOKEN_SECONDS = 14.5 * 60


@dataclass(slots=True)
class _Sent:
    """An ephemeral message, which only the interaction that it came through can edit."""

    interaction: discord.Interaction
    at: float  # of the interaction
    message_id: int | None  # of a follow-up; None is the interaction's own response
    view: View
    screen: Screen | None  # None when it is not known what it shows


class Panel:
    def __init__(self, post: Post, live: LiveTable, player: int, notes: Notes) -> None:
        self._post, self._live, self._player, self._notes = post, live, player, notes
        self._sent: _Sent | None = None
        self._older: deque[_Sent] = deque(maxlen=3)  # to shrink when the next scene comes
        self._notice: tuple[int, str] = (0, "")  # with the scene that it is for
        self._answering = 0
        self._chore = Chore(post.crew, self._catch_up)

    def refresh(self) -> None:
        self._chore.now()

    def tell(self, notice: str) -> None:
        """Put a line on the panel for the rest of this scene."""
        self._notice = (self._live.view().scene, notice)
        if self._sent:
            self._sent.screen = None
        self.refresh()

    async def answer(
        self, interaction: discord.Interaction, notice: str = "", *, taking: bool = False
    ) -> None:
        self._answering += 1
        try:
            at, view = self._post.clock(), self._live.view(self._player)
            if view.phase == "hand" and view.scene != self._notes.scene:
                # The panel follows once the hand's message is up, so that it sits under it.
                view, screen = replace(view, scene=0, beat=0), panel.dealing(notice)
            else:
                screen = await self._screen(view, notice, taking=taking)
            in_place = replies.is_on_private_message(interaction)
            await (replies.update if in_place else replies.answer)(interaction, screen)
            if self._sent and not in_place:
                self._older.append(self._sent)
            self._sent = _Sent(interaction, at, None, view, screen)
        except replies.DISCORD_FAILURES:
            if self._sent:  # the move stands, so say so on the panel they already have
                self._sent.screen = None
            raise
        finally:
            self._answering -= 1
            if self._sent and (self._sent.screen is None or self._sent.view.beat != self._live.beat):
                self.refresh()

    async def _screen(self, view: View, notice: str = "", *, taking: bool = False) -> Screen:
        if not notice and self._notice[0] == view.scene:
            notice = self._notice[1]
        if view.seat is None:
            net = sum(guest.net for guest in view.guests if guest.player == self._player)
            notes = review(self._live.notebook, self._player, net) if view.coach else None
            return panel.farewell(view, notice, notes)
        advice = await asyncio.to_thread(advise, view) if view.coach else None
        return panel.panel(view, notice, advice, taking=taking)

    async def _catch_up(self) -> None:
        sent, view = self._sent, self._live.view(self._player)
        if sent is None or self._answering or not self._is_usable(sent):
            return
        # A panel belongs under its scene's message, so it waits for that.
        if (sent.view.beat == view.beat and sent.screen) or self._notes.scene != view.scene:
            return
        screen, new_scene = await self._screen(view), sent.view.scene != view.scene
        if (
            new_scene
            and panel.needs_new_message(sent.view, view)
            and self._post.may_follow_up(self._live.guild_id)
        ):
            await self._follow_up(sent, view, screen)
        else:
            await self._edit(sent, screen)
            sent.view = view
        while new_scene and self._older:
            older = self._older.popleft()
            await self._edit(older, panel.shrunk(older.view, older.screen))

    async def _follow_up(self, sent: _Sent, view: View, screen: Screen) -> None:
        try:
            parcel = await pack(screen)
            message = await sent.interaction.followup.send(
                **parcel.sent, ephemeral=True, silent=True, wait=True
            )
        except replies.DISCORD_FAILURES as error:
            log.info("Table %s could not send a panel: %s", view.id, error)
            await self._edit(sent, screen)
            sent.view = view
            return
        fresh = _Sent(sent.interaction, sent.at, message.id, view, screen)
        if self._sent is sent:
            self._older.append(sent)
            self._sent = fresh
        elif self._sent:  # they clicked meanwhile, and theirs is the newer token
            self._older.append(fresh)

    async def _edit(self, sent: _Sent, screen: Screen) -> None:
        if screen == sent.screen or not self._is_usable(sent):
            return
        current, changes = self._sent, (await pack(screen)).edited
        sent.screen = screen
        try:
            if sent.message_id is None:
                await sent.interaction.edit_original_response(**changes)
            else:
                await sent.interaction.followup.edit_message(sent.message_id, **changes)
        except replies.DISCORD_FAILURES as error:
            log.info("Table %s could not edit a panel: %s", self._live.id, error)
            sent.screen = None
            if isinstance(error, discord.HTTPException) and error.status == 401:
                sent.at = 0
        if self._sent and self._sent is not current:  # an answer crossed this edit, and may lie under it
            self._sent.screen = None
            self.refresh()

    def _is_usable(self, sent: _Sent) -> bool:
        return self._post.clock() - sent.at < TOKEN_SECONDS

"""One player's private panel at one table, kept up to date through their latest interaction."""

import asyncio
import logging
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace

import discord

from bot.dealer.chores import Chore
from bot.dealer.live import LiveTable
from bot.delivery import replies
from bot.delivery.notes import Notes
from bot.delivery.parcel import pack
from bot.delivery.post import Post
from bot.game.view import View
from bot.strategy.coach import advise, review
from bot.ui import panel
from bot.ui.screen import Screen

log = logging.getLogger(__name__)

TOKEN_SECONDS = 14.5 * 60
MOST_KEPT = 10  # earlier panels, to shrink when the next scene comes


@dataclass(slots=True)
class _Sent:
    """An ephemeral message, which only the interaction that it came through can edit."""

    id: int | None  # None if Discord's answer was lost
    interaction: discord.Interaction
    at: float  # of the interaction
    view: View
    screen: Screen | None  # None when it is not known what it shows
    follow_up: bool = False


class Panel:
    def __init__(self, post: Post, live: LiveTable, player: int, notes: Notes) -> None:
        self._post, self._live, self._player, self._notes = post, live, player, notes
        self._sent: list[_Sent] = []  # the one in use is last
        self._notice, self._notice_scene = "", 0  # the scene that it was delivered in, once it has been
        self._writers = 0
        self._in_doubt = False
        self._chore = Chore(post.crew, self._catch_up)

    def refresh(self) -> None:
        self._chore.now()

    def tell(self, notice: str) -> None:
        """Put a line on the panel, for the rest of the scene in which it gets there."""
        self._notice, self._notice_scene, self._in_doubt = notice, 0, True
        self.refresh()

    @contextmanager
    def _writing(self) -> Iterator[None]:
        """Writes that overlap can land in any order, so the panel is drawn once more after them."""
        self._in_doubt |= self._writers > 0
        self._writers += 1
        try:
            yield
        finally:
            self._writers -= 1
            if self._in_doubt and not self._writers:
                self.refresh()

    async def answer(
        self, interaction: discord.Interaction, notice: str = "", *, taking: bool = False
    ) -> None:
        in_place, clicked = replies.is_on_private_message(interaction), interaction.message
        # A message can be clicked before Discord has told the bot that it is up.
        newest = clicked is not None and not in_place and clicked.id > self._notes.message_id
        with self._writing():
            at, token = self._post.clock(), replies.token_of(interaction)
            view, screen = await self._draw(notice, taking=taking, posted=newest)
            try:
                if in_place and clicked:
                    await replies.update(interaction, screen)
                    message_id: int | None = clicked.id
                    self._sent = [sent for sent in self._sent if sent.id not in (message_id, None)]
                else:
                    message_id = await replies.answer(interaction, screen)
            except replies.DISCORD_FAILURES:
                self._in_doubt = True  # the move stands, so say so on the panel that they have
                raise
            self._sent = [*self._sent[-MOST_KEPT:], _Sent(message_id, token, at, view, screen)]
            self._delivered(view, screen)
        if view.beat != self._live.beat:
            self.refresh()

    async def _draw(
        self, notice: str = "", *, taking: bool = False, posted: bool = False
    ) -> tuple[View, Screen]:
        view = self._live.view(self._player)
        if not notice and self._notice_scene in (0, view.scene):
            notice = self._notice
        if view.seat is None:
            net = sum(guest.net for guest in view.guests if guest.player == self._player)
            notes = review(self._live.notebook, self._player, net) if view.coach else None
            return view, panel.farewell(view, notice, notes)
        if view.phase == "hand" and view.scene != self._notes.scene and not posted:
            # The panel follows once the hand's message is up, so that it sits under it.
            return replace(view, scene=0, beat=0), panel.dealing(notice)
        advice = await asyncio.to_thread(advise, view) if view.coach else None
        return view, panel.panel(view, notice, advice, taking=taking)

    def _delivered(self, view: View, screen: Screen) -> None:
        if self._notice and self._notice in screen.text:
            self._notice_scene = view.scene

    async def _catch_up(self) -> None:
        await self._post.give_way()
        if not self._sent or self._writers:  # an answer under way asks again if it has to
            return
        sent, live = self._sent[-1], self._live
        if self._in_doubt:
            sent.screen, self._in_doubt = None, False
        elif (sent.screen and sent.view.beat == live.beat) or self._notes.scene != live.scene:
            return
        with self._writing():
            view, screen = await self._draw()
            new_scene = view.scene not in (0, sent.view.scene)
            moves = new_scene and panel.needs_new_message(sent.view, view)
            if not (moves and await self._follow_up(sent, view, screen)):
                await self._edit(sent, screen)
                sent.view = view
            if self._sent[-1].screen == screen:
                self._delivered(view, screen)
            while new_scene and len(self._sent) > 1:
                older = self._sent.pop(0)
                await self._edit(older, panel.shrunk(older.view, older.screen))

    async def _follow_up(self, sent: _Sent, view: View, screen: Screen) -> bool:
        if not (self._is_usable(sent) and self._post.may_follow_up(self._live.guild_id)):
            return False
        try:
            parcel = await pack(screen)
            message = await sent.interaction.followup.send(
                **parcel.sent, ephemeral=True, silent=True, wait=True
            )
        except replies.DISCORD_FAILURES as error:
            log.info("Table %s could not send a panel: %s", view.id, error)
            return False
        if all(other.id != message.id for other in self._sent):  # or it has been clicked already
            self._sent.append(_Sent(message.id, sent.interaction, sent.at, view, screen, follow_up=True))
        return True

    async def _edit(self, sent: _Sent, screen: Screen) -> None:
        if screen == sent.screen or not self._is_usable(sent):
            return
        changes = (await pack(screen)).edited
        try:
            if sent.follow_up and sent.id:
                await sent.interaction.followup.edit_message(sent.id, **changes)
            else:
                await sent.interaction.edit_original_response(**changes)
            sent.screen = screen
        except replies.DISCORD_FAILURES as error:
            log.info("Table %s could not edit a panel: %s", self._live.id, error)
            sent.screen = None
            if isinstance(error, discord.HTTPException) and error.status == 401:
                sent.at = 0

    def _is_usable(self, sent: _Sent) -> bool:
        return self._post.clock() - sent.at < TOKEN_SECONDS

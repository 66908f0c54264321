"""Listens to the dealer, and keeps each table's messages, panels and DMs up with it."""

import discord

from bot.dealer.live import LiveTable
from bot.delivery.board import Board
from bot.delivery.dms import Letters
from bot.delivery.nudges import Nudges
from bot.delivery.panels import Panel
from bot.delivery.permissions import REFUSED, missing_permissions
from bot.delivery.post import Post
from bot.ui.panel import DMS_CLOSED
from bot.ui.text import lines


class _Round:
    """Everything that is delivered for one table."""

    def __init__(self, post: Post, live: LiveTable) -> None:
        self._post, self._live = post, live
        self._panels: dict[int, Panel] = {}
        self._beat = 0
        self._nudges = Nudges(post, live)
        self.board = Board(post, live, self)
        self._letters = Letters(post, live, self.board, lambda player: self.panel(player).tell(DMS_CLOSED))

    def panel(self, player: int) -> Panel:
        if player not in self._panels:
            self._panels[player] = Panel(self._post, self._live, player, self.board.notes)
        return self._panels[player]

    def refresh(self) -> None:
        self.board.refresh()
        self.posted()

    def timed(self) -> None:
        self._nudges.refresh()

    def shut_out(self) -> None:
        for panel in self._panels.values():
            panel.tell(REFUSED)

    def posted(self) -> None:
        """Nothing private changes within a beat, except by a player's own click, which is answered."""
        live = self._live
        if live.beat == self._beat or live.scene != self.board.notes.scene:
            return
        self._beat = live.beat
        self._nudges.refresh()
        for player, panel in list(self._panels.items()):
            panel.refresh()
            if not live.seats(player):
                del self._panels[player]
        self._letters.refresh()


class Courier:
    def __init__(self, post: Post) -> None:
        self._post = post
        self._rounds: dict[int, _Round] = {}

    def changed(self, live: LiveTable) -> None:
        if live.retired:
            self._rounds.pop(live.id, None)
        else:
            self._round(live).refresh()

    async def answer(
        self, interaction: discord.Interaction, live: LiveTable, notice: str = "", *, taking: bool = False
    ) -> None:
        """With the player's panel, which from now on is kept up to date through this interaction."""
        if missing := missing_permissions(interaction):
            notice = lines(notice, f"⚠️ {missing}")
        await self._round(live).panel(interaction.user.id).answer(interaction, notice, taking=taking)

    def repost(self, live: LiveTable) -> None:
        self._round(live).board.repost()

    async def stop(self) -> None:
        await self._post.crew.stop(grace=2)

    def _round(self, live: LiveTable) -> _Round:
        found = self._rounds.get(live.id) or _Round(self._post, live)
        if not live.retired:
            self._rounds[live.id] = found
        return found

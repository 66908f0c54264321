"""Listens to the dealer, and keeps each table's messages, panels and DMs up with it."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import discord

from bot.dealer.chores import Chore
from bot.dealer.live import LiveTable
from bot.delivery.board import Board
from bot.delivery.dms import Letters
from bot.delivery.notices import warning
from bot.delivery.nudges import Nudges
from bot.delivery.offers import Offers
from bot.delivery.permissions import REFUSED, missing_permissions
from bot.delivery.played_dms import PlayedDms
from bot.delivery.post import Post
from bot.delivery.readers import asker_language, note_client, public_language, table_language
from bot.game.words import laid_out, msg
from bot.ui.dm_play import Question
from bot.ui.panel import DMS_CLOSED


class _Round:
    """Everything that is delivered for one table."""

    def __init__(self, post: Post, live: LiveTable) -> None:
        self._post, self._live = post, live
        self._told: object = None
        self.board = Board(post, live, self)
        self._nudges = Nudges(post, live, self.board.notes)
        self._offers = Offers(post, live, self.board.notes, self.board.save_notes)
        self._save_notes = Chore(post.crew, self.board.save_notes)
        self.panels = self.board.panels
        self.played_dms = PlayedDms(post, live)
        self._letters = Letters(
            post, live, self.board, lambda player: self.panels.of(player).tell(DMS_CLOSED)
        )

    def refresh(self) -> None:
        self.board.refresh()
        self._offers.refresh()
        self.posted()

    def heard(self, interaction: discord.Interaction) -> None:
        if note_client(self._live, self.board.notes, interaction) and self._live.open:
            self._save_notes.now()

    def finish(self) -> None:
        self._post.panel_budget.release(self._live.guild_id, self._live.id)
        self._offers.refresh()
        self.panels.refresh()
        self.played_dms.refresh()

    def timed(self) -> None:
        self._nudges.refresh()

    def shut_out(self) -> None:
        self.panels.tell(REFUSED)

    def posted(self) -> None:
        """Within a beat, a panel changes only with its player's own click, or with one of these facts."""
        view = self._live.view()
        hosts_doing = view.closing, view.next_rules, view.last_deal, view.pausing, view.host, view.barred
        facts = view.beat, len(view.seats), view.line, hosts_doing
        if facts == self._told or view.scene != self.board.notes.scene:
            return
        self._told = facts
        self._nudges.refresh()
        self._nudges.clear_from_under(self.board.notes.message_id)
        self.panels.refresh()
        self.played_dms.refresh()
        self._letters.refresh()


class Courier:
    def __init__(self, post: Post) -> None:
        self._post = post
        self._rounds: dict[int, _Round] = {}
        # By table, with their language and the table that they opened it from.
        self._openers: dict[int, tuple[discord.Interaction, str, int]] = {}

    def changed(self, live: LiveTable) -> None:
        if not live.retired:
            self._round(live).refresh()
        elif finished := self._rounds.pop(live.id, None):
            finished.finish()

    @asynccontextmanager
    async def opening(self, interaction: discord.Interaction, opened_from: int = 0) -> AsyncIterator[str]:
        """Goes round the opening of the table with this interaction's id. Gives the channel's language."""
        language = await asker_language(self._post.bank, interaction)
        self._openers[interaction.id] = interaction, language, opened_from
        try:
            yield await public_language(self._post.bank, interaction)
        finally:
            del self._openers[interaction.id]

    async def answer(
        self, interaction: discord.Interaction, live: LiveTable, notice: str = "", *, taking: bool = False
    ) -> None:
        """With the player's panel, which from now on is kept up to date through this interaction.

        If the table is about to get a new message, the answer follows it, a moment after this returns.
        """
        if missing := missing_permissions(interaction):
            notice = (
                laid_out("{notice}\n{also}", notice=notice, also=warning(missing))
                if notice
                else warning(missing)
            )
        table, player = self._round(live), interaction.user.id
        table.heard(interaction)
        table.played_dms.follow(player)
        await table.panels.of(player).answer(
            interaction, notice, taking=taking, table_is_moving=table.board.is_moving
        )

    async def answer_in_dm(
        self, interaction: discord.Interaction, live: LiveTable, question: Question, notice: str = ""
    ) -> None:
        """By rewriting the DM that was clicked, which from now on follows its hand to the end."""
        language = await asker_language(self._post.bank, interaction, live.guild_id)
        table = self._round(live)
        table.heard(interaction)
        table.panels.of(interaction.user.id).played_elsewhere()
        await table.played_dms.answer(interaction, question, notice, language)

    def shows_old_cards(self, live: LiveTable, player: int) -> bool:
        return self._round(live).panels.of(player).shows_old_cards

    def link(self, live: LiveTable) -> str:
        return self._round(live).board.link

    async def language_of(self, live: LiveTable) -> str:
        return await table_language(self._post.bank, live, self._round(live).board.notes)

    def opened_from(self, live: LiveTable) -> int:
        return self._round(live).board.notes.opened_from

    def repost(self, live: LiveTable) -> None:
        self._round(live).board.repost()

    async def bring_into_view(self, interaction: discord.Interaction, live: LiveTable) -> None:
        """The table, and then the asker's panel. Only a player may leave the other panels behind."""
        board, seated = self._round(live).board, live.seats(interaction.user.id)
        reposted = board.repost(only_with_panels=not seated)
        notice = "" if reposted or seated else msg("The table is at {link}", link=board.link)
        await self.answer(interaction, live, notice)

    async def stop(self) -> None:
        for table in self._rounds.values():
            table.panels.answer_waiting()
        await asyncio.sleep(0)  # for those answers to begin
        await self._post.crew.stop(grace=2)

    def _round(self, live: LiveTable) -> _Round:
        found = self._rounds.get(live.id) or self._new_round(live)
        if not live.retired:
            self._rounds[live.id] = found
        return found

    def _new_round(self, live: LiveTable) -> _Round:
        table = _Round(self._post, live)
        if live.id in self._openers:  # the notes are saved with its first message
            notes = table.board.notes
            interaction, notes.opened_in, notes.opened_from = self._openers[live.id]
            note_client(live, notes, interaction)
        elif live.tournament and self._post.tournaments and not table.board.notes.opened_in:
            table.board.notes.opened_in = self._post.tournaments.opened_in(live.tournament.id)
        return table

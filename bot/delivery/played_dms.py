"""A DM whose buttons were used follows its hand to the end, through that click's token."""

import asyncio
import logging

import discord

from bot.dealer.chores import Chore
from bot.dealer.live import LiveTable
from bot.delivery import replies
from bot.delivery.parcel import plain
from bot.delivery.post import Post
from bot.ui import dm_play
from bot.ui.dm_play import Question
from bot.ui.language import DEFAULT, speaking, translate
from bot.ui.screen import Screen

log = logging.getLogger(__name__)


class _PlayedDm:
    def __init__(self, post: Post, question: Question, text: str) -> None:
        self.question, self._text = question, text
        self.language = DEFAULT  # of whoever last clicked it
        self._token: discord.Interaction | None = None
        self._wanted: Screen | None = None
        self._shown: Screen | None = None
        self._writing = asyncio.Lock()  # or two writes could land in either order
        self._chore = Chore(post.crew, self._catch_up)

    def follow(self, live: LiveTable, player: int, notice: str = "") -> None:
        """Drawn at once, since the next deal takes the result away."""
        with speaking(self.language):
            self._wanted = dm_play.rewritten(self._text, self.question, live.view(player), translate(notice))
        self._chore.now()

    async def answer(self, interaction: discord.Interaction) -> None:
        async with self._writing:
            token, screen = replies.token_of(interaction), self._wanted
            assert screen is not None
            self._shown = None
            with speaking(self.language):
                await replies.update(interaction, screen)
            self._token, self._shown = token, screen

    async def _catch_up(self) -> None:
        async with self._writing:
            if self._token and (screen := self._wanted) and screen != self._shown:
                try:
                    with speaking(self.language):
                        await self._token.edit_original_response(**plain(screen))
                    self._shown = screen
                except replies.DISCORD_FAILURES as error:
                    log.info("Could not edit a DM: %s", error)


class PlayedDms:
    def __init__(self, post: Post, live: LiveTable) -> None:
        self._post, self._live = post, live
        self._open: dict[int, _PlayedDm] = {}  # by player

    async def answer(
        self, interaction: discord.Interaction, question: Question, notice: str, language: str = DEFAULT
    ) -> None:
        assert interaction.message is not None
        player, dm = interaction.user.id, self._open.get(interaction.user.id)
        if dm is None or dm.question != question:
            dm = _PlayedDm(self._post, question, interaction.message.content)
        if question.is_unsettled(self._live.view(player)):
            self._open[player] = dm
        dm.language = language
        dm.follow(self._live, player, notice)
        await dm.answer(interaction)

    def follow(self, player: int) -> None:
        if dm := self._open.get(player):
            dm.follow(self._live, player)
            if not dm.question.is_unsettled(self._live.view(player)):
                del self._open[player]

    def refresh(self) -> None:
        for player in list(self._open):
            self.follow(player)

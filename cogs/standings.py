"""/leaderboard and /stats."""

from contextlib import suppress
from functools import partial

import discord
from discord import app_commands
from discord.ext import commands

from bot.bank import Bank
from bot.delivery import replies
from bot.delivery.readers import asker_language, public_language
from bot.delivery.roll_call import RollCall
from bot.game.words import msg
from bot.store.boards import Board
from bot.store.database import reading_aside
from bot.store.periods import Measure, Period
from bot.ui.bank.boards import MOST_ON_A_PODIUM, board_screen, season_screen
from bot.ui.bank.stats import stats_screen
from bot.ui.language import speaking
from bot.ui.routes import BoardPage, SeasonPage
from bot.ui.screen import Screen
from cogs.door import guild_of
from cogs.errands import Errands, drawn
from cogs.people import Person, human, known_as, name_of, recognise
from cogs.router import handling


class Standings(commands.Cog):
    def __init__(self, bank: Bank, roll_call: RollCall, errands: Errands | None = None) -> None:
        self._bank, self._roll_call, self._errands = bank, roll_call, errands or Errands()
        # The page that each person has just been shown, while it may still need correcting.
        self._showing: dict[tuple[int, int], int] = {}
        self.routes = handling(BoardPage, self._turn_page) | handling(SeasonPage, self._turn_season)

    @app_commands.command(description=msg("Who is ahead in this server"))
    @app_commands.guild_only()
    @app_commands.describe(
        by=msg("What to rank by; chips unless you say"),
        period=msg("All time unless you say. Today is in the server's time zone; weeks and months are UTC"),
        season=msg("A season's number, to see its podiums once it has ended"),
    )
    async def leaderboard(
        self,
        interaction: discord.Interaction,
        by: Measure = "chips",
        period: Period = "all",
        season: int | None = None,
    ) -> None:
        if season is None:
            await self._show(interaction, by, period, 1)
        elif season == await self._bank.boards.current_season(guild_of(interaction)):
            await self._show(interaction, by, "season", 1)
        else:
            with speaking(await public_language(self._bank, interaction)):
                await replies.answer(interaction, await self._season(interaction, season), public=True)

    async def _turn_page(self, interaction: discord.Interaction, click: BoardPage) -> None:
        # Anybody else gets a private copy with their own rank, and the asker's page stays put.
        theirs = click.asker == interaction.user.id
        await self._show(interaction, click.measure, click.period, click.page, replace=theirs)

    async def _show(
        self,
        interaction: discord.Interaction,
        measure: Measure,
        period: Period,
        page: int,
        *,
        replace: bool = False,
    ) -> None:
        public = interaction.message is None or (replace and not replies.is_on_private_message(interaction))
        reader = public_language if public else asker_language
        with speaking(await reader(self._bank, interaction)):
            await self._show_and_correct(interaction, measure, period, page, replace=replace)

    async def _show_and_correct(
        self, interaction: discord.Interaction, measure: Measure, period: Period, page: int, *, replace: bool
    ) -> None:
        guild_id, asker = guild_of(interaction), interaction.user
        read = partial(self._bank.boards.page, guild_id, measure, period, page=page, asker=asker.id)
        key = guild_id, asker.id
        self._showing[key] = interaction.id
        try:
            await recognise(self._bank, interaction)
            async with self._errands.look_up(interaction):
                board = await read()
                screen = await self._board(interaction, board)
            if replace:
                await replies.update(interaction, screen)
            else:
                await replies.answer(interaction, screen, public=interaction.message is None)
            if interaction.guild:
                with reading_aside():
                    checked = await self._roll_call.check(interaction.guild, read)
                    corrected = await self._board(interaction, checked) if checked else screen
                if corrected != screen and self._showing.get(key) == interaction.id:
                    with suppress(discord.NotFound):  # deleted or dismissed
                        await replies.update(interaction, corrected)
        finally:
            if self._showing.get(key) == interaction.id:
                del self._showing[key]

    async def _board(self, interaction: discord.Interaction, board: Board) -> Screen:
        board, name = await self._bank.boards.named(guild_of(interaction), board, known_as(interaction.user))
        return board_screen(board, interaction.user.id, name)

    async def _turn_season(self, interaction: discord.Interaction, click: SeasonPage) -> None:
        reply = replies.update if replies.is_on_private_message(interaction) else replies.answer
        await reply(interaction, await self._season(interaction, click.number))

    async def _season(self, interaction: discord.Interaction, number: int) -> Screen:
        guild_id, boards = guild_of(interaction), self._bank.boards
        asker = interaction.user.id
        async with self._errands.look_up(interaction):
            season = await boards.past_season(guild_id, number, most=MOST_ON_A_PODIUM, asker=asker)
        return season_screen(season, await boards.current_season(guild_id) - 1, asker=asker)

    @app_commands.command(description=msg("Results, habits and luck"))
    @app_commands.guild_only()
    @app_commands.describe(player=msg("Whose stats; yours unless you say"))
    async def stats(self, interaction: discord.Interaction, player: Person | None = None) -> None:
        person = human(player or interaction.user)
        await recognise(self._bank, interaction)
        async with self._errands.look_up(interaction):
            found = await self._bank.accounts.stats(guild_id := guild_of(interaction), person.id)
            name = await name_of(self._bank, interaction, person)
            screen = await drawn(guild_id, stats_screen(name, found))
        await replies.answer(interaction, screen)

"""The buttons of the greeting and of `/guts help`, and the lesson that one of them begins."""

from dataclasses import replace

import discord

from bot import workers
from bot.dealer.lesson import HANDS, lesson_view
from bot.dealer.planner import Planner
from bot.delivery import replies
from bot.delivery.permissions import as_allowed
from bot.game.errors import Refusal
from bot.game.setup import Setup
from bot.strategy.coach import advise
from bot.ui import lesson
from bot.ui.routes import OUT_OF_DATE, Begin, LessonPage
from bot.ui.screen import Screen
from cogs.door import guild_of
from cogs.opening import Opener
from cogs.private_clicks import PrivateClicks, joining
from cogs.router import handling

USUAL_OPPONENTS = 3


class WelcomeClicks:
    def __init__(self, planner: Planner, opener: Opener, private: PrivateClicks) -> None:
        self._planner, self._opener, self._private = planner, opener, private
        self.routes = handling(Begin, self._begin) | handling(LessonPage, self._turn_lesson)

    async def _begin(self, interaction: discord.Interaction, click: Begin) -> None:
        guild_id = guild_of(interaction)
        if click.what == "lesson":
            await replies.answer(interaction, await self._lesson(interaction, LessonPage(1)))
        elif click.what == "table":
            await self._opener.open(interaction, await self._planner.plan(guild_id, Setup()))
        else:
            plan = await self._planner.plan(guild_id, Setup(), for_chips=False)
            opponents = min(USUAL_OPPONENTS, plan.rules.most_seats - 1)
            await self._private.start(interaction, replace(plan, opponents=opponents, coach=True))

    async def _turn_lesson(self, interaction: discord.Interaction, page: LessonPage) -> None:
        if not 1 <= page.hand <= len(HANDS) or len(page.choices) not in (page.hand - 1, page.hand):
            raise Refusal(OUT_OF_DATE)
        await replies.update(interaction, await self._lesson(interaction, page))

    async def _lesson(self, interaction: discord.Interaction, page: LessonPage) -> Screen:
        seen = lesson_view(joining(interaction), page.hand, page.choices)
        if seen.phase == "result":
            return as_allowed(interaction, lesson.outcome(seen, page))
        async with self._private.turn(interaction):
            advice = await workers.practice.run(guild_of(interaction), advise, seen)
        return as_allowed(interaction, lesson.question(seen, page, advice))

"""Starting a private practice, and its buttons, menus and forms."""

from contextlib import AbstractAsyncContextManager
from typing import cast

import discord

from bot import workers
from bot.dealer.private import PrivatePractice, PrivatePractices
from bot.dealer.stored import Plan
from bot.delivery import notices, replies
from bot.delivery.permissions import as_allowed
from bot.game.errors import Refusal
from bot.game.moves import Move, Verb
from bot.game.words import msg
from bot.strategy.coach import advise, review
from bot.strategy.planner import CARD_VERBS
from bot.ui import private
from bot.ui.language import translate
from bot.ui.routes import OUT_OF_DATE, PrivateAction
from bot.ui.rules import rules_screen
from bot.ui.screen import Screen
from cogs.clicks import clicked_move
from cogs.door import guild_of
from cogs.errands import Limit, Line
from cogs.router import handling

WAITING, WAITING_A_SERVER, WAITING_A_PERSON = 200, 30, 5  # clicks, for the computers and the coach to think


def joining(interaction: discord.Interaction) -> Move:
    user = interaction.user
    return Move("join", user.id, text=user.display_name, username=user.name)


def _limit(most: int) -> Limit:
    return Limit(most, msg("{most} practice moves are waiting already. Try again in a moment.", most=most))


class PrivateClicks:
    def __init__(self, practices: PrivatePractices) -> None:
        self._practices = practices
        self._line = Line(_limit(WAITING_A_PERSON), _limit(WAITING_A_SERVER), _limit(WAITING))
        self.routes = handling(PrivateAction, self._click)

    def turn(self, interaction: discord.Interaction) -> AbstractAsyncContextManager[None]:
        """One at a time in a server, which also keeps two clicks on one practice apart. Answer after it."""
        return self._line.turn(interaction.user.id, guild_of(interaction))

    async def start(self, interaction: discord.Interaction, plan: Plan) -> None:
        async with self.turn(interaction):
            practice = await self._practices.start(
                guild_of(interaction), interaction.id, plan, joining(interaction)
            )
            screen = await _screen(practice)
        reply = replies.update if replies.is_on_private_message(interaction) else replies.answer
        await reply(interaction, as_allowed(interaction, screen))

    async def _click(self, interaction: discord.Interaction, click: PrivateAction) -> None:
        practice = self._practices.find(interaction.user.id, click.table_id)
        if practice is None:
            return await replies.update(interaction, private.DROPPED)
        seen = practice.view()
        if click.action == "rules":
            await replies.answer(interaction, rules_screen(seen.rules, seen.stakes))
        elif click.action == "ask-bid" and click.step == seen.step and "bid" in seen.verbs:
            await replies.ask(interaction, private.bid_form(seen))  # at once, since a form cannot be deferred
        else:
            async with self.turn(interaction):
                screen = await self._play(interaction, practice, click)
            await replies.update(interaction, as_allowed(interaction, screen))
        return None

    async def _play(
        self, interaction: discord.Interaction, practice: PrivatePractice, click: PrivateAction
    ) -> Screen:
        seen, player = practice.view(), interaction.user.id
        if (
            click.step != seen.step or seen.seat is None
        ):  # a second tap, which should not undo the first's answer
            return await _screen(practice)
        if click.action == "take":
            return await _screen(practice, taking=True)
        try:
            if click.action in CARD_VERBS:
                await practice.play(
                    clicked_move(interaction, cast(Verb, click.action), click.step, click.detail)
                )
            elif click.action == "next" and seen.phase == "result":
                await practice.move_on()
            elif click.action == "leave" and not seen.in_play:
                await practice.play(Move("leave", player))
                self._practices.end(practice)
            else:
                raise Refusal(OUT_OF_DATE)
        except Refusal as refusal:
            return await _screen(practice, translate(notices.refused(refusal)))
        return await _screen(practice)


async def _screen(practice: PrivatePractice, notice: str = "", *, taking: bool = False) -> Screen:
    seen = practice.view()
    if seen.seat is None:
        net = next(guest.net for guest in seen.guests if guest.player == seen.host)
        return private.finished(seen, review(practice.notebook, seen.host, net) if seen.coach else None)
    advice = await workers.practice.run(practice.guild_id, advise, seen) if seen.coach else None
    return private.practice_screen(seen, notice, advice, taking=taking, now=practice.chance.clock())

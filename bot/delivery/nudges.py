"""The one message that pings: a nudge to whoever is holding the table up."""

from contextlib import suppress

import discord

from bot.dealer.chores import Chore
from bot.dealer.live import LiveTable
from bot.delivery.limiter import Urgency
from bot.delivery.post import Post
from bot.delivery.replies import DISCORD_FAILURES
from bot.game.view import View
from bot.ui import public

WHEN_LEFT = 1 / 3  # of the timer
LEAST_SECONDS_LEFT = 3  # with less, a ping comes too late to help


class Nudges:
    def __init__(self, post: Post, live: LiveTable) -> None:
        self._post, self._live = post, live
        self._chore = Chore(post.crew, self._nudge)
        self._hand = 0
        self._nudged: set[int] = set()  # in that hand

    def refresh(self) -> None:
        self._chore.cancel()
        live = self._live
        if live.deadline and self._late(view := live.view()):
            left = view.stakes.timer * WHEN_LEFT
            if left >= LEAST_SECONDS_LEFT:
                self._chore.within(live.deadline - left - self._post.clock())

    def _late(self, view: View) -> list[int]:
        people = [seat for seat in view.seats if seat.character is None]
        if view.phase != "hand" or view.hand is None or len(people) < 2:
            return []
        if view.hand.number != self._hand:
            self._hand, self._nudged = view.hand.number, set()
        return [player for player in view.hand.awaited if player > 0 and player not in self._nudged]

    async def _nudge(self) -> None:
        live, beat = self._live, self._live.beat
        async with self._post.limiter.turn(Urgency.DEAL, lambda: live.beat == beat) as granted:
            if not (granted and live.deadline and (late := self._late(live.view()))):
                return
            self._nudged.update(late)
            pings = discord.AllowedMentions(
                everyone=False, roles=False, users=list(map(discord.Object, late))
            )
            with suppress(*DISCORD_FAILURES):
                await self._post.client.get_partial_messageable(live.channel_id).send(
                    public.nudge(late, live.deadline - self._post.clock()),
                    allowed_mentions=pings,
                    nonce=f"{live.id:x}-{beat:x}",
                )

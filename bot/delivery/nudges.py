"""The one message that pings: a nudge to whoever is holding the table up."""

from contextlib import suppress

import discord

from bot.dealer.chores import Chore
from bot.dealer.live import LiveTable
from bot.delivery.limiter import Urgency
from bot.delivery.notes import Notes
from bot.delivery.post import Post
from bot.delivery.readers import table_language
from bot.delivery.replies import DISCORD_FAILURES
from bot.game.view import View
from bot.ui import public
from bot.ui.language import speaking, translate

WHEN_LEFT = 1 / 3  # of the timer
LEAST_SECONDS_LEFT = 3  # with less, a ping comes too late to help
DELETE_WAIT_SECONDS = 30


class Nudges:
    def __init__(self, post: Post, live: LiveTable, notes: Notes | None = None) -> None:
        self._post, self._live, self._notes = post, live, notes or Notes()
        self._chore = Chore(post.crew, self._nudge)
        self._hand = 0
        self._nudged: set[int] = set()  # in that hand
        self._posted: list[tuple[int, discord.Message]] = []  # each with its scene

    def refresh(self) -> None:
        self._chore.cancel()
        live = self._live
        if live.deadline and self._late(view := live.view()):
            left = view.stakes.timer * WHEN_LEFT
            if left >= LEAST_SECONDS_LEFT:
                self._chore.within(live.deadline - left - self._post.clock())

    def clear_from_under(self, table_message_id: int) -> None:
        """A table that stays in place would be pushed out of view by the nudges of its past scenes."""
        for scene, message in self._posted:
            if scene != self._live.scene and message.id > table_message_id:
                self._post.crew.start(self._delete(message))
        self._posted = [posted for posted in self._posted if posted[0] == self._live.scene]

    async def _delete(self, message: discord.PartialMessage) -> None:
        async with self._post.limiter.turn_within(Urgency.DM, DELETE_WAIT_SECONDS) as granted:
            if granted:
                with suppress(*DISCORD_FAILURES):
                    await message.delete()

    def _late(self, view: View) -> list[int]:
        people = [seat for seat in view.seats if seat.character is None]
        if len(people) < 2:
            return []
        if view.phase == "choosing" and view.chooser:  # which is the start of the next hand
            hand, awaited = self._live.hands_dealt + 1, [view.chooser]
        elif view.phase == "hand" and view.hand:
            hand, awaited = view.hand.number, list(view.hand.awaited)
        else:
            return []
        if hand != self._hand:
            self._hand, self._nudged = hand, set()
        return [p for p in awaited if view.is_person(p) and p not in self._nudged]

    async def _nudge(self) -> None:
        live, beat, scene = self._live, self._live.beat, self._live.scene
        language = await table_language(self._post.bank, live, self._notes)
        async with self._post.limiter.turn(Urgency.DEAL, lambda: live.beat == beat) as granted:
            if not (granted and live.deadline and (late := self._late(live.view()))):
                return
            self._nudged.update(late)
            pings = discord.AllowedMentions(
                everyone=False, roles=False, users=list(map(discord.Object, late))
            )
            with suppress(*DISCORD_FAILURES), speaking(language):
                message = await self._post.client.get_partial_messageable(live.channel_id).send(
                    translate(public.nudge(late, live.deadline - self._post.clock())),
                    allowed_mentions=pings,
                    nonce=f"{live.id:x}-{beat:x}",
                )
                self._posted.append((scene, message))

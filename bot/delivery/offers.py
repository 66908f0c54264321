"""Mentions whoever a seat is held for, once, and deletes that message when the hold ends."""

import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress

import discord

from bot.dealer.chores import Chore
from bot.dealer.live import LiveTable
from bot.delivery.limiter import Urgency
from bot.delivery.notes import Notes
from bot.delivery.parcel import nonce_for, plain
from bot.delivery.post import Post
from bot.delivery.readers import table_language
from bot.delivery.replies import DISCORD_FAILURES
from bot.delivery.retries import Failure
from bot.ui.language import speaking
from bot.ui.waiting_list import offer

log = logging.getLogger(__name__)

RETRY_SECONDS = 5
DELETE_WAIT_SECONDS = 30


class Offers:
    def __init__(
        self, post: Post, live: LiveTable, notes: Notes, save_notes: Callable[[], Awaitable[None]]
    ) -> None:
        self._post, self._live, self._notes, self._save_notes = post, live, notes, save_notes
        self._chore = Chore(post.crew, self._catch_up)

    def refresh(self) -> None:
        if set(self._held()) != set(self._notes.offers):
            self._chore.now()

    def _held(self) -> list[int]:
        line = self._live.view().line if self._live.open else ()
        return [waiter.player for waiter in line if waiter.held_since is not None]

    async def _catch_up(self) -> None:
        offers = self._notes.offers
        for player in [player for player in offers if player not in self._held()]:
            self._post.crew.start(self._delete(offers.pop(player)))
            self._notes.offers_ended += 1
            await self._save()
        for player in self._held():
            if player not in offers:
                await self._offer(player)
        if any(player not in self._held() for player in offers):  # it ended while its message was on the way
            self._chore.now()

    async def _offer(self, player: int) -> None:
        live, notes = self._live, self._notes
        with speaking(await table_language(self._post.bank, live, notes)):
            message = plain(offer(live.view(), player))
        message["allowed_mentions"] = discord.AllowedMentions(
            everyone=False, roles=False, users=[discord.Object(player)]
        )
        nonce = nonce_for("seat", live.id, player, notes.offers_ended)
        async with self._post.limiter.turn(Urgency.DEAL, lambda: player in self._held()) as granted:
            if not granted:
                return
            try:
                notes.offers[player] = (await self._channel.send(**message, nonce=nonce)).id
            except DISCORD_FAILURES as error:
                log.warning("Table %s could not offer a seat: %s", live.id, error)
                if Failure.of(error).is_passing:
                    self._chore.within(RETRY_SECONDS)
                    return
                notes.offers[player] = 0  # refusals count toward a ban
        await self._save()

    async def _delete(self, message_id: int) -> None:
        if not message_id:
            return
        async with self._post.limiter.turn_within(Urgency.DM, DELETE_WAIT_SECONDS) as granted:
            if granted:
                with suppress(*DISCORD_FAILURES):
                    await self._channel.get_partial_message(message_id).delete()

    async def _save(self) -> None:
        if self._live.open:
            await self._save_notes()

    @property
    def _channel(self) -> discord.PartialMessageable:
        return self._post.client.get_partial_messageable(self._live.channel_id)

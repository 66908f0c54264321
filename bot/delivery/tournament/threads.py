"""The thread of one table number, kept from round to round, and the call to its players."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from typing import Final

import discord

from bot.dealer.chores import Chore
from bot.dealer.dealer import Dealer
from bot.dealer.live_tournament import LiveTournament
from bot.delivery.channel import Channel
from bot.delivery.limiter import Urgency
from bot.delivery.parcel import nonce_for
from bot.delivery.post import Post
from bot.delivery.readers import server_language
from bot.delivery.replies import DISCORD_FAILURES
from bot.delivery.retries import Failure, Streak, seconds_before_retry
from bot.delivery.tournament.notes import KeptNotes
from bot.game.errors import Refusal
from bot.game.tournament.engine import Move
from bot.game.tournament.state import Drawn
from bot.store.errors import StoreError
from bot.ui.language import speaking
from bot.ui.tournament import calls

log = logging.getLogger(__name__)

GIVE_UP_SECONDS = 120  # for an admin to mend a permission, while the other tables wait
ARCHIVE_MINUTES: Final = 60
NEWS_THREAD: Final = 10
PUBLIC_THREAD: Final = 11
MOST_REPLACED = 2  # for one table in one round, so that a lost permission cannot fill a channel with threads


class TableThread:
    def __init__(
        self,
        post: Post,
        dealer: Dealer,
        live: LiveTournament,
        kept: KeptNotes,
        number: int,
        in_turn: asyncio.Lock,
        on_change: Callable[[], None],
    ) -> None:
        """`in_turn` is shared, so that threads are made in order and only one takes room in the limiter."""
        self._post, self._dealer, self._live, self._kept = post, dealer, live, kept
        self._number, self._in_turn, self._on_change = number, in_turn, on_change
        self._chore = Chore(post.crew, self._open_or_wait)
        self._failures, self._replaced = Streak(), 0

    @property
    def is_refused(self) -> bool:
        return len(self._failures) > 1 and not self._failures.failures[-1].is_passing

    def refresh(self) -> None:
        if not self._failures:  # or else it has a time to try again
            self._chore.now()

    async def _open_or_wait(self) -> None:
        live = self._live
        try:
            if drawn := next((one for one in live.tables_to_open if one.number == self._number), None):
                await self._open_or_give_up(drawn)
        except Exception as error:
            expected = isinstance(error, (*DISCORD_FAILURES, StoreError, Refusal))
            log.warning(
                "Tournament %s cannot open table %s: %s", live.id, self._number, error, exc_info=not expected
            )
            self._failures = self._failures.after(Failure.of(error), self._post.clock())
            self._chore.within(seconds_before_retry(len(self._failures)))
        else:
            self._failures, self._replaced = Streak(), 0
        self._on_change()

    async def _open_or_give_up(self, drawn: Drawn) -> None:
        live, notes = self._live, self._kept.notes
        if not self.is_refused or self._post.clock() - self._failures.since < GIVE_UP_SECONDS:
            with speaking(await server_language(self._post.bank, live.guild_id, notes.opened_in)):
                await self._open(drawn)
        elif notes.called:
            await live.skip_table(drawn)
        else:  # no table has opened, so the later rounds would fare no better
            notes.no_threads = True
            await self._kept.save()
            with suppress(Refusal):  # another table gave up first
                await live.move(Move("cancel"))

    async def _open(self, drawn: Drawn) -> None:
        """The call comes first, since it wakes an archived thread and finds out a deleted or locked one."""
        live, notes = self._live, self._kept.notes
        thread_id = notes.threads.get(self._number)
        if thread_id is None or self._dealer.in_channel(live.guild_id, thread_id):
            thread_id = notes.threads[self._number] = await self._new_thread()
            await self._kept.save()
        if notes.called.get(thread_id) != live.state.round:
            await self._call(drawn, thread_id)
        await live.open_table(drawn, thread_id)

    async def _call(self, drawn: Drawn, thread_id: int) -> None:
        state, notes = self._live.state, self._kept.notes
        thread = Channel(self._post, self._live.guild_id, thread_id)
        try:
            await thread.mention(
                calls.call_to_table(state, drawn), drawn.players, nonce_for(drawn.id, thread_id)
            )
        except DISCORD_FAILURES as error:
            if not Failure.of(error).is_passing and self._replaced < MOST_REPLACED:
                self._replaced += 1
                del notes.threads[self._number]
            raise
        notes.called[thread_id] = state.round
        await self._kept.save()

    async def _new_thread(self) -> int:
        """By id, since after a restart the channel may not be in the cache yet."""
        client, live = self._post.client, self._live
        home = client.get_channel(live.channel_id)
        news = isinstance(home, discord.TextChannel) and home.is_news()
        # Discord may have refused the host's words.
        name = calls.thread_name("" if self._failures.count(400) else live.state.terms.name, self._number)
        async with self._in_turn, self._post.limiter.turn(Urgency.DEAL):
            made = await client.http.start_thread_without_message(
                live.channel_id,
                name=name,
                auto_archive_duration=ARCHIVE_MINUTES,
                type=NEWS_THREAD if news else PUBLIC_THREAD,
            )
        return int(made["id"])

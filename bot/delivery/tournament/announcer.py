"""Keeps all that is shown of one tournament up with it."""

import asyncio
import logging

from bot.dealer.chores import Chore
from bot.dealer.dealer import Dealer
from bot.dealer.live_tournament import LiveTournament
from bot.delivery.champions import Champions
from bot.delivery.channel import Channel
from bot.delivery.pings import Pings
from bot.delivery.post import Post
from bot.delivery.readers import server_language
from bot.delivery.replies import DISCORD_FAILURES
from bot.delivery.retries import GIVE_UP_SECONDS, Failure, Streak, seconds_before_retry
from bot.delivery.tournament.message import TournamentMessage
from bot.delivery.tournament.notes import KeptNotes
from bot.delivery.tournament.notices import Notices
from bot.delivery.tournament.threads import TableThread
from bot.store.errors import StoreError
from bot.ui.language import speaking

log = logging.getLogger(__name__)

# Discord announces each new thread in the channel, so a round's standings wait, to come under those.
TABLES_FIRST_SECONDS = 20
READY_SECONDS = 1


class Announcer:
    """Each thread has a chore of its own, so that no table waits for the channel's messages."""

    def __init__(
        self, post: Post, dealer: Dealer, live: LiveTournament, pings: Pings, champions: Champions
    ) -> None:
        self._post, self._dealer, self.live, self._champions = post, dealer, live, champions
        self._kept, channel = KeptNotes(live), Channel(post, live.guild_id, live.channel_id)
        self.notes = self._kept.notes
        self.message = TournamentMessage(post, live, self._kept, channel, self._lacks_threads)
        self._notices = Notices(post, live, self._kept, channel, pings)
        self._threads: dict[int, TableThread] = {}
        self._making_thread = asyncio.Lock()
        self._chore = Chore(post.crew, self._show_or_wait)
        self._failures = Streak()
        self._round, self._round_began = 0, 0.0

    def refresh(self) -> None:
        live = self.live
        if live.state.round != self._round:
            self._round, self._round_began = live.state.round, self._post.clock()
        for drawn in live.tables_to_open:
            if drawn.number not in self._threads:
                self._threads[drawn.number] = TableThread(
                    self._post,
                    self._dealer,
                    live,
                    self._kept,
                    drawn.number,
                    self._making_thread,
                    self._show_soon,
                )
            self._threads[drawn.number].refresh()
        self._show_soon()

    def _lacks_threads(self) -> bool:
        return any(thread.is_refused for thread in self._threads.values())

    def _show_soon(self) -> None:
        if not self._failures:  # or else it has a time to try again
            self._chore.now()

    async def _show_or_wait(self) -> None:
        live = self.live
        if live.retired:
            return
        if not self._post.client.is_ready():  # roles are unknown until then
            self._chore.within(READY_SECONDS)
            return
        try:
            with speaking(await server_language(self._post.bank, live.guild_id, self.notes.opened_in)):
                await self._show()
            self._failures = Streak()
        except Exception as error:
            expected = isinstance(error, (*DISCORD_FAILURES, StoreError))
            log.warning("Tournament %s cannot be shown: %s", live.id, error, exc_info=not expected)
            self._failures = self._failures.after(Failure.of(error), self._post.clock())
            self._chore.within(seconds_before_retry(len(self._failures)))
            if self._is_hopeless():
                await (live.abandon() if live.open else self._finish())

    def _is_hopeless(self) -> bool:
        """An outage never ends a tournament, though in the end it does cost one its last message."""
        now, failures = self._post.clock(), self._failures
        if failures.failures[-1].is_passing:
            return not self.live.open and now - failures.since >= GIVE_UP_SECONDS
        return failures.is_final(now, ever_shown=self.notes.message_id > 0)

    async def _show(self) -> None:
        live, message = self.live, self.message
        if message.is_behind:
            if (wait := self._seconds_for_tables()) > 0:
                return self._chore.within(wait)
            await self._notices.place_knock_outs()
            await message.post()
        if link := message.link:
            await self._notices.ping(link)
            await self._notices.remind(link)
        await message.tidy()
        if message.is_behind:  # it moved on meanwhile
            return self._chore.now()
        if not live.open:
            return await self._finish()
        if (wait := message.seconds_to_next_edit()) > 0:
            return self._chore.within(wait)
        await message.edit()
        return self._chore.now() if message.is_behind else None

    def _seconds_for_tables(self) -> float:
        live = self.live
        if (
            not live.open
            or self._lacks_threads()
            or all(self._dealer.find(drawn.id) for drawn in live.state.in_play)
        ):
            return 0
        return self._round_began + TABLES_FIRST_SECONDS - self._post.clock()

    async def _finish(self) -> None:
        """The role moves first, so that a kill repeats that."""
        await self._champions.update(self.live.guild_id)
        await self.live.retire()

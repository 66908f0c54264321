"""All the tournaments of this process: creating, finding, waking and recovering them."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Protocol

from bot.dealer.chores import Chore, Crew
from bot.dealer.dealer import Dealer
from bot.dealer.live import RETRY_SECONDS, LiveTable
from bot.dealer.live_tournament import LiveTournament
from bot.dealer.stored import SavedTournament, Unreadable, read
from bot.dealer.weekly import sequel_of
from bot.game import moves
from bot.game.errors import Refusal
from bot.game.tournament.engine import OVER, Change, Move, has_sequel, wake_at
from bot.game.tournament.state import Terms, Tournament, Weekly
from bot.game.tournament.terms import check_terms
from bot.game.words import msg
from bot.store.errors import StoreError
from bot.store.tournaments import TournamentRow

log = logging.getLogger(__name__)

MOST_IN_A_SERVER = 10
MOST_FOR_A_HOST = 3  # not counting weekly ones, which few may create
LONGEST_SLEEP_SECONDS = 300  # a timer does not follow the clock through a suspend or a correction


class TournamentListener(Protocol):
    def tournament_changed(self, live: LiveTournament) -> None:
        """It may have a new state, new standings or tables to open, or be retired. Must not block."""


class Tournaments:
    def __init__(
        self,
        dealer: Dealer,
        listener: TournamentListener,
        owns: Callable[[int], bool] = lambda guild_id: True,
    ) -> None:
        self._dealer, self._room, self._listener, self._owns = dealer, dealer.room, listener, owns
        self._live: dict[int, LiveTournament] = {}
        self._creating: dict[int, LiveTournament] = {}  # so that two at once cannot both pass a limit
        self._loaded = False  # until then, every table would seem to have lost its tournament
        self._crew = Crew()
        self._timer = Chore(self._crew, self._wake)
        self._recovery = Chore(self._crew, self._recover)
        self._calling_off = Chore(self._crew, self._call_off_tables)
        dealer.watch(self)

    def unfinished(self, guild_id: int | None = None) -> list[LiveTournament]:
        """Signing up or being played."""
        return [live for live in self._live.values() if guild_id in (None, live.guild_id) and live.open]

    def get(self, guild_id: int, tournament_id: int) -> LiveTournament:
        live = self._live.get(tournament_id)
        if live is None or live.guild_id != guild_id:
            raise Refusal(OVER)
        return live

    async def create(
        self,
        guild_id: int,
        channel_id: int,
        tournament_id: int,
        host: int,
        terms: Terms,
        starts_at: float | None = None,
        weekly_in: str | None = None,
    ) -> LiveTournament:
        """`weekly_in` is the timezone of a weekly series."""
        check_terms(terms, (await self._room.bank.policy(guild_id)).highest_buy_in)
        weekly = None
        if weekly_in is not None:
            if starts_at is None:
                raise Refusal(msg("A weekly tournament needs a start time, such as `when:friday 20:00`."))
            weekly = Weekly(weekly_in, starts_at)
        now = self._room.chance.clock()
        tournament = Tournament(tournament_id, host, terms, now, now, starts_at, weekly)
        self._check_limits(guild_id, tournament)
        return await self._save_new(guild_id, channel_id, tournament)

    async def create_sequel(self, live: LiveTournament) -> None:
        """It takes the place of the one before, so no limit refuses it."""
        if not has_sequel(live.state):
            return
        highest_fee = (await self._room.bank.policy(live.guild_id)).highest_buy_in
        sequel = sequel_of(live.state, self._room.chance.clock())
        if highest_fee and sequel.terms.fee > highest_fee:
            sequel = replace(sequel, terms=replace(sequel.terms, fee=highest_fee))
        if not await self._room.store.tournaments.get(live.guild_id, sequel.id):
            created = await self._save_new(live.guild_id, live.channel_id, sequel)
            if live.held:
                created.hold()

    def _check_limits(self, guild_id: int, new: Tournament) -> None:
        """One that is over counts until it is retired, or creating and cancelling could pile them up."""
        here = [live.state for live in (self._live | self._creating).values() if live.guild_id == guild_id]
        if len(here) >= MOST_IN_A_SERVER:
            raise Refusal(
                msg(
                    "This server is at its limit of {most} tournaments. Wait for one to end, or cancel one.",
                    most=MOST_IN_A_SERVER,
                )
            )
        hosted = [other for other in here if other.host == new.host and not other.weekly]
        if len(hosted) >= MOST_FOR_A_HOST and not new.weekly:
            raise Refusal(
                msg(
                    "You're at your limit of {most} tournaments. Wait for one to end, or cancel one.",
                    most=MOST_FOR_A_HOST,
                )
            )

    async def _save_new(self, guild_id: int, channel_id: int, tournament: Tournament) -> LiveTournament:
        row = TournamentRow(tournament.id, guild_id, channel_id, -1, "", True)
        live = self._creating[row.id] = LiveTournament(self._dealer, self._crew, self, row, tournament)
        try:
            await live.commit(Change(tournament))
        except StoreError:
            self._recovery.within(RETRY_SECONDS)
            raise
        finally:
            self._creating.pop(row.id, None)
        return live

    def tournament_changed(self, live: LiveTournament) -> None:
        if live.retired:
            self._live.pop(live.id, None)
        else:
            self._live[live.id] = live
        if (due := wake_at(live.state)) is not None and not live.held:
            self._sleep(due - self._room.chance.clock())
        if not live.open:
            self._calling_off.now()
        self._listener.tournament_changed(live)

    def changed(self, live: LiveTable) -> None:
        if live.tournament and (tournament := self._live.get(live.tournament.id)):
            tournament.table_changed(live)
        if self._has_no_tournament(live):
            self._calling_off.now()

    def _has_no_tournament(self, table: LiveTable) -> bool:
        """Whether it is still open, though its tournament was cancelled."""
        if table.tournament is None or not table.open:
            return False
        tournament = self._live.get(table.tournament.id)
        return not tournament.open if tournament else self._loaded

    async def _call_off_tables(self) -> None:
        for table in filter(self._has_no_tournament, self._dealer.tables()):
            try:
                with suppress(Refusal):  # it closed first
                    await table.move(moves.Move("call-off"))
            except StoreError:
                self._calling_off.within(RETRY_SECONDS)

    def _sleep(self, seconds: float) -> None:
        """Unless the timer is due sooner."""
        self._timer.within(min(seconds, LONGEST_SLEEP_SECONDS))

    async def _wake(self) -> None:
        now, due = self._room.chance.clock(), []
        for live in self._live.values():
            if (at := wake_at(live.state)) is None or live.held:
                continue
            if at <= now:
                due.append(live)
            else:
                self._sleep(at - now)
        if due:
            self._sleep(RETRY_SECONDS)  # for any that cannot move yet
            await asyncio.gather(*map(self._time_is_up, due))

    async def _time_is_up(self, live: LiveTournament) -> None:
        try:
            if await self._room.hears(live.guild_id) and not live.held:
                with suppress(Refusal):  # it was cancelled first
                    await live.move(Move("time"))
        except StoreError as error:
            log.error("Tournament %s waits for the bank: %s", live.id, error)

    async def load(self) -> list[LiveTournament]:
        """After the dealer's tables, take up the stored ones that are not in memory. Each is held."""
        found, unreadable = [], []
        known = set(self._live)  # one of these may retire while the rows are read
        rows = await self._room.store.tournaments.unfinished()
        known |= {*self._live, *self._creating}
        for row in rows:
            if row.id in known or not self._owns(row.guild_id):
                continue
            try:
                state = read(SavedTournament, row.state).tournament
            except Unreadable as error:
                log.error("Tournament %s is unreadable (%s). Cancelling it, with refunds.", row.id, error)
                unreadable.append(row)
            else:
                live = self._live[row.id] = LiveTournament(self._dealer, self._crew, self, row, state)
                live.hold()
                found.append(live)
        for row in unreadable:
            try:
                await self._room.store.tournaments.refund(
                    row.guild_id, row.id, int(self._room.chance.clock())
                )
            except StoreError as error:
                log.error("Tournament %s could not be cancelled yet: %s", row.id, error)
                self._recovery.within(RETRY_SECONDS)
        self._loaded = True
        self._calling_off.now()
        return found

    async def _recover(self) -> None:
        """Look for one whose creation was reported as failed, but was committed."""
        try:
            for live in await self.load():
                live.resume()
        except StoreError:
            self._recovery.within(RETRY_SECONDS)

    def hold(self, affects: Callable[[int], bool]) -> None:
        """In the servers that the bot cannot hear."""
        for live in self._live.values():
            if affects(live.guild_id):
                live.hold()

    def resume(self, affects: Callable[[int], bool]) -> None:
        for live in self._live.values():
            if affects(live.guild_id):
                live.resume()

    async def abandon(self, guild_id: int, channel_id: int | None = None) -> None:
        """A channel has gone, or with none, the bot has been removed from the server."""
        for live in self.unfinished(guild_id):
            if channel_id in (None, live.channel_id):
                await live.abandon()

    async def stop(self) -> None:
        """They stay as they are stored, and carry on at the next start."""
        self.hold(lambda guild_id: True)
        for chore in self._timer, self._recovery, self._calling_off:
            chore.cancel()
        await self._crew.stop(grace=2)

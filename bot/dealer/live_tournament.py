"""One tournament: its moves, one at a time and each committed, and keeping up with its tables."""

import asyncio
import logging
import math
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Protocol

from bot.dealer.chores import Chore, Crew
from bot.dealer.dealer import Dealer
from bot.dealer.live import MOST_ATTEMPTS, RETRY_SECONDS, LiveTable
from bot.dealer.stored import SavedTournament, read, write
from bot.dealer.tournament_tables import TournamentTables
from bot.game.errors import Refusal, TooFewChips
from bot.game.moves import Outside
from bot.game.tournament.engine import Change, Move, apply, wake_at
from bot.game.tournament.places import Standing, standings
from bot.game.tournament.state import Drawn, Report, Tournament
from bot.store.errors import Conflict, Overdrawn, StoreError
from bot.store.tournaments import Payment, Placing, TournamentRow

log = logging.getLogger(__name__)


class Owner(Protocol):
    def tournament_changed(self, live: "LiveTournament") -> None: ...

    async def create_sequel(self, live: "LiveTournament") -> None:
        """Next week's sign-up, if one is due and has not been created."""


class LiveTournament:
    def __init__(
        self, dealer: Dealer, crew: Crew, owner: Owner, row: TournamentRow, state: Tournament
    ) -> None:
        self.id, self.guild_id, self.channel_id = row.id, row.guild_id, row.channel_id
        self.state, self.revision = state, row.revision  # a tournament has no secrets
        self.messages = row.messages  # delivery's own notes
        self.held = self.retired = False
        self._dealer, self._room, self._owner = dealer, dealer.room, owner
        self._tables = TournamentTables(dealer, row.guild_id)
        self._lock = asyncio.Lock()
        self._in_doubt = False  # a failed write may have been committed all the same
        self._table_marks: dict[int, tuple[int, int, bool]] = {}
        self._keeping_up = Chore(crew, self._keep_up_in_turn)

    @property
    def open(self) -> bool:
        return self.state.phase != "over" and not self.retired

    def standings(self) -> tuple[Standing, ...]:
        """With the stacks at the tables in play."""
        in_play = self._tables.live(self.state) if self.open else []
        return standings(self.state, [live.report() for live in in_play])

    def table_of(self, player: int) -> LiveTable | None:
        """The one that they were drawn at in this round, from when it opens until it is retired."""
        drawn = self.state.table_of(player)
        return self._dealer.find(drawn.id) if drawn else None

    async def enter(self, player: int, name: str, username: str = "") -> None:
        await self._room.bank.enrol(self.guild_id, player, name, username)
        await self.move(Move("enter", player, name, username))

    async def move(self, move: Move, *, wanted: Callable[[], bool] = lambda: True) -> bool:
        """Returns once the move is durable, and if the bank allows, once the tables have followed it.

        False if, when its turn came, it was not `wanted`.
        """
        async with self._lock:
            try:
                await self._resolve_doubt()
                if not wanted():
                    return False
                await self._make(move)
            except StoreError:
                self._keeping_up.within(RETRY_SECONDS / 2)
                raise
            await self._keep_up_or_retry()
        return True

    async def abandon(self) -> None:
        """Its channel has gone, or can no longer be written in."""
        with suppress(Refusal):  # it was over
            await self.move(Move("abandon"))

    @property
    def tables_to_open(self) -> list[Drawn]:
        """Each needs `open_table` or `skip_table`."""
        waiting = self.open and not self.held and not self.state.stopping
        return self._tables.to_open(self.state) if waiting else []

    async def open_table(self, drawn: Drawn, channel_id: int) -> None:
        """Does nothing unless it is still to open. Refuses a channel that has an open table."""
        try:
            async with self._lock:
                if await self._is_to_open(drawn):
                    await self._tables.open(self.state, drawn, channel_id)
                    if self.held and (live := self._dealer.find(drawn.id)):  # since it began to open
                        live.hold()
        finally:
            self._keeping_up.now()

    async def skip_table(self, drawn: Drawn) -> None:
        """It has nowhere to be shown, so its stacks go on to the next round."""
        try:
            async with self._lock:
                if await self._is_to_open(drawn):
                    await self._make(Move("report", report=Report(drawn.id)))
        finally:
            self._keeping_up.now()

    async def _is_to_open(self, drawn: Drawn) -> bool:
        await self._resolve_doubt()
        return drawn in self.tables_to_open and await self._tables.never_opened(drawn)

    def table_changed(self, live: LiveTable) -> None:
        """Most moves at a table change nothing here."""
        mark = live.scene, len(live.view().seats), live.retired
        before, self._table_marks[live.id] = self._table_marks.get(live.id), mark
        if before is None or not live.open:
            self._keeping_up.now()
        elif mark != before:
            self._owner.tournament_changed(self)

    def hold(self) -> None:
        """Clicks cannot reach the bot, so it neither starts nor opens a table."""
        self.held = True

    def resume(self) -> None:
        if self.held:
            self.held = False
            self._keeping_up.now()

    async def _keep_up_in_turn(self) -> None:
        async with self._lock:
            await self._keep_up_or_retry()

    async def _keep_up_or_retry(self) -> None:
        try:
            await self._keep_up()
        except StoreError as error:
            log.error("Tournament %s waits for the bank: %s", self.id, error)
            self._keeping_up.within(RETRY_SECONDS)
        finally:
            self._owner.tournament_changed(self)

    async def _keep_up(self) -> None:
        """Whatever follows from the saved state. A kill at any point leaves the rest for the next run."""
        await self._resolve_doubt()
        while self.open:
            await self._tables.pass_on_orders(self.state)
            if not (reports := await self._tables.reports(self.state)):
                return
            for report in reports:
                await self._make(Move("report", report=report))
        await self._owner.create_sequel(self)

    async def _make(self, move: Move) -> None:
        for attempts_left in reversed(range(MOST_ATTEMPTS)):
            await self._resolve_doubt()
            change = await self._play(move)
            if change.tournament == self.state:
                return
            try:
                await self.commit(change)
            except (Overdrawn, Conflict):  # a wallet or the row changed after it was read
                if not attempts_left:
                    raise
            else:
                return

    async def _play(self, move: Move) -> Change:
        bank, chance = self._room.bank, self._room.chance
        wallets = await bank.wallets(self.guild_id, [move.player]) if move.verb == "enter" else {}
        try:
            return apply(self.state, move, Outside(chance.clock(), wallets, chance.deck, chance.below))
        except TooFewChips as short:
            raise await self._room.with_advice(self.guild_id, move.player, short) from None

    async def commit(self, change: Change) -> None:
        state, due = change.tournament, wake_at(change.tournament)
        row = TournamentRow(
            id=self.id,
            guild_id=self.guild_id,
            channel_id=self.channel_id,
            revision=self.revision + 1,
            state=write(SavedTournament(state)),
            open=state.phase != "over",
            wake_at=None if due is None else math.ceil(due),
            name=state.terms.name,
        )
        self._in_doubt = True
        await self._room.store.tournaments.save(
            row,
            at=int(self._room.chance.clock()),
            people={state.host, *(entrant.player for entrant in state.entrants)},
            payments=[Payment(payment.kind, payment.player, payment.amount) for payment in change.payments],
            placings=[_placing(state, standing) for standing in change.standings],
        )
        self._in_doubt = False
        self.revision, self.state = row.revision, state
        self._owner.tournament_changed(self)

    async def _resolve_doubt(self) -> None:
        if not self._in_doubt:
            return
        row = await self._room.store.tournaments.get(self.guild_id, self.id)
        if row is None or row.retired:  # another process finished it while this one was cut off
            self.state = replace(self.state, phase="over", weekly=None)
            self.retired = True
        else:
            self.revision, self.state = row.revision, read(SavedTournament, row.state).tournament
        self._in_doubt = False
        self._owner.tournament_changed(self)

    async def note_messages(self, messages: str) -> None:
        self.messages = messages
        await self._room.store.tournaments.note_messages(self.id, messages)

    async def retire(self) -> None:
        """Its end has been shown for the last time."""
        async with self._lock:
            await self._owner.create_sequel(self)
            await self._room.store.tournaments.retire(self.id)
            self.retired = True
        self._keeping_up.cancel()
        self._owner.tournament_changed(self)


def _placing(tournament: Tournament, standing: Standing) -> Placing:
    return Placing(
        player=standing.entrant.player,
        place=standing.place,
        entrants=len(tournament.entrants),
        fee=tournament.terms.fee,
        prize=standing.prize,
        points=standing.points,
        league=tournament.terms.league,
        stack=0 if standing.entrant.out else standing.entrant.stack,
    )

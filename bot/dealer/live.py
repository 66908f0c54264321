"""One table in play: its moves, one at a time and each committed, and its timer."""

import asyncio
import logging
import random
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Protocol

from bot import workers
from bot.dealer.chores import Chore
from bot.dealer.room import Room
from bot.dealer.stored import Plan, SavedHand, SavedReport, SavedTable, read, remains_of, write
from bot.game.conservation import Unbalanced, chips_on
from bot.game.engine import seconds_allowed
from bot.game.errors import Refusal
from bot.game.line import next_expiry
from bot.game.moves import Change, Move
from bot.game.proof import Deal
from bot.game.state import HOUSE, Funds, InTournament, Seat
from bot.game.steps.declaring import still_counting
from bot.game.tournament.state import Report
from bot.game.tournament.tables import report_of
from bot.game.view import View, view
from bot.game.words import msg
from bot.store.errors import BadQuery, Conflict, Overdrawn, StoreError, Violation
from bot.store.tables import HandRow, TableReport, TableRow
from bot.strategy.computers import decide
from bot.strategy.notebook import Notebook, follow

log = logging.getLogger(__name__)

GRACE_SECONDS = 1  # a click made at the time shown is still on its way
RETRY_SECONDS = 5
MOST_ATTEMPTS = 3


class Listener(Protocol):
    def changed(self, live: "LiveTable") -> None:
        """The table has a new committed state. Show it, then call `live.shown`. Must not block."""


class LiveTable:
    def __init__(self, room: Room, listener: Listener, row: TableRow, saved: SavedTable) -> None:
        self.id, self.guild_id, self.channel_id = row.id, row.guild_id, row.channel_id
        self.messages = row.messages  # delivery's own notes
        self.deadline: float | None = None  # as shown to players, while the timer runs
        self.retired = False
        self._room, self._listener = room, listener
        self._revision, self._saved = row.revision, saved
        self._views: dict[int | None, View] = {}
        self._lock = asyncio.Lock()
        self._in_doubt = False  # a failed write may have been committed all the same
        self._held = self._bank_is_down = False
        self._seen_beat = self._failures = 0
        self._timer: asyncio.TimerHandle | None = None
        self._computers = Chore(room.crew, self._play_computers)
        self._catching_up = Chore(room.crew, self._catch_up)
        self._listening = Chore(room.crew, self._resume_if_heard)
        self._expiry = Chore(room.crew, self._expire_held_seats)

    @property
    def open(self) -> bool:
        return self._saved.table.phase != "closed"

    @property
    def beat(self) -> int:
        return self._saved.table.beat

    @property
    def scene(self) -> int:
        return self._saved.table.scene

    @property
    def hands_dealt(self) -> int:
        return self._saved.table.hands_dealt

    def is_playing(self, hand: int) -> bool:
        return self.hands_dealt == hand and self._saved.table.in_play

    @property
    def plan(self) -> Plan:
        return remains_of(self._saved.table).plan

    @property
    def notebook(self) -> Notebook:
        return self._saved.notebook

    @property
    def funds(self) -> Funds:
        return self._saved.table.funds

    @property
    def tournament(self) -> InTournament | None:
        return self._saved.table.tournament

    def report(self) -> Report:
        """How the players at a tournament's table stand now."""
        return report_of(self._saved.table)

    def view(self, player: int | None = None) -> View:
        if player not in self._views:  # delivery asks for each several times
            self._views[player] = view(self._saved.table, player)
        return self._views[player]

    def seats(self, player: int) -> bool:
        return self._saved.table.seat(player) is not None

    def seconds_allowed(self) -> float:
        return seconds_allowed(self._saved.table, self._room.chance.clock())

    async def move(self, move: Move, *, wanted: Callable[[], bool] = lambda: True) -> None:
        """Returns once the move is durable. Does nothing if, when its turn comes, it is not `wanted`."""
        async with self._lock:
            try:
                await self._make_or_refund(move, wanted)
            except (BadQuery, Violation) as error:  # a bug like any other, which no wait for the bank mends
                raise RuntimeError(f"Table {self.id} made a move that cannot be saved. {error}") from error
            except StoreError:
                self._wait_for_bank()
                raise

    def _wait_for_bank(self) -> None:
        """Nobody can move while it is down, so the timer stops, and starts afresh once it is back."""
        self._bank_is_down = True
        self.unseen()
        self._catching_up.within(RETRY_SECONDS / 2)

    async def _make_or_refund(self, move: Move, wanted: Callable[[], bool]) -> None:
        try:
            await self._make(move, wanted)
        except Unbalanced:
            log.exception("Table %s does not add up. Closing it and returning its chips.", self.id)
            await self._refund()
            if move.player != HOUSE:
                raise Refusal(
                    msg("This table didn't add up, so it has closed. Any chips on it are back in wallets.")
                ) from None

    async def _make(self, move: Move, wanted: Callable[[], bool]) -> None:
        for attempts_left in reversed(range(MOST_ATTEMPTS)):
            if self._in_doubt:
                await self._reload()
            if not wanted():
                return
            table, notebook = self._saved.table, self.notebook
            change = await self._room.play(self.guild_id, table, move)
            if change.table == table:
                return
            if table.computers or table.coach:
                before, after = view(table, move.player or None), view(change.table)
                notebook = await workers.practice.run(self.guild_id, follow, notebook, move, before, after)
            try:
                with self._room.moves.one():
                    await self.commit(change, notebook)
            except (Overdrawn, Conflict):  # a wallet or the row changed after it was read
                if not attempts_left:
                    raise
            else:
                return

    async def commit(self, change: Change, notebook: Notebook) -> None:
        table, hand = change.table, change.finished
        saved, record, deal = SavedTable(table, notebook), None, None
        if hand and table.funds != "practice":
            past = SavedHand(replace(hand, deck=()), in_tournament=table.funds == "tournament")
            record = HandRow(hand.number, write(past), hand.players)
        if hand and table.audit:
            deal = write(Deal(hand.number, len(hand.players), hand.deck[: hand.drawn]))
        revision, is_open = self._revision + 1, table.phase != "closed"
        report = None
        if table.tournament and not is_open:
            report = TableReport(table.tournament.id, str(self.id), write(SavedReport(report_of(table))))
        self._in_doubt = True
        await self._room.store.tables.save(
            TableRow(self.id, self.guild_id, self.channel_id, revision, write(saved), is_open),
            at=int(self._room.chance.clock()),
            transfers=change.transfers,
            scores=change.scores,
            hand=record,
            deal=deal,
            on_table=chips_on(table) if table.funds == "wallets" else None,
            report=report,
        )
        self._in_doubt = self._bank_is_down = False
        self._become(revision, saved)

    async def _reload(self) -> None:
        row = await self._room.store.tables.get(self.guild_id, self.id)
        if row is None or row.retired:  # another process finished it while this one was cut off
            self._forget()
        elif row.revision != self._revision:
            self._become(row.revision, read(SavedTable, row.state))
        self._in_doubt = False

    def _become(self, revision: int, saved: SavedTable) -> None:
        if saved.table.beat != self.beat:
            self._stop_timer()
        self._revision, self._saved, self._views = revision, saved, {}
        self._announce()

    def _announce(self) -> None:
        self._listener.changed(self)
        if self._awaited_computer():
            self._computers.now()
        self._await_expiry()

    def _await_expiry(self, at_least: float = 0) -> None:
        """A held seat has a timer of its own, since hands go on meanwhile."""
        self._expiry.cancel()
        due = next_expiry(self._saved.table)
        if due is not None and not (self._held or self._bank_is_down or self.retired):
            self._expiry.within(max(due + GRACE_SECONDS - self._room.chance.clock(), at_least))

    async def _expire_held_seats(self) -> None:
        try:
            if await self._hears_or_holds():
                with suppress(StoreError):  # catching up holds them afresh
                    await self.move(Move("expire"), wanted=lambda: self.open and not self._held)
        finally:
            self._await_expiry(at_least=RETRY_SECONDS)

    def shown(self, beat: int) -> None:
        """The channel has been shown this beat, so its time starts."""
        if self._held or self._bank_is_down:
            return
        self._seen_beat = max(beat, self._seen_beat)
        if self._timer is None:
            self._start_timer()

    def unseen(self) -> None:
        """The channel cannot be shown the table, so nobody may time out."""
        self._seen_beat = 0
        self._stop_timer()

    def hold(self) -> None:
        """Clicks cannot reach the bot."""
        self._held = True
        self._listening.cancel()
        self._expiry.cancel()
        self.unseen()

    def resume(self) -> None:
        """Clicks reach the bot again. Once the table is shown, the open deadline has fresh time."""
        self._listening.cancel()
        if self._held:
            self._held = False
            self._catching_up.now()

    async def _hears_or_holds(self) -> bool:
        """Asked before anybody is timed out. If clicks are not arriving, the table waits until they are."""
        if await self._room.hears(self.guild_id):
            return True
        if not self._held:
            self.hold()
            self._listening.within(RETRY_SECONDS)
        return False

    async def _resume_if_heard(self) -> None:
        if await self._room.hears(self.guild_id):
            self.resume()
        elif self._held and not self.retired:
            self._listening.within(RETRY_SECONDS)

    async def _catch_up(self) -> None:
        """After an outage of either kind: learn what was saved, and start an interrupted count again."""
        try:
            if self._bank_is_down and self.open:
                await self.note_messages(self.messages)  # a write, since a locked bank can still be read
            self._bank_is_down = False
            await self.move(Move("resume"), wanted=lambda: self.open)
        except StoreError:
            self._wait_for_bank()
        finally:
            self._announce()  # whatever went wrong, since only its timer can close a broken table

    @property
    def awaits_showing(self) -> bool:
        return self._seen_beat != self.beat and not (self._held or self._bank_is_down)

    def _start_timer(self, at_least: float = 0) -> None:
        self._stop_timer()
        table = self._saved.table
        if self._seen_beat != table.beat or not self.open:
            return
        seconds = max(self.seconds_allowed(), at_least)
        self.deadline = self._room.chance.clock() + seconds
        if table.short or (table.phase in ("hand", "choosing") and self._timeout_counts()):
            seconds += GRACE_SECONDS
        self._timer = asyncio.get_running_loop().call_later(seconds, self._ring)

    def _timeout_counts(self) -> bool:
        """Against somebody, as the end of a pause or of the count's first numbers does not."""
        table = self._saved.table
        return table.phase != "result" and not (table.hand and still_counting(table.hand))

    def _stop_timer(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = self.deadline = None

    def _ring(self) -> None:
        self._room.crew.start(self._time_is_up(self._timer))

    async def _time_is_up(self, timer: asyncio.TimerHandle | None) -> None:
        """A table that cannot move on is closed by the rules, and failing that, by the ledger."""
        try:
            if self._failures >= 2 * MOST_ATTEMPTS:
                async with self._lock:
                    await self._refund()
            elif not self._timeout_counts() or await self._hears_or_holds():
                move = Move("abandon" if self._failures >= MOST_ATTEMPTS else "time")
                # A click that was ahead of it may have ended the wait, or failed and earned fresh time.
                await self.move(move, wanted=lambda: self._timer is timer)
            self._failures = 0
        except StoreError as error:
            log.error("Table %s waits for the bank: %s", self.id, error)
            self._start_timer(at_least=RETRY_SECONDS)
        except Exception:
            log.exception("Table %s could not move on", self.id)
            self._failures += 1
            self._start_timer(at_least=RETRY_SECONDS)

    async def _refund(self) -> None:
        await self._room.store.tables.refund(self.guild_id, self.id, int(self._room.chance.clock()))
        self._forget()

    def _awaited_computer(self) -> Seat | None:
        table = self._saved.table
        awaited = table.hand.awaited if table.hand else ()
        return next((seat for seat in table.computers if seat.player in awaited), None)

    async def _play_computers(self) -> None:
        if (seat := self._awaited_computer()) and seat.character:
            seen, rng = self.view(seat.player), random.Random(self._room.chance.below(2**64))
            move = await workers.practice.run(self.guild_id, decide, seen, seat.character, self.notebook, rng)
            with suppress(StoreError):  # catching up asks again
                await self.move(move, wanted=lambda: self._awaits(seat.player, seen.beat))

    def _awaits(self, player: int, beat: int) -> bool:
        """Their move may have been saved already, by a write that was reported as failed."""
        hand = self._saved.table.hand
        return self.open and self.beat == beat and hand is not None and player in hand.awaited

    async def note_messages(self, messages: str) -> None:
        self.messages = messages
        await self._room.store.tables.note_messages(self.id, messages)

    async def retire(self) -> None:
        """The closed table has been shown for the last time."""
        await self._room.store.tables.retire(self.id, write(remains_of(self._saved.table)))
        self._forget()

    def _forget(self) -> None:
        self._stop_timer()
        self._expiry.cancel()
        self._saved = replace(self._saved, table=replace(self._saved.table, phase="closed"))
        self.retired, self._views = True, {}
        self._listener.changed(self)

"""All the tables of this process: opening, finding and recovering them, within the stated limits."""

import logging
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager

from bot.bank import Bank
from bot.config import Settings
from bot.dealer.chores import Chore, Crew
from bot.dealer.live import RETRY_SECONDS, Listener, LiveTable
from bot.dealer.moves_under_way import MovesUnderWay
from bot.dealer.practice import computers_joining
from bot.dealer.room import Chance, Room, always_hears
from bot.dealer.stored import Plan, SavedTable, Unreadable, read
from bot.game.engine import has_closed
from bot.game.errors import Refusal
from bot.game.moves import Change, Move
from bot.game.state import Audit, Table
from bot.game.words import msg, msg_plural
from bot.store import Store
from bot.store.errors import ChannelTaken, Conflict, Overdrawn, StoreError
from bot.store.tables import TableRow

log = logging.getLogger(__name__)

TAKEN = msg("This channel already has a table. `/guts table` shows it, or open yours with `thread:True`.")


class Dealer:
    def __init__(
        self,
        store: Store,
        bank: Bank,
        settings: Settings,
        listener: Listener,
        chance: Chance,
        owns: Callable[[int], bool] = lambda guild_id: True,
        hears: Callable[[int], Awaitable[bool]] = always_hears,
        moves: MovesUnderWay | None = None,
    ) -> None:
        self._room = Room(store, bank, chance, Crew(), hears, moves or MovesUnderWay())
        self._limits, self._listener, self._owns = settings.limits, listener, owns
        self._tables: dict[int, LiveTable] = {}
        # Those on their way, so that two at once cannot both pass a limit.
        self._opening: list[tuple[int, int]] = []  # server and table
        self._sitting: list[tuple[int, int]] = []  # player and table
        self._unlimited: set[int] = set()  # a tournament's tables on their way, which no limit counts
        self._watchers: list[Listener] = []
        self._recovery = Chore(self._room.crew, self._recover)

    @property
    def room(self) -> Room:
        return self._room

    def watch(self, watcher: Listener) -> None:
        """It is told of every change to a table, after the listener that shows it."""
        self._watchers.append(watcher)

    def changed(self, live: LiveTable) -> None:
        if live.retired:
            self._tables.pop(live.id, None)
        else:
            self._tables[live.id] = live
        for listener in self._listener, *self._watchers:
            listener.changed(live)

    def find(self, table_id: int) -> LiveTable | None:
        """Open, or closed and not yet retired."""
        return self._tables.get(table_id)

    def tables(self, guild_id: int | None = None) -> list[LiveTable]:
        """The open ones."""
        return [live for live in self._tables.values() if guild_id in (None, live.guild_id) and live.open]

    def in_channel(self, guild_id: int, channel_id: int) -> LiveTable | None:
        return next((live for live in self.tables(guild_id) if live.channel_id == channel_id), None)

    def table(self, guild_id: int, table_id: int) -> LiveTable:
        live = self._tables.get(table_id)
        if live is None or live.guild_id != guild_id:
            raise Refusal(has_closed(table_id))
        return live

    async def load(self) -> list[LiveTable]:
        """Take up the stored tables that are not in memory. Each is held until it is resumed."""
        found, unreadable = [], []
        known = set(self._tables)  # one of these may retire while the rows are read
        rows = await self._room.store.tables.unretired()
        known |= {*self._tables, *self._unlimited, *(table_id for _, table_id in self._opening)}
        for row in rows:
            if row.id in known or not self._owns(row.guild_id):
                continue
            try:
                live = self._tables[row.id] = LiveTable(self._room, self, row, read(SavedTable, row.state))
            except Unreadable as error:
                log.error("Table %s is unreadable (%s). Closing it and returning its chips.", row.id, error)
                unreadable.append(row)
            else:
                live.hold()
                found.append(live)
        for row in unreadable:
            try:
                await self._room.store.tables.refund(row.guild_id, row.id, int(self._room.chance.clock()))
            except StoreError as error:
                log.error("Table %s could not be closed yet: %s", row.id, error)
                self._recovery.within(RETRY_SECONDS)
        return found

    def hold(self, affects: Callable[[int], bool]) -> None:
        """Stop the timers in the servers that the bot cannot hear."""
        for live in self._tables.values():
            if affects(live.guild_id):
                live.hold()

    def resume(self, affects: Callable[[int], bool]) -> None:
        for live in self._tables.values():
            if affects(live.guild_id):
                live.resume()

    async def _recover(self) -> None:
        """Look for a table whose opening was reported as failed, but was committed."""
        try:
            for live in await self.load():
                live.resume()
        except StoreError:
            self._recovery.within(RETRY_SECONDS)

    async def prepare(
        self, guild_id: int, table_id: int, plan: Plan, host: int, name: str, username: str = ""
    ) -> Change:
        """A new table with its first players seated, not yet saved. Refuses what cannot be opened."""
        self._check_server(guild_id, table_id)
        self._check_seat(host, table_id)
        table = Table(
            table_id,
            host,
            plan.rules,
            plan.stakes,
            self._room.chance.clock(),
            practice=plan.funds == "practice",
            coach=plan.coach,
            audit=Audit(self._room.chance.secret()) if plan.audit else None,
            house_rules=plan.house_rules,
            dealers_choice=plan.dealers_choice,
            character=plan.character,
        )
        if table.funds == "wallets":
            await self._room.bank.enrol(guild_id, host, name, username)
        change = await self._room.play(guild_id, table, Move("join", host, text=name, username=username))
        if plan.opponents:
            for join in computers_joining(plan):
                change = await self._room.play(guild_id, change.table, join)
            change = await self._room.play(guild_id, change.table, Move("deal", host))
        return change

    @contextmanager
    def reserve(self, guild_id: int, table: Table) -> Iterator[None]:
        """Hold a prepared table's place in its server, and its host's seat, until it is opened."""
        self._check_server(guild_id, table.id)
        with self._taking_seat(table.host, table.id):
            self._opening.append((guild_id, table.id))
            try:
                yield
            finally:
                self._opening.remove((guild_id, table.id))

    async def open(self, guild_id: int, channel_id: int, prepared: Change) -> LiveTable:
        with self.reserve(guild_id, prepared.table):
            return await self._save_new(guild_id, channel_id, prepared)

    async def open_for_tournament(self, guild_id: int, channel_id: int, table: Table) -> LiveTable:
        """Outside the limits on tables, since tournaments have their own."""
        self._unlimited.add(table.id)
        try:
            return await self._save_new(guild_id, channel_id, Change(table))
        finally:
            self._unlimited.discard(table.id)

    async def _save_new(self, guild_id: int, channel_id: int, prepared: Change) -> LiveTable:
        row = TableRow(prepared.table.id, guild_id, channel_id, -1, "", True)
        live = LiveTable(self._room, self, row, SavedTable(prepared.table))
        try:
            await live.commit(prepared, live.notebook)
        except Overdrawn:
            raise Refusal(msg("Your wallet changed just then. Try again.")) from None
        except (ChannelTaken, Conflict):
            raise Refusal(TAKEN) from None
        except StoreError:
            self._recovery.within(RETRY_SECONDS)
            raise
        return live

    async def join(self, live: LiveTable, player: int, name: str, username: str = "") -> None:
        with self._taking_seat(player, live.id):
            if live.funds == "wallets":
                await self._room.bank.enrol(live.guild_id, player, name, username)
            await live.move(Move("join", player, text=name, username=username))

    async def stop(self) -> None:
        """Tables stay as they are stored, and carry on at the next start."""
        self.hold(lambda guild_id: True)
        self._recovery.cancel()
        await self._room.crew.stop(grace=2)

    def _limited(self) -> Iterator[LiveTable]:
        return (live for live in self._tables.values() if live.tournament is None)

    def _check_server(self, guild_id: int, table_id: int) -> None:
        """A closed table counts until it is retired, or opening and leaving could pile them up."""
        here = [live for live in self._limited() if live.guild_id == guild_id]
        tables = {live.id for live in here} | {table for guild, table in self._opening if guild == guild_id}
        if table_id in tables or len(tables) < (most := self._limits.tables_per_server):
            return
        if all(live.open for live in here):
            raise Refusal(
                msg_plural(
                    "This server is at its limit of {count} open table. Join it, or wait for it.",
                    "This server is at its limit of {count} open tables. Join one, or wait for one.",
                    most,
                )
            )
        raise Refusal(
            msg_plural(
                "This server is at its limit of {count} table, counting those that are still closing. "
                "Try again in a moment.",
                "This server is at its limit of {count} tables, counting those that are still closing. "
                "Try again in a moment.",
                most,
            )
        )

    def _check_seat(self, player: int, table_id: int) -> None:
        tables = {live.id for live in self._limited() if live.seats(player)}
        tables |= {table for sitter, table in self._sitting if sitter == player}
        if table_id not in tables and len(tables) >= (most := self._limits.tables_per_player):
            raise Refusal(
                msg_plural(
                    "You're at {count} table, which is the limit. Leave one first.",
                    "You're at {count} tables, which is the limit. Leave one first.",
                    most,
                )
            )

    @contextmanager
    def _taking_seat(self, player: int, table_id: int) -> Iterator[None]:
        self._check_seat(player, table_id)
        self._sitting.append((player, table_id))
        try:
            yield
        finally:
            self._sitting.remove((player, table_id))

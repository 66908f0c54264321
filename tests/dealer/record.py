"""The simulation's own account of every table and wallet, which the database must match after each commit.

It is kept from what was asked for, by the pure rules of the game and a little arithmetic.
"""

import asyncio
from collections import Counter, defaultdict
from dataclasses import dataclass, field

from bot.dealer.stored import SavedTable, read
from bot.game.engine import apply, seconds_allowed
from bot.game.errors import Refusal
from bot.game.moves import Change, Move
from bot.game.rules import HELD_SECONDS
from bot.game.view import view

# What a table may be in the middle of when its process is killed.
UNDER_WAY = {
    "end time": lambda table: table.ends_at is not None,
    "last hand": lambda table: table.in_play and table.hand.last,
    "line": lambda table: table.line,
    "held seat": lambda table: any(waiter.held_since is not None for waiter in table.line),
    "pause": lambda table: table.phase == "paused",
    "choice": lambda table: table.phase == "choosing",
}


class Broken(AssertionError):
    """A promise that the dealer did not keep."""


@dataclass
class Request:
    """One click or command. It has a move, a table to open, or an effect on the bank."""

    name: str
    table_id: int = 0
    move: Move | None = None
    opening: Change | None = None
    effect: object = None
    commits: int = 0


@dataclass
class Kept:
    guild_id: int
    revision: int = -1
    states: list = field(default_factory=list)  # the last few


class Record:
    def __init__(self, real, starting_chips, outside_at):
        self._real, self._starting_chips, self._outside_at = real, starting_chips, outside_at
        self.tables = {}
        self.wallets = {}  # by server and player
        self.issued = Counter()  # by server: all the chips that should exist
        self._deleted = set()
        self.requests = {}  # by task
        self._drafts = {}  # by task: the move that the dealer last tried, the time, and the wallets it read
        self._shown, self._started_at = {}, 0
        self.problems, self.trace, self.tally, self.games = [], [], Counter(), set()

    def check(self, kept, promise):
        """Noted rather than raised, since the dealer would catch it."""
        if not kept:
            self.problems.append(promise)

    def note_draft(self, table, move, outside):
        self._drafts[asyncio.current_task()] = move, outside.now, outside.wallets
        return apply(table, move, outside)

    def note_shown(self, live, beat, now):
        self._shown.setdefault((live.id, beat), now)

    def forget_shown(self, table_ids):
        self._shown = {key: at for key, at in self._shown.items() if key[0] not in table_ids}

    def under_way(self):
        tables = [kept.states[-1] for kept in self.tables.values() if kept.states]
        unfinished = [table for table in tables if table.phase != "closed"]
        return [what for what, applies in UNDER_WAY.items() if any(map(applies, unfinished))]

    def restarted(self, dealer, now):
        self._started_at = now
        self.tally.update(("killed in", what) for what in self.under_way())
        loaded = {live.id: live.view() for live in dealer.tables()}
        for table_id, kept in self.tables.items():
            if kept.states and (table := kept.states[-1]).phase != "closed":
                self.check(loaded.get(table_id) == view(table), f"table {table_id} did not survive a kill")

    def told(self, live):
        if not live.retired and live.id in self.tables:
            durable = (view(state) for state in reversed(self.tables[live.id].states))
            self.check(live.view() in durable, f"table {live.id} was announced before it was saved")

    def answered(self, request, answer):
        """The answer is "confirmed", "refused", or "failed", which promises nothing either way."""
        self.trace.append((request.name, request.table_id, answer))
        self.tally[request.name, answer] += 1
        self.tally["saved but failed"] += answer == "failed" and request.commits
        self.check(request.commits <= 1, f"{request} was saved more than once")
        if answer == "refused":
            self.check(not request.commits, f"{request} was refused but saved")
        if answer == "confirmed" and not request.commits:
            self.check(
                request.move and self._changes_nothing(request), f"{request} was confirmed but not saved"
            )

    def _changes_nothing(self, request):
        table = self.tables[request.table_id].states[-1]
        _, now, wallets = self._drafts.get(asyncio.current_task(), (None, 0, {}))
        try:
            return apply(table, request.move, self._outside_at(now, wallets)).table == table
        except Refusal:
            return False

    def committed(self):
        request = self.requests.get(asyncio.current_task())
        if request and request.effect:
            request.commits += 1
            request.effect()
        rows = self._real.fetch(
            """SELECT 'table', guild_id, id, 0, revision FROM tables
            UNION ALL SELECT 'player', guild_id, 0, user_id, 0 FROM players
            UNION ALL SELECT 'account', guild_id, table_id, user_id, balance FROM accounts"""
        )
        found = defaultdict(dict)
        for kind, *key, value in rows:
            found[kind][tuple(key)] = value
        for guild_id, _, player in found["player"]:
            if (guild_id, player) not in self.wallets:
                self.wallets[guild_id, player] = 0
                self.issue(
                    guild_id, player, 0 if (guild_id, player) in self._deleted else self._starting_chips
                )
        for (guild_id, table_id, _), revision in found["table"].items():
            if revision != self.tables.setdefault(table_id, Kept(guild_id)).revision:
                self._follow(request, table_id, revision)
        self._check_chips(found["account"])

    def _follow(self, request, table_id, revision):
        kept = self.tables[table_id]
        self.check(revision == kept.revision + 1, f"table {table_id} jumped to revision {revision}")
        kept.revision = revision
        try:
            change = self._expected(request, table_id)
        except (Refusal, KeyError, IndexError) as error:
            return self.check(False, f"table {table_id} saved a move that cannot be made: {error!r}")
        [(state,)] = self._real.fetch("SELECT state FROM tables WHERE id = ?", table_id)
        self.check(
            read(SavedTable, state).table == change.table, f"table {table_id} is not as its moves leave it"
        )
        kept.states = [*kept.states[-2:], change.table]
        self.trace.append((table_id, state))
        if change.finished:
            self.games.add(change.finished.rules.game)
            self.tally[
                "practice" if change.table.practice else "audited" if change.table.audit else "hand"
            ] += 1

        entries = self._real.fetch(
            """SELECT source, source_id, target, target_id, amount FROM ledger
            WHERE guild_id = ? AND origin = 'table' AND cause = ? AND step = ? ORDER BY line""",
            *(kept.guild_id, table_id, revision),
        )
        due = [
            (t.source.kind, t.source.player, t.target.kind, t.target.player, t.amount)
            for t in change.transfers
        ]
        self.check(entries == due, f"the ledger of table {table_id} has {entries}, not {due}")
        for transfer in change.transfers:
            for account, sign in (transfer.source, -1), (transfer.target, 1):
                if account.kind == "wallet":
                    self.wallets[kept.guild_id, account.player] += sign * transfer.amount
        return None

    def _expected(self, request, table_id):
        if request:
            request.commits += 1
            self.check(request.table_id == table_id, f"{request} changed table {table_id}")
            if request.opening:
                return request.opening
        move, now, wallets = self._drafts[asyncio.current_task()]
        table = self.tables[table_id].states[-1]
        if request:
            move = request.move
        else:
            self.tally[move.verb if not move.player else "computer"] += 1
            self.check(move.player <= 0, f"the dealer made {move} unasked")
        if move.verb == "time":
            shown = self._shown.get((table_id, table.beat))
            waited = shown is not None and now + 0.001 >= shown + seconds_allowed(table, shown)
            self.check(waited, f"table {table_id} timed out early or unseen")
        if move.verb == "expire":
            self.check(now >= self._started_at + HELD_SECONDS, f"a kill cost a held seat at table {table_id}")
        return apply(table, move, self._outside_at(now, wallets))

    def _check_chips(self, accounts):
        due = {(guild_id, 0, player): chips for (guild_id, player), chips in self.wallets.items()}
        for table_id, kept in self.tables.items():
            if kept.states and not (table := kept.states[-1]).practice:
                due[kept.guild_id, table_id, 0] = table.pot
                due |= {(kept.guild_id, table_id, seat.player): seat.stack for seat in table.seats}
        self.check(min(due.values(), default=0) >= 0, "an account is overdrawn")
        for guild_id, issued in self.issued.items():
            held = sum(chips for key, chips in due.items() if key[0] == guild_id)
            self.check(held == issued, f"server {guild_id} holds {held} chips of {issued}")
            due[guild_id, 0, 0] = -issued
        wrong = {key for key in {*due, *accounts} if due.get(key, 0) != accounts.get(key, 0)}
        self.check(not wrong, f"accounts differ: {[(k, accounts.get(k), due.get(k)) for k in sorted(wrong)]}")

    def issue(self, guild_id, player, amount):
        self.wallets[guild_id, player] += amount
        self.issued[guild_id] += amount

    def give(self, guild_id, giver, receiver, amount):
        self.wallets[guild_id, giver] -= amount
        self.wallets[guild_id, receiver] += amount

    def refill(self, guild_id):
        for (guild, player), chips in list(self.wallets.items()):
            if guild == guild_id:
                self.issue(guild, player, self._starting_chips - chips)

    def delete(self, guild_id, player):
        if (guild_id, player) in self.wallets:
            self.issued[guild_id] -= self.wallets.pop((guild_id, player))
            self._deleted.add((guild_id, player))

    def reset(self, guild_id):
        for table_id, kept in list(self.tables.items()):
            if kept.guild_id == guild_id:
                self.check(kept.states[-1].phase == "closed", f"a reset erased table {table_id} in play")
                del self.tables[table_id]
        self.wallets = {key: chips for key, chips in self.wallets.items() if key[0] != guild_id}
        self._deleted = {key for key in self._deleted if key[0] != guild_id}
        self.issued[guild_id] = 0

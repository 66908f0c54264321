"""What is kept of hands, tables and tournaments that are over."""

import asyncio
from collections.abc import Mapping
from dataclasses import dataclass

from bot.bank import Bank
from bot.dealer.stored import Plan, Remains, SavedHand, SavedTable, Unreadable, read, remains_of
from bot.game.errors import Refusal
from bot.game.names import Names
from bot.game.proof import Deal, Proof
from bot.game.shuffle import commitment
from bot.game.state import Hand
from bot.game.view import hand_view
from bot.game.words import msg
from bot.store import Store
from bot.store.tournaments import Placing

DEALS_AT_ONCE = 100
MOST_LISTED = 25


@dataclass(frozen=True, slots=True)
class Replay:
    hand: Hand  # as the viewer may know it
    viewer: int
    names: Mapping[int, str]
    channel_id: int
    at: int
    back: int  # hands before the latest
    older: bool
    share: int = 0  # the viewer's, of a pot that was shared out after the hand
    in_tournament: bool = False  # so the chips were tournament chips


@dataclass(frozen=True, slots=True)
class PastTournament:
    name: str
    ended_at: int
    placings: tuple[Placing, ...]  # best first
    names: Names


class Archive:
    def __init__(self, store: Store, bank: Bank) -> None:
        self._tables, self._tournaments, self._bank = store.tables, store.tournaments, bank

    async def replay(self, guild_id: int, viewer: int, channel_id: int | None, back: int) -> Replay | None:
        """A past hand of this channel, or with no channel, one of the viewer's in the whole server."""
        player = None if channel_id else viewer
        found = await self._tables.hands(guild_id, channel_id=channel_id, player=player, skip=back, limit=2)
        if not found:
            return None
        past = found[0]
        saved = read(SavedHand, past.record)
        hand = hand_view(saved.hand, viewer)
        names = Names(await self._bank.people(guild_id, hand.players))
        share = 0
        # A share comes after the hand is saved, so only the results have it, and a tournament keeps none.
        if (own := hand.holding(viewer)) and not saved.in_tournament:
            share = await self._tables.net(guild_id, past.table_id, hand.number, viewer) - own.net
        return Replay(
            hand, viewer, names, past.channel_id, past.at, back, len(found) > 1, share, saved.in_tournament
        )

    async def plan(self, guild_id: int, table_id: int) -> Plan:
        """For playing a closed table again."""
        return (await self._remains(guild_id, table_id)).plan

    async def audited(self, guild_id: int) -> list[tuple[int, int, int]]:
        """The id, channel and closing time of the latest tables with a proof."""
        return await self._tables.audited(guild_id, MOST_LISTED)

    async def proof(self, guild_id: int, table_id: int) -> Proof:
        audit = (await self._remains(guild_id, table_id)).audit
        if audit is None:
            raise Refusal(msg("That table wasn't audited. Open one with `/guts start audit:True`."))
        lines = await self._tables.deals(guild_id, table_id)
        deals: tuple[Deal, ...] = ()
        # Not in a worker, where a closing table's summary would wait behind other servers' exports.
        for start in range(0, len(lines), DEALS_AT_ONCE):
            deals += tuple(read(Deal, line) for line in lines[start : start + DEALS_AT_ONCE])
            await asyncio.sleep(0)
        return Proof(table_id, audit.lobby_id, commitment(audit.secret), audit.secret, audit.cuts, deals)

    async def tournaments(self, guild_id: int) -> list[tuple[int, int, str, int]]:
        """The id, channel, name and closing time of the latest that ended with places."""
        rows = await self._tournaments.recent(guild_id, MOST_LISTED)
        return [(row.id, row.channel_id, row.name, row.closed_at or 0) for row in rows]

    async def tournament(self, guild_id: int, tournament_id: int) -> PastTournament | None:
        """None unless it ended with places."""
        row = await self._tournaments.get(guild_id, tournament_id)
        placings = await self._tournaments.placings(guild_id, tournament_id)
        if row is None or not placings:
            return None
        names = Names(await self._bank.people(guild_id, [placing.player for placing in placings]))
        return PastTournament(row.name, row.closed_at or 0, tuple(placings), names)

    async def _remains(self, guild_id: int, table_id: int) -> Remains:
        row = await self._tables.get(guild_id, table_id)
        if row and row.open:
            raise Refusal(
                msg("That table is still open. An audited table's secret is published when it closes.")
            )
        try:
            if row:
                return (
                    read(Remains, row.state) if row.retired else remains_of(read(SavedTable, row.state).table)
                )
        except Unreadable:
            pass
        raise Refusal(
            msg("I have no record of that table in this server. Old tables are forgotten after a while.")
        )

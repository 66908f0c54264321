"""A tournament's tables, as the dealer and the store have them."""

import logging
from contextlib import suppress

from bot.dealer.dealer import Dealer
from bot.dealer.live import LiveTable
from bot.dealer.stored import SavedReport, Unreadable, read
from bot.game.errors import Refusal
from bot.game.moves import Move
from bot.game.tournament.state import Drawn, Report, Tournament, table_id
from bot.game.tournament.tables import table_for

log = logging.getLogger(__name__)


class TournamentTables:
    def __init__(self, dealer: Dealer, guild_id: int) -> None:
        self._dealer, self._store, self._guild_id = dealer, dealer.room.store, guild_id
        self._unopened: set[int] = set()  # as the store last said, since a table in memory is only a cache

    def live(self, tournament: Tournament) -> list[LiveTable]:
        """Those that have opened, and whose report the tournament has yet to take."""
        return [live for drawn in tournament.in_play if (live := self._dealer.find(drawn.id))]

    def to_open(self, tournament: Tournament) -> list[Drawn]:
        """Each waits until the last round's table has been shown closed in the thread that they share."""
        return [
            drawn
            for drawn in tournament.in_play
            if drawn.id in self._unopened
            and not self._dealer.find(table_id(tournament.id, tournament.round - 1, drawn.number))
        ]

    async def never_opened(self, drawn: Drawn) -> bool:
        """An opening that was reported as failed may have been committed."""
        if await self._store.tables.get(self._guild_id, drawn.id):
            self._unopened.discard(drawn.id)
        return drawn.id in self._unopened

    async def open(self, tournament: Tournament, drawn: Drawn, channel_id: int) -> None:
        table = table_for(tournament, drawn, self._dealer.room.chance.clock())
        await self._dealer.open_for_tournament(self._guild_id, channel_id, table)
        self._unopened.discard(drawn.id)

    async def pass_on_orders(self, tournament: Tournament) -> None:
        """The tournament saves them first, so after a kill they are simply passed on again."""
        withdrawing = [entrant.player for entrant in tournament.entrants if entrant.withdrawing]
        for live in self.live(tournament):
            moves = [Move("leave", player) for player in withdrawing if "leave" in live.view(player).verbs]
            if tournament.stopping and live.open:
                moves.append(Move("abandon"))
            for move in moves:
                with suppress(Refusal):  # they left, or it closed, first
                    await live.move(move)

    async def reports(self, tournament: Tournament) -> list[Report]:
        """Of the tables that are done, or will never be played. Notes which are yet to open."""
        closed, unopened = [], set()
        for drawn in tournament.in_play:
            table = self._dealer.find(drawn.id) or await self._store.tables.get(self._guild_id, drawn.id)
            if table is None and not tournament.stopping:
                unopened.add(drawn.id)
            elif table is None or not table.open:
                closed.append(drawn.id)
        self._unopened = unopened
        # Only now, so that every table that was found closed has its report here, unless it was refunded.
        texts = await self._store.tournaments.reports(self._guild_id, tournament.id) if closed else {}
        return [_report(closed_id, texts.get(str(closed_id))) for closed_id in closed]


def _report(closed_id: int, text: str | None) -> Report:
    try:
        if text is not None:
            return read(SavedReport, text).report
    except Unreadable as error:
        log.error(
            "The report of table %s is unreadable (%s). Its stacks go on as they were.", closed_id, error
        )
    return Report(closed_id)

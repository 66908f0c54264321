"""Leaderboards and seasons."""

from datetime import UTC
from typing import get_args

from bot.bank.desk import Desk
from bot.bank.naming import named_board, named_season
from bot.game.errors import Refusal
from bot.game.names import Person
from bot.game.words import msg, msg_plural
from bot.store import unsettled
from bot.store.boards import Board, Season
from bot.store.ledger import Books, Entry, Job
from bot.store.periods import Measure, Period

MEASURES: tuple[Measure, ...] = get_args(Measure)
PERIODS: tuple[Period, ...] = get_args(Period)
PAGE = 10
WALLETS_AT_ONCE = 50
ROWS_A_WALLET = 4  # its balance, its entry, its standing and its rank


class Boards(Desk):
    async def page(
        self,
        guild_id: int,
        measure: Measure = "chips",
        period: Period = "all",
        *,
        page: int = 1,
        asker: int | None = None,
    ) -> Board:
        """`chips` over `all` is what a player holds. Over a shorter period, it is what they have gained."""
        if measure not in MEASURES or period not in PERIODS:
            raise Refusal(
                msg(
                    "Leaderboards go by {measures}, and over {periods}.",
                    measures=", ".join(MEASURES),
                    periods=", ".join(PERIODS),
                )
            )
        zone = (await self.policy(guild_id)).zone if period == "today" else UTC
        return await self._store.boards.page(
            guild_id, measure, period, page=page, size=PAGE, asker=asker, at=self._now(), zone=zone
        )

    async def named(self, guild_id: int, board: Board, asker: Person) -> tuple[Board, str]:
        """A page with its players told apart, and the asker's name on it."""
        return await named_board(self._store, guild_id, board, asker)

    async def note_membership(
        self, guild_id: int, user_id: int, present: bool, name: str | None = None, username: str = ""
    ) -> None:
        """Record Discord's answer about whether a player is in the server. The absent keep their chips."""
        await self._store.players.note_presence(guild_id, user_id, present, name, self._now(), username)

    async def current_season(self, guild_id: int) -> int:
        return await self._store.boards.current_season(guild_id)

    async def past_season(
        self, guild_id: int, number: int, *, most: int | None = None, asker: int | None = None
    ) -> Season:
        """`most` keeps each podium to that many players, and the asker."""
        current = await self.current_season(guild_id)
        if 1 <= number < current and (
            season := await self._store.boards.past_season(guild_id, number, most, asker)
        ):
            return await named_season(self._store, guild_id, season)
        if current == 1:
            raise Refusal(msg("No season has ended here yet."))
        raise Refusal(
            msg(
                "Season {number} has no podium. The last to end was season {last}.",
                number=str(number),
                last=str(current - 1),
            )
        )

    async def end_season(
        self, guild_id: int, number: int, *, fresh_wallets: bool = False, most: int | None = None
    ) -> Season:
        """`number` is the season that the admin was shown, so a doubled click does not end two."""
        job: Job = "wallets" if fresh_wallets else ""
        async with self._store.jobs.books(guild_id, self._now(), job) as books:
            if number != books.season:
                raise Refusal(
                    msg(
                        "Season {number} is not being played. This is season {current}.",
                        number=str(number),
                        current=str(books.season),
                    )
                )
            await self.end_season_in(books, fresh_wallets=fresh_wallets)
        return await self.past_season(guild_id, number, most=most)

    async def end_season_in(self, books: Books, *, fresh_wallets: bool) -> None:
        if fresh_wallets:
            await self._refill(books)
        await unsettled.carry_over(books)
        for measure in MEASURES:
            await self._store.boards.keep_podium(books, measure)
        await self._store.boards.end_season(books, Season(books.season, books.at, fresh_wallets, {}))

    async def _refill(self, books: Books) -> None:
        # Chips on a table would be carried into the new season, or vanish from under a hand.
        if tables := await self._store.retention.tables_with_chips(books):
            raise Refusal(
                msg_plural(
                    "Wallets cannot start afresh with chips on {count} table. "
                    "Close it with `/guts-admin close`, and try again.",
                    "Wallets cannot start afresh with chips on {count} tables. "
                    "Close them with `/guts-admin close`, and try again.",
                    tables,
                )
            )
        if tournaments := await self._store.retention.tournaments_with_fees(books):
            raise Refusal(
                msg_plural(
                    "Wallets cannot start afresh while {count} tournament holds entry fees. "
                    "Wait for its end, or use `/tournament cancel`.",
                    "Wallets cannot start afresh while {count} tournaments hold entry fees. "
                    "Wait for their end, or use `/tournament cancel`.",
                    tournaments,
                )
            )
        chips, last = (await self.policy(books.guild_id, books)).starting_chips, 0
        while wallets := await self._store.players.wallets_after(books, last, WALLETS_AT_ONCE):
            entries = [
                Entry("season", "wallet", player, "house", 0, wallet - chips)
                if wallet > chips
                else Entry("season", "house", 0, "wallet", player, chips - wallet)
                for player, wallet in wallets
            ]
            await books.post(await books.next_key("season", books.season), entries)
            await books.write_standings()
            await books.worked_on(len(wallets) * ROWS_A_WALLET)
            last = wallets[-1][0]

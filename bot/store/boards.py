"""Reads leaderboards, and keeps the podiums of past seasons."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from bot.store import ranks
from bot.store.database import Database, Reader
from bot.store.ledger import Books
from bot.store.periods import DAY, Measure, Period, periods


@dataclass(frozen=True, slots=True)
class Place:
    rank: int  # equal values share a rank, and the next is skipped: 1, 2, 2, 4
    user_id: int
    name: str | None  # None on an old podium, once the account has been deleted
    value: int
    due: bool = False  # nobody has checked today that they are still in the server


@dataclass(frozen=True, slots=True)
class Board:
    measure: Measure
    period: Period
    season: int
    page: int  # from 1
    pages: int
    players: int
    places: tuple[Place, ...]
    own: Place | None  # None if the asker is not on this board

    @property
    def due(self) -> list[int]:
        return [place.user_id for place in self.places if place.due]


@dataclass(frozen=True, slots=True)
class Season:
    number: int
    ended_at: int
    fresh_wallets: bool
    podiums: Mapping[Measure, Sequence[Place]]


_BOARD = "FROM standings WHERE guild_id = ? AND period = ? AND measure = ? AND listed = 1"
_NAMED = """SELECT s.user_id, name, value, checked_day FROM ({}) s
    JOIN players p ON p.guild_id = s.guild_id AND p.user_id = s.user_id ORDER BY value DESC, s.user_id"""


async def _season(db: Reader, guild_id: int) -> int:
    rows = await db.fetch("SELECT season FROM servers WHERE guild_id = ?", guild_id)
    return int(rows[0][0]) if rows else 1


async def _places(db: Reader, board: tuple[int, str, str], skip: int, limit: int, at: int) -> list[Place]:
    page = f"SELECT guild_id, user_id, value {_BOARD} ORDER BY value DESC, user_id LIMIT ? OFFSET ?"
    places: list[Place] = []
    for user_id, name, value, checked_day in await db.fetch(_NAMED.format(page), *board, limit, skip):
        if places:
            rank = places[-1].rank if value == places[-1].value else skip + len(places) + 1
        else:
            rank = await ranks.rank(db, *board, value) if skip else 1
        places.append(Place(rank, user_id, name, value, checked_day < at // DAY))
    return places


async def _own(db: Reader, board: tuple[int, str, str], user_id: int) -> Place | None:
    for name, value in await db.fetch(
        """SELECT name, value FROM standings s JOIN players p USING (guild_id, user_id)
        WHERE guild_id = ? AND period = ? AND measure = ? AND user_id = ? AND listed = 1""",
        *(*board, user_id),
    ):
        return Place(await ranks.rank(db, *board, value), user_id, name, value)
    return None


class Boards:
    def __init__(self, db: Database) -> None:
        self._db = db

    async def page(
        self,
        guild_id: int,
        measure: Measure,
        period: Period,
        *,
        page: int,
        size: int,
        asker: int | None,
        at: int,
    ) -> Board:
        """A page past either end gives the nearest one."""
        async with self._db.snapshot() as db:
            season = await _season(db, guild_id)
            board = guild_id, periods(at, season)[period], measure
            players = await ranks.size(db, *board)
            pages = max(1, -(-players // size))
            page = min(max(page, 1), pages)
            places = await _places(db, board, (page - 1) * size, size, at)
            own = None if asker is None else await _own(db, board, asker)
        return Board(measure, period, season, page, pages, players, tuple(places), own)

    async def current_season(self, guild_id: int) -> int:
        return await _season(self._db, guild_id)

    async def leaders(self, books: Books, measure: Measure, limit: int) -> list[Place]:
        """The top of the season that the books are in."""
        board = books.guild_id, periods(books.at, books.season)["season"], measure
        return await _places(books.tx, board, 0, limit, books.at)

    async def end_season(self, books: Books, season: Season) -> None:
        await books.tx.execute(
            "INSERT INTO seasons (guild_id, season, ended_at, fresh_wallets) VALUES (?, ?, ?, ?)",
            *(books.guild_id, season.number, season.ended_at, int(season.fresh_wallets)),
        )
        await books.tx.execute_many(
            """INSERT INTO podiums (guild_id, season, measure, user_id, place, value)
            VALUES (?, ?, ?, ?, ?, ?)""",
            [
                (books.guild_id, season.number, measure, place.user_id, place.rank, place.value)
                for measure, places in season.podiums.items()
                for place in places
            ],
        )
        await books.tx.execute("UPDATE servers SET season = season + 1 WHERE guild_id = ?", books.guild_id)

    async def past_season(self, guild_id: int, number: int) -> Season | None:
        rows = await self._db.fetch(
            """SELECT ended_at, fresh_wallets, measure, place, user_id, name, value FROM seasons
            LEFT JOIN podiums USING (guild_id, season) LEFT JOIN players USING (guild_id, user_id)
            WHERE guild_id = ? AND season = ? ORDER BY place, user_id""",
            *(guild_id, number),
        )
        podiums: dict[Measure, list[Place]] = {}
        for _, _, measure, *place in rows:
            if measure:
                podiums.setdefault(measure, []).append(Place(*place))
        return Season(number, rows[0][0], bool(rows[0][1]), podiums) if rows else None

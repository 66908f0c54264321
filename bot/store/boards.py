"""Reads leaderboards, and keeps the podiums of past seasons."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import UTC, tzinfo

from bot.store import ranks, today
from bot.store.database import Reader, Row, Value
from bot.store.ledger import Books
from bot.store.periods import Measure, Period, last_month, periods, span

MEDALS = 3


@dataclass(frozen=True, slots=True)
class Place:
    rank: int  # equal values share a rank, and the next is skipped: 1, 2, 2, 4
    user_id: int
    name: str | None  # None on an old podium, once the account has been deleted
    value: int
    username: str = ""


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
    since: int | None = None  # for a period of the calendar
    until: int | None = None  # for one that is over
    timezone: str = "UTC"  # that the period goes by


@dataclass(frozen=True, slots=True)
class Season:
    number: int
    ended_at: int
    fresh_wallets: bool
    podiums: Mapping[Measure, Sequence[Place]]
    left_off: Mapping[Measure, int] = field(default_factory=dict)  # tied players who were not read


_LISTED = """SELECT s.* FROM standings s WHERE s.guild_id = (SELECT guild_id FROM board)
    AND s.period = (SELECT period FROM board) AND s.measure = (SELECT measure FROM board) AND listed = 1"""
_NAMED = f"""{ranks.rank_sql("s")}, s.user_id, name, value, username FROM ({_LISTED} {{}}) s
    JOIN players p ON p.guild_id = s.guild_id AND p.user_id = s.user_id"""
# One statement, and so one moment: the board's size and season, a page of it, and the asker's place.
_PAGE = f"""WITH board AS (
        SELECT guild_id, season, COALESCE(?, 's' || season) AS period, CAST(? AS TEXT) AS measure
        FROM servers WHERE guild_id = ?
    )
    SELECT 'board', {ranks.size_sql("board")}, season, NULL, NULL, NULL FROM board
    UNION ALL SELECT 'page', {_NAMED.format("ORDER BY value DESC, user_id LIMIT ? OFFSET ?")}
    UNION ALL SELECT 'own', {_NAMED.format("AND user_id = ?")}"""


def _kept_as(period: Period, at: int) -> str | None:
    """None for the season, which the query looks up."""
    if period == "season":
        return None
    return last_month(at) if period == "last-month" else periods(at, 0)[period]


def _parts(rows: Sequence[Row]) -> tuple[int, int, tuple[Place, ...], Place | None]:
    players, season, own, places = 0, 1, None, []
    for part, rank, user_id, *rest in rows:
        if part == "board":
            players, season = int(rank), user_id
        elif part == "own":
            own = Place(int(rank), user_id, *rest)
        else:
            places.append(Place(int(rank), user_id, *rest))
    places.sort(key=lambda place: (place.rank, place.user_id))
    return players, season, tuple(places), own


class Boards:
    def __init__(self, db: Reader) -> None:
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
        zone: tzinfo = UTC,
    ) -> Board:
        """A page past either end gives the nearest one. `zone` says when today began."""
        page = min(max(page, 1), 2**32)
        since, until = span(period, at, zone)
        which: tuple[Value, ...]
        if period == "today":
            sql, which, timezone = today.page_sql(measure), (guild_id, since), str(zone)
        else:
            sql, which, timezone = _PAGE, (_kept_as(period, at), measure, guild_id), "UTC"
        while True:
            rows = await self._db.fetch(sql, *which, size, (page - 1) * size, asker)
            players, season, places, own = _parts(rows)
            pages = max(1, -(-players // size))
            if page <= pages:
                return Board(
                    measure, period, season, page, pages, players, places, own, since, until, timezone
                )
            page = pages

    async def current_season(self, guild_id: int) -> int:
        rows = await self._db.fetch("SELECT season FROM servers WHERE guild_id = ?", guild_id)
        return int(rows[0][0]) if rows else 1

    async def leaders(self, books: Books, measure: Measure, limit: int) -> tuple[Place, ...]:
        """The top of the season that the books are in."""
        board = await Boards(books.tx).page(
            books.guild_id, measure, "season", page=1, size=limit, asker=None, at=books.at
        )
        return board.places

    async def keep_podium(self, books: Books, measure: Measure) -> None:
        """Everybody in that season's first three ranks, however many tie. It takes a gain to be on it."""
        period = periods(books.at, books.season)["season"]
        ranked = {(place.rank, place.value) for place in await self.leaders(books, measure, MEDALS)}
        await books.tx.execute_many(
            """INSERT INTO podiums (guild_id, season, measure, user_id, place, value)
            SELECT guild_id, CAST(? AS BIGINT), measure, user_id, CAST(? AS BIGINT), value FROM standings
            WHERE guild_id = ? AND period = ? AND measure = ? AND listed = 1 AND value = ?""",
            [
                (books.season, rank, books.guild_id, period, measure, value)
                for rank, value in ranked
                if value > 0
            ],
        )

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

    async def past_season(
        self, guild_id: int, number: int, most: int | None = None, asker: int | None = None
    ) -> Season | None:
        """A whole server can tie, so `most` keeps each podium to that many players and the asker."""
        rows = await self._db.fetch(
            """SELECT ended_at, fresh_wallets, measure, size,
                place, user_id, name, value, COALESCE(username, '')
            FROM seasons LEFT JOIN (
                SELECT * FROM (
                    SELECT p.*, COUNT(*) OVER (PARTITION BY measure) AS size,
                        ROW_NUMBER() OVER (PARTITION BY measure ORDER BY place, user_id) AS line
                    FROM podiums p WHERE guild_id = ? AND season = ?
                ) numbered WHERE line <= COALESCE(?, size) OR user_id = ?
            ) wanted USING (guild_id, season) LEFT JOIN players USING (guild_id, user_id)
            WHERE guild_id = ? AND season = ? ORDER BY place, user_id""",
            *(guild_id, number, most, asker, guild_id, number),
        )
        if not rows:
            return None
        podiums: dict[Measure, list[Place]] = {}
        sizes: dict[Measure, int] = {}
        for _, _, measure, size, *place in rows:
            if measure:
                podiums.setdefault(measure, []).append(Place(*place))
                sizes[measure] = size
        left_off = {by: more for by, places in podiums.items() if (more := sizes[by] - len(places))}
        return Season(number, rows[0][0], bool(rows[0][1]), podiums, left_off)

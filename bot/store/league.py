"""What placings come to: trophies, the latest league winners, and who holds the champion's role."""

from dataclasses import dataclass

from bot.store.database import Database


@dataclass(frozen=True, slots=True)
class Trophies:
    tournaments: int = 0  # played to the end
    medals: tuple[int, int, int] = (0, 0, 0)  # first, second and third places, unless they were the last
    points: int = 0
    seasons: tuple[int, ...] = ()  # those that they were champion of


@dataclass(frozen=True, slots=True)
class Holder:
    user_id: int
    role_id: int
    given_for: int = 0  # the tournament that they won; 0 until Discord has said that they have the role


class League:
    def __init__(self, db: Database) -> None:
        self._db = db

    async def trophies(self, guild_id: int, user_id: int) -> Trophies:
        mine = "WHERE guild_id = ? AND user_id = ?"
        placings = await self._db.fetch(
            f"SELECT place, entrants, points FROM placings {mine}", guild_id, user_id
        )
        seasons = await self._db.fetch(
            f"SELECT season FROM podiums {mine} AND measure = 'points' AND place = 1 ORDER BY season",
            *(guild_id, user_id),
        )
        places = [place for place, entrants, _ in placings if place < entrants]
        return Trophies(
            tournaments=len(placings),
            medals=(places.count(1), places.count(2), places.count(3)),
            points=sum(points for _, _, points in placings),
            seasons=tuple(season for (season,) in seasons),
        )

    async def due(self, guild_id: int, role_id: int) -> list[Holder]:
        """Who should hold the role: whoever won the latest league tournament, and still has an account."""
        rows = await self._db.fetch(
            """SELECT user_id, tournament_id FROM placings
            WHERE guild_id = ? AND place = 1 AND user_id > 0 AND tournament_id = (
                SELECT tournament_id FROM placings WHERE guild_id = ? AND league = 1
                ORDER BY at DESC, tournament_id DESC LIMIT 1
            )""",
            *(guild_id, guild_id),
        )
        return [Holder(user_id, role_id, tournament_id) for user_id, tournament_id in rows]

    async def holders(self, guild_id: int) -> list[Holder]:
        sql = "SELECT user_id, role_id, given_for FROM champions WHERE guild_id = ?"
        return [Holder(*row) for row in await self._db.fetch(sql, guild_id)]

    async def note_holder(self, guild_id: int, holder: Holder) -> bool:
        """False if their account has been deleted meanwhile."""
        noted = await self._db.execute(
            """INSERT INTO champions (guild_id, user_id, role_id, given_for)
            SELECT guild_id, user_id, CAST(? AS BIGINT), CAST(? AS BIGINT) FROM players
            WHERE guild_id = ? AND user_id = ?
            ON CONFLICT (guild_id, user_id, role_id) DO UPDATE SET given_for = excluded.given_for""",
            *(holder.role_id, holder.given_for, guild_id, holder.user_id),
        )
        return noted > 0

    async def forget_holder(self, guild_id: int, holder: Holder) -> None:
        sql = "DELETE FROM champions WHERE guild_id = ? AND user_id = ? AND role_id = ?"
        await self._db.execute(sql, guild_id, holder.user_id, holder.role_id)

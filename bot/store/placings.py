"""Where entrants finished, which gives their profit, their league points and their trophies."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.game.chips import Score
from bot.store.database import Reader
from bot.store.ledger import Books


@dataclass(frozen=True, slots=True)
class Placing:
    player: int  # negative once they have deleted their account
    place: int
    entrants: int
    fee: int
    prize: int
    points: int = 0
    league: bool = False
    stack: int = 0  # the tournament chips that they ended with


async def record(books: Books, tournament_id: int, placings: Sequence[Placing]) -> None:
    await books.tx.execute_many(
        """INSERT INTO placings (guild_id, tournament_id, user_id, at, season,
            place, entrants, fee, prize, points, league, stack)
        VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)""",
        [
            (
                *(books.guild_id, tournament_id, p.player, books.at, books.season),
                *(p.place, p.entrants, p.fee, p.prize, p.points, int(p.league), p.stack),
            )
            for p in placings
        ],
    )
    profits = [Score(p.player, 0, p.prize - p.fee, played=False) for p in placings if p.fee]
    await books.record(tournament_id, profits)
    for placing in placings:
        if placing.points:
            books.gains.add(placing.player, "points", placing.points)


async def read(db: Reader, guild_id: int, tournament_id: int) -> list[Placing]:
    rows = await db.fetch(
        """SELECT user_id, place, entrants, fee, prize, points, league, stack FROM placings
        WHERE guild_id = ? AND tournament_id = ? ORDER BY place, prize DESC, user_id""",
        *(guild_id, tournament_id),
    )
    return [
        Placing(player, place, entrants, fee, prize, points, bool(league), stack)
        for player, place, entrants, fee, prize, points, league, stack in rows
    ]

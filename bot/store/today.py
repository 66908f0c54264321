"""Today's boards, counted from the records at each request.

No standings are kept for a day, since where it starts changes with the server's time zone.
"""

from bot.store.ledger import UNEARNED
from bot.store.periods import Measure

_TODAY = "guild_id = (SELECT guild_id FROM asked) AND at >= (SELECT since FROM asked)"
_EARNED = f"FROM ledger WHERE {_TODAY} AND source_id <> target_id AND origin NOT IN {UNEARNED}"
_FIGURES: dict[Measure, str] = {
    "chips": f"""SELECT user_id, SUM(gain) FROM (
        SELECT source_id AS user_id, -amount AS gain {_EARNED} AND source_id > 0
        UNION ALL SELECT target_id, amount {_EARNED} AND target_id > 0
    ) gains""",
    "profit": f"SELECT user_id, SUM(net) FROM results WHERE {_TODAY}",
    "biggest-pot": f"SELECT user_id, MAX(took) FROM results WHERE {_TODAY} AND played = 1 AND took > 0",
    "hands": f"SELECT user_id, COUNT(*) FROM results WHERE {_TODAY} AND played = 1",
    "wins": f"SELECT user_id, COUNT(*) FROM results WHERE {_TODAY} AND played = 1 AND won = 1",
    "points": f"SELECT user_id, SUM(points) FROM placings WHERE {_TODAY} AND points > 0",
}


def page_sql(measure: Measure) -> str:
    """Takes the server, the day's start, a limit, an offset and the asker. Gives what a kept board does."""
    return f"""WITH asked AS (SELECT CAST(? AS BIGINT) AS guild_id, CAST(? AS BIGINT) AS since),
        figures (user_id, value) AS ({_FIGURES[measure]} GROUP BY user_id),
        board AS (
            SELECT RANK() OVER (ORDER BY value DESC) AS place, f.user_id, name,
                CAST(value AS BIGINT) AS value, username
            FROM figures f CROSS JOIN players p
            WHERE p.guild_id = (SELECT guild_id FROM asked) AND p.user_id = f.user_id AND present = 1
        )
        SELECT 'board', (SELECT COUNT(*) FROM board), season, NULL, CAST(NULL AS BIGINT), NULL
        FROM servers WHERE guild_id = (SELECT guild_id FROM asked)
        UNION ALL SELECT 'page', * FROM (SELECT * FROM board ORDER BY place, user_id LIMIT ? OFFSET ?) page
        UNION ALL SELECT 'own', * FROM board WHERE user_id = ?"""

"""Recounts all that is kept up to date from what is only added to: the ledger, results and placings.

The counting is done by the database, so an audit neither fills the memory nor holds up the event loop.
"""

from collections.abc import Callable
from dataclasses import dataclass, field

from bot.game.words import Message
from bot.store import findings
from bot.store.database import Database, Reader
from bot.store.ledger import HOLDERS, UNEARNED, refuse_if_closed
from bot.store.periods import DAY, expired_sql, periods
from bot.store.ranks import SHIFTS

MOST_OF_A_KIND = 20  # problems listed for one check of one server
_BEING_ERASED = "SELECT guild_id FROM servers WHERE (erasing = 1 OR job = 'reset')"


@dataclass(slots=True)
class Report:
    problems: list[str] = field(default_factory=list)  # each is a Message
    servers: int = 0
    players: int = 0
    entries: int = 0
    results: int = 0
    chips: int = 0  # in wallets, stacks and pots


async def audit(database: Database, guild_id: int | None = None) -> Report:
    """Check one server or all of them, as of one moment."""
    report = Report()
    async with database.snapshot() as db:
        if guild_id is not None and await db.fetch(f"{_BEING_ERASED} AND guild_id = ?", guild_id):
            refuse_if_closed("reset")
        guild_ids = await _servers(db) if guild_id is None else [guild_id]
        for guild in guild_ids:
            await _count(db, guild, report)
            for check in _balances, _tables, _winnings, _placings, _standings, _listings, _ranks, _podiums:
                report.problems += [findings.in_server(guild, problem) for problem in await check(db, guild)]
    return report


async def _servers(db: Reader) -> list[int]:
    tables = "servers", "players", "accounts", "ledger", "results", "placings", "standings", "ranks"
    anywhere = " UNION ".join(f"SELECT guild_id FROM {table}" for table in tables)
    rows = await db.fetch(f"{anywhere} EXCEPT {_BEING_ERASED}")
    return sorted(guild_id for (guild_id,) in rows)


async def _count(db: Reader, guild: int, report: Report) -> None:
    ((players, entries, results, chips),) = await db.fetch(
        f"""SELECT (SELECT COUNT(*) FROM players WHERE guild_id = {guild:d}),
            (SELECT COUNT(*) FROM ledger WHERE guild_id = {guild:d}),
            (SELECT COUNT(*) FROM results WHERE guild_id = {guild:d}),
            (SELECT SUM(balance) FROM accounts WHERE guild_id = {guild:d} AND (table_id <> 0 OR user_id <> 0))
        """
    )
    report.servers += 1
    report.players += players
    report.entries += entries
    report.results += results
    report.chips += int(chips or 0)


async def _compare(
    db: Reader,
    keys: str,
    kept: str,
    counted: str,
    describe: Callable[..., Message],
    *,
    missing_is_zero: bool = False,
) -> list[Message]:
    """Both queries give the keys and a `value`, which is summed. Where they differ, `describe` gets both."""
    differ = "COALESCE(SUM(kept), 0) <> COALESCE(SUM(counted), 0)"
    if not missing_is_zero:
        differ += " OR COUNT(kept) = 0 OR COUNT(counted) = 0"
    rows = await db.fetch(
        f"""SELECT {keys}, SUM(kept), SUM(counted) FROM (
            SELECT {keys}, value AS kept, NULL AS counted FROM ({kept}) k
            UNION ALL SELECT {keys}, NULL, value FROM ({counted}) c
        ) sides GROUP BY {keys} HAVING {differ} ORDER BY {keys} LIMIT {MOST_OF_A_KIND}"""
    )
    return [describe(*row) for row in rows]


def _not_leaving(guild: int) -> str:
    """A condition on `user_id`. While an account is being deleted, its rows are split between two ids."""
    leaving = f"FROM tombstones t WHERE t.guild_id = {guild:d} AND t.user_id IS NOT NULL"
    return f"user_id NOT IN (SELECT t.user_id {leaving} UNION ALL SELECT t.alias {leaving})"


def _sides(guild: int, where: str = "TRUE") -> str:
    """Each ledger entry as a debit and a credit."""
    return " UNION ALL ".join(
        f"""SELECT {side} AS kind, {side}_id AS user_id, {sign}amount AS value,
        origin, cause, reason, at, season
        FROM ledger WHERE guild_id = {guild:d} AND {where}"""
        for side, sign in (("source", "-"), ("target", ""))
    )


def _open_tables(guild: int) -> str:
    """And open tournaments, which have accounts and results as tables do."""
    still_open = f"WHERE guild_id = {guild:d} AND status = 'open'"
    return f"SELECT id FROM tables {still_open} UNION ALL SELECT id FROM tournaments {still_open}"


async def _balances(db: Reader, guild: int) -> list[Message]:
    return await _compare(
        db,
        "table_id, user_id",
        f"SELECT table_id, user_id, balance AS value FROM accounts WHERE guild_id = {guild:d}",
        f"""SELECT table_id, user_id, SUM(value) AS value FROM (
            SELECT CASE WHEN kind IN ('stack', 'pot') THEN cause ELSE 0 END AS table_id, user_id, value
            FROM ({_sides(guild)}) s WHERE {_not_leaving(guild)}
        ) placed GROUP BY table_id, user_id""",
        findings.balance,
        missing_is_zero=True,
    )


async def _tables(db: Reader, guild: int) -> list[Message]:
    """Once a table has closed, it holds nothing, and its results say what its ledger entries say."""
    left_behind = await db.fetch(
        f"""SELECT DISTINCT table_id FROM accounts WHERE guild_id = {guild:d}
        AND table_id <> 0 AND table_id NOT IN ({_open_tables(guild)}) LIMIT {MOST_OF_A_KIND}"""
    )
    played = f"origin IN {HOLDERS} AND source_id <> target_id AND cause NOT IN ({_open_tables(guild)})"
    return [findings.left_behind(table) for (table,) in left_behind] + await _compare(
        db,
        "user_id, table_id",
        f"""SELECT user_id, table_id, net AS value FROM results
        WHERE guild_id = {guild:d} AND table_id NOT IN ({_open_tables(guild)}) AND {_not_leaving(guild)}""",
        f"""SELECT user_id, cause AS table_id, value FROM ({_sides(guild, played)}) s
        WHERE user_id <> 0 AND {_not_leaving(guild)}""",
        findings.results,
        missing_is_zero=True,
    )


async def _winnings(db: Reader, guild: int) -> list[Message]:
    """The figures of /stats that have a twin in the ledger, and those that cannot be."""
    closed = f"guild_id = {guild:d} AND table_id NOT IN ({_open_tables(guild)}) AND {_not_leaving(guild)}"
    entries = f"guild_id = {guild:d} AND origin = 'table' AND cause NOT IN ({_open_tables(guild)})"
    impossible = await db.fetch(
        f"""SELECT user_id, table_id FROM (
            SELECT user_id, table_id, matched, 0 AS paid,
                CASE WHEN showdown > went_in OR went_in > played OR won > went_in
                    OR extra_wins > extra_showdowns * won OR (extra_showdowns > 0 AND showdown = 0)
                THEN 1 ELSE 0 END AS odd
            FROM results WHERE {closed}
            UNION ALL SELECT source_id, cause, 0, amount, 0 FROM ledger WHERE {entries} AND reason = 'match'
        ) sides GROUP BY user_id, table_id HAVING SUM(matched) > SUM(paid) OR SUM(odd) > 0
        LIMIT {MOST_OF_A_KIND}"""
    )
    problems = [findings.impossible(player, table) for player, table in impossible]
    return problems + await _compare(
        db,
        "user_id, table_id",
        f"SELECT user_id, table_id, took AS value FROM results WHERE {closed}",
        f"""SELECT * FROM (SELECT target_id AS user_id, cause AS table_id, amount AS value FROM ledger
        WHERE {entries} AND reason = 'win') wins WHERE {_not_leaving(guild)}""",
        findings.winnings,
        missing_is_zero=True,
    )


async def _placings(db: Reader, guild: int) -> list[Message]:
    """A tournament that has ended kept the fees and paid the prizes that its placings say, and no others."""
    placed = f"FROM placings WHERE guild_id = {guild:d} AND {_not_leaving(guild)}"
    paid = f"origin = 'tournament' AND cause NOT IN ({_open_tables(guild)})"
    return await _compare(
        db,
        "user_id, tournament_id, part",
        f"""SELECT user_id, tournament_id, 'fee' AS part, fee AS value {placed}
        UNION ALL SELECT user_id, tournament_id, 'prize', prize {placed}""",
        f"""SELECT user_id, cause AS tournament_id,
            CASE WHEN reason = 'prize' THEN 'prize' ELSE 'fee' END AS part,
            CASE WHEN reason = 'prize' THEN value ELSE -value END AS value
        FROM ({_sides(guild, paid)}) s WHERE kind = 'wallet' AND {_not_leaving(guild)}""",
        findings.placing,
        missing_is_zero=True,
    )


async def _unpruned(db: Reader, guild: int) -> str:
    """A condition on `period`, which leaves out the weeks and months that pruning has reached."""
    rows = await db.fetch("SELECT pruned_at FROM servers WHERE guild_id = ?", guild)
    return f"NOT {expired_sql(rows[0][0] if rows else 0)}"


async def _calendar(db: Reader, guild: int) -> str:
    """Rows of (day, season, period), since the two databases have no date functions in common."""
    days = await db.fetch(
        f"""SELECT at / {DAY}, season FROM ledger WHERE guild_id = {guild:d}
        UNION SELECT at / {DAY}, season FROM results WHERE guild_id = {guild:d}
        UNION SELECT at / {DAY}, season FROM placings WHERE guild_id = {guild:d} UNION SELECT 0, 0"""
    )
    return ", ".join(
        f"({day:d}, {season:d}, '{period}')"
        for day, season in days
        for period in periods(day * DAY, season).values()
    )


async def _standings(db: Reader, guild: int) -> list[Message]:
    def from_results(measure: str, total: str, where: str, table: str = "results") -> str:
        return f"""SELECT user_id, period, '{measure}', {total} FROM {table} r
            JOIN calendar c ON c.today = r.at / {DAY} AND c.season = r.season
            WHERE guild_id = {guild:d} AND user_id > 0 AND {where} GROUP BY user_id, period"""

    unpruned = await _unpruned(db, guild)
    # A hand that was carried over to the next season can leave a gain of 0 in the one that ended.
    emptied = f"""SELECT user_id, period, measure, 0 FROM seasons JOIN standings USING (guild_id)
        WHERE guild_id = {guild:d} AND period = 's' || season AND measure = 'chips' AND value = 0"""
    counted = f"""WITH days (today, season, period) AS (VALUES {await _calendar(db, guild)}),
        calendar AS (SELECT * FROM days WHERE {unpruned})
        SELECT user_id, period, 'chips' AS measure, SUM(value) AS value FROM (
            SELECT user_id, at / {DAY} AS today, season, origin IN {UNEARNED} AS unearned, SUM(value) AS value
            FROM ({_sides(guild, "source_id <> target_id")}) s WHERE user_id > 0 GROUP BY 1, 2, 3, 4
        ) daily JOIN calendar USING (today, season)
        WHERE period = 'all' OR NOT unearned GROUP BY user_id, period
        UNION ALL SELECT user_id, 'all', 'chips', 0 FROM players WHERE guild_id = {guild:d}
        UNION ALL {emptied}
        UNION ALL {from_results("profit", "SUM(net)", "TRUE")}
        UNION ALL {from_results("points", "SUM(points)", "points > 0", "placings")}
        UNION ALL {from_results("hands", "COUNT(*)", "played = 1")}
        UNION ALL {from_results("wins", "COUNT(*)", "played = 1 AND won = 1")}
        UNION ALL {from_results("biggest-pot", "MAX(took)", "played = 1 AND took > 0")}"""
    return await _compare(
        db,
        "user_id, measure, period",
        f"SELECT * FROM standings WHERE guild_id = {guild:d} AND {unpruned}",
        f"SELECT * FROM ({counted}) recount WHERE {_not_leaving(guild)}",
        findings.standing,
    )


async def _listings(db: Reader, guild: int) -> list[Message]:
    rows = await db.fetch(
        f"""SELECT DISTINCT s.user_id, p.present FROM standings s
        LEFT JOIN players p ON p.guild_id = s.guild_id AND p.user_id = s.user_id
        WHERE s.guild_id = {guild:d} AND s.listed <> COALESCE(p.present, -1) LIMIT {MOST_OF_A_KIND}"""
    )
    return [findings.listing(*row) for row in rows]


async def _ranks(db: Reader, guild: int) -> list[Message]:
    kept = f"guild_id = {guild:d} AND {await _unpruned(db, guild)}"
    return await _compare(
        db,
        "measure, period, shift, bucket",
        f"SELECT measure, period, shift, bucket, players AS value FROM ranks WHERE {kept}",
        " UNION ALL ".join(
            f"""SELECT measure, period, {shift} AS shift, value >> {shift} AS bucket, COUNT(*) AS value
            FROM standings WHERE {kept} AND listed = 1 GROUP BY 1, 2, 4"""
            for shift in SHIFTS
        ),
        findings.rank,
    )


async def _podiums(db: Reader, guild: int) -> list[Message]:
    placed = f"podiums p WHERE guild_id = {guild:d} AND user_id > 0"
    return await _compare(
        db,
        "season, user_id, measure",
        f"SELECT * FROM {placed}",
        f"""SELECT season, user_id, measure, (
            SELECT value FROM standings s WHERE s.guild_id = p.guild_id AND s.user_id = p.user_id
            AND s.period = 's' || p.season AND s.measure = p.measure
        ) AS value FROM {placed}""",
        findings.podium,
    )

"""The next tournament of a weekly series."""

from dataclasses import replace
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from bot.game.tournament.engine import empty_weeks
from bot.game.tournament.state import Tournament, Weekly, sequel_id


def next_start(weekly: Weekly, after: float) -> float:
    """On the same weekday at the same local time. In an hour that the clocks skip, it is an hour later."""
    zone = ZoneInfo(weekly.timezone)
    first = datetime.fromtimestamp(weekly.first_start, zone).replace(fold=0)
    # Adding to a local time keeps its reading on the clock, and not its distance.
    start = first + timedelta(weeks=max(1, (datetime.fromtimestamp(after, zone) - first).days // 7))
    while start.timestamp() <= after:
        start += timedelta(weeks=1)
    return start.timestamp()


def sequel_of(tournament: Tournament, now: float) -> Tournament:
    weekly, starts_at = tournament.weekly, tournament.starts_at
    assert weekly is not None
    assert starts_at is not None
    return Tournament(
        id=sequel_id(tournament.id),
        host=tournament.host,
        terms=tournament.terms,
        created_at=now,
        touched_at=now,
        starts_at=next_start(weekly, max(now, starts_at)),  # its host may have started it early
        weekly=replace(weekly, empty_weeks=empty_weeks(tournament)),
    )

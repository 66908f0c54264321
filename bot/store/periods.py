"""The periods of the boards. Weeks and months are UTC, and a week starts on Monday."""

from datetime import date, datetime, time, timedelta, tzinfo
from typing import Literal, TypeAlias

Period: TypeAlias = Literal["all", "season", "month", "week", "today", "last-month"]
Measure: TypeAlias = Literal["chips", "profit", "biggest-pot", "hands", "wins", "points"]

DAY = 86_400


def periods(at: int, season: int) -> dict[Period, str]:
    """The names of the standings that a moment counts in, such as all, s3, 2026-12 and 2026-W52."""
    day = _date(at)
    year, week, _ = day.isocalendar()
    return {
        "all": "all",
        "season": f"s{season}",
        "month": f"{day.year}-{day.month:02}",
        "week": f"{year}-W{week:02}",
    }


def last_month(at: int) -> str:
    return periods(_month_start(at) - 1, 0)["month"]


def span(period: Period, at: int, zone: tzinfo) -> tuple[int | None, int | None]:
    """When a period of the calendar began, and when it ended if it has. Only today goes by `zone`."""
    match period:
        case "today":
            midnight = datetime.combine(datetime.fromtimestamp(at, zone).date(), time(), zone)
            return int(midnight.timestamp()), None
        case "week":
            return (at // DAY - _date(at).weekday()) * DAY, None
        case "month":
            return _month_start(at), None
        case "last-month":
            return _month_start(_month_start(at) - 1), _month_start(at)
    return None, None


def expired_sql(at: int) -> str:
    """A condition on `period`: by then it was a week that is over, or a month before the last."""
    week = periods(at, 0)["week"]
    return f"""((period LIKE '____-W__' AND period < '{week}')
        OR (period LIKE '____-__' AND period < '{last_month(at)}'))"""


def _month_start(at: int) -> int:
    return (at // DAY - _date(at).day + 1) * DAY


def _date(at: int) -> date:
    return date(1970, 1, 1) + timedelta(days=at // DAY)

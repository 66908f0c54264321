"""The names under which standings are kept. Days, weeks and months are UTC, and a week starts on Monday."""

from datetime import date, timedelta
from typing import Literal, TypeAlias

Period: TypeAlias = Literal["all", "season", "month", "week"]
Measure: TypeAlias = Literal["chips", "profit", "biggest-pot", "hands", "wins", "points"]

DAY = 86_400


def periods(at: int, season: int) -> dict[Period, str]:
    """The four periods that a moment falls in, such as all, s3, 2026-12 and 2026-W52."""
    day = _date(at)
    year, week, _ = day.isocalendar()
    return {
        "all": "all",
        "season": f"s{season}",
        "month": f"{day.year}-{day.month:02}",
        "week": f"{year}-W{week:02}",
    }


def expired_sql(at: int) -> str:
    """A condition on `period`: by then it was a week that is over, or a month before the last."""
    week, last_month = periods(at, 0)["week"], periods(at - _date(at).day * DAY, 0)["month"]
    return f"""((period LIKE '____-W__' AND period < '{week}')
        OR (period LIKE '____-__' AND period < '{last_month}'))"""


def _date(at: int) -> date:
    return date(1970, 1, 1) + timedelta(days=at // DAY)

"""The names under which standings are kept. Days, weeks and months are UTC, and a week starts on Monday."""

from datetime import date, timedelta
from typing import Literal, TypeAlias

Period: TypeAlias = Literal["all", "season", "month", "week"]
Measure: TypeAlias = Literal["chips", "profit", "biggest-pot", "hands", "wins"]

DAY = 86_400


def periods(at: int, season: int) -> dict[Period, str]:
    """The four periods that a moment falls in, such as all, s3, 2026-12 and 2026-W52."""
    day = date(1970, 1, 1) + timedelta(days=at // DAY)
    year, week, _ = day.isocalendar()
    return {
        "all": "all",
        "season": f"s{season}",
        "month": f"{day.year}-{day.month:02}",
        "week": f"{year}-W{week:02}",
    }

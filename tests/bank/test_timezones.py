from datetime import UTC, datetime

import pytest

from bot.bank.timezones import find_timezone, suggest_timezones, zone_named
from bot.game.errors import Refusal
from bot.store.periods import span


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("utc", "UTC"),
        (" america / new york ", "America/New_York"),
        ("São Paulo", "America/Sao_Paulo"),
        ("KOLKATA", "Asia/Kolkata"),
        ("etc/gmt+5", "Etc/GMT+5"),
        ("Etc/GMT-5", "Etc/GMT-5"),
    ],
)
def test_a_zone_is_found_however_it_is_typed(typed, name):
    assert find_timezone(typed) == name


@pytest.mark.parametrize("typed", ["", "GMT+5", "West", "localtime", "../../x", "Europe", "\0"])
def test_what_names_no_one_zone_is_refused(typed):
    with pytest.raises(Refusal, match="don't know that time zone"):
        find_timezone(typed)


def test_cities_that_start_with_what_is_typed_come_first():
    assert suggest_timezones("lon")[:2] == ["Arctic/Longyearbyen", "Europe/London"]


def test_a_zone_that_this_machine_lacks_is_utc():
    assert str(zone_named("Mars/Olympus")) == "UTC"


@pytest.mark.parametrize(
    ("zone", "now", "began"),
    [
        ("America/New_York", "2027-03-15 03:59", "2027-03-14 05:00"),  # a day of 23 hours
        ("America/Havana", "2027-03-14 12:00", "2027-03-14 05:00"),  # the clocks skip midnight
        ("America/Havana", "2027-11-07 05:30", "2027-11-07 04:00"),  # and have it twice
    ],
)
def test_today_starts_at_the_first_moment_of_the_local_date(zone, now, began):
    now, began = (int(datetime.fromisoformat(at).replace(tzinfo=UTC).timestamp()) for at in (now, began))
    assert span("today", now, zone_named(zone)) == (began, None)

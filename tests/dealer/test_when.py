from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from bot.dealer.weekly import next_start
from bot.dealer.when import read_when
from bot.game.errors import Refusal
from bot.game.tournament.state import Weekly

ZONE = "Europe/Madrid"
FRIDAY = "2026-12-25 15:00"


def moment(local):
    return datetime.fromisoformat(local).replace(tzinfo=ZoneInfo(ZONE)).timestamp()


@pytest.mark.parametrize(
    ("meant", "texts"),
    [
        (
            "2026-12-25 20:00",
            "20:00|8pm|8 P.M.|20.00|20h00|20|friday 20:00|Fri, 8pm|tonight at 8|today 20:00:00",
        ),
        (
            "2026-12-25 15:30",
            "in 30 minutes|in 30m|in half an hour|in 0.5 hours|<t:1798209000:R>|<t:1798209000>",
        ),
        ("2026-12-25 16:30", "in 1h30m|in an hour and 30 minutes|in 90 min|4:30\u202fPM"),
        ("2026-12-26 20:30", "tomorrow 8:30 pm|8:30pm tomorrow|this saturday at 20.30|26 dec 20:30"),
        ("2026-12-26 08:30", "08:30|8:30am"),
        ("2026-12-26 10:30", "10:30am|2026-12-26 10:30"),
        ("2026-12-26 00:00", "0:00|12am"),
        ("2026-12-26 12:00", "noon|12pm|12:00"),
        ("2027-01-01 14:00", "friday 14:00|2pm on friday"),
        (
            "2027-01-08 20:00",
            "2027-01-08 20:00|2027-01-08T20:00|2027/1/8 8pm|8pm jan 8|8th of January 2027 20:00",
        ),
    ],
)
def test_what_is_read(meant, texts):
    for text in texts.split("|"):
        assert read_when(text, ZONE, moment(FRIDAY)) == moment(meant), text


@pytest.mark.parametrize(
    ("why", "texts"),
    [
        ("has passed", "today 14:00|2026-12-25 15:00|in 0 minutes|<t:1>|<t:-1>|24 dec 20:00"),
        ("morning or evening", "8|12|8:30|10:30|friday 11:00|friday 8|tomorrow 9.15"),
        ("two ways", "01/02|01/02 20:00|1.2.2027 20:00|08-01-2027 20:00|next friday 20:00"),
        ("60 days ahead", f"in 61 days|9999-12-31 23:59|in {'9' * 90} weeks|<t:{'9' * 90}>"),
        ("no such date", "2027-02-30 20:00|2027-13-01 20:00|0000-01-01 20:00|32 jan 20:00"),
        (
            "can't read",
            f"|soon|friday|25:00|20:60|13pm|in 30|in|in 3 parsecs|8pm est|2027-01-08|{'1' * 5000}",
        ),
    ],
)
def test_what_is_refused(why, texts):
    for text in texts.split("|"):
        with pytest.raises(Refusal, match=why):
            read_when(text, ZONE, moment(FRIDAY))


@pytest.mark.parametrize(
    ("now", "why"), [("2027-03-27 15:00", "doesn't exist"), ("2027-10-30 15:00", "twice")]
)
def test_an_hour_that_the_clocks_skip_or_repeat_is_refused(now, why):
    with pytest.raises(Refusal, match=why):
        read_when("02:30", ZONE, moment(now))
    assert read_when("20:00 tomorrow", ZONE, moment(now)) - moment(now) in (28 * 3600, 30 * 3600)


@pytest.mark.parametrize(
    ("first", "after", "start"),
    [
        ("2027-03-26 20:00", "2027-03-26 20:00", "2027-04-02 20:00"),
        ("2027-03-26 20:00", "2027-10-29 21:00", "2027-11-05 20:00"),
        ("2027-03-26 20:00", "2027-04-16 19:59", "2027-04-16 20:00"),
        ("2027-03-21 02:30", "2027-03-21 03:00", "2027-03-28 03:30"),
        ("2027-03-21 02:30", "2027-03-28 03:30", "2027-04-04 02:30"),
    ],
)
def test_a_series_keeps_its_local_time_across_clock_changes(first, after, start):
    assert next_start(Weekly(ZONE, moment(first)), moment(after)) == moment(start)

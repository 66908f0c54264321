"""Reading a tournament's `when`. It has no clock of its own."""

import re
import unicodedata
from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from bot.game.errors import Refusal
from bot.game.words import msg

MOST_DAYS_AHEAD = 60
_LONGEST = 100

_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_MONTHS = (
    *("january", "february", "march", "april", "may", "june"),
    *("july", "august", "september", "october", "november", "december"),
)
_UNIT_SECONDS = {
    **dict.fromkeys(("m", "min", "mins", "minute", "minutes"), 60),
    **dict.fromkeys(("h", "hr", "hrs", "hour", "hours"), 3600),
    **dict.fromkeys(("d", "day", "days"), 86400),
    **dict.fromkeys(("w", "week", "weeks"), 7 * 86400),
}
_DAYS_AHEAD = {"today": 0, "tonight": 0, "tomorrow": 1}

_TIMESTAMP = re.compile(r"<t:(-?[0-9]+)(?::[a-z])?>")
_SPAN = re.compile(r"([0-9]+(?:\.[0-9]+)?|an?(?= )) ?([a-z]+)(?: and | ?)")
_CLOCK = r"(?P<hour>[0-9]{1,2})(?:[:.h](?P<minute>[0-9]{2})(?::00)?)? ?(?P<half>am|pm)?"
_CLOCK_LAST = re.compile(rf"(?:(?P<day>.+?) )?{_CLOCK}")
_CLOCK_FIRST = re.compile(rf"{_CLOCK} (?P<day>.+)")
_ISO_DATE = re.compile(r"([0-9]{4})[-/]([0-9]{1,2})[-/]([0-9]{1,2})")
_NAMED_DATE = re.compile(r"(?:([a-z]+) )?([0-9]{1,2})(?:st|nd|rd|th)?(?: ([a-z]+))?(?: ([0-9]{4}))?")
_DAY_AND_MONTH = re.compile(r"\b[0-9]{1,2}/[0-9]{1,2}\b|\b[0-9]{1,2}[-.][0-9]{1,2}[-.]")

_UNREAD = msg(
    "I can't read that as a time. Try `20:00`, `8pm`, `friday 20:00`, `in 30 minutes` or `2027-01-08 20:00`."
)
_WHICH_DATE = msg("That date could be read two ways. Put the year first, as in `2027-01-08 20:00`.")
_WHICH_HALF = msg("That could be morning or evening. Write it like `8pm` or `20:00`.")
_TOO_FAR = msg("A tournament can be scheduled {days} days ahead at most.", days=MOST_DAYS_AHEAD)


def read_when(text: str, timezone: str, now: float) -> int:
    """The moment that it names, or a Refusal. A time with no date is the next such time."""
    if len(text) > _LONGEST:
        raise Refusal(_UNREAD)
    text = _tidied(text)
    if stamp := _TIMESTAMP.fullmatch(text):
        moment = int(stamp[1])
    elif text.startswith("in "):
        moment = round(now + _seconds_in(text.removeprefix("in ")))
    else:
        moment = _local_moment(text, datetime.fromtimestamp(now, ZoneInfo(timezone)))
    if moment <= now:
        raise Refusal(msg("That time has passed. Times are read in `{timezone}`.", timezone=timezone))
    if moment > now + MOST_DAYS_AHEAD * 86400:
        raise Refusal(_TOO_FAR)
    return moment


def _tidied(text: str) -> str:
    text = unicodedata.normalize("NFKC", text).casefold().replace(",", " ")
    text = re.sub(r"([ap])\. ?m\b\.?", r"\1m", text)
    text = re.sub(r"(?<=[0-9])t(?=[0-9])", " ", text)  # as in 2027-01-08T20:00
    text = re.sub(r"\bnoon\b", "12pm", text).replace("half an hour", "30 minutes")
    return " ".join(word for word in text.split() if word not in ("at", "on", "this", "of", "the"))


def _seconds_in(text: str) -> float:
    spans = _SPAN.findall(text)
    if _SPAN.sub("", text) or any(unit not in _UNIT_SECONDS for _, unit in spans):
        raise Refusal(_UNREAD)
    return sum(
        (1 if number in ("a", "an") else float(number)) * _UNIT_SECONDS[unit] for number, unit in spans
    )


def _local_moment(text: str, now: datetime) -> int:
    if _DAY_AND_MONTH.search(_ISO_DATE.sub("", text)):
        raise Refusal(_WHICH_DATE)
    readings = [found for form in (_CLOCK_LAST, _CLOCK_FIRST) if (found := form.fullmatch(text))]
    if not readings:
        raise Refusal(_UNREAD)
    # In "8pm jan 9", the 9 is no time.
    found = next((each for each in readings if each["minute"] or each["half"]), readings[0])
    day = found["day"] or ""
    days = _days(day, now.date())
    clock = _clock(found["hour"], found["minute"], found["half"], day)
    starts = [datetime.combine(each, clock, now.tzinfo) for each in days]
    start = next((each for each in starts if max(_moments(each)) > now.timestamp()), starts[0])
    first, second = _moments(start)
    if first > second:
        raise Refusal(msg("The clocks go forward past that time, so it doesn't exist. Pick another."))
    if first < second:
        raise Refusal(msg("The clocks go back then, so that time comes twice. Pick another."))
    return first


def _moments(local: datetime) -> tuple[int, int]:
    """By the clock before a change, and by the clock after it. They are equal at any other time."""
    return int(local.timestamp()), int(local.replace(fold=1).timestamp())


def _clock(hour_text: str, minute_text: str | None, half: str | None, day: str) -> time:
    hour, minute = int(hour_text), int(minute_text or 0)
    if hour > 23 or minute > 59 or (half and not 1 <= hour <= 12):
        raise Refusal(_UNREAD)
    if half:
        return time(hour % 12 + (12 if half == "pm" else 0), minute)
    if day == "tonight" and hour_text[0] != "0" and 5 <= hour < 12:
        return time(hour + 12, minute)
    # "08:30" and "2027-01-08 10:30" are mornings, but "8:30" and "10:30" are as often the evening.
    by_24_hours = hour_text[0] == "0" or (len(hour_text) == 2 and _ISO_DATE.fullmatch(day))
    if (hour < 12 and not by_24_hours) or (minute_text is None and hour <= 12):
        raise Refusal(_WHICH_HALF)
    return time(hour, minute)


def _days(text: str, today: date) -> list[date]:
    """Those that it may mean, earliest first."""
    if not text:
        return [today, today + timedelta(days=1)]
    if text in _DAYS_AHEAD:
        return [today + timedelta(days=_DAYS_AHEAD[text])]
    if text.startswith("next ") and _position(text.removeprefix("next "), _WEEKDAYS) is not None:
        raise Refusal(_WHICH_DATE)
    if (weekday := _position(text, _WEEKDAYS)) is not None:
        first = today + timedelta(days=(weekday - today.weekday()) % 7)
        return [first, first + timedelta(weeks=1)]
    try:
        return [_written_date(text, today)]
    except ValueError:
        raise Refusal(msg("There is no such date.")) from None


def _written_date(text: str, today: date) -> date:
    if found := _ISO_DATE.fullmatch(text):
        return date(*map(int, found.groups()))
    found = _NAMED_DATE.fullmatch(text)
    month = _position((found[1] or "") + (found[3] or ""), _MONTHS) if found else None
    if found is None or month is None:
        raise Refusal(_UNREAD)
    if found[4]:
        return date(int(found[4]), month + 1, int(found[2]))
    # The nearest such month, so that a date just gone is refused as past, and January follows December.
    years = round((today.month - (month + 1)) / 12)
    return date(today.year + years, month + 1, int(found[2]))


def _position(word: str, names: tuple[str, ...]) -> int | None:
    """Of the name that starts with it, such as "fri" or "sept"."""
    return next((at for at, name in enumerate(names) if len(word) >= 3 and name.startswith(word)), None)

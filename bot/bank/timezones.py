"""Time zones, by the names that people type."""

import unicodedata
from datetime import UTC, tzinfo
from difflib import get_close_matches
from functools import cache
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError, available_timezones

from bot.game.errors import Refusal
from bot.game.words import Listed, msg

# The zones outside these are old names and fixed offsets. They are taken in full, and never suggested.
_AREAS = (
    "Africa",
    "America",
    "Antarctica",
    "Arctic",
    "Asia",
    "Atlantic",
    "Australia",
    "Europe",
    "Indian",
    "Pacific",
)
# Alone, these words are more likely to mean somewhere else.
_NOT_CITIES = ("Australia/North", "Australia/South", "Australia/West", "Australia/Victoria")


def zone_named(name: str) -> tzinfo:
    """UTC for one that this machine lacks, as it may once a bank has moved."""
    try:
        return ZoneInfo(name)
    except ZoneInfoNotFoundError:
        return UTC


def find_timezone(typed: str) -> str:
    """The IANA name for a name or a city, whatever its case, spacing and accents."""
    if name := _spellings().get(_plain(typed)):
        return name
    if near := tuple(f"`{name}`" for name in suggest_timezones(typed)[:3]):
        raise Refusal(msg("I don't know that time zone. Did you mean {names}?", names=Listed(near, "or")))
    raise Refusal(msg("I don't know that time zone. Try a large city near you, such as `Europe/Madrid`."))


def suggest_timezones(typed: str) -> list[str]:
    """Best first."""
    wanted, spellings = _plain(typed), _spellings()
    found = [name for name in _usual() if wanted in _plain(name)]
    if wanted:
        found.sort(key=lambda name: not _plain(_city(name)).startswith(wanted))
    if wanted in spellings:
        found.insert(0, spellings[wanted])
    if not found:
        close = (spellings[text] for text in get_close_matches(wanted, spellings, n=10, cutoff=0.7))
        found = [name for name in close if name in _usual()]
    return list(dict.fromkeys(found))


@cache
def _names() -> list[str]:
    return sorted(available_timezones() - {"localtime", "Factory"})


@cache
def _usual() -> list[str]:
    return ["UTC", *(name for name in _names() if name.split("/")[0] in _AREAS)]


@cache
def _spellings() -> dict[str, str]:
    cities = {_plain(_city(name)): name for name in _usual() if name not in _NOT_CITIES}
    return {_plain(name): name for name in _names()} | cities


def _city(name: str) -> str:
    return name.rpartition("/")[2]


def _plain(text: str) -> str:
    """A plus sign is kept, since `Etc/GMT+5` and `Etc/GMT-5` are ten hours apart."""
    return "".join(c for c in unicodedata.normalize("NFKD", text).casefold() if c.isalnum() or c == "+")

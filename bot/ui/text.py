"""The small pieces that every message is written with."""

import re
import unicodedata
from collections.abc import Iterable

from bot.game.cards import Card, face
from bot.game.words import Listed
from bot.ui.language import current, gap, tr_as, translate

_MARKUP = re.compile(r"[\\*_~`|\[\]<>#]|^[-+](?= )|(?<=^\d)\.(?= )|(?<=^\d\d)\.(?= )")
_LIVE = re.compile(r"@|:(?=//|\w+:)|(?<=discord)\.", re.IGNORECASE)  # mentions, links, :emoji:, invites
_DIRECTION_MARKS = re.compile("[\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]")
_AS_TEXT = "\ufe0e"  # or a font with no suits falls back on emoji, even in code


def undirected(text: str) -> str:
    """For where there is no markup, such as a thread's name, so that it cannot reverse what follows it."""
    return _DIRECTION_MARKS.sub("", text)


def literal(text: str) -> str:
    """Somebody's own words, shown as typed: no markup, ping, link or change of direction gets out."""
    text = " ".join(undirected(text).split())
    text = _LIVE.sub("\\g<0>\u200b", _MARKUP.sub(r"\\\g<0>", text))
    if any(unicodedata.bidirectional(letter) in ("R", "AL", "AN") for letter in text):
        return f"\u2068{text}\u2069"
    return text or "?"


def signed(amount: int) -> str:
    sign = "+" if amount > 0 else "−" if amount < 0 else ""
    return sign + translate(abs(amount))


def cards(held: Iterable[Card]) -> str:
    """A black suit drawn as an emoji vanishes on the dark theme, so it is in code, and asks to be text."""
    return " ".join(f"`{face(card)}{_AS_TEXT * (card[1] in 'cs')}`" for card in held)


def listed(items: Iterable[str]) -> str:
    names = tuple(items)
    return translate(Listed(names)) if names else tr_as("empty list of people", "nobody")


def capitalised(label: str) -> str:
    """A translated label that stands alone, such as a hand's name. Never for a part of a sentence."""
    first = label[:1].replace("i", "İ") if current() == "tr" else label[:1]  # Turkish keeps the dot
    return first.upper() + label[1:]


def lines(*parts: str | None) -> str:
    """One part a line, leaving out the empty ones."""
    return "\n".join(filter(None, parts))


def commas(items: Iterable[str]) -> str:
    """A list with no "and"."""
    # Translators: only what goes between the two is used, so keep them in this order, with nothing else.
    return tr_as("list", "{first}, {second}", first="", second="").join(items)


def first_to_fit(room: int, *texts: str | None) -> str:
    """The first that has no more characters than there is room for, or else nothing."""
    return next((text for text in texts if text and len(text) <= room), "")


def sentences(*parts: str | None) -> str:
    """Whole sentences side by side, leaving out the empty ones."""
    text = ""
    for part in filter(None, parts):
        text += gap(text, part) + part if text else part
    return text

"""Cards as people type them."""

import re
import unicodedata
from collections import Counter

from bot.game.cards import RANK_NAMES, RANK_PLURALS, RANKS, SUITS, Cards
from bot.game.errors import Refusal
from bot.game.rules import MOST_CARDS

LONGEST_TEXT = 200
EXAMPLE = "Type them like `AK`, `10h 2s` or `A♠ K♥`."

_RANKS = (
    {rank.lower(): rank for rank in RANKS}
    | {name: rank for rank, name in RANK_NAMES.items()}
    | {"10": "T", "🔟": "T", "deuce": "2"}
)
_SETS = {plural: rank for rank, plural in RANK_PLURALS.items()} | {"deuces": "2"}
_SUITS = {
    spelling: name[0]
    for name, symbols in {"club": "♣♧", "diamond": "♦♢", "heart": "♥♡❤", "spade": "♠♤"}.items()
    for spelling in (name[0], name, f"{name}s", *symbols)
}
_SUITED, _OFFSUIT = ("suited",), ("o", "off", "offsuit", "offsuited", "unsuited")
_FILLERS = ("of", "and", "pair", "pocket")
_WORDS = "|".join(sorted((*_RANKS, *_SETS, *_SUITS, *_SUITED, *_OFFSUIT, *_FILLERS), key=len, reverse=True))
# Punctuation, and the invisible marks that phones put around emoji.
_NOISE = r"[\s,.;:/|&+_*`'\"‘’“”()\[\]\-–—\u200b-\u200f\u2060\u20e3\ufe0e\ufe0f\ufeff]+"


def read_cards(text: str) -> Cards:
    """Cards given no suit get different ones, so that they make no flush by accident."""
    if len(text) > LONGEST_TEXT:
        raise Refusal(f"That is too long for a hand of cards. {EXAMPLE}")
    words = _words(text)
    # "AKs" is the usual shorthand for suited, but the s of "Ah Ks" or "A Ks" is a spade.
    shorthand = re.fullmatch(r"(10|[2-9tjqka]){2,}s", text.strip().lower())
    suited = bool(shorthand) or words[-1] in _SUITED
    offsuit = words[-1] in _OFFSUIT
    cards = _cards(words[:-1] if suited or offsuit else words)
    if len(cards) > MOST_CARDS:
        raise Refusal(f"No game here has more than {MOST_CARDS} cards in a hand. {EXAMPLE}")
    if suited:
        suit = next((card[1] for card in cards if card[1:]), "s")
        cards = [card if card[1:] else card + suit for card in cards]
    return _with_suits(cards)


def _unreadable() -> Refusal:
    return Refusal(f"I couldn't read those cards. {EXAMPLE}")


def _words(text: str) -> list[str]:
    plain = re.sub(_NOISE, " ", unicodedata.normalize("NFKC", text).casefold())
    plain = re.sub(r"\ba pair\b", " ", plain).replace("off suit", "off")
    words: list[str] = re.findall(_WORDS, plain)
    if "".join(words) != plain.replace(" ", ""):
        raise _unreadable()
    if not (words := [word for word in words if word not in _FILLERS]):
        raise _unreadable()
    return words


def _cards(words: list[str]) -> list[str]:
    """Each a rank, with its suit if it was given one."""
    if words and words[0] in _SUITS and len(words) % 2 == 0:  # ♠A ♥K
        words = [word for pair in zip(words[1::2], words[::2], strict=True) for word in pair]
    cards: list[str] = []
    for before, word in zip(["", *words], words, strict=False):
        if word in _RANKS:
            cards.append(_RANKS[word])
        elif word in _SETS:
            count = int(cards.pop()) if before in ("two", "three", "four") else 2
            cards += _SETS[word] * count
        elif word in _SUITS and before in _RANKS:
            cards[-1] += _SUITS[word]
        else:
            raise _unreadable()
    if not cards:
        raise _unreadable()
    return cards


def _with_suits(cards: list[str]) -> Cards:
    for at, card in enumerate(cards):
        if not card[1:]:
            used = Counter(other[1:] for other in cards)
            free = [suit for suit in reversed(SUITS) if card + suit not in cards]
            cards[at] += min(free, key=used.__getitem__, default="s")
    if len(set(cards)) < len(cards):
        raise Refusal(f"That has the same card twice, and the deck has only one of each. {EXAMPLE}")
    return tuple(cards)

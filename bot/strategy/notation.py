"""Cards as people type them."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence

from bot.game.cards import SUITS, Cards
from bot.game.errors import Refusal
from bot.game.rules import MOST_CARDS
from bot.game.words import Message, laid_out, msg
from bot.strategy.sets import PLURALS, RANK_WORDS, plain_sets

LONGEST_TEXT = 200
# Translators: cards are typed with their English letters, so the examples stay as they are.
EXAMPLE = msg("Type them like `AK`, `10h 2s` or `A♠ K♥`.")
SAME_CARD = msg("That has the same card twice, and the deck has only one of each.")

_SUITS = {
    spelling: name[0]
    for name, symbols in {"club": "♣♧", "diamond": "♦♢", "heart": "♥♡❤", "spade": "♠♤"}.items()
    for spelling in (name[0], name, f"{name}s", *symbols)
}
_SUITED, _OFFSUIT = ("suited",), ("o", "off", "offsuit", "offsuited", "unsuited")
_FILLERS = ("of", "and", "with", "kicker", "pair", "pocket")
_WORDS = "|".join(
    sorted((*RANK_WORDS, *PLURALS, *_SUITS, *_SUITED, *_OFFSUIT, *_FILLERS), key=len, reverse=True)
)
# Punctuation, and the invisible marks that phones put around emoji.
_NOISE = r"[\s,.;:/|&+_*`'\"‘’“”()\[\]\-–—\u200b-\u200f\u2060\u20e3\ufe0e\ufe0f\ufeff]+"


def read_cards(text: str) -> Cards:
    """Cards given no suit get different ones, so that they make no flush by accident."""
    return _with_suits(_named(text))


def read_hand(text: str, community: str | Cards) -> tuple[Cards, Cards]:
    """A player's cards and the community's, which are typed or known. Suits are filled in over both."""
    shared = _named(community) if isinstance(community, str) else list(community)
    whole = _with_suits(shared + _named(text, beside=shared))
    return whole[len(shared) :], whole[: len(shared)]


def _named(text: str, beside: Sequence[str] = ()) -> list[str]:
    """Each card's rank, with its suit if the text settles it."""
    if len(text) > LONGEST_TEXT:
        raise _with_example(msg("That is too long for a hand of cards."))
    plain = _plain(text)
    if re.fullmatch(r"[234] (10|[2-9tjqka])s", plain):
        raise _with_example(msg("That could be one set or two different cards. Name each card."))
    words = _words(plain_sets(plain))
    # "AKs" is the usual shorthand for suited, but the s of "Ah Ks" or "A Ks" is a spade.
    shorthand = re.fullmatch(r"(10|[2-9tjqka]){2,}s", plain)
    suited = bool(shorthand) or words[-1] in _SUITED
    offsuit = words[-1] in _OFFSUIT
    cards = _cards(words[:-1] if suited or offsuit else words)
    if len(cards) > MOST_CARDS:
        raise _with_example(msg("No game here has more than {most} cards in a hand.", most=MOST_CARDS))
    if suited or _ends_with_their_suit(plain, cards):
        spare = min(reversed(SUITS), key=[card[1:] for card in beside].count)
        suit = next((card[1] for card in cards if card[1:]), spare)
        cards = [card if card[1:] else card + suit for card in cards]
    hand = _with_suits(list(cards))
    one_suit, paired = len({card[1] for card in hand}) == 1, len({card[0] for card in hand}) < len(hand)
    if (suited and not one_suit) or (offsuit and one_suit) or ("pair" in plain and not paired):
        raise _unreadable()
    return cards


def _ends_with_their_suit(plain: str, cards: list[str]) -> bool:
    """As in "ace king of hearts". In a list with commas, a suit belongs to one card."""
    named_once = plain.endswith(("clubs", "diamonds", "hearts", "spades")) and "," not in plain
    all_differ = len({card[0] for card in cards}) == len(cards)
    return named_once and all_differ and not any(card[1:] for card in cards[:-1])


def _with_example(cause: Message) -> Refusal:
    return Refusal(laid_out("{cause} {example}", cause=cause, example=EXAMPLE))


def _unreadable() -> Refusal:
    return _with_example(msg("I couldn't read those cards."))


def _plain(text: str) -> str:
    plain = " ".join(unicodedata.normalize("NFKC", text).casefold().replace("’", "'").split())
    # A lone "a" is an ace, except in a sentence such as "a king and a 9".
    if re.search(r"\b(and|with) an? (?!of\b)\w+\W*(kicker|of \w+)?$|\ban ", plain):
        plain = re.sub(r"(^|,|\band |\bwith ) ?an? (?!of\b|and\b)(?=\w)", r"\1", plain)
    return re.sub(r"\ba (?=pair|set|full)", "", plain)


def _words(text: str) -> list[str]:
    plain = re.sub(_NOISE, " ", text).replace("off suit", "off")
    if re.search(r"\b(two|2) pair", plain):  # whose two is no card
        raise _unreadable()
    words: list[str] = re.findall(_WORDS, plain)
    if "".join(words) != plain.replace(" ", ""):
        raise _unreadable()
    if not (words := [word for word in words if word not in _FILLERS]):
        raise _unreadable()
    return words


def _cards(words: list[str]) -> list[str]:
    """Each a rank, with its suit if it was given one."""
    if words and words[0] in _SUITS and len(words) % 2 == 0 and PLURALS.keys().isdisjoint(words):  # ♠A ♥K
        words = [word for pair in zip(words[1::2], words[::2], strict=True) for word in pair]
    cards: list[str] = []
    for before, word in zip(["", *words], words, strict=False):
        if word in RANK_WORDS:
            cards.append(RANK_WORDS[word])
        elif word in PLURALS:
            count = int(cards.pop()) if before in ("two", "three", "four", "five") else 2
            cards += PLURALS[word] * count
        elif word in _SUITS and before in RANK_WORDS:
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
        raise _with_example(SAME_CARD)
    return tuple(cards)

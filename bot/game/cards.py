"""Cards are two characters, rank then suit: "As", "Th"."""

from typing import TypeAlias

Card: TypeAlias = str
Cards: TypeAlias = tuple[Card, ...]

RANKS = "23456789TJQKA"
SUITS = "cdhs"
DECK: Cards = tuple(rank + suit for rank in RANKS for suit in SUITS)

SUIT_SYMBOLS = dict(zip(SUITS, "♣♦♥♠", strict=True))
_RANK_WORDS = "two three four five six seven eight nine ten jack queen king ace"
RANK_NAMES = dict(zip(RANKS, _RANK_WORDS.split(), strict=True))
RANK_PLURALS = {rank: "sixes" if rank == "6" else f"{name}s" for rank, name in RANK_NAMES.items()}


def rank_face(rank: str) -> str:
    return "10" if rank == "T" else rank


def face(card: Card) -> str:
    """A card as it is printed: A♠, 10♥."""
    return rank_face(card[0]) + SUIT_SYMBOLS[card[1]]


def high_first(cards: Cards) -> Cards:
    return tuple(sorted(cards, key=DECK.index, reverse=True))

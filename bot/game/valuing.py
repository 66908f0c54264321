"""What a hand is worth at a table. `ranking` says how high it is, and only here does high or low win."""

from collections.abc import Mapping, Sequence

from bot.game.cards import Card
from bot.game.categories import HIGH, PAIR
from bot.game.ranking import ABOVE_ALL, CATEGORIES, Ranking, named_for, strength
from bot.game.rules import Qualifier, Wins

# The ways in which a pot can be won. Each takes an equal part.
SIDES: dict[Wins, tuple[Wins, ...]] = {"high": ("high",), "low": ("low",), "high-low": ("high", "low")}
_HIGH_ENOUGH: dict[Qualifier, str] = {"king": "KA", "ace": "A", "pair": ""}


def value_of(cards: Sequence[Card], ranking: Ranking, wild: str | None, wins: Wins) -> int:
    """Bigger wins, equal is a tie, and none is below zero. Where a pot is split, it is the high value."""
    return for_side(strength(cards, ranking, wild), wins)


def qualifies(cards: Sequence[Card], ranking: Ranking, wild: str | None, qualifier: Qualifier) -> bool:
    """Whether a hand is at least that high card, or a pair, in the order of its own ranking."""
    category, ranks = named_for(cards, ranking, wild)
    if category == HIGH:
        return ranks[0] in _HIGH_ENOUGH[qualifier]
    return qualifier != "pair" or CATEGORIES[ranking].index(category) <= CATEGORIES[ranking].index(PAIR)


def for_side(height: int, wins: Wins) -> int:
    """The value of a hand whose strength is known."""
    return ABOVE_ALL - height if wins == "low" else height


def winners_of(strengths: Mapping[int, int], wins: Wins) -> list[list[int]]:
    """Who takes each part of a pot. It is one part if the same players would take them all."""
    parts = []
    for side in SIDES[wins]:
        values = {player: for_side(height, side) for player, height in strengths.items()}
        top = max(values.values())
        if (players := [player for player in values if values[player] == top]) not in parts:
            parts.append(players)
    return parts

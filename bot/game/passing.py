"""The cards that a hand needs least."""

from itertools import combinations

from bot.game.cards import Cards, high_first
from bot.game.ranking import Ranking, wild_rank
from bot.game.rules import Wins
from bot.game.valuing import value_of


def to_pass(
    cards: Cards, count: int, ranking: Ranking, wild: str | None, wins: Wins = "high", community: Cards = ()
) -> Cards:
    """The cards whose loss leaves the best hand."""
    wild = wild_rank(cards, wild)

    def worth(kept: Cards) -> tuple[int, int]:
        left = kept + community
        return sum(card[0] == wild for card in kept), value_of(left, ranking, wild, wins) if left else 0

    kept = max(combinations(high_first(cards), len(cards) - count), key=worth)
    return tuple(card for card in high_first(cards) if card not in kept)

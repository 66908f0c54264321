"""Exact chances, wherever counting is quick."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import combinations, combinations_with_replacement, product
from math import comb, perm, prod

from bot.game.cards import DECK, RANKS, Card, Cards
from bot.game.ranking import CATEGORIES, FLUSH, Ranking
from bot.game.rules import Wins
from bot.game.valuing import value_of

MOST_SUITED = 3  # cards in the biggest hand that is worth counting suit by suit


def unseen(seen: Iterable[Card]) -> Cards:
    gone = set(seen)
    return tuple(card for card in DECK if card not in gone)


def countable(size: int, ranking: Ranking) -> bool:
    return size <= MOST_SUITED or FLUSH not in CATEGORIES[ranking]


def every_hand(deck: Cards, size: int, ranking: Ranking) -> Iterator[tuple[Cards, int]]:
    """Each hand, with the number that it stands for. Where suits are idle, one does for all of its ranks."""
    if FLUSH in CATEGORIES[ranking]:
        yield from ((hand, 1) for hand in combinations(deck, size))
        return
    piles = {rank: [card for card in deck if card[0] == rank] for rank in RANKS}
    for ranks in combinations_with_replacement(RANKS, size):
        wanted = Counter(ranks).items()
        if ways := prod(comb(len(piles[rank]), count) for rank, count in wanted):
            yield tuple(card for rank, count in wanted for card in piles[rank][:count]), ways


def quick_chance(
    cards: Cards,
    rivals: int,
    wild: str | None,
    *,
    outright: bool = False,
    wins: Wins = "high",
    ranking: Ranking = "plain",
) -> float | None:
    """The chance that no rival beats (or with `outright`, even ties) one card, or two as in classic Guts."""
    if len(cards) == 1:
        bar = value_of(cards, ranking, wild, wins) - outright
        harmless = sum(value_of((card,), ranking, wild, wins) <= bar for card in unseen(cards))
        return comb(harmless, rivals) / comb(len(DECK) - 1, rivals)
    if len(cards) == 2 and (ranking, wild, wins) == ("plain", None, "high"):
        low, high = sorted(RANKS.index(card[0]) for card in cards)
        return _harmless_deals(high, low, rivals, outright) / _deals(len(DECK) - 2, rivals)
    return None


@lru_cache(maxsize=1024)
def _harmless_deals(high: int, low: int, rivals: int, outright: bool) -> int:
    """Deals of two-card hands that all lose or tie, by inclusion and exclusion over the pairs in them."""
    left = [4 - (rank == high) - (rank == low) for rank in range(len(RANKS))]
    bar = low + (not outright)  # the lowest pair, or kicker, that does harm
    if high == low:
        pairs = enumerate(_signed_pairs(left[bar:]))
        return sum(ways * _deals(sum(left) - 2 * count, rivals - count) for count, ways in pairs)

    # No card may be above ours, and one of our top rank must go with a harmless kicker.
    kickers, middling, total = left[:bar], left[bar:high], 0
    for (a, a_ways), (b, b_ways) in product(*(enumerate(_signed_pairs(r)) for r in (kickers, middling))):
        for tops in range(left[high] + 1):
            topped = comb(left[high], tops) * perm(sum(kickers) - 2 * a, tops)
            rest = _deals(sum(left[:high]) - 2 * (a + b) - tops, rivals - a - b - tops)
            total += a_ways * b_ways * topped * rest
    return total


def _deals(cards: int, hands: int) -> int:
    """Ways to take two-card hands, in no order, from so many cards."""
    if not 0 <= 2 * hands <= cards:
        return 0
    return perm(cards, 2 * hands) // (perm(hands) << hands)


def _signed_pairs(piles: Sequence[int]) -> list[int]:
    """Ways to take 0, 1, 2… pairs from piles of one rank each, negative for an odd number."""
    ways = [1]
    for pile in piles:
        grown = [0] * (len(ways) + pile // 2)
        for (count, before), more in product(enumerate(ways), range(pile // 2 + 1)):
            grown[count + more] += before * _deals(pile, more) * (-1 if more % 2 else 1)
        ways = grown
    return ways

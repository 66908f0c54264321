"""Which hand wins, and why.

A set of ranks is a 13-bit mask with the highest on top, so two sets of one size compare as their kickers
would. A strength is three fields: the category, the ranks that name the hand, and the rest.
"""

from collections.abc import Sequence
from typing import Literal, TypeAlias

from bot.game.cards import DECK, RANKS, SUITS, Card
from bot.game.categories import (
    FIVES,
    FULL_HOUSE,
    HIGH,
    PAIR,
    QUADS,
    STRAIGHT,
    STRAIGHT_FLUSH,
    TRIPS,
    TWO_PAIR,
    name_hand,
)
from bot.game.categories import FLUSH as FLUSH
from bot.game.words import Message

Ranking: TypeAlias = Literal[
    "plain", "three-card", "trips-high", "flush-high", "trips-flush-high", "best-two", "poker",
    "two-card", "ace-low",
]  # fmt: skip
LOWEST = "lowest"  # as a `wild`: each hand's own lowest rank

CATEGORIES: dict[Ranking, tuple[str, ...]] = {
    "plain": (FIVES, QUADS, FULL_HOUSE, TRIPS, TWO_PAIR, PAIR, HIGH),
    "three-card": (STRAIGHT_FLUSH, TRIPS, STRAIGHT, FLUSH, PAIR, HIGH),
    "trips-high": (TRIPS, STRAIGHT_FLUSH, STRAIGHT, FLUSH, PAIR, HIGH),
    "flush-high": (STRAIGHT_FLUSH, TRIPS, FLUSH, STRAIGHT, PAIR, HIGH),
    "trips-flush-high": (TRIPS, STRAIGHT_FLUSH, FLUSH, STRAIGHT, PAIR, HIGH),
    "best-two": (PAIR, HIGH),
    "poker": (FIVES, STRAIGHT_FLUSH, QUADS, FULL_HOUSE, FLUSH, STRAIGHT, TRIPS, TWO_PAIR, PAIR, HIGH),
    "two-card": (PAIR, STRAIGHT_FLUSH, STRAIGHT, FLUSH, HIGH),
    "ace-low": (FIVES, QUADS, FULL_HOUSE, TRIPS, TWO_PAIR, PAIR, HIGH),
}
SIZES: dict[Ranking, range] = {
    "plain": range(1, 6),
    "three-card": range(3, 4),
    "trips-high": range(3, 4),
    "flush-high": range(3, 4),
    "trips-flush-high": range(3, 4),
    "best-two": range(3, 6),
    "poker": range(5, 8),
    "two-card": range(2, 3),
    "ace-low": range(1, 6),
}
# The ranks from lowest to highest.
ORDERS: dict[Ranking, str] = dict.fromkeys(SIZES, RANKS) | {"ace-low": RANKS[-1] + RANKS[:-1]}

# How many cards of a hand count.
_PLAYED = dict.fromkeys(SIZES, 3) | {"plain": 5, "best-two": 2, "poker": 5, "two-card": 2, "ace-low": 5}
_SCORES = {
    ranking: {category: place << 26 for place, category in enumerate(reversed(categories))}
    for ranking, categories in CATEGORIES.items()
}
ABOVE_ALL = max(map(len, CATEGORIES.values())) << 26  # no strength reaches it
_OF_A_KIND = {1: HIGH, 2: PAIR, 3: TRIPS, 4: QUADS, 5: FIVES}

_ALL = (1 << 13) - 1
_ACE = 1 << 12
_BITS = {
    ranking: {card: 1 << (13 * SUITS.index(card[1]) + order.index(card[0])) for card in DECK}
    for ranking, order in ORDERS.items()
}
_WILD_BITS = {
    ranking: {None: 0} | {rank: sum(bits[rank + suit] for suit in SUITS) for rank in RANKS}
    for ranking, bits in _BITS.items()
}
# Each straight's ranks by its top card, best first. The ace plays low in the last.
_STRAIGHTS = {
    size: {1 << top: ((1 << size) - 1) << (top + 1 - size) for top in range(12, size - 2, -1)}
    | {1 << (size - 2): _ACE | ((1 << (size - 1)) - 1)}
    for size in (2, 3, 5)
}


def wild_rank(cards: Sequence[Card], wild: str | None) -> str | None:
    """The rank that is wild in this hand. Aces count as high for the lowest, whatever the ranking."""
    if wild == LOWEST:
        return min((card[0] for card in cards), key=RANKS.index, default=None)
    return wild


def strength(cards: Sequence[Card], ranking: Ranking, wild: str | None = None) -> int:
    """Bigger is better and equal is a tie. A hand still short of cards is ranked on its sets alone."""
    held, bits = 0, _BITS[ranking]
    for card in cards:
        held |= bits[card]
    wild_cards = held & _WILD_BITS[ranking][wild and wild_rank(cards, wild)]
    held ^= wild_cards
    wilds = wild_cards.bit_count()
    suits = c, d, h, s = held & _ALL, held >> 13 & _ALL, held >> 26 & _ALL, held >> 39
    ranks = c | d | h | s
    at_least = (
        _ALL,
        ranks,
        c & d | h & s | (c | d) & (h | s),
        c & d & (h | s) | h & s & (c | d),
        c & d & h & s,
    )
    scores, size = _SCORES[ranking], _PLAYED[ranking]

    best = _best_sets(at_least, wilds, min(size, len(cards)), scores)
    if FLUSH not in scores or ranks.bit_count() + wilds < size:
        return best
    if top := _best_straight(ranks, wilds, size):
        best = max(best, scores[STRAIGHT] | top << 13)
    for suited in suits:
        if suited.bit_count() + wilds < size:
            continue
        if top := _best_straight(suited, wilds, size):
            best = max(best, scores[STRAIGHT_FLUSH] | top << 13)
        else:
            filled = suited | _highest(_ALL ^ suited, wilds)
            best = max(best, scores[FLUSH] | _highest(filled, size) << 13)
    return best


def category_of(value: int, ranking: Ranking) -> str:
    """The kind of hand that has this strength."""
    return CATEGORIES[ranking][-1 - (value >> 26)]


def describe(cards: Sequence[Card], ranking: Ranking, wild: str | None = None) -> Message:
    """The hand in a few lower-case words: "pair of aces", "full house, kings over twos"."""
    return name_hand(*_best_hand(cards, ranking, wild))


def stand_ins(cards: Sequence[Card], ranking: Ranking, wild: str | None) -> tuple[tuple[Card, str], ...]:
    """Each wild card that the best hand needs, with the rank that it plays as."""
    category, ranks = _best_hand(cards, ranking, wild)
    wild = wild_rank(cards, wild)

    def missing(suits: str) -> str:
        left = ranks
        for rank, suit in ((card[0], card[1]) for card in cards):
            if rank != wild and suit in suits:
                left = left.replace(rank, "", 1)
        return left

    needed = min(map(missing, SUITS), key=len) if category in (FLUSH, STRAIGHT_FLUSH) else missing(SUITS)
    return tuple(zip((card for card in cards if card[0] == wild), needed, strict=False))


def named_for(cards: Sequence[Card], ranking: Ranking, wild: str | None = None) -> tuple[str, str]:
    """The category and the ranks in a hand's name. Only kickers can part two hands that share them."""
    category, ranks = _best_hand(cards, ranking, wild)
    two_ranks = category in (TWO_PAIR, FULL_HOUSE) or (category == HIGH and len(ranks) == 2)
    return category, "".join(dict.fromkeys(ranks))[: 2 if two_ranks else 1]


def _best_sets(at_least: tuple[int, ...], wilds: int, size: int, scores: dict[str, int]) -> int:
    """The best hand without straights or flushes. `at_least[n]` is the ranks held n times or more."""
    most = 4
    while not at_least[most]:
        most -= 1
    # Wild cards always do best in the biggest set.
    count = min(most + wilds, size)
    main = 1 << at_least[count - wilds if count > wilds else 0].bit_length() - 1
    spare = size - count
    if spare >= 2 and (pairs := at_least[2] & ~main):
        pair = _highest(pairs, 1)
        if count == 3:
            return scores[FULL_HOUSE] | main << 13 | pair
        return scores[TWO_PAIR] | (main | pair) << 13 | _highest(at_least[1] ^ main ^ pair, spare - 2)
    return scores[_OF_A_KIND[count]] | main << 13 | _highest(at_least[1] & ~main, spare)


def _best_straight(ranks: int, wilds: int, size: int) -> int:
    """The top card of the best straight, or 0."""
    needed = size - wilds
    for top, straight in _STRAIGHTS[size].items():
        if (ranks & straight).bit_count() >= needed:
            return top
    return 0


def _highest(ranks: int, count: int) -> int:
    for _ in range(ranks.bit_count() - count):
        ranks &= ranks - 1
    return ranks


def _best_hand(cards: Sequence[Card], ranking: Ranking, wild: str | None) -> tuple[str, str]:
    """A strength read back: its category, and the ranks played in order of weight, as in "KKK22"."""
    value = strength(cards, ranking, wild)
    category = category_of(value, ranking)
    order = ORDERS[ranking]
    main, rest = _spell(value >> 13 & _ALL, order), _spell(value & _ALL, order)
    if category in (STRAIGHT, STRAIGHT_FLUSH):
        ranks = _spell(_STRAIGHTS[_PLAYED[ranking]][value >> 13 & _ALL], order)
        return category, ranks if ranks[0] == main else ranks[1:] + "A"
    if category == FULL_HOUSE:
        return category, main * 3 + rest * 2
    copies = {FIVES: 5, QUADS: 4, TRIPS: 3, TWO_PAIR: 2, PAIR: 2}.get(category, 1)
    return category, "".join(rank * copies for rank in main) + rest


def _spell(ranks: int, order: str) -> str:
    return "".join(order[bit] for bit in range(12, -1, -1) if ranks >> bit & 1)

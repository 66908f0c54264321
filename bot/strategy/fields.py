"""Fields: the hands that a rival may hold, as dealt or after the play so far has changed them.

Samples have fixed seeds, so a field is the same in every process.
"""

import random
from array import array
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import accumulate, islice
from math import comb

from bot.game.cards import DECK, Cards
from bot.game.ranking import Ranking, strength
from bot.game.rules import MOST_DRAWN, Qualifier, Rules, Wins
from bot.game.state import Hand
from bot.game.valuing import value_of
from bot.strategy.counting import countable, every_hand, unseen
from bot.strategy.discards import to_draw, to_pass

DEALT_SAMPLE = 12_000
DRAWN_SAMPLE = 6_000
ALL_OUT_SAMPLE = 1_000
# Community cards make a new field for every deal, so it has to be quicker.
COMMUNITY_SAMPLE = 1_300
CHANGED_COMMUNITY_SAMPLE = 400

# Being short of kickers, each is just below the worst hand that qualifies.
_LEAST_QUALIFYING: dict[Qualifier, Cards] = {"king": ("Ks",), "ace": ("As",), "pair": ("2s", "2h")}


class Field:
    def __init__(self, counts: Mapping[int, int]) -> None:
        self._strengths = array("i", sorted(counts))
        self._totals = array("i", accumulate((counts[value] for value in self._strengths), initial=0))
        self.size = self._totals[-1]

    def rank(self, value: int) -> float:
        """The share of the field that does not beat this value."""
        return self._totals[bisect_right(self._strengths, value)] / self.size


def some_hands(deck: Cards, size: int, count: int, rng: random.Random) -> list[Cards]:
    """Whole shuffles cut into hands: quicker than a sample each, and every card gets its turn."""

    def hands() -> Iterator[Cards]:
        cards = list(deck)
        while True:
            rng.shuffle(cards)
            yield from zip(*[iter(cards)] * size, strict=False)

    return list(islice(hands(), count)) if size else [()]


def drawn_to(
    cards: Cards,
    ranking: Ranking,
    wild: str | None,
    spare: Cards,
    wins: Wins = "high",
    most: int = MOST_DRAWN,
    community: Cards = (),
) -> tuple[Cards, int]:
    """A player's own cards after a sensible draw from `spare`, and how many it took."""
    given = to_draw(cards, ranking, wild, wins, most, community)
    return tuple(card for card in cards if card not in given) + spare[: len(given)], len(given)


@lru_cache(maxsize=256)
def dealt(size: int, ranking: Ranking, wild: str | None, wins: Wins = "high", community: Cards = ()) -> Field:
    """`size` does not count the community cards."""
    deck, counts = unseen(community), Counter[int]()
    if comb(len(deck), size) <= COMMUNITY_SAMPLE if community else countable(size, ranking):
        for hand, ways in every_hand(deck, size, ranking):
            counts[value_of(hand + community, ranking, wild, wins)] += ways
    else:
        hands = some_hands(deck, size, COMMUNITY_SAMPLE if community else DEALT_SAMPLE, random.Random(0))
        counts.update(value_of(hand + community, ranking, wild, wins) for hand in hands)
    return Field(counts)


def _after_draw(
    size: int, ranking: Ranking, wild: str | None, wins: Wins, most: int, community: Cards, count: int
) -> list[tuple[Cards, int]]:
    hands = some_hands(unseen(community), size + most, count, random.Random(0))
    return [drawn_to(hand[:size], ranking, wild, hand[size:], wins, most, community) for hand in hands]


@lru_cache(maxsize=128)
def drawn(
    size: int,
    ranking: Ranking,
    wild: str | None,
    wins: Wins = "high",
    most: int = MOST_DRAWN,
    community: Cards = (),
) -> Mapping[int | None, Field]:
    """By the number of cards that the rival took, and under None, whatever they took."""
    counts: dict[int | None, Counter[int]] = {}
    sample = CHANGED_COMMUNITY_SAMPLE if community else DRAWN_SAMPLE
    for hand, took in _after_draw(size, ranking, wild, wins, most, community, sample):
        value = value_of(hand + community, ranking, wild, wins)
        for key in (took, None):
            counts.setdefault(key, Counter())[value] += 1
    return {took: Field(found) for took, found in counts.items()}


def dealt_in(hand: Hand) -> Field:
    return dealt(hand.size, hand.ranking, hand.wild, hand.rules.wins, hand.community)


def drawn_in(hand: Hand) -> Mapping[int | None, Field]:
    rules = hand.rules
    return drawn(hand.size, hand.ranking, hand.wild, rules.wins, rules.traits.drawn_cards, hand.community)


def declared_on(hand: Hand) -> Field:
    """The hands at the first declaration, which is after any draw."""
    return drawn_in(hand)[None] if hand.rules.traits.drawn_cards else dealt_in(hand)


def unqualified(hand: Hand) -> float:
    """The share of those that miss the qualifier."""
    if hand.rules.qualifier is None:
        return 0
    return declared_on(hand).rank(strength(_LEAST_QUALIFYING[hand.rules.qualifier], hand.ranking) - 1)


@lru_cache(maxsize=64)
def after_all_outs(rules: Rules, all_outs: int, cut: float, community: Cards = ()) -> Field:
    """Hands that were below `cut` at every all-out, and each time passed cards or got one more."""
    rng, sample = random.Random(0), CHANGED_COMMUNITY_SAMPLE if community else ALL_OUT_SAMPLE
    kind = rules.ranking, rules.wild, rules.wins

    def value(hand: Cards) -> int:
        whole = hand + community
        return value_of(whole, rules.ranking_for(len(whole)), rules.wild, rules.wins)

    if most := rules.traits.drawn_cards:
        hands = [hand for hand, _ in _after_draw(rules.cards, *kind, most, community, sample)]
    else:
        hands = some_hands(unseen(community), rules.cards, sample, rng)
    for _ in range(all_outs):
        weak = sorted(hands, key=value)[: max(round(len(hands) * cut), sample // 10)]
        if rules.nobody_in == "pass":
            given = [to_pass(hand, rules.pass_cards, *kind, community) for hand in weak]
            weak = [tuple(c for c in hand if c not in gone) for hand, gone in zip(weak, given, strict=True)]
        else:
            given = [(card,) for card in DECK]
        pairings = zip(rng.choices(weak, k=sample), rng.choices(given, k=sample), strict=True)
        hands = [kept + new for kept, new in pairings if set(kept).isdisjoint(new)]
    return Field(Counter(map(value, hands)))

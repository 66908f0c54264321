import random
from collections import Counter
from functools import cache
from itertools import combinations, combinations_with_replacement, pairwise

import pytest
from phevaluator import evaluate_cards

from bot.game.cards import DECK, RANKS, SUITS
from bot.game.ranking import CATEGORIES, SIZES, describe, stand_ins, strength

SET_NAMES = {
    (5,): "five of a kind",
    (4,): "four of a kind",
    (3, 2): "full house",
    (3,): "three of a kind",
    (2, 2): "two pair",
    (2,): "pair",
    (): "high card",
}


def played(cards, ranking):
    return min(len(cards), {"plain": 5, "ace-low": 5, "poker": 5, "best-two": 2}.get(ranking, 3))


@cache
def by_the_book(ranks, suited, ranking):
    """A hand with no wilds or spare cards, ranked the slow and obvious way."""
    scale = "A23456789TJQK" if ranking == "ace-low" else RANKS
    counts = Counter(scale.index(rank) for rank in ranks)
    order = sorted(counts, key=lambda rank: (counts[rank], rank), reverse=True)
    category = SET_NAMES[tuple(counts[rank] for rank in order if counts[rank] > 1)]
    if category == "high card" and ranking not in ("plain", "ace-low", "best-two"):
        if order == [12, *range(len(order) - 2, -1, -1)]:
            order = [*order[1:], -1]
        if order[0] - order[-1] == len(order) - 1:
            category = "straight flush" if suited else "straight"
        elif suited:
            category = "flush"
    return -CATEGORIES[ranking].index(category), order


def brute_force(cards, ranking, wild):
    """Tries every choice of cards, with every rank for each wild one."""
    tries = []
    if wild == "lowest":
        wild = min((card[0] for card in cards), key=RANKS.index)
    for chosen in combinations(cards, played(cards, ranking)):
        naturals = [card for card in chosen if card[0] != wild]
        suited = len({card[1] for card in naturals}) <= 1
        for guess in combinations_with_replacement(RANKS, len(chosen) - len(naturals)):
            ranks = "".join(sorted([card[0] for card in naturals] + list(guess)))
            tries.append(by_the_book(ranks, suited, ranking))
    return max(tries)


def assert_same_order(pairs):
    for (ours, theirs, hand), (next_ours, next_theirs, next_hand) in pairwise(sorted(pairs)):
        assert (ours == next_ours, True) == (theirs == next_theirs, theirs <= next_theirs), (hand, next_hand)


def wild_hands(size, count):
    """Hands rich in wild cards, half of them from two suits so that flushes are common."""
    chance = random.Random(size)
    for _ in range(count):
        wild = chance.choice(RANKS)
        wilds = chance.sample(
            [wild + suit for suit in SUITS], min(size, chance.choice([0, 1, 1, 1, 2, 2, 3]))
        )
        if size >= 4 and chance.random() < 0.01:
            wilds = [wild + suit for suit in SUITS]
        suits = chance.choice([SUITS, "hs"])
        rest = [card for card in DECK if card[0] != wild and card[1] in suits]
        yield wilds + chance.sample(rest, size - len(wilds)), wild


def slow(*values):
    return pytest.param(*values, marks=pytest.mark.slow)


@pytest.mark.parametrize(
    ("size", "ranking", "wild", "distinct", "best_first"),
    [
        (2, "plain", None, 91, [78, 1_248]),
        (2, "two-card", None, 169, [78, 52, 156, 260, 780]),
        (2, "ace-low", None, 91, [78, 1_248]),
        (3, "ace-low", None, 455, [52, 3_744, 18_304]),
        (3, "three-card", "lowest", 115, [3_876, 1_872, 5_856, 2_624, 7_872]),
        (3, "three-card", None, 741, [48, 52, 720, 1_096, 3_744, 16_440]),
        (3, "trips-high", None, 741, [52, 48, 720, 1_096, 3_744, 16_440]),
        (3, "flush-high", None, 741, [48, 52, 1_096, 720, 3_744, 16_440]),
        (3, "trips-flush-high", None, 741, [52, 48, 1_096, 720, 3_744, 16_440]),
        (3, "plain", None, 455, [52, 3_744, 18_304]),
        (3, "best-two", None, 79, [3_796, 18_304]),
        (3, "plain", "3", 364, [628, 7_392, 14_080]),
        (4, "plain", None, 1_820, [13, 2_496, 2_808, 82_368, 183_040]),
        slow(5, "poker", None, 7_462, [40, 624, 3_744, 5_108, 10_200, 54_912, 123_552, 1_098_240, 1_302_540]),
        slow(
            *(5, "poker", "5", 5_168),
            [672, 2_132, 31_600, 12_672, 14_844, 46_860, 358_320, 95_040, 1_234_080, 802_740],
        ),
    ],
)
def test_counts_over_every_hand(size, ranking, wild, distinct, best_first):
    counts, examples = Counter(), {}
    for hand in combinations(DECK, size):
        value = strength(hand, ranking, wild)
        counts[value] += 1
        examples[value] = hand
    categories = Counter()
    for value in sorted(counts, reverse=True):
        categories[brute_force(examples[value], ranking, wild)[0]] += counts[value]
    assert len(counts) == distinct
    assert list(categories.values()) == best_first


@pytest.mark.parametrize("size", [5, 6, 7])
@pytest.mark.parametrize("count", [30_000, slow(500_000)])
def test_agrees_with_phevaluator(size, count):
    chance = random.Random(size)
    hands = [chance.sample(DECK, size) for _ in range(count)]
    assert_same_order((strength(hand, "poker"), -evaluate_cards(*hand), hand) for hand in hands)


@pytest.mark.parametrize(("ranking", "size"), [(name, size) for name in SIZES for size in SIZES[name]])
@pytest.mark.parametrize("count", [400, slow(8_000)])
def test_wild_hands_agree_with_brute_force(ranking, size, count):
    assert_same_order(
        (strength(hand, ranking, wild), brute_force(hand, ranking, wild), hand)
        for hand, wild in wild_hands(size, count)
    )


@pytest.mark.parametrize(
    ("ranking", "size"), [(name, size) for name in SIZES for size in SIZES[name] if size >= 3]
)
@pytest.mark.parametrize("count", [100, slow(4_000)])
def test_hands_with_their_lowest_rank_wild_agree_with_brute_force(ranking, size, count):
    assert_same_order(
        (strength(hand, ranking, "lowest"), brute_force(hand, ranking, "lowest"), hand)
        for hand, _ in wild_hands(size, count)
    )


@pytest.mark.parametrize("ranking", ["two-card", "ace-low"])
@pytest.mark.parametrize("wild", [None, "2", "A"])
def test_every_two_cards_agree_with_brute_force(ranking, wild):
    assert_same_order(
        (strength(hand, ranking, wild), brute_force(hand, ranking, wild), hand)
        for hand in combinations(DECK, 2)
    )


@pytest.mark.parametrize(
    ("ranking", "best_first"),
    [
        ("two-card", "As Ah, 2s 2h, As Ks, 3s 2s, As 2s, As Kh, 3s 2h, As 2h, As Qs, 4s 2s, As Qh, 4s 2h"),
        ("ace-low", "Ks Kh, 2s 2h, As Ah, Ks Qh, Ks Ah, Qs Jh, 3s 2h, 3s Ah, 2s Ah"),
    ],
)
def test_the_order_of_two_cards(ranking, best_first):
    strengths = [strength(hand.split(), ranking) for hand in best_first.split(",")]
    assert all(better > worse for better, worse in pairwise(strengths))


@pytest.mark.parametrize(("ranking", "size"), [(name, size) for name in SIZES for size in SIZES[name]])
def test_stand_ins_make_the_best_hand(ranking, size):
    for hand, wild in wild_hands(size, 100):
        guesses = stand_ins(hand, ranking, wild)
        naturals = [card for card in hand if card[0] != wild]
        made = max(
            by_the_book(
                "".join(card[0] for card in chosen) + "".join(rank for _, rank in guesses),
                len({card[1] for card in chosen}) <= 1,
                ranking,
            )
            for chosen in combinations(naturals, played(hand, ranking) - len(guesses))
        )
        assert made == brute_force(hand, ranking, wild), hand


@pytest.mark.parametrize(
    ("cards", "ranking", "wild", "words"),
    [
        ("9s", "plain", None, "nine high"),
        ("Kd As", "plain", None, "ace-king high"),
        ("Kd 4c As", "best-two", None, "ace-king high"),
        ("Kd 4c As", "plain", None, "ace high"),
        ("As Ah", "plain", None, "pair of aces"),
        ("6s 2h", "plain", "2", "pair of sixes"),
        ("2s 2h Ks Kd", "plain", None, "two pair, kings and twos"),
        ("7s 7h 7d", "three-card", None, "three sevens"),
        ("As 2h 3d", "three-card", None, "straight to the three"),
        ("Ks Ah 2d", "three-card", None, "ace high"),
        ("As 2h 3d 4c 5c", "poker", None, "straight to the five"),
        ("9s 8h 7d 6c 5c 5d 5h", "poker", None, "straight to the nine"),
        ("Qs 9s 4s", "flush-high", None, "flush, queen high"),
        ("2s 2h 2d Ks Kd", "poker", None, "full house, twos over kings"),
        ("Js Jh Jd Jc", "plain", None, "four jacks"),
        ("3s 3h 3d", "three-card", "3", "straight flush to the ace"),
        ("3s 3h 3d", "trips-high", "3", "three aces"),
        ("As Ah Ad 7c 7d", "poker", "7", "five aces"),
        ("Ks Qs", "three-card", None, "king-queen high"),
        ("Ks 7d", "poker", "7", "pair of kings"),
        ("As 2h", "two-card", None, "straight to the two"),
        ("As 9h", "ace-low", None, "nine-ace high"),
        ("As 9h 4d", "plain", "lowest", "pair of aces"),
        ("Ks 4h 4d", "plain", "lowest", "three kings"),
        ("As Kh 9d", "ace-low", "lowest", "pair of kings"),
    ],
)
def test_describes_a_hand(cards, ranking, wild, words):
    assert describe(cards.split(), ranking, wild) == words


def test_a_wild_card_does_not_repeat_a_card_in_a_flush():
    assert stand_ins(["As", "9s", "5s", "2s", "7d"], "poker", "7") == (("7d", "K"),)


def test_a_wild_card_that_is_not_needed_stands_in_for_nothing():
    assert stand_ins(["As", "Ah", "2d"], "best-two", "2") == ()
    assert stand_ins(["As", "Ah"], "plain", None) == ()

"""Times ranking against phevaluator, which knows no wild cards. Run as `python -m benchmarks.ranking`."""

import random
import sys
import time
from collections.abc import Callable

from phevaluator import evaluate_cards

from bot.game.cards import DECK
from bot.game.ranking import SIZES, strength

HANDS = 20_000
ROUNDS = 5
TARGET = 20


def microseconds(rank: Callable[[list[str]], object], size: int, *, with_seven: bool = False) -> float:
    """Processor time a hand, in the quickest of a few rounds of different hands."""
    chance = random.Random(size)
    times = []
    for _ in range(ROUNDS):
        hands: list[list[str]] = []
        while len(hands) < HANDS:
            hand = chance.sample(DECK, size)
            if not with_seven or any(card[0] == "7" for card in hand):
                hands.append(hand)
        start = time.process_time()
        for hand in hands:
            rank(hand)
        times.append(time.process_time() - start)
    return min(times) / HANDS * 1e6


def main() -> int:
    floor = microseconds(lambda hand: evaluate_cards(*hand), 7, with_seven=True)
    wild = microseconds(lambda hand: strength(hand, "poker", "7"), 7, with_seven=True)
    print(f"{'phevaluator, 7 cards':<34}{floor:5.2f} µs")
    print(f"{'poker, 7 cards, at least one wild':<34}{wild:5.2f} µs  {wild / floor:4.1f}× (target {TARGET}×)")
    for ranking, sizes in SIZES.items():
        taken = microseconds(lambda hand, ranking=ranking: strength(hand, ranking), sizes[-1])
        print(f"{f'{ranking}, {sizes[-1]} cards':<34}{taken:5.2f} µs  {taken / floor:4.1f}×")
    return int(wild / floor > TARGET)


if __name__ == "__main__":
    sys.exit(main())

"""How well and how quickly the computers play. Run as `python -m benchmarks.strategy [PART…]`.

Every run is seeded, so only the times vary. It exits with status 1 if a target is missed.
"""

import random
import statistics
import sys
import time
from collections import Counter
from collections.abc import Iterator
from math import hypot, sqrt

from bot.game.cards import DECK, rank_face
from bot.game.games import GAMES
from bot.game.moves import Move
from bot.game.ranking import strength
from bot.game.rules import Rules
from bot.game.setup import Setup, rules_for
from bot.game.slices import settle_pot
from bot.game.view import View
from bot.strategy.computers import lineup
from bot.strategy.notebook import Notebook
from bot.strategy.odds import odds
from bot.strategy.simulate import USUAL_STAKES, Player, SeatReport, computer, contest
from tests.game.felt import NAMES
from tests.strategy.opponents import TWO_CARD_HANDS, at_random, in_from
from tests.strategy.practice import Practice

SEED = 1
LIMIT = 25 * USUAL_STAKES.ante
DEALS = 100_000
MOST_MILLISECONDS = 10
# More hands where the edge is small beside the swings, and fewer where it is large.
SIMPLE = {
    "always in": (("3s", "2h"), 500),
    "pairs only": (("2s", "2h"), 2500),
    "queen or better": (("Qs", "2h"), 4000),
}
LESSONS = {"timid": 1500, "reckless": 8000}
HANDS = dict.fromkeys(GAMES, 1200) | {
    "everybody-ante": 2500,
    "worst-pays": 2500,
    "two-plus-one": 4000,
    "bloody-sevens": 6000,
    "auction": 200,
    "buddhas-folly": 500,
    "three-five-seven": 500,
}


def against(rules: Rules, character: str, rival: Player, seats: int, hands: int) -> SeatReport:
    players = [(character, computer(character)), *[("rival", rival)] * (seats - 1)]
    return contest(rules, players, hands, SEED, follows=character == "learner").seats[0]


def figure(seat: SeatReport) -> str:
    return f"{seat.per_hand:+7.2f} ± {seat.margin:.2f}"


def simple() -> Iterator[tuple[str, bool]]:
    """Antes a hand that one sound player wins from a table of simple ones: classic, no limit"""
    for seats in (4, 8):
        for name, (weakest, hands) in SIMPLE.items():
            seat = against(Rules(), "sound", in_from(*weakest), seats, hands)
            yield f"{seats} seats, {name:<16}{hands:>6} hands {figure(seat)}", seat.per_hand > seat.margin


def cut_offs() -> Iterator[tuple[str, bool]]:
    """The best of all 91 fixed cut-offs at a table of sound players: classic, no limit, in pots a hand"""
    for seats in (4, 8):
        table = Practice(" ".join(NAMES[1 : seats + 1])).deal()
        played = (hand for hand in TWO_CARD_HANDS if table.choice("ann", holding=hand).verb == "in")
        sound = {strength(hand, "plain") for hand in played}
        totals, squares = _in_and_out(seats, sound)
        results = []
        for hand in TWO_CARD_HANDS:
            bar = strength(hand, "plain")
            chosen = [(value, staying) for value, staying in totals if staying == (value >= bar)]
            mean = sum(totals[each] for each in chosen) / DEALS
            error = sqrt((sum(squares[each] for each in chosen) / DEALS - mean**2) / DEALS)
            results.append((mean / error, mean, "-".join(rank_face(card[0]) for card in hand)))
        errors, mean, name = max(results)
        yield f"{seats} seats, {name:<5}{mean:+.4f}, {errors:+.1f} standard errors", errors < 4


def _in_and_out(seats: int, sound: set[int]) -> tuple[Counter[tuple[int, bool]], Counter[tuple[int, bool]]]:
    """Seat 0's results and their squares, by hand and declaration, with every deal played both ways.

    With no limit a hand's result is in proportion to its pot, so each is played for a pot of 1, and what
    is left in it is shared. That takes the heavy tail of pot sizes out of the noise.
    """
    rng, pot = random.Random(SEED), 840  # which any number of winners can share evenly
    totals, squares = Counter(), Counter()
    for _ in range(DEALS):
        cards = rng.sample(DECK, 2 * seats)
        values = {seat: strength(cards[seat::seats], "plain") for seat in range(seats)}
        others = [seat for seat in range(1, seats) if values[seat] in sound]
        for staying in (True, False):
            settled = settle_pot(pot, pot, dict.fromkeys([0] * staying + others, pot), values)
            growth = settled.paid.total() - settled.won.total()
            result = (settled.won[0] - settled.paid[0] + growth / seats) / pot
            totals[values[0], staying] += result
            squares[values[0], staying] += result**2
    return totals, squares


def learner() -> Iterator[tuple[str, bool]]:
    """Antes a hand won from three of one character: classic, limit 25 antes"""
    for rival, hands in LESSONS.items():
        sound, wise = (
            against(Rules(limit=LIMIT), c, computer(rival), 4, hands) for c in ("sound", "learner")
        )
        ahead = wise.per_hand - sound.per_hand > hypot(wise.margin, sound.margin)
        yield f"{rival:<9}{hands:>6} hands  sound {figure(sound)}  learner {figure(wise)}", ahead


def games() -> Iterator[tuple[str, bool]]:
    """Antes a hand that one sound player wins from three who move at random: limit 25 antes"""
    for game, hands in HANDS.items():
        seat = against(rules_for(Setup(game), LIMIT), "sound", at_random, 4, hands)
        yield f"{game:<18}{hands:>6} hands {figure(seat)}", seat.per_hand > seat.margin


def speed() -> Iterator[tuple[str, bool]]:
    """Processor milliseconds at a full table: a move's median, p99 and slowest, then the slowest odds"""
    times: list[float] = []

    def timed(character: str) -> Player:
        def move(seen: View, notebook: Notebook, rng: random.Random) -> Move:
            start = time.process_time()
            made = computer(character)(seen, notebook, rng)
            times.append(1000 * (time.process_time() - start))
            return made

        return move

    setups = {game: Setup(game) for game in GAMES} | {"bluff, 5 cards": Setup("blind-mans-bluff", cards=5)}
    for name, setup in setups.items():
        rules = rules_for(setup, LIMIT)
        cast = ["learner", *(character for character, _ in lineup(rules.most_seats - 1))]
        times.clear()
        contest(rules, [(character, timed(character)) for character in cast], 40, SEED, follows=True)
        median, p99 = statistics.median(times), statistics.quantiles(times, n=100)[-1]
        line = f"{name:<18}{median:6.2f}{p99:7.2f}{max(times):7.0f}{_slowest_odds(rules):7.0f}"
        yield line, median < MOST_MILLISECONDS


def _slowest_odds(rules: Rules) -> float:
    """The best cards take longest, since every rival's hand has to be looked at."""
    times = [0.0]
    for players in () if rules.blind else (2, rules.most_seats):
        start = time.process_time()
        odds(DECK[-rules.cards :], players, rules)
        times.append(1000 * (time.process_time() - start))
    return max(times)


# Speed comes first, so that it pays for filling the caches.
PARTS = {part.__name__.replace("_", "-"): part for part in (speed, simple, cut_offs, learner, games)}


def main(names: list[str]) -> int:
    if not set(names) <= set(PARTS):
        print(f"The parts are {', '.join(PARTS)}.", file=sys.stderr)
        return 2
    missed = False
    for name in names or PARTS:
        print(f"\n{PARTS[name].__doc__}")
        for line, met in PARTS[name]():
            print(f"  {line}{'' if met else '  MISSED'}", flush=True)
            missed |= not met
    return int(missed)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))

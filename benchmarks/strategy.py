"""How well and how quickly the computers play. Run as `python -m benchmarks.strategy [PART…]`.

Every run is seeded, so only the times vary. It exits with status 1 if a target is missed.
"""

import random
import statistics
import sys
import time
from collections.abc import Iterator
from dataclasses import replace
from math import sqrt

from bot.game.cards import DECK, rank_face
from bot.game.games import GAMES
from bot.game.moves import Move
from bot.game.ranking import strength
from bot.game.rules import Rules
from bot.game.setup import Setup, rules_for
from bot.game.shuffle import shuffled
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
WATCHED = 100  # hands, before the learner is compared deal by deal
MOST_MILLISECONDS = 10
# More hands where the edge is small beside the swings, and fewer where it is large.
SIMPLE = {
    "always in": (("3s", "2h"), 2000),
    "pairs only": (("2s", "2h"), 2500),
    "queen or better": (("Qs", "2h"), 4000),
}
LESSONS = {"timid": 1500, "reckless": 8000}
USUAL_HANDS, LAST_HANDS = 1200, 4000
HANDS = dict.fromkeys(GAMES, USUAL_HANDS) | {
    "everybody-ante": 2500,
    "worst-pays": 2500,
    "two-plus-one": 4000,
    "bloody-sevens": 6000,
    "auction": 200,
    "buddhas-folly": 500,
    "three-five-seven": 500,
}
# The house rules and rankings that no game has, and some mixtures.
COMBINED = {
    "two-card": Setup(ranking="two-card"),
    "cap both": Setup(cap="both", limit=5 * USUAL_STAKES.ante),
    "low draw": Setup("low-guts", cards=5, draw=3),
    "community draw": Setup(community=2, cards=3, draw=2),
    "legs, qualified": Setup("legs", qualifier="ace", last_chance=True),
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


def _habits(table: Practice, character: str, tries: int = 1) -> dict[int, float]:
    """How often a character in Ann's seat is in with each strength of two cards."""
    return {
        strength(hand, "plain"): statistics.fmean(
            table.choice("ann", character, hand, seed).verb == "in" for seed in range(tries)
        )
        for hand in TWO_CARD_HANDS
    }


def _both_ways(seats: int, rivals: dict[int, float]) -> Iterator[tuple[int, float, float]]:
    """For each deal, seat 0's strength and its result if out and if in.

    With no limit a hand's result is in proportion to its pot, so each is played for a pot of 1, and what
    is left in it is shared. That takes the heavy tail of pot sizes out of the noise.
    """
    rng, pot = random.Random(SEED), 840  # which any number of winners can share evenly
    for _ in range(DEALS):
        cards = rng.sample(DECK, 2 * seats)
        values = {seat: strength(cards[seat::seats], "plain") for seat in range(seats)}
        others = [seat for seat in range(1, seats) if rng.random() < rivals[values[seat]]]
        ways = (
            settle_pot(pot, pot, dict.fromkeys(staying, pot), values) for staying in (others, [0, *others])
        )
        out, stayed = (
            way.won[0] - way.paid[0] + (way.paid.total() - way.won.total()) / seats for way in ways
        )
        yield values[0], out / pot, stayed / pot


def _mean(results: list[float]) -> tuple[float, float]:
    """With its standard error."""
    mean = statistics.fmean(results)
    return mean, sqrt((statistics.fmean([result * result for result in results]) - mean**2) / len(results))


def cut_offs() -> Iterator[tuple[str, bool]]:
    """The best of all 91 fixed cut-offs at a table of sound players: classic, no limit, in pots a hand"""
    for seats in (4, 8):
        table = Practice(" ".join(NAMES[1 : seats + 1])).deal()
        deals, results = list(_both_ways(seats, _habits(table, "sound"))), []
        for hand in TWO_CARD_HANDS:
            bar = strength(hand, "plain")
            mean, error = _mean([stayed if value >= bar else out for value, out, stayed in deals])
            results.append((mean / error, mean, "-".join(rank_face(card[0]) for card in hand)))
        errors, mean, name = max(results)
        yield f"{seats} seats, {name:<5}{mean:+.4f}, {errors:+.1f} standard errors", errors < 4


def _after_watching(rival: str) -> Practice:
    """A fresh deal at a table where Ann, the learner, has been playing three of one character."""
    table, rng = Practice("ann bob cy di", coach=False, buy_in=10**9), random.Random(SEED)
    table.deal()
    for _ in range(WATCHED):
        for name in table.awaited:
            character = "learner" if name == "ann" else rival
            table.move(name, table.choice(name, character, seed=rng.random()).verb)
        table.move("house", "time", deck=shuffled(rng.randrange))
    return table


def learner() -> Iterator[tuple[str, bool]]:
    """Against three of one character in classic: antes a hand, then the learner's lead on the same deals"""
    rules = Rules(limit=LIMIT)
    for rival, hands in LESSONS.items():
        sound, wise = (against(rules, each, computer(rival), 4, hands) for each in ("sound", "learner"))
        figures = f"sound {figure(sound)}  learner {figure(wise)}"
        yield f"{rival:<9}{hands:>6} hands  {figures}", wise.per_hand > sound.per_hand

        table = _after_watching(rival)
        wise_in, sound_in = _habits(table, "learner"), _habits(table, "sound")
        deals = _both_ways(4, _habits(table, rival, tries=40))
        lead, error = _mean(
            [(wise_in[value] - sound_in[value]) * (stayed - out) for value, out, stayed in deals]
        )
        figures = f"lead {lead:+.4f} ± {1.96 * error:.4f} pots a hand, after watching {WATCHED}"
        yield f"{rival:<9}{DEALS:>6} deals  {figures}", lead > 4 * error


def games() -> Iterator[tuple[str, bool]]:
    """Antes a hand that one sound player wins from three who move at random: limit 25 antes"""
    for game, hands in HANDS.items():
        yield _against_random(game, Setup(game), hands)


def combined() -> Iterator[tuple[str, bool]]:
    """The same with house rules that no game has"""
    for name, setup in COMBINED.items():
        yield _against_random(name, setup, USUAL_HANDS)


def _against_random(name: str, setup: Setup, hands: int) -> tuple[str, bool]:
    seat = against(rules_for(setup, LIMIT), "sound", at_random, 4, hands)
    return f"{name:<18}{hands:>6} hands {figure(seat)}", seat.per_hand > seat.margin


def last_hand() -> Iterator[tuple[str, bool]]:
    """Antes that one sound player wins in a last hand of classic, played for a pot of 4 antes"""
    stakes = replace(USUAL_STAKES, hands=1)
    rivals = {"at random": at_random, "always in": in_from("3s", "2h"), "as usual": in_from("As", "2h")}
    for name, rival in rivals.items():
        players = [("sound", computer("sound")), *[("rival", rival)] * 3]
        seat = contest(Rules(), players, LAST_HANDS, SEED, stakes=stakes).seats[0]
        yield f"{name:<18}{LAST_HANDS:>6} hands {figure(seat)}", seat.per_hand > -seat.margin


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

    setups = {game: Setup(game) for game in GAMES} | COMBINED
    setups["bluff, 5 cards"] = Setup("blind-mans-bluff", cards=5)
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
        odds(DECK[-rules.cards :], players, rules, community=DECK[: rules.community])
        times.append(1000 * (time.process_time() - start))
    return max(times)


# Speed comes first, so that it pays for filling the caches.
PARTS = {
    part.__name__.replace("_", "-"): part
    for part in (speed, simple, cut_offs, learner, games, combined, last_hand)
}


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

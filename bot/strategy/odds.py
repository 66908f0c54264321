"""How strong a hand is, and whether it is worth playing."""

import random
from collections import Counter
from dataclasses import dataclass
from math import sqrt

from bot.game.cards import DECK, Cards
from bot.game.errors import Refusal
from bot.game.games import GAMES
from bot.game.ranking import Ranking, strength
from bot.game.rules import MOST_CARDS, MOST_DRAWN, Rules
from bot.game.state import Choice
from bot.strategy import fields
from bot.strategy.counting import countable, every_hand, quick_chance, unseen
from bot.strategy.declaring import why
from bot.strategy.futures import future_of
from bot.strategy.reading import dealt_rank
from bot.strategy.spot import opening_spot, sound_cut

SAMPLED_CARDS = 200_000  # dealt for one answer, which bounds its time
MOST_SAMPLES = 20_000
_KILLED = -1


@dataclass(frozen=True, slots=True)
class Odds:
    win: float  # the chance of the best hand outright, if everybody shows
    tie: float  # of sharing the best hand
    margin: float  # of either, 19 times in 20; 0 when they are exact
    choice: Choice  # for the first to speak in a new pot
    reason: str
    ranking: Ranking  # what the cards were ranked by, to name the hand with
    wild: str | None


def odds(cards: Cards, players: int, rules: Rules) -> Odds:
    """A ghost counts as one more rival. Cards are taken as they stand after any draw or exchange."""
    _check(cards, players, rules)
    wild = str(len(cards)) if rules.for_points else rules.wild
    ranking, rivals = rules.ranking_for(len(cards)), players - 1 + (rules.house == "ghost")
    exact = None if rules.late_cards or "draw" in rules.steps else _counted(cards, rivals, ranking, wild)
    win, tie, margin = (*exact, 0.0) if exact else _sampled(cards, rivals, rules, wild)

    spot = opening_spot(rules, players)
    if rules.late_cards:
        rank = future_of(rules).rank(cards)
    elif rules.declare == "turn" and "draw" not in rules.steps:
        rank = dealt_rank(cards, 1, ranking, wild)
    else:
        rank = min(1, win + tie) ** (1 / rivals)
    choice: Choice = "in" if rank >= sound_cut(spot) else "out"
    return Odds(win, tie, margin, choice, why(spot, rank, rivals), ranking, wild)


def _check(cards: Cards, players: int, rules: Rules) -> None:
    title = GAMES[rules.game].title
    if rules.blind:
        raise Refusal(
            f"In {title} you never see your own cards, so there are no odds to look up. "
            "The coach in `/guts practice` reads the table for you."
        )
    if not 2 <= players <= rules.most_seats:
        raise Refusal(f"{title} is for 2 to {rules.most_seats} players.")
    sizes = [rules.cards]
    if rules.for_points:
        sizes = list(range(rules.cards, rules.hand_size + 1, 2))
    elif rules.nobody_in == "progressive":
        most = len(DECK) // (players + (rules.house != "none"))
        sizes = list(range(rules.cards, min(MOST_CARDS, most) + 1))
    if len(cards) not in sizes:
        counts = f"{', '.join(map(str, sizes[:-1]))} or {sizes[-1]}" if sizes[1:] else sizes[0]
        example = " ".join(("As", "Kh", "9d", "5c", "2s")[: rules.cards])
        raise Refusal(
            f"In {title} you declare on {counts} card{'s' * (sizes != [1])}, like `{example}`, "
            f"and that is {len(cards)}. Change the cards, or pick another `game`."
        )


def _counted(cards: Cards, rivals: int, ranking: Ranking, wild: str | None) -> tuple[float, float] | None:
    win, unbeaten = (quick_chance(cards, rivals, wild, outright=outright) for outright in (True, False))
    if win is not None and unbeaten is not None:
        return win, unbeaten - win
    if rivals > 1 or not countable(len(cards), ranking):
        return None
    own, found = strength(cards, ranking, wild), Counter[int]()
    for hand, ways in every_hand(unseen(cards), len(cards), ranking):
        found[strength(hand, ranking, wild)] += ways
    return sum(ways for value, ways in found.items() if value < own) / found.total(), found[
        own
    ] / found.total()


def _sampled(cards: Cards, rivals: int, rules: Rules, wild: str | None) -> tuple[float, float, float]:
    size, late, deck, rng = len(cards), rules.late_cards, unseen(cards), random.Random(0)
    ranking = rules.ranking_for(size + late)
    drawing = (rivals - (rules.house == "ghost")) * ("draw" in rules.steps)
    needed = late + rivals * (size + late) + drawing * MOST_DRAWN

    def finished(hand: Cards) -> int:
        killed = rules.killer and any(card[0] == rules.killer for card in hand[size:])
        return _KILLED if killed else strength(hand, ranking, wild)

    samples = min(MOST_SAMPLES, SAMPLED_CARDS // needed // (2 if drawing else 1))
    wins = ties = 0
    for _ in range(samples):
        dealt = tuple(rng.sample(deck, needed))
        own, best, at = finished(cards + dealt[:late]), _KILLED, late
        for rival in range(rivals):
            hand, at = dealt[at : at + size + late], at + size + late
            if rival < drawing:
                hand, took = fields.drawn_to(hand, ranking, wild, dealt[at:])
                at += took
            if (best := max(best, finished(hand))) > own:
                break
        wins += own > best
        ties += own == best != _KILLED
    # Two more of each outcome keep the margin honest when nearly every sample went one way.
    spread = max(p * (1 - p) for p in ((count + 2) / (samples + 4) for count in (wins, ties)))
    return wins / samples, ties / samples, 1.96 * sqrt(spread / samples)

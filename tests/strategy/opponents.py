"""Simple players to measure the computers against."""

from itertools import combinations_with_replacement

from bot.game.cards import RANKS
from bot.game.ranking import strength
from bot.game.steps.exchanges import pick_range
from bot.strategy.planner import CARD_VERBS
from bot.strategy.plans import move_for

# One of each strength, weakest first.
TWO_CARD_HANDS = sorted(
    ((f"{high}s", f"{low}h") for low, high in combinations_with_replacement(RANKS, 2)),
    key=lambda hand: strength(hand, "plain"),
)


def at_random(view, notebook, rng):
    """Any legal move. A bid is 1 to 5 antes, since bidding whole stacks would be too easy to beat."""
    verb = rng.choice([verb for verb in view.verbs if verb in CARD_VERBS])
    if verb == "pick":
        cards = rng.sample(view.holding.cards, rng.randint(*pick_range(view.hand)))
        return move_for(view, verb, tuple(cards))
    if verb == "bid":
        most = min(5 * view.hand.ante, view.stack(view.viewer) - 1)
        return move_for(view, verb, amount=rng.randint(view.hand.ante, most))
    return move_for(view, verb)


def in_from(*weakest):
    """In with these cards or better, whatever else is going on."""
    bar = strength(weakest, "plain")
    return lambda view, *_: move_for(view, "in" if strength(view.holding.cards, "plain") >= bar else "out")

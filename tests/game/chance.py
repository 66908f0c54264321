"""Seeded option sets and moves for property tests and simulations. Each function takes a `random.Random`."""

from dataclasses import replace
from typing import get_args

from bot.game.cards import RANKS
from bot.game.errors import Refusal
from bot.game.games import GAMES
from bot.game.moves import Move
from bot.game.ranking import Ranking
from bot.game.rules import Cap, Declare, House, NobodyIn, Pays, Qualifier, Reante, Wins
from bot.game.setup import Setup, rules_for
from bot.game.steps.exchanges import pick_range

OPTIONS = {
    "cards": (1, 2, 3, 4, 5),
    "ranking": get_args(Ranking),
    "limit": (0, 1, 7, 25, 250),
    "wild": (*RANKS, "lowest"),
    "declare": get_args(Declare),
    "reante": get_args(Reante),
    "pays": get_args(Pays),
    "house": get_args(House),
    "nobody_in": get_args(NobodyIn),
    "pass_cards": (1, 2, 3, 4, 5),
    "wins": get_args(Wins),
    "cap": get_args(Cap),
    "legs": (2, 3, 4, 5),
    "qualifier": get_args(Qualifier),
    "last_chance": (True,),
    "community": (1, 2),
    "draw": (1, 2, 3),
}
CARD_VERBS = ("in", "out", "ready", "pick", "bid", "pass", "check", "bet", "call", "raise", "fold")
SEAT_VERBS = ("leave", "deal", "sit-out", "back", "top-up", "pay-in", "change", "cut", "choose")
HOST_VERBS = ("stop", "pause", "unpause", "hand-over", "remove")


def random_setup(rng, game=None):
    """Any options at all, so it may well be refused."""
    game = game or rng.choice(list(GAMES))
    chosen = {
        option: rng.choice(values)
        for option, values in OPTIONS.items()
        if rng.random() < (0.25 if option in GAMES[game].takes else 0.03)
    }
    # Left to chance, these would seldom be played.
    if chosen.get("cap") == "both":
        chosen.setdefault("limit", rng.choice((7, 25)))
    for option, value in ("wild", "lowest"), ("ranking", "two-card"), ("legs", 2):
        if option in chosen and rng.random() < 0.4:
            chosen[option] = value
    ante = rng.choice((1, 3, 10))
    return Setup(game, ante=ante, buy_in=ante * rng.choice((5, 8, 20, 100)), **chosen)


def playable_setup(rng, game=None):
    while True:
        setup = random_setup(rng, game)
        try:
            rules_for(setup)
        except Refusal:
            continue
        return setup


def with_an_end(rng, setup):
    """Some tables are given a number of hands or minutes, small enough to be reached."""
    return replace(setup, hands=rng.choice((None, None, None, 2, 4, 6)), minutes=rng.choice((None, None, 5)))


def move_for(rng, view, verb):
    """The viewer's move with this verb, filled in with cards or an amount that fit."""
    fields = {}
    if verb == "pick" and view.holding:
        held = view.holding.cards
        fields["cards"] = tuple(rng.sample(held, min(len(held), rng.randint(*pick_range(view.hand)))))
    elif verb == "bid":
        least, most = view.stakes.ante, max(view.stakes.ante, view.stack(view.viewer) - 1)
        fields["amount"] = rng.choice((least, least, most, rng.randint(least, most)))
    elif verb == "stop":
        fields["amount"] = rng.randrange(4)
    elif verb in ("hand-over", "remove"):
        fields["target"] = rng.choice([person.player for person in (*view.guests, *view.line)])
    elif verb == "change" or (verb == "choose" and rng.random() < 0.8):
        fields["rules"] = rules_for(playable_setup(rng))
    elif verb == "cut":
        fields["text"] = f"cut {rng.randrange(1000)}"
    return Move(verb, view.viewer, view.step if verb in (*CARD_VERBS, "choose") else None, **fields)


def random_move(rng, view, among=CARD_VERBS):
    """One of the viewer's legal moves, or None.

    A view knows no wallets, so "top-up" may yet be refused. So may a game with too few seats, or a host's
    control with a target or a number that does not fit.
    """
    verbs = [verb for verb in dict.fromkeys(view.verbs + view.controls) if verb in among]
    return move_for(rng, view, rng.choice(verbs)) if verbs else None

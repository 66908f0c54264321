"""Dealer's choice: the games that a dealer may name, at a table whose limit stays what it is."""

from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache

from bot.game.games import GAMES, built_in_names
from bot.game.house_rules import fitting
from bot.game.rules import DEFAULT_GAME, Rules
from bot.game.setup import Setup


@lru_cache(maxsize=1024)
def at_limit(setup: Setup, limit: int) -> Rules | None:
    """Its rules with that limit in place of its own, unless they cannot be played so."""
    return fitting(replace(setup, limit=None), limit=limit)


def games_for(saved: Mapping[str, Setup], limit: int, seats: int = 2) -> dict[str, Rules]:
    """By the name that each has in the server."""
    called = built_in_names(saved)
    setups = {**saved, **{called[name]: Setup(name) for name in GAMES}}
    every = {name: at_limit(setup, limit) for name, setup in setups.items()}
    return {name: rules for name, rules in every.items() if rules and rules.most_seats >= seats}


def opening_rules(rules: Rules, house_rules: Setup | None) -> Rules:
    """What the table began with. Its house rules keep the limit through a game that has none."""
    limit = rules.limit if house_rules is None else house_rules.limit or 0
    return at_limit(Setup(DEFAULT_GAME), limit) or rules

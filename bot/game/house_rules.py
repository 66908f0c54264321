"""The house rules that stay with a table when its game changes."""

from dataclasses import replace
from typing import Any

from bot.game.errors import Refusal
from bot.game.games import GAMES, find_game
from bot.game.rules import DEFAULT_GAME, Rules
from bot.game.setup import Setup, rules_for


def fitting(setup: Setup, seats: int = 2, limit: int = 0) -> Rules | None:
    """Its rules, unless its options clash or the deck cannot serve that many."""
    try:
        rules = rules_for(setup, limit)
    except Refusal:
        return None
    return rules if rules.most_seats >= seats else None


def chosen_in(setup: Setup, rules: Rules) -> Setup:
    """The house rules that the host typed, with the game that they typed them for.

    The limit is among them whoever set it, since it is one of the stakes.
    """
    takes = GAMES[rules.game].takes
    options = {**setup.given, "limit": rules.limit}
    return Setup(rules.game, **{option: value for option, value in options.items() if option in takes})


def inferred_from(rules: Rules) -> Setup:
    """For a table with no record of what its host typed: whatever sets it apart from its game."""
    usual = rules_for(Setup(rules.game))
    implied = ("ranking", "reante", "declare")  # by other options, so the game's own value says nothing
    options = {
        option: getattr(rules, option)
        for option in GAMES[rules.game].takes
        if option in implied or getattr(rules, option) != getattr(usual, option)
    }
    for option in implied:
        others = {other: value for other, value in options.items() if other != option}
        if fitting(Setup(rules.game, **others)) == rules:
            options = others
    return chosen_in(Setup(**options), rules)


def replacing(house_rules: Setup, rules: Rules) -> Setup:
    """For a host who has set these rules outright. Those that this game does not take stay set aside."""
    takes = GAMES[rules.game].takes
    set_aside = {option: value for option, value in options_of(house_rules).items() if option not in takes}
    return replace(inferred_from(rules), **set_aside)


def carried_over(house_rules: Setup, setup: Setup, seats: int, limit: int = 0) -> Setup:
    """`setup`, with each house rule that its game accepts, does not set itself, and has the cards for.

    Back at the game that they were typed for, they overrule it as they did then. `limit` applies where
    neither gives one.
    """
    game = find_game(setup.game or DEFAULT_GAME)
    overruled = house_rules.game == game.name
    own = {*setup.given, *(() if overruled else game.rules)} - {"limit"}
    wanted = {option: value for option, value in options_of(house_rules).items() if option not in own}
    if fitting(with_all := replace(setup, **wanted), seats, limit):
        return with_all
    while True:  # since one may fit only once a later one is in, as a ranking does with a community card
        before = setup
        for option, value in wanted.items():
            if fitting(with_it := replace(setup, **{option: value}), seats, limit):
                setup = with_it
        if setup == before:
            return setup


def options_of(house_rules: Setup) -> dict[str, Any]:
    return replace(house_rules, game=None).given


def in_force(house_rules: Setup, rules: Rules) -> dict[str, Any]:
    takes = GAMES[rules.game].takes
    return {
        option: value
        for option, value in house_rules.given.items()
        if option in takes and getattr(rules, option) == value
    }

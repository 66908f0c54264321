"""Editing house rules one at a time. A draft is a playable `Setup` that names its built-in game."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from typing import Any

from bot.game.chips import MOST_CHIPS
from bot.game.games import GAMES, HOUSE_RULES
from bot.game.house_rules import fitting, options_of
from bot.game.rules import DEFAULT_GAME, Rules
from bot.game.setup import OPTIONS, Setup, rules_for

LIMITS_IN_ANTES = (0, 5, 10, 25, 50, 100)

# The second means nothing without the first, so it gives way and does not bar a change.
_DEPENDS_ON = {"nobody_in": "pass_cards", "cards": "ranking", "community": "ranking"}


def alternatives(draft: Setup, option: str, seats: int, ante: int) -> dict[Any, Setup]:
    """By each other value that `option` can take at this table, the draft that it would make."""
    rules = rules_for(draft)
    if option not in GAMES[rules.game].takes:
        return {}
    found: dict[Any, Setup] = {}
    for value in _values(option, ante):
        changed = replace(draft, **{option: value})
        if option in _DEPENDS_ON and not fitting(changed, seats):
            changed = _without(changed, _DEPENDS_ON[option])
        if made := fitting(changed, seats):
            found.setdefault(_value_in(made, option), changed)
    if (removed := _as_classic_without(draft, option)) and (made := fitting(removed, seats)):
        found.setdefault(_value_in(made, option), removed)
    found.pop(_value_in(rules, option), None)
    return dict(sorted(found.items(), key=lambda item: _place(option, item[0])))


def _without(draft: Setup, option: str) -> Setup:
    unset: dict[str, Any] = {option: None}
    return replace(draft, **unset)


def _as_classic_without(draft: Setup, option: str) -> Setup | None:
    """No value turns a game's own rule off, but a game of house rules alone is Classic Guts with those."""
    own: dict[str, Any] = dict(GAMES[draft.game or DEFAULT_GAME].rules)
    if option not in own or not own.keys() <= HOUSE_RULES:
        return None
    return _without(Setup(DEFAULT_GAME, **own | options_of(draft)), option)


def _values(option: str, ante: int) -> Iterator[Any]:
    """None is first, so that the game's own value is left to the game."""
    if option == "limit":
        yield from (antes * ante for antes in LIMITS_IN_ANTES if antes * ante <= MOST_CHIPS)
        return
    yield None
    yield from OPTIONS[option].values.values()
    if OPTIONS[option].is_switch:
        yield False


def _value_in(rules: Rules, option: str) -> Any:
    """A game's own draw, and its own points, are in its steps."""
    if option == "draw":
        return rules.traits.drawn_cards
    if option == "legs" and rules.traits.points:
        return rules.points_to_win
    return getattr(rules, option)


def _place(option: str, value: Any) -> int:
    if isinstance(value, int):
        return value
    return [None, *OPTIONS[option].values.values()].index(value)


# A custom_id has 100 characters, so each option but the limit is one letter: its place among the values.
# Posted buttons rely on those places, so a new option or value goes last.
_LETTERS = "-abcdefghijklmnopqrstuvwxyz"


@cache
def _places() -> dict[str, list[Any]]:
    taken = {option for game in GAMES.values() for option in game.takes} - {"limit"}
    return {option: list(_values(option, 0)) for option in OPTIONS if option in taken}


def packed(draft: Setup) -> str:
    """Such as "legs.250.--a", with no colon."""
    letters = (_LETTERS[values.index(getattr(draft, option))] for option, values in _places().items())
    return f"{draft.game}.{draft.limit or 0}.{''.join(letters).rstrip('-')}"


def unpacked(text: str) -> Rules:
    """Raises ValueError or LookupError for what `packed` did not write."""
    game, limit, letters = text.split(".")
    places = _places()
    chosen = zip(places.items(), letters.ljust(len(places), "-"), strict=True)
    options = {option: values[_LETTERS.index(letter)] for (option, values), letter in chosen}
    if "limit" in GAMES[game].takes:
        options["limit"] = int(limit)
    return rules_for(Setup(game, **options))

"""docs/games.md says what the code does."""

import re
from pathlib import Path
from typing import get_args

from bot.game.games import GAMES, HOUSE_RULES
from bot.game.ranking import CATEGORIES, SIZES, Ranking
from bot.game.setup import Setup, rules_for
from tests.game.chance import OPTIONS

PAGE = Path(__file__).parents[2] / "docs" / "games.md"


def rows(heading):
    """The cells of the first table under a heading."""
    section = PAGE.read_text(encoding="utf-8").split(f"\n## {heading}\n")[1]
    table = re.search(r"(^\|.*\n)+", section, re.MULTILINE)[0]
    return [[cell.strip() for cell in line.strip("|").split("|")] for line in table.splitlines()[2:]]


def quoted(cell):
    return re.findall(r"`([^`]+)`", cell)


def options(cell):
    pairs = (word.split(":") for word in quoted(cell))
    return {option: int(value) if value.isdigit() else value == "True" or value for option, value in pairs}


def test_every_game_is_listed_with_its_title_seats_and_house_rules():
    listed = {quoted(name)[0]: rest for name, *rest in rows("Games")}
    assert list(listed) == list(GAMES)
    for name, (title, seats, difference) in listed.items():
        assert title.startswith(GAMES[name].title)
        assert int(seats) == rules_for(Setup(name)).most_seats
        if not difference.startswith("["):
            assert options(difference.split(".")[0]) == GAMES[name].rules


def test_every_option_and_named_value_is_explained():
    expected = set()
    for option in HOUSE_RULES | {"wins"}:
        numbers_or_ranks = option in ("wild", "ranking") or isinstance(OPTIONS[option][0], int)
        expected |= {option} if numbers_or_ranks else {f"{option}:{value}" for value in OPTIONS[option]}
    assert {quoted(option)[0] for option, _ in rows("House rules")} == expected


def test_every_ranking_is_listed_in_its_order():
    listed = {quoted(name)[0]: rest for name, *rest in rows("Rankings")}
    assert set(listed) == set(get_args(Ranking))
    for ranking, (cards, order) in listed.items():
        assert range(int(cards[0]), int(cards[-1]) + 1) == SIZES[ranking]
        assert tuple(order.split(", ")) == CATEGORIES[ranking]


def test_the_seat_counts_are_right():
    listed = rows("Seats")
    assert listed
    for cell, seats in listed:
        assert rules_for(Setup(**options(cell))).most_seats == int(seats)


def test_the_clashes_are_right():
    every, takes = HOUSE_RULES | {"wins"}, {}
    for games, cell in rows("Options that clash"):
        for game in quoted(games) or set(GAMES) - set(takes):
            takes[game] = set(quoted(cell)) if "anything but" in cell else every - set(quoted(cell))
    assert takes == {name: game.takes for name, game in GAMES.items()}

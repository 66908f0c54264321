"""The lobby and `/guts rules` are written from the rule values, so they cannot drift from the play."""

from contextlib import suppress
from dataclasses import replace

import pytest

from bot.game import rules as limits
from bot.game.errors import Refusal
from bot.game.games import GAMES
from bot.game.rules import Stakes
from bot.game.setup import Setup, rules_for
from bot.game.state import Guest, Seat, Table
from bot.game.view import view
from bot.ui import public
from bot.ui.rules import rules_screen, title
from tests.game.chance import OPTIONS

STAKES = Stakes(ante=10, buy_in=1000, timer=45, pause=8)


def lobby(rules, stakes=STAKES):
    table = Table(1, 1, rules, stakes, 0, seats=(Seat(1, 1000),), guests=(Guest(1, "Ann"),))
    return public.scene(view(table), 600, 600).text


def rulebook(rules, stakes=STAKES):
    return rules_screen(rules, stakes).text


def rules_of(game="classic", **options):
    return rules_for(Setup(game, **options), limit=250)


def variations(game, option):
    for value in OPTIONS[option]:
        with suppress(Refusal):
            yield rules_of(game, **{option: value})


both = pytest.mark.parametrize("text", [lobby, rulebook])


@both
@pytest.mark.parametrize("game", GAMES)
def test_every_value_of_every_option_reads_differently(text, game):
    for option in OPTIONS:
        said = {}
        for rules in {rules_of(game), *variations(game, option)}:
            played = replace(
                rules, draw=rules.traits.drawn_cards, legs=rules.for_points and rules.points_to_win
            )
            assert said.setdefault(text(rules), played) == played, option


@both
def test_games_differ_in_more_than_their_titles(text):
    games = [rules_of(game) for game in GAMES]
    assert len({text(rules).replace(title(rules), "") for rules in games}) == len(GAMES)


@both
@pytest.mark.parametrize("stake", ["ante", "buy_in", "timer"])
def test_the_stakes_are_told(text, stake):
    for game in GAMES:
        assert "137" in text(rules_of(game), replace(STAKES, **{stake: 137}))


@both
@pytest.mark.parametrize(
    ("game", "options", "words"),
    [
        ("classic", {"wild": "T"}, "tens"),
        ("classic", {"cards": 4}, "4 cards"),
        ("classic", {"limit": 1234}, "1,234"),
        ("classic", {"limit": 0}, "no limit"),
        ("classic", {"declare": "turn"}, "in turn"),
        ("classic", {"declare": "drop"}, "ready"),
        ("classic", {"house": "ghost"}, "ghost"),
        ("classic", {"nobody_in": "weenie"}, "weenie"),
        ("classic", {"pays": "worst"}, "worst"),
        ("five-card", {"nobody_in": "pass", "pass_cards": 3}, "3 cards"),
        ("blind-mans-bluff", {"wins": "low"}, "worst"),
    ],
)
def test_an_option_is_told_only_when_it_is_in_force(text, game, options, words):
    assert words in text(rules_of(game, **options)).lower()
    assert words not in text(rules_of(game)).lower()


@both
def test_a_games_own_rule_is_dropped_when_an_option_overrides_it(text):
    for game, option in {"ghost": {"house": "none"}, "weenie": {"nobody_in": "redeal"}}.items():
        rules = rules_of(game, **option)
        assert text(rules).replace(title(rules), title(rules_of())) == text(rules_of())


@pytest.mark.parametrize(
    ("game", "constant"),
    [
        ("auction", "MOST_AUCTIONS"),
        ("buddhas-folly", "MOST_TAKES"),
        ("progressive", "MOST_CARDS"),
        ("three-five-seven", "POINTS_TO_WIN"),
        ("blind-mans-bluff", "MOST_RAISES"),
        ("blind-mans-bluff", "BET_ANTES"),
    ],
)
def test_the_rulebooks_fixed_numbers_are_not_written_twice(game, constant, monkeypatch):
    before = rulebook(rules_of(game))
    monkeypatch.setattr(limits, constant, getattr(limits, constant) + 1)
    assert rulebook(rules_of(game)) != before


@pytest.mark.parametrize(
    ("game", "most"), [("classic", "260"), ("three-five-seven", "760"), ("blind-mans-bluff", "90")]
)
def test_the_lobby_says_the_most_that_a_hand_can_cost(game, most):
    assert f"**{most}**" in lobby(rules_of(game))


def test_antes_are_not_said_to_wait_for_an_empty_pot_where_an_all_out_takes_one():
    assert "only when the pot is empty." not in rulebook(rules_of(nobody_in="ante"))


def test_a_flush_is_ranked_where_the_table_ranks_it():
    for ranking, higher, lower in [
        ("three-card", "straight, ", "flush, pair"),
        ("flush-high", "flush, straight, ", "pair"),
        ("trips-high", "three of a kind, ", "straight flush"),
    ]:
        assert higher + lower in rulebook(rules_of("three-card", ranking=ranking))
    assert "straight," not in rulebook(rules_of("three-card", ranking="plain"))

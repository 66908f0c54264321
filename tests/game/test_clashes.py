"""Which options are refused together, against a list of reasons that shares nothing with the engine."""

import re
from collections import Counter
from itertools import combinations, product
from random import Random

import pytest

from bot.game.errors import Refusal
from bot.game.games import GAMES
from bot.game.setup import Setup, rules_for
from tests.game.chance import OPTIONS, random_setup
from tests.game.test_setup import refusal

ROWS = {
    "classic": {},
    "one-card": {"cards": 1},
    "three-card": {"cards": 3},
    "four-card": {"cards": 4},
    "five-card": {"cards": 5},
    "best-two-of-three": {"cards": 3, "ranking": "best-two"},
    "in-turn": {"declare": "turn"},
    "drop": {"declare": "drop"},
    "everybody-ante": {"reante": "except-winner"},
    "worst-pays": {"pays": "worst"},
    "ghost": {"house": "ghost"},
    "beat-the-deck": {"house": "deck"},
    "legs": {"cards": 3, "legs": 3},
    "low-guts": {"wins": "low", "ranking": "ace-low"},
    "pair-or-better": {"cards": 3, "qualifier": "pair"},
    "last-chance": {"last_chance": True},
    "community": {"community": 1},
    "three-card-draw": {"cards": 3, "draw": 2},
    "low-card-wild": {"cards": 3, "wild": "lowest"},
    "weenie": {"nobody_in": "weenie"},
    "hold-your-guts": {"nobody_in": "hold"},
    "pass-your-guts": {"nobody_in": "pass"},
    "progressive": {"nobody_in": "progressive"},
    "two-plus-one": {"late_cards": 1},
    "five-card-draw": {"cards": 5},
    "bloody-sevens": {"late_cards": 3, "wild": "7"},
    "auction": {},
    "buddhas-folly": {"cards": 5},
    "three-five-seven": {"cards": 3},
    "blind-mans-bluff": {"cards": 1},
}
OWN_STEP = ("two-plus-one", "five-card-draw", "bloody-sevens", "auction", "buddhas-folly")
NEVER_TAKES = {
    "two-plus-one": {"cards"},
    "five-card-draw": {"cards"},
    "buddhas-folly": {"cards"},
    "bloody-sevens": {"cards", "wild"},
    "three-five-seven": set(OPTIONS) - {"limit", "declare", "legs"},
    "blind-mans-bluff": set(OPTIONS) - {"cards", "ranking", "wins"},
}
COVERS = {
    "plain": (1, 2, 3, 4, 5),
    "ace-low": (1, 2, 3, 4, 5),
    "two-card": (2,),
    "best-two": (3, 4, 5),
    "poker": (5, 6, 7),
}
# One value for each way in which an option can clash.
TELLING = OPTIONS | {"limit": (0, 25), "wild": ("2", "lowest"), "legs": (2,), "pass_cards": (1, 3)}


def clashes(game, given):
    """Every reason for refusing, and whether it applies."""
    rules = ROWS[game] | given
    get = rules.get
    cards, late = get("cards", 2), get("late_cards", 0)
    size, low, capped = cards + late + get("community", 0), get("wins") == "low", get("cap") == "both"
    reante = get("reante", "always" if get("pays") == "worst" or get("legs") else "when-empty")
    progressive = get("nobody_in") == "progressive"
    return {
        "not taken": NEVER_TAKES.get(game, set()) & given.keys(),
        "progressive, cards or ranking": progressive and (get("cards") or get("ranking")),
        "progressive, own step": progressive and game in OWN_STEP,
        "high-low": get("wins") == "high-low" and game != "blind-mans-bluff",
        "size": get("ranking") and size not in COVERS.get(get("ranking"), (3,)),
        "nothing passed": get("pass_cards") and get("nobody_in") != "pass",
        "too many passed": get("pass_cards", 1) > cards,
        "low, wild": low and get("wild"),
        "low, qualifier": low and get("qualifier"),
        "lowest, few cards": get("wild") == "lowest" and cards < 3,
        "cap, no limit": capped and not get("limit"),
        "cap, legs": capped and get("legs"),
        "cap, reante": capped and reante != "when-empty",
        "qualifier, house": get("qualifier") and get("house", "none") != "none",
        "qualifier, ace-low": get("qualifier") and get("ranking") == "ace-low",
        "qualifier, late cards": get("qualifier") and late,
        "pair, one card": get("qualifier") == "pair" and size == 1,
        "last chance, declare": get("last_chance") and get("declare", "turn") != "turn",
        "community, progressive": get("community") and progressive,
        "community, late cards": get("community") and late,
        "community, lowest": get("community") and get("wild") == "lowest",
        "draw, cards": get("draw", 0) > cards,
        "draw, progressive": get("draw") and progressive,
        "draw, own step": get("draw") and game in OWN_STEP and game != "five-card-draw",
    }


def check(game, given):
    """Returns the reasons for which these options were refused."""
    reasons = [reason for reason, applies in clashes(game, given).items() if applies]
    said = refusal(game=game, **given)
    assert bool(said) == bool(reasons), (game, given, said, reasons)
    assert not said or given.keys() & re.findall(r"`(\w+)[`:=]", said), (game, given, said)
    return reasons


def test_each_game_is_the_house_rules_of_its_row():
    assert ROWS.keys() == GAMES.keys()
    for game, row in ROWS.items():
        rules = rules_for(Setup(game))
        assert {option: getattr(rules, option) for option in row} == row


def every(count):
    for options in combinations(TELLING, count):
        for values in product(*(TELLING[option] for option in options)):
            yield dict(zip(options, values, strict=True))


@pytest.mark.parametrize("game", ROWS)
def test_a_game_refuses_just_the_options_that_clash_with_it_and_names_them(game):
    assert {bool(check(game, given)) for given in every(1)} == {True, False}


def test_options_combine_unless_there_is_a_reason_and_each_reason_is_enough():
    rng = Random(1)
    setups = [random_setup(rng) for _ in range(1500)]
    cases = [(s.game, {o: v for o, v in s.given.items() if o in OPTIONS}) for s in setups]
    cases += [(game, given) for game in ("classic", "auction") for given in every(2)]
    cases += [("classic", {"cap": "both", "limit": 25} | given) for given in every(2)]
    cases += [(game, given) for game in ROWS for given in every(1)]
    alone = Counter(reasons[0] for case in cases if len(reasons := check(*case)) == 1)
    assert alone.keys() == clashes("classic", {}).keys()


@pytest.mark.slow
@pytest.mark.parametrize("game", ROWS)
def test_so_do_any_three_in_any_game(game):
    assert {bool(check(game, given)) for given in every(3)} == {True, False}


def test_a_capped_table_may_use_the_usual_limit():
    assert rules_for(Setup(cap="both"), 250).limit == 250
    with pytest.raises(Refusal, match="`cap=both` needs a `limit`"):
        rules_for(Setup(cap="both", limit=0), 250)

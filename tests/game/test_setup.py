import pytest

from bot.game.errors import Refusal
from bot.game.games import find_game
from bot.game.setup import Setup, rules_for, stakes_for
from tests.game.felt import NAMES, Felt


def refusal(**options):
    try:
        rules_for(Setup(**options))
    except Refusal as refused:
        return str(refused)
    return None


@pytest.mark.parametrize(
    "game", ["three-card", "two-plus-one", "five-card-draw", "bloody-sevens", "auction", "buddhas-folly"]
)
def test_progressive_refuses_games_with_cards_or_a_step_of_their_own(game):
    assert f"`nobody_in:progressive` clashes with `game:{game}`" in refusal(
        game=game, nobody_in="progressive"
    )


@pytest.mark.parametrize(
    ("ranking", "sizes"),
    [
        ("plain", [1, 2, 3, 4, 5]),
        ("ace-low", [1, 2, 3, 4, 5]),
        ("two-card", [2]),
        ("three-card", [3]),
        ("flush-high", [3]),
        ("best-two", [3, 4, 5]),
        ("poker", [5]),
    ],
)
def test_a_ranking_refuses_hand_sizes_that_it_does_not_cover(ranking, sizes):
    assert [cards for cards in range(1, 6) if not refusal(ranking=ranking, cards=cards)] == sizes


@pytest.mark.parametrize(
    ("game", "rankings"),
    [
        ("classic", "plain plain three-card plain poker"),
        ("blind-mans-bluff", "plain plain plain plain poker"),
    ],
)
def test_the_default_ranking_follows_the_hand_size(game, rankings):
    assert [rules_for(Setup(game, cards=cards)).ranking for cards in range(1, 6)] == rankings.split()


def test_pass_cards_needs_passing_and_cards_to_pass():
    assert "nobody_in:pass" in refusal(pass_cards=1)
    assert "`pass_cards:3`" in refusal(game="pass-your-guts", pass_cards=3)


def test_the_usual_limit_applies_unless_one_is_given_or_the_game_has_no_match():
    setups = (Setup(), Setup(limit=0), Setup(limit=40), Setup("blind-mans-bluff"))
    assert [rules_for(setup, 250).limit for setup in setups] == [250, 0, 40, 0]


@pytest.mark.parametrize(
    "options",
    [
        *({"ante": 0}, {"ante": -5}, {"ante": 2**53}, {"limit": -1}, {"timer": 9}, {"cards": 6}),
        *({"wild": "23"}, {"legs": 1}, {"legs": 6}, {"community": 3}, {"draw": 4}),
    ],
)
def test_a_value_out_of_range_is_refused_by_name(options):
    assert refusal(**options).startswith(f"`{next(iter(options))}` must be")


def test_a_buy_in_is_at_least_five_antes():
    usual = {"ante": 10, "buy_in": 1000, "timer": 45, "pause": 8}
    assert stakes_for(Setup(ante=3), **usual).buy_in == 1000
    with pytest.raises(Refusal, match="`buy_in` must be at least 5 antes"):
        stakes_for(Setup(buy_in=49), **usual)


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("monte carlo", "three-card"),
        ("SURVIVOR", "worst-pays"),
        ("Indian  Poker", "blind-mans-bluff"),
        ("Buddha’s Folly", "buddhas-folly"),
        ("Lowball", "low-guts"),
        ("357", "three-five-seven"),
    ],
)
def test_a_game_is_found_however_it_is_typed(typed, name):
    assert find_game(typed).name == name


def test_an_unknown_game_gets_the_nearest_names():
    assert "Did you mean `weenie`" in refusal(game="weeny")


@pytest.mark.parametrize(
    ("game", "house", "seats"),
    [
        ("classic", "ghost", 10),
        ("five-card", None, 10),
        ("five-card", "deck", 9),
        ("bloody-sevens", "ghost", 9),
        ("buddhas-folly", None, 10),
        ("buddhas-folly", "ghost", 9),
        ("five-card-draw", None, 6),
        ("five-card-draw", "ghost", 5),
        ("auction", None, 9),
        ("auction", "ghost", 8),
        ("three-five-seven", None, 7),
        ("blind-mans-bluff", None, 10),
    ],
)
def test_a_table_seats_as_many_as_the_deck_serves(game, house, seats):
    cards = 5 if game in ("auction", "blind-mans-bluff") else None
    felt = Felt(" ".join(NAMES[1 : seats + 1]), game=game, house=house, cards=cards)
    felt.join("kit")
    assert (len(felt.stacks), felt.waiting, felt.wallets["kit"]) == (seats, ["kit"], 5000)


@pytest.mark.parametrize(
    ("options", "seats"),
    [
        ({"cards": 5, "community": 2}, 10),
        ({"cards": 5, "community": 2, "house": "ghost"}, 9),
        ({"cards": 3, "draw": 2}, 10),
        ({"cards": 3, "draw": 2, "community": 2}, 10),
        ({"cards": 3, "draw": 2, "house": "deck"}, 9),
        ({"cards": 3, "draw": 3}, 8),
        ({"cards": 4, "draw": 2, "house": "ghost"}, 8),
        ({"cards": 4, "draw": 2, "house": "ghost", "community": 1}, 7),
        ({"game": "five-card-draw", "draw": 1}, 8),
        ({"game": "five-card-draw", "community": 2}, 6),
        ({"game": "auction", "cards": 5, "community": 2, "house": "ghost"}, 8),
        ({"game": "buddhas-folly", "community": 1}, 10),
        ({"game": "buddhas-folly", "community": 2}, 9),
    ],
)
def test_the_deck_serves_a_full_table_that_draws_all_it_may(options, seats):
    felt = Felt(" ".join(NAMES[1 : seats + 1]), **options)
    felt.join("kit")
    assert (len(felt.stacks), felt.waiting) == (seats, ["kit"])
    felt.deal()
    drawn = options.get("draw", 3)
    while "in" not in (verbs := felt.view(name := felt.awaited[0]).verbs):
        picked = " ".join(sorted(felt.held(name))[:drawn])
        felt.move(name, "pass") if "pass" in verbs else felt.move(name, "pick", picked)
    felt.only("ann" if options.get("house") == "deck" else " ".join(felt.dealt_in))
    assert {len(hand.split()) for hand in felt.shown.values()} == {options.get("cards", 5)}
    assert ("house" in felt.shown) == ("house" in options)

import pytest

from bot.game.errors import Refusal
from bot.game.games import GAMES, find_name, is_built_in


@pytest.mark.parametrize(
    ("name", "spellings"),
    [
        ("classic", "two card guts, 2-card, 2 cards, twocard guts, guts poker, regular guts"),
        ("one-card", "1 card, single card guts"),
        ("three-card", "3 card guts, 3card, Guts with three cards, ３ card, monte carlo guts"),
        ("five-card-draw", "5 card draw, 5-card draw guts"),
        ("best-two-of-three", "best 2 of 3, best two out of three"),
        ("drop", "123 drop, 1-2-3 drop, drop guts"),
        ("two-plus-one", "2+1, 2 plus 1"),
        ("bloody-sevens", "bloody 7s, bloody 7’s, bloody seven"),
        ("three-five-seven", "3 5 7 guts, three 5 seven"),
        ("blind-mans-bluff", "blind man bluff, blindmans bluff"),
        ("ghost", "the ghost game"),
    ],
)
def test_a_game_is_found_as_people_say_it(name, spellings):
    assert {find_name(typed) for typed in spellings.split(", ")} == {name}


def test_a_game_is_found_by_its_label_in_the_list():
    assert [find_name(game.label) for game in GAMES.values()] == list(GAMES)


@pytest.mark.parametrize(
    "typed", ["6 card guts", "3 card poker", "poker", "3", "card", "the game", "21", "🎲"]
)
def test_a_near_miss_is_refused(typed):
    with pytest.raises(Refusal, match="don't know that game"):
        find_name(typed)


def test_a_saved_game_keeps_its_own_spelling_and_a_doubt_is_refused():
    saved = ["3 card guts", "Friday"]
    assert not is_built_in("3 card guts")
    assert [find_name(typed, saved) for typed in ("3 Card Guts", "three-card", "friday guts")] == [
        "3 card guts",
        "three-card",
        "Friday",
    ]
    with pytest.raises(Refusal, match="`3 card guts`, `three-card` or"):
        find_name("3 cards", saved)

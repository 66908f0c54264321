import pytest

from bot.game.errors import Refusal
from bot.strategy.notation import read_cards


@pytest.mark.parametrize(
    ("typed", "cards"),
    [
        ("AK", "As Kh"),
        ("a k", "As Kh"),
        ("  A-K. ", "As Kh"),
        ("10h 2s", "Th 2s"),
        ("Th2s", "Th 2s"),
        ("102", "Ts 2h"),
        ("1010", "Ts Th"),
        ("A♠ K♥", "As Kh"),
        ("A♠\ufe0f, K❤\ufe0f", "As Kh"),
        ("`A♠` `10♦`", "As Td"),
        ("♠A ♦K", "As Kd"),
        ("A :clubs: K :hearts:", "Ac Kh"),
        ("7\ufe0f\u20e3 🔟", "7s Th"),
        ("ＡＫ", "As Kh"),
        ("A\u00a0K\u200b", "As Kh"),
        ("AKs", "As Ks"),
        ("A10s", "As Ts"),
        ("AK suited", "As Ks"),
        ("AKo", "As Kh"),
        ("AK off suit", "As Kh"),
        ("A Ks", "Ah Ks"),
        ("AhKs", "Ah Ks"),
        ("As", "As"),
        ("10s", "Ts"),
        ("ace king", "As Kh"),
        ("Ace of Clubs and ten of diamonds", "Ac Td"),
        ("a pair of sixes", "6s 6h"),
        ("pocket aces", "As Ah"),
        ("two kings", "Ks Kh"),
        ("three jacks, 4, 2", "Js Jh Jd 4c 2s"),
        ("AKQJ9", "As Kh Qd Jc 9s"),
        ("7777", "7s 7h 7d 7c"),
    ],
)
def test_cards_are_read_as_people_type_them(typed, cards):
    assert read_cards(typed) == tuple(cards.split())


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        *(
            (text, "couldn't read")
            for text in ("", " ,", "1 0", "11", "Ax", "♠", "Ass", "suited", "of", "A\0")
        ),
        ("@everyone", "couldn't read"),
        ("As As", "twice"),
        ("10h Th", "twice"),
        ("99999", "twice"),
        ("QQs", "twice"),
        ("23456789", "more than 7"),
        ("Q " * 5000, "too long"),
    ],
)
def test_bad_cards_get_a_cause_and_an_example_but_no_echo(typed, cause):
    with pytest.raises(Refusal, match=cause) as refused:
        read_cards(typed)
    assert "`10h 2s`" in str(refused.value)
    assert len(typed) < 4 or typed not in str(refused.value)

import pytest

from bot.game.errors import Refusal
from bot.strategy.notation import read_cards, read_hand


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
        *(
            (typed, "9s 9h")
            for typed in (
                "pair of 9s",
                "A pair of 9’s",
                "pair 9",
                "pair of nine",
                "pocket 9s",
                "two 9s",
                "2 nines",
                "2 9's",
                "9's",
                "pair 99",
                "pair 9 9",
                "pair 9s 9h",
                "pair: 9♠ 9♥",
                "one pair of 9s",
                "pair-of-9s",
            )
        ),
        ("pair of As", "As Ah"),
        ("pair of 10s", "Ts Th"),
        ("pair of 2s", "2s 2h"),
        ("pocket As Ks", "As Ks"),
        ("9s 4s", "9s 4s"),
        ("2s 9s", "2s 9s"),
        ("trip 9s", "9s 9h 9d"),
        ("3 aces", "As Ah Ad"),
        ("a set of Qs", "Qs Qh Qd"),
        ("three of a kind, 4s", "4s 4h 4d"),
        ("quad 2s", "2s 2h 2d 2c"),
        ("pair of 9s with a king kicker", "9s 9h Kd"),
        ("pair of 9s and 4h", "9s 9d 4h"),
        ("two pair, Ks and 4s", "Ks Kh 4d 4c"),
        ("aces and 8s", "As Ah 8d 8c"),
        ("kings full of 2s", "Ks Kh Kd 2c 2s"),
        ("a king and a 9", "Ks 9h"),
        ("an ace and a two", "As 2h"),
        ("a 9, a 4 and a king", "9s 4h Kd"),
        ("A and K", "As Kh"),
        ("K and A of hearts", "Kh Ah"),
        ("ace king of hearts", "Ah Kh"),
        ("AKQ clubs", "Ac Kc Qc"),
        ("2, 5, king of spades", "2h 5d Ks"),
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
        *(
            (text, "couldn't read")
            for text in ("two pair", "two pair 9s", "AK pair", "king high", "Ah Ks suited", "Ah Kh offsuit")
        ),
        ("hearts 9's A", "couldn't read"),
        ("2 9s", "could be"),
        ("five aces", "twice"),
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


@pytest.mark.parametrize(
    ("typed", "community", "cards"),
    [
        ("AK", ("As",), "Ah Kd As"),
        ("As K", "A", "As Kd Ah"),
        ("AKs", ("As",), "Ah Kh As"),
        ("pair of 9s", "9 9", "9d 9c 9s 9h"),
    ],
)
def test_cards_without_suits_make_way_for_the_community(typed, community, cards):
    own, shared = read_hand(typed, community)
    assert " ".join(own + shared) == cards


def test_a_card_cannot_be_in_the_hand_and_the_community():
    with pytest.raises(Refusal, match="same card twice"):
        read_hand("As Kh", "As")

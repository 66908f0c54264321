"""Games that differ in how a hand is judged or paid. Ann, Bob and Cy have each anted 10 from 1,000."""

import pytest

from tests.flows.den import parts
from tests.flows.games.reading import books, cards, cards_in, declare, dm, line_with, own_cards

ANN_WINS, BOB_WINS = (1020, 960, 990, 30), (960, 1020, 990, 30)


def case(options, hands, after, *words, staying="ann bob", then="", hidden=""):
    """`hands` are Ann's, Bob's and Cy's. Of those who stay, and of `then`, all but `hidden` is shown."""
    game, *others = options.split()
    chosen = dict(option.split(":") for option in others)
    held = dict(zip(("ann", "bob", "cy"), hands.split(", "), strict=False))
    shown = cards(" ".join([then, *(held[name] for name in staying.split())])) - cards(hidden)
    given = {"game": game, **{key: int(v) if key in ("cards", "limit") else v for key, v in chosen.items()}}
    return pytest.param(given, held, then, staying, after, shown, words, id=f"{options} {words[0]}")


# fmt: off
CASES = [
    case("classic", "2c 2d, As Ks", ANN_WINS, "pair of twos"),
    case("classic wild:10", "Th 3c, As Ks", ANN_WINS, "pair of threes", "wild `10♥` as 3"),
    case("one-card", "Kd, Ac", BOB_WINS, "ace high"),
    case("three-card", "As 2d 3c, Kh 9h 4h", ANN_WINS, "straight to the three", "flush, king high"),
    case("three-card ranking:flush-high", "As 2d 3c, Kh 9h 4h", BOB_WINS, "flush"),
    case("three-card ranking:plain", "4s 5s 6s, 2h 2d 3c", BOB_WINS, "six high"),
    case("four-card", "As Ks Qs Js, 2c 2d 3c 3d", BOB_WINS, "two pair", "ace high"),
    case("five-card", "2s 5s 7s 9s Js, Tc Jd Qh Kh Ah", ANN_WINS, "flush", "straight to the ace"),
    case("best-two-of-three", "9c 9d 9h, Tc Td 2s", BOB_WINS, "pair of nines", "pair of tens"),
    case("ghost", "As 5h, Ks Qh", (960, 960, 990, 90), "ghost wins", "pair of threes", then="3s 3h"),
    case("ghost", "As 5h", (1020, 990, 990, 0), "Ann wins 30", "ghost", staying="ann", then="Ad 5c"),
    case("beat-the-deck", "Ks Qh", (960, 990, 990, 60), "deck wins", staying="ann", then="Ad 4c"),
    case("beat-the-deck", "Ks Qh, Js 9h", ANN_WINS, "Ann wins 30", then="Ad Ac", hidden="Ad Ac"),
    case("two-plus-one", "As Ah, 5c 6d", BOB_WINS, "straight to the seven", then="9d 7h"),
    case("two-plus-one", "As Ah", (1020, 990, 990, 0), "alone", staying="ann", then="9d", hidden="As Ah 9d"),
    case("bloody-sevens", "7s Kh, As Ad", ANN_WINS, "three kings", "wild `7♠` as K",
         then="Kd 3s 9c 5h 4d Jc"),
    case("bloody-sevens", "As Ah, 9s 4h", (990, 1020, 990, 0), "killed by a seven", "Bob wins 30",
         then="Ad 3s 7c 5h Ac Jc", hidden="As Ah 9s 4h"),
    case("bloody-sevens", "As Ah, 9s 4h", (990, 990, 990, 30), "killed", "stays",
         then="Ad 7s 7c 5h Ac Jc", hidden="As Ah 9s 4h"),
    case("bloody-sevens house:ghost", "9s 4h", (1020, 990, 990, 0), "killed by a seven", "ghost",
         staying="ann", then="Jd 6s Qc As Ah Ad 7c Ac", hidden="9s 4h As Ah"),
]
# fmt: on


@pytest.mark.parametrize(("options", "held", "then", "staying", "after", "shown", "words"), CASES)
async def test_showdown(den, options, held, then, staying, after, shown, words):
    await den.start(**options)
    await den.deal(then, **held)
    for name, hand in held.items():
        assert own_cards(den.panel(name)) == own_cards(dm(den, name)) == cards(hand)
    await declare(den, staying)

    assert books(den) == after
    assert cards_in(den.latest) == shown
    assert [word for word in words if word not in den.latest] == []
    alts = [item["description"] for part in parts(den.public[-1]) for item in part.get("items", ())]
    assert cards_in(" ".join(alts)) == shown


async def test_everybody_ante_spares_only_the_winner(den):
    await den.start(game="everybody-ante")
    await den.deal(ann="As Ah", bob="Ks Qh")
    await declare(den, "ann bob")
    await den.deal()
    assert books(den) == (1020, 950, 980, 50)


async def test_worst_pays_spares_the_middle_hand_and_everybody_antes_again(den):
    await den.start(game="survivor")
    await den.deal(ann="As Ah", bob="Ks Qh", cy="9s 4h")
    await declare(den, "ann bob cy")
    assert books(den) == (1020, 990, 960, 30)
    assert "30" in line_with(den.latest, "**Cy**")
    assert "pays" not in line_with(den.latest, "**Bob**")
    await den.deal()
    assert books(den) == (1010, 980, 950, 60)

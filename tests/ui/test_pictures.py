import random
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from io import BytesIO

import pytest
from PIL import Image, ImageChops, ImageStat

from bot.game.cards import DECK
from bot.game.ranking import describe
from bot.ui.language import speaking, translate
from bot.ui.pictures import ShownHand, chart, draw_chart, draw_hand, draw_showdown, lettering
from bot.ui.pictures.paint import BLACK, BLUE, GAIN, GREEN, LOSS, RED, WHITE
from tests.ui.test_limits import TWO_LANGUAGES_FIRST

ANN = ShownHand("Ann", "Seat 1", ("As", "Ah"), "pair of aces", "+30", "win")
BOB = ShownHand("Bob", "Seat 2", ("Ks", "Qh"), "king-queen high", "−30", "lose")
NOON = 1_790_078_400  # 22 September 2026, UTC
DAY = 86_400
LAYOUTS = [(2, 2), (2, 3), (4, 5), (4, 7), (10, 2), (10, 5), (11, 7)]


def opened(png):
    return Image.open(BytesIO(png)).convert("RGB")


def colours(png):
    return {colour for _, colour in opened(png).getcolors()}


def changed_box(one, other):
    return ImageChops.difference(opened(one), opened(other)).getbbox()


@pytest.fixture
def written(monkeypatch):
    """Every piece of text that gets drawn."""
    texts, letters = [], lettering.letters
    lettering.line.cache_clear()
    monkeypatch.setattr(lettering, "letters", lambda text, size: texts.append(text) or letters(text, size))
    return texts


def test_every_card_looks_different_even_when_overlapped_or_small():
    rest = DECK[:6]
    assert len({draw_hand((card, *rest)) for card in DECK}) == 52
    assert len({draw_showdown([replace(BOB, cards=(card, *rest))] * 5) for card in DECK}) == 52


def test_black_suits_lie_on_opaque_white_so_the_dark_theme_cannot_hide_them():
    png = draw_hand(("As", "Kc"))
    assert not Image.open(BytesIO(png)).has_transparency_data
    assert {BLACK, WHITE} <= colours(png)


@pytest.mark.parametrize(
    ("card", "usual", "four"),
    [("Ac", BLACK, GREEN), ("Ad", RED, BLUE), ("Ah", RED, RED), ("As", BLACK, BLACK)],
)
def test_suit_colours(card, usual, four):
    inks = {BLACK, RED, BLUE, GREEN}
    assert colours(draw_hand((card,))) & inks == {usual}
    assert colours(draw_hand((card,), four_colour=True)) & inks == {four}


def test_only_wild_cards_are_marked():
    plain = draw_hand(("As", "7h"))
    assert draw_hand(("As", "7h"), "2") == plain
    assert changed_box(draw_hand(("As", "7h"), "7"), plain)[0] > opened(plain).width / 2
    assert draw_showdown([ANN, BOB], "A") != draw_showdown([ANN, BOB])


def test_a_hands_own_wild_rank_marks_no_other_hand():
    rival = replace(BOB, cards=("Ad", "Qh"))
    plain = draw_showdown([ANN, rival])
    assert changed_box(draw_showdown([replace(ANN, wild="A"), rival]), plain)[3] <= opened(plain).height / 2


@pytest.mark.parametrize("draw", [partial(draw_hand, ("As", "Ah")), partial(draw_showdown, [ANN, BOB])])
def test_community_cards_are_labelled_above_the_hands(draw, written):
    one, other = (draw(community=(card, "2c"), community_label="Shared") for card in ("7d", "8s"))
    assert changed_box(one, other)[3] <= opened(one).height - opened(draw()).height
    assert "Shared" in written


def test_face_down_cards_come_first():
    down = draw_showdown([replace(BOB, cards=("Qh",), hidden=1)])
    _, _, right, _ = changed_box(down, draw_showdown([BOB]))
    assert right <= changed_box(draw_showdown([replace(BOB, cards=("Ks", "2c"))]), draw_showdown([BOB]))[0]


def test_the_winner_stands_out_without_colour():
    grey = opened(draw_showdown([BOB, ANN])).convert("L")
    loser, winner = (
        ImageStat.Stat(grey.crop((0, top, grey.width, top + grey.height // 2))).mean[0]
        for top in (0, grey.height // 2)
    )
    assert winner > 1.5 * loser


@pytest.mark.parametrize("cards", range(1, 8))
def test_every_table_is_a_small_palette_png_that_discord_need_not_shrink_much(cards):
    for hands in range(1, 12):
        png = draw_showdown([replace(BOB, cards=DECK[seat * 4 :][:cards]) for seat in range(hands)])
        picture = Image.open(BytesIO(png))
        assert (picture.format, picture.mode) == ("PNG", "P")
        assert len(png) < 64_000
        assert picture.height <= 1.35 * picture.width


@pytest.mark.parametrize(
    ("name", "drawn"),
    [
        *((name, name) for name in ("Żółć Nguyễn", "Ελένη", "Дмитрий", "**x**", "@everyone", "???")),
        *((name, "Seat 1") for name in ("😀😀", "(😀)", "张伟", "Ann 张", "محمد", "דנה", "", " ", "\u3164")),
        ("Ann 🎲", "Ann"),
        ("𝓐𝓷𝓷", "Ann"),
        ("Zoe\u0308", "Zoë"),
        ("\u202eAnn\nLee\x00", "Ann Lee"),
        ("X" + "\u0336\u0321" * 15, "X"),
    ],
)
def test_a_name_is_drawn_only_in_letters_that_the_font_has(name, drawn, written):
    draw_showdown([replace(ANN, name=name)])
    assert written[-1] == drawn


@pytest.mark.parametrize(("hands", "cards"), LAYOUTS)
def test_a_long_name_is_cut_inside_its_own_seat(hands, cards, written):
    table = [replace(ANN, cards=DECK[:cards])] * hands
    long = draw_showdown([replace(table[0], name="W" * 500), *table[1:]])
    assert any(text.endswith("W…") for text in written)
    assert changed_box(long, draw_showdown(table))[2] < (700 if hands <= 4 else 356)


@pytest.mark.parametrize(("hands", "cards"), LAYOUTS)
def test_the_longest_label_and_amount_are_never_cut(hands, cards, written):
    longest = {2: "Qs 7h", 3: "Qs Js Ts"}.get(cards, "Qs Qh Qd 7s 7h")
    label = describe(longest.split(), "poker" if cards >= 5 else "three-card")
    draw_showdown([replace(ANN, cards=DECK[:cards], label=label, amount="+1,000,000,000")] * hands)
    assert label in " ".join(written)
    assert "+1,000,000,000" in written


@pytest.mark.parametrize("language", TWO_LANGUAGES_FIRST)
@pytest.mark.parametrize(("hands", "cards"), LAYOUTS)
def test_the_widest_translated_label_is_never_cut(hands, cards, language, written):
    ranking = "poker" if cards >= 5 else "three-card"
    chance, decks = random.Random(1), [DECK, DECK[:13], DECK[3::4], DECK[-12:], DECK[20:24] + DECK[40:44]]
    with speaking(language):
        dealt = (chance.sample(deck, min(cards, 5)) for deck in decks for _ in range(300))
        labels = {translate(describe(hand, ranking, wild)) for hand in dealt for wild in (None, "2")}
    label = max(map(lettering.in_font, labels), key=lambda text: lettering.width(text, 30))
    draw_showdown([replace(ANN, cards=DECK[:cards], label=label)] * hands)
    assert label in " ".join(written)


def test_a_cached_wild_card_is_not_shared_between_languages():
    english = draw_hand(("As", "7h"), "7", False, "WILD")
    left, _, right, _ = changed_box(draw_hand(("As", "7h"), "7", False, "COMODÍN"), english)
    assert opened(english).width / 2 < left < right < opened(english).width / 2 + 72  # the card's left half


def test_a_charts_amounts_and_months_follow_the_language(written):
    with speaking("es-ES"):
        draw_chart([(NOON, -5), (NOON + 90 * DAY, -12_500)])
    assert {"−10.000", "21 dic"} <= set(written)


def test_threads_draw_the_same_pictures():
    chance = random.Random(1)
    tables = [[replace(BOB, name=f"P{n}", cards=tuple(chance.sample(DECK, n % 7 + 1)))] for n in range(60)]
    with ThreadPoolExecutor(6) as pool:
        together = list(pool.map(draw_showdown, tables))
    lettering.line.cache_clear()
    assert together == [draw_showdown(hands) for hands in tables]


@pytest.mark.parametrize(
    ("points", "labels", "shading"),
    [
        ([(NOON, 0)], {"0", "12:00:00", "22 Sep 2026, UTC"}, set()),
        ([(NOON, 40), (NOON + 3_600, 40)], {"+40", "12:00", "12:30", "13:00"}, {GAIN}),
        ([(NOON, -5), (NOON + 9 * DAY, -12_500)], {"Profit −12,500", "0", "22 Sep", "1 Oct"}, {LOSS}),
        (
            [(NOON + 365 * DAY, 900), (NOON, -900)],
            {"Profit +900", "22 Sep 2026", "22 Sep 2027"},
            {GAIN, LOSS},
        ),
    ],
    ids=["one point", "flat", "all losses", "out of order"],
)
def test_a_chart_labels_and_shades_its_points(points, labels, shading, written):
    png = draw_chart(points)
    assert labels <= set(written)
    assert colours(png) & {GAIN, LOSS} == shading


def test_a_few_round_levels_always_take_in_zero_and_every_profit():
    chance = random.Random(1)
    for _ in range(2_000):
        reach = 10 ** chance.randrange(13)
        profits = [chance.randint(-reach, reach) for _ in range(2)]
        levels = chart._levels(profits)
        assert levels[0] <= min(profits) <= max(profits) <= levels[-1]
        assert 0 in levels
        assert 2 <= len(levels) <= 6

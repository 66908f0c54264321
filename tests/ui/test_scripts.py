"""No picture shows an empty box, whatever script its words are in."""

import importlib
import pkgutil
import unicodedata
from functools import partial

import pytest
from babel import Locale
from babel.messages.catalog import Catalog
from PIL import ImageDraw

from bot.game.names import IN_FONT
from bot.game.words import Fixed, Percent
from bot.ui import language, pictures
from bot.ui.extraction import FOLDER, read_catalogue
from bot.ui.language import languages, speaking, translate
from bot.ui.pictures import ShownHand, draw_chart, draw_hand, draw_showdown, lettering
from bot.ui.pictures.ladder import draw_ladder
from bot.ui.pictures.podium import Step, draw_podium
from bot.ui.pictures.stacks import Trail, draw_stacks
from bot.ui.text import signed

NOON, DAY = 1_790_078_400, 86_400  # 22 September 2026
WORDS = "Kのペア"  # with a letter that the font has, which must not be left on its own
SEAT = ShownHand("ゴースト", "誰か", ("7s", "Kh"), WORDS, "+30", "win", drawn="ゴースト")
MODULES = [
    importlib.import_module(module.name)
    for module in pkgutil.iter_modules(pictures.__path__, f"{pictures.__name__}.")
]
# Each picture, and what it must still say.
PICTURES = [
    (partial(draw_hand, ("7s", "Ah"), "7", False, WORDS, ("2c",), WORDS), {"7", "A", "2"}),
    (partial(draw_showdown, [SEAT] * 2, "7", False, WORDS, ("2c",), WORDS), {"7", "K", "2", "+30"}),
    (partial(draw_ladder, ((("As", "Ah"), WORDS), (("2s", "2h"), WORDS))), {"A", "2", ">"}),
    (partial(draw_podium, WORDS, [Step(1, "Ann", "500"), Step(2, WORDS, WORDS)]), {"1", "2", "Ann", "500"}),
    (partial(draw_stacks, WORDS, (0, 1), [Trail("Ann", "−5", (0, -5))]), {"Ann", "−5"}),
    (partial(draw_chart, [(NOON, 1), (NOON + 9 * DAY, 7)]), {"+7", "2026 UTC", "09-22", "10-01"}),
    (partial(draw_chart, [(NOON, 1), (NOON + 365 * DAY, 7)]), {"UTC", "2026-09-22", "2027-09-22"}),
    (partial(draw_chart, [(NOON, 1), (NOON + 600, 7)]), {"2026-09-22 UTC", "12:10"}),
    (partial(draw_chart, [(NOON, 1), (NOON + DAY - 60, 7)]), {"…2026-09-23 UTC"}),
]


@pytest.fixture(scope="module")
def japanese():
    made = Catalog("ja", fuzzy=False)
    for entry in read_catalogue(FOLDER / "es-ES.po"):
        if entry.id and not entry.pluralizable:
            made.add(entry.id, f"{entry.id}です", context=entry.context)
    return language.compiled(made)


@pytest.fixture
def inked(japanese, catalogues, monkeypatch):
    """Every text that reaches Pillow, in a language whose every message has letters that the font lacks."""
    texts, draw = set(), ImageDraw.ImageDraw.text

    def drawing(pen, place, text, *args, **kwargs):
        texts.add(text)
        return draw(pen, place, text, *args, **kwargs)

    def forget_drawings():
        for module in MODULES:
            for function in vars(module).values():
                getattr(function, "cache_clear", lambda: None)()

    monkeypatch.setattr(ImageDraw.ImageDraw, "text", drawing)
    monkeypatch.setattr(language, "_from_host", {"ja": japanese})
    forget_drawings()
    with speaking("ja"):
        yield texts
    forget_drawings()


def boxes(texts):
    """By the list of the font's letters that `test_drawn_names` checks, not by the code under test."""
    return {letter for text in texts for letter in text if not IN_FONT.match(letter) and letter != "−"}


def test_every_kind_of_picture_is_tried_here():
    kinds = {name for module in MODULES for name in vars(module) if name.startswith("draw_")}
    assert kinds == {draw.func.__name__ for draw, _ in PICTURES}


@pytest.mark.parametrize(("draw", "kept"), PICTURES)
def test_a_picture_keeps_its_cards_amounts_and_dates_and_leaves_out_the_words(draw, kept, inked):
    draw()
    assert boxes(inked) == set()
    assert kept <= inked


@pytest.mark.parametrize("draw", [draw for draw, _ in PICTURES])
def test_the_boxes_would_be_seen(draw, inked, monkeypatch):
    monkeypatch.setattr(lettering, "_has", lambda letter: True)
    draw()
    assert boxes(inked)


def test_a_wild_card_keeps_a_mark():
    assert draw_hand(("7s",), "7", False, WORDS) != draw_hand(("7s",), None, False, WORDS)


@pytest.mark.parametrize("code", ["es-ES", "pt-BR", "fr", "de", "ru", "pl", "tr"])
def test_the_font_has_the_letters_and_months_of_europes_languages(code):
    letters = "áàâãäąçćéèêëęğıíîïłñńóôõöœśşßúùûüźżёйъыэюя"
    months = Locale.parse(code, sep="-").months["format"]["abbreviated"].values()
    text = " ".join([letters, letters.upper(), "İ¿¡«»„“’…", *months])
    assert lettering.in_font(text) == text


@pytest.mark.parametrize("code", languages())
def test_every_languages_numbers_can_be_drawn(code):
    with speaking(code):
        text = " ".join([signed(-1_234_567), *map(translate, (-5, Fixed(1.5, 1), Percent(0.5)))])
    assert lettering.in_font(text) == text


def test_narrow_spaces_are_drawn_as_spaces():
    for space in map(unicodedata.lookup, ("NO-BREAK SPACE", "NARROW NO-BREAK SPACE")):
        assert lettering.in_font(f"−1{space}000") == f"−1{space}000"
        assert lettering.letters(space, 30).getbbox() is None

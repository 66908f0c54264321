"""The faces and backs of the cards. All that matters is in a card's left half, so cards may overlap."""

from collections.abc import Sequence
from functools import cache, lru_cache

from PIL import Image, ImageChops

from bot.game.cards import Card, rank_face
from bot.game.words import msg
from bot.ui.language import translate
from bot.ui.pictures.lettering import in_font, letters
from bot.ui.pictures.paint import (
    BLACK,
    BLUE,
    GREEN,
    LILAC,
    NAVY,
    PURPLE,
    RED,
    SHADOW,
    WHITE,
    Colour,
    Sprite,
    rounded,
    tint,
)
from bot.ui.pictures.symbols import symbol

# Translators: printed on a wild card, where about seven letters fit.
WILD = msg("WILD")

_TWO_COLOURS = {"c": BLACK, "d": RED, "h": RED, "s": BLACK}
_FOUR_COLOURS = _TWO_COLOURS | {"c": GREEN, "d": BLUE}
_SMALL = 60  # A card narrower than this has room for one rank and one suit, and cannot be overlapped.


def wild_mark(wild: str | None) -> str:
    """The word on a wild card. There is none if nothing is wild, so all languages share those pictures."""
    return translate(WILD) if wild else ""


def card_height(width: int) -> int:
    return width * 7 // 5


def spread(count: int, width: int, room: int) -> range:
    """Where each card's left edge goes: side by side if there is room, and overlapping if not."""
    step = min(width + width // 14, (room - width) // max(count - 1, 1)) if count > 1 else 1
    return range(0, step * count, step)


def lay(
    picture: Image.Image,
    cards: Sequence[Card | None],
    corner: tuple[int, int],
    places: range,
    width: int,
    wild: str | None,
    four_colour: bool,
    wild_word: str = WILD,
) -> None:
    """Lays cards from the left. None is a card face down."""
    inks = _FOUR_COLOURS if four_colour else _TWO_COLOURS
    for place, (card, x) in enumerate(zip(cards, places, strict=False), 1):
        covered = place < len(cards) and places.step < width
        if card:
            sprite = _face(card, width, inks[card[1]], wild_word if card[0] == wild else None, covered)
        else:
            sprite = _back(width)
        sprite.put(picture, corner[0] + x, corner[1])


@lru_cache(maxsize=208)
def _face(card: Card, width: int, ink: Colour, wild_word: str | None, covered: bool) -> Sprite:
    wild = wild_word is not None
    paper = LILAC if wild else WHITE
    blank = _blank(width, paper)
    pixels = blank.pixels.copy()

    def mark(shape: Image.Image, x: float, y: float, colour: Colour = ink) -> None:
        """Centres a shape on a point, given in card widths."""
        left, top = round(x * width - shape.width / 2), round(y * width - shape.height / 2)
        tint(shape, paper, colour).put(pixels, left, top)

    def squeezed(text: str, size: float, room: float) -> Image.Image:
        shape = letters(text, round(size * width))
        return shape.resize((min(shape.width, round(room * width)), shape.height))

    if width < _SMALL:
        mark(squeezed(rank_face(card[0]), 0.74, 0.8), 0.5, 0.41)
        mark(symbol(card[1], round(0.52 * width)), 0.66 if wild else 0.5, 1.03)
        if wild:
            mark(symbol("star", round(0.34 * width)), 0.24, 1.05, PURPLE)
    else:
        mark(squeezed(rank_face(card[0]), 0.5, 0.44), 0.27, 0.29)
        mark(symbol(card[1], round(0.32 * width)), 0.27, 0.7)
        if not covered:  # Half a suit peeping out would read as another card's.
            mark(symbol(card[1], round(0.46 * width)), 0.7, 1.07)
        if wild_word and in_font(wild_word):
            mark(symbol("star", round(0.24 * width)), 0.27, 1.02, PURPLE)
            mark(squeezed(wild_word, 0.18, 0.46), 0.27, 1.24, PURPLE)
        elif wild:
            mark(symbol("star", round(0.36 * width)), 0.27, 1.1, PURPLE)
    return Sprite(pixels, blank.outline)


@cache
def _back(width: int) -> Sprite:
    blank = _blank(width, WHITE)
    margin, pitch = max(5, width // 13), width // 5
    field = rounded(width - 2 * margin, card_height(width) - 2 * margin, max(2, width // 22))
    pattern = Image.new("L", field.size)
    for x in range(field.width % pitch // 2, field.width - pitch + 1, pitch):
        for y in range(field.height % pitch // 2, field.height - pitch + 1, pitch):
            pattern.paste(80, (x, y), symbol("d", pitch))
    pixels = blank.pixels.copy()
    tint(ImageChops.subtract(field, pattern), WHITE, NAVY).put(pixels, margin, margin)
    return Sprite(pixels, blank.outline)


@cache
def _blank(width: int, paper: Colour) -> Sprite:
    """A dark rim parts a card from the one beneath it and from any background."""
    height, radius, rim = card_height(width), width // 9, 1 if width < _SMALL else 2
    inside = Image.new("L", (width, height))
    inside.paste(rounded(width - 2 * rim, height - 2 * rim, radius - rim), (rim, rim))
    outline = rounded(width, height, radius).convert("1", dither=Image.Dither.NONE)
    return Sprite(tint(inside, SHADOW, paper).pixels, outline)

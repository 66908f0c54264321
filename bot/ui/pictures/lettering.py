"""Text in pictures: what the font can draw, and how it is made to fit."""

from functools import cache, lru_cache
from pathlib import Path
from threading import Lock

from PIL import Image, ImageDraw, ImageFont

from bot.game.names import lettered
from bot.ui.pictures.paint import Colour, Sprite, tint

_LONGEST = 64  # More letters than any line has room for.
_TINY = 6
_FREETYPE = Lock()  # A font may be used by one thread at a time.


@lru_cache(maxsize=1024)
def drawable(name: str, fallback: str) -> str:
    """The name without emoji and ornaments, or the fallback if that loses a letter or leaves none."""
    return lettered(name[:_LONGEST]) or fallback


def in_font(text: str, wordless: str = "") -> str:
    """The text, or what stands for it in digits if the font lacks its script. The message has the words."""
    return text if all(map(_has, text)) else wordless


@lru_cache(maxsize=4096)
def _has(letter: str) -> bool:
    return _glyph(letter) != _glyph("\uffff")  # every letter that the font lacks is drawn as one box


def _glyph(letter: str) -> bytes:
    with _FREETYPE:
        return bytes(_font(20).getmask(letter))


@lru_cache(maxsize=128)
def line(text: str, size: int, room: int, paper: Colour, ink: Colour, keep: int = 0) -> Sprite:
    """One line, at most `room` wide. It shrinks a little to fit, and then is cut with an ellipsis.

    It shrinks further if it must, to `keep` its first letters.
    """
    text = in_font(text)[:_LONGEST]
    smallest = size * 3 // 4
    while size > smallest and width(text, size) > room:
        size -= 2
    kept = f"{text[:keep]}…" if len(text) > keep else text
    while keep and size > _TINY and width(kept, size) > room:
        size -= 1
    while width(text, size) > room and len(text) > 1:
        text = text.removesuffix("…")[:-1].rstrip() + "…"
    return tint(letters(text, size), paper, ink)


def wrapped(text: str, size: int, room: int, most: int) -> list[str]:
    """The text on up to `most` lines. The last takes whatever is left."""
    lines: list[str] = []
    for word in in_font(text).split():
        if lines and (len(lines) == most or width(f"{lines[-1]} {word}", size) <= room):
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines


def write(picture: Image.Image, words: Sprite, x: int, middle: int, *, align: float = 0) -> None:
    """Places a line by the middle of its capitals. `align` is 0 for left, 0.5 for centre, 1 for right."""
    words.put(picture, x - round(words.pixels.width * align), middle - words.pixels.height // 2)


def letters(text: str, size: int) -> Image.Image:
    """White on black, with the capitals centred from top to bottom. All lettering ends up here."""
    text = in_font(text)
    shape = Image.new("L", (width(text, size), size * 3 // 2))
    with _FREETYPE:
        ImageDraw.Draw(shape).text((1, round(size * 1.1)), text, 255, _font(size), anchor="ls")
    return shape


def width(text: str, size: int) -> int:
    with _FREETYPE:
        return round(_font(size).getlength(text)) + 2


@cache
def _font(size: int) -> ImageFont.FreeTypeFont:
    file = Path(__file__).parent / "font" / "RobotoCondensed-Bold.ttf"
    # The other layout engine is missing from some installs, and pictures should look alike on all.
    return ImageFont.truetype(file, size, layout_engine=ImageFont.Layout.BASIC)

"""Painting straight into one fixed palette, which encodes ten times faster than RGB.

A picture is an "L" image whose values are palette entries. The palette holds a few shades from each
paper to each ink used on it, and smooth edges are drawn with those.
"""

from dataclasses import dataclass
from functools import cache, lru_cache
from io import BytesIO
from typing import TypeAlias

from PIL import Image, ImageDraw

Colour: TypeAlias = tuple[int, int, int]

WOOD = (84, 51, 31)
FELT = (22, 104, 68)
SEAT = (13, 72, 48)
SHADOW = (10, 38, 27)
GOLD = (255, 205, 84)
WHITE = (255, 255, 255)
MINT = (190, 226, 206)
PINK = (255, 170, 160)
BLACK = (24, 24, 30)
RED = (204, 24, 40)
BLUE = (20, 88, 208)
GREEN = (8, 122, 52)
LILAC = (236, 222, 255)
PURPLE = (104, 44, 184)
NAVY = (36, 62, 130)
GRID = (44, 102, 76)
GAIN = (28, 128, 80)
LOSS = (128, 58, 52)

_INKS: dict[Colour, tuple[Colour, ...]] = {
    WOOD: (SHADOW,),
    SHADOW: (FELT, WHITE, LILAC),
    FELT: (SEAT, GOLD),
    SEAT: (WHITE, MINT, PINK, GOLD, GRID, GAIN, LOSS),
    GOLD: (BLACK,),
    WHITE: (BLACK, RED, BLUE, GREEN, NAVY),
    LILAC: (BLACK, RED, BLUE, GREEN, PURPLE),
}
_RAMPS = [(paper, ink) for paper, inks in _INKS.items() for ink in inks]
_SHADES = 8
OVERSAMPLE = 4  # Pillow's shapes have hard edges, so they are drawn large and reduced.


@dataclass(frozen=True, slots=True)
class Sprite:
    """Shared between threads, so never drawn on once made."""

    pixels: Image.Image
    outline: Image.Image

    def put(self, picture: Image.Image, x: int, y: int) -> None:
        picture.paste(self.pixels, (x, y), self.outline)


def tint(shape: Image.Image, paper: Colour, ink: Colour) -> Sprite:
    """A white-on-black shape in one ink, with edges that fade into `paper`."""
    return Sprite(shape.point(_ramp(paper, ink)), shape.point([0] * 19 + [255] * 237, "1"))


def solid(colour: Colour) -> int:
    """The palette entry for a colour."""
    return _palette().index(colour)


def rounded(width: int, height: int, radius: int) -> Image.Image:
    corners = Image.new("L", (2 * radius * OVERSAMPLE,) * 2)
    ImageDraw.Draw(corners).ellipse((0, 0, corners.width - 1, corners.height - 1), 255)
    corners = corners.reduce(OVERSAMPLE)
    shape = Image.new("L", (width, height), 255)
    for x, left in ((0, 0), (width - radius, radius)):
        for y, top in ((0, 0), (height - radius, radius)):
            shape.paste(corners.crop((left, top, left + radius, top + radius)), (x, y))
    return shape


@lru_cache(maxsize=8)
def panel(width: int, height: int, colour: Colour) -> Sprite:
    return tint(rounded(width, height, 14), FELT, colour)


def table(width: int, height: int) -> Image.Image:
    """Felt inside a wooden rail, which gives the picture an edge on both of Discord's themes."""
    return _table(width, height).copy()


def png(picture: Image.Image) -> bytes:
    picture.putpalette([channel for colour in _palette() for channel in colour])
    file = BytesIO()
    picture.save(file, "PNG", compress_level=2)
    return file.getvalue()


@lru_cache(maxsize=4)
def _table(width: int, height: int) -> Image.Image:
    picture = Image.new("L", (width, height), solid(WOOD))
    tint(rounded(width - 14, height - 14, 22), WOOD, SHADOW).put(picture, 7, 7)
    tint(rounded(width - 18, height - 18, 20), SHADOW, FELT).put(picture, 9, 9)
    return picture


@cache
def _ramp(paper: Colour, ink: Colour) -> list[int]:
    first = _RAMPS.index((paper, ink)) * _SHADES
    return [first + round(cover * (_SHADES - 1) / 255) for cover in range(256)]


@cache
def _palette() -> list[tuple[int, ...]]:
    return [
        tuple(start + (end - start) * shade // (_SHADES - 1) for start, end in zip(paper, ink, strict=True))
        for paper, ink in _RAMPS
        for shade in range(_SHADES)
    ]

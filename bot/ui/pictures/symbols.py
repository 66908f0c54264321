"""The suits, a star and a crown, as white shapes on black. Outlines are given in a unit square."""

import math
from functools import cache
from typing import TypeAlias

from PIL import Image, ImageDraw

from bot.ui.pictures.paint import OVERSAMPLE

Outline: TypeAlias = list[tuple[float, float]]


@cache
def symbol(name: str, size: int) -> Image.Image:
    """`name` is a suit's letter, "star" or "crown"."""
    side = size * OVERSAMPLE
    shape = Image.new("L", (side, side))
    for outline in _outlines(name):
        ImageDraw.Draw(shape).polygon([(x * side, y * side) for x, y in outline], 255)
    return shape.reduce(OVERSAMPLE)


def _outlines(name: str) -> list[Outline]:
    heart = _mirrored(
        _curve((0.5, 0.24), (0.58, -0.06), (0.97, -0.02), (0.97, 0.31))
        + _curve((0.97, 0.31), (0.97, 0.56), (0.66, 0.72), (0.5, 1))
    )
    stem = _mirrored(_curve((0.53, 0.5), (0.53, 0.8), (0.57, 0.92), (0.69, 0.99)))
    diamond = _curve((0.5, 0), (0.62, 0.19), (0.75, 0.35), (0.91, 0.5))
    return {
        "h": [heart],
        "s": [[(x, (1 - y) * 0.84) for x, y in heart], stem],
        "d": [_mirrored(diamond + [(x, 1 - y) for x, y in reversed(diamond)])],
        "c": [
            _circle(0.5, 0.235, 0.225),
            _circle(0.23, 0.6, 0.225),
            _circle(0.77, 0.6, 0.225),
            _circle(0.5, 0.52, 0.13),
            stem,
        ],
        "star": [[_on_circle(0.5, 0.54, 0.23 if step % 2 else 0.52, step / 10) for step in range(10)]],
        "crown": [
            _mirrored([(0.5, 0.06), (0.7, 0.46), (1, 0.2), (0.88, 0.72)]),
            _mirrored([(0.87, 0.79), (0.87, 0.91)]),
        ],
    }[name]


def _curve(*points: tuple[float, float]) -> Outline:
    """A cubic Bézier curve."""
    a, b, c, d = (complex(*point) for point in points)
    steps = (step / 24 for step in range(25))
    path = ((1 - t) ** 3 * a + 3 * t * (1 - t) * ((1 - t) * b + t * c) + t**3 * d for t in steps)
    return [(point.real, point.imag) for point in path]


def _mirrored(right_half: Outline) -> Outline:
    return right_half + [(1 - x, y) for x, y in reversed(right_half)]


def _circle(x: float, y: float, radius: float) -> Outline:
    return [_on_circle(x, y, radius, step / 48) for step in range(48)]


def _on_circle(x: float, y: float, radius: float, turns: float) -> tuple[float, float]:
    return x + radius * math.sin(turns * math.tau), y - radius * math.cos(turns * math.tau)

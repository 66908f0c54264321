"""How each player's chips went, hand by hand.

Twelve lines on one chart cannot be told apart on a phone, so each has a named box. All are to one scale.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from PIL import Image, ImageDraw

from bot.ui.pictures.lettering import in_font, line, write
from bot.ui.pictures.paint import (
    FELT,
    GAIN,
    GOLD,
    GRID,
    LOSS,
    MINT,
    PINK,
    SEAT,
    WHITE,
    panel,
    png,
    solid,
    table,
    tint,
)

_WIDTH, _MARGIN, _GAP, _HEADING = 720, 18, 8, 70
_BOX_WIDTH = (_WIDTH - 2 * _MARGIN - _GAP) // 2
_PADDING, _LABEL, _TEXT = 14, 48, 32


@dataclass(frozen=True, slots=True)
class Trail:
    name: str
    result: str  # the final net, as it is written
    nets: tuple[int, ...]  # one for each of the chart's hands


def draw_stacks(heading: str, hands: Sequence[int], trails: Sequence[Trail]) -> bytes:
    """`hands` rise from 0, which is before the first deal."""
    rows = (len(trails) + 1) // 2
    height = 190 if rows <= 3 else 136
    top = _HEADING if in_font(heading) else _MARGIN
    picture = table(_WIDTH, top + rows * (height + _GAP) - _GAP + _MARGIN)
    write(picture, line(heading, 32, _WIDTH - 4 * _MARGIN, FELT, GOLD), _WIDTH // 2, 40, align=0.5)
    nets = [net for trail in trails for net in trail.nets]
    low, high = min(-1, *nets), max(1, *nets)
    plot = _BOX_WIDTH - 2 * _PADDING, height - _LABEL - _PADDING

    def y_of(net: int) -> int:
        return _LABEL + round(plot[1] * (high - net) / (high - low))

    xs = [_PADDING + round(plot[0] * hand / hands[-1]) for hand in hands]
    for at, trail in enumerate(trails):
        x, y = _MARGIN + at % 2 * (_BOX_WIDTH + _GAP), top + at // 2 * (height + _GAP)
        panel(_BOX_WIDTH, height, SEAT).put(picture, x, y)
        box = picture.crop((x, y, x + _BOX_WIDTH, y + height))
        _plot(box, list(zip(xs, map(y_of, trail.nets), strict=True)), y_of(0))
        _label(box, trail)
        picture.paste(box, (x, y))
    return png(picture)


def _label(box: Image.Image, trail: Trail) -> None:
    result = line(trail.result, _TEXT, 200, SEAT, PINK if trail.nets[-1] < 0 else MINT, len(trail.result))
    write(box, result, box.width - _PADDING, 24, align=1)
    room = box.width - 3 * _PADDING - result.pixels.width
    write(box, line(trail.name, _TEXT, room, SEAT, WHITE, 12), _PADDING, 24)


def _plot(box: Image.Image, path: list[tuple[int, int]], zero: int) -> None:
    area = Image.new("1", box.size)
    ImageDraw.Draw(area).polygon([(path[0][0], zero), *path, (path[-1][0], zero)], 1)
    for colour, part in ((GAIN, (0, 0, box.width, zero)), (LOSS, (0, zero, box.width, box.height))):
        box.paste(solid(colour), part, area.crop(part))
    ImageDraw.Draw(box).line((path[0][0], zero, path[-1][0], zero), solid(GRID), 2)
    shape = Image.new("L", (2 * box.width, 2 * box.height))  # twice the size, for smooth edges
    pen, doubled = ImageDraw.Draw(shape), [(2 * x, 2 * y) for x, y in path]
    pen.line(doubled, 255, 8, joint="curve")
    pen.circle(doubled[-1], 12, 255)
    tint(shape.reduce(2), SEAT, GOLD).put(box, 0, 0)

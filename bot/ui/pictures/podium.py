"""The best three of a tournament, on steps."""

from collections.abc import Sequence
from dataclasses import dataclass

from PIL import Image

from bot.game.names import SURELY_DRAWN
from bot.ui.pictures.lettering import in_font, line, write
from bot.ui.pictures.paint import BLACK, FELT, GOLD, MINT, SEAT, WHITE, panel, png, table

_WIDTH, _HEIGHT, _MARGIN, _GAP, _PADDING = 720, 430, 24, 10, 10
_STEP_WIDTH = (_WIDTH - 2 * _MARGIN - 2 * _GAP) // 3
_STEP_HEIGHTS = {1: 310, 2: 250, 3: 200}


@dataclass(frozen=True, slots=True)
class Step:
    place: int  # those who tie stand as high as each other
    name: str
    prize: str


def draw_podium(heading: str, steps: Sequence[Step]) -> bytes:
    """`steps` are best first. The winner stands second from the left."""
    picture = table(_WIDTH, _HEIGHT if in_font(heading) else _STEP_HEIGHTS[1] + 2 * _MARGIN)
    write(picture, line(heading, 44, _WIDTH - 4 * _MARGIN, FELT, GOLD), _WIDTH // 2, 54, align=0.5)
    left = (_WIDTH - len(steps) * (_STEP_WIDTH + _GAP) + _GAP) // 2
    for at, step in enumerate([*steps[1:2], steps[0], *steps[2:]]):
        _draw_step(picture, step, left + at * (_STEP_WIDTH + _GAP))
    return png(picture)


def _draw_step(picture: Image.Image, step: Step, x: int) -> None:
    height, room = _STEP_HEIGHTS[step.place], _STEP_WIDTH - 2 * _PADDING
    top, middle = picture.height - _MARGIN - height, x + _STEP_WIDTH // 2
    paper, number, name, prize = (GOLD, BLACK, BLACK, BLACK) if step.place == 1 else (SEAT, GOLD, WHITE, MINT)
    panel(_STEP_WIDTH, height, paper).put(picture, x, top)
    write(picture, line(str(step.place), 72, room, paper, number), middle, top + 54, align=0.5)
    write(picture, line(step.name, 38, room, paper, name, SURELY_DRAWN), middle, top + 120, align=0.5)
    if step.prize:
        write(
            picture, line(step.prize, 30, room, paper, prize, len(step.prize)), middle, top + 165, align=0.5
        )

"""A player's running profit over time."""

from collections.abc import Sequence
from datetime import UTC, datetime
from itertools import count

from PIL import Image, ImageDraw

from bot.ui.language import month_name, tr, tr_as
from bot.ui.pictures.lettering import in_font, line, width, write
from bot.ui.pictures.paint import GAIN, GOLD, GRID, LOSS, MINT, SEAT, WHITE, panel, png, solid, table, tint
from bot.ui.text import signed

_WIDTH, _HEIGHT = 720, 440
_TOP, _BOTTOM, _RIGHT = 90, 366, 680
_TEXT = 27
_DAY = 86_400


def draw_chart(points: Sequence[tuple[int, int]]) -> bytes:
    """Each point is a Unix time and the profit until then."""
    points = sorted(points, key=lambda point: point[0])
    start, end = points[0][0], points[-1][0]
    levels = _levels([profit for _, profit in points])
    left = 46 + max(width(signed(level), _TEXT) for level in levels)

    def x_of(time: int) -> int:
        return left + round((_RIGHT - left) * ((time - start) / (end - start) if end > start else 0.5))

    def y_of(profit: int) -> int:
        return _BOTTOM - round((_BOTTOM - _TOP) * (profit - levels[0]) / (levels[-1] - levels[0]))

    picture = table(_WIDTH, _HEIGHT)
    panel(_WIDTH - 36, _HEIGHT - 36, SEAT).put(picture, 18, 18)
    path = [(x_of(time), y_of(profit)) for time, profit in points]
    _shade(picture, path, y_of(0))
    for level in levels:
        y = y_of(level)
        ImageDraw.Draw(picture).line((left, y, _RIGHT, y), solid(GRID if level else WHITE), 2)
        write(picture, line(signed(level), _TEXT, left, SEAT, MINT), left - 12, y, align=1)
    _trace(picture, path)

    profit = signed(points[-1][1])
    heading = in_font(tr("Profit {amount}", amount=profit), profit)
    write(picture, line(heading, 34, 400, SEAT, GOLD), 34, 48)
    period, ticks = _dates(start, end)
    write(picture, line(period, _TEXT, 240, SEAT, MINT), _RIGHT, 50, align=1)
    for time, label in ticks:
        x = x_of(time)
        ImageDraw.Draw(picture).line((x, _BOTTOM + 2, x, _BOTTOM + 10), solid(MINT), 2)
        write(
            picture, line(label, _TEXT, 200, SEAT, MINT), x, _BOTTOM + 30, align=(x - left) / (_RIGHT - left)
        )
    return png(picture)


def _levels(profits: list[int]) -> range:
    """Round amounts that take in zero and every profit."""
    low, high = min(0, *profits), max(0, *profits)
    if low == high:
        return range(-10, 11, 10)
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    step = next(step for step in steps if high - low <= 4 * step)
    return range(low // step * step, high + step, step)


def _in_utc(period: str) -> str:
    return in_font(tr("{period}, UTC", period=period), f"{period} UTC")


def _dates(start: int, end: int) -> tuple[str, list[tuple[int, str]]]:
    """A heading for the period, and the times to mark with their labels."""
    first, middle, last = (datetime.fromtimestamp(time, UTC) for time in (start, (start + end) // 2, end))
    if end - start < _DAY:
        # Translators: the heading of a chart that began on the day before. About 25 letters fit.
        until = in_font(tr("to {date}, UTC", date=_date(last)), f"…{_date(last)} UTC")
        period = until if first.day != last.day else _in_utc(_date(last))
        written = _minute if end - start >= 120 else _second
    elif first.year == last.year:
        period, written = _in_utc(str(last.year)), _day
    else:
        period, written = in_font(tr("UTC"), "UTC"), _date
    # A middle label that repeats one of the ends gives way to it.
    times = {written(moment): int(moment.timestamp()) for moment in (middle, first, last)}
    return period, [(time, label) for label, time in times.items()]


def _second(moment: datetime) -> str:
    return f"{moment:%H:%M:%S}"


def _minute(moment: datetime) -> str:
    return f"{moment:%H:%M}"


def _day(moment: datetime) -> str:
    worded = tr_as("date", "{day} {month}", day=moment.day, month=month_name(moment.month))
    return in_font(worded, f"{moment:%m-%d}")


def _date(moment: datetime) -> str:
    year = str(moment.year)
    worded = tr_as("date", "{day} {month} {year}", day=moment.day, month=month_name(moment.month), year=year)
    return in_font(worded, f"{moment:%Y-%m-%d}")


def _shade(picture: Image.Image, path: list[tuple[int, int]], zero: int) -> None:
    area = Image.new("1", picture.size)
    ImageDraw.Draw(area).polygon([(path[0][0], zero), *path, (path[-1][0], zero)], 1)
    for colour, box in ((GAIN, (0, 0, _WIDTH, zero)), (LOSS, (0, zero, _WIDTH, _HEIGHT))):
        picture.paste(solid(colour), box, area.crop(box))


def _trace(picture: Image.Image, path: list[tuple[int, int]]) -> None:
    """The line, drawn at twice the size for smooth edges, with a dot on the latest point."""
    shape = Image.new("L", (2 * _WIDTH, 2 * _HEIGHT))
    pen = ImageDraw.Draw(shape)
    doubled = [(2 * x, 2 * y) for x, y in path]
    pen.line(doubled, 255, 9)
    for point in doubled:
        pen.circle(point, 4, 255)
    pen.circle(doubled[-1], 16, 255)
    tint(shape.reduce(2), SEAT, GOLD).put(picture, 0, 0)

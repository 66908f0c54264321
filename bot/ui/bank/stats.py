"""A player's results, habits and luck."""

from functools import partial

from bot.bank.stats import LUCK_BLOCK, Luck, Nerve, Stats
from bot.game.words import count
from bot.ui.pictures import draw_chart
from bot.ui.screen import Picture, Screen
from bot.ui.text import lines, literal, signed

_BAR = 10


def stats_screen(name: str, stats: Stats) -> Screen:
    title = f"## {literal(name)}"
    if not stats.hands:
        return Screen(lines(title, "No hands played here yet. Practice hands don't count."), tone="plain")
    text = lines(
        title,
        f"Profit **{signed(stats.profit)}** in {count(stats.hands, 'hand')}",
        f"Went In **{stats.went_in:,}** ({_percent(stats.went_in, stats.hands)})",
        f"Hands won **{stats.wins:,}** ({_percent(stats.wins, stats.hands)})",
        f"Showdowns won **{stats.showdowns_won:,}** of {stats.showdowns:,}"
        + (f" ({_percent(stats.showdowns_won, stats.showdowns)})" if stats.showdowns else ""),
        f"Biggest win **{stats.biggest_win:,}**",
        f"Biggest match paid **{stats.biggest_match:,}**",
    )
    habits = lines(
        "### Nerve",
        "-# Pot in antes, and how often In",
        *(_nerve(nerve) for nerve in stats.nerve if nerve.hands),
        "### Luck",
        _luck(stats.luck),
    )
    return Screen(text, picture=_chart(stats), footer=habits, tone="main")


def _percent(part: int, whole: int) -> str:
    return f"{part / whole:.0%}"


def _nerve(nerve: Nerve) -> str:
    least, most = nerve.least_antes, nerve.most_antes
    size = f"{least}+" if most is None else f"{least or 1}-{most}"
    filled = round(_BAR * nerve.went_in / nerve.hands)
    bar = f"{size:\u00a0<6}{'█' * filled}{'░' * (_BAR - filled)}"
    return f"`{bar}` **{_percent(nerve.went_in, nerve.hands)}** of {nerve.hands:,}"


def _luck(luck: Luck | None) -> str:
    if luck is None:
        return f"Measured after {LUCK_BLOCK} hands or so. Any sooner could give a hidden hand away."
    if abs(luck.percent - 50) <= luck.margin:
        verdict = "That is within ordinary luck."
    else:
        verdict = (
            f"That is a {'lucky' if luck.percent > 50 else 'cold'} run, "
            "which a fair deck gives up to 1 player in 20."
        )
    return lines(
        f"Dealt better cards than **{luck.percent}%** of opponents' hands.",
        f"Chance gives 50% ± {luck.margin} over {count(luck.hands, 'hand')}. {verdict}",
        "-# Doubt the deck? `/guts start audit:True` opens a table whose shuffles anybody can check.",
    )


def _chart(stats: Stats) -> Picture:
    points = [(point.at, point.profit) for point in stats.chart]
    profits = [profit for _, profit in points]
    alt = (
        f"Profit over time: {signed(max(profits))} at best, {signed(min(profits))} at worst, "
        f"and {signed(stats.profit)} now."
    )
    return Picture("profit.png", alt, partial(draw_chart, points))

"""A player's results, habits and luck."""

from functools import partial

from bot.bank.stats import LUCK_BLOCK, Luck, Nerve, Stats
from bot.game.words import Percent
from bot.store.league import Trophies
from bot.ui.language import tr, tr_as, tr_plural, translate
from bot.ui.pictures import draw_chart
from bot.ui.screen import Picture, Screen
from bot.ui.text import lines, literal, sentences, signed

_BAR = 10


def stats_screen(name: str, stats: Stats) -> Screen:
    title = f"## {literal(name)}"
    if not stats.hands and stats.trophies.tournaments:
        text = lines(title, _profit(stats), _trophies(stats.trophies))
        return Screen(text, picture=_chart(stats) if stats.chart else None, tone="main")
    if not stats.hands:
        return Screen(lines(title, tr("No hands played here yet. Practice hands don't count.")), tone="plain")
    text = lines(
        title,
        _profit(stats),
        tr("Went In **{hands}** ({share})", hands=stats.went_in, share=Percent(stats.went_in / stats.hands)),
        tr("Hands won **{hands}** ({share})", hands=stats.wins, share=Percent(stats.wins / stats.hands)),
        _showdowns(stats.showdowns_won, stats.showdowns),
        tr("Biggest win **{chips}**", chips=stats.biggest_win),
        tr("Biggest match paid **{chips}**", chips=stats.biggest_match),
        _trophies(stats.trophies),
    )
    habits = lines(
        "### " + tr_as("heading", "Nerve"),
        "-# " + tr("Pot in antes, and how often In"),
        *(_nerve(nerve) for nerve in stats.nerve if nerve.hands),
        "### " + tr_as("heading", "Luck"),
        _luck(stats.luck),
    )
    return Screen(text, picture=_chart(stats), footer=habits, tone="main")


def _profit(stats: Stats) -> str:
    profit = signed(stats.profit)
    if stats.trophies.tournaments:
        return lines(
            tr("Profit **{profit}**, tournaments included", profit=profit),
            tr("Hands outside tournaments **{hands}**", hands=stats.hands),
        )
    return tr_plural(
        "Profit **{profit}** in {count} hand",
        "Profit **{profit}** in {count} hands",
        stats.hands,
        profit=profit,
    )


def _trophies(trophies: Trophies) -> str | None:
    if not trophies.tournaments:
        return None
    medals = [
        f"{medal} **{translate(won)}**" for medal, won in zip("🥇🥈🥉", trophies.medals, strict=True) if won
    ]
    titles = len(trophies.seasons)
    return lines(
        "### " + tr_as("heading", "Trophies"),
        "🏆 " + tr_plural("Champion of **{count}** season", "Champion of **{count}** seasons", titles)
        if titles
        else None,
        " · ".join(medals),
        tr("Tournaments played **{count}**", count=trophies.tournaments),
        tr("League points **{points}**", points=trophies.points),
    )


def _showdowns(won: int, played: int) -> str:
    text = tr("Showdowns won **{won}** of {played}", won=won, played=played)
    return f"{text} ({translate(Percent(won / played))})" if played else text


def _nerve(nerve: Nerve) -> str:
    least, most = nerve.least_antes, nerve.most_antes
    size = f"{least}+" if most is None else f"{least or 1}-{most}"
    filled = round(_BAR * nerve.went_in / nerve.hands)
    bar = f"{size:\u00a0<6}{'█' * filled}{'░' * (_BAR - filled)}"
    # Translators: they went In on this share of so many hands, as in "40% of 25".
    how_often = tr("**{share}** of {hands}", share=Percent(nerve.went_in / nerve.hands), hands=nerve.hands)
    return f"`{bar}` {how_often}"


def _luck(luck: Luck | None) -> str:
    if luck is None:
        return tr(
            "Measured after {hands} hands or so. Any sooner could give a hidden hand away.", hands=LUCK_BLOCK
        )
    if abs(luck.percent - 50) <= luck.margin:
        verdict = tr("That is within ordinary luck.")
    elif luck.percent > 50:
        verdict = tr("That is a lucky run, which a fair deck gives up to 1 player in 20.")
    else:
        verdict = tr("That is a cold run, which a fair deck gives up to 1 player in 20.")
    expected = tr_plural(
        "Chance gives {half} ± {margin} over {count} hand.",
        "Chance gives {half} ± {margin} over {count} hands.",
        luck.hands,
        half=Percent(0.5),
        margin=luck.margin,
    )
    return lines(
        tr("Dealt better cards than **{share}** of opponents' hands.", share=Percent(luck.percent / 100)),
        sentences(expected, verdict),
        "-# "
        + tr("Doubt the deck? `/guts start audit:True` opens a table whose shuffles anybody can check."),
    )


def _chart(stats: Stats) -> Picture:
    points = [(point.at, point.profit) for point in stats.chart]
    profits = [profit for _, profit in points]
    alt = tr(
        "Profit over time: {best} at best, {worst} at worst, and {now} now.",
        best=signed(max(profits)),
        worst=signed(min(profits)),
        now=signed(stats.profit),
    )
    return Picture("profit.png", alt, partial(draw_chart, points))

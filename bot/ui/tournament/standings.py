"""Stacks and places: live in the channel, in pages for one person, and on the podium."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from bot.dealer.archive import PastTournament
from bot.game.names import Names
from bot.game.tournament.places import Standing
from bot.game.tournament.state import Tournament
from bot.ui.language import tr, tr_as, tr_plural, translate
from bot.ui.pictures.lettering import drawable, in_font
from bot.ui.pictures.podium import Step, draw_podium
from bot.ui.results import name_in, names_for_reader
from bot.ui.routes import TournamentAction
from bot.ui.screen import Button, Picture, Screen
from bot.ui.text import commas, lines
from bot.ui.tournament.common import UNNAMED, buttons, names_of, place_mark, round_label, table_label, title
from bot.ui.tournament.sign_up import NO_THREADS, series_line

PAGE = 20  # lines, which fit a message whatever the names
ON_THE_PODIUM = 3


@dataclass(frozen=True, slots=True)
class Row:
    player: int
    place: int
    stack: int | None  # None for one who is out
    prize: int = 0
    points: int = 0
    ended: bool = True  # until then there are no medals, prizes or points
    table: int | None = None  # the number of the one that they are playing at


def rows_of(tournament: Tournament, standings: Sequence[Standing]) -> list[Row]:
    tables = {player: drawn.number for drawn in tournament.in_play for player in drawn.players}
    rows = []
    for standing in standings:
        player, stack = standing.entrant.player, None if standing.entrant.out else standing.entrant.stack
        if tournament.has_places:
            rows.append(Row(player, standing.place, stack, standing.prize, standing.points))
        else:
            table = None if standing.entrant.out else tables.get(player)
            rows.append(Row(player, standing.place, stack, ended=False, table=table))
    return rows


def _line(row: Row, names: Names, asker: int | None = None) -> str:
    name = name_in(names, row.player)
    facts = [
        name if row.stack is None else f"**{name}**",
        tr_as("of a tournament", "out") if row.stack is None else translate(row.stack),
        table_label(row.table) if row.table else None,
        tr("Prize **{chips}**", chips=row.prize) if row.prize else None,
        # Translators: league points.
        tr_plural("+{count} point", "+{count} points", row.points) if row.points else None,
    ]
    pointer = " 👈" if row.player == asker else ""
    return f"{place_mark(row.place, medals=row.ended)} {' · '.join(filter(None, facts))}{pointer}"


def _first_page(rows: Sequence[Row], names: Names) -> str:
    others = len(rows) - PAGE
    more = tr_plural("…and {count} more", "…and {count} more", others) if others > 0 else None
    return lines(*(_line(row, names) for row in rows[:PAGE]), more)


def _progress(tournament: Tournament, rows: Sequence[Row]) -> str:
    still_in = sum(row.stack is not None for row in rows)
    labels = (
        f"**{round_label(tournament.round, tournament.terms.rounds)}**",
        tr("Ante **{chips}**", chips=tournament.ante),
        tr("Still in: {count} of {entrants}", count=still_in, entrants=len(rows)),
        tr(
            "Tables playing: {count} of {tables}",
            count=len(tournament.in_play),
            tables=len(tournament.tables),
        ),
        tr("Prizes **{chips}**", chips=tournament.prize_pool) if tournament.prize_pool else None,
    )
    return " · ".join(filter(None, labels))


def live_screen(tournament: Tournament, rows: Sequence[Row], *, no_threads: bool = False) -> Screen:
    text = lines(
        f"## 🏆 {title(tournament.terms.name)}",
        _progress(tournament, rows),
        f"⚠️ {translate(NO_THREADS)}" if no_threads else None,
        _first_page(rows, names_of(tournament)),
        "-# " + tr("Chips that are in a pot count for nobody yet."),
    )
    return Screen(text, (buttons(tournament.id, "seat", "standings", "withdraw"),), tone="main")


def knock_outs_screen(tournament: Tournament, out: Sequence[Standing]) -> Screen:
    """At most a page of them."""
    names, entrants = names_of(tournament), len(tournament.entrants)
    told = (
        tr(
            "**{name}** finishes in place **{place}** of {entrants}.",
            name=name_in(names, standing.entrant.player),
            place=standing.place,
            entrants=entrants,
        )
        for standing in out
    )
    return Screen(lines("### " + tr("Out of {tournament}", tournament=title(tournament.terms.name)), *told))


def podium_screen(tournament: Tournament, rows: Sequence[Row]) -> Screen:
    names, winners = names_of(tournament), [row.player for row in rows if row.place == 1]
    if len(winners) == 1:
        headline = tr("{name} wins the tournament!", name=name_in(names, winners[0]))
    else:
        headline = tr_plural(
            "{count} player shares first place!", "{count} players share first place!", len(winners)
        )
    footer = lines(
        _first_page(rows, names),
        "-# " + tr("It was cut short, so places are as they stood.")
        if tournament.ending == "cut-short"
        else None,
        "-# " + tr("The prizes are in the winners' wallets.") if tournament.prize_pool else None,
        series_line(tournament),
    )
    return Screen(
        lines(f"-# {title(tournament.terms.name)}", f"## 🏆 {headline}"),
        (buttons(tournament.id, "standings"),),
        _podium(tournament, rows[:ON_THE_PODIUM], names_for_reader(names)),
        footer,
        tone="good",
    )


def _podium(tournament: Tournament, best: Sequence[Row], names: Names) -> Picture:
    def prize(row: Row) -> str:
        return tr("Prize {chips}", chips=row.prize) if row.prize else ""

    steps = tuple(
        Step(row.place, translate(names.drawn(row.player)), in_font(prize(row), translate(row.prize)))
        for row in best
    )
    alt = commas(f"{row.place}. {translate(names[row.player])} {prize(row)}".strip() for row in best)
    heading = drawable(tournament.terms.name, translate(UNNAMED)) or translate(UNNAMED)
    return Picture("podium.png", alt, partial(draw_podium, heading, steps))


def live_page(
    tournament: Tournament, rows: Sequence[Row], asker: int, page: int, thread: int | None
) -> Screen:
    """`thread` is that of the asker's table."""
    way = your_table(thread) if thread else None
    heading = lines(f"### {title(tournament.terms.name)}", _progress(tournament, rows), way)
    return _page(tournament.id, heading, rows, names_of(tournament), asker, page)


def past_page(tournament_id: int, past: PastTournament, asker: int, page: int) -> Screen:
    rows = [Row(p.player, p.place, p.stack or None, p.prize, p.points) for p in past.placings]
    date = f"<t:{past.ended_at}:f>"
    ended = tr("Ended {date}", date=date)
    return _page(
        tournament_id, lines(f"### {title(past.name)}", f"-# {ended}"), rows, past.names, asker, page
    )


def _page(
    tournament_id: int, heading: str, rows: Sequence[Row], names: Names, asker: int, page: int
) -> Screen:
    """Page 0 is the one that the asker is on."""
    own = next((row for row in rows if row.player == asker), None)
    pages = -(-len(rows) // PAGE)
    page = min(page, pages) or (rows.index(own) // PAGE + 1 if own else 1)
    text = lines(
        heading,
        *(_line(row, names, asker) for row in rows[(page - 1) * PAGE : page * PAGE]),
        "-# " + tr("Page {page} of {pages}", page=page, pages=pages) if pages > 1 else None,
    )
    turn = tuple(
        Button(label, TournamentAction(tournament_id, "standings", to).custom_id, enabled=1 <= to <= pages)
        for label, to in ((tr_as("button", "Previous"), page - 1), (tr_as("button", "Next"), page + 1))
    )
    return Screen(text, (turn,) if pages > 1 else (), tone="main")


def your_table(thread: int) -> str:
    link = f"<#{thread}>"
    return "👉 " + tr("Your table is in {thread}.", thread=link)


def own_place(standings: Sequence[Standing], player: int | None) -> str | None:
    """For somebody who is out."""
    own = next((standing for standing in standings if standing.entrant.player == player), None)
    if own is None:
        return None
    if own.final:
        return tr("You finish in place **{place}** of {entrants}.", place=own.place, entrants=len(standings))
    return tr(
        "You're in place **{place}** of {entrants}, which is settled when this round ends.",
        place=own.place,
        entrants=len(standings),
    )

"""Leaderboards, and the podiums of past seasons."""

from bot.game.words import Listed, Message, msg, msg_as
from bot.store.boards import Board, Place, Season
from bot.store.periods import Measure, Period
from bot.ui.language import tr, tr_as, tr_plural, translate
from bot.ui.routes import BoardPage, SeasonPage
from bot.ui.screen import Button, Screen
from bot.ui.text import lines, literal, signed

MOST_ON_A_PODIUM = 5  # shown, besides the asker; a tie can put more there

_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}
_TITLES: dict[Measure, Message] = {
    "chips": msg_as("leaderboard", "Chips gained"),
    "profit": msg_as("leaderboard", "Profit"),
    "biggest-pot": msg_as("leaderboard", "Biggest pot"),
    "hands": msg_as("leaderboard", "Hands played"),
    "wins": msg_as("leaderboard", "Hands won"),
    "points": msg_as("leaderboard", "League points"),
}
_MEANINGS: dict[Measure, Message] = {
    "chips": msg("From tables, tournaments, daily chips, gifts and grants"),
    "profit": msg("Won at tables and in tournaments, less what was lost"),
    "biggest-pot": msg("The most taken in one hand"),
    "points": msg("In league tournaments of four or more: one for playing, and one for each player beaten"),
}
_PODIUMS: tuple[Measure, ...] = ("points", "profit", "chips", "biggest-pot", "wins", "hands")


def board_screen(board: Board, asker: int, asker_name: str) -> Screen:
    held = (board.measure, board.period) == ("chips", "all")
    meaning = msg("Wallet plus chips at tables and entry fees held") if held else _MEANINGS.get(board.measure)
    text = lines(
        "### " + (tr_as("leaderboard", "Most chips") if held else _heading(board)),
        meaning and f"-# {translate(meaning)}",
        _span(board),
        *(_row(place, board.measure, board.period, asker) for place in board.places),
        None if board.places else _empty(board),
    )
    footer = lines(
        _own_rank(board, literal(asker_name)),
        "-# " + tr("Page {page} of {pages}", page=board.page, pages=board.pages) if board.pages > 1 else None,
    )
    buttons = []
    if board.pages > 1:
        before = BoardPage(asker, board.measure, board.period, board.page - 1)
        after = BoardPage(asker, board.measure, board.period, board.page + 1)
        buttons.append(Button(tr_as("button", "Previous"), before.custom_id, enabled=board.page > 1))
        buttons.append(Button(tr_as("button", "Next"), after.custom_id, enabled=board.page < board.pages))
    if board.season > 1:
        buttons.append(Button(tr_as("button", "Seasons"), SeasonPage(board.season - 1).custom_id))
    return Screen(text, (tuple(buttons),), footer=footer, tone="main")


def _heading(board: Board) -> str:
    title = _TITLES[board.measure]
    match board.period:
        case "all":
            # Translators: {board} is a leaderboard's title, such as "Profit".
            return tr("{board}, all time", board=title)
        case "season":
            return tr("{board}, season {number}", board=title, number=str(board.season))
        case "month":
            return tr("{board}, this month", board=title)
        case "week":
            return tr("{board}, this week", board=title)
        case "today":
            return tr("{board}, today", board=title)
        case "last-month":
            return tr("{board}, last month", board=title)


def _span(board: Board) -> str | None:
    if board.since is None:
        return None
    zone, start = f"`{board.timezone}`", f"<t:{board.since}:f>"
    if board.until is None:
        # Translators: {start} and {end} are dates and times on the reader's clock; {zone} is a time zone.
        return "-# " + tr("Since {start} (midnight, {zone})", start=start, zone=zone)
    end = f"<t:{board.until}:f>"
    return "-# " + tr("From {start} to {end} (midnight, {zone})", start=start, end=end, zone=zone)


def _empty(board: Board) -> str:
    if board.until is not None:
        return tr("Nobody is on this board.")
    if board.measure == "points":
        return tr("Nobody is on this board yet. `/tournament create` holds a tournament.")
    return tr("Nobody is on this board yet. `/guts start` opens a table.")


def _own_rank(board: Board, name: str) -> str:
    if not board.places:
        return ""
    if board.own is None and board.until is not None:
        return "> " + tr("Not on this board: {name}", name=name)
    if board.own is None:
        return "> " + tr("Not on this board yet: {name}", name=name)
    return "> " + tr(
        "Rank **{rank}** of {players}: {name}, with **{value}**",
        rank=board.own.rank,
        players=board.players,
        name=name,
        value=_value(board.own.value, board.measure, board.period),
    )


def season_screen(
    season: Season, latest: int, *, just_ended: bool = False, asker: int | None = None
) -> Screen:
    """`latest` is the last season to have ended."""
    number = str(season.number)
    title = (
        tr("Season {number} is over", number=number) if just_ended else tr("Season {number}", number=number)
    )
    date = f"<t:{season.ended_at}:D>"
    about = [tr("Ended {date}", date=date)]
    if season.fresh_wallets:
        about.append(tr("Wallets started afresh"))
    text = lines(
        f"## {title}",
        "-# " + " · ".join(about),
        _champions(season),
        *(_podium(season, measure, asker) for measure in _PODIUMS),
        None if season.podiums else tr("Nobody played."),
    )
    turn = (
        Button(tr_as("button", "Older"), SeasonPage(season.number - 1).custom_id, enabled=season.number > 1),
        Button(
            tr_as("button", "Newer"), SeasonPage(season.number + 1).custom_id, enabled=season.number < latest
        ),
    )
    footer = tr("Season {number} starts now.", number=str(season.number + 1)) if just_ended else ""
    return Screen(text, (turn,) if latest > 1 and not just_ended else (), footer=footer, tone="main")


def _champions(season: Season) -> str | None:
    first = [place for place in season.podiums.get("points", ()) if place.rank == 1]
    if not first:
        return None
    if len(first) == 1:
        return "🏆 " + tr("Champion: **{name}**", name=_name(first[0]))
    if len(first) < MOST_ON_A_PODIUM:
        return "🏆 " + tr("Joint champions: **{names}**", names=Listed(tuple(map(_name, first))))
    return "🏆 " + tr("Everybody with the most league points is a joint champion.")


def _podium(season: Season, measure: Measure, asker: int | None) -> str | None:
    places = season.podiums.get(measure)
    if not places:
        return None
    shown = [place for at, place in enumerate(places) if at < MOST_ON_A_PODIUM or place.user_id == asker]
    more = len(places) - len(shown) + season.left_off.get(measure, 0)
    return lines(
        f"### {translate(_TITLES[measure])}",
        *(_row(place, measure, "season") for place in shown),
        "-# " + tr_plural("Tied with {count} more player", "Tied with {count} more players", more)
        if more > 0
        else None,
    )


def _row(place: Place, measure: Measure, period: Period, asker: int | None = None) -> str:
    # In code, as Discord would renumber a list and so undo the ties.
    rank = f"`{translate(place.rank):\u00a0>2}`"
    if place.value > 0:  # losing least earns no medal
        rank = _MEDALS.get(place.rank, rank)
    pointer = " 👈" if place.user_id == asker else ""
    # The figure comes first, so that the figures line up whatever the names are.
    return f"{rank} **{_value(place.value, measure, period)}** · {_name(place)}{pointer}"


def _name(place: Place) -> str:
    return "*" + tr("Deleted account") + "*" if place.name is None else literal(place.name)


def _value(value: int, measure: Measure, period: Period) -> str:
    is_gain = measure == "profit" or (measure == "chips" and period != "all")
    return signed(value) if is_gain else translate(value)

"""Before play: the sign-up, the rules, and what is said of one that is cancelled."""

from bot.game.tournament.at_table import LIMIT_ANTES, with_limit
from bot.game.tournament.engine import IDLE_SECONDS, LATEST_START_SECONDS, MOST_EMPTY_WEEKS, has_sequel
from bot.game.tournament.places import LEAST_FOR_POINTS, prizes
from bot.game.tournament.state import MOST_ENTRANTS, STARTING_CHIPS, Ending, Terms, Tournament
from bot.game.tournament.tables import FIRST_ANTE
from bot.game.tournament.terms import estimated_minutes
from bot.game.words import Message, msg
from bot.ui import rules
from bot.ui.language import tr, tr_plural, translate
from bot.ui.results import name_in
from bot.ui.rulebook.details import ABSENCE
from bot.ui.screen import Screen
from bot.ui.text import commas, lines, sentences
from bot.ui.tournament.common import buttons, fee_label, game_title, names_of, place_mark, start_line, title

MOST_CHARACTERS = 3900
NO_THREADS = msg("I can't open threads here. Ask an admin to allow me to create them and post in them.")
_ENDINGS: dict[Ending | None, Message] = {
    "called-off": msg("It was called off."),
    "too-few": msg("Fewer than two people entered."),
    "idle": msg("Nobody touched the sign-up for {minutes} minutes.", minutes=IDLE_SECONDS // 60),
    "missed": msg(
        "I was offline for over {minutes} minutes at its start.", minutes=LATEST_START_SECONDS // 60
    ),
    "unseen": msg("I couldn't show its sign-up here."),
    "unattended": msg("Nobody took their seat."),
}


def sign_up_screen(tournament: Tournament) -> Screen:
    terms, entered = tournament.terms, len(tournament.entrants)
    facts = lines(
        f"## 🏆 {title(terms.name)}",
        f"**{game_title(terms)}** · {_length(terms)}",
        fee_label(terms.fee),
        _prizes(tournament),
        sentences(start_line(tournament), tr("It is held every week.") if tournament.weekly else None),
        "-# " + sentences(_how_it_is_won(), _league() if terms.league else None),
        "### " + tr("Entered: {count} of {most}", count=entered, most=MOST_ENTRANTS),
    )
    who = _entrants(tournament, MOST_CHARACTERS - len(facts))
    rows = buttons(tournament.id, "enter", "withdraw", "rules"), buttons(tournament.id, "start", "cancel")
    return Screen(lines(facts, who), rows, tone="main")


def _length(terms: Terms) -> str:
    labels = (
        tr_plural("{count} round", "{count} rounds", terms.rounds),
        tr_plural("{count} hand a round", "{count} hands a round", terms.hands),
        tr_plural("About {count} minute", "About {count} minutes", estimated_minutes(terms)),
    )
    return " · ".join(labels)


def _game_in_brief(terms: Terms) -> str:
    if terms.dealers_choice:
        return tr("A new game's rules come with its first hand.")
    return sentences(*rules.brief(with_limit(terms.rules, FIRST_ANTE)))


def _prizes(tournament: Tournament) -> str | None:
    if not tournament.prize_pool:
        return None
    by_place = enumerate(prizes(tournament.terms.fee, len(tournament.entrants)), 1)
    shares = "  ".join(
        f"{place_mark(place)}\u00a0**{translate(prize)}**" for place, prize in by_place if prize
    )
    return tr("Prizes so far: {prizes}", prizes=shares)


def _how_it_is_won() -> str:
    return tr(
        "Everybody starts with {chips} tournament chips, and the biggest stack at the end wins.",
        chips=STARTING_CHIPS,
    )


def _league() -> str:
    return tr("With {least} or more entrants, it earns league points.", least=LEAST_FOR_POINTS)


def _entrants(tournament: Tournament, room: int) -> str:
    """A mention is shorter than a long name, so a hundred of them always fit."""
    names = names_of(tournament)
    if not names:
        return tr("Press **Enter** to play.")
    written = commas(name_in(names, player) for player in names)
    return written if len(written) <= room else " ".join(f"<@{player}>" for player in names)


def rules_screen(terms: Terms) -> Screen:
    told = (
        _how_it_is_won(),
        tr(
            "Each round, seats are drawn afresh at tables of up to {seats}, each in a thread.",
            seats=terms.table_size,
        ),
        tr(
            "The ante starts at {ante} and doubles each round, up to a tenth of the average stack. "
            "The limit is {antes} antes.",
            ante=FIRST_ANTE,
            antes=LIMIT_ANTES,
        ),
        translate(ABSENCE),
        tr("If you're broke when a deal is due, you're knocked out. There are no top-ups."),
        tr("The entry fees are the prizes. Withdrawing returns yours only before the start.")
        if terms.fee
        else None,
        _league() if terms.league else None,
    )
    text = lines(
        f"## {title(terms.name)}",
        f"**{game_title(terms)}** · {_length(terms)}",
        _game_in_brief(terms),
        *(f"- {rule}" for rule in told if rule),
    )
    return Screen(text, tone="main")


def cancelled_screen(tournament: Tournament, *, no_threads: bool = False) -> Screen:
    text = lines(
        "## " + tr("Cancelled: {tournament}", tournament=title(tournament.terms.name)),
        sentences(
            translate(NO_THREADS if no_threads else _ENDINGS[tournament.ending]),
            tr("Every entry fee is back in its wallet.") if tournament.prize_pool else None,
        ),
        series_line(tournament),
    )
    return Screen(text, tone="plain")


def series_line(tournament: Tournament) -> str | None:
    """Of one that is over."""
    if tournament.weekly is None:
        return None
    if has_sequel(tournament):
        return "-# " + tr("Next week's sign-up is open in this channel.")
    return "-# " + tr("The weekly series ends here: {weeks} in a row drew nobody.", weeks=MOST_EMPTY_WEEKS)


def closed_line(tournament: Tournament) -> str:
    """What the sign-up shrinks to."""
    return "-# " + tr("Entries have closed: {tournament}", tournament=title(tournament.terms.name))

"""What several of a tournament's messages say, and its buttons."""

from bot.game.games import DEALERS_CHOICE
from bot.game.names import Names, Person, names_at_table
from bot.game.tournament.state import Terms, Tournament
from bot.game.words import Message, msg, msg_as
from bot.ui import rules
from bot.ui.language import tr, translate
from bot.ui.routes import TournamentAction, TournamentVerb
from bot.ui.screen import Button, Tone
from bot.ui.text import literal

UNNAMED = msg("Guts tournament")
_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}
_LOOKS: dict[TournamentVerb, tuple[Message, Tone]] = {
    # Translators: signs up for a tournament.
    "enter": (msg_as("button", "Enter"), "good"),
    "rules": (msg_as("button", "Rules"), "plain"),
    "seat": (msg_as("button", "My table"), "main"),
    "standings": (msg_as("button", "Standings"), "plain"),
    # Translators: leaves a tournament.
    "withdraw": (msg_as("button", "Withdraw"), "plain"),
    "start": (msg_as("button", "Start"), "main"),
    # Translators: a short button, which calls the whole tournament off.
    "cancel": (msg_as("call off", "Cancel"), "plain"),
    "withdraw-now": (msg_as("button", "Withdraw for good"), "bad"),
    "start-now": (msg_as("button", "Start now"), "main"),
    "cancel-now": (msg_as("button", "Cancel this tournament"), "bad"),
    "end-series": (msg_as("button", "End the series"), "bad"),
    "cancel-all": (msg_as("button", "Do both"), "bad"),
    "keep": (msg_as("button", "Never mind"), "plain"),
}


def buttons(tournament_id: int, *actions: TournamentVerb) -> tuple[Button, ...]:
    return tuple(
        Button(
            translate(_LOOKS[action][0]), TournamentAction(tournament_id, action).custom_id, _LOOKS[action][1]
        )
        for action in actions
    )


def title(name: str) -> str:
    return literal(name) if name else translate(UNNAMED)


def game_title(terms: Terms) -> str:
    return translate(DEALERS_CHOICE.title) if terms.dealers_choice else rules.title(terms.rules)


def names_of(tournament: Tournament) -> Names:
    return names_at_table(tuple(Person(e.player, e.name, e.username) for e in tournament.entrants))


def place_mark(place: int, *, medals: bool = True) -> str:
    """In code, since Discord would renumber a list and so undo the ties."""
    number = "`" + translate(place).rjust(2, "\u00a0") + "`"
    return _MEDALS.get(place, number) if medals else number


def round_label(number: int, rounds: int) -> str:
    return tr("Round {round} of {rounds}", round=number, rounds=rounds)


def table_label(number: int) -> str:
    return tr("Table {number}", number=number)


def fee_label(fee: int) -> str:
    return tr("Entry fee **{chips}**", chips=fee) if fee else tr("Free to enter")


def start_line(tournament: Tournament) -> str:
    """Discord writes a timestamp in each reader's own time."""
    if tournament.starts_at is None:
        host = f"<@{tournament.host}>"
        return tr("Starts when {host} presses **Start**.", host=host)
    time, when = (f"<t:{int(tournament.starts_at)}:{style}>" for style in "FR")
    # Translators: Discord writes {time} as a date and time, and {when} as "in 3 days".
    return tr("Starts {time} ({when}).", time=time, when=when)

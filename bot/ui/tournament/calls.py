"""The messages that ping. They are plain text, which is all that a push notification shows."""

from collections.abc import Iterable

from bot.game.tournament.state import Drawn, Tournament
from bot.ui.language import tr, translate
from bot.ui.text import lines, sentences, undirected
from bot.ui.tournament.common import UNNAMED, fee_label, round_label, start_line, table_label, title

MOST_MENTIONED = 60  # in a message, of whose 2,000 characters each takes 23


def _mentions(players: Iterable[int]) -> str:
    return " ".join(f"<@{player}>" for player in players)


def invitation(tournament: Tournament, link: str) -> str:
    opened = tr("Sign-up is open: **{tournament}**", tournament=title(tournament.terms.name))
    when = None if tournament.starts_at is None else start_line(tournament)
    return lines(f"<@&{tournament.terms.ping}> {opened} · {fee_label(tournament.terms.fee)}", when, link)


def reminder(tournament: Tournament, players: Iterable[int], link: str) -> str:
    soon = tr("**{tournament}** is about to begin.", tournament=title(tournament.terms.name))
    return lines("⏰ " + sentences(soon, start_line(tournament)), _mentions(players), link)


def call_to_table(tournament: Tournament, drawn: Drawn) -> str:
    which = f"**{round_label(tournament.round, tournament.terms.rounds)}**"
    return f"{which} · " + tr("This is your table: {names}", names=_mentions(drawn.players))


def thread_name(name: str, number: int) -> str:
    """The table comes first, since a phone cuts a long name short."""
    return f"{table_label(number)} · {undirected(name) or translate(UNNAMED)}"

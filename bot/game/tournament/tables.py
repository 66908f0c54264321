"""A round's tables: who is drawn at each, the table that they open as, and what it reports."""

from collections.abc import Callable
from dataclasses import replace

from bot.game.rules import Stakes
from bot.game.state import HOUSE, Contender, Guest, InTournament, Seat, Table
from bot.game.tournament.at_table import chips_of, with_limit
from bot.game.tournament.state import STARTING_CHIPS, Drawn, Report, Reported, Tournament, table_id

FIRST_ANTE = 10
ANTES_IN_AVERAGE_STACK = 10  # at the least


def next_round(tournament: Tournament, below: Callable[[int], int]) -> Tournament:
    number = tournament.round + 1
    players: list[int] = []
    for entrant in tournament.still_in:
        players.insert(below(len(players) + 1), entrant.player)
    count = -(-len(players) // tournament.terms.table_size)
    tables = tuple(
        Drawn(table_id(tournament.id, number, at + 1), at + 1, tuple(players[at::count]))
        for at in range(count)
    )
    average = sum(entrant.stack for entrant in tournament.still_in) // len(players)
    ante = min(FIRST_ANTE * 2 ** (number - 1), average // ANTES_IN_AVERAGE_STACK)
    return replace(tournament, phase="playing", round=number, ante=max(ante, 1), tables=tables)


def table_for(tournament: Tournament, drawn: Drawn, now: float) -> Table:
    """Everybody is absent until they take their seat."""
    terms, by_player = tournament.terms, {entrant.player: entrant for entrant in tournament.entrants}
    entrants = [by_player[player] for player in drawn.players]
    contenders = tuple(Contender(e.player, brought=e.stack, last_hand=0, before=e.stack) for e in entrants)
    return Table(
        id=drawn.id,
        host=HOUSE,
        rules=with_limit(terms.rules, tournament.ante),
        stakes=Stakes(tournament.ante, STARTING_CHIPS, terms.timer, terms.pause, hands=terms.hands),
        opened_at=now,
        seats=tuple(Seat(e.player, e.stack, away_since=now) for e in entrants),
        guests=tuple(Guest(e.player, e.name, -e.stack, e.username) for e in entrants),
        dealers_choice=terms.dealers_choice,
        tournament=InTournament(tournament.id, tournament.round, terms.rounds, drawn.number, contenders),
    )


def report_of(table: Table) -> Report:
    """Final once the table has closed. Until then it leaves out the pot."""
    assert table.tournament is not None
    chips, departures = chips_of(table), {guest.player: guest.departure for guest in table.guests}
    players = []
    for contender in table.tournament.contenders:
        reported = Reported(contender.player, chips[contender.player], contender.last_hand, contender.before)
        if departure := departures[contender.player]:
            reported = replace(reported, out="knocked-out" if departure == "knocked-out" else "withdrew")
        players.append(reported)
    return Report(table.id, tuple(players), table.tournament.attended)


def with_report(tournament: Tournament, report: Report) -> Tournament:
    """Its entrants as one table has left them."""
    drawn = next(table for table in tournament.tables if table.id == report.table_id)
    reported, entrants = {line.player: line for line in report.players}, []
    for entrant in tournament.entrants:
        if entrant.player in drawn.players:
            line = reported.get(entrant.player) or Reported(entrant.player, entrant.stack, 0, entrant.stack)
            entrant = replace(
                entrant,
                stack=line.stack,
                round=tournament.round,
                last_hand=line.last_hand,
                before=line.before,
                out=line.out or ("withdrew" if entrant.withdrawing else None),
                withdrawing=False,
            )
        entrants.append(entrant)
    return replace(tournament, entrants=tuple(entrants), attended=tournament.attended or report.attended)

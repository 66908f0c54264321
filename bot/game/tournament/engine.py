"""`apply`: the one way a tournament changes."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Literal, TypeAlias

from bot.game.errors import Refusal, TooFewChips
from bot.game.hosting import NOT_HOST
from bot.game.moves import Outside
from bot.game.state import HOUSE
from bot.game.tournament.places import Standing, standings
from bot.game.tournament.state import LEAST_ENTRANTS, MOST_ENTRANTS, Ending, Entrant, Report, Tournament
from bot.game.tournament.tables import next_round, with_report
from bot.game.words import msg, msg_plural

IDLE_SECONDS = 3600
REMINDER_SECONDS = 600
LATEST_START_SECONDS = 1800
MOST_EMPTY_WEEKS = 3
OVER = msg("This tournament is over.")
_STARTED = msg("This tournament has already started.")

Verb: TypeAlias = Literal[
    "enter", "withdraw",
    "start", "cancel", "end-series",  # the host's, or from HOUSE a moderator's
    "time", "report", "abandon",  # the dealer's own
]  # fmt: skip


@dataclass(frozen=True, slots=True)
class Move:
    verb: Verb
    player: int = HOUSE
    name: str = ""
    username: str = ""
    report: Report | None = None


@dataclass(frozen=True, slots=True)
class Payment:
    kind: Literal["fee", "refund", "prize"]
    player: int
    amount: int


@dataclass(frozen=True, slots=True)
class Change:
    tournament: Tournament
    payments: tuple[Payment, ...] = ()
    standings: tuple[Standing, ...] = ()  # when it ends with places


def apply(tournament: Tournament, move: Move, outside: Outside) -> Change:
    """The tournament after a move, and what the bank must record. Raises Refusal for an illegal one."""
    if tournament.phase == "over":
        raise Refusal(OVER)
    if move.verb in ("time", "report", "abandon") and move.player != HOUSE:
        raise Refusal(msg("Only the dealer can do that."))
    if move.verb in ("start", "cancel", "end-series") and move.player not in (HOUSE, tournament.host):
        raise Refusal(NOT_HOST)
    return _MOVES[move.verb](tournament, move, outside)


def wake_at(tournament: Tournament) -> float | None:
    """When the move "time" is due."""
    if tournament.phase != "sign-up":
        return None
    if tournament.starts_at is None:
        return tournament.touched_at + IDLE_SECONDS
    reminder = tournament.starts_at - REMINDER_SECONDS
    # Nobody needs reminding of one that was created with less notice than that.
    return tournament.starts_at if tournament.reminded or reminder <= tournament.created_at else reminder


def empty_weeks(tournament: Tournament) -> int:
    """How many of its series in a row have drawn nobody, now that it is over."""
    assert tournament.weekly is not None
    if tournament.entrants:
        return 0
    return tournament.weekly.empty_weeks + (0 if tournament.ending == "called-off" else 1)


def has_sequel(tournament: Tournament) -> bool:
    """Whether next week's sign-up follows, now that it is over."""
    if tournament.phase != "over" or tournament.weekly is None:
        return False
    return empty_weeks(tournament) < MOST_EMPTY_WEEKS


def _enter(tournament: Tournament, move: Move, outside: Outside) -> Change:
    fee, wallet = tournament.terms.fee, outside.wallets.get(move.player, 0)
    if tournament.entrant(move.player):
        raise Refusal(msg("You have already entered this tournament."))
    if tournament.phase != "sign-up":
        raise Refusal(_STARTED)
    if len(tournament.entrants) >= MOST_ENTRANTS:
        raise Refusal(msg("This tournament is full: it takes {most} entrants at most.", most=MOST_ENTRANTS))
    if wallet < fee:
        raise TooFewChips(
            msg_plural(
                "The entry fee is {count} chip, and your wallet has {wallet}.",
                "The entry fee is {count} chips, and your wallet has {wallet}.",
                fee,
                wallet=wallet,
            )
        )
    entrants = (*tournament.entrants, Entrant(move.player, move.name, move.username))
    entered = replace(tournament, entrants=entrants, touched_at=outside.now)
    return Change(entered, (Payment("fee", move.player, fee),))


def _withdraw(tournament: Tournament, move: Move, outside: Outside) -> Change:
    entrant, table = tournament.entrant(move.player), tournament.table_of(move.player)
    if entrant is None:
        raise Refusal(msg("You haven't entered this tournament."))
    if tournament.phase == "sign-up":
        others = tuple(other for other in tournament.entrants if other is not entrant)
        left = replace(tournament, entrants=others, touched_at=outside.now)
        return Change(left, (Payment("refund", move.player, tournament.terms.fee),))
    if entrant.out or table is None:
        raise Refusal(msg("You're out of this tournament."))
    leaving = replace(entrant, out="withdrew") if table.done else replace(entrant, withdrawing=True)
    entrants = tuple(leaving if other is entrant else other for other in tournament.entrants)
    return Change(replace(tournament, entrants=entrants))


def _start(tournament: Tournament, _: Move, outside: Outside) -> Change:
    if tournament.phase != "sign-up":
        raise Refusal(_STARTED)
    if len(tournament.entrants) < LEAST_ENTRANTS:
        raise Refusal(msg("It takes two entrants to start a tournament."))
    return Change(next_round(tournament, outside.below))


def _cancel(tournament: Tournament, move: Move, _: Outside) -> Change:
    if tournament.phase == "playing" and move.player != HOUSE:
        raise Refusal(msg("Once play has begun, only a moderator can cancel a tournament."))
    return _cancelled(tournament, "called-off")


def _end_series(tournament: Tournament, _: Move, __: Outside) -> Change:
    """This one is still held."""
    if tournament.weekly is None:
        raise Refusal(msg("This tournament isn't part of a weekly series."))
    return Change(replace(tournament, weekly=None))


def _time(tournament: Tournament, _: Move, outside: Outside) -> Change:
    due, now = wake_at(tournament), outside.now
    if due is None or now < due:
        return Change(tournament)
    if tournament.starts_at is None:
        return _cancelled(tournament, "idle")
    if now < tournament.starts_at:
        return Change(replace(tournament, reminded=True))
    if now > tournament.starts_at + LATEST_START_SECONDS:
        return _cancelled(tournament, "missed")
    if len(tournament.entrants) < LEAST_ENTRANTS:
        return _cancelled(tournament, "too-few")
    return Change(next_round(tournament, outside.below))


def _report(tournament: Tournament, move: Move, outside: Outside) -> Change:
    """A second report from a table changes nothing."""
    report = move.report
    assert report is not None
    if all(table.id != report.table_id for table in tournament.in_play):
        return Change(tournament)
    tables = tuple(replace(t, done=True) if t.id == report.table_id else t for t in tournament.tables)
    tournament = replace(with_report(tournament, report), tables=tables)
    if tournament.in_play:
        return Change(tournament)
    if tournament.stopping:
        return _finished(tournament, "cut-short")
    if tournament.round == tournament.terms.rounds or len(tournament.still_in) < 2:
        return _finished(tournament, "finished")
    return Change(next_round(tournament, outside.below))


def _abandon(tournament: Tournament, _: Move, __: Outside) -> Change:
    """Its channel has gone, and any series with it."""
    tournament = replace(tournament, weekly=None)
    if tournament.phase == "sign-up":
        return _cancelled(tournament, "unseen")
    return Change(replace(tournament, stopping=True))


def _cancelled(tournament: Tournament, ending: Ending) -> Change:
    refunds = tuple(
        Payment("refund", entrant.player, tournament.terms.fee) for entrant in tournament.entrants
    )
    return Change(replace(tournament, phase="over", ending=ending), refunds)


def _finished(tournament: Tournament, ending: Ending) -> Change:
    if not tournament.attended:  # or all would share first place, with its trophy, points and role
        return _cancelled(tournament, "unattended")
    tournament = replace(tournament, phase="over", ending=ending)
    placed = standings(tournament)
    prizes = tuple(Payment("prize", each.entrant.player, each.prize) for each in placed if each.prize)
    return Change(tournament, prizes, placed)


_MOVES: dict[Verb, Callable[[Tournament, Move, Outside], Change]] = {
    "enter": _enter,
    "withdraw": _withdraw,
    "start": _start,
    "cancel": _cancel,
    "end-series": _end_series,
    "time": _time,
    "report": _report,
    "abandon": _abandon,
}

"""Places, prizes and league points."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import groupby

from bot.game.tournament.state import Entrant, Report, Tournament
from bot.game.tournament.tables import with_report

LEAST_FOR_POINTS = 4
_SHARES = {16: (40, 25, 15, 12, 8), 7: (50, 30, 20), 4: (65, 35), 0: (100,)}  # per cent, by least entrants


@dataclass(frozen=True, slots=True)
class Standing:
    entrant: Entrant
    place: int  # shared by those who tie
    prize: int
    points: int
    final: bool  # until a round is over, its other tables can change a knock-out's place


def prizes(fee: int, entrants: int) -> tuple[int, ...]:
    """By place, if nobody ties."""
    pool = fee * entrants
    shares = next(shares for least, shares in _SHARES.items() if entrants >= least)
    rest = [pool * share // 100 for share in shares[1:]]
    return (pool - sum(rest), *rest)


def standings(tournament: Tournament, in_play: Iterable[Report] = ()) -> tuple[Standing, ...]:
    """Best first, and within a tie the earliest entrant. `in_play` is how unfinished tables stand now."""
    for report in in_play:
        tournament = with_report(tournament, report)
    count = len(tournament.entrants)
    by_place = prizes(tournament.terms.fee, count)
    for_points = tournament.terms.league and count >= LEAST_FOR_POINTS
    found: list[Standing] = []
    for _, group in groupby(sorted(tournament.entrants, key=_merit, reverse=True), key=_merit):
        tied, above = list(group), len(found)
        prize = sum(by_place[above : above + len(tied)]) // len(tied)
        points = 1 + count - above - len(tied) if for_points else 0
        found += [Standing(each, above + 1, prize, points, _is_final(tournament, each)) for each in tied]
    if found:
        over = tournament.prize_pool - sum(standing.prize for standing in found)
        found[0] = replace(found[0], prize=found[0].prize + over)
    return tuple(found)


def _merit(entrant: Entrant) -> tuple[int, ...]:
    if entrant.out is None:
        return (1, entrant.stack)
    return (0, entrant.round, entrant.last_hand, entrant.before)


def _is_final(tournament: Tournament, entrant: Entrant) -> bool:
    return tournament.has_places or (entrant.out is not None and entrant.round < tournament.round)

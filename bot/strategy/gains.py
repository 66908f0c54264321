"""What In gains over Out, in chips.

Chips left in the pot count as shared equally, since everybody is dealt in again, or shares them at the close.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import prod

from bot.game.rules import Rules
from bot.strategy.decision import Range, Spot
from bot.strategy.futures import future_of

DEALS_A_POINT = 2  # about how long the pot grows for each point that the leader lacks


def gain(spot: Spot, rank: float, ranges: Sequence[Range]) -> float:
    """The chips that In is worth over Out, slice by slice where stacks are short."""
    worth = _for_points if spot.rules.for_points else _for_last_pot if spot.for_the_pot else _for_pot
    return sum(part * worth(spot, rank, rivals) for part, rivals in _slices(spot, ranges))


def worth_of_out(spot: Spot, rank: float, ranges: Sequence[Range]) -> float:
    """What a hand wins by being Out, as it can only in a last hand."""
    if not spot.for_the_pot:
        return 0
    slices = _slices(spot, ranges)
    return spot.prize * sum(part * _best_of_all_out(spot, rank, rivals) for part, rivals in slices)


def _slices(spot: Spot, ranges: Sequence[Range]) -> Iterator[tuple[float, dict[int, Range]]]:
    """Each part of the match that this seat covers, with the rivals who cover it too."""
    mine = spot.covers[spot.seat]
    for low, high in pairwise(sorted({0, *(min(cover, mine) for cover in spot.covers)})):
        rivals = {at: ranges[at] for at, cover in enumerate(spot.covers) if cover >= high and at != spot.seat}
        yield (high - low) / spot.match, rivals


def _better(rank: float, rival: Range) -> float:
    """The chance that a rival is in with a better hand."""
    if rank < rival.cut:
        return rival.rate - rival.bluffs * rank / rival.cut
    return (rival.rate - rival.bluffs) * ((1 - rank) / (1 - rival.cut) if rank > rival.cut else 1)


def _showdowns(rules: Rules, rank: float, rivals: list[Range]) -> Iterator[tuple[float, float, list[float]]]:
    """Each way the hand may finish: its chance, that of beating the house, and each rival's of beating it."""
    if not rules.late_cards:
        yield 1, rank, [_better(rank, rival) for rival in rivals]
        return
    future = future_of(rules)
    anybody = future.threats(0)
    threats = [(rival, future.threats(rival.cut)) for rival in rivals]
    for band, chance in enumerate(future.bands(rank)):
        if chance:
            better = [(r.rate - r.bluffs) * threat[band] + r.bluffs * anybody[band] for r, threat in threats]
            yield chance, 1 - anybody[band], better


def _alone(spot: Spot, rank: float, prize: float) -> float:
    """What being the only one in is worth, with any house hand or qualifier to get past."""
    lose = _into_pot(spot)
    if spot.rules.house != "none":
        endings = _showdowns(spot.rules, rank, [])
        return sum(chance * (past * prize - (1 - past) * lose) for chance, past, _ in endings)
    qualifies = rank >= spot.unqualified if spot.qualifies is None else spot.qualifies
    return prize if qualifies else -lose


def _paying(rules: Rules, rivals: list[Range], better: list[float]) -> float:
    """The chance of losing to a rival, and having to pay for it."""
    if rules.pays == "worst":
        none_worse = prod(1 - rival.rate + beaten for rival, beaten in zip(rivals, better, strict=True))
        return none_worse - prod(1 - rival.rate for rival in rivals)
    return 1 - prod(1 - beaten for beaten in better)


def _best_of_all_out(spot: Spot, rank: float, rivals: dict[int, Range]) -> float:
    """The chance that, if this seat is Out, everybody else is too and with a worse hand."""
    if spot.followed or spot.already_in:
        return 0
    if spot.gives_last_chance:  # they have said Out, and will not be asked again
        return prod(min(1, rank + rival.rate) for rival in rivals.values()) * rank
    return prod(
        min(rank - rival.bluffs * min(1, rank / (rival.cut or 1)), 1 - rival.rate)
        for rival in rivals.values()
    )


def _into_pot(spot: Spot) -> float:
    """What it costs to pay the match into a pot of which a share is still ours."""
    return spot.match * (1 - 1 / len(spot.covers))


def _for_pot(spot: Spot, rank: float, by_seat: dict[int, Range]) -> float:
    rules, seats, rivals = spot.rules, len(spot.covers), list(by_seat.values())
    lose, win = _into_pot(spot), spot.prize + spot.match / seats
    # A pot passed up in turn goes to somebody behind. Otherwise it stays, and a share of it is ours.
    steal = spot.prize if spot.followed else spot.prize * (1 - 1 / seats)
    alone = prod(1 - rival.rate for rival in rivals)

    total = alone * _alone(spot, rank, steal)
    if rules.nobody_in == "weenie":
        total += lose * _best_of_all_out(spot, rank, by_seat)
    if spot.gives_last_chance:  # Out would have kept a share of the pot from those who now come in
        total -= (1 - alone) * spot.prize / seats
    for chance, past_house, better in _showdowns(rules, rank, rivals):
        best = prod(1 - beaten for beaten in better)
        past_ghost = past_house if rules.house == "ghost" else 1
        value = (best - alone) * (past_ghost * win - (1 - past_ghost) * lose)
        total += chance * (value - _paying(rules, rivals, better) * lose)
    return total


def _paid_to_winners(spot: Spot, rank: float, rivals: list[Range], prize: float, lone_prize: float) -> float:
    """What In is worth where losers pay the winner. The prizes are for winning a showdown, and alone."""
    rules, lose = spot.rules, _into_pot(spot)
    alone = prod(1 - rival.rate for rival in rivals)
    total = alone * _alone(spot, rank, lone_prize)
    for chance, past_house, better in _showdowns(rules, rank, rivals):
        best = prod(1 - beaten for beaten in better)
        payers = best - alone
        if rules.pays == "losers" and best:
            payers = best * sum((r.rate - b) / (1 - b) for r, b in zip(rivals, better, strict=True))
        past_ghost = past_house if rules.house == "ghost" else 1
        value = past_ghost * payers * spot.match
        value += (best - alone) * (past_ghost * prize - (1 - past_ghost) * lose)
        total += chance * (value - _paying(rules, rivals, better) * spot.match)
    return total


def _for_last_pot(spot: Spot, rank: float, rivals: dict[int, Range]) -> float:
    """Losers pay the winner, who takes the pot too. If nobody is in, the best hand takes it for nothing."""
    staying = _paid_to_winners(spot, rank, list(rivals.values()), spot.prize, spot.prize)
    return staying - spot.prize * _best_of_all_out(spot, rank, rivals)


def _for_points(spot: Spot, rank: float, rivals: dict[int, Range]) -> float:
    """Losers pay the winner, being alone earns a point, and being in denies one to a lone rival."""
    total = _paid_to_winners(spot, rank, list(rivals.values()), 0, _point_worth(spot, spot.seat))
    if spot.rules.nobody_in == "weenie":
        total += _into_pot(spot) * _best_of_all_out(spot, rank, rivals)
    if spot.gives_last_chance:  # nobody scores if the dealer is Out
        return total
    behind = [at for at in rivals if at > spot.seat]
    if spot.followed and behind:  # one of them would take the point that we pass up
        nobody = prod(1 - rival.rate for rival in rivals.values())
        total -= nobody * sum(_point_worth(spot, at) for at in behind) / len(behind)
    for at, rival in rivals.items():
        alone = rival.rate * prod(1 - other.rate for seat, other in rivals.items() if seat != at)
        survives = 1 if spot.rules.house == "none" else (1 + rival.cut) / 2
        total -= alone * survives * _point_worth(spot, at)
    return total


def _point_worth(spot: Spot, scorer: int) -> float:
    """To our seat, if each point doubles a player's chance of the pot. After the last deal, most win it."""
    if spot.covers[scorer] < spot.match:
        return 0
    to_win = spot.rules.points_to_win

    def share(points: Sequence[int]) -> float:
        if spot.last or max(points) == to_win:
            return (points[spot.seat] == max(points)) / points.count(max(points))
        return (1 << points[spot.seat]) / sum(1 << each for each in points)

    prize = spot.pot
    if spot.rules.reante != "when-empty" and not spot.last:
        prize += DEALS_A_POINT * (to_win - 1 - max(spot.points)) * spot.ante * len(spot.points)
    scored = [each + (at == scorer) for at, each in enumerate(spot.points)]
    return prize * (share(scored) - share(spot.points))

"""Who wins and who pays, as arithmetic. Players are always listed from the dealer's left.

Only `settle_bets` knows of low hands. The rest are given values from `valuing`, where bigger always wins.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from bot.game.rules import Rules, Wins
from bot.game.state import Table
from bot.game.valuing import winners_of


@dataclass(slots=True)
class Settlement:
    won: Counter[int] = field(default_factory=Counter)
    paid: Counter[int] = field(default_factory=Counter)


def match_of(table: Table) -> int:
    """No more than the second-largest stack, or the largest would play part of the pot at no risk."""
    if table.hand is None:
        return 0
    second = sorted(table.stack(player) for player in table.hand.players)[-2]
    return min(table.pot, table.rules.limit or table.pot, second)


def prize_of(rules: Rules, pot: int, *, last: bool = False) -> int:
    """How much of the pot can be won at once. A last hand has no cap."""
    return min(pot, rules.limit) if rules.cap == "both" and not last else pot


def share(amount: int, players: Sequence[int]) -> dict[int, int]:
    """Equally, with the odd chips one each to the first."""
    each, odd = divmod(amount, len(players))
    return {player: each + (at < odd) for at, player in enumerate(players)}


def best(players: Sequence[int], strengths: Mapping[int, int]) -> list[int]:
    top = max(strengths[player] for player in players)
    return [player for player in players if strengths[player] == top]


def worst(players: Sequence[int], strengths: Mapping[int, int]) -> list[int]:
    return best(players, {player: -strengths[player] for player in players})


def _slices(covers: Mapping[int, int]) -> Iterator[tuple[int, int, list[int]]]:
    for low, high in pairwise(sorted({0, *covers.values()})):
        yield low, high, [player for player, cover in covers.items() if cover >= high]


def settle_pot(
    pot: int,
    match: int,
    covers: Mapping[int, int],
    strengths: Mapping[int, int],
    *,
    house: int | None = None,
    worst_pays: bool = False,
    pay_winners: bool = False,
) -> Settlement:
    """Each slice's best hand takes its part of the pot. Its losers pay the next pot, or else its winners."""
    settled = Settlement()
    for low, high, players in _slices(covers):
        winners = best(players, strengths)
        if house is not None and house > strengths[winners[0]]:
            losers = players
        else:
            losers = [player for player in players if player not in winners]
            if worst_pays and losers:
                losers = worst(losers, strengths)
            prize = pot * high // match - pot * low // match
            if pay_winners:
                prize += (high - low) * len(losers)
            settled.won.update(share(prize, winners))
        settled.paid.update(dict.fromkeys(losers, high - low))
    return settled


def settle_duel(covers: Mapping[int, int], strengths: Mapping[int, int]) -> Settlement:
    """Three Five Seven: each slice's losers pay its winners, and the pot is untouched."""
    return settle_pot(0, max(covers.values(), default=0), covers, strengths, pay_winners=True)


def settle_bets(
    antes: int, bets: Mapping[int, int], strengths: Mapping[int, int], wins: Wins
) -> Counter[int]:
    """Poker's main and side pots. `strengths` holds only those who have not folded."""
    won: Counter[int] = Counter()
    given = 0
    for level in sorted({bets[player] for player in strengths}):
        pot = antes + sum(min(bet, level) for bet in bets.values()) - given
        given += pot
        parts = winners_of({player: own for player, own in strengths.items() if bets[player] >= level}, wins)
        for at, amount in share(pot, range(len(parts))).items():
            won.update(share(amount, parts[at]))
    return won

"""Chips coming to and leaving the table."""

from collections.abc import Sequence
from dataclasses import replace

from bot.game.chips import POT, Account, Reason, Score
from bot.game.play import Play
from bot.game.slices import best, share
from bot.game.state import Departure, Ending, Event


def buy_in(play: Play, player: int, reason: Reason) -> int:
    """Bring a stack up to the buy-in, as far as the wallet allows."""
    amount = max(0, min(play.table.stakes.buy_in - play.table.stack(player), play.wallet(player)))
    play.transfer(Account("wallet", player), Account("stack", player), amount, reason)
    return amount


def cash_out(play: Play, player: int) -> None:
    play.transfer(Account("stack", player), Account("wallet", player), play.table.stack(player), "cash-out")
    if play.table.lead == player:  # so that the lead still moves on to the next seat
        seated = [seat.player for seat in play.table.seats]
        play.edit(lead=seated[seated.index(player) - 1])
    play.edit(
        seats=tuple(seat for seat in play.table.seats if seat.player != player),
        short=tuple(other for other in play.table.short if other != player),
    )


def unseat(play: Play, player: int, why: Departure) -> None:
    """Cash one player out of a table that goes on, and tell both."""
    cash_out(play, player)
    play.edit(guests=tuple(replace(g, departure=why) if g.player == player else g for g in play.table.guests))
    play.announce(Event(why, player))


def unseat_barred(play: Play) -> None:
    """A removal waits for as long as it would cost the player a hand, or their share of the pot."""
    for player in play.table.barred:
        table, seat = play.table, play.table.seat(player)
        if seat and not table.holding(player) and not (table.pot and seat.has_share):
            unseat(play, player, "removed")


def _claimants(play: Play) -> list[int]:
    """The last hand's players who are still seated. One who left and came back has no claim."""
    return [p for p in play.hand.players if (seat := play.table.seat(p)) and seat.has_share]


def release_pot(play: Play) -> None:
    """A pot with fewer than two of its players left cannot be played for."""
    if play.table.pot and len(_claimants(play)) < 2:
        share_pot(play)


def share_last_pot(play: Play) -> None:
    """After a last hand. In a game without points, everybody has the most."""
    claimants = _claimants(play)
    points = {seat.player: seat.points for seat in play.table.seats}
    share_pot(play, best(claimants, points) if claimants else ())


def share_pot(play: Play, among: Sequence[int] = ()) -> None:
    for player, amount in share(play.table.pot, among or _claimants(play) or play.hand.players).items():
        if amount:
            target = Account("stack" if play.table.seat(player) else "wallet", player)
            play.transfer(POT, target, amount, "share")
            play.scores.append(Score(player, play.hand.number, amount, played=False))
            play.announce(Event("shared", player, amount))


def close(play: Play, ending: Ending) -> None:
    if play.table.pot:
        share_pot(play)
    for seat in play.table.seats:
        cash_out(play, seat.player)
    play.edit(closing=ending)
    play.enter("closed")

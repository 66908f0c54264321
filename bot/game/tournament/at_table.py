"""How play at a tournament's table differs. A seat that is `away` is absent: it antes, and is Out."""

from dataclasses import replace

from bot.game import dealing, hands, seating
from bot.game.cashier import close, unseat
from bot.game.chips import POT, Account
from bot.game.errors import Refusal
from bot.game.moves import Move, Verb
from bot.game.play import Play
from bot.game.rules import Rules
from bot.game.state import HOUSE, Event, Table
from bot.game.words import Message, msg

LIMIT_ANTES = 25

NO_HOST = msg("A tournament's table has no host, and plays to the end of its round.")
_NO_STOP = msg(
    "A tournament's table plays to the end of its round. "
    "A moderator can call the tournament off with `/tournament cancel`."
)
_NO_JOIN = msg("This table is part of a tournament, and entries have closed.")
_REFUSED: dict[Verb, Message] = {
    "join": _NO_JOIN,
    "pay-in": _NO_JOIN,
    "sit-out": msg("Nobody sits out in a tournament. If you're away, you still ante and are Out."),
    "top-up": msg("There are no top-ups in a tournament."),
    "deal": msg("This table deals once everybody has taken their seat, or after a minute."),
    "stop": _NO_STOP,
    "close": _NO_STOP,
    "change": NO_HOST,
    "pause": NO_HOST,
    "unpause": NO_HOST,
    "hand-over": NO_HOST,
    "remove": NO_HOST,
}


def check_allowed(table: Table, move: Move) -> None:
    if move.verb in _REFUSED:
        raise Refusal(_REFUSED[move.verb])
    if move.player == HOUSE or table.seat(move.player):
        return
    if any(guest.player == move.player for guest in table.guests):
        raise Refusal(msg("You're out of this tournament."))
    raise Refusal(msg("You weren't drawn at this table. `/tournament standings` shows who plays where."))


def seat_verbs(table: Table, player: int | None) -> tuple[Verb, ...]:
    seat = table.seat(player)
    if seat is None or table.is_leaving(seat.player):
        return ()
    legal: dict[Verb, bool] = {
        "leave": True,
        "take-seat": seat.away and table.phase == "lobby",
        "back": seat.away and table.phase != "lobby",
        "choose": table.phase == "choosing" and player == table.chooser,
    }
    return tuple(verb for verb, allowed in legal.items() if allowed)


def with_limit(rules: Rules, ante: int) -> Rules:
    return replace(rules, limit=0 if rules.traits.betting else LIMIT_ANTES * ante)


def take_seat(play: Play, move: Move) -> None:
    """Also I'm back, so that either button works whenever it is pressed, and however often."""
    assert play.table.tournament is not None
    play.edit(tournament=replace(play.table.tournament, attended=True))
    play.edit_seat(move.player, away_since=None, timed_out=False)


def choose_game(play: Play, move: Move) -> None:
    rules = move.rules and with_limit(move.rules, play.table.stakes.ante)
    seating.note_choice(play, replace(move, rules=rules))
    _next_deal(play)


def time(play: Play, _: Move) -> None:
    if play.table.phase == "hand":
        hands.time_out(play)
    elif play.table.in_play:
        hands.play_on(play)
    else:
        _next_deal(play)


def follow_up(play: Play) -> None:
    """After every move, since it may have ended a wait or closed the table."""
    table = play.table
    alone = len(table.seats) < 2
    if table.phase == "lobby" and (alone or not any(seat.away for seat in table.seats)):
        _next_deal(play)
    elif table.phase == "choosing" and (len(_survivors(table)) < 2 or not table.seat(table.chooser)):
        play.edit(chooser=None)
        _next_deal(play)
    if play.table.phase == "closed":
        _knock_out_the_empty(play)


def chips_of(table: Table) -> dict[int, int]:
    """What each player has, or had when they left or the table closed."""
    assert table.tournament is not None
    nets = {guest.player: guest.net for guest in table.guests}
    return {c.player: c.brought + nets[c.player] + table.stack(c.player) for c in table.tournament.contenders}


def _survivors(table: Table) -> set[int]:
    """Who would be dealt in now."""
    largest = max(table.seats, key=lambda seat: seat.stack, default=None)  # the first of those tied
    return {seat.player for seat in table.seats if seat is largest or not dealing.is_broke(table, seat)}


def _next_deal(play: Play) -> None:
    if play.table.hand and play.table.hand.last:
        return close(play, "finished")
    dealing.change_rules(play)
    players = _survivors(play.table)
    if len(players) < 2:
        return _finish_early(play, players)
    if dealing.ask_for_game(play, players):
        return None
    _note_stacks(play, players)
    dealing.take_antes(play, players)
    _knock_out_all_but(play, players)
    _count_out_the_absent(play)
    return dealing.deal_cards(play)


def _finish_early(play: Play, survivors: set[int]) -> None:
    _knock_out_all_but(play, survivors)
    for player in survivors:
        if pot := play.table.pot:
            play.transfer(POT, Account("stack", player), pot, "share")
            play.announce(Event("shared", player, pot))
    close(play, "finished")


def _note_stacks(play: Play, players: set[int]) -> None:
    table = play.table
    assert table.tournament is not None
    contenders = tuple(
        replace(c, last_hand=table.hands_dealt + 1, before=table.stack(c.player))
        if c.player in players
        else c
        for c in table.tournament.contenders
    )
    play.edit(tournament=replace(table.tournament, contenders=contenders))


def _knock_out_all_but(play: Play, survivors: set[int]) -> None:
    for seat in play.table.seats:
        if seat.player not in survivors:
            play.transfer(Account("stack", seat.player), POT, seat.stack, "ante")
            unseat(play, seat.player, "knocked-out")


def _count_out_the_absent(play: Play) -> None:
    absent = [seat.player for seat in play.table.seats if seat.away]
    # Where there is no declaration they fold, unless that would leave nobody to take the pot.
    folding = play.hand.rules.traits.folding and len(absent) < len(play.table.seats)
    for player in absent:
        play.edit_holding(player, timed_out=True, choice="out" if folding else None)


def _knock_out_the_empty(play: Play) -> None:
    """As the table closes. If those who withdrew took every chip, the first from the dealer's left stays."""
    table, chips = play.table, chips_of(play.table)
    gone = {guest.player for guest in table.guests if guest.departure}
    staying = [player for player in (table.hand.players if table.hand else chips) if player not in gone]
    largest = max(staying, key=chips.__getitem__, default=None)
    empty = [player for player in staying if not chips[player] and player != largest]
    play.edit(
        guests=tuple(replace(g, departure="knocked-out") if g.player in empty else g for g in table.guests)
    )
    for player in empty:
        play.announce(Event("knocked-out", player))

"""What players do with their seats."""

from dataclasses import replace

from bot.game import dealing, line
from bot.game.cashier import buy_in, close, release_pot, unseat
from bot.game.errors import NoRoom, Refusal, TooFewChips
from bot.game.hands import TOO_LATE, leave_hand
from bot.game.hosting import change_game as change_game
from bot.game.hosting import check_room, host_verbs
from bot.game.hosting import is_host as is_host
from bot.game.hosting import stop as stop
from bot.game.moves import Move, Verb
from bot.game.play import Play
from bot.game.proof import LONGEST_PHRASE, MOST_CUTS, Cut
from bot.game.rules import HOST_SECONDS, LEAST_ANTES
from bot.game.state import Guest, Seat, Table
from bot.game.words import msg, msg_plural

MOST_GUESTS = 100


def seat_verbs(table: Table, player: int | None) -> tuple[Verb, ...]:
    seat = table.seat(player)
    if seat is None or table.is_leaving(seat.player):
        return ()
    started, host, audit = table.phase != "lobby", is_host(table, player), table.audit
    waits = not seat.away and not seat.paying_in and dealing.pay_in_price(table, seat) > 0
    legal: dict[Verb, bool] = {
        "leave": True,
        "deal": not started and host and len(table.seats) > 1 and (not audit or audit.lobby_id > 0),
        "sit-out": started and not seat.away,
        "back": seat.away and (seat.topping_up or not dealing.is_broke(table, seat)),
        "top-up": started and not seat.topping_up and seat.stack < table.stakes.buy_in,
        "pay-in": waits and dealing.can_pay_in(table, seat),
        "change": "change" in host_verbs(table, player),
        "choose": table.phase == "choosing" and player == table.chooser,
        "cut": audit is not None and player not in audit.cutters and len(audit.cuts) < MOST_CUTS,
    }
    return tuple(verb for verb, allowed in legal.items() if allowed)


def _require(play: Play, move: Move, otherwise: str) -> Seat:
    seat = play.table.seat(move.player)
    assert seat is not None
    if play.table.is_leaving(move.player):
        raise Refusal(msg("You're leaving as soon as this hand is settled."))
    if move.verb not in seat_verbs(play.table, move.player):
        raise Refusal(otherwise)
    return seat


def join(play: Play, move: Move) -> None:
    _check_guests(play, move.player)
    table, player = play.table, move.player
    if table.seat(player):
        _require(play, move, msg("You already have a seat here."))
    if player in table.barred:
        raise Refusal(msg("You were removed from this table, so you can't join it again."))
    if table.hand and table.hand.last:
        raise Refusal(msg("This table's last hand has been dealt."))
    if (wallet := play.wallet(player)) < (least := LEAST_ANTES * table.stakes.ante):
        raise TooFewChips(
            msg_plural(
                "You need {count} chip ({antes} antes) to sit here, and your wallet has {wallet}.",
                "You need {count} chips ({antes} antes) to sit here, and your wallet has {wallet}.",
                least,
                antes=LEAST_ANTES,
                wallet=wallet,
            )
        )
    play.edit(lapsed=tuple(other for other in table.lapsed if other != player))
    if line.has_seat_for(table, player):
        line.leave_line(play, player)
        _sit_down(play, move)
    else:
        line.get_in_line(play, move)


def _sit_down(play: Play, move: Move) -> None:
    table, player = play.table, move.player
    # In the lobby any place will do, which also picks the first dealer. Later the button stays put.
    at = play.outside.below(len(table.seats) + (table.phase == "lobby" or not table.seats))
    before = next((guest for guest in table.guests if guest.player == player), Guest(player, ""))
    guest = Guest(
        player, move.text, before.net, move.username, computer=move.character is not None, trail=before.trail
    )
    others = (guest for guest in table.guests if guest.player != player)
    play.edit(
        seats=(*table.seats[:at], Seat(player, character=move.character), *table.seats[at:]),
        guests=(*others, guest),
        news=tuple(e for e in table.news if e.player != player or e.what not in ("left", "expired")),
    )
    buy_in(play, player, "buy-in")


def _check_guests(play: Play, player: int) -> None:
    """Every guest is kept for the summary, and saved with every move."""
    guests = play.table.guests
    if len(guests) < MOST_GUESTS or any(guest.player == player for guest in guests):
        return
    if play.table.phase != "lobby":
        raise NoRoom(
            msg(
                "{most} people have sat at this table, which is the limit. "
                "Open another with `/guts start thread:True`, or ask the host to stop it and play again.",
                most=MOST_GUESTS,
            )
        )
    _forget_lobby(play)


def _forget_lobby(play: Play) -> None:
    """Those who left the lobby took no part, but a cut keeps its name."""
    table = play.table
    cutters = table.audit.cutters if table.audit else ()
    play.edit(guests=tuple(g for g in table.guests if table.seat(g.player) or g.player in cutters), news=())


def leave(play: Play, move: Move) -> None:
    if play.table.waiter(move.player):
        return line.leave_line(play, move.player)
    _require(play, move, "")
    if play.table.holding(move.player):
        return leave_hand(play, move.player)
    unseat(play, move.player, "left")
    if play.table.phase == "lobby":
        if not play.table.people:
            close(play, "deserted")
    elif not play.table.in_play:
        release_pot(play)
    return None


def deal(play: Play, move: Move) -> None:
    table = play.table
    if table.phase != "lobby":
        raise Refusal(msg("The cards have already been dealt."))
    if len(table.seats) < 2:
        raise Refusal(
            msg("It takes two to play. Get a friend to press **Join**, or leave and try `/guts practice`.")
        )
    if not is_host(table, move.player) and play.outside.now < table.opened_at + HOST_SECONDS:
        raise Refusal(msg("The host deals for the first minute. After that, anybody seated can."))
    if table.audit and not table.audit.lobby_id:
        raise Refusal(msg("An audited table deals once its lobby is posted. Try again in a moment."))
    _forget_lobby(play)
    dealing.next_deal(play)


def sit_out(play: Play, move: Move) -> None:
    _require(play, move, msg("You're already sitting out, or the game hasn't started."))
    play.edit_seat(move.player, away_since=play.outside.now)


def come_back(play: Play, move: Move) -> None:
    away = any(seat.away for seat in play.table.seats if seat.player == move.player)
    too_few = msg("You have too few chips for a deal. Press **Top up** to play on.")
    _require(play, move, too_few if away else msg("You're already back."))
    play.edit_seat(move.player, away_since=None, timed_out=False)


def top_up(play: Play, move: Move) -> None:
    table = play.table
    seat = _require(play, move, msg("Your stack is already full, or will be at the next deal."))
    wallet, broke = play.wallet(move.player), dealing.is_broke(table, seat)
    if not wallet or dealing.is_broke(table, replace(seat, stack=seat.stack + wallet)):
        raise TooFewChips(
            msg_plural(
                "Your wallet has {count} chip, too few to top up.",
                "Your wallet has {count} chips, too few to top up.",
                wallet,
            )
        )
    play.edit_seat(move.player, topping_up=True)
    if broke:
        play.edit_seat(move.player, away_since=None, timed_out=False)
    play.edit(short=tuple(player for player in table.short if player != move.player))


def pay_in(play: Play, move: Move) -> None:
    _require(play, move, msg("There's no share that you can pay now."))
    play.edit_seat(move.player, paying_in=True)


def choose_game(play: Play, move: Move) -> None:
    note_choice(play, move)
    dealing.next_deal(play)


def note_choice(play: Play, move: Move) -> None:
    """With no rules, the same game again."""
    table = play.table
    if table.phase != "choosing" or move.step not in (None, table.step):
        raise Refusal(TOO_LATE)
    _require(play, move, msg("Only the next dealer chooses the game."))
    if move.rules and move.rules != table.rules:
        check_room(move.rules, len(table.seats))
        play.edit(next_rules=move.rules)


def cut(play: Play, move: Move) -> None:
    once = msg("Each player may cut an audited table's deck once, up to {most} cuts in all.", most=MOST_CUTS)
    _require(play, move, once)
    audit, phrase = play.table.audit, " ".join(move.text.split())
    assert audit is not None
    if not 0 < len(phrase) <= LONGEST_PHRASE:
        raise Refusal(msg("Type any phrase of 1 to {most} characters to cut with.", most=LONGEST_PHRASE))
    cuts = (*audit.cuts, Cut(phrase, play.table.hands_dealt + 1))
    play.edit(audit=replace(audit, cuts=cuts, cutters=(*audit.cutters, move.player)))

"""What hosts do with their tables. The same moves from HOUSE are a moderator's."""

from bot.game import dealing
from bot.game.cashier import close, unseat_barred
from bot.game.errors import Refusal
from bot.game.games import GAMES
from bot.game.house_rules import inferred_from
from bot.game.line import leave_line
from bot.game.moves import Move, Verb
from bot.game.options import mention
from bot.game.play import Play
from bot.game.rules import Rules
from bot.game.state import HOUSE, Event, Table
from bot.game.words import Message, msg

MOST_BARRED = 100
MOST_CALLED_HANDS = 10
NOT_HOST = msg("Only the host or a moderator can do that.")
_CLOSING = msg("This table is already closing.")


def is_host(table: Table, player: int | None) -> bool:
    """Once the host has left, anybody seated stands in."""
    if player in table.barred:
        return False
    host_has_left = table.seat(table.host) is None or table.host in table.barred
    return player == table.host or (host_has_left and table.seat(player) is not None)


def host_verbs(table: Table, player: int | None) -> tuple[Verb, ...]:
    if table.phase == "closed" or (player != HOUSE and not is_host(table, player)):
        return ()
    last_dealt = table.hand is not None and table.hand.last
    # Standing in gives no power over people, or a nuisance could remove everybody else.
    in_charge = player in (HOUSE, table.host)
    legal: dict[Verb, bool] = {
        "change": not table.closing and not last_dealt and not table.dealers_choice,
        "stop": True,
        "pause": table.phase != "lobby" and not last_dealt and not table.pausing and table.paused_at is None,
        "unpause": table.pausing or table.phase == "paused",
        "hand-over": in_charge,
        "remove": in_charge,
    }
    return tuple(verb for verb, allowed in legal.items() if allowed)


def _require(play: Play, move: Move, otherwise: Message) -> None:
    verbs = host_verbs(play.table, move.player)
    if move.verb not in verbs:
        raise Refusal(otherwise if verbs else NOT_HOST)


def check_room(rules: Rules, seats: int) -> None:
    if seats <= rules.most_seats:
        return
    game = GAMES[rules.game].title
    if rules.house == "none":
        raise Refusal(
            msg(
                "There isn't room: {game} seats {most} at most, and that would be {seats}.",
                game=game,
                most=rules.most_seats,
                seats=seats,
            )
        )
    raise Refusal(
        msg(
            "There isn't room: {game} with {option} seats {most} at most, and that would be {seats}.",
            game=game,
            option=mention("house", rules.house),
            most=rules.most_seats,
            seats=seats,
        )
    )


def change_game(play: Play, move: Move) -> None:
    assert move.rules is not None
    table = play.table
    if "change" not in host_verbs(table, move.player):
        if table.dealers_choice:
            raise Refusal(msg("At this table, each dealer chooses the game."))
        raise Refusal(msg("Only the host can change the game, and not once the table is closing."))
    check_room(move.rules, len(table.seats))
    play.edit(house_rules=move.house_rules or table.house_rules or inferred_from(table.rules))
    if table.phase == "lobby":
        play.edit(rules=move.rules)
    else:
        play.edit(next_rules=None if move.rules == table.rules else move.rules)


def stop(play: Play, move: Move) -> None:
    """After `amount` more deals, or without one, at the next empty pot."""
    table = play.table
    if not host_verbs(table, move.player):
        raise Refusal(
            msg("Only the host or a moderator can stop the table. `/guts leave` takes you out of it.")
        )
    # With points, whoever led could otherwise cash in.
    if move.amount and not table.rules.for_points:
        return _call_last_hands(play, move.amount)
    play.edit(closing=table.closing or "stopped")
    # A deal that two others are ready for is only held up by a top-up, so its pot is still played for.
    if table.phase in ("lobby", "waiting") and (not table.pot or len(dealing.ready_seats(table)) < 2):
        close(play, "stopped")
    return None


def _call_last_hands(play: Play, hands: int) -> None:
    table = play.table
    if not 1 <= hands <= MOST_CALLED_HANDS:
        raise Refusal(
            msg(
                "{option} must be from {least} to {most}.",
                option=mention("hands"),
                least=1,
                most=MOST_CALLED_HANDS,
            )
        )
    if (table.hand and table.hand.last) or table.closing == "closed":
        raise Refusal(_CLOSING)
    last = table.hands_dealt + hands
    if table.last_deal and table.last_deal <= last:
        raise Refusal(msg("This table already ends with hand {number}.", number=str(table.last_deal)))
    play.edit(called_last=last)


def pause(play: Play, move: Move) -> None:
    table = play.table
    if table.phase == "lobby":
        why = msg("The game hasn't started.")
    elif table.pausing or table.phase == "paused":
        why = msg("A pause has already been called.")
    elif table.paused_at is not None:
        why = msg("A hand must be dealt before the next pause.")
    else:
        why = _CLOSING
    _require(play, move, why)
    play.edit(pausing=True)


def unpause(play: Play, move: Move) -> None:
    _require(play, move, msg("The table isn't paused."))
    play.edit(pausing=False)
    if play.table.phase == "paused":
        dealing.next_deal(play)


def hand_over(play: Play, move: Move) -> None:
    table, heir = play.table, move.target
    _require(play, move, NOT_HOST)
    if heir == table.host:
        raise Refusal(msg("They are the host already."))
    if table.seat(heir) not in table.people or heir in table.barred or table.is_leaving(heir):
        raise Refusal(msg("The new host must be a person who is staying at this table."))
    play.edit(host=heir)
    play.announce(Event("hosts", heir))


def remove(play: Play, move: Move) -> None:
    table, player = play.table, move.target
    _require(play, move, NOT_HOST)
    if player == move.player:
        raise Refusal(msg("You can't remove yourself. Press **Leave** instead."))
    if player in table.barred:
        raise Refusal(msg("They have been removed already, or will be once the pot is empty."))
    if not table.waiter(player) and not any(g.player == player and not g.computer for g in table.guests):
        raise Refusal(msg("They aren't at this table."))
    if len(table.barred) >= MOST_BARRED:
        raise Refusal(msg("A table can remove {most} people at most.", most=MOST_BARRED))
    play.edit(barred=(*table.barred, player))
    leave_line(play, player)
    unseat_barred(play)
    if play.table.phase == "lobby" and not play.table.people:
        close(play, "deserted")

"""Between hands: who antes, who is dealt in, and whether the table deals, waits or closes."""

from dataclasses import replace

from bot.game.cards import Cards
from bot.game.cashier import buy_in, close, release_pot, share_pot, unseat, unseat_barred
from bot.game.hands import play_on
from bot.game.line import away_seconds
from bot.game.play import Play
from bot.game.proof import MOST_DEALS, phrases_for
from bot.game.shuffle import audited_deck
from bot.game.state import HOUSE, Ending, Event, Hand, Holding, Seat, Table
from bot.game.steps.showdown import values_of


def ante_due(table: Table, player: int) -> int:
    rules, result = table.rules, table.result
    won_last = result is not None and any(line.player == player and line.won for line in result.lines)
    due = (
        not table.pot
        or rules.reante == "always"
        or (rules.reante == "except-winner" and not won_last)
        or (rules.nobody_in == "ante" and result is not None and result.outcome == "nobody")
    )
    return table.stakes.ante if due else 0


def is_broke(table: Table, seat: Seat) -> bool:
    return seat.stack <= ante_due(table, seat.player)


def pay_in_price(table: Table, seat: Seat) -> int:
    """What it costs to be dealt into the present pot."""
    if seat.has_share or table.hand is None or not table.rules.carries_pot:
        return 0
    return -(-table.pot // len(table.hand.holdings))


def can_pay_in(table: Table, seat: Seat) -> bool:
    return seat.stack > pay_in_price(table, seat) + ante_due(table, seat.player)


def ready_seats(table: Table) -> list[Seat]:
    """Those who would be dealt in now."""
    willing = (s for s in table.seats if not s.away and (not pay_in_price(table, s) or s.paying_in))
    return [seat for seat in willing if can_pay_in(table, seat)]


def _only_newcomers_are_ready(table: Table) -> bool:
    """Whether two could play, but for a pot that belongs to people who are all sitting out."""
    present = [seat for seat in table.seats if not seat.away]
    with_an_ante = [seat for seat in present if seat.stack > table.stakes.ante]
    return table.pot > 0 and len(with_an_ante) > 1 and not any(seat.has_share for seat in present)


def next_deal(play: Play) -> None:
    if play.table.phase == "paused":
        _end_pause(play)
    _free_abandoned_seats(play)
    if ending := _ending(play.table):
        return close(play, ending)
    if play.table.pausing:
        play.edit(pausing=False, paused_at=play.outside.now, short=())
        return play.enter("paused")
    change_rules(play)
    play.edit(short=_top_up_or_sit_out(play))

    table = play.table
    if not table.short and _only_newcomers_are_ready(table):
        share_pot(play)
        return next_deal(play)
    ready = ready_seats(table)
    if not table.short and len(ready) > 1 and not all(seat.away for seat in table.people):
        return _ask_or_deal(play, {seat.player for seat in ready})
    if not table.short and (table.closing or not (table.line or any(seat.away for seat in table.seats))):
        return close(play, table.closing or "deserted")
    if table.phase == "waiting":
        return play.restart_timer()
    return play.enter("waiting")


def change_rules(play: Play) -> None:
    """A new game starts at an empty pot."""
    if not play.table.pot and (rules := play.table.next_rules):
        play.edit(rules=rules, next_rules=None, lead=HOUSE)
        play.announce(Event("changed"))


def look_again(play: Play) -> None:
    """Between hands, after a move that may have changed what the table is waiting for."""
    table = play.table
    if table.phase == "paused":
        deals = _ending(table) is not None
    elif table.phase == "choosing":
        ready = [seat.player for seat in ready_seats(table)]
        deals = table.pausing or _ending(table) is not None or len(ready) < 2 or table.chooser not in ready
    else:
        # Not even a pause cuts short the wait for a top-up, since a missed ante can cost a share.
        deals = table.phase == "waiting" and not table.short
    if deals:
        if table.phase == "choosing":
            play.edit(chooser=None)
        next_deal(play)


def clock_is_stopped(table: Table) -> bool:
    """By a pause while legs or points are held. Whoever led could otherwise run the table's time out."""
    return table.phase == "paused" and table.pot > 0 and any(seat.points for seat in table.seats)


def _end_pause(play: Play) -> None:
    """Its time does not count against those who are sitting out."""
    began, now = play.table.paused_at, play.outside.now
    assert began is not None
    if play.table.ends_at is not None and clock_is_stopped(play.table):
        play.edit(ends_at=play.table.ends_at + now - began)
    for seat in play.table.seats:
        if seat.away_since is not None:
            play.edit_seat(seat.player, away_since=min(now, seat.away_since + now - began))


def _next_dealer(table: Table, players: set[int]) -> int:
    """The button moves left when the pot is empty, and passes over those who are not dealt in."""
    order = [seat.player for seat in table.seats]
    if table.pot or not table.hand:
        order = order[-1:] + order[:-1]
    return next(player for player in (table.chooser, *order) if player is not None and player in players)


def ask_for_game(play: Play, players: set[int]) -> bool:
    """Whether the deal must wait for the next dealer to choose the game."""
    table = play.table
    if not table.dealers_choice or table.pot or table.chooser:
        return False
    dealer = _next_dealer(table, players)
    if not any(seat.player == dealer and not seat.away for seat in table.people):
        return False
    play.edit(chooser=dealer)
    play.enter("choosing")
    return True


def _ask_or_deal(play: Play, players: set[int]) -> None:
    if not ask_for_game(play, players):
        take_antes(play, players)
        deal_cards(play)


def _free_abandoned_seats(play: Play) -> None:
    seconds = away_seconds(play.table)
    for seat in play.table.seats:
        if seat.away_since is not None and play.outside.now >= seat.away_since + seconds:
            unseat(play, seat.player, "expired")
    release_pot(play)
    unseat_barred(play)


def _ending(table: Table) -> Ending | None:
    if table.hand and table.hand.last:
        return "finished"
    if table.closing and (table.closing != "stopped" or not table.pot):
        return table.closing
    if table.audit and table.hands_dealt >= MOST_DEALS:
        return "full-proof"
    return None if table.people else "deserted"


def _top_up_or_sit_out(play: Play) -> tuple[int, ...]:
    """Returns the newly broke whose wallets could bring them back."""
    hopeful = []
    for seat in play.table.seats:
        player = seat.player
        if seat.topping_up or (seat.character and is_broke(play.table, seat)):
            play.edit_seat(player, topping_up=False)
            if amount := buy_in(play, player, "top-up"):
                play.announce(Event("topped-up", player, amount))
        stack, due = play.table.stack(player), ante_due(play.table, player)
        if stack <= due and not seat.away:
            play.edit_seat(player, away_since=play.outside.now)
            if not seat.topping_up and stack + play.wallet(player) > due:
                hopeful.append(player)
    return tuple(hopeful)


def take_antes(play: Play, players: set[int]) -> None:
    """Move the button and begin a hand. `deal_cards` must follow."""
    before = play.table
    seats, dealer = list(before.seats), _next_dealer(before, players)
    while seats[-1].player != dealer:
        seats.append(seats.pop(0))
    holdings = tuple(Holding(seat.player) for seat in seats if seat.player in players)
    rules, number = before.rules, before.hands_dealt + 1
    hand = Hand(number, rules, before.stakes.ante, holdings, rules.wild, deck=_deck(play), steps=rules.steps)
    play.edit(
        hand=replace(hand, last=_deals_last(before, play.outside.now)),
        seats=tuple(_as_dealt(before, seat, seat.player in players) for seat in seats),
        chooser=None,
        paused_at=None,
    )
    if number == 1 and before.stakes.minutes:
        play.edit(ends_at=play.outside.now + 60 * before.stakes.minutes)

    for seat in seats:
        if seat.player in players:
            if price := pay_in_price(before, seat):
                play.pay(seat.player, price, "pay-in")
                play.announce(Event("paid-in", seat.player, price))
            # Only a tournament's largest stack is dealt in when it is broke, and it keeps a chip to play.
            play.pay(seat.player, min(ante_due(before, seat.player), seat.stack - 1), "ante")


def deal_cards(play: Play) -> None:
    rules = play.hand.rules
    play.deal_everybody(rules.cards)
    community = play.draw(rules.community)
    play.edit_hand(community=community)
    _note_luck(play)
    play_on(play)


def _deals_last(table: Table, now: float) -> bool:
    if table.ends_at is not None and now >= table.ends_at:
        return True
    return table.last_deal is not None and table.hands_dealt + 1 >= table.last_deal


def _as_dealt(table: Table, seat: Seat, dealt_in: bool) -> Seat:
    has_share = dealt_in or (seat.has_share and not ante_due(table, seat.player))
    return replace(seat, has_share=has_share, paying_in=False, points=seat.points if table.pot else 0)


def _deck(play: Play) -> Cards:
    audit = play.table.audit
    if audit is None:
        return play.outside.deck()
    number = play.table.hands_dealt + 1
    return audited_deck(audit.secret, audit.lobby_id, phrases_for(audit.cuts, number), number)


def _note_luck(play: Play) -> None:
    """The share of the other hands that each one beats: a half on average, whatever the game."""
    values = values_of(play.hand, play.hand.players)
    for player, own in values.items():
        halves = sum((own > other) + (own >= other) for other in values.values()) - 1
        play.edit_holding(player, luck=round(500 * halves / (len(values) - 1)))

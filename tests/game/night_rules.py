"""What must hold of a table's end, line, pauses, removals and choices of game after any move."""

from math import inf

NIGHT_MARKS = (
    *("ended by hands", "ended by minutes", "last hand with a short stack", "last hand with a house hand"),
    *("last hand for points", "seat held", "seat taken", "seat lost", "paused", "choosing"),
    *("removed", "removal waits"),
)


class Steward:
    """Is shown every move of one table, and says which of `NIGHT_MARKS` it was an instance of."""

    def __init__(self, stakes):
        self.last_number, self.ends_at, self.minutes = stakes.hands or inf, inf, stakes.minutes
        self.removed = set()

    def watch(self, before, move, change, now):
        table = change.table
        if move.verb == "stop" and move.amount and not before.rules.for_points:
            self.last_number = min(self.last_number, before.hands_dealt + move.amount)
        if move.verb == "remove":
            self.removed.add(move.target)
        paused_with_a_lead = before.phase == "paused" and before.pot and any(s.points for s in before.seats)
        if paused_with_a_lead and table.scene != before.scene:  # the clock stood still
            self.ends_at += now - before.paused_at
        if table.hands_dealt > before.hands_dealt:
            yield from self._dealt(before, move, table, now)
        elif table.hand:
            assert table.hand.last == before.hand.last
        if change.finished and change.finished.last:
            yield from _last_hand(change.finished, table)
        if table.phase in ("paused", "choosing"):
            assert not table.in_play
            assert table.phase == "paused" or (table.dealers_choice and not table.pot)
            yield table.phase
        if table.host != before.host:
            assert move.verb == "hand-over"
        yield from _line(before, move, table, now)
        yield from self._removals(before, move, change)

    def _dealt(self, before, move, table, now):
        hand = table.hand
        assert not before.pausing
        assert before.phase != "paused" or move.verb in ("time", "unpause")
        if before.hand:
            assert not before.hand.last
            fresh_pot = table.pot == hand.ante * len(hand.players)
            assert hand.rules == before.hand.rules or fresh_pot
        if move.verb == "choose":
            assert (hand.rules, hand.players[-1]) == (move.rules or before.rules, move.player)
        assert hand.last == (hand.number == self.last_number or now >= self.ends_at)
        if hand.last:
            yield "ended by hands" if hand.number == self.last_number else "ended by minutes"
        if hand.number == 1 and self.minutes:
            self.ends_at = now + 60 * self.minutes

    def _removals(self, before, move, change):
        table = change.table
        assert not self.removed & {waiter.player for waiter in table.line}
        for player in self.removed:
            was, seat = before.seat(player), table.seat(player)
            if seat:
                assert was
                if move.target == player or table.hands_dealt > before.hands_dealt:
                    assert was.has_share
                    assert before.pot
                yield "removal waits"
            elif was and any(g.player == player and g.departure == "removed" for g in table.guests):
                assert not was.has_share or 0 in _pots(before, change)
                yield "removed"


def _pots(before, change):
    """What the pot held, from transfer to transfer."""
    pot = before.pot
    yield pot
    for transfer in change.transfers:
        if transfer.target.kind == "pot":
            pot += transfer.amount
        elif transfer.source.kind == "pot":
            pot -= transfer.amount
        yield pot


def _last_hand(hand, table):
    assert table.pot == 0
    lines = [line for result in hand.results for line in result.lines]
    if any(line.cover is not None for line in lines):
        yield "last hand with a short stack"
    if any(line.player not in hand.players for line in lines):
        yield "last hand with a house hand"
    if hand.rules.for_points:
        yield "last hand for points"


def _line(before, move, table, now):
    was, line = [waiter.player for waiter in before.line], [waiter.player for waiter in table.line]
    staying = [player for player in was if player in line]
    assert line in (staying, [*staying, move.player])
    assert not any(map(table.seat, line))
    free = min(rules.most_seats for rules in (table.rules, table.next_rules) if rules) - len(table.seats)
    assert [waiter.held_since is not None for waiter in table.line] == [at < free for at in range(len(line))]
    if line and free:
        yield "seat held"
    if move.verb == "join" and table.seat(move.player) and move.player in was:
        assert before.waiter(move.player).held_since is not None
        yield "seat taken"
    elif move.verb == "join" and table.seat(move.player):
        assert all(waiter.held_since is not None for waiter in before.line)
    if table.phase != "closed" and not (table.hand and table.hand.last):
        for waiter in before.line:
            if waiter.player not in (*line, move.player, move.target):
                assert now >= waiter.held_since + 60
                yield "seat lost"

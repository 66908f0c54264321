"""Random tournaments of every game, saved and loaded at every step, with their promises checked."""

from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from bot.dealer.stored import SavedReport, SavedTable, SavedTournament, read, write
from bot.game import engine
from bot.game.games import GAMES
from bot.game.moves import Move, Outside
from bot.game.setup import rules_for
from bot.game.shuffle import shuffled
from bot.game.tournament.state import STARTING_CHIPS, Report
from bot.game.tournament.tables import report_of, table_for
from bot.game.view import view
from tests.game.chance import playable_setup, random_move
from tests.game.tournament.hall import Hall

MOST_MOVES = 20_000  # at one table


class Evening:
    def __init__(self, rng, game, entrants, reached):
        self.rng, self.reached, self.attended = rng, reached, False
        rounds, hands = (rng.randint(1, 4), rng.randint(1, 4)) if entrants <= 12 else (2, 2)
        self.hall = hall = Hall(
            entrants,
            fee=rng.choice((0, 1, 7, 100)),
            rounds=rounds,
            hands=hands,
            seats=rng.randint(4, 10),
            league=True,
            dealers_choice=game == "classic",
        )
        hall.below = rng.randrange
        # Short stacks from the start, so that a few hands reach what takes most tournaments an hour.
        stacks = rng.choice(((STARTING_CHIPS,), (3, 12, 40, 1000), (9, 11, 25)))
        hall.state = replace(
            hall.state,
            terms=replace(hall.state.terms, rules=rules_for(playable_setup(rng, game))),
            entrants=tuple(replace(entrant, stack=rng.choice(stacks)) for entrant in hall.state.entrants),
        )
        self.chips = sum(entrant.stack for entrant in hall.state.entrants)
        self.absence, self.quitting = rng.choice((0, 0.1, 0.5, 1)), rng.choice((0, 0, 0.03, 0.2))

    def move(self, verb, *player, **fields):
        hall = self.hall.move(verb, *player, **fields)
        assert read(SavedTournament, write(SavedTournament(hall.state))).tournament == hall.state
        assert sum(entrant.stack for entrant in hall.state.entrants) == self.chips
        assert all(entrant.stack == 0 for entrant in hall.state.entrants if entrant.out == "knocked-out")

    def play(self):
        hall, rng = self.hall, self.rng
        self.move("start")
        for _ in range(hall.state.terms.rounds):
            if hall.state.phase == "playing":
                self.check_draw(hall.state)
                for drawn in rng.sample(hall.state.tables, len(hall.state.tables)):
                    if hall.state.still_in and rng.random() < self.quitting:
                        self.move("withdraw", rng.choice(hall.state.still_in).player)
                    report = Report(drawn.id) if rng.random() < 0.03 else self.play_table(drawn)
                    self.move("report", report=read(SavedReport, write(SavedReport(report))).report)
        self.check_end(hall.state, hall.standings)

    def check_draw(self, state):
        sizes, size = [len(table.players) for table in state.tables], state.terms.table_size
        assert sorted(p for table in state.tables for p in table.players) == [
            e.player for e in state.still_in
        ]
        assert 2 <= min(sizes) >= max(sizes) - 1
        assert max(sizes) <= size
        assert (len(sizes) - 1) * size < sum(sizes)

    def play_table(self, drawn):
        rng, table = self.rng, table_for(self.hall.state, drawn, 0)
        outside = Outside(0, {}, lambda: shuffled(rng.randrange), rng.randrange)
        brought = sum(seat.stack for seat in table.seats)
        for _ in range(MOST_MOVES):
            move = self.next_move(table)
            change = engine.apply(table, move, outside)
            table = read(SavedTable, write(SavedTable(change.table))).table
            report = report_of(table)
            assert (table, change.transfers, change.scores) == (change.table, (), ())
            assert table.pot + sum(line.stack for line in report.players) == brought
            assert table.hands_dealt <= table.stakes.hands
            if table.phase == "hand":
                assert set(table.hand.players) == {seat.player for seat in table.seats}
            self.reached.update({move.verb, table.phase})
            self.attended |= move.verb in ("take-seat", "back")
            if table.phase == "closed":
                assert any(line.out != "knocked-out" for line in report.players)
                return report
        raise AssertionError("the table did not end")

    def next_move(self, table):
        rng, away = self.rng, [seat.player for seat in table.seats if seat.away]
        staying = [seat.player for seat in table.seats if not table.is_leaving(seat.player)]
        if staying and rng.random() < self.quitting / 3:
            return Move("leave", rng.choice(staying))
        if rng.random() < 0.003:
            return Move("abandon")
        if away and rng.random() >= self.absence:
            return Move("take-seat" if table.phase == "lobby" else "back", rng.choice(away))
        if table.phase == "choosing":
            rules = rules_for(playable_setup(rng))
            if rules.most_seats >= len(table.seats):
                return Move("choose", table.chooser, rules=rules)
        if table.phase == "hand" and table.hand.awaited and rng.random() >= self.absence / 5:
            return random_move(rng, view(table, rng.choice(table.hand.awaited))) or Move("time")
        return Move("time")

    def check_end(self, state, standings):
        assert state.ending == ("finished" if self.attended else "unattended")
        self.reached[state.ending] += 1
        if not self.attended:
            assert (standings, set(self.hall.paid.values())) == ((), {0})
            return
        assert sum(self.hall.paid.values()) == 0
        assert sum(standing.prize for standing in standings) == state.prize_pool
        assert sorted(s.entrant.player for s in standings) == [entrant.player for entrant in state.entrants]
        assert [s.prize for s in standings] == sorted((s.prize for s in standings), reverse=True)
        assert [s.entrant.out is None for s in standings] == sorted(
            (s.entrant.out is None for s in standings), reverse=True
        )
        for standing in standings:
            assert standing.place == 1 + sum(other.place < standing.place for other in standings)
            below = sum(other.place > standing.place for other in standings)
            assert standing.points == (1 + below if len(standings) >= 4 else 0)
        self.reached.update({entrant.out for entrant in state.entrants})
        if len({standing.place for standing in standings}) < len(standings):
            self.reached["tie"] += 1


def play_evenings(seeds, sizes):
    games, reached = list(GAMES), Counter()
    for seed in seeds:
        try:
            Evening(Random(seed), games[seed % len(games)], sizes[seed % len(sizes)], reached).play()
        except Exception as error:
            error.add_note(f"seed {seed}")
            raise
    wanted = ("tie", "withdrew", "knocked-out", "back", "abandon", "choose", "in", "bid", "pick", "fold")
    wanted += ("unattended",)
    assert [what for what in wanted if not reached[what]] == []


def test_random_tournaments_end_and_lose_no_chips():
    play_evenings(range(len(GAMES) + 10), (100, *(2, 3, 4, 5, 6, 7, 9, 11) * 5, 16, 37))


@pytest.mark.slow
def test_many_random_tournaments():
    play_evenings(range(1000, 1320), (*range(2, 101), *list(range(2, 13)) * 20))

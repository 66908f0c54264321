"""A tournament with no Discord and no database."""

from collections import Counter
from dataclasses import replace

from bot.game.cards import DECK
from bot.game.moves import Outside
from bot.game.setup import Setup, rules_for
from bot.game.state import HOUSE
from bot.game.tournament.engine import Move, apply
from bot.game.tournament.state import Report, Reported, Terms, Tournament
from bot.game.tournament.tables import report_of, table_for
from tests.game.felt import IDS, NAMES, Felt

HOST = 999


class Hall:
    """Entrants are 1, 2, 3 and so on, and are drawn in that order."""

    def __init__(self, entrants=0, *, game="classic", fee=100, starts_at=None, weekly=None, **terms):
        terms = Terms(rules_for(Setup(game), 250), fee, **terms)
        self.state = Tournament(7, HOST, terms, 0, 0, starts_at, weekly)
        self.now, self.paid, self.standings = 0, Counter(), ()
        self.below = lambda bound: bound - 1
        for player in range(1, entrants + 1):
            self.move("enter", player)

    def move(self, verb, player=HOUSE, wallet=5000, **fields):
        outside = Outside(self.now, {player: wallet}, lambda: DECK, self.below)
        change = apply(self.state, Move(verb, player, **fields), outside)
        self.state, self.standings = change.tournament, change.standings
        for payment in change.payments:
            self.paid[payment.player] += -payment.amount if payment.kind == "fee" else payment.amount
        return self

    def time(self, now):
        self.now = now
        return self.move("time")

    def play_round(self, stacks=None, out=None):
        """Every table reports. `out` gives a knock-out's last hand, and their stack before it."""
        for drawn in self.state.in_play:
            self.report(drawn, stacks, out)
        return self

    def report(self, drawn, stacks=None, out=None):
        lines = []
        for player in drawn.players:
            before = self.state.entrant(player).stack
            if player in (out or {}):
                lines.append(Reported(player, 0, *out[player], "knocked-out"))
            else:
                lines.append(Reported(player, (stacks or {}).get(player, before), 8, before))
        self.move("report", report=Report(drawn.id, tuple(lines), attended=True))

    @property
    def places(self):
        return {standing.entrant.player: standing.place for standing in self.standings}

    @property
    def prizes(self):
        return {standing.entrant.player: standing.prize for standing in self.standings if standing.prize}


class TournamentFelt(Felt):
    """The one table of a first round. Players sit as listed, and the last deals."""

    def __init__(self, players="ann bob cy", *, stacks=None, **terms):
        super().__init__(players)
        self.wallets = dict.fromkeys(self.wallets, 5000)
        state = Hall(len(players.split()), seats=10, **terms).move("start").state
        entrants = [replace(e, stack=(stacks or {}).get(NAMES[e.player], e.stack)) for e in state.entrants]
        self.table = table_for(replace(state, entrants=tuple(entrants)), state.tables[0], 0)

    def begin(self, absent=""):
        """The first deal, from an unshuffled deck."""
        for name in self.stacks:
            if name not in absent.split():
                self.move(name, "take-seat")
        if self.phase == "lobby":
            self.time(60)
        return self

    def reported(self, name):
        return next(line for line in report_of(self.table).players if line.player == IDS[name])

    @property
    def final(self):
        """What those who are still in have."""
        return {NAMES[line.player]: line.stack for line in report_of(self.table).players if not line.out}

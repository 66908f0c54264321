"""Random tables of every game, played to the end with every promise checked after every move."""

from collections import Counter
from contextlib import suppress
from dataclasses import replace
from random import Random
from typing import get_args

import pytest
from pydantic import TypeAdapter

from bot.game.engine import apply, seconds_allowed, wallets_needed
from bot.game.errors import Refusal
from bot.game.games import GAMES
from bot.game.moves import Move, Outside, Verb
from bot.game.proof import Deal, Proof, read_proof, verify, write_proof
from bot.game.setup import rules_for, stakes_for
from bot.game.shuffle import commitment, shuffled
from bot.game.state import HOUSE, Audit, Outcome, Table
from bot.game.steps import STEPS
from bot.game.view import view
from tests.game.chance import (
    CARD_VERBS,
    HOST_VERBS,
    SEAT_VERBS,
    move_for,
    playable_setup,
    random_move,
    with_an_end,
)
from tests.game.night_rules import NIGHT_MARKS, Steward
from tests.game.secrecy import Witness

STORED = TypeAdapter(Table)
PEOPLE = range(1, 13)
SECRET_STEPS = ("together", "count", "draw", "pass", "bid")
FURTHER = {"wins": "low", "wild": "lowest", "cap": "both", "ranking": "two-card"}
SWITCHES = ("legs", "qualifier", "last_chance", "community", "draw")


def marks_of(hand, result):
    """What a result was an instance of."""
    rules, contested = hand.rules, len(hand.staying) > 1
    yield result.outcome
    yield from (f"{option}:{value}" for option, value in FURTHER.items() if getattr(rules, option) == value)
    yield from (option for option in SWITCHES if getattr(rules, option))
    happened = {
        "low showdown": rules.wins == "low" and rules.carries_pot and contested,
        "ace-low showdown": rules.ranking == "ace-low" and contested,
        "capped win": rules.cap == "both" and result.pot > rules.limit and hand.staying,
        "qualified": rules.qualifier and result.outcome == "alone",
        "asked again": hand.last_chance,
        "leg": rules.legs and result.outcome == "point",
        "last leg": rules.legs and result.outcome == "game",
        "legs showdown": rules.legs and contested,
        "legs and house": rules.legs and result.outcome == "house",
    }
    yield from (what for what, did in happened.items() if did)


HAPPENINGS = (
    *("low showdown", "ace-low showdown", "capped win", "qualified", "asked again"),
    *("leg", "last leg", "legs showdown", "legs and house"),
)


class Wallets(dict):
    def get(self, player, default=None):
        assert player in self, "the engine looked in a wallet that it did not ask for"
        return self[player]


class Night:
    def __init__(self, rng, setup, audited, hosted=False):
        """A `hosted` night may have an end and dealer's choice, and its host uses the controls."""
        self.hosted = hosted
        self.rng, self.reached, self.now = rng, set(), 0
        stakes = stakes_for(
            with_an_end(rng, setup) if hosted else setup, ante=10, buy_in=1000, timer=45, pause=8
        )
        audit = Audit(rng.randbytes(32).hex(), lobby_id=7) if audited else None
        self.table = Table(
            1, 1, rules_for(setup), stakes, 0, audit=audit, dealers_choice=hosted and rng.random() < 0.25
        )
        self.brought = {p: stakes.ante * rng.choice((5, 6, 9, 30, 300)) + rng.randrange(3) for p in PEOPLE}
        self.ledger = Counter({("wallet", player): chips for player, chips in self.brought.items()})
        self.scored, self.finished, self.witness = Counter(), [], Witness()
        self.deals, self.steward = [], Steward(stakes)
        self.nerve = rng.choice((0.05, 0.3, 0.5, 0.8))

    def attempt(self, move):
        rng = self.rng
        wallets = Wallets({p: self.ledger["wallet", p] for p in wallets_needed(self.table, move)})
        return apply(
            self.table, move, Outside(self.now, wallets, lambda: shuffled(rng.randrange), rng.randrange)
        )

    def make(self, move):
        before = self.table
        if move.verb == "time":
            self.now += seconds_allowed(before, self.now)
        change = self.attempt(move)
        self.table = change.table
        self.check(before, move, change)

    def check(self, before, move, change):
        table = self.table
        self.reached.add(move.verb)
        if table.hand:
            self.reached.add(table.hand.rules.game)
        if table.result != before.result:
            self.reached.update(marks_of(table.hand, table.result))
        if hand := change.finished:
            self.deals.append(Deal(hand.number, len(hand.holdings), hand.deck[: hand.drawn]))
        self.reached.update(self.steward.watch(before, move, change, self.now))
        self.check_chips(change)
        self.check_cards()
        self.witness.watch(before, move, table)
        for viewer in (None, self.rng.choice(table.hand.players if table.hand else PEOPLE)):
            self.witness.check(view(table, viewer))
        if move.verb in CARD_VERBS:
            self.check_secret_choice(before, move)
        assert STORED.validate_json(STORED.dump_json(table)) == table

    def check_chips(self, change):
        table, ledger = self.table, self.ledger
        for transfer in change.transfers:
            source, target = [
                (a.kind, HOUSE if a.kind == "pot" else a.player) for a in (transfer.source, transfer.target)
            ]
            ledger[source] -= transfer.amount
            ledger[target] += transfer.amount
            assert transfer.amount > 0
            assert ledger[source] >= 0
        assert table.pot == ledger["pot", HOUSE]
        assert all(table.stack(player) == ledger["stack", player] for player in PEOPLE)
        assert len(table.seats) <= table.rules.most_seats
        for score in change.scores:
            self.scored[score.player] += score.net
            assert max(score.won, score.showdown) <= score.went_in <= score.played  # as the audit demands
        if change.finished:
            self.finished.append(change.finished.number)
        if not table.in_play:
            assert self.finished == list(range(1, table.hands_dealt + 1))
            for guest in table.guests:
                assert guest.net == ledger["wallet", guest.player] - self.brought[guest.player]
                assert self.scored[guest.player] == guest.net + table.stack(guest.player)

    def check_cards(self):
        if (hand := self.table.hand) is None:
            return
        out = [card for holding in hand.holdings for card in holding.cards] + [*hand.mystery, *hand.community]
        out += [hand.offered] if hand.offered else []
        out += [
            c for result in hand.results for line in result.lines if line.player == HOUSE for c in line.cards
        ]
        assert len(set(out)) == len(out)
        assert hand.drawn <= 52
        assert set(out) <= set(hand.deck[: hand.drawn])
        assert {len(h.cards) for h in hand.holdings} <= {hand.size, hand.size + hand.rules.late_cards}

    def check_secret_choice(self, before, move):
        """A secret choice shows others nothing but who is awaited, and a drop not even that."""
        if before.hand.step not in SECRET_STEPS or self.table.beat != before.beat:
            return
        other = self.rng.choice([None, *(p for p in before.hand.players if p != move.player)])
        was, now = view(before, other), view(self.table, other)
        if before.hand.step != "count":
            now = replace(now, hand=replace(now.hand, awaited=was.hand.awaited))
        assert now == was

    def check_verbs(self):
        """A view offers just the moves that are accepted."""
        table, rng = self.table, self.rng
        awaited = table.hand.awaited if table.hand else ()
        seen = view(table, rng.choice(awaited if awaited and rng.random() < 0.6 else PEOPLE[:6]))
        offered = seen.verbs + seen.controls + (("leave",) if table.waiter(seen.viewer) else ())
        for verb in (*CARD_VERBS, *SEAT_VERBS, "pause", "unpause"):
            move = (
                Move(verb, seen.viewer, rules=table.rules)
                if verb in ("change", "choose")
                else move_for(rng, seen, verb)
            )
            try:
                after = self.attempt(move).table
            except Refusal as refusal:
                assert verb not in offered or (verb == "top-up" and "wallet" in str(refusal))  # noqa: PT017
            else:
                repeated = verb in ("in", "out", "ready") and after == table
                assert verb in offered or repeated

    def something_happens(self):
        table, rng = self.table, self.rng
        roll = rng.random()
        if table.line and rng.random() < 0.1:
            self.the_line_moves()
        elif self.hosted and rng.random() < (0.3 if table.phase == "paused" else 0.04):
            if move := random_move(rng, view(table, rng.choice((table.host, HOUSE))), HOST_VERBS):
                with suppress(Refusal):
                    self.make(move)
        elif table.phase == "choosing" and roll > 0.4:
            with suppress(Refusal):
                self.make(move_for(rng, view(table, table.chooser), "choose"))
        elif roll < 0.03:
            with suppress(Refusal):
                self.make(Move("join", rng.choice(PEOPLE), text="Latecomer"))
        elif roll < 0.035:
            self.make(Move(rng.choice(("stop", "stop", "close", "abandon", "restored"))))
        elif roll < 0.045:
            self.make(Move(rng.choice(("resume", "posted"))))
        elif table.seats and (roll < 0.16 or (table.phase == "waiting" and roll < 0.8)):
            among = SEAT_VERBS if rng.random() < 0.4 else ("back", "top-up", "pay-in")
            if move := random_move(rng, view(table, rng.choice(table.seats).player), among):
                with suppress(Refusal):  # check_verbs says which may be
                    self.make(move)
        elif table.phase == "hand" and table.hand.awaited and roll < 0.97:
            seen = view(table, rng.choice(table.hand.awaited))
            if "in" in seen.verbs:
                self.make(move_for(rng, seen, "in" if rng.random() < self.nerve else "out"))
            else:
                self.make(random_move(rng, seen))
        else:
            self.make(Move("time"))

    def the_line_moves(self):
        waiter = self.rng.choice(self.table.line)
        if waiter.held_since is None:
            move = Move("leave", self.rng.choice((*self.table.seats, waiter)).player)
        elif self.rng.random() < 0.6:
            move = Move("join", waiter.player, text=waiter.name)
        else:
            move, self.now = Move("expire"), self.now + self.rng.choice((30, 60))
        with suppress(Refusal):
            self.make(move)

    def play(self, moves):
        for player in PEOPLE[: self.rng.choice((2, 2, 3, 3, 4, 5, 12))]:
            self.make(Move("join", player, text=f"Player {player}"))
        self.make(Move("deal", 1))
        for _ in range(moves):
            if self.table.phase != "closed":
                if self.rng.random() < 0.3:
                    self.check_verbs()
                self.something_happens()
        for _ in range(60):  # everybody walks away
            if self.table.phase != "closed":
                self.make(Move("time"))
            if self.table.line:
                self.make(Move("expire"))
        assert (self.table.phase, self.table.pot, self.table.seats) == ("closed", 0, ())
        assert sum(self.ledger["wallet", player] for player in PEOPLE) == sum(self.brought.values())
        if (audit := self.table.audit) and self.deals:
            secret, deals = audit.secret, tuple(self.deals)
            verify(read_proof(write_proof(Proof(1, 7, commitment(secret), secret, audit.cuts, deals))))


def wanted():
    """What some night must reach."""
    steps = {f"step {name}" for name in STEPS}
    outcomes = set(get_args(Outcome)) - {"killed"}  # too rare to count on
    further = [f"{option}:{value}" for option, value in FURTHER.items()]
    verbs = set(get_args(Verb)) - {"take-seat", "call-off"}  # a tournament's
    return {*GAMES, *steps, *verbs, *outcomes, *further, *SWITCHES, *HAPPENINGS, *NIGHT_MARKS}


def play_nights(first_seed, count, monkeypatch):
    """Goes on past `count` until everything has been reached. Each game's first night is audited."""
    unreached, games = wanted(), list(GAMES)
    for name, step in STEPS.items():

        def finish(play, name=name, finish=step.finish):
            unreached.discard(f"step {name}")
            finish(play)

        monkeypatch.setattr(step, "finish", finish)
    for at in range(4 * count):
        if at >= count and not unreached:
            break
        rng, (turn, game) = Random(first_seed + at), divmod(at, len(games))
        night = Night(rng, playable_setup(rng, games[game]), audited=turn % 10 == 0, hosted=turn % 2 == 1)
        try:
            night.play(moves=70)
        except Exception as error:
            error.add_note(f"seed {first_seed + at}")
            raise
        unreached -= night.reached
    assert unreached == set()


def test_random_tables_keep_every_promise(monkeypatch):
    play_nights(0, 4 * len(GAMES), monkeypatch)


@pytest.mark.slow
def test_many_more_random_tables_do_too(monkeypatch):
    play_nights(1000, 3000, monkeypatch)

"""Random tables again, read as their players read them: whatever they were told is what then happens."""

import re
from collections import Counter, defaultdict
from contextlib import suppress
from dataclasses import replace
from math import inf
from random import Random

import pytest

from bot.game import hands
from bot.game.errors import Refusal
from bot.game.games import GAMES
from bot.game.moves import Move
from bot.game.view import view
from bot.ui import panel, public
from bot.ui.rules import risk_line
from tests.game.chance import playable_setup
from tests.game.test_random_tables import Night

N = r"\*\*([+−]?[\d,]+)\*\*"
# Each thing that can be said, and the words that say it. A test below fails if one is never heard.
CLAIMS = {
    "in": r"You're \*\*In\*\*|Your In stands|You're all in",
    "out": r"You're \*\*Out\*\*|Your Out stands|you're Out until|You folded|You've folded",
    "out for good": r"out for the rest of this hand|out of this hand",
    "stake": rf"In: win {N} or lose {N}",
    "last stake": rf"In: win {N} plus {N} from each loser, or lose {N}",
    "last stake at most": rf"In: win {N} plus up to {N} from each loser, or lose up to {N}",
    "duel": rf"In: win {N} from each loser, or lose {N}",
    "duel at most": rf"In: win up to {N} from each loser, or lose up to {N}",
    "leg": r"In alone earns a leg\.|In alone scores a point",
    "last leg": rf"your last leg, and the pot of {N}",
    "no leg": r"too short to earn a leg",
    "qualifies": r"or better, which you have",
    "falls short": r"In alone, you would \*\*pay",
    "asked again": r"you'll be asked again",
    "last chance": r"Last chance!",
    "pot stays": r"The pot stays at",
    "cost": rf"losing costs {N}",
    "cost at most": rf"losing costs up to {N}",
    "risk": rf"One hand can cost you {N} play chips at most\.",
    "call": rf"Call costs {N}",
    "bet": rf"Bet costs {N}",
    "raise": rf"Raise costs {N}",
    "won": rf"(?m)^Hand \d+: you .*won {N}",
    "paid": rf"(?m)^Hand \d+: you .*paid {N}",
    "took": rf"You took {N} left in the pot",
    "finished": rf"You finished at {N}",
    "stack": rf"(?:seated with|sitting out with|You have) {N} chips|Your stack ([\d,]+)",
    "no chips": r"You're out of chips|## Out of chips",
    "next pot": rf"(?:Next pot:|The pot stays at) {N}|[Tt]he {N} left in the pot",
    "no pot": r"The pot is empty|takes the pot of|share the pot of",
    "all ante": r"Everybody antes for a new deal",
    "losers ante": r"Everybody who did not win antes",
    "dealt in": r"You're in from the next deal|If there is another deal, you're in it",
    "promised a deal": r"You're in from the next deal|You'll be dealt in",
    "not dealt in": r"[Yy]ou're sitting out|You'll sit out from",
    "not playing": r"[Yy]ou're sitting out|Press \*\*Top up\*\* to play on",
    "closing": r"The table closes|The table is closing",
    "last deal": r"The table closes after this hand|The table is closing|no more deals|Last hand!",
    "last hand": r"Last hand!",
    "last is next": r"The next hand is the last",
    "hands left": r"(\d+) more hands at most",
    "was the last": r"That was the last hand",
    "will pause": r"The table pauses before the next deal",
    "paused": r"The table is paused|## Paused",
    "picks": r"you pick the game",
    "to be removed": r"will be cashed out once the pot is empty",
}


def claims_in(text):
    """Each claim that is made, with its amounts."""
    return {
        claim: [int(amount.replace(",", "").replace("−", "-")) for amount in found.groups() if amount]
        for claim, words in CLAIMS.items()
        if (found := re.search(words, text))
    }


def moved(change, reason):
    """What each player was given or charged for this reason."""
    amounts = Counter()
    for transfer in change.transfers:
        if transfer.reason == reason:
            amounts[transfer.source.player or transfer.target.player] += transfer.amount
    return amounts


class Readers(Night):
    """Remembers what each player was told, until they do something else or it falls due."""

    def __init__(self, rng, setup, reached, hosted=False):
        super().__init__(rng, setup, audited=rng.random() < 0.1, hosted=hosted)
        self.reached = reached
        self.told = defaultdict(dict)  # by player, with None for the channel
        self.ends_by = inf  # the last hand's number, at the latest
        self.out_for_good, self.shares, self.paid_in = {}, Counter(), Counter()

    def something_happens(self):
        """Leaving, stopping and timing out are where words go wrong, so there is more of them."""
        if self.table.seats and self.rng.random() < 0.08:
            player = self.rng.choice(self.table.seats).player
            verb = self.rng.choice(("leave", "leave", "join", "join", "time", "time", "stop"))
            with suppress(Refusal):
                self.make(Move(verb, {"time": 0, "join": self.rng.randint(1, 12)}.get(verb, player)))
        elif self.hosted and self.rng.random() < 0.03:
            with suppress(Refusal):
                self.make(Move("stop", amount=self.rng.randint(1, 3)))
        else:
            super().something_happens()

    def check_verbs(self):
        """Left to the other test."""

    def check(self, before, move, change):
        self.check_chips(change)
        told = self.told[move.player] if move.player else {}
        if move.verb in ("call", "bet", "raise"):
            assert told[move.verb] == [moved(change, "bet")[move.player]]
        for claim in ("in", "out", "dealt in", "not dealt in"):
            told.pop(claim, None)
        if move.verb == "remove":  # which takes back the promise of a deal
            self.told[move.target].pop("dealt in", None)
        settled = self.table.result is not before.result
        if self.table.hand and self.table.hand.last_chance and not before.hand.last_chance:
            self.check_last_chance()
        if settled and move.verb not in ("abandon", "restored"):
            self.check_result(change)
        if self.table.hands_dealt > before.hands_dealt:
            self.check_deal(before, change)
        if settled or self.table.hands_dealt > before.hands_dealt:
            self.told.clear()
        self.shares = (Counter() if settled else self.shares) + moved(change, "share")
        self.read_channel()
        for guest in self.table.guests:
            now = self.read_panel(guest.player)
            if settled and self.table.phase == "result":
                assert now.get("won", [0]) == [moved(change, "win")[guest.player]]
                assert now.get("paid", [0]) == [moved(change, "match")[guest.player]]

    def hear(self, player, text):
        now = claims_in(text)
        self.reached.update(now)
        self.told[player].update(now)
        if "out for good" in now:
            self.out_for_good[player] = self.table.hands_dealt
        self.check_night(player, now)
        return now

    def check_night(self, player, now):
        table = self.table
        if left := now.get("hands left") or ("last is next" in now and [1]):
            self.ends_by = min(self.ends_by, table.hands_dealt + left[0])
        assert "paused" not in now or table.phase == "paused"
        assert "will pause" not in now or table.pausing
        assert "picks" not in now or (table.phase, table.chooser) == ("choosing", player)
        assert "to be removed" not in now or player in table.barred
        if "last hand" in now or "was the last" in now:
            assert table.hand.last

    def read_channel(self):
        table, pot = self.table, self.ledger["pot", 0]
        if table.phase == "closed":
            return
        screen = public.scene(view(table), 45, 0)
        now = self.hear(None, f"{screen.text}\n{screen.footer}")
        assert ("closing" in now) == bool(table.closing)
        assert ("last hand" in now) == (table.phase == "hand" and table.hand.last)
        if "no chips" in now:
            assert not any(self.ledger["stack", player] for player in table.short)
        assert ("last chance" in now) == (table.phase == "hand" and table.hand.last_chance)
        assert "pot stays" not in now or pot == table.result.pot
        if table.phase == "result" and "was the last" in now:
            assert now.get("next pot", [0]) == [table.result.next_pot]
        elif table.phase == "result":
            assert now["next pot"] == [pot] if pot else "no pot" in now and "next pot" not in now

    def read_panel(self, player):
        seen, stack = view(self.table, player), self.ledger["stack", player]
        now = self.hear(player, (panel.panel(seen) if seen.seat else panel.farewell(seen)).text)
        assert now.get("stack", [stack]) == [stack]
        assert "no chips" not in now or not stack
        assert now.get("took", [0]) == [self.shares[player]]
        assert not (self.table.closing and "promised a deal" in now)
        assert not seen.seat or ("closing" in now) == bool(self.table.closing)
        if "not playing" in now and seen.holding:
            assert seen.holding.timed_out or not stack
        if "finished" in now:
            assert now["finished"] == [self.ledger["wallet", player] - self.brought[player]]
        if seen.holding and "out" not in seen.verbs:
            try:
                self.attempt(Move("out", player))
            except Refusal as refusal:
                self.hear(player, str(refusal))
        return now

    def check_last_chance(self):
        """An Out is given back only to somebody who was told that it might be."""
        for holding in self.table.hand.holdings:
            told = self.told[holding.player]
            if holding.choice is None and told.pop("out", None) is not None:
                assert "asked again" in told

    def check_alone(self, result, told, won):
        if "qualifies" in told or "falls short" in told:
            assert (result.outcome == "unqualified") == ("falls short" in told)
        if result.outcome not in ("house", "killed"):
            assert "leg" not in told or result.outcome in ("point", "game")
            assert "no leg" not in told or result.outcome not in ("point", "game")
            assert told.get("last leg", [won]) == [won]

    def check_last_stake(self, told, player, won, paid):
        prize, from_each, most_paid = told.get("last stake") or told["last stake at most"]
        assert paid[player] <= most_paid
        assert won[player] <= prize + from_each * len(paid)
        if "last stake" in told:
            assert paid[player] in (0, most_paid)
            assert list(won) != [player] or won[player] == prize + from_each * len(paid)

    def check_result(self, change):
        result, won, paid = self.table.result, moved(change, "win"), moved(change, "match")
        rules = self.table.hand.rules
        for line in result.lines:
            player, told = line.player, self.told[line.player] | self.told[None]
            assert line.choice == "in" or "in" not in told
            assert line.choice == "out" or "out" not in told
            assert line.choice == "out" or self.out_for_good.get(player) != result.hand
            if not player or line.choice == "out" or rules.blind:
                continue
            if self.table.hand.staying == (player,):
                self.check_alone(result, told, won[player])
            if "last stake" in told or "last stake at most" in told:
                self.check_last_stake(told, player, won, paid)
                continue
            most_won, most_paid = told.get("stake") or told.get("duel") or told["duel at most"]
            assert paid[player] <= min(most_paid, *told.get("cost") or told["cost at most"])
            if paid[player] and not won[player]:
                assert told.get("cost", [paid[player]]) == [paid[player]]
                assert paid[player] == most_paid or rules.pays == "worst" or "duel at most" in told
            if rules.for_points and result.outcome == "showdown":
                assert won[player] <= most_won * len(paid)
            elif not rules.for_points:
                assert won[player] <= most_won
            if list(won) == [player] and not paid[player] and "duel at most" not in told:
                losers = len(paid) if rules.for_points else 1
                assert won[player] == most_won * losers or result.outcome == "game"
        if change.finished and (risk := self.hear(None, risk_line(rules, self.table.stakes)).get("risk")):
            assert all(-h.net - self.paid_in[h.player] <= risk[0] for h in change.finished.holdings)

    def check_deal(self, before, change):
        channel, players = self.told[None], set(self.table.hand.players)
        self.paid_in = moved(change, "pay-in")
        assert self.table.hands_dealt < self.ends_by or self.table.hand.last
        for player, told in self.told.items():
            assert "last deal" not in told
            assert player in players or "dealt in" not in told
            assert player not in players or "not dealt in" not in told
        if before.phase == "result" and before.pot and not moved(change, "share"):
            winners = {line.player for line in before.result.lines if line.won}
            expected = players if "all ante" in channel else set()
            assert set(moved(change, "ante")) == (players - winners if "losers ante" in channel else expected)


def read_nights(seeds):
    heard, games = set(), list(GAMES)
    for seed in seeds:
        rng = Random(seed)
        try:
            turn, game = divmod(seed, len(games))
            Readers(rng, playable_setup(rng, games[game]), heard, hosted=turn % 3 == 0).play(moves=50)
        except Exception as error:
            error.add_note(f"seed {seed}")
            raise
    return heard


SEEDS = range(3 * len(GAMES))


def test_what_players_were_told_is_what_happened():
    assert read_nights(SEEDS) == set(CLAIMS)


@pytest.mark.slow
def test_it_is_at_many_more_tables():
    read_nights(range(1000, 2500))


@pytest.mark.parametrize(
    ("module", "name", "truth", "lie"),
    [
        (panel, "panel", "You're **In**", "You're **Out**"),
        (panel, "panel", "or lose **", "or lose **1"),
        (panel, "panel", "In: win **", "In: win **1"),
        (panel, "panel", "paid **", "paid **1"),
        (panel, "panel", "If there is another deal, you're in it", "You're in from the next deal"),
        (panel, "panel", "Your stack is too short to earn a leg", "In alone earns a leg"),
        (panel, "panel", "you would **pay**: you don't have", "you must show it or better, which you have"),
        (panel, "panel", "you'll be asked again", "that is that"),
        (panel, "panel", "plus **", "plus **1"),
        (public, "scene", "3 more hands at most", "2 more hands at most"),
        (panel, "farewell", "at **−", "at **+"),
        (public, "scene", "costs up to", "costs"),
        (public, "scene", "takes the pot of", "watches. The pot stays at"),
        (public, "scene", "Everybody antes for a new deal.", ""),
        (hands, "_why_not", "Your In stands", "You're out for the rest of this hand"),
    ],
)
def test_a_planted_lie_is_caught(monkeypatch, module, name, truth, lie):
    honest = getattr(module, name)

    def lying(*arguments):
        said = honest(*arguments)
        if isinstance(said, str):
            return said.replace(truth, lie)
        return replace(said, text=said.text.replace(truth, lie), footer=said.footer.replace(truth, lie))

    monkeypatch.setattr(module, name, lying)
    with pytest.raises(AssertionError):
        read_nights(SEEDS)

"""Betting and side pots against a model that shares nothing with the engine, and against pokerkit."""

from collections import Counter
from random import Random

import pokerkit
import pytest

from bot.game.cards import DECK, RANKS
from tests.game.chance import CARD_VERBS
from tests.game.felt import NAMES, Felt

ANTE, BET = 10, 20


def hand_out(won, chips, players):
    for chip in range(chips):
        won[players[chip % len(players)]] += 1


class Model:
    """One round of limit betting, one chip at a time."""

    def __init__(self, stacks):
        self.players, self.stacks = list(stacks), dict(stacks)
        self.put = dict.fromkeys(stacks, 0)
        self.live, self.faced, self.wagers = list(stacks), {}, 0
        self.waiting = list(stacks)

    def turn(self):
        """Who acts, and what they may do."""
        top = max(self.put.values())
        while self.waiting and len(self.live) > 1:
            player = self.waiting[0]
            owed = top - self.put[player]
            answerable = any(self.put[p] + self.stacks[p] > top for p in self.live if p != player)
            if player in self.live and self.stacks[player] and (owed or answerable):
                verbs = {"fold", "call" if owed else "check"}
                reopened = player not in self.faced or top - self.faced[player] >= BET
                if answerable and reopened and self.wagers < 4 and self.stacks[player] > owed:
                    verbs.add("raise" if top else "bet")
                return player, verbs
            self.waiting.pop(0)
        return None

    def act(self, verb):
        player, target = self.waiting.pop(0), max(self.put.values())
        if verb == "fold":
            self.live.remove(player)
            return
        if verb in ("bet", "raise"):
            target, self.wagers, at = target + BET, self.wagers + 1, self.players.index(player)
            self.waiting = self.players[at + 1 :] + self.players[:at]
        while self.stacks[player] and self.put[player] < target:
            self.stacks[player] -= 1
            self.put[player] += 1
        self.faced[player] = self.put[player]

    def final_stacks(self, ranks, wins):
        """A player's nth chip can be won by whoever is left that put in n chips."""
        pots = Counter({tuple(self.live): ANTE * len(self.players)})
        won = Counter(self.stacks)
        for player, put in self.put.items():
            for chip in range(1, put + 1):
                if any(other != player and theirs >= chip for other, theirs in self.put.items()):
                    pots[tuple(p for p in self.live if self.put[p] >= chip)] += 1
                else:
                    won[player] += 1
        for players, chips in pots.items():
            high, low = (
                [p for p in players if ranks[p] == end(ranks[q] for q in players)] for end in (max, min)
            )
            if wins == "high-low" and high != low:
                hand_out(won, (chips + 1) // 2, high)
                hand_out(won, chips // 2, low)
            else:
                hand_out(won, chips, low if wins == "low" else high)
        return dict(won)


def bluff(rng, wins, hands, stacks):
    names = NAMES[1 : len(hands) + 1]
    felt = Felt(" ".join(names), game="blind-mans-bluff", wins=wins).deal(
        **dict(zip(names, hands, strict=True))
    )
    felt.rig(**{name: rng.choice(stacks) for name in names})
    return felt


def verbs_of(felt, name):
    return [verb for verb in felt.view(name).verbs if verb in CARD_VERBS]


def choose(rng, verbs):
    return rng.choices(verbs, [1 if verb == "fold" else 3 for verb in verbs])[0]


@pytest.mark.parametrize("wins", ["high", "low", "high-low"])
def test_betting_agrees_with_a_chip_by_chip_model(wins):
    rng = Random(wins)
    for _ in range(200):
        hands = rng.sample(DECK[:16], rng.randint(2, 7))  # few ranks, for many ties
        felt = bluff(rng, wins, hands, [*range(1, 90, 3), *[500] * 15])
        model = Model(felt.stacks)
        while turn := model.turn():
            player, verbs = turn
            assert (felt.awaited, set(verbs_of(felt, player))) == ([player], verbs)
            model.act(verb := choose(rng, sorted(verbs)))
            felt.move(player, verb)
        ranks = {name: RANKS.index(card[0]) for name, card in zip(model.players, hands, strict=True)}
        assert (felt.phase, felt.pot, felt.stacks) == ("result", 0, model.final_stacks(ranks, wins))


class OneCard(pokerkit.Lookup):
    rank_order = pokerkit.RankOrder.STANDARD

    def _add_entries(self):
        self._add_multisets(Counter({1: 1}), (True,), pokerkit.Label.HIGH_CARD)


class High(pokerkit.KuhnPokerHand):
    lookup = OneCard()


class Low(High):
    low = True


def pokerkit_table(stacks, hands, wins):
    automations = set(pokerkit.Automation) - {pokerkit.Automation.HOLE_DEALING}
    street = pokerkit.Street(False, (False,), 0, False, pokerkit.Opening.POSITION, BET, 4)
    state = pokerkit.State(
        tuple(automations),
        pokerkit.Deck.STANDARD,
        {"high": (High,), "low": (Low,), "high-low": (High, Low)}[wins],
        (street,),
        pokerkit.BettingStructure.FIXED_LIMIT,
        True,
        ANTE,
        0,
        0,
        [stack + ANTE for stack in stacks],
        len(stacks),
    )
    for card in hands:
        state.deal_hole(card)
    return state


@pytest.mark.parametrize("wins", ["high", "low", "high-low"])
def test_betting_agrees_with_pokerkit(wins):
    """Its odd chips, short raises and free folds differ, so there are no ties, odd stacks or such folds."""
    rng = Random(wins)
    for _ in range(100):
        hands = [rank + "s" for rank in rng.sample(RANKS, rng.randint(2, 6))]
        felt = bluff(rng, wins, hands, [20, 40, 60, 500, 500])
        state = pokerkit_table(list(felt.stacks.values()), hands, wins)
        while felt.phase == "hand":
            player = NAMES[state.actor_index + 1]
            verbs = verbs_of(felt, player)
            assert felt.awaited == [player]
            assert ("bet" in verbs or "raise" in verbs) == state.can_complete_bet_or_raise_to()
            verb = choose(rng, [verb for verb in verbs if verb != "fold" or "call" in verbs])
            felt.move(player, verb)
            if verb in ("bet", "raise"):
                state.complete_bet_or_raise_to()
            else:
                (state.fold if verb == "fold" else state.check_or_call)()
        assert not state.status
        assert list(felt.stacks.values()) == state.stacks

"""Slices, caps, legs and last hands against models that settle each chip of the match alone."""

from collections import Counter
from fractions import Fraction
from itertools import product
from math import inf
from random import Random

import pytest

from bot.game.cards import DECK, RANKS
from bot.game.games import GAMES
from bot.game.ranking import strength
from bot.game.slices import settle_pot
from tests.game.chance import random_move
from tests.game.felt import NAMES, Felt


def test_slices_agree_with_settling_each_chip_of_the_match_alone():
    rng = Random(1)
    for _ in range(500):
        match = rng.randint(1, 30)
        pot, house, worst_pays = rng.randint(match, 99), rng.choice((None, None, 1, 2)), rng.random() < 0.3
        covers = {player: min(match, rng.randint(1, 40)) for player in range(rng.randint(1, 6))}
        ranks = {player: rng.randrange(4) for player in covers}
        paid, fair, stays = Counter(), Counter(), Fraction(pot)
        for chip in range(1, max(covers.values()) + 1):
            players = [player for player in covers if covers[player] >= chip]
            top, bottom = max(ranks[p] for p in players), min(ranks[p] for p in players)
            winners = [player for player in players if ranks[player] == top >= (house or 0)]
            paid.update(
                p for p in players if p not in winners and not (worst_pays and winners and ranks[p] > bottom)
            )
            fair.update({player: Fraction(pot, match * len(winners)) for player in winners})
            stays -= Fraction(pot, match) * bool(winners)
        settled = settle_pot(pot, match, covers, ranks, house=house, worst_pays=worst_pays)
        assert settled.paid == paid
        assert abs(pot - settled.won.total() - stays) < 1
        assert all(
            abs(settled.won[player] - fair[player]) < 1 + len(set(covers.values())) for player in covers
        )


def settled_chip_by_chip(rules, pot, stacks, ranks, house, last=False, free=False):
    """Each player's exact gain, and what is then in the pot. `ranks` holds those who contest it."""
    match = min(pot, rules.limit, sorted(stacks.values())[-2])
    prize = 0 if rules.legs else min(pot, rules.limit) if rules.cap == "both" and not last else pot
    gains = Counter()
    for chip in range(1, match + 1):
        players = [player for player in ranks if stacks[player] >= chip]
        winners = [p for p in players if ranks[p] == max(ranks[q] for q in players) >= house]
        losers = [p for p in players if p not in winners and not free]
        if winners and rules.pays == "worst":
            losers = [p for p in losers if ranks[p] == min(ranks[q] for q in losers)]
        gains.subtract(losers)
        taken = Fraction(prize, match) + (len(losers) if rules.legs or last else 0)
        gains.update({winner: taken / len(winners) for winner in winners})
    return gains, pot - gains.total()


@pytest.mark.parametrize(("cap", "legs"), [("losses", None), ("both", None), ("losses", 3)])
def test_a_table_settles_as_if_each_chip_of_the_match_were_played_alone(cap, legs):
    """Chips come in twelves, and pots in whole matches, so that nothing is rounded."""
    rng, names = Random(f"{cap} {legs}"), NAMES[1:5]
    for _ in range(150):
        options = {
            "cap": cap,
            "legs": legs,
            "limit": rng.choice((48, 96)),
            "pays": rng.choice(("losers", "worst")),
            "house": rng.choice(("none", "ghost")),
            "wins": rng.choice(("high", "low")),
        }
        ghost, *dealt = rng.sample(DECK[:12], 5)  # few ranks, for many ties
        hands = dict(zip(names, dealt, strict=True))
        felt = Felt(" ".join(names), cards=1, reante="when-empty", **options).deal(ghost, **hands)
        stacks = dict(zip(names, rng.sample([12, 24, 48, 48, 480, 480, 480], 4), strict=True))
        pot, sign = 48 * rng.choice((1, 2, 4, 6)), -1 if options["wins"] == "low" else 1
        ranks = {name: sign * RANKS.index(hands[name][0]) for name in rng.sample(names, rng.randint(1, 4))}
        house = sign * RANKS.index(ghost[0]) if options["house"] == "ghost" else -inf
        felt.rig(pot, **stacks)
        felt.only(" ".join(ranks))
        gains, left = settled_chip_by_chip(felt.table.rules, pot, stacks, ranks, house)
        assert (felt.stacks, felt.pot) == ({name: stacks[name] + gains[name] for name in names}, left)


def last_hand(rng, game, house):
    """Four players, dealt a shuffled last hand and brought to its declaration."""
    felt = Felt("ann bob cy di", game=game, house=house, limit=96, hands=1)
    felt.move("ann", "deal", deck=tuple(rng.sample(DECK, len(DECK))))
    while "in" not in (seen := felt.view(name := felt.awaited[0])).verbs:
        move = random_move(rng, seen)
        felt.move(name, move.verb, " ".join(move.cards), amount=min(move.amount, 10))
    return felt


def ranks_at_the_end(felt, staying):
    """Of the hands that contest the pot: those who are in and not killed, or else everybody."""
    hand, rules = felt.table.hand, felt.table.rules
    hands = {NAMES[h.player]: h.cards for h in hand.holdings if h.choice == "in" or not staying}
    if staying and (rules.house == "ghost" or (rules.house == "deck" and len(staying) == 1)):
        hands["house"] = hand.deck[hand.drawn - len(hands[staying[0]]) : hand.drawn]
    sign = -1 if rules.wins == "low" else 1
    return {
        name: sign * strength(cards + hand.community, rules.ranking, rules.wild)
        for name, cards in hands.items()
        if rules.game != "bloody-sevens" or all(card[0] != "7" for card in cards[2:])
    }


@pytest.mark.parametrize("game", [game for game in GAMES if "house" in GAMES[game].takes])
def test_a_last_hand_settles_chip_by_chip_and_leaves_nothing_on_the_table(game):
    rng = Random(game)
    for house, count in product(("none", "ghost", "deck"), range(5)):
        felt = last_hand(rng, game, "none" if game == "pair-or-better" else house)
        stacks = dict(zip(felt.stacks, rng.sample([12, 24, 48, 480, 480], 4), strict=True))
        pot, staying, rules = 48 * rng.choice((1, 2, 4)), rng.sample(list(stacks), count), felt.table.rules
        felt.rig(pot, **stacks)
        while felt.phase == "hand":
            felt.only(" ".join(staying))
            if felt.phase == "hand" and rules.declare == "drop":
                felt.time()
        ranks = ranks_at_the_end(felt, staying)
        to_beat = ranks.pop("house", -inf)
        if rules.qualifier and count == 1 and ranks[staying[0]] < strength(("2s", "2h", "3d"), rules.ranking):
            to_beat = inf
        gains, left = settled_chip_by_chip(rules, pot, stacks, ranks, to_beat, last=True, free=not staying)
        sharing = [name for name in stacks if felt.seat(name).points] or list(stacks)
        gains.update(dict.fromkeys(sharing, Fraction(left, len(sharing))))
        assert (felt.stacks, felt.pot) == ({name: stacks[name] + gains[name] for name in stacks}, 0)

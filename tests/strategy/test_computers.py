import random
from collections import Counter
from dataclasses import replace
from itertools import combinations

import pytest

from bot.game.cards import DECK, RANKS
from bot.game.errors import Refusal
from bot.game.games import GAMES
from bot.game.ranking import strength
from bot.game.rules import Stakes
from bot.game.setup import Setup, rules_for
from bot.game.slices import settle_pot
from bot.strategy.coach import advise
from bot.strategy.computers import CHARACTERS, lineup
from bot.strategy.odds import odds
from bot.strategy.simulate import computer, contest
from tests.game.chance import playable_setup
from tests.game.felt import NAMES
from tests.strategy.opponents import TWO_CARD_HANDS, at_random
from tests.strategy.practice import Practice

FOUR = "ann bob cy di"


def plays(table, name="ann", character="sound"):
    """Every strength of two cards that this seat would be in with, weakest first."""
    return [hand for hand in TWO_CARD_HANDS if table.choice(name, character, holding=hand).verb == "in"]


def weakest(table, name="ann"):
    return "".join(card[0] for card in plays(table, name)[0])


@pytest.mark.parametrize(
    ("game", "cut_offs"),
    [("classic", "J7 K4 A2 A4 A7 A9 AT AJ AQ"), ("weenie", "T2 Q4 K3 KT A2 A3 A5 A7 A8")],
)
def test_sound_cut_offs_for_two_to_ten_players(game, cut_offs):
    for players, cut_off in enumerate(cut_offs.split(), 2):
        table = Practice(" ".join(NAMES[1 : players + 1]), game=game).deal()
        bar = TWO_CARD_HANDS.index((f"{cut_off[0]}s", f"{cut_off[1]}h"))
        assert plays(table) == TWO_CARD_HANDS[bar:], players


def test_no_fixed_cut_off_beats_the_sound_player_heads_up():
    """Over every deal. Heads-up, a pot that is not taken stays the same size, so one hand tells it all."""
    sound = {strength(hand, "plain") for hand in plays(Practice("ann bob").deal())}
    hands = {hand: strength(hand, "plain") for hand in combinations(DECK, 2)}
    ways = Counter(hands.values())

    def result(mine, theirs, staying):
        covers = {player: 2 for player, stays in enumerate((staying, theirs in sound)) if stays}
        settled = settle_pot(2, 2, covers, {0: mine, 1: theirs})
        return (settled.won[0] - settled.paid[0]) - (settled.won[1] - settled.paid[1])

    totals = {}
    for own in TWO_CARD_HANDS:
        value = strength(own, "plain")
        rivals = Counter(theirs for hand, theirs in hands.items() if set(own).isdisjoint(hand))
        for staying in (True, False):
            total = sum(result(value, theirs, staying) * count for theirs, count in rivals.items())
            totals[value, staying] = total * ways[value]
    results = {bar: sum(totals[value, value >= bar] for value in ways) for bar in [*ways, max(ways) + 1]}
    assert max(results.values()) == results[min(sound)] == 0
    assert min(results.values()) < 0


def test_characters_differ_in_nerve():
    table = Practice(FOUR).deal()
    timid, sound, learner, reckless = (
        len(plays(table, character=each)) for each in ("timid", "sound", "learner", "reckless")
    )
    assert timid < sound == learner < reckless


def test_a_limit_loosens_play_and_a_house_hand_tightens_it():
    limited = Practice(FOUR, limit=100).deal()
    limited.rig(pot=700)
    # It risks 1 to win 7, so a hand must be unbeaten one time in 8.
    chances = {hand: odds(hand, 4, limited.table.rules) for hand in TWO_CARD_HANDS}
    assert plays(limited) == [hand for hand, found in chances.items() if found.win + found.tie >= 1 / 8]
    assert weakest(Practice(FOUR, game="ghost").deal()) == "A4"  # as with five players


def test_short_stacks_count():
    table = Practice(FOUR).deal()
    table.rig(pot=400, ann=20)
    assert weakest(table) == "A2"  # a twentieth of the pot, for a twentieth of the match
    table.rig(ann=1000, cy=20, di=20)
    assert weakest(table)[0] in "JQ"  # most of the pot is between Ann and Bob


def test_earlier_declarations_count():
    def last_word(script, **options):
        table = Practice(FOUR, game="in-turn", **options).deal()
        table.play(script)
        return len(plays(table, "di"))

    assert last_word("ann out, bob out, cy out") == len(TWO_CARD_HANDS)
    two_in = last_word("ann in, bob in, cy out")
    assert two_in < last_word("ann in, bob out, cy out") < last_word("ann out, bob out, cy in")
    assert last_word("ann in, bob in, cy out", pays="worst") > two_in


def test_repeated_all_outs_count():
    table, played = Practice(FOUR, game="hold-your-guts").deal(), []
    for _ in range(4):
        played.append(len(plays(table)))
        table.only("")
        table.time()
    assert played == sorted(set(played))


def test_cards_still_to_come_count():
    table = Practice(FOUR, game="bloody-sevens").deal(ann="7s 2h", bob="9s 2d")
    assert [table.choice(name).verb for name in ("ann", "bob")] == ["in", "out"]


def test_a_third_point_is_worth_a_risk():
    table = Practice(FOUR, game="three-five-seven").deal(ann="Ks Kh 2d")
    table.rig(pot=200)
    assert table.choice("ann").verb == "out"
    seats = table.table.seats
    table.table = replace(table.table, seats=(replace(seats[0], points=2), *seats[1:]))
    assert table.choice("ann").verb == "in"


@pytest.mark.parametrize(("bob", "verb"), [("Ks Kh Kd", "out"), ("9s 6h 2d", "in")])
def test_cards_seen_in_an_earlier_round_count(bob, verb):
    table = Practice("ann bob", game="three-five-seven").deal(ann="Qs Qh 4d", bob=bob, then="2c 8c 7d Jc")
    table.only("ann bob")
    table.time()
    assert table.choice("ann").verb == verb


@pytest.mark.parametrize(("passed", "verb"), [("As Ah", "out"), ("3s 2h", "in")])
def test_cards_given_away_count(passed, verb):
    table = Practice("ann bob", game="pass-your-guts", pass_cards=2).deal(ann=passed, bob="9d 8c")
    table.only("")
    table.time()
    table.play(f"ann pick {passed}, bob pick 9d 8c")
    assert table.choice("ann").verb == verb


@pytest.mark.parametrize(("script", "verb"), [("bob pass", "in"), ("bob pick 3c, ann pass", "out")])
def test_cards_taken_in_the_folly_count(script, verb):
    table = Practice("ann bob", game="buddhas-folly")
    table.deal(ann="9s 9h 8d 4c 2s", bob="Ks Jd 6h 5c 3c", then="Kh")
    table.play(f"ann pass, {script}")
    assert table.choice("ann").verb == verb


@pytest.mark.parametrize(("offered", "given"), [("9d", ("2s",)), ("Kd", ())])
def test_the_folly_card_is_taken_only_when_it_helps(offered, given):
    kicker = Practice(FOUR, game="buddhas-folly").deal(ann="Ah Jd Tc 8d 6c", then="Ks")
    assert kicker.choice("ann").verb == "pass"
    table = Practice(FOUR, game="buddhas-folly").deal(ann="9s 9h 8d 4c 2s", then=offered)
    assert table.choice("ann").cards == given


@pytest.mark.parametrize(
    ("held", "wild", "given"),
    [
        ("9s 9h Kd 4c 2s", None, "Kd 4c 2s"),
        ("9s 9h Kd Kc 2s", None, "2s"),
        ("9s 9h 9d Kc Ks", None, ""),
        ("9s 8h 7d 6c 5s", None, ""),
        ("Ks 9s 7s 2s Ah", None, "Ah"),
        ("9s 8h 7d 6c Ks", None, "Ks"),
        ("As Qh 9d 6c 3s", None, "9d 6c 3s"),
        ("2s Ah 9d 6c 4s", "2", "9d 6c 4s"),
        ("2s 9h 9d 6c 6s", "2", ""),
        ("2s 2h 2d 2c 5s", "2", ""),
    ],
)
def test_draws(held, wild, given):
    table = Practice(FOUR, game="five-card-draw", wild=wild).deal(ann=held)
    assert table.choice("ann").cards == tuple(given.split())


def test_a_pass_keeps_pairs_and_wild_cards():
    table = Practice(FOUR, game="pass-your-guts", cards=3, wild="2").deal(ann="4s 4h Kd", bob="2s 9h Qd")
    table.only("")
    table.time()
    assert [table.choice(name).cards for name in ("ann", "bob")] == [("Kd",), ("9h",)]


def test_a_weak_hand_bids_for_a_fresh_hand_but_not_for_a_cast_off():
    table = Practice(FOUR, game="auction").deal(ann="7s 2h", bob="Ks Kh", cy="8s 3h")
    table.rig(pot=400)
    bid = table.choice("ann")
    assert bid.verb == "bid"
    assert 10 < bid.amount < 200
    assert table.choice("bob").verb == "pass"
    table.move("ann", "bid", amount=bid.amount)
    table.play("bob pass, cy pass, di pass")
    assert table.choice("cy").verb == "pass"


@pytest.mark.parametrize(("wins", "bob", "verb"), [("high", "3s", "bet"), ("high", "Ks", "check"),
                                                   ("low", "3s", "check"), ("low", "Ks", "bet")])  # fmt: skip
def test_bluff_bets_on_the_cards_in_sight(wins, bob, verb):
    assert Practice("ann bob", game="blind-mans-bluff", wins=wins).deal(bob=bob).choice("ann").verb == verb


def test_bluff_reads_its_own_card_from_the_bets():
    def hope(script):
        table = Practice("ann bob cy", game="blind-mans-bluff").deal(ann="8s", bob="7h")
        table.play(script)
        return int(advise(table.view("cy")).reason.split("%")[0].split()[-1])

    assert hope("ann bet, bob raise") + 20 < hope("ann check, bob check")


@pytest.mark.parametrize(
    ("habit", "holding", "verb"), [("out", "5s 2h", "in"), ("in", "Ts 9h", "in"), ("in", "5s 2h", "out")]
)
def test_the_learner_answers_habits(habit, holding, verb):
    table = Practice("ann bob", limit=20)
    for rank in RANKS[1:] * 2:
        table.deal(bob=f"{rank}c 2d").declare(ann="out", bob=habit)
    table.deal(ann=holding)
    assert (table.choice("ann", "sound").verb, table.choice("ann", "learner").verb) == ("out", verb)


def test_the_learner_learns_nothing_from_hidden_cards():
    def habits(bob, cy):
        table = Practice().deal(ann="As Ah", bob=bob, cy=cy)
        table.only("ann bob")
        return table.notebook.habits

    assert habits("9s 4h", "Ks Kh") == habits("9s 4h", "3s 2h") != habits("Qs Qh", "3s 2h")


@pytest.mark.parametrize("game", GAMES)
def test_every_move_is_legal_under_any_house_rules(game):
    """The engine refuses an illegal move. Small buy-ins bring short stacks."""
    rng = random.Random(game)

    def coached(view, notebook, _):
        advice = advise(view)
        assert "\n" not in advice.reason
        assert len(advice.reason) < 110
        return advice.move

    cast = [*map(computer, CHARACTERS), coached, at_random]
    for seed in range(3):
        setup = playable_setup(rng, game)
        rules, stakes = rules_for(setup), Stakes(setup.ante, setup.buy_in, 45, 0)
        players = [("", rng.choice(cast)) for _ in range(rng.choice((2, 3, rules.most_seats)))]
        report = contest(rules, players, 6, seed, stakes=stakes, follows=True)
        assert sum(seat.per_hand for seat in report.seats) == pytest.approx(0)


def test_a_lineup_has_every_character_and_no_name_twice():
    assert dict(lineup(4)) == CHARACTERS
    assert len({name for _, name in lineup(9)}) == 9
    for count in (0, 10):
        with pytest.raises(Refusal, match="1 to 9"):
            lineup(count)


def test_no_bluff_is_raised_into_somebody_who_has_already_bet():
    reasons = []

    def coached(seen, notebook, rng):
        advice = advise(seen)
        reasons.extend([advice.reason] * (advice.move.verb == "raise"))
        return advice.move

    rules = rules_for(Setup("blind-mans-bluff", wins="high-low"))
    contest(rules, [("coached", coached)] * 4, 60, 1)
    assert reasons
    assert not any("drive them out" in reason for reason in reasons)

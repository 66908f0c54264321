"""How the computers and the coach play the further house rules."""

import random
from collections import Counter
from dataclasses import replace

import pytest

from bot.game.setup import Setup, rules_for
from bot.game.slices import settle_pot
from bot.strategy.coach import advise, review
from bot.strategy.spot import Range, gain, opening_spot, sound_cut, spot_of
from bot.ui.coaching import review_text
from tests.game.felt import IDS
from tests.strategy.practice import Practice
from tests.strategy.test_computers import FOUR, plays, weakest


def advice(table, name="ann"):
    found = advise(table.view(name))
    return found.move.verb, found.reason


def with_legs(table, **legs):
    points = {IDS[name]: count for name, count in legs.items()}
    seats = tuple(replace(seat, points=points.get(seat.player, 0)) for seat in table.table.seats)
    table.table = replace(table.table, seats=seats)
    return table


def cut(table, name="ann"):
    return sound_cut(spot_of(table.view(name), IDS[name]))


@pytest.mark.parametrize(
    ("options", "good", "bad"),
    [
        ({"game": "low-guts"}, "As 2h", "Ks Kh"),
        ({"wins": "low"}, "3s 2h", "As 2d"),
        ({"ranking": "ace-low"}, "Ks Qh", "As Jh"),
        ({"ranking": "ace-low", "cards": 1}, "Ks", "As"),
        ({"ranking": "two-card"}, "6s 5s", "As Qh"),
        ({"ranking": "two-card", "wins": "low"}, "5s 2h", "5d 2d"),
        ({"game": "low-card-wild"}, "Ks Qs 2h", "Kc 8h 2d"),
    ],
)
def test_a_hand_is_judged_by_the_ranking_in_force(options, good, bad):
    table = Practice(FOUR, **options).deal(ann=good, bob=bad)
    assert (advice(table)[0], advice(table, "bob")[0]) == ("in", "out")
    assert advice(table)[1].startswith("Low wins.") == (table.table.rules.wins == "low")


@pytest.mark.parametrize(
    ("held", "community", "verb"),
    [("9s 4h", "9d", "in"), ("9s 4h", "Kd", "out"), ("8s 3s", "Ks", "in"), ("5s 4h", "Kd Kc", "out")],
)
def test_community_cards_belong_to_every_hand(held, community, verb):
    table = Practice(FOUR, community=len(community.split())).deal(ann=held, then=community)
    assert advice(table)[0] == verb


def test_the_review_shows_the_community_card_of_a_mistake():
    table = Practice(FOUR, game="community").deal(ann="9s 9h", then="9d")
    table.only("bob")
    assert "+ " in review_text(review(table.notebook, IDS["ann"], 0)).splitlines()[-1]


def test_a_cap_on_winnings_takes_away_the_odds_that_a_limit_gives():
    capped, limited = (Practice(FOUR, limit=100, cap=cap).deal() for cap in ("both", "losses"))
    for table in (capped, limited):
        table.rig(pot=700)
    assert weakest(capped) == "A2" != weakest(limited)
    assert "less than the pot" in advice(limited)[1]
    assert "less than the pot" not in advice(capped)[1]


def test_a_hand_that_misses_the_qualifier_is_out_however_good():
    table = Practice("ann bob", qualifier="ace").deal(ann="Ks Qh", bob="As 2h")
    assert weakest(table) == "A2"
    assert advice(table) == ("out", "It misses the qualifier, so if nobody else is in, you pay.")
    assert advice(table, "bob") == ("in", "It meets the qualifier, and that is enough here.")


def test_a_showdown_needs_no_qualifier():
    def last_word(script):
        table = Practice("ann bob", qualifier="king", declare="turn", limit=5).deal(bob="Qs Jh")
        table.rig(pot=1000)
        table.play(script)
        return advice(table, "bob")[1]

    assert "misses the qualifier" in last_word("ann out")
    assert "1 already in" in last_word("ann in")


def test_a_community_card_can_meet_the_qualifier():
    table = Practice("ann bob", qualifier="ace", community=1).deal(ann="Ks Qh", then="Ad")
    assert advice(table)[0] == "in"
    assert spot_of(table.view("ann"), IDS["ann"]).unqualified == 0


def test_a_last_chance_stops_the_dealer_stealing_and_loosens_the_second_answer():
    table = Practice(FOUR, game="last-chance").deal(ann="Qs 9h", di="3s 2h")
    assert advice(table)[0] == "out"
    table.play("ann out, bob out, cy out")
    assert advice(table, "di")[0] == "out"
    assert "the others getting a last chance" in advice(table, "di")[1]
    table.play("di in")
    assert advice(table)[0] == "in"
    assert "only the dealer in" in advice(table)[1]
    assert 0 < len(plays(table)) < 91
    table.play("ann in")
    assert "2 already in" in advice(table, "bob")[1]


def test_a_leader_plays_for_the_last_leg_and_the_others_block():
    def table(**legs):
        dealt = Practice(FOUR, game="legs", limit=100).deal()
        dealt.rig(pot=600)
        return with_legs(dealt, **legs)

    level, led = table(), table(ann=2)
    assert cut(led) < cut(level) / 2
    assert cut(led) < cut(led, "bob")
    assert "a rival one leg from the pot" in advice(led, "bob")[1]
    assert "the legs as they stand" in advice(level, "bob")[1]


def test_the_last_to_speak_blocks_a_last_leg_with_a_hand_that_would_let_a_first_go():
    def last_word(**legs):
        table = Practice("ann bob", legs=3, declare="turn", limit=20, reante="when-empty").deal(bob="5s 3h")
        table.rig(pot=60)
        with_legs(table, **legs).play("ann in")
        return advice(table, "bob")[0]

    assert (last_word(ann=2, bob=2), last_word()) == ("in", "out")


def test_a_leg_is_worth_less_the_more_it_takes_to_win():
    def spot(legs):
        rules = rules_for(Setup(legs=legs, reante="when-empty"))
        return replace(opening_spot(rules, 4, 10), points=(1, 1, 1, 1))

    assert sound_cut(spot(2)) < sound_cut(spot(5))


@pytest.mark.parametrize("options", [{}, {"pays": "worst"}, {"house": "ghost"}], ids=str)
@pytest.mark.parametrize("rank", [0.3, 0.9])
def test_the_gain_in_a_showdown_for_legs_is_what_the_engine_pays(options, rank):
    """A leader two legs ahead in the last deal has nothing to win or lose but the showdown."""
    rules, rng = rules_for(Setup(legs=5, **options)), random.Random(0)
    spot = replace(opening_spot(rules, 3, 10), points=(2, 0, 0), last=True)
    nets = Counter()
    for _ in range(4000):
        values = {0: rank} | {seat: value for seat in (1, 2) if (value := rng.random()) > 0.5}
        house = rng.random() if rules.house == "ghost" else None
        how = {"house": house, "worst_pays": rules.pays == "worst", "pay_winners": True}
        settled = settle_pot(0, 30, dict.fromkeys(values, 30), values, **how)
        into_pot = settled.paid[0] if not settled.won else 0
        nets[settled.won[0] - settled.paid[0] + into_pot / 3] += 1
    mean = sum(net * count for net, count in nets.items()) / nets.total()
    assert gain(spot, rank, [Range(0.5, 0.5)] * 3) == pytest.approx(mean, abs=2)


@pytest.mark.parametrize("last", [False, True])
def test_a_hand_that_is_in_alone_cannot_be_killed(last):
    def alone(game):
        return gain(replace(opening_spot(rules_for(Setup(game)), 3, 10), last=last), 0.5, [Range(1, 0)] * 3)

    assert alone("bloody-sevens") == alone("classic") > 0


@pytest.mark.parametrize(
    ("options", "held", "community", "given"),
    [
        ({"game": "three-card-draw"}, "9s 9h Kd", "", "Kd"),
        ({"game": "three-card-draw"}, "7s 6h 5d", "", ""),
        ({"game": "three-card-draw"}, "Js 8s 2s", "", ""),
        ({"game": "three-card-draw"}, "Ks 7h 6h", "", "Ks"),
        ({"game": "three-card-draw"}, "As 8h 3d", "", "8h 3d"),
        ({"game": "three-card-draw", "wild": "lowest"}, "Ks 8h 2d", "", "8h"),
        ({"cards": 1, "draw": 1}, "5s", "", "5s"),
        ({"cards": 1, "draw": 1}, "As", "", ""),
        ({"draw": 2}, "As Kh", "", ""),
        ({"draw": 1}, "As 3h", "", "3h"),
        ({"game": "five-card-draw", "draw": 1}, "9s 9h Kd 4c 2s", "", "2s"),
        ({"game": "community", "draw": 1}, "9s 4h", "4d", "9s"),
        ({"game": "low-guts", "draw": 1}, "As Kh", "", "Kh"),
        ({"game": "low-guts", "draw": 2}, "As 3h", "", ""),
        ({"wins": "low", "draw": 1}, "As 3h", "", "As"),
        ({"wins": "low", "draw": 2, "cards": 3}, "4s 3h 2d", "", "4s"),
        ({"game": "low-guts", "draw": 1, "community": 1}, "5s 2h", "2d", "2h"),
        ({"game": "low-guts", "draw": 3, "cards": 5}, "Ks Qh 4d 4c As", "", "Ks Qh 4d"),
    ],
)
def test_draws(options, held, community, given):
    table = Practice(FOUR, **options).deal(ann=held, then=community)
    ranks = [sorted(card[0] for card in cards) for cards in (table.choice("ann").cards, given.split())]
    assert ranks[0] == ranks[1]


@pytest.mark.parametrize(
    ("held", "reason"),
    [
        ("As Kh", "Keep what makes a low hand"),
        ("Ks Qh", "Nothing here"),
        ("As 2h", "A draw would gain nothing"),
    ],
)
def test_a_low_draw_is_explained_as_one(held, reason):
    assert advice(Practice(FOUR, game="low-guts", draw=2).deal(ann=held))[1].startswith(reason)


def test_a_pass_and_a_take_reckon_with_the_community_card():
    table = Practice(FOUR, game="pass-your-guts", community=1).deal(ann="As 4h", then="4d")
    table.only("")
    table.time()
    assert table.choice("ann").cards == ("As",)
    folly = Practice(FOUR, game="buddhas-folly", community=1).deal(ann="Ks Jh 9d 4c 2s", then="Kd Kc")
    assert "three kings" in advice(folly)[1]

import re

import pytest

from bot.game.rules import Rules
from bot.game.setup import Setup, rules_for
from bot.strategy.simulate import simulate


def test_the_report_has_the_simulations_own_figures(guts):
    text = guts("simulate", "--characters", "Sound, reckless", "--hands", 200, "--seed", 5, "--limit", 0).text
    report = simulate(Rules(), ["sound", "reckless"], 200, 5)
    for seat in report.seats:
        low, high = seat.per_hand - seat.margin, seat.per_hand + seat.margin
        assert f"{seat.character} {seat.in_rate:.0%} {seat.per_hand:+.3f} {low:+.3f} to {high:+.3f}" in text
    assert f"in every hand {report.pots.largest:g} {report.pots.largest * 10:g}" in text
    assert f"A limit of {report.pots.p99 * 10:g} would leave 99" in text


def test_the_stakes_come_from_the_settings(guts, monkeypatch):
    monkeypatch.setenv("GUTS_TABLE__ANTE", "4")
    text = guts("simulate", "--hands", 1, "--players", 3).text
    assert "Ante 4, buy-in 400, limit 100." in text
    assert re.findall(r"(\d) sound .*?too few hands", text) == ["1", "2", "3"]


def test_every_house_rule_reaches_the_table(guts, monkeypatch):
    seen = []
    monkeypatch.setattr(
        "bot.strategy.simulate.simulate",
        lambda rules, *args, stakes: seen.append(rules) or simulate(Rules(), ["sound"] * 2, 1, 1),
    )
    rules = {"cards": 3, "ranking": "trips-high", "declare": "turn", "reante": "always", "pays": "worst"}
    rules |= {"house": "ghost", "nobody_in": "pass", "pass_cards": 2, "limit": 70}
    guts(
        "simulate", "--wild", "10", *(f"--{name.replace('_', '-')}={value}" for name, value in rules.items())
    )
    assert [seen[0].wild, *(getattr(seen[0], name) for name in rules)] == ["T", *rules.values()]


def test_the_further_rules_reach_the_table(guts, monkeypatch):
    seen = []
    monkeypatch.setattr(
        "bot.strategy.simulate.simulate",
        lambda rules, *args, stakes: seen.append(rules) or simulate(Rules(), ["sound"] * 2, 1, 1),
    )
    guts("simulate", "--legs=4", "--qualifier=ace", "--last-chance", "--community=1", "--draw=2", "--wild=j")
    guts("simulate", "--cards=3", "--wild=Lowest", "--cap=both")
    assert seen == [
        rules_for(Setup(legs=4, qualifier="ace", last_chance=True, community=1, draw=2, wild="J"), 250),
        rules_for(Setup(cards=3, wild="lowest", cap="both"), 250),
    ]


def test_a_game_goes_by_any_of_its_names(guts):
    done = guts("simulate", "--game", "indian poker", "--wins", "low", "--hands", 3)
    assert (done.status, "Blind Man's Bluff" in done.text, "takes no limit" in done.text) == (0, True, True)


@pytest.mark.parametrize(
    ("argv", "words"),
    [
        ("--game clasic", "Did you mean classic?"),
        ("--pass-cards 2", "--pass-cards only applies with --nobody-in pass"),
        ("--characters brave", "The characters are sound,"),
        ("--characters sound,timid,learner --players 2", "names 3 players"),
        ("--players 99999999999", "2 to 10 players"),
        ("--hands 0", "from 1 to 1,000,000 hands"),
        ("--cards 9", "--cards must be from 1 to 5"),
        ("--ante 100 --buy-in 20", "--buy-in must be at least 5 antes: 500 with an --ante of 100"),
        ("--ranking three-card --cards 2", "--cards 2 deals 2. Change --ranking or --cards."),
        ("--game auction --draw 1", "--game auction can't be played with --draw"),
        ("--legs 3 --cap both", "--cap both clashes with --legs 3"),
        ("--last-chance --declare drop", "--last-chance clashes with --declare drop"),
        ("--wild joker", "--wild must be a rank"),
    ],
)
def test_refusals(guts, argv, words):
    done = guts("simulate", *argv.split())
    assert (done.status, words in done.err) == (2, True)

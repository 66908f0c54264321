import random
from math import inf

import pytest

from bot.game.errors import Refusal
from bot.game.rules import Rules
from bot.strategy.simulate import MOST_HANDS, contest, interval, simulate
from tests.strategy.opponents import in_from

CAST = ["sound", "timid", "reckless", "learner"]
ALWAYS_IN = in_from("3s", "2h")


def test_a_seeded_run_repeats_and_its_books_balance():
    done = []
    report = simulate(Rules(limit=250), CAST, 90, 1, done.append)
    assert report == simulate(Rules(limit=250), CAST, 90, 1) != simulate(Rules(limit=250), CAST, 90, 2)
    assert done == list(range(1, 91))
    assert [seat.character for seat in report.seats] == CAST
    assert sum(seat.per_hand for seat in report.seats) == pytest.approx(0)
    sound, timid, reckless, _ = (seat.in_rate for seat in report.seats)
    assert timid < sound < reckless


def test_pot_sizes_and_how_often_the_limit_binds():
    # Two of three pay the match, so pots run 3, 6, 10, 10… antes.
    report = contest(Rules(cards=5, ranking="poker", limit=50), [("", ALWAYS_IN)] * 3, 20, 0)
    assert (report.pots.median, report.pots.largest, report.pots.limited) == (10, 10, 19 / 20)
    assert [seat.in_rate for seat in report.seats] == [1, 1, 1]
    assert report.seats[0].margin == inf  # one pot is one observation


def test_the_interval_covers_the_truth_when_hands_of_a_sitting_go_together():
    rng = random.Random(0)

    def covers(count):
        lengths = [rng.randint(40, 60) for _ in range(count)]
        mean, margin = interval([(rng.gauss(0, 1) * length, length) for length in lengths])
        return abs(mean) < margin

    for count in (2, 5, 40):
        assert 0.93 < sum(covers(count) for _ in range(1000)) / 1000 < 0.97


def test_the_learner_robs_the_timid():
    def result(character):
        return simulate(Rules(limit=250), [character, "timid", "timid", "timid"], 400, 1).seats[0].per_hand

    assert result("learner") > result("sound") + 0.3


@pytest.mark.parametrize(
    ("characters", "hands", "message"),
    [
        (CAST, 0, "1 to 1,000,000"),
        (CAST, MOST_HANDS + 1, "1 to 1,000,000"),
        (["sound"], 10, "2 to 10"),
        (["sound"] * 11, 10, "2 to 10"),
        (["sound", "shark"], 10, "sound, timid, reckless, learner"),
    ],
)
def test_bad_runs_are_refused(characters, hands, message):
    with pytest.raises(Refusal, match=message):
        simulate(Rules(), characters, hands, 0)

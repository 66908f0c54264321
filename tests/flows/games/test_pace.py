"""Discord lets a bot send or edit five times in five seconds in one channel."""

import pytest

TEN = ["ann", "bob", "cy", "di", "ed", "flo", "gus", "hal", "ivy", "jo"]


@pytest.mark.parametrize(
    ("game", "rounds", "gap"),
    [("in-turn", ["In"], 0.3), ("buddhas-folly", ["Pass", "In"], 0.7), ("blind-mans-bluff", ["Check"], 1.0)],
)
async def test_ten_quick_players_share_one_message_within_the_rate_limit(den, wire, game, rounds, gap):
    await den.start(" ".join(TEN), game=game)
    await den.wait(10)
    wire.requests.clear()
    await den.deal()
    for label in rounds:
        for name in TEN:
            await den.wait(gap)
            await den.press(name, label)
    assert den.view().phase == "result"
    await den.wait(5)

    made = wire.in_channel()
    assert [request.method for request in made].count("POST") == 2  # the hand and the reveal
    assert len(made) > 4
    times = [request.at - made[0].at for request in made]
    assert max(sum(start <= at < start + 5 for at in times) for start in times) <= 5, times

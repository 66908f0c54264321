"""Dealer's choice, the last hand and the summary, in the made-up language of `test_no_english`."""

from tests.flows.pseudo import pseudo_language  # noqa: F401
from tests.flows.test_no_english import evening, overrides  # noqa: F401


async def test_dealers_choice_from_its_lobby_to_its_chart(evening, den):  # noqa: F811
    await evening.open(game="dealers-choice", hands=9, minutes=30)
    await evening.press("ann", "surprise", den.public[-1])
    await evening.press("cy", "ask-choice")
    await evening.press("cy", "choose")
    await evening.slash("ann", "guts stop")
    await evening.press("ann", "stop")
    for moves in ("in", "in", "in"), ("out", "out", "out"):
        for name, move in zip(("ann", "bob", "cy"), moves, strict=True):
            await evening.press(name, move)
        await den.wait_out()
    assert den.live is None
    await evening.slash("ann", "guts history")
    await evening.slash("ann", "guts odds", cards="AK", game="dealers-choice")

"""The summary of a closed table, however long or short its night."""

from dataclasses import replace
from io import BytesIO

import pytest
from PIL import Image

from bot.game.chips import MOST_CHIPS
from bot.game.proof import Proof
from bot.game.state import Bluff, Event, Guest, Highlights
from bot.ui import public
from bot.ui.language import languages, speaking
from tests.game.felt import IDS, Felt
from tests.ui.test_limits import BIG_ID, check


def closed_after(hands):
    felt = Felt(hands=hands)
    for _ in range(hands):
        felt.deal(ann="As Ah", bob="9s 4h").only("ann bob" if felt.pot == 30 else "ann")
    felt.time()
    return felt.view()


def test_one_hand_has_a_winner_but_no_chart():
    screen = public.summary(closed_after(1), None)
    assert "ann wins the night" in screen.text
    assert screen.picture is None


def test_a_removal_that_closes_the_table_is_told():
    felt = Felt("ann bob").deal()
    felt.move("ann", "remove", target=IDS["bob"])
    felt.only("ann")
    felt.time()
    assert "bob was removed from the table" in public.summary(felt.view(), None).text


def test_a_table_that_kept_no_highlights_tells_none():
    seen = closed_after(3)
    guests = tuple(replace(guest, trail=()) for guest in seen.guests)
    screen = public.summary(replace(seen, highlights=Highlights(), guests=guests), None)
    assert "Biggest pot **30**" in screen.text
    assert not any(told in screen.text for told in ("bluff", "Biggest win"))
    assert screen.picture is None


def test_each_line_of_the_chart_runs_from_nothing_to_its_net():
    _, hands, trails = public.summary(closed_after(30), None).picture.draw.args
    assert hands == tuple(range(0, 31, 2))
    assert [(trail.name, trail.nets[0], trail.nets[-1]) for trail in trails] == [
        ("ann", 0, 920),
        ("cy", 0, -10),
        ("bob", 0, -910),
    ]
    assert trails[0].nets[1:3] == (50, 110)
    assert {len(trail.nets) for trail in trails} == {len(hands)}


@pytest.mark.parametrize("language", languages())
def test_it_fits_with_a_hundred_guests_and_a_proof(language):
    guests = tuple(
        Guest(BIG_ID - at, "א" + "_" * 31, MOST_CHIPS - max(at, 2), f"{at:_>32x}", trail=(-MOST_CHIPS,))
        for at in range(100)
    )
    bluff = Bluff(BIG_ID, 1000, ("2c",) * 7, 0, MOST_CHIPS, -MOST_CHIPS)
    seen = replace(
        closed_after(3),
        guests=guests,
        news=tuple(Event("shared", guest.player, MOST_CHIPS) for guest in guests[:10]),
        highlights=Highlights((1, 2), 1, bluff, (BIG_ID, 1000, MOST_CHIPS)),
    )
    with speaking(language):
        screen = public.summary(seen, Proof(BIG_ID, BIG_ID, "5e" * 32, "5e" * 32, (), ()))
        check(screen)
    assert "5e" * 32 in screen.text
    assert Image.open(BytesIO(screen.picture.draw())).height < 1000

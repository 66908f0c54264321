"""Finding a game by what people type, and rating a hand at the table that they sit at."""

import pytest

from bot.game.games import LISTED
from tests.flows.games.reading import line_with


async def offered(den, typed):
    return await den.member("ann").autocomplete(den.channel, "guts start", "game", typed)


@pytest.mark.parametrize("count", [2, 5, 25])
async def test_every_game_is_reached_from_an_empty_box(den, count):
    saved = [f"Night {number}" for number in range(count)]
    for name in saved:
        await den.bot.bank.options.save_game(den.guild.id, name, '{"game": "ghost"}')
    games, typed, reached = {*saved, *LISTED}, "", []
    for number in (1, 2, 3):
        page = await offered(den, typed)
        assert len(page) <= 25
        reached += [choice["value"] for choice in page if choice["value"] in games]
        if page[-1]["value"] in games:
            break
        typed = page[-1]["name"]  # which picking it leaves in the box
        assert await offered(den, f"Page {number + 1}") == await offered(den, typed)
        listed = await den.say("ann", "guts start", game=page[-1]["value"])
        assert [name for name in games if f"`{name}`" not in listed] == []
        assert den.live is None
    assert sorted(reached) == sorted(games)


async def test_a_game_is_understood_in_the_box_and_when_sent(den):
    assert (await offered(den, "3 card guts"))[0]["value"] == "three-card"
    assert [choice["value"] for choice in await offered(den, "5 ca")] == ["five-card", "five-card-draw"]
    await den.start("ann", game="3 card guts")
    assert den.view().rules.game == "three-card"


async def test_odds_give_the_coachs_answer_at_a_table_of_two(den):
    await den.start("ann bob")
    assert "**In.**" in await den.say("cy", "guts odds", cards="K♠ 9♣")
    await den.deal(ann="Ks 9c")
    answer = await den.say("ann", "guts odds", cards="K♠ 9♣")
    assert all(fact in answer for fact in ("Best of 2 hands", "**In.**", "your seat")), answer
    answer = await den.say("ann", "guts odds", cards="K♠ 9♣", players=4)
    assert all(fact in answer for fact in ("Best of 4 hands", "**Out.**", "new pot")), answer
    assert "Best of 2 hands" in await den.say("ann", "guts odds", cards="trip 9s", game="3 card")


async def test_odds_repeat_the_line_on_a_coached_panel(den):
    await den.slash("ann", "guts practice", opponents=2, coach=True, limit=15)
    await den.wait(1)
    advice = line_with(den.panel("ann"), "Coach")
    answer = await den.say("ann", "guts odds", cards=" ".join(den.view("ann").holding.cards))
    assert advice.partition("**. ")[2] in answer
    assert "the match less than the pot" in answer

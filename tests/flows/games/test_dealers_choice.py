"""Dealer's choice, from the command to Play again."""

import pytest

from tests.flows.den import labels, menus, said, text_of
from tests.flows.games.reading import control, declare, edited, refusal, send_control


async def choosing(den, players="ann bob cy", **options):
    """The last to join deals first."""
    await den.start(players, game="dealers-choice", **options)
    await den.click("ann", "Deal")
    await edited(den)
    assert den.view().phase == "choosing"


async def name_game(den, name, game):
    await den.press(name, "Pick a game")
    await den.pick(name, game)
    await edited(den)


def on_offer(den, name):
    return [option["value"] for menu in menus(den.private(name)[-1]) for option in menu["options"]]


@pytest.mark.parametrize("overrides", [{}, {"limits": {"panels_per_minute": 0}}], ids=["moves", "stays"])
async def test_each_dealer_names_a_game(den, overrides):
    await choosing(den)
    assert "**Cy** deals next" in den.latest
    assert "**Cy** deals next" in den.panel("bob")
    assert "Same again" not in den.offers("bob")
    assert "Only the next dealer" in refusal(await den.click("bob", "Surprise me"))
    await name_game(den, "cy", "three-card")
    assert "**Three-Card Guts.** Everybody gets 3 cards" in den.latest
    assert all("Your cards:" in den.panel(name) for name in den.stacks)
    await declare(den, "ann")
    await den.wait_out()
    await edited(den)
    again = control(den, "ann", "Same again")
    await den.press("ann", "Same again")
    await edited(den)
    assert (den.view().rules.game, den.view().hand.number) == ("three-card", 2)
    assert "Everybody gets" not in den.latest
    assert "Too late" in said(await send_control(den, "ann", again))
    await declare(den, "ann")
    await den.wait_out()
    await edited(den)
    await den.click("bob", "Surprise me")
    await den.wait(10)
    assert den.view().rules.game != "three-card"
    assert not any("Surprise me" in labels(message) for message in den.public)
    assert (len(den.public) == 1) == bool(overrides)


async def test_the_limit_outlasts_betting_and_a_saved_games_own(den):
    await den.slash("admin", "guts-admin save-game", name="Steep", game="ghost", ante=50, limit=999, hands=1)
    await choosing(den, "ann bob", limit=70)
    await name_game(den, "bob", "blind-mans-bluff")
    await den.play("ann Check, bob Check")
    await den.wait_out()
    await name_game(den, "ann", "Steep")
    view = den.view()
    assert (view.rules.house, view.rules.limit, view.pot, view.hand.last) == ("ghost", 70, 20, False)


async def test_only_games_that_can_be_dealt_here_are_offered(den):
    await den.slash("admin", "guts-admin save-game", name="Capped", more="cap=both")
    await den.slash("admin", "guts-admin save-game", name="Gone", game="ghost")
    await choosing(den, "ann bob cy di ed flo gus", limit=0)
    await den.press("gus", "Pick a game")
    offered = on_offer(den, "gus")
    assert {"Gone", "classic", "five-card"} <= set(offered)
    assert not {"Capped", "five-card-draw", "dealers-choice"} & set(offered)
    await den.slash("admin", "guts-admin delete-game", name="Gone")
    assert "has been deleted" in said(await den.pick("gus", "Gone"))
    assert "Pick a game" in den.offers("gus")


async def test_a_slow_chooser_is_nudged_and_then_dealt_in(den):
    await choosing(den)
    await den.restart()
    await den.wait(35)
    assert den.latest.startswith(f"<@{den.member('cy').id}>")
    await den.wait_out()
    assert (den.view().rules.game, len(den.view().hand.players)) == ("classic", 3)


async def test_play_again_starts_afresh_and_seats_the_others(den):
    await choosing(den, "ann bob", limit=70, hands=1)
    await name_game(den, "bob", "blind-mans-bluff")
    await den.play("ann Check, bob Check")
    await den.wait_out()
    for name in "ann", "bob":
        await den.click(name, "Play again")
    view = den.view()
    assert (view.dealers_choice, view.rules.game, view.rules.limit, len(view.seats)) == (
        True,
        "classic",
        70,
        2,
    )
    assert labels(den.public[-1]) == ["Join", "Leave", "Deal", "Rules"]
    assert "**220** play chips at most, plus what you bid" in den.latest


async def test_it_is_found_and_refused_where_one_game_is_needed(den):
    for typed in "", "dealer", "Dealers choise":
        found = await den.member("ann").autocomplete(den.channel, "guts start", "game", typed)
        assert "dealers-choice" in [choice["value"] for choice in found[:2]]
    assert "next dealer picks the game" in await den.say("ann", "guts rules", game="Dealer’s Choice")
    game = {"game": "dealer choice"}
    assert "`wild` or `legs`" in await den.say("ann", "guts start", wild="2", more="legs=3", **game)
    for command, options in (
        ("guts odds", {"cards": "AK"}),
        ("guts practice", {"private": True}),
        ("guts-admin save-game", {"name": "Ours"}),
    ):
        assert "needs one" in await den.say("admin", command, **options, **game)
    assert den.live is None


async def test_as_the_servers_default(den):
    assert "Dealer's Choice" in await den.say("admin", "guts-admin settings", default_game="dealers choice")
    assert "Classic Guts" in await den.say("ann", "guts practice", private=True)
    assert "Best of 4 hands" in await den.say("ann", "guts odds", cards="AK")
    assert "Classic Guts" in await den.say("admin", "guts-admin save-game", name="Ours", wild="2")
    await den.slash("ann", "guts start")
    assert text_of(den.public[-1]).startswith("## Dealer's Choice")


async def test_a_game_that_was_saved_under_its_name_keeps_it(den):
    async with den.bot.store.books(den.guild.id, 0) as books:
        await den.bot.store.servers.put_games(books, {"Dealers Choice": '{"game": "ghost"}'})
    assert "Ghost Guts" in await den.say("ann", "guts rules", game="dealers-choice")
    await den.slash("ann", "guts start", game="dealers-choice (built-in)")
    assert den.view().dealers_choice


async def test_at_a_practice_table_a_computer_deals_the_same_again(den):
    await den.slash("ann", "guts practice", game="dealers-choice", opponents=1, coach=True)
    assert den.view().rules.game == "classic"
    while (view := den.view("ann")).phase != "choosing":
        await (den.press("ann", "In") if "in" in view.verbs else den.wait_out())
    await name_game(den, "ann", "one-card")
    assert "**One-Card Guts.**" in den.latest

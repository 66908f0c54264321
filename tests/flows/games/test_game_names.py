"""The names that games go by: in groups, with aliases, and where a server saved one of them first."""

import pytest

from bot.game.games import GAMES, GROUPS
from bot.ui.game_menus import menus_of_games
from tests.flows.den import menus

EARLIER = {"legs": '{"game": "weenie", "wild": "2"}', "Kitty": '{"game": "one-card"}'}


@pytest.fixture
async def old_den(den, monkeypatch):
    """Its games were saved before any built-in one had their names."""
    with monkeypatch.context() as release:
        release.setattr("bot.bank.options.is_built_in", lambda name: False)
        for name, setup in EARLIER.items():
            await den.bot.bank.options.save_game(den.guild.id, name, setup)
    return den


async def offered(den, typed):
    choices = await den.member("ann").autocomplete(den.channel, "guts start", "game", typed)
    return {choice["name"]: choice["value"] for choice in choices}


async def dealt(den, **options):
    await den.start("ann", **options)
    rules = den.view().rules
    await den.slash("ann", "guts stop")
    return rules


async def test_the_games_are_grouped_and_show_their_other_names(den):
    await den.start("ann")
    shown = menus((await den.press("ann", "Change game")).response)
    assert [menu["placeholder"] for menu in shown] == list(GROUPS.values())
    await den.choose("ann", "Ghost Guts (kitty or dummy)")
    assert den.view().rules.game == "ghost"
    assert await offered(den, "lowb") == {f"Low Guts (lowball): {GAMES['low-guts'].hook}": "low-guts"}


def test_the_menus_can_be_kept_to_some_games_and_given_other_ids():
    shown = menus_of_games("choice:{}".format, ["Legs", "Friday"], {"Friday", "legs (built-in)", "classic"})
    assert [(menu.custom_id, [choice.value for choice in menu.choices]) for menu in shown] == [
        ("choice:saved", ["Friday"]),
        ("choice:cards", ["classic"]),
        ("choice:points", ["legs (built-in)"]),
    ]


async def test_a_saved_game_keeps_its_name_and_the_built_in_one_is_still_reached(old_den):
    den, label = old_den, str(GAMES["legs"].label)
    choices = await offered(den, "legs")
    assert list(choices) == ["legs", label]
    typed = {"Legs": "weenie", "kitty": "one-card", "ghost": "ghost", "dummy": "ghost"}
    for name, game in {**typed, label: "legs", choices[label]: "legs"}.items():
        assert (await dealt(den, game=name)).game == game
    assert "`legs (built-in)`" in await den.say("ann", "guts start", game="page 2")


async def test_both_are_in_change_game(old_den):
    await old_den.start("ann")
    for label, game in {"legs": "weenie", "Legs": "legs", "Kitty": "one-card"}.items():
        await old_den.press("ann", "Change game")
        await old_den.choose("ann", label)
        assert old_den.view().rules.game == game


async def test_either_can_be_the_default(old_den):
    den = old_den
    for name, shown, game in ("legs (built-in)", "Legs", "legs"), ("legs", "legs", "weenie"):
        assert f"**{shown}**" in await den.say("admin", "guts-admin settings", default_game=name)
        assert (await dealt(den)).game == game
    assert "It was legs." in await den.say("admin", "guts-admin delete-game", name="legs")
    assert [(await dealt(den, **given)).game for given in ({}, {"game": "legs"})] == ["classic", "legs"]
    assert "built-in" in await den.say("admin", "guts-admin save-game", name="legs")


async def test_it_can_be_saved_over_even_with_the_built_in_game_of_its_name(old_den):
    den = old_den
    await den.slash("admin", "guts-admin save-game", name="legs", house="ghost")
    rules = await dealt(den, game="legs")
    assert (rules.game, rules.wild, rules.house) == ("weenie", "2", "ghost")
    await den.slash("admin", "guts-admin save-game", name="legs", game="legs (built-in)", cards=4)
    assert "**Legs**" in await den.say("admin", "guts-admin save-game", name="legs", wild="3")
    await den.slash("admin", "guts-admin save-game", name="Plain", game="legs (built-in)")
    for name, expected in {"legs": ("legs", 4, "3"), "Plain": ("legs", 3, None)}.items():
        rules = await dealt(den, game=name)
        assert (rules.game, rules.cards, rules.wild) == expected

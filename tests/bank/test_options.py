from dataclasses import replace

import pytest

from bot.game.errors import Refusal
from tests.bank.club import GUILD, OTHER_GUILD


async def test_a_server_s_settings_lie_over_the_defaults(club):
    defaults = await club.bank.policy(GUILD)
    assert (defaults.starting_chips, defaults.ante, defaults.channels, defaults.gifts) == (
        5_000,
        10,
        (),
        True,
    )
    await club.bank.options.change(GUILD, ante=20, daily_chips=0, gifts=False)
    await club.bank.options.change(GUILD, channels=(7, 9))
    await club.bank.options.change(GUILD, ante=None)
    assert await club.bank.policy(GUILD) == replace(defaults, daily_chips=0, gifts=False, channels=(7, 9))
    assert await club.bank.policy(OTHER_GUILD) == defaults


async def test_the_default_ante_gives_way_to_the_highest_stakes(club):
    assert (await club.bank.options.change(GUILD, highest_ante=4)).ante == 4
    assert (await club.bank.options.change(GUILD, highest_buy_in=12)).ante == 2


async def test_a_bad_setting_changes_nothing(club):
    before = await club.bank.policy(GUILD)
    for changes, words in [
        ({"ante": 0}, "The ante must be from 1"),
        ({"daily_chips": 2**53}, "Daily chips must be"),
        ({"timer_seconds": 301}, "from 10 to 300"),
        ({"ante": 50, "highest_ante": 20}, "20 at most"),
        ({"ante": 50, "highest_buy_in": 100}, "20 at most"),
        ({"ante": 10**8}, "buy-in or the limit"),
        ({"channels": tuple(range(26))}, "25 channels"),
        ({"default_game": "nothing"}, "know that game"),
    ]:
        with pytest.raises(Refusal, match=words):
            await club.bank.options.change(GUILD, gifts=False, **changes)
    assert await club.bank.policy(GUILD) == before


async def test_the_default_game_follows_its_saved_game(club):
    options = club.bank.options
    await options.save_game(GUILD, " friday  night", "old", default=True)
    await options.save_game(GUILD, "Friday-Night", "new")
    assert await club.bank.saved_games(GUILD) == {"Friday-Night": "new"}
    assert await club.bank.saved_games(OTHER_GUILD) == {}
    assert (await club.bank.policy(GUILD)).default_game == "Friday-Night"
    await options.delete_game(GUILD, "FRIDAY NIGHT")
    assert (await club.bank.saved_games(GUILD), (await club.bank.policy(GUILD)).default_game) == ({}, None)


async def test_saved_games_have_limits(club):
    for number in range(25):
        await club.bank.options.save_game(GUILD, f"game {number}", "{}")
    await club.bank.options.save_game(GUILD, "game 0", "replaced")
    for name, words in ("one more", "25 saved games"), (" ", "1 to 32"), ("x" * 33, "1 to 32"):
        with pytest.raises(Refusal, match=words):
            await club.bank.options.save_game(GUILD, name, "{}")

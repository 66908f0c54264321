"""An option or setting is declared once, and its command, checks and answer follow from that."""

from dataclasses import dataclass, fields

import discord
import pytest

from bot.bank import Policy
from bot.bank.policy import SETTINGS
from bot.game.errors import Refusal
from bot.game.options import Option, declared_on
from bot.game.setup import OPTIONS, Setup
from bot.ui.bank import admin

COMMAND = "guts-admin settings"


def offered(den, command):
    group, name = command.split()
    return {one.name: one for one in den.bot.tree.get_command(group).get_command(name).parameters}


@pytest.mark.parametrize("command", ["guts start", "guts practice", "guts-admin save-game"])
async def test_every_table_option_is_offered(den, command):
    options = offered(den, command)
    for field in fields(Setup):
        if OPTIONS[field.name].further:
            assert await den.member("admin").autocomplete(den.channel, command, "more", field.name)
        else:
            assert str(options[field.name].description) == OPTIONS[field.name].about
    assert len(options) <= 25
    assert (options["timer"].min_value, options["timer"].max_value) == (10, 300)
    assert [choice.value for choice in options["wins"].choices] == ["high", "low", "high-low"]
    assert "10" in [choice.value for choice in options["wild"].choices]


async def test_every_setting_is_offered_and_shown(den):
    options = offered(den, COMMAND)
    options["channels"] = options["add_channel"]
    page = await den.say("admin", COMMAND)
    for field in fields(Policy):
        assert str(options[field.name].description) == SETTINGS[field.name].about
        assert f"\n{SETTINGS[field.name].label}: **" in page


async def test_every_number_is_held_to_its_span(den):
    for name, setting in SETTINGS.items():
        if setting.kind in (int, int | None) and name != "champion_role":  # an id
            least, most = setting.span
            for number in (least - 1, most + 1):
                with pytest.raises(Refusal, match=f"must be from {least:,} to {most:,}"):
                    await den.bot.bank.options.change(den.guild.id, **{name: number})


def test_a_field_with_no_declaration_is_refused():
    @dataclass
    class Careless:
        legs: int | None = None

    with pytest.raises(TypeError, match=r"Careless\.legs"):
        declared_on(Careless, Option)


async def test_the_language_is_picked_or_typed_and_can_be_put_back(den):
    async def language_after(**options):
        await den.slash("admin", COMMAND, **options)
        return (await den.bot.bank.policy(den.guild.id)).language

    choices = await den.member("admin").autocomplete(den.channel, COMMAND, "language", "")
    assert {"auto", "en-US", "es-ES"} <= {choice["value"] for choice in choices}
    for choice in choices:
        assert await language_after(language=choice["name"]) == choice["value"]
    assert await language_after(language=" ES-419") == "es-419"
    assert "locale codes" in await den.say("admin", COMMAND, language="Elvish")
    assert "Language: **es-419: español**" in await den.say("admin", COMMAND)
    assert "not translated yet" in await den.say("admin", COMMAND, language="lt")
    assert await language_after(to_default="language") == "en-US"


def test_each_of_discords_locales_has_a_name():
    assert all(admin.language_label(locale.value).partition(": ")[2] != "None" for locale in discord.Locale)

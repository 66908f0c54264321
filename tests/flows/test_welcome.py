"""The greeting, `/guts help` and the lesson."""

import io
import re
from itertools import pairwise

import discord
import pytest
from PIL import Image
from simcord.backend.serializers import guild_create_payload

from bot.game.valuing import value_of
from bot.ui.help import BEST_FIRST, help_screen
from tests.flows.den import IN, OUT, labels, parts, said, text_of

BUTTONS = ["Try a hand", "Start a table"]


async def announce(den):
    """As Discord does when the bot is added, and may when a server is back from an outage."""
    backend = den.env.backend
    server = guild_create_payload(backend, backend.get_guild(den.guild.id))
    backend.emit("GUILD_CREATE", server | {"unavailable": None})
    await den.env.settle()


async def add_again(den):
    backend = den.env.backend
    backend.emit("GUILD_DELETE", {"id": str(den.guild.id)})
    await den.wait(60)
    backend.get_guild(den.guild.id).members[backend.bot_user.id].joined_at = backend.now_iso()
    await announce(den)


def closed_channel(den, name, **denied):
    overwrites = {den.guild.default_role: discord.PermissionOverwrite(**denied)}
    return den.guild.create_text_channel(name, overwrites=overwrites)


async def test_the_bot_greets_once_and_its_buttons_outlive_a_restart(den):
    await add_again(den)
    [greeting] = den.public
    assert labels(greeting) == BUTTONS
    sent = next(r.json for r in reversed(den.env.http_requests) if r.path.endswith("/messages"))
    assert sent["allowed_mentions"]["parse"] == []
    await announce(den)
    await den.restart()
    await announce(den)
    assert len(den.public) == 1

    assert "Your cards:" in said(await den.click("ann", "Try a hand"))
    assert [text_of(message) for message in den.public] == [text_of(greeting)]
    await den.click("bob", "Start a table")
    assert "Bob (host)" in den.latest
    assert "already has a table" in said(await den.click("cy", "Start a table"))


async def test_a_server_that_added_the_bot_long_ago_is_not_greeted(den):
    await den.wait(3600)
    await announce(den)
    assert den.public == []


@pytest.mark.parametrize(
    ("system", "listed", "greeted"),
    [
        ("general", None, ["general"]),
        ("locked", None, ["cards"]),
        ("hidden", None, ["cards"]),
        ("general", "poker", ["poker"]),
        ("general", "locked", []),
    ],
)
async def test_the_greeting_goes_where_the_bot_may_speak(den, system, listed, greeted):
    channels = {name: den.guild.create_text_channel(name) for name in ("general", "poker")} | {
        "cards": den.channel,
        "locked": closed_channel(den, "locked", send_messages=False),
        "hidden": closed_channel(den, "hidden", view_channel=False),
    }
    den.env.backend.get_guild(den.guild.id).system_channel_id = channels[system].id
    if listed:
        await den.slash("admin", "guts-admin settings", add_channel=channels[listed])
    await add_again(den)
    posted = [name for name, channel in channels.items() if BUTTONS in map(labels, channel.history())]
    assert posted == greeted


async def test_help_shows_what_beats_what_and_starts_a_table(den):
    await den.slash("ann", "guts help")
    [item] = next(part["items"] for part in parts(den.private("ann")[-1]) if "items" in part)
    assert item["description"].startswith("A♠ A♥ pair > 2♣ 2♦ pair > A♦ K♣ high card")
    assert all(word in den.panel("ann") for word in item["description"].split())
    assert den.offers("ann") == BUTTONS
    await den.press("ann", "Start a table")
    assert "Ann (host)" in den.latest
    await den.click("bob", "Join")
    await den.press("ann", "Deal")
    assert "Your cards:" in den.panel("ann")


def test_the_pictured_hands_are_in_the_engines_order():
    values = [value_of(held, "plain", None, "high") for held, _ in BEST_FIRST]
    assert all(better > worse for better, worse in pairwise(values))
    assert Image.open(io.BytesIO(help_screen().picture.draw())).width == 720


async def test_without_attach_files_the_text_is_enough(den):
    den.channel = closed_channel(den, "plain", attach_files=False)
    await den.slash("ann", "guts help")
    await den.press("ann", "Try a hand")
    await den.press("ann", IN)
    assert "Ann wins 30" in den.panel("ann")
    assert not any("items" in part for message in den.private("ann") for part in parts(message))


# What the engine must have done, for what the lesson then says to be true.
TOLD = {
    (1, IN): (r"Ann wins 30.*pays \*\*30\*\*.*Out: Timid Tim", "you take the pot"),
    (1, OUT): (r"Steady Eddie wins 30.*Out: .*Timid Tim", "kings would have won"),
    (2, IN): (r"pair of fives.*\*\*Ann\*\* pays \*\*30\*\*.*Next pot: \*\*60\*\*", "You match **30**"),
    (2, OUT): (r"pair of fives.*pays \*\*30\*\*.*Out: Ann", "loser matches **30**"),
    (3, IN): (r"\*\*Ann\*\* pays \*\*{pot}\*\*", "You match **{pot}**"),
    (3, OUT): (r"pays \*\*{pot}\*\*.*Out: Ann", "cost you **{pot}**"),
}


# These reach every sentence at every size of pot.
@pytest.mark.parametrize(
    "choices", [(IN, IN, IN), (OUT, IN, OUT), (IN, OUT, IN), (OUT, OUT, OUT)], ids="-".join
)
async def test_the_lesson_is_true_whatever_is_pressed(den, choices):
    await den.slash("ann", "guts help")
    await den.press("ann", "Try a hand")
    pot = 60 if choices[1] == IN else 30
    for hand, (choice, advice) in enumerate(zip(choices, [IN, IN, OUT], strict=True), 1):
        assert "Arranged cards" in den.panel("ann")
        assert re.search(rf"Coach: \*\*{advice}\*\*\. [^%]* beats these cards", den.panel("ann"))
        await den.press("ann", choice)
        happened, moral = (text.format(pot=pot) for text in TOLD[hand, choice])
        assert re.search(happened, den.panel("ann"), re.DOTALL)
        assert moral in den.panel("ann")
        if hand < 3:
            await den.press("ann", "Next hand")
    assert den.offers("ann") == ["Free practice", "Start a table", "Try again"]
    assert (len(den.private("ann")), den.public, den.dms("ann")) == (2, [], [])


async def test_the_lesson_outlives_a_restart_and_leads_to_practice(den):
    await den.slash("ann", "guts help")
    await den.play("ann Try a hand, ann Out, ann Try again, ann In")
    assert "Ann wins 30" in den.panel("ann")
    await den.restart()
    await den.wait(3600)
    await den.play("ann Next hand, ann In, ann Next hand, ann Out, ann Free practice")
    assert "Hand 1" in den.panel("ann")
    assert "Coach" in den.panel("ann")
    assert len(den.private("ann")) == 2


async def test_a_latecomer_reaches_the_rules_from_the_hand(den):
    await den.start("ann bob", game="ghost")
    await den.deal()
    assert "Hand 1" in den.latest
    assert "Best first" in said(await den.click("cy", "Rules", den.public[-1]))

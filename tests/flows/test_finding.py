"""`/guts tables`, and `ping` on `/guts start`."""

import discord
import pytest

from tests.flows.den import ON_BOTH_DATABASES


def pings(den):
    bodies = (request.json for request in den.env.http_requests if isinstance(request.json, dict))
    return [body for body in bodies if body.get("allowed_mentions", {}).get("roles")]


@pytest.fixture
def role(den):
    return den.guild.create_role("Players", mentionable=True)


async def test_tables_are_listed_only_for_those_who_can_see_their_channel(den):
    assert "No table is open" in await den.say("bob", "guts tables")
    shut, let_in = (discord.PermissionOverwrite(view_channel=allowed) for allowed in (False, True))
    overwrites = {den.guild.default_role: shut, den.member("zed"): let_in, den.bot.user: let_in}
    back_room = den.guild.create_text_channel("back-room", overwrites=overwrites)
    await den.slash("zed", "guts start", where=back_room, game="drop", thread=True)
    await den.slash("zed", "guts start", where=back_room, game="drop")
    await den.start("ann bob cy dee eve fay", game="five-card-draw", house="ghost", ante=20)
    elsewhere = den.guild.create_text_channel("lounge")
    await den.restart()
    listed = await den.say("gus", "guts tables", where=elsewhere)
    assert den.public[0].jump_url.endswith(listed.partition("](")[2].partition(")")[0][-30:])
    assert "Ante **20** · Buy-in **2,000** · Seated: 5 of 5 · 1 waiting" in listed
    assert (listed.count("<#"), den.channel.mention in listed) == (1, True)
    assert (await den.say("zed", "guts tables", where=elsewhere)).count("<#") == 3


async def test_a_private_thread_is_listed_only_for_those_who_have_played_there(den):
    channel = den.bot.get_channel(den.channel.id)
    thread = await channel.create_thread(name="ours", type=discord.ChannelType.private_thread)
    await thread.add_user(discord.Object(den.member("ann").id))
    await den.slash("ann", "guts start", where=den.channel.threads[0])
    assert thread.mention in await den.say("ann", "guts tables")
    assert "No table is open" in await den.say("bob", "guts tables")


async def test_a_role_is_mentioned_once(den, role):
    await den.start(ping=role)
    (sent,) = pings(den)
    assert sent["allowed_mentions"] == {"roles": [role.id], "parse": []}
    assert sent["content"].startswith(f"{role.mention} Ann has opened a table")
    await den.slash("ann", "guts table")
    await den.restart()
    await den.slash("ann", "guts stop")
    await den.wait(601)
    await den.click("bob", "Play again")
    assert den.live
    assert len(pings(den)) == 1


async def test_dealers_choice_is_called_that_and_not_by_its_first_game(den, role):
    await den.slash("ann", "guts start", game="dealers-choice", ping=role, thread=True)
    (sent,), (thread,) = pings(den), den.channel.threads
    listed, controls = await den.say("bob", "guts tables"), await den.say("ann", "guts host", where=thread)
    for text in sent["content"], thread.name, listed, controls:
        assert "Dealer's Choice" in text


@ON_BOTH_DATABASES
async def test_a_role_rests_for_ten_minutes_even_across_a_restart(den, role):
    await den.slash("ann", "guts start", ping=role, thread=True)
    assert den.channel.threads[0].mention in den.latest
    await den.wait(130)
    await den.restart()
    assert "try again in 8 minutes" in await den.say("bob", "guts start", ping=role, thread=True)
    assert (len(den.channel.threads), await den.wallet("bob")) == (1, 5000)
    await den.wait(471)
    await den.slash("bob", "guts start", ping=role)
    assert len(pings(den)) == 2


async def test_everybody_and_a_role_that_is_not_mentionable_are_refused(den):
    assert "never ping everybody" in await den.say("admin", "guts start", ping=den.guild.default_role)
    assert "isn't a role that anybody" in await den.say(
        "admin", "guts start", ping=den.guild.create_role("Q")
    )
    assert (den.live, pings(den), await den.wallet("admin")) == (None, [], 5000)


async def test_a_table_that_does_not_open_uses_up_no_ping(den, role):
    den.env.inject_error("POST", "/channels/*/threads", status=403, times=1)
    assert "wouldn't let me" in await den.say("ann", "guts start", ping=role, thread=True)
    await den.slash("ann", "guts start", ping=role)
    assert len(pings(den)) == 1


async def test_the_host_is_told_of_a_ping_that_was_not_sent(den, role):
    den.env.inject_error("POST", f"/channels/{den.channel.id}/messages", status=403, times=1)
    assert "couldn't send the ping" in await den.say("ann", "guts start", ping=role, thread=True)

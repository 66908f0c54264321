"""Creating a tournament, entering it, and its start."""

import discord

from bot.ui.tournament import calls
from tests.flows.den import said
from tests.flows.tournament.cup import public

WEEK = 7 * 86_400


async def skip(den, seconds):
    """Without running every hourly chore on the way."""
    den.env.backend.advance_clock(seconds)
    await den.wait(301)


async def test_entering_and_withdrawing_move_the_fee_once(den, cup):
    assert "Press **Enter**" in await cup.create("ann bob", host="ann", name="@everyone *Cup*", entry=250)
    assert "already entered" in said(await den.click("ann", "Enter"))
    await den.set_wallet("cy", 249)
    assert "your wallet has 249" in said(await den.click("cy", "Enter", den.public[0]))
    await den.wait(3)
    (sign_up,) = cup.posted("Entered: 2 of 100\nAnn, Bob")
    assert "@\u200beveryone \\*Cup\\*" in sign_up
    assert "Entry fee **250**\nPrizes so far: 🥇\u00a0**500**" in sign_up
    assert "league" not in sign_up
    assert f"<@{den.member('ann').id}>" in sign_up
    pings = [r.json["allowed_mentions"] for r in den.env.http_requests if "Entered: " in str(r.json)]
    assert pings[1:]  # posted, and edited
    assert all(allowed == {"parse": []} for allowed in pings)
    assert "back in your wallet" in said(await den.click("bob", "Withdraw"))
    assert "haven't entered" in said(await den.click("bob", "Withdraw"))
    assert await cup.wallets("ann bob cy") == [4_750, 5_000, 249]
    assert "two entrants" in said(await den.click("ann", "Start"))
    for label in "Start", "Cancel":
        assert "Only the host" in said(await den.click("bob", label))
    assert "1 entrant" in await den.say("bob", "guts tables")

    await den.click("ann", "Cancel")
    await cup.answer("ann", "Cancel this tournament")
    assert "It was called off." in den.latest
    assert cup.posted("Entered") == []
    assert await den.wallet("ann") == 5_000


async def test_a_refusal_names_its_cause_and_posts_nothing(den, cup):
    for host, options, why in [
        ("ann", {"weekly": True, "when": "friday 20:00"}, "`weekly` needs the **Manage Events**"),
        ("ann", {"league": True}, "`league` needs the **Manage Events**"),
        ("admin", {"weekly": True}, "needs a start time"),
        ("admin", {"when": "2020-01-08 20:00"}, "That time has passed"),
        ("admin", {"when": "soonish"}, "20:00"),
        ("admin", {"entry": -1}, "`entry` must be from 0"),
        ("admin", {"game": "chess"}, "know that game"),
    ]:
        assert why in await cup.create(host=host, **options)
    assert (cup.live, den.public) == (None, [])


async def test_it_needs_a_text_channel_where_the_bot_may_post_and_make_threads(den, cup):
    await den.slash("ann", "guts start", thread=True)
    assert "in a text channel" in await cup.create(where=cup.threads[0])
    denied = discord.PermissionOverwrite(send_messages=False, create_public_threads=False)
    locked = den.guild.create_text_channel("locked", overwrites={den.guild.default_role: denied})
    await den.env.settle()
    assert "**Create Public Threads** and **Send Messages**" in await cup.create(where=locked)
    await den.slash("admin", "guts-admin settings", add_channel=locked)
    assert f"only in <#{locked.id}>" in await cup.create()
    assert cup.live is None


async def test_manage_events_is_enough_for_the_league_which_can_be_turned_off(den, cup):
    events = den.guild.create_role("Events", permissions=discord.Permissions(manage_events=True))
    den._members["org"] = den.guild.add_member(den.env.create_user("Org"), roles=[events])
    await cup.create(host="org")
    await cup.create(host="org", league=False, name="Friendly")
    assert [live.state.terms.league for live in den.bot.tournaments.unfinished()] == [True, False]
    assert "Pick a `tournament`" in await den.say("org", "tournament cancel")
    (choice,) = await den.member("org").autocomplete(den.channel, "tournament cancel", "tournament", "frie")
    assert "Friendly" in await den.say("org", "tournament cancel", tournament=choice["value"])
    for typed in "9" * 90, "7", "x":
        assert "tournament" in await den.say("org", "tournament standings", tournament=typed)


async def test_a_role_is_pinged_once_and_a_refused_tournament_does_not_use_its_turn(den, cup):
    role = den.guild.create_role("Players", mentionable=True)
    assert "`ping` needs" in await cup.create(host="ann", ping=role)
    assert "must be from" in await cup.create(ping=role, entry=-1)
    await cup.create(ping=role)
    await den.restart()
    assert "once in 10 minutes" in await cup.create(ping=role)
    assert len(cup.posted(f"<@&{role.id}> Sign-up is open")) == len(den.bot.tournaments.unfinished()) == 1


async def test_a_scheduled_one_reminds_once_and_starts_by_itself(den, cup, monkeypatch):
    monkeypatch.setattr(calls, "MOST_MENTIONED", 2)
    await cup.create("ann bob dee", when="in 30 minutes")
    assert f"Starts <t:{int(cup.live.state.starts_at)}:F>" in den.latest
    assert "If you start it early" in said(await den.click("admin", "Start"))
    await den.wait(1_210)
    await den.restart()
    await den.click("cy", "Enter")
    await den.wait(60)
    assert cup.pinged("about to begin") == [["ann", "bob"], ["dee"]]
    await den.wait(540)
    assert cup.posted("Take your seat", cup.threads[0])


async def test_one_that_is_left_alone_is_cancelled(den, cup):
    await cup.create("ann")
    await skip(den, 3_600)
    assert "Nobody touched the sign-up for 60 minutes. Every entry fee is back" in den.latest


async def test_a_weekly_series_goes_on_until_three_draw_nobody(den, cup):
    role = den.guild.create_role("Players", mentionable=True)
    await cup.create(when="in 5 minutes", weekly=True, ping=role)
    starts_at = cup.live.state.starts_at
    await den.click("admin", "Cancel")
    await cup.answer("admin", "Cancel this tournament")
    assert cup.posted("Next week's sign-up is open")
    for week in 1, 2, 3:
        (sign_up,) = cup.posted("It is held every week.")
        assert f"Starts <t:{int(starts_at + week * WEEK)}:F>" in sign_up
        await skip(den, cup.live.state.starts_at - den.now)
    assert "Fewer than two people entered.\n-# The weekly series ends here" in den.latest
    assert len(cup.posted(f"<@&{role.id}>")) == 3  # and not for the second, which came within ten minutes
    assert cup.live is None


async def test_ending_a_series_leaves_this_one_to_be_held(den, cup):
    await cup.create("ann", when="friday 20:00", weekly=True)
    await den.slash("admin", "tournament cancel")
    await cup.answer("admin", "End the series")
    await den.wait(3)
    assert "every week" not in den.latest
    assert cup.live.state.entrants


async def test_a_host_who_has_lost_the_permission_can_only_end_their_series(den, cup):
    events = den.guild.create_role("Events", permissions=discord.Permissions(manage_events=True))
    den._members["org"] = den.guild.add_member(den.env.create_user("Org"), roles=[events])
    await cup.create("ann bob", host="org", when="friday 20:00", weekly=True)
    await den.click("org", "Start")
    den.env.backend.edit_role(den.guild.id, events.id, {"permissions": 0})
    assert "needs the **Manage Events**" in said(await den.press("org", "Start now"))
    await den.click("org", "Cancel")
    question = den.private("org")[-1]
    assert "needs the **Manage Events**" in said(await den.click("org", "Cancel this tournament", question))
    await den.click("org", "Do both", question)
    assert (cup.live, await cup.wallets("ann bob")) == (None, [5_000, 5_000])


async def test_an_old_sign_up_is_edited_seldom_and_posted_again_if_discord_refuses(den, cup):
    await cup.create(when="in 3 days")
    await skip(den, 7_200)
    await den.click("ann", "Enter")
    await den.click("bob", "Enter")
    await den.wait(20)
    assert "Entered: 1 of" in den.latest
    old = den.public[-1].id
    den.env.inject_error("PATCH", "/channels/*/messages/*", status=400, code=30046)
    await den.wait(11)
    (new,) = public(den.channel)
    assert new.id != old
    assert "Entered: 2 of" in den.latest

"""Restarts, and threads and channels that go wrong."""

import pytest

from tests.flows.den import text_of
from tests.flows.tournament.cup import SHORT, public


async def test_restarts_at_every_stage_repeat_nothing(den, cup):
    await cup.create("ann bob cy dee eli fay", **SHORT)
    await den.restart()
    await den.click("admin", "Start")
    for _ in range(2):
        await den.restart()
        await cup.play_table("ann", "cy")
        await den.restart()
        await den.wait(10)
        await den.restart()
        await cup.play_table("bob")
        await den.wait(10)
    await den.restart()
    await den.wait(10)
    assert len(cup.posted("wins the tournament")) == len(cup.posted("Entries have closed")) == 1
    assert [len(cup.posted("This is your table", thread)) for thread in cup.threads] == [2, 2]
    assert await cup.wallets("ann bob cy") == [5_290, 5_110, 4_900]


@pytest.mark.slow
@pytest.mark.parametrize("path", ["/channels/*/threads", "/channels/*/messages"])
async def test_a_restart_in_an_outage_at_the_start_or_the_end(den, cup, path):
    await cup.create("ann bob", rounds=1, hands=1)
    den.env.inject_error("POST", path, status=503, times=2)
    await den.click("admin", "Start")
    await den.restart()
    await den.wait(10)
    await cup.play_table("ann", "bob")
    den.env.inject_error("POST", f"/channels/{den.channel.id}/messages", status=503, times=3)
    await cup.finish()
    assert not cup.posted("wins the tournament")
    await den.restart()
    await den.wait(10)
    assert len(cup.posted("Ann wins the tournament")) == len(cup.threads) == 1
    assert await cup.wallets("ann bob") == [5_100, 4_900]


@pytest.mark.parametrize(
    "trouble", ["deleted", *(pytest.param(it, marks=pytest.mark.slow) for it in ("locked", "taken"))]
)
async def test_a_thread_that_cannot_be_used_again_is_replaced(den, cup, trouble):
    await cup.begin(**SHORT)
    first, second = cup.threads
    await cup.play_table("ann")
    await den.wait(10)
    if trouble == "taken":
        await den.slash("gus", "guts start", where=first)
    else:
        status, code = (404, 10003) if trouble == "deleted" else (403, 160005)
        den.env.inject_error("POST", f"/channels/{first.id}/messages", status=status, code=code, times=None)
    await cup.play_table("bob")
    await den.wait(12)
    assert cup.thread("ann").id not in (first.id, second.id)
    assert cup.thread("bob").id == second.id
    assert "Round 2 of 2 · Table 1" in text_of(public(cup.thread("ann"))[-1])


async def test_an_archived_thread_is_posted_in_before_anything_else_which_wakes_it(den, cup):
    await cup.begin(**SHORT)
    first = cup.threads[0]
    await cup.play_table("ann")
    await den.wait(10)
    await den.bot.get_channel(first.id).edit(archived=True)
    since = len(den.env.http_requests)
    await cup.play_table("bob")
    await den.wait(12)
    call = next(request for request in den.env.http_requests[since:] if str(first.id) in request.path)
    assert (call.method, cup.table("ann").channel_id) == ("POST", first.id)
    assert "Round 2 of 2 · Table 1" in text_of(public(first)[-1])


async def test_with_no_threads_it_says_so_and_then_returns_the_fees(den, cup):
    await cup.create("ann bob")
    den.env.inject_error("POST", "/channels/*/threads", status=403, code=50013, times=None)
    await den.click("admin", "Start")
    await den.wait(10)
    assert "⚠️ I can't open threads here." in den.latest
    await cup.finish()
    assert "## Cancelled: Guts tournament\nI can't open threads here." in den.latest
    assert await cup.wallets("ann bob") == [5_000, 5_000]


@pytest.mark.slow
async def test_a_table_that_gets_no_thread_is_skipped_and_its_stacks_go_on(den, cup):
    await cup.begin(**SHORT)
    await cup.play_table("ann", "cy")
    await den.wait(10)
    den.env.inject_error(
        "POST", f"/channels/{cup.threads[0].id}/messages", status=404, code=10003, times=None
    )
    den.env.inject_error("POST", "/channels/*/threads", status=400, code=160006, times=None)
    await cup.finish()
    assert "🥇 **Ann** · 1,050 · Prize **390**" in den.latest


@pytest.mark.parametrize("started", [False, True])
async def test_it_ends_when_its_channel_is_deleted(den, cup, started):
    await cup.create("ann bob", hands=3)
    if started:
        await den.click("admin", "Start")
        await cup.play_table("ann")
    await den.bot.get_channel(den.channel.id).delete()
    await den.wait(60)
    assert await cup.wallets("ann bob") == ([5_100, 4_900] if started else [5_000, 5_000])
    assert await den.bot.store.tournaments.unfinished() == []


async def test_removing_the_bot_ends_them_all_and_no_series_goes_on(den, cup):
    await cup.begin("ann bob", hands=3)
    await cup.play_table("ann")
    await cup.create("cy", when="friday 20:00", weekly=True)
    den.env.backend.remove_guild(den.guild.id)
    await den.wait(60)
    assert await cup.wallets("ann bob cy") == [5_100, 4_900, 5_000]
    assert await den.bot.store.tournaments.unfinished() == den.bot.dealer.tables() == []


async def test_a_sign_up_that_discord_refuses_leaves_nothing_behind(den, cup):
    den.env.inject_error("POST", "/channels/*/messages", status=403, code=50013, times=None)
    await cup.create()
    await den.wait(10)
    assert await den.bot.store.tournaments.unfinished() == []


async def test_a_channel_that_shuts_the_bot_out_is_tried_seldom_and_then_given_up(den, cup):
    await cup.create()
    for method, path in ("POST", "/channels/*/messages"), ("PATCH", "/channels/*/messages/*"):
        den.env.inject_error(method, path, status=403, code=50001, times=None)
    since = len(den.env.http_requests)
    await den.click("ann", "Enter")
    await den.wait(700)
    assert len(den.env.http_requests) - since < 40  # each refusal counts toward a ban
    assert await den.wallet("ann") == 5_000
    assert await den.bot.store.tournaments.unfinished() == []

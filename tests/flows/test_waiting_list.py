"""A full table: its line, the offer of a seat, and Open another table."""

import asyncio
from copy import copy

import discord
import pytest

from bot.game import line
from cogs.another_table import AnotherTable
from cogs.opening import Opener
from tests.flows.den import OUT, labels, said, text_of

FIVE = "ann bob cy dee eve"
FIVE_SEATS = {"game": "five-card-draw", "house": "ghost"}


@pytest.fixture
async def full(den):
    """Fay and then Gus wait for one of five seats."""
    await den.start(f"{FIVE} fay gus", **FIVE_SEATS)
    return den


def offers(den):
    return [message for message in den.public if "a seat is free" in message.content]


def offers_sent(den):
    bodies = (request.json for request in den.env.http_requests if isinstance(request.json, dict))
    return [body for body in bodies if "a seat is free" in (body.get("content") or "")]


def in_thread(den, index=0):
    there = copy(den)
    there.channel = den.channel.threads[index]
    return there


async def test_join_at_a_full_table_gives_a_place_that_moves_up_and_can_be_left(full):
    den = full
    assert "**number 2**" in den.panel("gus")
    assert den.offers("gus") == ["Open another table", "Leave the list"]
    assert "**number 2**" in said(await den.click("gus", "Join"))
    await den.wait(3)
    assert "Waiting list: Fay, Gus" in den.latest
    assert "You left the waiting list." in said(await den.press("fay", "Leave the list"))
    await den.wait(3)
    assert "**number 1**" in den.panel("gus")
    assert "Waiting list: Gus" in den.latest
    assert await den.wallet("gus") == 5000


async def test_a_freed_seat_is_offered_to_the_next_alone_and_the_offer_goes_when_it_is_taken(full):
    den = full
    await den.click("eve", "Leave")
    await den.wait(3)
    (sent,) = offers_sent(den)
    assert sent["allowed_mentions"] == {"users": [den.member("fay").id], "parse": []}
    assert sent["nonce"]
    assert not sent.get("flags")
    assert "Seat held for: Fay" in text_of(den.public[0])
    assert "held for you" in den.panel("fay")
    assert "**number 1**" in said(await den.click("gus", "Join", offers(den)[0]))
    assert await den.wallet("fay") == 5000
    await den.click("fay", "Join", offers(den)[0])
    assert den.stacks["fay"] == 1000
    assert (offers(den), len(offers_sent(den))) == ([], 1)
    assert "You joined the waiting list" in text_of(den.private("fay")[0])


async def test_a_hold_that_lapses_passes_on_and_is_explained(full):
    den = full
    await den.click("eve", "Leave")
    await den.wait(62)
    assert [offer.content.split(",")[0] for offer in offers(den)] == [den.member("gus").mention]
    assert "lost your place" in den.panel("fay")
    await den.restart()
    told = said(await den.click("fay", "Join", den.public[0]))
    assert "lost your place" in told
    assert "**number 1**" in told
    assert "lost your place" not in said(await den.click("fay", "Join", den.public[0]))
    await den.wait(62)
    assert "no longer held" not in said(await den.click("fay", "Join"))
    await den.click("bob", "Leave")
    assert "no longer held for you, but one was free" in said(await den.click("gus", "Join"))
    assert len({body["nonce"] for body in offers_sent(den)}) == 3


async def test_a_restart_mentions_nobody_again_and_still_tidies_up(full):
    den = full
    await den.click("eve", "Leave")
    await den.wait(50)
    await den.restart()
    await den.wait(50)
    assert len(offers_sent(den)) == 1
    left_behind = den.private("fay")[-1]
    await den.click("fay", "Join", offers(den)[0])
    assert "aren't on the waiting list" in said(await den.click("fay", "Leave the list", left_behind))
    assert "fay" in den.stacks
    assert offers(den) == []


async def test_an_offer_is_tried_again_under_its_nonce_and_goes_with_the_table(full):
    den = full
    den.env.inject_error("POST", "/channels/*/messages", status=503, times=1)
    await den.click("eve", "Leave")
    assert offers(den) == []
    await den.wait(6)
    assert len(offers(den)) == 1
    assert len({body["nonce"] for body in offers_sent(den)}) == 1
    await den.slash("ann", "guts stop")
    assert offers(den) == []
    assert "has closed" in den.panel("gus")


@pytest.mark.parametrize("overrides", [{"limits": {"panels_per_minute": 0}}])
async def test_a_sat_out_seat_says_how_long_it_is_kept_as_the_line_comes_and_goes(den):
    await den.start(FIVE, timer=300, **FIVE_SEATS)
    await den.deal()
    await den.click("eve", "Sit out")
    await den.play(",".join(f"{name} Keep" for name in FIVE.split()))
    await den.declare(**dict.fromkeys(FIVE.split(), OUT))
    await den.deal()
    await den.wait(5)
    assert "kept for 10 minutes" in den.panel("eve")
    await den.click("fay", "Join")
    assert "Somebody is waiting for a seat. Your seat is kept for 2 minutes" in den.panel("eve")
    await den.slash("fay", "guts leave")
    assert "kept for 10 minutes" in den.panel("eve")
    await den.click("fay", "Join")
    await den.wait(125)
    await den.play("ann Keep, bob Keep, cy Keep, dee Keep")
    await den.declare(ann=OUT, bob=OUT, cy=OUT, dee=OUT)
    await den.wait_out()
    await den.wait(5)
    assert "sat out too long" in den.panel("eve")
    await den.click("fay", "Join", offers(den)[0])
    assert len(den.public) == 1


async def test_those_who_ask_for_another_table_meet_at_one_and_leave_the_line(full):
    den = full
    await den.click("hal", "Join")
    await den.press("fay", "Open another table")
    await den.restart()
    told = said(await den.press("gus", "Open another table"))
    (thread,) = den.channel.threads
    assert thread.mention in told
    await in_thread(den).click("hal", "Join")
    assert in_thread(den).live.plan == den.live.plan
    assert set(in_thread(den).stacks) == {"fay", "gus", "hal"}
    assert den.view().line == ()
    await den.member("gus").click(den.private("gus")[0], label="Open another table")
    assert (len(den.channel.threads), await den.wallet("gus")) == (1, 4000)


async def test_a_second_press_while_the_thread_is_being_made_waits_for_it(full, monkeypatch):
    den, new_thread, open_or_join = full, Opener._new_thread, AnotherTable.open_or_join

    async def slowly(*args):
        await asyncio.sleep(40)  # longer than a click takes to settle
        return await new_thread(*args)

    def unhurried(*args):
        return den.env.external_wait(open_or_join(*args), reason="the other press")

    monkeypatch.setattr(Opener, "_new_thread", slowly)
    await den.press("fay", "Open another table")
    monkeypatch.setattr(AnotherTable, "open_or_join", unhurried)
    await den.press("gus", "Open another table")
    await den.wait(41)
    assert len(den.channel.threads) == 1
    assert set(in_thread(den).stacks) == {"fay", "gus"}


async def test_a_taken_thread_offers_a_table_beside_it(den):
    await den.slash("ann", "guts start", thread=True, game="ghost", ante=20)
    first = in_thread(den)
    assert "already has a table" in await first.say("bob", "guts start")
    await first.press("bob", "Open another table")
    assert in_thread(den, 1).live.plan == first.live.plan
    assert set(in_thread(den, 1).stacks) == {"bob"}


async def test_a_full_line_offers_another_table_too(den, monkeypatch):
    monkeypatch.setattr(line, "MOST_WAITING", 1)
    await den.start(f"{FIVE} fay gus", **FIVE_SEATS)
    assert "so is its line" in den.panel("gus")
    assert labels(den.private("gus")[-1]) == ["Open another table"]


@pytest.mark.parametrize("overrides", [{"limits": {"tables_per_server": 1}}])
async def test_another_table_obeys_the_limits_and_a_refusal_keeps_the_place(full):
    den = full
    assert "at its limit" in said(await den.press("fay", "Open another table"))
    assert (den.channel.threads, len(den.view().line), await den.wallet("fay")) == ([], 2, 5000)


async def test_another_table_needs_the_permission_for_threads(den):
    no_threads = discord.PermissionOverwrite(create_public_threads=False)
    den.channel = den.guild.create_text_channel("plain", overwrites={den.guild.default_role: no_threads})
    await den.start("ann")
    await den.slash("bob", "guts start")
    assert "Create Public Threads" in said(await den.press("bob", "Open another table"))

"""A table of classic Guts, from the lobby to the summary."""

import discord
import pytest

from tests.flows.den import IN, ON_BOTH_DATABASES, OUT, labels, parts, said, text_of

pytestmark = ON_BOTH_DATABASES


async def test_the_lobby_shows_the_rules_the_stakes_and_who_is_seated(den):
    await den.start(ante=20)
    await den.wait(2)
    assert all(
        fact in den.latest for fact in ("2 cards", "**20**", "**2,000**", "**520**", "Ann (host), Bob, Cy")
    )
    assert labels(den.public[-1])[:4] == ["Join", "Leave", "Deal", "Rules"]
    assert "by DM" in den.panel("bob")
    assert "/account settings" in den.panel("bob")
    assert await den.wallet("bob") == 3000


async def test_losers_match_the_pot(den):
    await den.start()
    await den.deal(ann="As Ah", bob="Ks Qh", cy="9s 4h")
    await den.declare(ann=IN, bob=IN, cy=IN)
    assert den.pot == 60
    assert den.stacks == {"ann": 1020, "bob": 960, "cy": 960}
    assert "Ann wins 30" in den.latest
    assert "**Bob** pays **30** · `K♠` `Q♥` king-queen high" in den.latest
    (picture,) = next(part["items"] for part in parts(den.public[-1]) if "items" in part)
    assert "Ann: A♠ A♥ pair of aces" in picture["description"]


async def test_a_hand_takes_one_click_and_leaves_two_messages(den):
    await den.start()
    for _ in range(3):
        await den.deal(ann="As Ah")
        await den.wait(10)
        assert "Your cards: `A♠` `A♥`" in den.panel("ann")
        assert den.private("ann")[-1].id > den.public[-1].id
        await den.declare(ann=IN, bob=OUT, cy=OUT)
        assert "A♠" not in den.latest
    await den.wait(2)
    assert len(den.public) == 1 + 3 * 2
    assert not any(labels(message) for message in [*den.public, *den.private("bob")])
    assert all("\n" not in text_of(panel) for panel in den.private("bob"))


async def test_a_choice_is_secret_and_open_to_change_until_the_last_player_chooses(den):
    await den.start()
    await den.deal(ann="As Ah", bob="Ks Qh")
    await den.declare(ann=IN)
    await den.wait(3)
    after_in = den.latest
    assert "Waiting for **Bob** and **Cy**" in after_in
    await den.declare(ann=OUT)
    await den.wait(3)
    assert "You're **Out**" in den.panel("ann")
    assert den.latest == after_in
    await den.declare(bob=IN, cy=OUT)
    assert "Bob wins 30" in den.latest


async def test_a_message_is_not_edited_until_it_has_something_new_to_say(den):
    await den.start()
    await den.wait(10)
    await den.deal()
    await den.wait(10)
    assert den.public[-1].edited_at is None


async def test_a_tie_shares_the_pot_and_a_kicker_is_named(den):
    await den.start(cards=3, ranking="plain", ante=11)
    await den.deal(ann="Ks Kh 9c", bob="Kd Kc 9d", cy="2s 3h 5d")
    await den.declare(ann=IN, bob=IN, cy=OUT)
    assert "Ann and Bob share 33" in den.latest
    assert den.stacks == {"ann": 1106, "bob": 1105, "cy": 1089}
    await den.deal(ann="Ks Kh 9c", bob="Kd Kc 8d")
    await den.declare(ann=IN, bob=IN, cy=OUT)
    assert "lower kicker" in den.latest


async def test_the_pause_is_half_as_long_when_no_cards_were_shown(den):
    await den.start()
    await den.deal(ann="As Ah")
    await den.declare(ann=IN, bob=IN, cy=OUT)
    await den.wait(7.9)
    assert den.view().phase == "result"
    await den.wait(0.2)
    await den.declare(ann=IN, bob=OUT, cy=OUT)
    await den.wait(4.1)
    assert "Hand 3" in den.latest


async def test_a_stop_waits_for_an_empty_pot_and_play_again_reopens_the_table(den):
    await den.start(game="ghost", ante=5)
    await den.deal(ann="As Ah", bob="Ks Qh", then="2c 3d")
    await den.declare(bob=IN)
    assert "Only the host" in await den.say("bob", "guts stop")
    assert "next empty" in await den.say("ann", "guts stop")
    await den.declare(ann=IN, cy=OUT)
    await den.deal(cy="As Ah", then="2c 3d")
    await den.declare(ann=OUT, bob=OUT, cy=IN)
    await den.wait_out()
    assert all(
        fact in den.latest for fact in ("**Ann** +10", "**Cy** +10", "**Bob** −20", "Biggest pot **15**")
    )
    assert [await den.wallet(name) for name in ("ann", "bob", "cy")] == [5010, 4980, 5010]

    await den.restart()
    await den.click("bob", "Play again")
    await den.click("cy", "Play again")
    assert den.stacks == {"bob": 500, "cy": 500}
    assert den.view().rules.house == "ghost"


async def test_play_again_seats_nobody_at_other_stakes(den):
    await den.start()
    await den.slash("ann", "guts stop")
    await den.slash("dee", "guts start", ante=1000)
    assert "already has a table" in said(await den.click("bob", "Play again"))
    assert await den.wallet("bob") == 5000


async def test_a_repost_gives_the_time_that_is_left(den):
    await den.start()
    await den.deal()
    await den.wait(20)
    await den.slash("ann", "guts table")
    assert "25 seconds left" in den.latest


async def test_a_moderator_may_stop_a_table_that_they_do_not_sit_at(den):
    await den.start()
    assert "Only the host" in await den.say("dee", "guts stop")
    await den.slash("admin", "guts stop")
    assert den.live is None
    assert await den.wallet("ann") == 5000


async def test_deal_is_the_hosts_for_a_minute(den):
    await den.start("ann")
    assert "takes two" in said(await den.click("ann", "Deal"))
    await den.click("bob", "Join")
    assert "host deals" in said(await den.click("bob", "Deal"))
    await den.wait(61)
    await den.click("bob", "Deal")
    assert "Hand 1" in den.latest


async def test_table_brings_back_the_hand_and_the_panel(den):
    await den.start()
    await den.deal(ann="As Ah")
    first = den.public[-1].id
    assert "Your cards: `A♠` `A♥`" in await den.say("ann", "guts table")
    await den.wait(10)
    assert [message.id > first for message in den.public if IN in labels(message)] == [True]


async def test_table_cannot_flood_the_channel(den):
    await den.start()
    for _ in range(5):
        await den.slash("dee", "guts table")
    assert len(den.public) == 2


async def test_a_table_can_have_a_thread_of_its_own(den):
    await den.start()
    answer = await den.say("dee", "guts start", thread=True)
    (thread,) = den.channel.threads
    assert f"<#{thread.id}>" in answer
    await den.click("eve", "Join", thread.last_message)
    await den.click("dee", "Deal", thread.last_message)
    assert "Hand 1" in text_of([m for m in thread.history() if not m.flags.ephemeral][-1])
    await den.slash("fay", "guts start", where=thread, thread=True)
    assert len(den.channel.threads) == 2
    voice = den.guild.create_voice_channel("talk")
    assert "from a text channel" in await den.say("gus", "guts start", where=voice, thread=True)


@pytest.mark.parametrize(("command", "fact"), [("guts help", "/guts start"), ("guts rules", "Example")])
async def test_help_and_rules_are_private(den, command, fact):
    result = await den.slash("ann", command)
    assert result.ephemeral
    assert fact in said(result)


async def test_nothing_pings_but_one_nudge_to_whoever_holds_the_table_up(den):
    await den.start()
    await den.deal()
    await den.declare(ann=IN, bob=OUT)
    await den.wait(44)
    sent = [r.json for r in den.env.http_requests if r.path == f"/channels/{den.channel.id}/messages"]
    loud = [body for body in sent if not discord.MessageFlags._from_value(body.get("flags", 0)).silent]
    assert [body["allowed_mentions"] for body in loud] == [{"parse": [], "users": [den.member("cy").id]}]
    assert all(body["allowed_mentions"]["parse"] == [] for body in sent)


async def test_a_hand_costs_a_dm_a_player_and_five_requests(den):
    await den.start("ann bob cy dee eve fay")
    await den.deal()
    await den.wait(10)
    await den.declare(ann=IN, bob=OUT, cy=OUT, dee=OUT, eve=OUT, fay=OUT)
    await den.wait(3)
    before = len(den.env.http_requests)
    await den.deal()
    for name in den.stacks:
        await den.wait(3)
        await den.press(name, OUT)
    await den.wait(2)
    counted = [r for r in den.env.http_requests[before:] if r.path.startswith(("/channels", "/users"))]
    assert len(counted) == 6 + 5

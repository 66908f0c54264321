"""The table and its panels move together or stay together, and nobody is left with old cards."""

import asyncio

import discord
import pytest

from bot.ui.table_message import PRESS_MY_CARDS
from tests.flows.den import IN, OUT, labels, parts, said, text_of
from tests.flows.games.reading import edited


def budget(panels):
    return pytest.mark.parametrize("overrides", [{"limits": {"panels_per_minute": panels}}], ids=[panels])


def table(den):
    return next(message for message in reversed(den.public) if message.components)


def follow_ups(den):
    return sum(r.method == "POST" and r.path.startswith("/webhooks") for r in den.env.http_requests)


def has_cards_in_view(den, name):
    panel = den.private(name)[-1]
    return panel.id > table(den).id and f"Hand {den.view().hand.number} ·" in text_of(panel)


async def all_out(den):
    await den.wait(6)
    await den.declare(**dict.fromkeys(den.stacks, OUT))


async def next_hand(den, **hands):
    await den.deal(**hands)
    await edited(den)


async def test_two_tables_of_seven_keep_every_panel_under_its_hand_and_take_turns_to_move(den):
    places = {"a": den.channel, "b": den.guild.create_text_channel("attic")}
    moves = dict.fromkeys(places, 0)
    for letter, den.channel in places.items():
        await den.start(" ".join(f"{letter}{seat}" for seat in range(7)))
    began = den.now
    for _ in range(13):
        for letter, den.channel in places.items():
            if den.view().phase != "hand":
                await den.deal()
            await edited(den)
            assert all(has_cards_in_view(den, name) for name in den.stacks)
            assert PRESS_MY_CARDS not in text_of(table(den))
            moves[letter] += table(den).edited_at is None
            await den.wait(5)
            await den.declare(**dict.fromkeys(den.stacks, OUT))
    assert 3 <= min(moves.values()) <= max(moves.values()) < 13
    assert abs(moves["a"] - moves["b"]) <= 1
    assert follow_ups(den) <= 25 * ((den.now - began) // 60 + 1)


@budget(0)
async def test_a_table_that_stays_gives_the_reveal_its_pause_and_then_keeps_the_result(den):
    await den.start()
    await den.wait(6)
    await next_hand(den, ann="As Ah", bob="Ks Qh")
    await den.wait(6)
    await den.declare(ann=IN, bob=IN, cy=OUT)
    await den.wait(7.9)
    assert "Ann wins 30" in den.latest
    assert any("items" in part for part in parts(table(den)))
    assert "won **30**" in den.panel("ann")
    await den.wait(0.2)
    assert "Hand 2" in den.latest
    assert "Previous hand: Ann wins 30. Bob paid 30." in den.latest
    assert not table(den).attachments
    assert all(has_cards_in_view(den, name) for name in den.stacks)
    assert (len(den.public), follow_ups(den)) == (1, 0)


@budget(0)
async def test_a_host_who_deals_from_their_panel_has_it_under_the_lobby(den):
    await den.start()
    await den.press("ann", "Deal")
    await edited(den)
    assert len(den.private("ann")) == 1
    assert has_cards_in_view(den, "ann")


@budget(3)
async def test_a_table_moves_below_the_chat_as_soon_as_its_panels_can(den):
    await den.start(timer=300)
    await next_hand(den)
    await all_out(den)
    await next_hand(den)
    chat = await den.member("dee").send(den.channel, "nice hand")
    assert table(den).id < chat.id
    await den.wait(60)
    await den.declare(ann=OUT, bob=OUT, cy=OUT)
    await next_hand(den)
    assert table(den).id > chat.id
    assert all(has_cards_in_view(den, name) for name in den.stacks)


@budget(0)
async def test_a_table_moves_before_its_message_is_an_hour_old_and_says_to_press_my_cards(den):
    await den.start(timer=300)
    await next_hand(den)
    first = table(den)
    while table(den).id == first.id:
        await den.wait(280)
        await den.declare(ann=OUT, bob=OUT, cy=OUT)
        await next_hand(den)
    assert 40 * 60 < (table(den).created_at - first.created_at).total_seconds() < 55 * 60
    assert PRESS_MY_CARDS in den.latest
    await den.press("ann", OUT)  # on the panel that was left above
    assert has_cards_in_view(den, "ann")
    assert len([panel for panel in den.private("ann") if labels(panel)]) == 1


@budget(0)
async def test_an_audited_lobby_is_never_reused_and_cuts_stay_visible(den):
    await den.start(audit=True)
    await den.click("ann", "Deal")
    assert len(den.public) == 2
    assert PRESS_MY_CARDS in den.latest
    await den.member("bob").submit_modal(await den.press("bob", "Cut the deck"), {"typed": "lucky socks"})
    for _ in range(3):
        await all_out(den)
        await den.wait_out()
        await edited(den)
        assert "lucky socks" in den.latest
    assert len(den.public) == 2
    assert "SHA-256" in text_of(den.public[0])
    await den.slash("ann", "guts table")
    await den.wait(6)
    assert "lucky socks" in text_of(den.public[1])


@budget(0)
async def test_a_table_that_stays_is_not_pushed_up_by_its_nudges(den):
    await den.start()
    await next_hand(den)
    await den.wait(35)
    assert "waiting for you" in den.latest
    await all_out(den)
    assert len(den.public) == 1


@pytest.mark.parametrize("overrides", [{}, {"limits": {"panels_per_minute": 0}}], ids=["moving", "staying"])
async def test_guts_table_puts_the_panel_last_and_leaves_nobody_without_a_word(den, overrides):
    await den.start()
    await next_hand(den)
    await den.slash("bob", "guts table")
    assert has_cards_in_view(den, "bob")
    others_moved = has_cards_in_view(den, "ann") and has_cards_in_view(den, "cy")
    assert (others_moved, PRESS_MY_CARDS in den.latest) == (not overrides, bool(overrides))


async def test_a_429_stops_follow_ups_for_a_while(den):
    await den.start(timer=300)
    await den.wait(6)
    den.env.inject_error("POST", "/webhooks/*", status=429)
    await next_hand(den)
    await den.wait(2)
    assert PRESS_MY_CARDS in den.latest
    assert "Your cards:" in den.panel("bob")
    assert follow_ups(den) == 1
    await all_out(den)
    await next_hand(den)
    assert follow_ups(den) == 1
    await den.wait(60)
    await all_out(den)
    await next_hand(den)
    assert all(has_cards_in_view(den, name) for name in den.stacks)


async def test_a_slow_follow_up_holds_up_no_panel_and_is_put_right_when_it_lands(den, monkeypatch):
    send = discord.Webhook.send

    async def slowly(*args, **kwargs):
        await asyncio.sleep(20)
        return await send(*args, **kwargs)

    await den.start()
    await den.wait(10)
    with monkeypatch.context() as patch:
        patch.setattr(discord.Webhook, "send", slowly)
        await den.deal(bob="As Ah")
    await den.wait(2)
    assert "`A♠` `A♥`" in den.panel("bob")
    assert PRESS_MY_CARDS in den.latest
    await den.declare(ann=OUT, bob=OUT, cy=OUT)
    await den.deal(bob="Ks Kh")
    await den.wait(20)
    assert "`K♠` `K♥`" in den.panel("bob")
    assert not any("`A♠` `A♥`" in text_of(panel) for panel in den.private("bob"))


@budget(0)
@pytest.mark.parametrize("cause", ["edits fail", "restart"])
async def test_nobody_declares_on_the_cards_of_a_panel_that_could_not_be_updated(den, cause):
    await den.start()
    await next_hand(den, bob="As Ah")
    await den.declare(bob=OUT)
    if cause == "restart":
        await den.restart()
    else:
        den.env.inject_error("PATCH", "/webhooks/*", status=503, times=None)
    await den.click("ann", OUT)
    await den.click("cy", OUT)
    await den.stack_deck(bob="7s 2h")
    await den.wait(15)
    assert "`A♠` `A♥`" in den.panel("bob")
    assert PRESS_MY_CARDS in den.latest

    answer = said(await den.click("bob", IN))
    assert "didn't count" in answer
    assert "Your cards:" in answer
    assert "`A♠` `A♥`" not in answer
    assert den.view("bob").holding.choice is None
    await den.click("bob", IN)
    assert den.view("bob").holding.choice == "in"


async def test_after_a_restart_the_hand_says_to_press_my_cards_and_its_in_still_counts(den):
    await den.start()
    await next_hand(den)
    assert PRESS_MY_CARDS not in den.latest
    await den.restart()
    assert PRESS_MY_CARDS in den.latest
    await den.click("bob", IN)
    assert den.view("bob").holding.choice == "in"


@budget(0)
async def test_a_panel_gives_up_its_cards_before_its_token_expires(den):
    await den.start(timer=300)
    for _ in range(3):
        await next_hand(den)
        await den.wait(285)
        if den.view().hand.number < 3:
            await den.member("bob").user.click(den.dms("bob")[-1], label=OUT)
            await den.declare(ann=OUT, cy=OUT)
    assert "Your cards" not in den.panel("bob")
    assert PRESS_MY_CARDS in text_of(table(den))
    await den.press("bob", "My cards")
    assert has_cards_in_view(den, "bob")


@pytest.mark.parametrize("how", ["button", "command"])
async def test_leaving_as_the_last_to_choose_finishes_every_panel(den, how):
    await den.start("ann bob")
    await next_hand(den)
    await den.declare(ann=IN)
    await (den.click("bob", "Leave") if how == "button" else den.slash("bob", "guts leave"))
    await den.wait(20)
    assert den.live is None
    for panel in (*den.private("ann"), *den.private("bob")):
        assert not labels(panel)
        assert "Your cards" not in text_of(panel)


async def test_an_earlier_panel_does_not_go_on_naming_a_choice_that_was_changed(den):
    await den.start()
    await next_hand(den)
    await den.declare(ann=IN)
    await den.click("ann", OUT)
    assert not any("You're **In**" in text_of(panel) for panel in den.private("ann"))


async def test_a_stop_is_told_to_the_table_in_mid_hand(den):
    await den.start()
    await next_hand(den)
    await den.wait(6)
    await den.slash("ann", "guts stop")
    assert "closes" in den.latest


@budget(0)
async def test_when_edits_fail_a_reveal_is_posted_once_and_play_goes_on(den):
    await den.start()
    await next_hand(den)
    den.env.inject_error("PATCH", "/channels/*", status=503, times=None)
    await all_out(den)
    await den.wait(30)
    assert sum("## Nobody is In" in text_of(message) for message in den.public) == 1
    assert den.view().hand.number == 2


@budget(0)
async def test_the_last_to_choose_gets_their_panel_back_under_the_table_too(den):
    await den.start()
    await next_hand(den)
    await den.slash("ann", "guts table")
    await all_out(den)
    await next_hand(den)
    assert all(has_cards_in_view(den, name) for name in den.stacks)


@budget(0)
async def test_an_onlooker_cannot_leave_the_panels_behind_and_is_given_a_link(den):
    await den.start()
    await next_hand(den)
    assert table(den).jump_url in await den.say("dee", "guts table")
    assert all(has_cards_in_view(den, name) for name in den.stacks)


@budget(3)
async def test_nobody_declares_on_a_follow_up_that_landed_unconfirmed(den, monkeypatch):
    send = discord.Webhook.send

    async def lose_the_answer(*args, **kwargs):
        await send(*args, **kwargs)
        raise ConnectionResetError

    await den.start()
    monkeypatch.setattr(discord.Webhook, "send", lose_the_answer)
    await next_hand(den, bob="As Ah")
    await den.wait(6)
    for name in den.stacks:
        await den.member(name).user.click(den.dms(name)[-1], label=OUT)
    await next_hand(den, bob="7s 2h")
    assert "`A♠` `A♥`" in den.panel("bob")
    assert "didn't count" in said(await den.click("bob", IN))


@budget(0)
async def test_a_deal_that_a_repost_overtakes_leaves_one_live_table(den, monkeypatch):
    edit = discord.PartialMessage.edit

    async def slowly(*args, **kwargs):
        await asyncio.sleep(2)
        return await edit(*args, **kwargs)

    await den.start()
    await next_hand(den)
    await all_out(den)
    monkeypatch.setattr(discord.PartialMessage, "edit", slowly)
    await den.wait(4.5)
    await den.slash("ann", "guts table")
    await den.wait(15)
    assert sum(IN in labels(message) for message in den.public) == 1


async def test_a_leaver_is_told_their_result_once(den):
    await den.start()
    await next_hand(den)
    await all_out(den)
    await den.slash("bob", "guts leave")
    assert sum("You finished" in text_of(panel) for panel in den.private("bob")) == 1


@pytest.mark.parametrize("overrides", [{"limits": {"panels_per_minute": 0}, "table": {"pause_seconds": 0}}])
async def test_with_no_pause_a_new_hand_still_never_comes_up_above_old_cards(den, monkeypatch):
    edit = discord.Interaction.edit_original_response

    async def slowly(*args, **kwargs):
        await asyncio.sleep(0.5)
        return await edit(*args, **kwargs)

    await den.start()
    await next_hand(den, ann="As Ah")
    await den.wait(6)
    await den.declare(ann=OUT, bob=OUT)
    await den.stack_deck(ann="7s 2h")
    monkeypatch.setattr(discord.Interaction, "edit_original_response", slowly)
    await den.declare(cy=OUT)
    while "## Hand 2" not in den.latest:
        await den.wait(0.1)
    assert "`A♠` `A♥`" not in den.panel("ann")
    assert "didn't count" not in said(await den.click("ann", IN))

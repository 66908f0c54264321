"""The panel always ends up saying what is true, however clicks and answers cross."""

import asyncio

import discord
import pytest

from tests.flows.den import IN, OUT, labels, text_of


def delay_once(monkeypatch, owner, name):
    real, delays = getattr(owner, name), [1]

    async def slowly(*args, **kwargs):
        if delays:
            await asyncio.sleep(delays.pop())
        return await real(*args, **kwargs)

    monkeypatch.setattr(owner, name, slowly)


async def test_answers_that_land_out_of_order(den, monkeypatch):
    await den.start()
    await den.deal()
    delay_once(monkeypatch, discord.InteractionResponse, "edit_message")
    await den.press("ann", OUT)
    await den.press("ann", IN)
    await den.wait(1.5)
    assert "You're **In**" in den.panel("ann")


@pytest.mark.parametrize("follow_ups", [True, False])
async def test_playing_on_an_upper_panel_leaves_one_live_panel(den, follow_ups):
    await den.start()
    await den.deal(ann="As Ah")
    upper = den.private("ann")[-1]
    await den.click("ann", "My cards")
    await den.click("ann", IN, upper)
    if not follow_ups:
        den.env.inject_error("POST", "/webhooks/*", status=429, times=None)
    await den.declare(bob=OUT, cy=OUT)
    assert any("won **30**" in text_of(panel) for panel in den.private("ann"))
    await den.deal(ann="Ks Kh")
    (live,) = (panel for panel in den.private("ann") if labels(panel))
    assert "`K♠` `K♥`" in text_of(live)


async def test_news_of_closed_dms_outlasts_a_slow_panel(den, monkeypatch):
    path = f"/channels/{den.member('ann').user.dm_channel.id}/messages"
    den.env.inject_error("POST", path, status=403, code=50007, times=None)
    await den.start("ann bob")
    delay_once(monkeypatch, discord.Webhook, "send")
    await den.deal()
    await den.wait(1.5)
    assert "can't DM you" in den.panel("ann")

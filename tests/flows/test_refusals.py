"""Discord refusing for good, or for a while, and answers that go wrong."""

from types import SimpleNamespace

import aiohttp
import discord
import pytest

from tests.flows.den import IN, OUT, said


def fail_sends(den, **how):
    den.env.inject_error("POST", f"/channels/{den.channel.id}/messages", **how)


@pytest.mark.parametrize(
    ("status", "code", "cause"), [(403, 50001, "mention me"), (400, 200000, "AutoMod"), (400, 12345, "12345")]
)
async def test_a_table_that_cannot_be_posted_names_the_cause_and_returns_the_chips(den, status, code, cause):
    fail_sends(den, status=status, code=code, times=None)
    answer = await den.say("ann", "guts start")
    assert cause in answer
    assert "too long" not in answer
    assert await den.wallet("ann") == 5000
    assert await den.bot.store.tables.unretired() == []


async def test_a_lasting_400_in_play_closes_the_table_within_seconds_and_a_passing_one_does_not(den):
    await den.start()
    fail_sends(den, status=400, code=200000)
    await den.deal(ann="As Ah")
    await den.wait(10)
    fail_sends(den, status=400, code=200000, times=None)
    await den.declare(ann=IN, bob=IN, cy=OUT)
    await den.wait(4)
    assert den.live is None
    assert "AutoMod" in den.panel("cy")
    assert [await den.wallet(name) for name in ("ann", "bob", "cy")] == [5030, 4970, 5000]


async def test_failures_of_another_kind_do_not_make_a_first_400_final(den):
    await den.start()
    fail_sends(den, status=503, times=2)
    fail_sends(den, status=400, code=200000)
    await den.deal()
    await den.wait(15)
    assert "Hand 1" in den.latest
    assert den.live


async def test_a_send_that_landed_and_was_deleted_is_posted_again_under_another_nonce(den, monkeypatch):
    send, spent = discord.PartialMessageable.send, []

    async def as_discord_does(channel, **message):
        if channel.id == den.channel.id and spent in ([], [message["nonce"]]):
            status, code = (404, 10008) if spent else (503, 0)
            spent[:] = [message["nonce"]]
            raise discord.HTTPException(SimpleNamespace(status=status, reason=""), {"code": code})
        return await send(channel, **message)

    await den.start()
    monkeypatch.setattr(discord.PartialMessageable, "send", as_discord_does)
    await den.deal()
    await den.wait(4)
    assert "Hand 1" in den.latest


@pytest.mark.parametrize("code", [20026, 40003])
async def test_when_discord_refuses_the_bots_dms_they_all_pause_and_the_host_is_told(den, code, caplog):
    def dms_tried():
        return sum(r.path == "/users/@me/channels" for r in den.env.http_requests)

    den.env.inject_error("POST", "/users/@me/channels", status=403, code=code, times=None)
    await den.start()
    await den.deal()
    tried = dms_tried()
    assert "can't DM you" in den.panel("cy")
    await den.slash("admin", "guts-admin close")
    await den.declare(ann=OUT, bob=OUT, cy=OUT)
    den.channel = den.guild.create_text_channel("attic")
    await den.start("dee eve")
    await den.deal()
    assert dms_tried() == tried
    assert caplog.text.count(f"error {code}") == 1
    caplog.clear()

    den.env.backend.faults.clear()
    await den.wait(6 * 3600)
    await den.start("dee eve")
    await den.deal()
    assert den.dms("dee")


async def test_an_answer_with_a_file_is_deferred_before_the_upload(den):
    await den.start()
    await den.deal()
    await den.declare(ann=IN, bob=IN, cy=OUT)
    for command in ("account export", "guts history"):
        before = len(den.env.http_requests)
        result = await den.slash("ann", command)
        first = den.env.http_requests[before]
        assert (first.json["type"], result.ephemeral) == (5, True)
        assert result.response.attachments


@pytest.mark.parametrize("error", [TimeoutError, ConnectionResetError, PermissionError])
async def test_a_handlers_own_error_of_any_kind_gets_a_reference(den, monkeypatch, caplog, error):
    async def fail(*args):
        raise error

    monkeypatch.setattr(den.bot.bank, "enrol", fail)
    assert "reference" in await den.say("ann", "chips balance")
    den.env._errors.clear()
    caplog.clear()


async def test_a_file_that_discord_refuses_does_not_leave_the_asker_waiting(den, caplog):
    await den.say("ann", "chips balance")
    den.env.inject_error("PATCH", "/webhooks/*", status=413, code=40005)
    assert "reference" in said(await den.slash("ann", "account export"))
    den.env._errors.clear()
    caplog.clear()


@pytest.mark.parametrize("error", [aiohttp.ServerDisconnectedError, TimeoutError])
async def test_an_upload_that_is_cut_off_after_the_deferral_is_made_again(den, monkeypatch, error):
    edit, errors = discord.Interaction.edit_original_response, [error]

    async def cut_off_once(interaction, **changes):
        if errors:
            raise errors.pop()
        return await edit(interaction, **changes)

    await den.say("ann", "chips balance")
    monkeypatch.setattr(discord.Interaction, "edit_original_response", cut_off_once)
    assert (await den.slash("ann", "account export")).response.attachments
    assert not errors

"""Discord misbehaving, over real sockets."""

import asyncio

import pytest

from bot.delivery.post import MOVE_WAIT_SECONDS
from tests.process.witness import check_books
from tests.rig.players import own_cards
from tests.rig.server import until
from tests.rig.trouble import Fault

ROUTES = ("send", "answer", "follow_up", "edit_answer")
TROUBLES = (
    {"how": "429"},
    {"how": "global 429"},
    *({"how": how, "took_effect": done} for how in (500, 503, "reset") for done in (False, True)),
    {"how": "slow", "seconds": 1},
    {"how": "slow", "seconds": 1, "took_effect": True},
)
TIMER = 3


async def all_met(faults):
    def unmet():
        return [
            (f.route, f.how, f.took_effect, "table" if f.channel.server else "DM") for f in faults if f.times
        ]

    await until(lambda: not unmet(), unmet)


async def test_tables_play_on_through_every_failure_of_every_route(rig, sqlite_location):
    """One table for each kind of trouble, so that their waits overlap."""
    for trouble in TROUBLES:
        table = rig.table()
        # Longer than a panel gives way to moves, or a busy bot would skip its edits.
        table.thinking_time = lambda player: 3 * MOVE_WAIT_SECONDS
        table.trouble = trouble
    bot = rig.bot(sqlite_location, {"limits.panels_per_minute": 100_000})
    await bot.start()
    faults = rig.discord.faults
    # These come before play, since a busy bot drops the edits and DMs of a hand that is over.
    for table in rig.tables:
        faults.append(Fault("edit", channel=table.channel, **table.trouble))
        faults.append(Fault("send", channel=table.players[0].person.dms, **table.trouble))
    await rig.deal()
    await all_met(faults)
    for table in rig.tables:
        # Twice, so that a reveal and a deal each meet it, or a request and its retry.
        # A follow-up's 429 would keep every table in place, and has a test of its own.
        routes = [route for route in ROUTES if route != "follow_up" or "429" not in str(table.trouble["how"])]
        faults += [Fault(route, channel=table.channel, times=2, **table.trouble) for route in routes]
        table.play()

    await all_met(faults)
    await rig.plays_on()

    await check_books(sqlite_location, rig.tables)
    assert not any("timed out" in text for table in rig.tables for text in table.public)


async def test_quick_tables_keep_within_their_channels_limits(rig, sqlite_location):
    rig.discord.rate_limits, rig.discord.latency = True, 0.02
    for _ in range(6):
        rig.table()
    await rig.bot(sqlite_location, {"limits.requests_per_second": 50}).start()
    await rig.play()
    await rig.plays_on()

    await check_books(sqlite_location, rig.tables)
    assert not rig.discord.refusals["channel 429"]


@pytest.mark.parametrize("resumable", [True, False])
async def test_nobody_is_timed_out_while_the_gateway_is_down(rig, sqlite_location, resumable):
    playing, absent, gateway = rig.table(), rig.table(), rig.discord.gateway
    await rig.bot(sqlite_location, {"table.timer_seconds": TIMER}).start()
    await rig.deal()

    async with gateway.outage(resumable=resumable):
        await asyncio.sleep(TIMER + 1.5)
        playing.play()
    await until(lambda: gateway.hears(playing.channel.server), "the bot to reconnect")

    assert (playing.revealed, absent.revealed) == (0, 0)
    assert (gateway.logins, gateway.resumes) == ((1, 1) if resumable else (2, 0))
    await playing.plays_on()
    await until(lambda: absent.revealed, "the timer to start again")
    assert any("timed out" in text for text in absent.public)
    assert not any("timed out" in text for text in playing.public)


@pytest.mark.parametrize("trouble", ["429", "slow"])
async def test_a_follow_up_that_is_held_for_a_minute_holds_up_no_panel(rig, sqlite_location, trouble):
    table, other = rig.table(), rig.table()
    bot = rig.bot(sqlite_location)
    await bot.start()
    await table.open()
    await other.open()
    rig.discord.faults.append(Fault("follow_up", trouble, table.channel, times=99, seconds=60))
    await table.deal()

    def all_show_hand(number):
        shown = [own_cards(player.panel.text) for player in table.players]
        return all(hand == number and cards for hand, cards in shown)

    for number in (1, 2):
        await until(lambda number=number: all_show_hand(number), f"every panel to show hand {number}", 30)
        for player in table.players:
            await player.press(player.panel, "out")

    sent = rig.discord.requests["follow_up"]
    await other.deal()
    await until(lambda: own_cards(other.players[1].panel.text)[1], "the other server's panels")
    if trouble == "429":
        assert rig.discord.requests["follow_up"] == sent <= len(table.players)
        assert "limiting new panels" in bot.log


async def test_nobody_is_timed_out_while_the_gateway_is_silent_or_their_server_is_away(rig, sqlite_location):
    silent, away, rejoining, gateway = rig.table(), rig.table(), rig.table(), rig.discord.gateway
    bot = rig.bot(sqlite_location, {"table.timer_seconds": TIMER})
    await bot.start()
    await rig.deal()
    for server in away.channel.server, rejoining.channel.server:
        gateway.tell(server, "GUILD_DELETE", {"id": str(server.id), "unavailable": True})
    await asyncio.sleep(0.1)

    async with gateway.silence():
        ann = silent.players[0]
        await ann.press(silent.scene, "in")
        await until(lambda: "gone silent" in bot.log, "the bot to notice")
        assert silent.revealed == 0

    await until(lambda: silent.revealed, "the timer to start again")
    assert any("Ann wins" in text for text in silent.public)
    assert (away.revealed, rejoining.revealed) == (0, 0)
    gateway.tell(away.channel.server, "GUILD_CREATE", away.channel.server.json())
    gateway.tell(server, "GUILD_CREATE", server.json() | {"unavailable": None})  # as a new server comes
    await until(lambda: away.revealed and rejoining.revealed, "the other timers to start again")

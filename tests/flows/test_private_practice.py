"""Practice in one message that only its player sees."""

import asyncio
import random
import re
from types import SimpleNamespace

import pytest

from bot.dealer import private
from bot.dealer.room import Chance
from bot.dealer.stored import Plan
from bot.game.cards import DECK
from bot.game.moves import Move
from bot.game.rules import Rules, Stakes
from bot.game.shuffle import shuffled
from cogs.private_clicks import WAITING_A_PERSON
from tests.flows.den import IN, OUT, labels, parts, said
from tests.flows.every_game import every_game
from tests.release.test_buttons import send


@pytest.fixture
def overrides():
    return {"limits": {"clicks_per_minute": 10_000, "tables_per_server": 1, "tables_per_player": 1}}


async def practise(den, name="ann", **options):
    return await den.slash(name, "guts practice", private=True, **{"opponents": 1, **options})


def controls(den):
    return [p for p in parts(den.private("ann")[-1]) if "custom_id" in p and not p.get("disabled")]


async def play_anyhow(den, rng):
    control = rng.choice([c for c in controls(den) if c.get("label") not in ("Rules", "Leave", "Bid…")])
    if "options" in control:
        values = rng.sample([option["value"] for option in control["options"]], control["min_values"])
        await den.pick("ann", " ".join(values))
    else:
        await den.press("ann", control["label"])


@every_game(quick="classic in-turn drop pass-your-guts five-card-draw three-five-seven blind-mans-bluff")
async def test_any_game_is_played_in_one_message_and_leaves_no_trace(den, game):
    rng = random.Random(game)
    den._deck = shuffled(rng.randrange)
    await practise(den, game=game, opponents=2)
    assert "Your cards:" in den.panel("ann")
    for _ in range(40):
        if "Next hand" in den.offers("ann"):
            break
        await play_anyhow(den, rng)
        assert "⚠️" not in den.panel("ann")
    await den.press("ann", "Next hand")
    assert "Hand 2" in den.panel("ann")
    assert (len(den.private("ann")), den.public, den.dms("ann"), den.live) == (1, [], [], None)
    assert await den.bot.bank.player(den.guild.id, den.member("ann").id) is None


@pytest.mark.parametrize("game", ["classic", "drop", "blind-mans-bluff"])
async def test_its_rules_speak_of_no_timer(den, game):
    await practise(den, game=game)
    rules = said(await den.press("ann", "Rules"))
    assert "Good to know" in rules
    assert "out of time" not in rules
    assert "to choose" not in rules


async def test_it_takes_no_table_and_has_no_timer(den):
    await den.start("ann bob")  # which is all that the server, and Ann, may have
    await practise(den)
    shown = den.panel("ann")
    await den.wait(14 * 60)
    assert den.panel("ann") == shown
    await den.press("ann", OUT)
    await den.wait(14 * 60)
    await den.press("ann", "Next hand")
    assert "Hand 2" in den.panel("ann")


@pytest.mark.parametrize(("label", "told"), [("Drop", "Out: Ann"), ("Hold on", "**Ann**")])
async def test_drop_waits_for_the_player(den, label, told):
    await practise(den, game="drop", coach=True, character="reckless")
    await den.press("ann", "Ready")
    await den.wait(60)
    assert den.offers("ann") == ["Drop", "Hold on", "Rules"]
    assert "Coach" in den.panel("ann")
    await den.press("ann", label)
    assert told in den.panel("ann")
    await den.press("ann", "Leave")
    assert "of 1 decision" in den.panel("ann")


async def test_a_bid_is_typed_into_a_form_and_a_bad_one_loses_nothing(den):
    await practise(den, game="auction")
    for typed, told in ("lots", "whole number"), ("5000", "Bid from 10"), ("300", "mystery hand for 300"):
        await den.member("ann").submit_modal(await den.press("ann", "Bid…"), {"typed": typed})
        assert told in den.panel("ann")
    assert len(den.private("ann")) == 1


async def test_take_asks_which_card_to_give_up(den):
    await practise(den, game="buddhas-folly")
    await den.press("ann", "Take")
    await den.pick("ann", controls(den)[0]["options"][0]["value"])
    assert "Ann took" in den.panel("ann")


async def test_a_second_tap_is_not_a_move_in_the_next_hand(den):
    await practise(den)
    first = controls(den)[0]["custom_id"]
    await den.press("ann", IN)
    onward = controls(den)[0]["custom_id"]
    await den.press("ann", "Next hand")
    shown = den.panel("ann")
    for custom_id in first, onward:
        await send(den, "ann", custom_id)
        assert den.panel("ann") == shown


async def test_a_player_who_goes_broke_is_topped_up(den):
    den._deck = DECK[::-1]  # aces for both
    await practise(den, buy_in=50)
    for _ in range(4):  # the other takes each pot, so that each deal costs an ante
        await den.press("ann", OUT)
        await den.press("ann", "Next hand")
    assert "Ann topped up by 40" in den.panel("ann")


async def test_leaving_gives_the_net_and_the_review(den):
    await practise(den, coach=True)
    assert "Best first" in said(await den.press("ann", "Rules"))
    message = den.private("ann")[0]
    await den.click("ann", OUT, message)
    await den.click("ann", "Leave", den.private("ann")[0])
    ended = den.private("ann")[0]
    assert labels(ended) == ["Free practice", "Start a table"]
    assert re.search(r"finished at \*\*−10\*\*.*Coach's review", str(parts(ended)), re.DOTALL)


@pytest.mark.parametrize(
    ("options", "told"),
    [({"more": "community=1"}, "Community card"), ({"wins": "low"}, "lowest"), ({"more": "legs=3"}, "☆☆☆")],
)
async def test_every_hand_shows_the_house_rules_that_bear_on_it(den, options, told):
    await practise(den, **options)
    await den.play("ann Out, ann Next hand")
    assert told in den.panel("ann")


async def test_a_set_number_of_hands_ends_it(den):
    await practise(den, hands=1)
    await den.press("ann", IN)
    assert den.offers("ann") == ["Leave"]
    await den.press("ann", "Leave")
    assert "You finished at" in den.panel("ann")


async def test_clicks_past_the_limit_are_refused_and_lose_nothing(den):
    await practise(den)
    asked = SimpleNamespace(user=den.member("ann"), guild_id=den.guild.id)
    clicks, thinking = den.bot.get_cog("Guts")._private, asyncio.Event()

    async def think():
        async with clicks.turn(asked):
            await thinking.wait()

    ahead = [asyncio.create_task(think()) for _ in range(WAITING_A_PERSON)]
    assert "5 practice moves are waiting" in said(await den.press("ann", IN))
    thinking.set()
    await asyncio.gather(*ahead)
    await den.click("ann", IN, den.private("ann")[0])
    assert "Next hand" in labels(den.private("ann")[0])


@pytest.mark.parametrize("cause", ["idle", "restart", "newer", "crowded"])
async def test_one_that_was_dropped_says_so_and_offers_another(den, cause, monkeypatch):
    monkeypatch.setattr(private, "MOST_KEPT", 2)
    await practise(den)
    if cause == "idle":
        await den.wait(15 * 60)
    elif cause == "restart":
        await den.restart()
    for name in {"newer": ["ann"], "crowded": ["bob", "cy"]}.get(cause, []):
        await practise(den, name)
    assert "practice is over" in said(await den.click("ann", IN, den.private("ann")[0]))
    assert "Your cards:" in said(await den.click("ann", "Free practice", den.private("ann")[0]))


async def test_a_failure_while_the_computers_think_leaves_the_hand_as_it_was(monkeypatch):
    plan = Plan(Rules(), Stakes(10, 1000, 45, 8), opponents=2)
    practice = await private.PrivatePractices(Chance()).start(1, 2, plan, Move("join", 3, text="Ann"))
    await practice.play(Move("out", 3))
    before = practice.view()

    async def fail(guild_id, function, *args):
        if function is private.decide:
            raise RuntimeError
        return function(*args)

    monkeypatch.setattr(private.workers.practice, "run", fail)
    with pytest.raises(RuntimeError):
        await practice.move_on()
    assert practice.view() == before


async def test_private_and_thread_do_not_go_together(den):
    assert "Leave out `thread` or `private`" in said(await practise(den, thread=True))


async def test_character_picks_every_opponent_and_play_again_keeps_it(den):
    await practise(den, character="timid", opponents=2)
    assert all(name in den.panel("ann") for name in ("Timid Tim", "Nervous Nell"))
    await den.slash("ann", "guts practice", character="reckless", opponents=9)
    await den.slash("ann", "guts leave")
    await den.wait(20)
    await den.restart()
    await den.click("ann", "Play again")
    assert [seat.character for seat in den.view().seats].count("reckless") == 9
    assert len({guest.name for guest in den.view().guests}) == 10

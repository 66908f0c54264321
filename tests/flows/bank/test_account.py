import json

from bot.dealer.stored import SavedHand, read
from tests.flows.bank.counter import (
    ann_beats_bob,
    close_table,
    club_of,
    confirm,
    file_of,
    open_accounts,
    skip_days,
    veterans,
)
from tests.flows.den import IN, ON_BOTH_DATABASES, OUT, said

pytestmark = ON_BOTH_DATABASES

DELETE = "Delete for good"


async def test_settings_work_before_a_first_hand_and_open_no_account(den):
    assert "DM: **on**" in await den.say("ann", "account settings")
    assert await club_of(den).mentions(den.member("ann").id) == set()
    await den.slash("ann", "account settings", dms=False, four_colour=True)
    await den.press("ann", "Use two colours")
    assert "DM: **off**" in den.panel("ann")
    assert "deck: **off**" in den.panel("ann")
    assert await club_of(den).mentions(den.member("ann").id) == {"preferences"}
    await den.start("ann bob")
    await den.deal()
    assert (len(den.dms("ann")), len(den.dms("bob"))) == (0, 1)


async def test_an_export_is_private_and_holds_nobody_elses_play(den):
    assert json.loads(file_of(den, await den.slash("dee", "account export")))["account"] is None
    await ann_beats_bob(den)
    result = await den.slash("ann", "account export")
    data = json.loads(file_of(den, result))
    assert result.ephemeral
    assert (data["account"]["wallet"], data["stats"]["profit"], data["complete"]) == (4000, 20, True)
    assert str(den.member("bob").id).encode() not in file_of(den, result)


async def test_deleting_leaves_no_trace_and_earns_no_starting_chips(den):
    ann = den.member("ann", "Annabel Lee")
    await veterans(den)
    await den.slash("ann", "chips daily")
    await den.slash("ann", "chips give", player=den.member("bob"), amount=5)
    await ann_beats_bob(den)
    await close_table(den)
    await confirm(den, "admin", "guts-admin season", "End season 1")
    assert "Nothing has changed" in await confirm(den, "ann", "account delete", "Cancel")
    assert await den.wallet("ann") == 5545

    assert "are deleted" in await confirm(den, "ann", "account delete", DELETE)
    assert await club_of(den).mentions(ann.id) == await club_of(den).mentions("Annabel") == set()
    assert "Gift from a deleted account" in await den.say("bob", "chips statement")
    assert "🥇 **+50** · *Deleted account*" in await den.say("bob", "leaderboard", season=1)
    assert "Total: 0" in await den.say("ann", "chips balance")
    assert "had today's chips" in await den.say("ann", "chips daily")
    skip_days(den, 1)
    assert "+500" in await den.say("ann", "chips daily")


async def test_deleting_waits_for_a_table_that_they_have_left(den):
    await den.start()
    await den.deal(ann="As Ah")
    await den.declare(ann=IN, bob=IN, cy=OUT)
    await den.slash("bob", "guts leave")
    assert "bob" not in den.stacks
    assert f"still open, in <#{den.channel.id}>" in await den.say("bob", "account delete")
    assert den.offers("bob") == []
    await close_table(den)
    assert "are deleted" in await confirm(den, "bob", "account delete", DELETE)


async def test_deleting_waits_only_until_they_leave_a_waiting_list(den):
    await den.start("ann bob cy dee eve fay", game="five-card-draw", house="ghost")
    assert f"on the waiting list in <#{den.channel.id}>" in await den.say("fay", "account delete")
    await den.slash("fay", "guts leave")
    assert "are deleted" in await confirm(den, "fay", "account delete", DELETE)
    assert await club_of(den).mentions("Fay") == set()


async def test_sitting_down_after_asking_stops_the_deletion_even_for_practice(den):
    await open_accounts(den, "ann")
    question = (await den.slash("ann", "account delete")).response
    await den.slash("ann", "guts practice", opponents=1)
    assert "still open" in said(await den.click("ann", DELETE, question))
    assert await den.wallet("ann") == 5000


async def test_the_others_keep_the_hands_that_they_shared_with_a_deleted_account(den):
    ann = den.member("ann", "Annabel Lee")
    await ann_beats_bob(den)
    await close_table(den)
    before = await den.say("bob", "guts history", mine=True)
    await confirm(den, "ann", "account delete", DELETE)
    assert "Annabel Lee wins 30" in before
    assert await den.say("bob", "guts history", mine=True) == before.replace("Annabel Lee", "Somebody")
    assert await club_of(den).mentions(ann.id) == await club_of(den).mentions("Annabel") == set()
    assert "no hands" in await den.say("ann", "guts history", mine=True)
    assert "Your cards" not in await den.say("ann", "guts history")

    await confirm(den, "cy", "account delete", DELETE)
    assert "9♠" not in await den.say("bob", "guts history")
    (past,) = await den.bot.store.tables.hands(den.guild.id)
    people = {player for player in read(SavedHand, past.record).hand.players if player > 0}
    assert len(people) == 3

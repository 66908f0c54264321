"""From the start to the podium."""

import pytest

from tests.flows.bank.test_champion_role import League
from tests.flows.den import ON_BOTH_DATABASES, labels, said, text_of
from tests.flows.tournament.cup import SHORT, SIX, public


@ON_BOTH_DATABASES
async def test_two_tables_from_the_sign_up_to_the_prizes(den, cup):
    league = League(den)
    await league.choose(champion_role=league.role)
    await cup.begin(name="Friday", **SHORT)
    assert await cup.wallets() == [4_900] * 6
    assert [thread.name for thread in cup.threads] == ["Table 1 · Friday", "Table 2 · Friday"]
    assert sorted(cup.pinged("Round 1 of 2")) == [["ann", "cy", "eli"], ["bob", "dee", "fay"]]
    assert f"<#{cup.thread('bob').id}>" in said(await den.click("bob", "My table"))

    await cup.play_table("ann", "cy")  # a pot of 30, and on a last hand the loser pays the winner
    await den.wait(10)
    assert "**Ann** · 1,050 (+50)" in cup.posted("Table closed", cup.threads[0])[0]
    assert "Tables playing: 1 of 2" in den.latest
    assert "1` **Ann** · 1,050\n" in den.latest
    await cup.play_table("bob")
    await den.wait(10)
    assert "**Round 2 of 2** · Ante **20**" in den.latest
    assert len(cup.posted("Still in")) == 1

    await cup.play_table("ann", "eli")
    await cup.play_table("bob", "fay")
    await cup.finish()
    assert len(cup.threads) == 2
    podium = den.public[-1]
    assert "Ann wins the tournament!" in text_of(podium)
    assert "🥇 **Ann** · 1,150 · Prize **390** · +6 points" in text_of(podium)
    assert "🥈 **Bob** · 1,120 · Prize **210** · +5 points" in text_of(podium)
    assert [file.filename for file in podium.attachments] == ["podium.png"]
    assert await cup.wallets() == [5_290, 5_110, 4_900, 4_900, 4_900, 4_900]
    assert league.holders() == ["ann"]
    assert "**Bob** · 1,120 · Prize **210** · +5 points 👈" in said(await den.click("bob", "Standings"))
    assert "🥇 **Ann**" in await den.say("cy", "tournament standings", tournament="friday")
    assert await den.bot.store.tournaments.unfinished() == []


async def test_a_seat_is_taken_only_at_ones_own_table_and_gives_the_panel(den, cup):
    await cup.begin(**SHORT)
    first, second = cup.threads
    assert f"Your table is in <#{second.id}>" in await cup.click("bob", "Take your seat", first)
    assert "haven't entered" in await cup.click("gus", "Take your seat", first)
    assert "You have **1,000** tournament chips." in await cup.click("ann", "Take your seat")
    await den.wait(3)
    assert "☑️ Ann · 1,000\n⏳ Cy" in text_of(public(first)[-1])
    await cup.take_seats("cy eli")
    assert "Round 1 of 2 · Table 1 · Ante **10**\n## Hand 1 of 1" in text_of(public(first)[-1])
    assert labels(public(first)[-1]) == ["In", "Out", "My cards", "Rules", "Standings", "Withdraw"]
    assert "Your cards:" in text_of(cup.panel_in(first, "ann"))


async def test_an_absent_player_is_told_so_and_can_come_back(den, cup):
    await cup.begin("ann bob cy", hands=3)
    await cup.take_seats("ann bob")
    await den.wait(61)
    thread = cup.thread("cy")
    assert "Cy · 990 · dealer · absent" in text_of(public(thread)[-1])
    assert "You're absent: you still ante" in await cup.click("cy", "My cards")
    assert "You're absent" not in await cup.answer("cy", "I'm back", thread)
    assert den.dms("cy") == []
    rules = await cup.click("cy", "Rules")
    assert "you're absent" in rules
    await cup.finish()
    assert cup.posted("Cy (absent)", thread)
    seen = [rules, *(text_of(m) for m in thread.history(viewer=den.member("cy")))]
    for untrue in "wallet", "Buy-in", "sitting out", "Top up", "Join", "Somebody":
        assert not [text for text in seen if untrue in text]


async def test_one_that_nobody_turns_up_to_crowns_and_scores_nobody(den, cup):
    league = League(den)
    await league.choose(champion_role=league.role)
    await cup.begin("ann bob cy dee", rounds=1, hands=1)
    await cup.finish()
    assert "Nobody took their seat. Every entry fee is back in its wallet." in den.latest
    assert (league.holders(), await cup.wallets("ann bob")) == ([], [5_000, 5_000])
    assert "Nobody is on this board" in await den.say("ann", "leaderboard", by="points")


async def test_the_next_dealer_picks_the_game_in_dealers_choice(den, cup):
    await cup.begin("ann bob", game="dealers-choice", hands=2)
    await cup.take_seats("ann bob")
    table, thread = cup.table("ann"), cup.thread("ann")
    assert "Join" not in labels(public(thread)[-1])
    await cup.click(den._name(table.view().chooser), "Surprise me")
    assert "Hand 1 of 2" in text_of(public(thread)[-1])
    assert not cup.posted("uy-in", thread)


async def test_a_past_one_is_listed_only_for_those_who_can_see_its_channel(den, cup):
    await cup.begin("ann bob", name="Staff \u202eCup", rounds=1, hands=1)
    assert cup.threads[0].name == "Table 1 · Staff Cup"
    await cup.play_table("ann")
    await cup.finish()
    lounge = den.guild.create_text_channel("lounge")
    await den.env.settle()
    assert "Staff Cup" in await den.say("gus", "tournament standings", where=lounge)
    channel = den.bot.get_channel(den.channel.id)
    await channel.set_permissions(channel.guild.me, view_channel=True)
    await channel.set_permissions(channel.guild.default_role, view_channel=False)
    await den.env.settle()
    assert "No tournament has been held" in await den.say("gus", "tournament standings", where=lounge)
    await channel.delete()
    await den.env.settle()
    assert "Staff Cup" in await den.say("gus", "tournament standings", where=lounge)


async def test_nobody_runs_a_tournaments_table(den, cup):
    await cup.begin("ann bob")
    for command in "guts host", "guts stop", "guts-admin close":
        assert "tournament" in await den.say("admin", command, where=cup.thread("ann"))
    assert "entered is not over" in await den.say("ann", "account delete")
    assert "Buy-in" not in await den.say("gus", "guts rules", where=cup.thread("ann"))
    assert labels((await den.slash("gus", "guts start", where=cup.thread("ann"))).response) == []
    assert "Classic Guts · Entry fee **100** · 2 entrants · Round 1 of 4" in await den.say(
        "gus", "guts tables"
    )
    assert cup.table("ann").view().closing is None


async def test_withdrawing_asks_first_and_is_placed_when_the_round_ends(den, cup):
    await cup.begin("ann bob cy", rounds=2, hands=1)
    await cup.take_seats("ann")
    thread = cup.thread("cy")
    assert "no fee comes back" in await den.say("cy", "guts leave", where=thread)
    assert "Nothing has changed" in await cup.answer("cy", "Never mind", thread)
    assert cup.table("cy").seats(den.member("cy").id)
    await cup.click("cy", "Withdraw")
    assert "You're in place **3** of 3" in await cup.answer("cy", "Withdraw for good", thread)
    assert await den.wallet("cy") == 4_900
    await cup.finish()
    assert len(cup.posted("**Cy** finishes in place **3** of 3.")) == 1


@pytest.mark.slow
async def test_a_knock_out_is_told_their_place_on_their_panel(den, cup):
    await cup.begin("ann bob cy dee", hands=30, rounds=1)
    thread, table, dee = cup.thread("dee"), cup.table("dee"), den.member("dee").id
    await cup.take_seats("ann bob cy dee")
    for _ in range(30):
        order = [den._name(player) for player in table.view().hand.players]
        for name in order:
            await cup.click(name, "Out" if name == "cy" else "In")
        cup.favour("ann", [*order[1:], order[0]] if not table.view().pot else order)
        await den.wait(9)
        if not table.seats(dee):
            break
    assert "You've been knocked out. You're in place **" in text_of(cup.panel_in(thread, "dee"))


async def test_a_moderator_cancels_in_play_and_its_host_cannot(den, cup):
    await cup.create("ann bob", host="ann")
    await den.click("ann", "Start")
    await cup.take_seats("ann bob")
    thread = cup.thread("ann")
    assert "only a moderator" in await den.say("ann", "tournament cancel")
    await den.slash("admin", "tournament cancel", where=thread)
    await cup.answer("admin", "Cancel this tournament", thread)
    await den.wait(60)
    assert "It was called off. Every entry fee is back in its wallet." in den.latest
    assert "The tournament was cancelled" in text_of(public(thread)[-1])
    assert "The tournament was cancelled" in text_of(cup.panel_in(thread, "bob"))
    assert await cup.wallets("ann bob") == [5_000, 5_000]


async def test_standings_are_edited_at_a_pace_and_move_before_they_are_an_hour_old(den, cup):
    async def withdraw(names):
        for name in names.split():
            await den.click(name, "Withdraw")
            await cup.answer(name, "Withdraw for good")
        await den.wait(6)

    await cup.begin(SIX)
    first, since = den.public[-1].id, len(den.env.http_requests)
    await withdraw("bob cy dee")
    edits = [r for r in den.env.http_requests[since:] if r.method == "PATCH" and str(first) in r.path]
    assert len(edits) == 1
    assert "Still in: 3 of 6" in den.latest
    den.env.backend.advance_clock(3_000)
    await withdraw("fay")
    assert den.public[-1].id != first
    assert len(cup.posted("Still in")) == len(cup.posted("Still in: 2 of 6")) == 1

"""Past hands, and audited tables."""

import re

from bot.dealer import archive
from bot.game.cards import face
from bot.game.proof import read_proof, verify
from bot.game.shuffle import commitment
from tests.flows.den import IN, ON_BOTH_DATABASES, OUT, labels, said, text_of

pytestmark = ON_BOTH_DATABASES


async def test_history_shows_each_asker_what_they_were_entitled_to_see(den):
    await den.start()
    await den.deal(ann="As Ah", bob="Ks Qh", cy="9s 4h")
    await den.declare(ann=IN, bob=IN, cy=OUT)
    await den.deal(ann="2c 2d", bob="7c 7d")
    await den.declare(ann=IN, bob=OUT, cy=OUT)
    await den.deal()

    latest = await den.say("bob", "guts history")
    assert "Hand 2" in latest
    assert "`7♦` `7♣`" in latest
    assert "2♣" not in latest
    await den.press("bob", "Older")
    assert all(fact in den.panel("bob") for fact in ("Hand 1", "`A♠` `A♥`", "**−40**"))
    assert "9♠" not in den.panel("bob")
    assert den.offers("bob") == ["Newer"]
    assert "Your cards" not in await den.say("dee", "guts history")


async def test_another_channel_shows_only_ones_own_hands(den):
    await den.start()
    await den.deal()
    await den.declare(ann=IN, bob=IN, cy=OUT)
    attic = den.guild.create_text_channel("attic")
    assert "no hands" in await den.say("ann", "guts history", where=attic)
    assert "Hand 1" in await den.say("ann", "guts history", where=attic, mine=True)
    assert "no hands" in await den.say("dee", "guts history", where=attic, mine=True)


async def cut(den, name, phrase):
    form = await den.press(name, "Cut the deck")
    return said(await den.member(name).submit_modal(form, {"typed": phrase}))


async def test_an_audited_table_can_be_checked_against_what_its_players_saw(den, monkeypatch):
    monkeypatch.setattr(archive, "DEALS_AT_ONCE", 1)
    await den.start(audit=True)
    lobby = den.public[-1]
    (promised,) = re.findall(r"[0-9a-f]{64}", text_of(lobby))
    assert "folded ones too" in text_of(lobby)
    await cut(den, "bob", "**lucky** @everyone")
    assert "cuts once" in said(await den.click("bob", "Cut the deck"))
    await den.wait(2)
    assert r"Bob cut with: \*\*lucky\*\*" in den.latest

    await den.deal()
    table, held = den.live.id, den.panel("ann")
    assert "still open" in await den.say("ann", "guts verify", table=str(table))
    await cut(den, "cy", "later")
    await den.click("ann", OUT)
    await den.declare(bob=OUT, cy=OUT)
    await den.restart()
    await den.deal()
    assert "Cy cut with: later" in den.latest
    await den.slash("ann", "guts stop")
    await den.click("ann", IN)
    await den.click("bob", OUT)
    await den.click("cy", OUT)
    earlier = "".join(map(text_of, den.public))
    await den.wait_out()

    (file,) = (file for file in den.public[-1].attachments if file.filename.endswith(".json"))
    proof = read_proof(await file.read())
    verify(proof)
    assert (commitment(proof.secret), proof.lobby_id) == (promised, lobby.id)
    assert [(cut.phrase, cut.from_deal) for cut in proof.cuts] == [("**lucky** @everyone", 1), ("later", 2)]
    assert all(face(card) in held for card in proof.deals[0].cards[::3])
    assert proof.secret in den.latest
    assert proof.secret not in earlier
    assert promised in text_of(den.public[0])
    assert "2 deals" in await den.say("dee", "guts verify")
    (choice,) = await den.member("dee").autocomplete(den.channel, "guts verify", "table", "")
    assert choice["value"] == str(table)


async def test_a_proof_is_only_for_audited_tables_of_this_server(den):
    await den.start()
    table = den.live.id
    assert "Cut the deck" not in labels(den.public[-1])
    await den.slash("ann", "guts stop")
    assert "wasn't audited" in await den.say("ann", "guts verify", table=str(table))
    for typed in ("banana", "9" * 30, "²"):
        assert "Pick a `table`" in await den.say("ann", "guts verify", table=typed)
    elsewhere = den.env.create_guild("Elsewhere")
    stranger = elsewhere.add_member(den.env.create_user("Zed"))
    answer = await stranger.slash(elsewhere.create_text_channel("hall"), "guts verify", table=str(table))
    assert "no record" in said(answer)


async def test_a_reset_before_the_summary_costs_only_the_proof(den):
    await den.start(audit=True)
    den.env.inject_error("POST", f"/channels/{den.channel.id}/messages", status=503)
    await den.slash("ann", "guts stop")
    await den.bot.bank.admin.reset(den.guild.id)
    await den.wait(2)
    assert "Table closed" in den.latest


async def test_the_first_hand_repeats_what_the_lobby_may_have_had_no_time_to_show(den):
    await den.start(audit=True, game="ghost")
    await cut(den, "bob", "last second")
    await den.deal()
    assert "Bob cut with: last second" in den.latest
    assert "must also beat the ghost" in den.latest
    assert "folded cards become public" in den.latest
    assert "folded cards become public" in said(await den.click("dee", "Join"))

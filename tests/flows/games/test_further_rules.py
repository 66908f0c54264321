"""The games of the further house rules. Ann, Bob and Cy have each anted 10 from 1,000, and Cy deals."""

import pytest

from bot.game.proof import read_proof, verify
from tests.flows.den import labels, parts, text_of
from tests.flows.games.reading import (
    books,
    cards,
    cards_in,
    declare,
    dm,
    edited,
    hand_message,
    line_with,
    own_cards,
)


def alt_text(message):
    return " ".join(item["description"] for part in parts(message) for item in part.get("items", ()))


async def test_legs(den):
    await den.start(game="legs")
    await den.deal(ann="As Ah 2c", bob="Ks Qh 4d")
    assert "win **30** from each loser, or lose **30**. In alone earns a leg." in den.panel("ann")
    await declare(den, "ann bob")
    assert books(den) == (1020, 960, 990, 30)
    assert cards_in(den.latest) == cards("As Ah 2c Ks Qh 4d")
    assert "A showdown earns no leg, and its losers pay the winner." in den.latest
    assert "The pot stays at **30**. Everybody antes" in den.latest

    for score in ("★", "★★"):
        await den.deal()
        await declare(den, "bob")
        assert "Bob earns a leg" in den.latest
        assert line_with(den.latest, "Legs:") == f"Legs: Bob {score}"
        assert not cards_in(den.latest)
    await den.deal()
    assert "★★☆" in line_with(hand_message(den), "Bob ·")
    assert "your last leg, and the pot of **120**" in dm(den, "bob")
    assert "last leg" not in dm(den, "ann")
    await declare(den, "bob")
    assert "Bob earns the last leg and takes 120" in den.latest
    assert books(den) == (990, 1050, 960, 0)
    assert "point" not in "".join(map(text_of, [*den.public, *den.private("bob")]))


async def test_low_guts(den):
    await den.start(game="lowball")
    await den.deal(ann="As 2h", bob="3s 2d", cy="Ad Ac")
    assert "`2♥` `A♠`\nTwo-ace low. The lowest hand is the best." in den.panel("ann")
    await declare(den, "ann bob cy")
    assert books(den) == (1020, 960, 960, 60)
    assert "The lowest hand is the best.\nAces are low." in den.latest
    assert line_with(den.latest, "**Bob**").endswith("three-two low")
    assert line_with(den.latest, "**Cy**").endswith("pair of aces")


async def test_pair_or_better(den):
    await den.start(game="pair-or-better")
    await den.deal(ann="As Kh 9d", bob="2c 2d 5h")
    assert "you would **pay**: you don't have a pair or better" in den.panel("ann")
    assert "a pair or better, which you have" in dm(den, "bob")
    await declare(den, "ann")
    assert books(den) == (960, 990, 990, 60)
    assert "Ann doesn't qualify" in den.latest
    assert "must show a pair or better, or pay" in den.latest
    assert cards_in(den.latest) == cards_in(alt_text(den.public[-1])) == cards("As Kh 9d")

    await den.deal(bob="2c 2d 5h")
    await declare(den, "bob")
    assert books(den) == (960, 1050, 990, 0)
    assert cards_in(den.latest) == cards("2c 2d 5h")
    assert "hidden" not in den.latest


async def test_last_chance(den):
    await den.start(game="last-chance")
    await den.deal(ann="9s 4h", bob="As Kh", cy="Qs Jh")
    await den.play("ann Out, bob Out")
    assert "you'll be asked again" in den.panel("bob")
    assert "the others get a last chance" in den.panel("cy")
    await den.press("cy", "In")
    await edited(den)
    for text in (hand_message(den), den.panel("ann"), den.panel("cy"), dm(den, "bob")):
        assert "Last chance!" in text
    assert "Out" not in den.offers("cy")
    await den.play("ann Out, bob In")
    assert books(den) == (990, 1020, 960, 30)
    assert "the others had a last chance" in den.latest
    assert "the others had a last chance" in await den.say("ann", "guts history")


async def test_a_last_chance_can_be_played_by_dm(den):
    async def press(name, label):
        await den.member(name).user.click(den.dms(name)[-1], label=label)

    await den.start(game="last-chance")
    await den.deal()
    for name, label in ("ann", "Out"), ("bob", "Out"), ("cy", "In"):
        await press(name, label)
    await edited(den)
    assert [len(den.dms(name)) for name in den.stacks] == [2, 2, 1]
    first = den.dms("ann")[0]
    assert "Last chance!" in text_of(first)
    assert labels(first) == ["Turn DMs off"]
    assert "You're **In**" in dm(den, "cy")
    await press("ann", "Out")
    await press("bob", "Out")
    assert books(den) == (990, 990, 1020, 0)
    assert "Cy wins 30" in dm(den, "cy")


async def test_community(den):
    await den.start(game="community")
    await den.deal("7d", ann="As Ah", bob="5c 6s", cy="Kd 2c")
    assert cards_in(line_with(hand_message(den), "Community card:")) == {"7d"}
    assert alt_text(den.public[-1]) == "Community card: 7♦"
    for text in (den.panel("bob"), dm(den, "bob")):
        assert own_cards(text) == cards("5c 6s")
        assert "Community card: `7♦`\nStraight to the seven." in text
    await declare(den, "ann bob")
    assert books(den) == (960, 1020, 990, 30)
    assert cards_in(den.latest) == cards_in(alt_text(den.public[-1])) == cards("As Ah 5c 6s 7d")
    assert line_with(den.latest, "**Bob**").endswith("`6♠` `5♣` straight to the seven")

    await den.deal("9h")
    await declare(den, "cy")
    assert "Community card: `9♥`" in await den.say("cy", "guts history")


async def test_three_card_draw(den):
    await den.start(game="three-card-draw")
    await den.deal("Ah Ad 3h", ann="As 9h 4c", bob="Ks Kh 2d", cy="8c 6d 2s")
    assert "up to 2 cards" in den.panel("ann")
    await den.pick("ann", "9h 4c")
    await den.pick("bob", "2d")
    await den.press("cy", "Keep")
    await edited(den)
    assert "Ann drew 2 · Bob drew 1 · Cy drew none" in hand_message(den)
    assert own_cards(den.panel("ann")) == cards("As Ah Ad")
    await declare(den, "ann bob")
    assert books(den) == (1020, 960, 990, 30)
    assert cards_in(den.latest) == cards("As Ah Ad Ks Kh 3h")


async def test_low_card_wild(den):
    await den.start(game="low-card-wild")
    await den.deal(ann="Ks 9h 4d", bob="Qs Qh 9d")
    assert "Pair of kings. Your lowest rank is wild: fours." in den.panel("ann")
    assert "Three queens. Your lowest rank is wild: nines." in dm(den, "bob")
    await declare(den, "ann bob")
    assert books(den) == (960, 1020, 990, 30)
    assert [note for note in den.latest.splitlines() if note.startswith("-# wild")] == [
        "-# wild `9♦` as Q",
        "-# wild `4♦` as K",
    ]


@pytest.mark.parametrize(
    "game",
    ["legs", "low-guts", "pair-or-better", "last-chance", "community", "three-card-draw", "low-card-wild"],
)
async def test_a_proof_has_the_hands_then_the_community_then_the_draws(den, game):
    await den.start(game=game, audit=True)
    await den.click("ann", "Deal")
    held = [own_cards(den.panel(name)) for name in den.stacks]
    later = cards_in(hand_message(den))
    if game == "three-card-draw":
        await den.pick("bob", min(held[1]))
        await den.play("ann Keep, cy Keep")
        later = own_cards(den.panel("bob")) - held[1]
    await declare(den, "ann bob")
    await den.slash("admin", "guts-admin close")
    await den.wait_out()

    proof = read_proof(await den.public[-1].attachments[0].read())
    verify(proof)
    (deal,) = proof.deals
    dealt = sum(map(len, held))
    assert [set(deal.cards[seat : dealt : deal.seats]) for seat in range(3)] == held
    assert set(deal.cards[dealt:]) == later
    assert len(later) == (game in ("community", "three-card-draw"))

import pytest

from tests.flows.games.reading import (
    books,
    cards,
    cards_in,
    control,
    counted,
    declare,
    dm,
    edited,
    hand_message,
    line_with,
    menu,
    own_cards,
    refusal,
    send_control,
)

HANDS = {"ann": "Qs Qh 9c 5d 2h", "bob": "As Ks 8s 4s Qd", "cy": "Jc Th 8d 6c 3h"}
ALL_PASS = "ann Pass, bob Pass, cy Pass"


async def offered(den):
    await edited(den)
    return cards_in(line_with(hand_message(den), "On offer"))


async def test_the_card_travels_until_everybody_has_refused_it(den):
    await den.start(game="buddhas-folly")
    await den.deal("7s", **HANDS)
    message = den.public[-1].id
    assert await offered(den) == {"7s"}
    assert "Ann" in line_with(hand_message(den), "Waiting")
    assert "Take" not in den.offers("bob")

    await den.play("ann Pass, bob Take")
    assert {option["value"] for option in menu(den.private("bob")[-1])["options"]} == cards(HANDS["bob"])
    await den.pick("bob", "Qd")
    assert own_cards(den.panel("bob")) == own_cards(dm(den, "bob")) == cards("As Ks 8s 4s 7s")
    assert await offered(den) == {"Qd"}
    await den.play("cy Pass, ann Take")
    await den.pick("ann", "2h")
    await den.play("bob Pass, cy Pass")  # Ann gave it up, so she has refused it

    assert den.public[-1].id == message
    await declare(den, "ann bob")
    assert books(den) == (960, 1020, 990, 30)
    assert "three queens" in den.latest
    await den.deal()
    assert "Take" in den.offers("bob"), "the lead moves on, though the button has not"


async def test_a_restart_between_take_and_the_card_and_a_timeout_passes(den):
    await den.start(game="buddhas-folly")
    await den.deal("Qc", **HANDS)
    await den.press("ann", "Take")
    await den.restart()
    await den.pick("ann", "2h")
    await edited(den)
    await den.wait_out()
    assert await offered(den) == {"2h"}
    assert "Cy" in line_with(hand_message(den), "Waiting")
    await den.click("cy", "My cards")
    await den.press("cy", "Pass")
    await edited(den)
    for name in HANDS:
        await den.click(name, "In")
    assert books(den) == (1020, 960, 960, 60)


async def test_out_of_turn_and_a_card_not_held_are_refused(den):
    await den.start(game="buddhas-folly")
    await den.deal("7s", **HANDS)
    before = den.view("ann")
    for label in ("Pass", "Take"):
        assert "⚠️" in refusal(await send_control(den, "bob", control(den, "bob", label)))
    await den.press("ann", "Take")
    picker = menu(den.private("ann")[-1])["custom_id"]
    for card in ("As", "7s"):
        assert "hold" in refusal(await send_control(den, "ann", picker, [card]))
    assert den.view("ann") == before


async def test_five_takes_each_are_the_most(den):
    await den.start("ann bob", game="buddhas-folly")
    await den.deal()
    for name in ["ann", "bob"] * 5:
        await den.press(name, "Take")
        await den.pick(name, menu(den.private(name)[-1])["options"][0]["value"])
    assert "In" in den.offers("ann")


@pytest.mark.parametrize(
    ("options", "staying", "after"),
    [
        ({"nobody_in": "weenie"}, "", (960, 990, 990, 60)),
        ({"limit": 12}, "ann bob", (1020, 978, 990, 12)),
        ({"wild": "4"}, "ann bob", (960, 1020, 990, 30)),
        ({"pays": "worst"}, "ann bob cy", (1020, 990, 960, 30)),
        ({"house": "ghost"}, "ann", (960, 990, 990, 60)),
        ({"house": "deck"}, "bob", (990, 960, 990, 60)),
        ({"declare": "turn"}, "ann cy", (1020, 990, 960, 30)),
        ({"ranking": "plain"}, "bob cy", (990, 1020, 960, 30)),
    ],
    ids=str,
)
async def test_house_rules_follow_the_exchange(den, options, staying, after):
    await den.start(game="buddhas-folly", **options)
    await den.deal("7s 9d Td Jd Kd 3d", **HANDS | ({"cy": "2c 3c 4c 5c 6c"} if "ranking" in options else {}))
    await den.play(ALL_PASS)
    await declare(den, staying)
    assert books(den) == after


async def test_everybody_antes_again_when_the_table_says_so(den):
    await den.start(game="buddhas-folly", reante="always")
    await den.deal()
    await den.play(ALL_PASS)
    await declare(den, "")
    await den.deal()
    assert books(den) == (980, 980, 980, 60)


async def test_passing_after_an_all_out_does_not_repeat_the_exchange(den):
    await den.start("ann bob", game="buddhas-folly", nobody_in="pass", pass_cards=2)
    await den.deal("7s", ann=HANDS["ann"], bob=HANDS["bob"])
    await den.play("ann Pass, bob Pass, ann Out, bob Out")
    await den.wait_out()
    await den.pick("ann", "Qs Qh")
    await den.pick("bob", "8s 4s")
    await declare(den, "ann bob")
    assert books(den) == (970, 1010, 20)


async def test_the_count_follows_the_exchange(den):
    await den.start(game="buddhas-folly", declare="drop")
    await den.deal("7s", **HANDS)
    await den.play(f"{ALL_PASS}, ann Ready, bob Ready, cy Ready, ann Drop")
    await counted(den)
    assert books(den) == (990, 1020, 960, 30)

"""Declaring in turn, and on the count of three."""

from tests.flows.games.reading import books, control, counted, edited, line_with, refusal, send_control

HANDS = {"ann": "As Ah", "bob": "Ks Qh", "cy": "9s 4h"}


async def test_in_turn_is_public_one_by_one_and_on_one_message(den):
    await den.start(game="in-turn")
    await den.deal(**HANDS)
    message = den.public[-1].id
    assert "In" in den.offers("ann")
    assert "In" not in den.offers("bob")

    before = den.view()
    assert "turn" in refusal(await den.click("cy", "In"))
    assert den.view() == before

    await den.press("ann", "In")
    await edited(den)
    assert den.public[-1].id == message
    assert "In" in line_with(den.latest, "Ann")
    assert "Bob" in line_with(den.latest, "Waiting")
    assert "Ann" in den.panel("bob")
    await den.play("bob Out, cy In")
    assert books(den) == (1020, 990, 960, 30)


async def test_each_turn_has_its_own_time_even_across_a_restart(den):
    await den.start(game="in-turn", timer=20)
    await den.deal(**HANDS)
    await den.wait(19)
    await den.press("ann", "In")
    await den.wait(15)
    await den.restart()
    await den.wait(19)
    assert den.view().hand.awaited == (den.member("bob").id,)
    await den.wait(4)
    await den.click("cy", "In")
    assert books(den) == (1020, 990, 960, 30)
    assert "timed out" in line_with(den.latest, "Bob")


async def test_drop_counts_by_edits_and_holding_on_is_in(den, wire):
    await den.start(game="drop")
    await den.deal(**HANDS)
    assert "Drop" not in den.offers("ann")
    await den.wait(5)
    await den.play("ann Ready, bob Ready, cy Ready")
    wire.requests.clear()
    began = den.now
    assert "Ready" not in den.offers("bob")
    await den.press("bob", "Drop")
    heard = set()
    while den.view().phase == "hand":
        heard |= {(word, where) for word in ("One", "two", "three") for where, text in
                  (("channel", den.latest), ("panel", den.panel("ann"))) if word in text}  # fmt: skip
        await den.wait(0.5)
    assert len(heard) == 6
    assert 4 <= den.now - began <= 6
    assert [request.method for request in wire.in_channel()].count("POST") == 1  # the reveal
    assert books(den) == (1020, 990, 960, 30)


async def test_drop_goes_on_without_whoever_is_not_ready(den):
    await den.start(game="drop")
    await den.deal(**HANDS)
    await den.press("bob", "Ready")
    await den.restart()
    await den.press("cy", "Ready")
    await den.wait_out()
    await counted(den)
    assert books(den) == (990, 1020, 960, 30)
    assert "timed out" in line_with(den.latest, "Ann")


async def test_a_restart_begins_the_count_again_and_keeps_the_drops(den):
    await den.start(game="drop")
    await den.deal(**HANDS)
    await den.wait(5)
    await den.play("ann Ready, bob Ready, cy Ready, ann Drop")
    await den.wait(2)
    assert "two" in den.latest
    await den.restart()
    await den.wait(0.5)
    assert "One" in den.latest
    assert "two" not in den.latest
    await den.click("bob", "Drop")
    await counted(den)
    assert books(den) == (990, 990, 1020, 0)


async def test_a_second_tap_on_ready_is_not_scolded_in_the_engines_words(den):
    await den.start("ann bob", game="drop")
    await den.deal()
    ready = control(den, "bob", "Ready")
    await den.play("ann Ready, bob Ready")
    await send_control(den, "bob", ready)
    assert "Drop" in den.offers("bob")
    assert "in or out" not in den.panel("bob")

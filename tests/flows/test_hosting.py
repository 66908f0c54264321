"""`/guts host`."""

import pytest

from tests.flows.den import IN, OUT, labels, menus, said, text_of

MOVES_OR_STAYS = pytest.mark.parametrize(
    "overrides", [{}, {"limits": {"panels_per_minute": 0}}], ids=["moves", "stays"]
)


async def controls(den, name):
    await den.slash(name, "guts host")
    return den.private(name)[-1]


async def select(den, name, prompt, label, message=None):
    message = message or await controls(den, name)
    menu = next(menu for menu in menus(message) if menu["placeholder"] == prompt)
    value = next(option["value"] for option in menu["options"] if option["label"] == label)
    return await den.member(name).select(message, [value], custom_id=menu["custom_id"])


async def pause_after_a_hand(den, by="admin"):
    await den.start()
    await den.deal()
    await den.click("cy", "Sit out")
    await den.click(by, "Pause", await controls(den, by))
    await den.wait(3)
    assert "pauses before the next deal" in den.latest
    assert "pauses before the next deal" in den.panel("bob")
    await den.declare(ann=OUT, bob=OUT, cy=OUT)
    await den.wait_out()


@MOVES_OR_STAYS
async def test_a_pause_is_quiet_and_ends_with_resume(den, overrides):
    await pause_after_a_hand(den)
    messages, dms = len(den.public), len(den.dms("bob"))
    await den.wait(500)
    assert "## Paused" in den.latest
    assert (len(den.public), len(den.dms("bob"))) == (messages, dms)
    assert "The table is paused" in den.panel("bob")
    assert "as long as the pause lasts" in den.panel("cy")
    assert "Only the host or a moderator" in said(await den.click("bob", "Resume"))
    await den.press("ann", "Resume")
    await den.wait(3)
    assert "Hand 2" in den.latest
    assert all("Your cards" in den.panel(name) for name in ("ann", "bob"))
    assert den.private("bob")[-1].id > den.public[-1].id
    assert not any("Resume" in labels(message) for message in den.public)
    assert (len(den.public) == 1) == bool(overrides)
    assert "isn't paused" in said(await den.press("admin", "Resume"))


async def test_a_pause_outlives_a_restart_and_ends_by_itself_on_time(den):
    await pause_after_a_hand(den)
    await den.wait(300)
    await den.restart()
    await den.wait(290)
    assert den.view().phase == "paused"
    await den.wait(12)
    assert "Hand 2" in den.latest
    assert "cy" in den.stacks


async def test_a_moderator_with_no_seat_resumes_from_the_table(den):
    await pause_after_a_hand(den)
    assert "Host's controls" in said(await den.click("admin", "Resume"))
    assert "Hand 2" in den.latest


async def test_rights_are_checked_at_each_click(den):
    await den.start()
    await den.deal()
    for name in "cy", "stranger":
        assert "Only the host or a moderator" in await den.say(name, "guts host")
    stale = await controls(den, "ann")
    assert "Bob is now the host" in said(await select(den, "ann", "Hand over the table", "Bob"))
    assert den.offers("ann") == []
    assert "Change game" in den.offers("bob")
    before = den.view()
    assert "Only the host" in said(await den.click("ann", "Pause", stale))
    assert "Only the host" in said(await select(den, "ann", "Remove a player", "Cy", stale))
    assert "Only the host" in said(await den.click("ann", "Change game", stale))
    assert den.view() == before


async def test_a_control_used_twice_or_on_a_closed_table_changes_nothing(den):
    await den.start()
    await den.deal()
    first, second, third, last = [await controls(den, "admin") for _ in range(4)]
    await den.click("admin", "Pause", first)
    assert "3 more hands at most" in said(await select(den, "admin", "Call the last hands", "3 more hands"))
    before = den.view()
    assert "already been called" in said(await den.click("admin", "Pause", second))
    assert "already ends" in said(await select(den, "admin", "Call the last hands", "3 more hands", third))
    assert den.view() == before
    await den.slash("admin", "guts-admin close")
    await den.declare(ann=OUT, bob=OUT, cy=OUT)
    await den.wait_out()
    assert "has closed" in said(await den.click("admin", "Pause", last))


async def test_a_game_for_points_has_no_number_of_last_hands(den):
    await den.start(game="legs")
    await den.deal()
    stale = await controls(den, "admin")
    await select(den, "admin", "Call the last hands", "Until the pot is next empty")
    assert (den.view().closing, den.view().last_deal) == ("stopped", None)
    again = await select(den, "admin", "Call the last hands", "Until the pot is next empty", stale)
    assert "already closing" in said(again)


async def test_a_moderator_with_no_seat_changes_the_game_and_its_rules(den):
    await den.start()
    await den.click("admin", "Change game", await controls(den, "admin"))
    assert "Host's controls" in said(await den.press("admin", "Cancel"))
    await den.press("admin", "Change game")
    assert "Game chosen" in said(await den.pick("admin", "ghost"))
    await den.press("admin", "House rules")
    wild = next(menu for menu in menus(den.private("admin")[-1]) if menu["placeholder"] == "Wild cards")
    await den.choose("admin", wild["options"][0]["label"])
    assert "Host's controls" in said(await den.press("admin", "Apply"))
    assert den.view().rules.game == "ghost"
    assert den.view().rules.wild


async def test_a_removal_waits_for_the_pot_that_they_have_a_share_in(den):
    await den.start()
    await den.deal(ann="As Ah")
    assert "play on until it is empty" in said(await select(den, "admin", "Remove a player", "Cy"))
    assert den.view().barred == ()
    await den.restart()
    await den.click("cy", "My cards")
    assert "Cy will be removed once the pot is empty" in said(await den.press("admin", "Remove"))
    assert "will be cashed out once the pot is empty" in den.panel("cy")
    for name, choice in ("ann", IN), ("bob", OUT), ("cy", OUT):
        await den.click(name, "My cards")
        await den.press(name, choice)
    await den.wait_out()
    assert "Cy was removed" in den.latest
    assert "You were removed from this table" in den.panel("cy")
    assert "can't join it again" in said(await den.click("cy", "Join"))
    assert await den.wallet("cy") == 4990


async def test_a_removal_from_the_lobby_is_at_once_and_can_be_cancelled(den):
    await den.start()
    await select(den, "ann", "Remove a player", "Cy")
    await den.press("ann", "Cancel")
    assert "cy" in den.stacks
    asked = []
    for _ in range(2):
        assert "at once" in said(await select(den, "ann", "Remove a player", "Cy"))
        asked.append(den.private("ann")[-1])
    assert "Cy has been removed" in said(await den.click("ann", "Remove", asked[0]))
    assert "removed already" in said(await den.click("ann", "Remove", asked[1]))
    assert "You were removed" in den.panel("cy")
    assert await den.wallet("cy") == 5000


async def test_a_removal_from_the_line_takes_the_offer_back(den):
    await den.start("ann bob cy dee eve fay", game="five-card-draw", house="ghost")
    await den.click("eve", "Leave")
    await select(den, "ann", "Remove from the waiting list", "Fay")
    assert "Fay has been removed" in said(await den.press("ann", "Remove"))
    assert "You were removed" in den.panel("fay")
    assert not any("a seat is free" in text_of(message) for message in den.public)


async def test_standing_in_for_the_host_gives_no_power_over_people(den):
    await den.start()
    await den.click("ann", "Leave")
    assert [menu["placeholder"] for menu in menus(await controls(den, "bob"))] == ["Call the last hands"]

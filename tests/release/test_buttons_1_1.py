"""The buttons that release 1.1 added. Each custom_id is spelt as that release wrote it."""

import pytest

from tests.flows.den import labels, said
from tests.flows.tournament.cup import Cup
from tests.release.test_buttons import act, send


@pytest.fixture
def location(sqlite_location):
    return sqlite_location


async def test_the_greeting_the_lesson_and_private_practice(den):
    await den.slash("ann", "guts help")
    assert "Lesson 1 of 3" in said(await send(den, "ann", "begin:lesson"))
    await send(den, "ann", "lesson:1:i")
    assert "Ann wins 30" in den.panel("ann")
    await send(den, "ann", "begin:practice")
    practice = list(den.env.backend.interactions)[-1]
    await send(den, "ann", f"private:{practice}:0:rules:")
    assert "Classic Guts" in den.panel("ann")
    await send(den, "ann", "begin:table")
    assert set(den.stacks) == {"ann"}


async def test_a_hand_by_dm(den):
    await den.start()
    await den.deal()
    view, dm = den.view(), den.dms("ann")[-1]
    await den.member("ann").user.click(dm, custom_id=f"dm:{den.guild.id}:{view.id}:{view.step}:1:0:in")
    assert den.view("ann").holding.choice == "in"


async def test_the_house_rules_editor(den):
    await den.start("admin bob")
    table, draft = den.view().id, "classic.250.c-n--------aba"
    await act(den, "admin", "ask-rules")
    await send(den, "admin", f"rules:{table}:pick:0", picked=[draft])
    assert (await send(den, "admin", f"rules:{table}:ask-name:{draft}")).modal
    await send(den, "admin", f"rules:{table}:save:{draft}", typed="Friday")
    assert list(await den.bot.bank.saved_games(den.guild.id)) == ["Friday"]
    await send(den, "admin", f"rules:{table}:apply:{draft}")
    rules = den.view().rules
    assert (rules.cards, rules.wild, rules.legs, rules.qualifier) == (3, "lowest", 2, "ace")
    assert (rules.last_chance, rules.limit) == (True, 250)


async def test_the_hosts_controls(den):
    await den.start()
    await den.deal()
    table, bob, cy = den.view().id, den.member("bob").id, den.member("cy").id
    for action, pausing in ("pause", True), ("unpause", False):
        await send(den, "ann", f"host:{table}:{action}:0")
        assert den.view().pausing == pausing
    await send(den, "ann", f"host:{table}:stop:0", picked=["5"])
    assert den.view().last_deal == 6
    await act(den, "ann", "stop", "3")
    assert den.view().last_deal == 4
    await send(den, "ann", f"host:{table}:ask-remove:0", picked=[str(cy)])
    await send(den, "ann", f"host:{table}:remove:{cy}")
    await send(den, "ann", f"host:{table}:hand-over:0", picked=[str(bob)])
    assert (den.view().barred, den.view().host) == ((cy,), bob)


async def test_the_waiting_list(den):
    await den.start("ann bob cy di ed flo gus hal", game="five-card-draw")
    await act(den, "gus", "leave-line")
    assert [waiter.name for waiter in den.view().line] == ["Hal"]
    await act(den, "hal", "another")
    assert len(den.bot.dealer.tables()) == 2


@pytest.mark.parametrize(("action", "same"), [("choose", True), ("surprise", False), ("name-game", False)])
async def test_dealers_choice(den, action, same):
    await den.start(game="dealers-choice")
    await den.click("ann", "Deal")
    await act(den, "cy", "ask-choice")
    await act(den, "cy", action, picked=["ghost"] if action == "name-game" else None)
    assert den.view().phase == "hand"
    assert (den.view().rules.game == "classic") == same


async def test_a_tournament(den):
    cup = Cup(den)
    await cup.create()
    tournament = cup.live

    async def press(name, action):
        return said(await send(den, name, f"tournament:{tournament.id}:{action}:0", public=True))

    for name in "ann", "bob", "cy":
        await press(name, "enter")
    await press("cy", "withdraw")
    assert await cup.wallets("ann bob cy") == [4_900, 4_900, 5_000]
    assert "Classic Guts" in await press("cy", "rules")
    await press("admin", "start")
    assert "Ann" in await press("cy", "standings")
    thread, seat = cup.thread("ann"), f"tournament:{tournament.id}:seat:0"
    await den.member("ann").click(next(m for m in thread.history() if labels(m)), custom_id=seat)
    assert not cup.table("ann").view(den.member("ann").id).seat.away
    await press("admin", "cancel-now")
    assert await cup.wallets("ann bob") == [5_000, 5_000]

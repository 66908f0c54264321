"""A table's end as its players see it: the countdown, the last hand and the summary."""

import pytest

from bot.game.setup import Setup, rules_for
from tests.flows.den import labels, parts, said
from tests.flows.every_game import every_game
from tests.flows.games.reading import cards_in, declare, dm, hand_message, line_with, refusal

BEST_FIRST = ("As Ah Ad Ks Kh", "Qs Jh 8s 4d 2s", "9s 6h 4h 2c 8c")
HANDS = {"ann": "As Ah", "bob": "Ks Qh", "cy": "9s 4h"}
# With antes of 10 and everybody In. In any other game the best hand takes 30, and 30 from each loser.
UNUSUAL_NETS = {
    "worst-pays": [50, -10, -40],
    "low-guts": [-40, -40, 80],
    "legs": [60, -30, -30],
    "three-five-seven": [180, -90, -90],
    "blind-mans-bluff": [20, -10, -10],
}


async def nets(den):
    """Once the table has closed by itself."""
    await den.wait_out()
    assert den.live is None
    return [await den.wallet(name) - 5000 for name in HANDS]


async def everybody_stays(den):
    while (view := den.view()).in_play:
        awaited = [name for name in HANDS if den.member(name).id in view.hand.awaited]
        if view.phase != "hand" or view.hand.step_traits.counting:
            await den.wait_out()
            continue
        offers = den.offers(awaited[0])
        await den.press(
            awaited[0], next(it for it in ("In", "Ready", "Keep", "Pass", "Check") if it in offers)
        )


@every_game(quick="classic drop auction three-five-seven blind-mans-bluff")
async def test_every_game_ends_on_its_last_hand(den, game):
    size = rules_for(Setup(game)).cards
    hands = {name: " ".join(held.split()[:size]) for name, held in zip(HANDS, BEST_FIRST, strict=True)}
    await den.start(game=game, hands=1)
    assert "The table ends after **1** hand." in den.latest
    await den.deal(then="Ac Jd 8d Kc Tc 2d Kd 6c 2h Qc 9c Jc", **hands)
    assert all("Last hand!" in text for text in (hand_message(den), den.panel("bob"), dm(den, "bob")))
    await everybody_stays(den)
    assert "That was the last hand." in den.latest
    assert not any(later in den.latest.lower() for later in ("next pot", "next hand", "new deal"))
    assert await nets(den) == UNUSUAL_NETS.get(game, [80, -40, -40])


@pytest.mark.parametrize(
    ("options", "staying", "then", "told", "expected"),
    [
        ({"game": "weenie"}, "", "", "the best Out takes the pot and nobody pays", [20, -10, -10]),
        ({"game": "ghost"}, "bob", "Ac Ad", "share the **60** left in the pot", [10, -20, 10]),
        ({"game": "beat-the-deck"}, "bob", "2c 3d", "Bob wins 30", [-10, 20, -10]),
        ({"more": "qualifier=pair"}, "cy", "", "share the **60** left in the pot", [10, 10, -20]),
        ({"more": "cap=both", "limit": 20}, "ann bob", "", "losers pay the winner", [40, -30, -10]),
        ({"more": "legs=3"}, "cy", "", "most legs share it. **Cy** takes the **30**", [-10, -10, 20]),
    ],
)
async def test_a_last_hand_says_why_it_came_out_so(den, options, staying, then, told, expected):
    await den.start(hands=1, **options)
    await den.deal(then, **HANDS)
    assert not any(usual in den.panel("ann") + den.latest for usual in ("best hand pays", "caps winnings"))
    await declare(den, staying)
    assert told in den.latest
    assert await nets(den) == expected


async def test_a_short_stack_is_told_its_own_stakes(den):
    await den.set_wallet("ann", 60)
    await den.start(ante=12, limit=0, hands=2)
    await den.deal(bob="As Ah", ann="9s 4h")
    await declare(den, "ann bob")
    await den.deal(**HANDS)
    assert "win **12** plus up to **12** from each loser" in den.panel("ann")
    assert "win **36** plus up to **36** from each loser" in dm(den, "bob")
    await declare(den, "ann bob cy")
    assert "Bob wins 48 and Ann wins 36" in den.latest
    assert await nets(den) == [48 - 5000, 60, -48]


async def test_the_best_out_is_in_the_history_and_the_stats(den):
    await den.start(hands=1)
    await den.deal(**HANDS)
    assert "In: win **30** plus **30** from each loser, or lose **30**." in den.panel("ann")
    await declare(den, "")
    assert "you were **Out** and won **30**" in den.panel("ann")
    await nets(den)
    past = await den.say("ann", "guts history")
    assert all(fact in past for fact in ("The last hand", "the best Out takes the pot", "**+20**"))
    stats = await den.say("ann", "stats")
    assert all(fact in stats for fact in ("Went In **0**", "Hands won **0**", "**0** of 0"))


async def test_the_countdown_of_hands_and_what_is_no_longer_offered(den):
    await den.start(hands=3)
    assert "The table ends after **3** hands." in said(await den.click("bob", "Rules"))
    await den.deal(**HANDS)
    assert "2 more hands at most" in den.latest
    await declare(den, "ann bob")
    await den.deal(**HANDS)
    assert "The next hand is the last." in den.latest
    await den.click("di", "Join")
    assert "Top up" in den.offers("bob")
    assert "Deal me in" in den.offers("di")
    await den.play("ann In, bob In, cy Out")
    await den.deal(**HANDS)
    assert (den.offers("bob"), den.offers("di")) == (["In", "Out"], [])
    assert "There will be no more deals." in den.panel("di")
    assert "Join" not in labels(den.public[-1])


async def test_the_time_is_in_words_and_its_passing_edits_nothing(den, wire):
    await den.start(minutes=5, timer=300)
    assert "After **5** minutes of play" in den.latest
    await den.deal(**HANDS)
    assert "Last hand in about 5 minutes" in den.latest
    await den.wait(10)
    wire.requests.clear()
    await den.wait(170)
    assert wire.in_channel() == []
    await declare(den, "ann")
    await den.deal(**HANDS)
    assert "Last hand in about 2 minutes" in den.latest
    await den.wait(130)
    await declare(den, "ann")
    await den.deal(**HANDS)
    assert "Last hand!" in den.latest


async def test_a_stop_offers_the_quicker_way_to_those_who_may_take_it(den):
    await den.start()
    await den.deal(**HANDS)
    assert "Only the host or a moderator" in refusal(await den.slash("bob", "guts stop", hands=2))
    assert "when the pot is next empty" in await den.say("admin", "guts stop")
    assert not any("End" in label for label in den.offers("bob"))
    assert "3 more hands at most" in said(await den.press("admin", "End after 3 more hands"))
    assert den.offers("admin") == []
    assert "already ends with hand 4" in await den.say("ann", "guts stop", hands=5)
    assert "The next hand is the last." in await den.say("ann", "guts stop", hands=1)


async def test_the_host_ends_it_from_the_panel(den):
    await den.start()
    await den.deal(**HANDS)
    await den.slash("ann", "guts stop")
    await den.press("ann", "End after 1 more hand")
    await declare(den, "ann bob")
    await den.deal(**HANDS)
    await declare(den, "ann cy")
    assert await nets(den) == [80, -40, -40]


async def test_with_legs_a_stop_is_bare_and_says_why(den):
    await den.start(game="legs")
    await den.deal()
    answer = await den.say("ann", "guts stop", hands=2)
    assert all(fact in answer for fact in ("`hands` is ignored", "when the pot is next empty"))
    assert den.view().last_deal is None
    assert not any("End" in label for label in den.offers("ann"))


async def test_the_summary_tells_the_night_from_cards_that_were_shown(den):
    await den.start(hands=3)
    await den.deal(cy="3s 2h")
    await declare(den, "cy")  # a bolder bluff, but unseen
    await den.deal(**HANDS)
    await declare(den, "ann cy")
    await den.deal(**HANDS)
    await declare(den, "ann bob")
    assert await nets(den) == [70, -50, -20]
    assert "Ann wins the night" in den.latest
    assert "**Ann** took **60** in hand 3" in den.latest
    assert cards_in(line_with(den.latest, "Boldest bluff: **Cy**")) == {"9s", "4h"}
    assert "It cost **30**." in den.latest
    (chart,) = (part["items"][0] for part in parts(den.public[-1]) if "items" in part)
    assert chart["description"].endswith("over 3 hands; Ann: +70; Cy: −20; Bob: −50")


async def test_private_practice_counts_down_and_ends(den):
    await den.slash("ann", "guts practice", private=True, hands=2)
    assert "The next hand is the last." in den.panel("ann")
    await den.play("ann Out, ann Next hand")
    assert "Last hand!" in den.panel("ann")
    await den.press("ann", "Out")
    assert "That was the last hand." in den.panel("ann")
    assert den.offers("ann") == ["Leave"]
    assert "You finished at" in said(await den.press("ann", "Leave"))

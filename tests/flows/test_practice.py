"""Computer players, the coach and /guts odds."""

import pytest

from tests.flows.den import IN, OUT, parts, said, text_of
from tests.flows.every_game import every_game

QUIET_MOVES = (OUT, "Ready", "Keep", "Pass", "Check", "Fold")


async def play_quietly(den, until_hand):
    while den.view().hand.number < until_hand:
        if label := next((label for label in QUIET_MOVES if label in den.offers("ann")), None):
            await den.press("ann", label)
        elif menu := next((part for part in parts(den.private("ann")[-1]) if "options" in part), None):
            await den.pick("ann", menu["options"][0]["value"])
        else:
            await den.wait_out()


@every_game(quick="classic drop legs low-guts three-card-draw auction buddhas-folly blind-mans-bluff")
async def test_one_command_deals_any_game_and_the_bank_never_hears_of_it(den, game):
    await den.slash("ann", "guts practice", game=game, coach=True)
    assert len(den.stacks) == 4
    assert "Your cards:" in den.panel("ann")
    await play_quietly(den, until_hand=2)
    assert await den.bot.bank.player(den.guild.id, den.member("ann").id) is None
    assert "no hands" in await den.say("ann", "guts history")


async def test_house_rules_apply_and_too_many_opponents_are_refused(den):
    assert "seats 6 at most" in await den.say("ann", "guts practice", game="five-card-draw", opponents=6)
    await den.slash("ann", "guts practice", opponents=1, cards=4, wild="10")
    assert "Tens are wild" in den.panel("ann")
    assert "Coach" not in den.panel("ann")


async def test_a_friend_can_join_without_an_account_and_the_table_closes_with_the_last_person(den):
    await den.slash("ann", "guts practice")
    await den.click("bob", "Join")
    assert "practice chips" in den.panel("bob")
    await den.slash("ann", "guts leave")
    await den.slash("bob", "guts leave")
    await den.wait(20)
    assert den.live is None
    assert "practice chips" in den.latest


async def test_the_coach_advises_and_reviews_the_costliest_decision_even_across_a_restart(den):
    await den.slash("ann", "guts practice", coach=True, opponents=1)
    await den.press("ann", OUT)
    await den.deal(ann="As Ah")
    assert "Coach: **In**" in den.panel("ann")
    await den.press("ann", OUT)
    await den.restart()
    review = await den.say("ann", "guts leave")
    assert "Hand 2 `A♠` `A♥`: Out cost" in review
    assert "Luck" in review
    await den.wait(20)
    assert sum("Coach's review" in text_of(panel) for panel in den.private("ann")) == 1


async def test_a_real_table_has_no_coach(den):
    await den.start()
    await den.deal()
    assert "Coach" not in said(await den.click("ann", IN))


@pytest.mark.parametrize(
    ("options", "facts"),
    [
        ({"cards": "A♠ K♥", "players": 10}, ("54.1%", "**In.**", "Exact")),
        ({"cards": "k q", "players": 4}, ("47.0%", "**Out.**")),
        ({"cards": "As Ks Qs 2d 2c", "game": "five card draw"}, ("Sampled: ±",)),
        ({"cards": "A2", "players": 2, "game": "ghost"}, ("2 hands and the ghost's **67.9%**",)),
        ({"cards": "As As"}, ("twice",)),
        ({"cards": "banana"}, ("10h",)),
    ],
)
async def test_odds(den, options, facts):
    result = await den.slash("ann", "guts odds", **options)
    assert result.ephemeral
    assert all(fact in said(result) for fact in facts), said(result)

"""House rules: the host's editor."""

from random import Random

import pytest

from bot.game.drafts import alternatives, packed, unpacked
from bot.game.games import GAMES, HOUSE_RULES
from bot.game.house_rules import carried_over, inferred_from, replacing
from bot.game.rules import Stakes
from bot.game.setup import OPTIONS, Setup, rules_for
from bot.game.state import Table
from bot.game.view import view
from bot.ui.language import languages, speaking
from bot.ui.rule_choices import rule_choice
from bot.ui.rules import brief, stakes_line
from bot.ui.rules_editor import TOPICS, editor, name_form
from tests.flows.den import menus, said
from tests.flows.games.reading import control, declare, edited, refusal
from tests.release.test_buttons import send
from tests.ui.test_limits import BIG_ID, check, check_form


def offered(den, name="ann"):
    return [option["label"] for menu in menus(den.private(name)[-1]) for option in menu["options"]]


async def edit(den, *choices, name="ann"):
    await den.press(name, "House rules")
    for choice in choices:
        await den.choose(name, choice)


async def save_as(den, name, game):
    form = await den.press(name, "Save as…")
    return said(await den.member(name).submit_modal(form, {"typed": game}))


async def test_the_lobby_takes_them_on_apply_and_a_draft_outlasts_a_restart(den):
    await den.start()
    assert "host" in refusal(await den.click("bob", "House rules"))
    assert "seat" in refusal(await den.click("di", "House rules"))
    await den.click("ann", "House rules")
    assert den.offers("ann") == ["Cancel"]
    await den.choose("ann", "3 cards each")
    await den.restart()
    await den.choose("ann", "Jacks are wild")
    assert [words in den.panel("ann") for words in ("3 cards", "Jacks are wild")] == [True, True]
    assert den.view().rules == rules_for(Setup(), 250)
    await den.press("ann", "Apply")
    assert "House rules changed" in den.panel("ann")
    assert den.view().rules == rules_for(Setup(cards=3, wild="J"), 250)
    await edited(den)
    assert "Jacks are wild" in den.latest
    await den.deal()
    assert len(den.view("bob").holding.cards) == 3


async def test_in_play_they_wait_for_an_empty_pot(den):
    await den.start()
    await den.deal(ann="As Ah", bob="Ks Qh")
    await edit(den, "4 cards each")
    await den.press("ann", "Apply")
    await edit(den, "No limit")  # on top of those that are waiting
    await den.press("ann", "Apply")
    assert "when the pot is next empty" in den.panel("ann")
    await declare(den, "ann bob")
    await den.deal()
    assert (den.view().rules.cards, "Next empty pot: new house rules" in den.latest) == (2, True)
    await declare(den, "cy")
    await den.deal()
    assert den.view().rules == rules_for(Setup(cards=4))


async def test_the_table_is_shown_new_rules_and_a_new_limit_before_their_first_ante(den):
    await den.start()
    await den.deal()
    await edit(den, "No limit")
    await den.press("ann", "Apply")
    await den.wait(3)
    assert "Next empty pot: No limit" in den.latest
    await declare(den, "cy")
    assert ("No limit" in den.latest, "whole stack" in den.latest) == (True, True)
    await den.slash("ann", "guts host")
    await edit(den, "Jacks are wild")
    await den.press("ann", "Apply")
    await den.wait(3)
    assert (den.view().phase, "Jacks are wild" in den.latest) == ("result", True)
    await den.deal()
    assert ("Jacks are wild" in den.latest, "No limit" in den.latest) == (True, True)


@pytest.mark.parametrize(
    ("game", "option", "off", "cards"),
    [
        ("legs", "legs", 0, 3),
        ("low-card-wild", "wild", None, 3),
        ("pair-or-better", "qualifier", None, 3),
        ("community", "community", 0, 2),
        ("three-card-draw", "draw", 0, 3),
    ],
)
def test_a_games_own_rule_can_be_turned_off_and_the_others_stay(game, option, off, cards):
    draft = alternatives(Setup(game, limit=70, nobody_in="weenie"), option, 2, 10)[off]
    assert unpacked(packed(draft)) == rules_for(Setup(cards=cards, limit=70, nobody_in="weenie"))


def test_apply_keeps_aside_the_rules_that_the_game_does_not_take():
    kept = replacing(Setup("classic", limit=70, wild="2"), rules_for(Setup("three-five-seven", legs=2), 70))
    assert rules_for(carried_over(kept, Setup("ghost"), 2)) == rules_for(Setup("ghost", wild="2", legs=2), 70)


async def test_cancel_changes_nothing(den):
    await den.start()
    await edit(den, "The lowest hand wins")
    await den.press("ann", "Cancel")
    assert (den.view().rules.wins, "Deal" in den.offers("ann")) == ("high", True)


async def test_only_what_fits_the_game_the_other_rules_and_the_seats_is_offered(den):
    await den.start("ann bob cy di ed flo", game="five-card-draw")
    await edit(den)
    fitting = {"Swap up to 2 cards first", "In alone? Show at least a pair", "Twos are wild"}
    assert fitting <= set(offered(den))
    assert not {"3 cards each", "Swap up to 3 cards first", "An extra hand must be beaten too"} & {
        *offered(den)
    }
    await den.choose("ann", "The lowest hand wins")
    assert fitting & set(offered(den)) == {"Swap up to 2 cards first"}
    await den.choose("ann", "Swap up to 2 cards first")
    await den.choose("ann", "An extra hand must be beaten too")
    await den.choose("ann", "No extra hand to beat")
    await den.choose("ann", "The highest hand wins")
    await den.choose("ann", "Swap up to 3 cards first")
    assert "Apply" not in den.offers("ann"), "it is back where it began"


async def test_a_rule_that_depends_on_another_gives_way_to_it(den):
    await den.start("ann", cards=3, ranking="trips-high", nobody_in="pass", pass_cards=2)
    await edit(den, "5 cards each", "All out? A fresh deal")
    await den.press("ann", "Apply")
    assert den.view().rules == rules_for(Setup(cards=5), 250)


async def test_a_draft_that_no_longer_seats_everybody_is_kept_to_be_mended(den):
    await den.start("ann bob cy di ed", game="five-card-draw")
    await edit(den, "An extra hand must be beaten too", "Twos are wild")
    await den.click("flo", "Join")
    await den.press("ann", "Apply")
    assert ("isn't room" in den.panel("ann"), den.view().rules.wild) == (True, None)
    await den.choose("ann", "No extra hand to beat")
    await den.press("ann", "Apply")
    assert den.view().rules.wild == "2"


async def test_change_game_and_play_again_keep_them(den):
    async def change(game):
        await den.press("ann", "Change game")
        await den.pick("ann", game)

    await den.start("ann bob", wild="2")
    await edit(den, "No wild cards", "A loser pays 50 at most", "The limit caps winnings too")
    await den.press("ann", "Apply")
    await change("legs")
    assert "they fit: `cap=both`" in den.panel("ann")
    await change("ghost")
    assert den.view().rules == rules_for(Setup("ghost", limit=50, cap="both"))
    await change("blind-mans-bluff")
    await edit(den, "The lowest hand wins")
    await den.press("ann", "Apply")
    await den.deal()
    await den.slash("admin", "guts-admin close")
    while den.live:
        await den.wait_out()
    await den.click("ann", "Play again")
    await change("classic")
    assert den.view().rules == rules_for(Setup(limit=50, wins="low", cap="both"))


async def test_an_admin_saves_them_under_a_name(den):
    await den.start("admin ann", game="legs", ante=20)
    await edit(den, "In alone 2 times to take the pot", name="admin")
    draft = den.private("admin")[-1]
    forged = control(den, "admin", "Save as…").replace("ask-name", "save")
    assert "Manage Server" in said(await send(den, "ann", forged, typed="Mine"))
    assert "Saved Friday" in await save_as(den, "admin", "Friday")
    for name, words in {"ghost": "built-in", "friday": "It was `game:legs legs=2`"}.items():
        form = await den.click("admin", "Save as…", draft)
        assert words in said(await den.member("admin").submit_modal(form, {"typed": name}))
    assert den.view().rules.legs == 3, "saving applies nothing"
    await den.click("admin", "House rules")
    await den.choose("admin", "A loser pays 100 at most")
    await save_as(den, "admin", "Gentle")
    await den.slash("admin", "guts stop")
    for game, expected in {"Friday": (2, 10, 250), "Gentle": (3, 20, 100)}.items():
        await den.start("ann", game=game)
        assert (den.view().rules.legs, den.view().stakes.ante, den.view().rules.limit) == expected
        await den.slash("ann", "guts stop")


async def test_a_draft_that_cannot_be_read_is_out_of_date_and_only_the_host_applies_one(den):
    await den.start("ann bob")
    here = f"rules:{den.view().id}:apply"
    for draft in ("", "poker.0.", "classic.x.", "classic.0.z", "classic.0." + "a" * 40):
        assert "out of date" in said(await send(den, "ann", f"{here}:{draft}", public=True))
    assert "host" in said(await send(den, "bob", f"{here}:ghost.0.", public=True))
    assert den.view().rules.game == "classic"


def test_every_house_rule_is_in_a_menu_and_has_words_for_each_value():
    assert sorted(option for options in TOPICS.values() for option in options) == sorted(HOUSE_RULES)
    for option in HOUSE_RULES:
        values = {getattr(rules_for(Setup()), option), *OPTIONS[option].values.values()}
        said = {rule_choice(option, value) for value in values}
        assert len(said) == len(values)


@pytest.mark.parametrize("game", ["classic", "three-card", "pass-your-guts", "legs", "three-five-seven"])
def test_every_choice_shows_in_the_rules_above_the_menus(game):
    rules = rules_for(Setup(game), 250)
    table = view(Table(1, 1, rules, Stakes(10, 1000, 45, 8), 0))
    shown = editor(table, rules)
    for choice in (choice for menu in shown.rows[:-1] for choice in menu.choices):
        changed = unpacked(choice.value)
        assert (brief(changed), stakes_line(changed, table.stakes)) != (
            brief(rules),
            stakes_line(rules, table.stakes),
        ), choice.label


def test_a_posted_draft_keeps_its_meaning():
    setup = Setup(limit=70, cards=3, wild="T", nobody_in="weenie", legs=4, last_chance=True, draw=2)
    assert unpacked("classic.70.c-i----c---c-a-b") == rules_for(setup)


@pytest.mark.parametrize("game", GAMES)
def test_any_run_of_choices_fits_discord_and_survives_a_change_of_game(game):
    rng, ante = Random(game), 10**7
    rules = rules_for(Setup(game), ante)
    table = view(Table(BIG_ID, 1, rules, Stakes(ante, ante * 100, 45, 8), 0))
    for option in rng.sample(sorted(HOUSE_RULES), 10):
        draft = inferred_from(rules)
        draft = rng.choice([*alternatives(draft, option, 2, ante).values()] or [draft])
        rules = rules_for(draft)
        assert unpacked(packed(draft)) == rules
        assert rules_for(carried_over(inferred_from(rules), Setup(rules.game), 2)) == rules
    with speaking(rng.choice(sorted(languages()))):
        check(editor(table, rules, may_save=True))
        check_form(name_form(table, rules))

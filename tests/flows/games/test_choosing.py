"""Choosing a game and its options, and changing it."""

from bot.game.games import GAMES, LISTED
from tests.flows.den import menus, said
from tests.flows.games.reading import books, declare, edited, own_cards, refusal

CLASHES = [
    ({"game": "progressive", "cards": 3}, "progressive cards"),
    ({"game": "auction", "nobody_in": "progressive"}, "auction progressive"),
    ({"game": "bloody-sevens", "wild": "2"}, "bloody-sevens wild"),
    ({"game": "buddhas-folly", "cards": 3}, "buddhas-folly cards"),
    ({"game": "three-five-seven", "house": "ghost", "pays": "worst"}, "three-five-seven house pays"),
    ({"game": "blind-mans-bluff", "limit": 0}, "blind-mans-bluff limit"),
    ({"wins": "high-low"}, "classic wins"),
    ({"cards": 4, "ranking": "poker"}, "cards ranking"),
    ({"pass_cards": 2}, "pass_cards nobody_in"),
    ({"game": "pass-your-guts", "pass_cards": 3}, "pass_cards cards"),
    ({"game": "blody sevns"}, "bloody-sevens"),
    ({"game": "@everyone"}, "game"),
]
SIX = "ann bob cy di ed flo"


async def change(den, game):
    await den.press("ann", "Change game")
    return await den.pick("ann", game)


async def test_options_that_clash_are_refused_by_name_and_nothing_moves(den):
    await den.slash("ann", "chips balance")
    for options, names in CLASHES:
        text = refusal(await den.slash("ann", "guts start", **options))
        assert [name for name in names.split() if name not in text] == []
        assert (den.live, den.public, await den.wallet("ann")) == (None, [], 5000)


async def test_no_more_sit_down_than_the_deck_serves(den):
    await den.start("ann bob cy di ed", game="five-card-draw", house="ghost")
    await den.slash("flo", "chips balance")
    assert "5" in refusal(await den.click("flo", "Join"))
    assert (len(den.stacks), await den.wallet("flo")) == (5, 5000)


async def test_practice_refuses_more_opponents_than_the_deck_serves(den):
    text = refusal(await den.slash("ann", "guts practice", game="three-five-seven", opponents=7))
    assert "opponents" in text
    assert den.live is None


async def test_autocomplete_knows_names_aliases_and_slips(den):
    async def offered(typed, command="guts start"):
        choices = await den.member("ann").autocomplete(den.channel, command, "game", typed)
        return [choice["value"] for choice in choices]

    for command in ("guts start", "guts practice", "guts rules", "guts odds"):
        assert (await offered("", command))[:24] == list(LISTED)[:24]
    for typed, game in {
        "MONTE carlo": "three-card",
        "surv": "worst-pays",
        "Buddha’s": "buddhas-folly",
        "357": "three-five-seven",
        "indian": "blind-mans-bluff",
        "weeny": "weenie",
    }.items():
        assert (await offered(typed))[0] == game


async def test_change_game_in_the_lobby_applies_at_once(den):
    await den.start()
    assert "host" in refusal(await den.click("bob", "Change game"))
    shown = await den.click("ann", "Change game")
    listed = [option["value"] for menu in menus(shown.response) for option in menu["options"]]
    assert sorted(listed) == sorted(GAMES)
    await den.pick("ann", "four-card")
    await edited(den)
    assert GAMES["four-card"].title in den.latest
    await den.deal()
    assert len(own_cards(den.panel("bob"))) == 4
    assert books(den) == (990, 990, 990, 30)


async def test_change_game_in_play_waits_for_an_empty_pot_and_keeps_the_stacks(den):
    await den.start()
    await den.deal(ann="As Ah", bob="Ks Qh")
    await change(den, "blind-mans-bluff")
    await declare(den, "ann bob")
    await den.restart()
    await den.deal()
    assert GAMES["blind-mans-bluff"].title in den.latest
    for name, choice in {"ann": "Out", "bob": "Out", "cy": "In"}.items():
        await den.click(name, choice)
    await den.deal()
    assert books(den) == (1010, 950, 1010, 30)
    assert "Check" in den.offers("bob")
    assert "but their own" in den.latest
    assert GAMES["blind-mans-bluff"].title in await den.say("cy", "guts rules")
    assert "folded" not in den.panel("bob"), "Bob was Out of a hand of Guts"


async def test_the_limit_outlasts_a_game_that_has_none_and_a_restart(den):
    await den.start(limit=20)
    await change(den, "blind-mans-bluff")
    await den.restart()
    await den.slash("ann", "guts table")
    await change(den, "classic")
    assert den.view().rules.limit == 20


async def test_a_house_rule_that_overruled_its_game_does_so_again_on_the_way_back(den):
    await den.start(game="blind-mans-bluff", cards=3)
    for game in ("classic", "blind-mans-bluff"):
        await change(den, game)
        assert "House rules kept: `cards:3`\n" in den.panel("ann")
        assert "Set aside" not in den.panel("ann")
    assert den.view().rules.cards == 3


async def test_change_game_keeps_the_house_rules_that_fit_and_names_the_others(den):
    await den.start(wild="10", house="ghost")
    await change(den, "bloody-sevens")
    assert (den.view().rules.wild, den.view().rules.house) == ("7", "ghost")
    assert "kept: `limit:250` `house:ghost`\nSet aside until a game that they fit: `wild:10`" in den.panel(
        "ann"
    )
    await change(den, "beat-the-deck")
    assert (den.view().rules.wild, den.view().rules.house) == ("T", "deck")
    assert "they fit: `house:ghost`" in den.panel("ann")


async def test_a_saved_games_own_rules_leave_with_it_but_its_limit_stays(den):
    await den.slash("admin", "guts-admin save-game", name="Haunted", house="ghost", limit=20)
    await den.start(game="Haunted", wild="2")
    await change(den, "three-card")
    rules = den.view().rules
    assert (rules.house, rules.wild, rules.limit) == ("none", "2", 20)


async def test_a_game_with_too_few_seats_cannot_be_changed_to(den):
    await den.start(f"{SIX} gus")
    assert "6" in refusal(await change(den, "five-card-draw"))
    assert den.view().rules.game == "classic"


async def test_nobody_joins_past_the_seats_of_the_coming_game(den):
    await den.start(SIX)
    await den.deal()
    await change(den, "five-card-draw")
    assert "6" in refusal(await den.click("gus", "Join"))
    assert len(den.stacks) == 6


async def test_the_rules_button_and_command_tell_this_tables_options(den):
    await den.start("ann", game="ghost", wild="J")
    for text in (den.latest, said(await den.click("bob", "Rules")), await den.say("bob", "guts rules")):
        assert "Jacks" in text
        assert "ghost" in text
    assert "Jacks" not in await den.say("bob", "guts rules", game="ghost")

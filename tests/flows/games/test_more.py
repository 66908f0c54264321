"""House rules typed in `more`."""

import pytest

from bot.game.errors import Refusal
from bot.game.games import HOUSE_RULES
from bot.game.setup import OPTIONS, Setup, as_pair, rules_for
from bot.game.typed_rules import with_more
from tests.flows.games.reading import refusal

REFUSED = {
    "leggs=3": "`leggs 3`. Did you mean `legs=3`?",
    "ghost": "Did you mean `house=ghost`?",
    "qualifier=piar": "`qualifier=piar`. Did you mean `qualifier=pair`?",
    "qualifier": "`qualifier` takes `king`, `ace` or `pair`.",
    "wild=jack": "Did you mean `wild=J`?",
    "legs=9": "`legs` must be from 2 to 5.",
    "legs=2.5": "`legs=2.5`",
    "limit=-5": "`limit` must be from 0",
    "legs=3, legs=4": "`legs=3` and `legs=4` set the same rule.",
    "cards=4": "`cards=3` and `cards=4` set the same rule.",
    "legs=3, cap=both": "`cap=both` clashes with `legs=3`.",
    "last chance, declare=drop": "`last_chance` clashes with `declare:drop`.",
    "`@everyone": "I don't know the house rule `everyone`.",
    "🎲": "such as `legs=3",
}


async def offered(den, typed, command="guts start", who="ann", **others):
    choices = await den.member(who).autocomplete(den.channel, command, "more", typed, **others)
    assert len(choices) <= 25
    assert all(choice["name"] == choice["value"] for choice in choices), "an edited choice is sent by name"
    return [choice["value"] for choice in choices]


@pytest.mark.parametrize(
    "typed",
    [
        "legs=3, qualifier=pair, last_chance, limit=1000",
        "Legs: 3; Qualifier = Pair; Last-Chance; Limit 1,000.",
        "legs3 qualifier pair and last chance limit 1000",
        "more:lastchance=yes,,legs–3\u00a0，qualifier＝pair、limit：１０００, legs=3",
    ],
)
def test_it_is_read_however_it_is_typed(typed):
    assert with_more(Setup(), typed) == Setup(legs=3, qualifier="pair", last_chance=True, limit=1000)


def test_every_value_of_every_house_rule_is_read_as_it_is_written():
    for name in HOUSE_RULES:
        for value in OPTIONS[name].values.values() or [70]:
            assert with_more(Setup(), as_pair(name, value)).given == {name: value}
    assert with_more(Setup(), as_pair("last_chance", False)).last_chance is False
    with pytest.raises(Refusal, match="don't know the house rule"):
        with_more(Setup(), "game=ghost")


async def test_it_sets_the_rules_of_a_table_a_practice_and_a_saved_game(den):
    more = "legs=2, qualifier=pair, last_chance, wild=10"
    expected = rules_for(Setup(cards=3, legs=2, qualifier="pair", last_chance=True, wild="T"), 250)
    await den.slash("admin", "guts-admin save-game", name="Ours", cards=3, more=more)
    await den.start("ann", game="Ours")
    assert den.view().rules == expected
    for command in ("guts start", "guts practice"):
        await den.slash("ann", "guts leave")
        await den.slash("ann", command, cards=3, more=more)
        assert den.view().rules == expected
    changed = await den.say("admin", "guts-admin save-game", name="Ours", more="last_chance=off")
    assert "cards:3 wild:10 legs=2 qualifier=pair last_chance`" in changed


async def test_what_is_wrong_is_named_and_nothing_moves(den):
    await den.slash("ann", "chips balance")
    for more, words in REFUSED.items():
        assert words in refusal(await den.slash("ann", "guts start", cards=3, more=more))
    assert (den.live, den.public, await den.wallet("ann")) == (None, [], 5000)


async def test_autocomplete_goes_on_from_what_is_typed_with_what_fits(den):
    assert {"legs=3", "cap=both", "last_chance", "wins=low"} <= set(await offered(den, ""))
    assert await offered(den, "Legs: 3 qualifier a") == ["legs=3, qualifier=ace"]
    assert await offered(den, "gho") == ["house=ghost"]
    assert await offered(den, "comunity") == ["community=1", "community=2"]
    first, *others = await offered(den, "legs=3")
    assert (first, "legs=3, last_chance" in others) == ("legs=3", True)
    assert [text for text in others if "cap" in text or text.count("legs") > 1] == []
    assert await offered(den, "dr") == ["draw=1", "draw=2", "declare=drop"]
    assert await offered(den, "dr", cards=3, declare="turn") == ["draw=1", "draw=2", "draw=3"]
    assert await offered(den, "le", game="3-5-7") == ["legs=2", "legs=3", "legs=4", "legs=5"]
    for typed, others in ("cap", {"limit": 0}), ("qu", {"game": "ghost"}), ("x, le", {}), ("", {"game": "?"}):
        assert await offered(den, typed, **others) == []
    await den.slash("admin", "guts-admin save-game", name="Ours", game="one-card")
    assert await offered(den, "dra", "guts-admin save-game", "admin", name="ours") == ["draw=1"]


async def test_the_rules_and_odds_take_it_on_top_of_a_game_or_this_table(den):
    assert "Jacks" in await den.say("ann", "guts rules", game="ghost", more="wild=j")
    await den.start("ann bob", game="ghost", wild="2", ante=20)
    text = await den.say("bob", "guts rules", more="wild=j")
    assert [words in text for words in ("Jacks", "ghost", "Ante **20**", "Twos")] == [True, True, True, False]
    assert await offered(den, "qual", "guts rules") == []
    assert "pair of aces" in (await den.say("bob", "guts odds", cards="As Jh", more="wild=j")).lower()

import pytest

from bot.ui.language import speaking
from bot.ui.text import cards, commas, listed, literal, signed


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("Ann-Marie O'Neil", "Ann-Marie O'Neil"),
        ("- item", r"\- item"),
        ("-# small", r"-\# small"),
        ("1. first", r"1\. first"),
        ("> quote", r"\> quote"),
        ("||spoiler|| `code`", r"\|\|spoiler\|\| \`code\`"),
        ("<@123>", "\\<@\u200b123\\>"),
        (":smile:", ":\u200bsmile:"),
        ("discord.gg/x", "discord.\u200bgg/x"),
        ("two\nlines", "two lines"),
        ("back\\", "back\\\\"),
        ("\u202e", "?"),
    ],
)
def test_peoples_words_stay_text(typed, shown):
    assert literal(typed) == shown


def test_suits_are_in_code_so_that_they_show_on_the_dark_theme():
    assert cards(["As", "Tc", "Kh"]) == "`A♠\ufe0e` `10♣\ufe0e` `K♥`"


def test_amounts_and_lists():
    assert [signed(amount) for amount in (1250, 0, -30)] == ["+1,250", "0", "−30"]
    assert [listed(names) for names in ("", "A", "AB", "ABC")] == ["nobody", "A", "A and B", "A, B and C"]


def test_amounts_and_lists_follow_the_language():
    with speaking("es-ES"):
        assert [signed(amount) for amount in (12_500, 0, -12_500)] == ["+12.500", "0", "−12.500"]
        assert listed("ABC") == "A, B y C"


@pytest.mark.parametrize(("language", "written"), [("en-US", "Ann, Bob"), ("ja", "Ann、Bob")])
def test_a_list_has_its_languages_comma(language, written):
    with speaking(language):
        assert commas(["Ann", "Bob"]) == written

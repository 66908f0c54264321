import pickle

import pytest

from bot.game.errors import Refusal
from bot.game.words import Fixed, Listed, Percent, laid_out, msg, msg_as, msg_plural
from bot.ui.language import full_stop, is_spoken, nearest, own_name, speaking, tr, tr_plural, translate
from bot.ui.text import capitalised, sentences
from cogs.clicks import read_chips

CATALOGUE = """
msgid ""
msgstr ""
"Language: pl\\n"
"Content-Type: text/plain; charset=utf-8\\n"
"Plural-Forms: nplurals=3; plural=(n==1 ? 0 : n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2);\\n"

msgid "{name} has {count} chip."
msgid_plural "{name} has {count} chips."
msgstr[0] "{name} ma {count} żeton."
msgstr[1] "{name} ma {count} żetony."
msgstr[2] "{name} ma {count} żetonów."

msgctxt "button"
msgid "Pass"
msgstr "Pas"

msgid "Press {buttons}."
msgstr "Naciśnij {buttons}."

msgid "Mistyped {value}"
msgstr "Błąd {wartość}"

msgctxt "typed"
msgid "chips"
msgstr "żeton/żetony/żetonów"

#, fuzzy
msgid "Unsure"
msgstr "Niepewne"
"""


@pytest.fixture(autouse=True)
def polish(catalogues):
    (catalogues / "pl.po").write_text(CATALOGUE, "utf-8")
    for code in "es-ES", "tr", "zh-CN":
        (catalogues / f"{code}.po").write_text("", "utf-8")


def chips(count, name="Ann"):
    return tr_plural("{name} has {count} chip.", "{name} has {count} chips.", count, name=name)


def test_plurals_and_numbers_follow_the_language():
    assert [chips(1), chips(12_000)] == ["Ann has 1 chip.", "Ann has 12,000 chips."]
    with speaking("pl"):
        assert [chips(1), chips(3), chips(12_000)] == [
            "Ann ma 1 żeton.",
            "Ann ma 3 żetony.",
            "Ann ma 12\xa0000 żetonów.",
        ]
        assert (translate(Percent(0.125, 1)), translate(Fixed(1.5, 2))) == ("12,5%", "1,50")
    assert (translate(Percent(0.125, 1)), translate(Fixed(1.5, 2))) == ("12.5%", "1.50")


def test_a_refusal_stays_english_and_is_translated_whole_even_from_a_worker():
    buttons = Listed((msg_as("button", "Pass"), "X"), "or")
    refusal = pickle.loads(pickle.dumps(Refusal(msg("Press {buttons}.", buttons=buttons))))
    with speaking("pl"):
        assert (str(refusal), translate(refusal.message)) == ("Press Pass or X.", "Naciśnij Pas lub X.")


def test_peoples_text_is_never_taken_for_a_message_or_a_placeholder():
    with speaking("pl"):
        assert chips(1, "{count}") == "{count} ma 1 żeton."
        assert translate("Press {buttons}.") == "Press {buttons}."


def test_what_is_missing_unsure_or_mistyped_falls_back_on_english():
    with speaking("pl"):
        assert [tr("Missing"), tr("Unsure"), tr("Mistyped {value}", value=1)] == [
            "Missing",
            "Unsure",
            "Mistyped 1",
        ]
        assert translate(msg_plural("{count} card", "{count} cards", 2)) == "2 cards"


def test_a_locale_is_served_by_its_nearest_language():
    served = [nearest(locale) for locale in ("pl", "es-419", "ES-es", "en-GB", "ja", None)]
    assert served == ["pl", "es-ES", "es-ES", "en-US", "en-US", "en-US"]


def test_traditional_chinese_is_not_served_by_simplified():
    assert [nearest("zh-CN"), nearest("zh-TW")] == ["zh-CN", "en-US"]
    assert [is_spoken(locale) for locale in ("zh-CN", "zh-TW", "es-419", "en-GB")] == [
        True,
        False,
        True,
        True,
    ]
    assert [own_name("zh-CN"), own_name("zh-TW")] == ["简体中文", "繁體中文"]


def test_chinese_sentences_have_no_space_between_them_and_a_name_keeps_its_own():
    with speaking("zh-CN"):
        assert sentences("一" + full_stop(), None, "**二！**", "三", "四") == "一。**二！**三 四"
        assert sentences("**一。**", "**二。**") == "**一。** **二。**"
        assert translate(laid_out("⚠️ {a} {b} {c}", a="一。", b="名。 字", c="三。")) == "⚠️ 一。名。 字 三。"
    assert sentences("One" + full_stop(), "Two.") == "One. Two."


def test_a_turkish_capital_keeps_its_dot():
    with speaking("tr"):
        assert [capitalised("iki çift"), capitalised("ılık")] == ["İki çift", "Ilık"]
    assert capitalised("in") == "In"


def test_an_amount_may_be_typed_with_any_form_of_the_word_for_chips():
    with speaking("pl"):
        assert [read_chips(typed) for typed in ("1 żeton", "2 Żetony", translate(12_000))] == [1, 2, 12_000]
        with pytest.raises(Refusal):
            read_chips("2 tysiące")

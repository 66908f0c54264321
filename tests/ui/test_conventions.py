import discord
import pytest
from babel import Locale, localedata
from babel.lists import format_list
from babel.numbers import format_decimal, format_percent

from bot.ui.conventions import conventions_of
from bot.ui.language import languages


@pytest.mark.parametrize("code", sorted({*languages(), "ru", "tr", "ja", "fr"}))
def test_numbers_and_lists_are_written_as_babel_writes_them(code):
    ours, locale = conventions_of(code), Locale.parse(code, sep="-")
    for number in 0, 999, 1_000, -12_345_678:
        assert ours.number(number, 0) == format_decimal(number, "#,##0", locale)
    assert ours.number(1234.5, 2) == format_decimal(1234.5, "#,##0.00", locale)
    assert ours.percent(0.42, 0) == format_percent(0.42, locale=locale)
    for length in range(6):
        items = ["a", "{0}", "c", "d", "e"][:length]
        assert ours.listed(items, "and") == format_list(items, locale=locale)
        assert ours.listed(items, "or") == format_list(items, "or", locale)


def test_any_of_discords_locales_can_be_added_and_babels_tables_are_let_go():
    conventions_of.cache_clear()
    for locale in discord.Locale:
        ours = conventions_of(locale.value)
        assert "42" in ours.percent(0.42, 0)
        assert "c" in ours.listed(list("abcd"), "or")
    assert localedata._cache == {}

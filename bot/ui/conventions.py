"""How a language writes numbers, lists and months."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, reduce

from babel import Locale, localedata
from babel.numbers import get_decimal_symbol, get_group_symbol


@dataclass(frozen=True, slots=True)
class Conventions:
    own_name: str  # with its script, where it has two
    separators: Mapping[int, str]  # in place of English's comma and point
    percent_layout: str
    list_layouts: Mapping[str, Mapping[str, str]]  # for "and" and "or", by the place in the list
    months: Mapping[int, str]  # abbreviated

    def number(self, number: float, places: int) -> str:
        english = f"{number:,.{places}f}" if places else f"{round(number):,}"
        return english.translate(self.separators)

    def percent(self, share: float, places: int) -> str:
        return self.percent_layout.format(self.number(share * 100, places))

    def listed(self, items: list[str], joined_by: str) -> str:
        layouts = self.list_layouts[joined_by]
        if len(items) < 2:
            return "".join(items)
        if len(items) == 2:
            return layouts["2"].format(*items)
        start = layouts["start"].format(*items[:2])
        return layouts["end"].format(reduce(layouts["middle"].format, items[2:-1], start), items[-1])


@cache
def conventions_of(language: str) -> Conventions:
    """Babel would keep a megabyte for each language, so these few facts are copied and the rest let go."""
    locale = Locale.parse(language, sep="-")
    lists = locale.list_patterns
    conventions = Conventions(
        locale.languages.get(f"{locale.language}_{locale.script}") or locale.language_name or language,
        {ord(","): get_group_symbol(locale), ord("."): get_decimal_symbol(locale)},
        locale.percent_formats[None].pattern.replace("#,##0", "{}"),
        {"and": dict(lists["standard"]), "or": dict(lists["or"])},
        dict(locale.months["format"]["abbreviated"]),
    )
    localedata.clear_caches()
    return conventions

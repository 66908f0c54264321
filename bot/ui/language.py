"""Translation. Whoever knows the reader wraps the drawing of a screen in `speaking`."""

import gettext
import io
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache, lru_cache, partial
from importlib.resources import files
from typing import TypeVar

from babel.messages.catalog import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

from bot.game.words import ENGLISH, Message, Style, Template, Value, fill, msg, msg_as, msg_plural, written
from bot.ui.conventions import conventions_of

DEFAULT = "en-US"
CATALOGUES = files(__package__) / "catalogues"  # each is named for its Discord locale, such as es-ES.po
_UNSPACED = ("ja", "zh")  # these end a sentence with a wide mark, and put no space after it
_WIDE_STOPS = ("。", "！", "？")
_BETWEEN_VALUES = re.compile(r"\{(\w+)\} (?=\{(\w+)\})")

_from_host: dict[str, bytes] = {}  # compiled catalogues by language, which come before the shipped ones


class Translation:
    """One language's catalogue, with its way of writing numbers and lists."""

    def __init__(self, catalogue: gettext.NullTranslations, language: str) -> None:
        self._catalogue, self._conventions = catalogue, conventions_of(language)
        self._unspaced = language.startswith(_UNSPACED)

    def number(self, number: float, places: int) -> str:
        return self._conventions.number(number, places)

    def percent(self, share: float, places: int) -> str:
        return self._conventions.percent(share, places)

    def listed(self, items: list[str], joined_by: str) -> str:
        return self._conventions.listed(items, joined_by)

    def message(self, message: Message) -> str:
        try:
            text = self._look_up(message.template, message.values.get("count"))
            values = {name: written(value, self) for name, value in message.values.items()}
            if self._unspaced:
                text = _closed_up(text, values)
            return fill(text, values, self)
        except (LookupError, ValueError, AttributeError, ArithmeticError):  # a bad placeholder or plural rule
            return str(message)

    def _look_up(self, template: Template, count: Value | None) -> str:
        if template.plural and isinstance(count, int):
            return self._catalogue.ngettext(template.text, template.plural, count)
        if template.context:
            return self._catalogue.pgettext(template.context, template.text)
        return self._catalogue.gettext(template.text)


def gap(before: str, after: str) -> str:
    """What goes between two sentences. Two runs of bold would merge without a space."""
    would_merge = before.endswith("*") and after.startswith("*")
    return "" if before.rstrip("*").endswith(_WIDE_STOPS) and not would_merge else " "


def _closed_up(text: str, values: Mapping[str, str]) -> str:
    """Without the spaces between values that are sentences. The values themselves may be people's words."""
    return _BETWEEN_VALUES.sub(lambda two: "{" + two[1] + "}" + gap(values[two[1]], values[two[2]]), text)


def _shipped() -> list[str]:
    return sorted(file.name.removesuffix(".po") for file in CATALOGUES.iterdir() if file.name.endswith(".po"))


@cache
def languages() -> tuple[str, ...]:
    """English, and those with a catalogue."""
    return DEFAULT, *sorted({*_shipped(), *_from_host})


def _family(locale: str) -> str:
    """Locales whose readers can share a catalogue. The two Chinese ones are written in different scripts."""
    language = locale.lower().split("-")[0]
    return locale.lower() if language == "zh" else language


def _serving(locale: str, codes: Iterable[str]) -> str | None:
    related = [code for code in codes if _family(code) == _family(locale)]
    return min(related, key=lambda code: code.lower() != locale.lower(), default=None)


@lru_cache(maxsize=64)
def nearest(locale: str | None) -> str:
    """The language that serves a Discord locale, as es-ES does es-419. English if there is none."""
    return _serving(locale or DEFAULT, languages()) or DEFAULT


def is_spoken(locale: str) -> bool:
    """Whether its readers get their own language."""
    return _family(nearest(locale)) == _family(locale)


def own_name(language: str) -> str:
    """What its speakers call it."""
    return conventions_of(language).own_name


def month_name(month: int) -> str:
    """Abbreviated, for the present reader."""
    return conventions_of(current()).months[month]


def compiled(catalogue: Catalog) -> bytes:
    """An entry that is empty or fuzzy is left out."""
    for entry in list(catalogue):
        if entry.pluralizable and not all(entry.string or ()):  # Babel would use its msgid, unchecked
            catalogue.delete(entry.id, entry.context)
    file = io.BytesIO()
    write_mo(file, catalogue)
    return file.getvalue()


@cache
def style_of(language: str) -> Style:
    """Compiled as it is read, so that no install needs a build step."""
    if language == DEFAULT:
        return ENGLISH
    layers = [_from_host[language]] if language in _from_host else []
    if shipped := _serving(language, _shipped()):
        with (CATALOGUES / f"{shipped}.po").open("rb") as source:
            layers.append(compiled(read_po(source)))
    catalogue = gettext.NullTranslations()
    for layer in layers:
        catalogue.add_fallback(gettext.GNUTranslations(io.BytesIO(layer)))
    return Translation(catalogue, language)


def use_host_catalogues(catalogues: Mapping[str, bytes]) -> None:
    """Each is `compiled`, and adds a language or corrects one."""
    if catalogues != _from_host:
        _from_host.clear()
        _from_host.update(catalogues)
        for cached in languages, nearest, style_of:
            cached.cache_clear()


def load_all() -> None:
    """A catalogue takes a tenth of a second to read, which no click should wait for."""
    for language in languages():
        conventions_of(language)
        style_of(language)


Drawn = TypeVar("Drawn")
_language = ContextVar("language", default=DEFAULT)


@contextmanager
def speaking(locale: str | None) -> Iterator[None]:
    """A task started inside it inherits the language, so one that writes for others must set its own."""
    token = _language.set(nearest(locale))
    try:
        yield
    finally:
        _language.reset(token)


def speak(locale: str | None) -> None:
    """For the rest of this task. Each interaction has a task of its own."""
    _language.set(nearest(locale))


def spoken(locale: str, draw: Callable[..., Drawn], *args: object) -> Drawn:
    with speaking(locale):
        return draw(*args)


def for_worker(draw: Callable[..., Drawn]) -> Callable[..., Drawn]:
    """A worker process inherits neither the reader's language nor the host's catalogues."""
    return partial(_in_worker, dict(_from_host), current(), draw)


def _in_worker(
    catalogues: Mapping[str, bytes], locale: str, draw: Callable[..., Drawn], *args: object
) -> Drawn:
    use_host_catalogues(catalogues)
    return spoken(locale, draw, *args)


def current() -> str:
    return _language.get()


def full_stop() -> str:
    return _WIDE_STOPS[0] if current().startswith(_UNSPACED) else "."


def translate(value: Value) -> str:
    """A message, number or list for the present reader. Plain text is returned as it is."""
    return written(value, style_of(_language.get()))


def tr(text: str, /, **values: Value) -> str:
    if _language.get() == DEFAULT:  # a click draws dozens, and English needs no Message
        return fill(text, values, ENGLISH)
    return translate(msg(text, **values))


def tr_plural(one: str, many: str, count: int, /, **values: Value) -> str:
    if _language.get() == DEFAULT:
        return fill(one if count == 1 else many, {"count": count, **values}, ENGLISH)
    return translate(msg_plural(one, many, count, **values))


def tr_as(context: str, text: str, /, **values: Value) -> str:
    if _language.get() == DEFAULT:
        return fill(text, values, ENGLISH)
    return translate(msg_as(context, text, **values))

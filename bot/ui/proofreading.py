"""What a translation must keep from its English. It holds the shipped catalogues, and a host's own."""

import gettext
import re
from collections.abc import Iterator, Mapping
from string import Formatter

from babel.messages.catalog import Catalog
from babel.messages.catalog import Message as Entry

from bot.ui.extraction import forms_of

_CODE = re.compile(r"`[^`\n]*`")
_MENTION = re.compile(r"<[@#t][^>\n]*>|@everyone|@here|https?://")
_LAYOUT = re.compile(r"(?:#{1,3}|-#|>|-|\d+\.) |")
_BUTTON = re.compile(r"\b[Pp]ress (?:\*\*([^*]+)\*\*|([A-Z]\w+))|\*\*([^*]+)\*\*")
_ALSO_STATES = {"In", "Out"}  # "You're **In**" names no button
_STATED_LENGTH = re.compile(r"at most (\d+) characters", re.IGNORECASE)
_LONGEST_BUTTON = 80
_COUNTS = range(200)


def placeholders(text: str) -> set[str]:
    """With any format, which no source text has. A brace without its partner is a ValueError."""
    return {
        name + (f"!{conversion}" if conversion else "") + (f":{spec}" if spec else "")
        for _, name, spec, conversion in Formatter().parse(text)
        if name is not None
    }


def counts_by_form(catalogue: Catalog) -> dict[int, list[int]]:
    """The small counts that each plural form serves."""
    choose = gettext.c2py(catalogue.plural_expr)
    served: dict[int, list[int]] = {}
    for count in _COUNTS:
        served.setdefault(choose(count), []).append(count)
    return served


def has_sound_plurals(catalogue: Catalog) -> bool:
    """Whether the header's rule can be followed, and picks only forms that the catalogue has."""
    try:
        return set(counts_by_form(catalogue)) <= set(range(catalogue.num_plurals))
    except (ValueError, ArithmeticError):
        return False


def translated(catalogue: Catalog) -> list[Entry]:
    """The entries that are neither empty nor fuzzy."""
    return [entry for entry in catalogue if entry.id and not entry.fuzzy and any(forms_of(entry.string))]


def faults(catalogue: Catalog) -> Iterator[tuple[Entry, str, str]]:
    """Each with its kind and what to do."""
    used = translated(catalogue)
    buttons = {str(entry.id): str(entry.string) for entry in used if entry.context == "button"}
    served = counts_by_form(catalogue)
    for entry in used:
        english = forms_of(entry.id)
        for number, form in enumerate(forms_of(entry.string)):
            # "A chip" can stand for "1 chip", but not in a form that also serves 0 or 21.
            only_one = entry.pluralizable and served.get(number) == [1]
            original = english[0] if only_one else english[-1]
            found = (
                *_placeholder_faults(entry, original, form, only_one),
                *_markup_faults(original, form),
                *_button_faults(original, form, buttons),
                *_length_faults(entry, form),
            )
            if not form:
                found = (("plural forms", f"fill in all {catalogue.num_plurals} forms"),)
            for kind, advice in found:
                yield entry, kind, advice


def _placeholder_faults(entry: Entry, original: str, form: str, only_one: bool) -> Iterator[tuple[str, str]]:
    needed = placeholders(original) - ({"count"} if only_one else set())
    allowed = set().union(*map(placeholders, forms_of(entry.id)), ["count"] if entry.pluralizable else [])
    try:
        found = placeholders(form)
    except ValueError:
        yield "placeholders", "a brace has no partner"
        return
    for name in sorted(needed - found):
        yield "placeholders", f"{{{name}}} is missing"
    for name in sorted(found - allowed):
        yield "placeholders", f"{{{name}}} is not in the English"


def _markup_faults(original: str, form: str) -> Iterator[tuple[str, str]]:
    if form.count("**") != original.count("**"):
        yield "bold", "keep as many ** as the English has"
    if sorted(_CODE.findall(form)) != sorted(_CODE.findall(original)) or form.count("`") % 2:
        yield "code", "keep what is in `backticks` as it is"
    if sorted(_MENTION.findall(form)) != sorted(_MENTION.findall(original)):
        yield "mentions", "keep mentions and links as they are, and add none"
    if _layout(form) != _layout(original):
        yield "layout", "keep the English's lines, and any heading or list mark that starts one"


def _layout(text: str) -> list[str]:
    return [_LAYOUT.findall(line)[0] for line in text.split("\n")]


def _button_faults(original: str, form: str, buttons: Mapping[str, str]) -> Iterator[tuple[str, str]]:
    for pressed_in_bold, pressed, bold in _BUTTON.findall(original):
        name = pressed_in_bold or pressed or bold
        if name in buttons and bold not in _ALSO_STATES and buttons[name] not in form:
            yield "buttons", f'call the {name} button "{buttons[name]}", as its label does'


def _length_faults(entry: Entry, form: str) -> Iterator[tuple[str, str]]:
    stated = _STATED_LENGTH.search(" ".join(entry.auto_comments))
    most = int(stated[1]) if stated else _LONGEST_BUTTON if entry.context == "button" else None
    if most and len(form) > most:
        yield "length", f"keep it to {most} characters"

"""House rules as text, which is the option `more`: "legs=3, qualifier=pair, last_chance"."""

import difflib
import re
import unicodedata
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from bot.game.errors import Refusal
from bot.game.games import HOUSE_RULES, squash
from bot.game.house_rules import fitting
from bot.game.options import mention
from bot.game.setup import OPTIONS, Setup, as_pair
from bot.game.words import Listed, laid_out, msg

EXAMPLE = "legs=3, qualifier=pair, last_chance"

_BETWEEN_RULES = re.compile(r"[,;\n、،]")
_THOUSANDS = re.compile(r"(?<=\d),(?=\d{3}(?!\d))")
# A number keeps its sign and its fraction, so that it is refused and not misread.
_WORD = re.compile(r"(?:(?<![^\s=:])[-−–])?\d+(?:\.\d+)?|[^\W\d_]+")
_SWITCH = dict.fromkeys(("on", "yes", "true"), True) | dict.fromkeys(("off", "no", "false"), False)
_IDLE_WORDS = ("and", "more")
_LONGEST_QUOTE = 40

_NAMES = {squash(name): name for name in OPTIONS if name != "game"}
# Those with no option of their own come first, and then short lists, since Discord shows only so many.
_OFFERED = sorted(
    (name for name in OPTIONS if name in HOUSE_RULES),
    key=lambda name: 0 if OPTIONS[name].further else 1 + len(OPTIONS[name].values),
)


def read_rules(text: str) -> list[tuple[str, Any]]:
    """Each option with its value as `Setup` keeps it, in the order typed."""
    found = []
    for words in _phrases(text):
        rules, rest = _take_rules(words)
        if rest:
            raise _not_understood(rest)
        found += rules
    if text.strip() and not found:
        raise _not_understood([])
    return found


def with_more(setup: Setup, text: str) -> Setup:
    """A rule may be given twice, but not with two values."""
    for name, value in read_rules(text):
        if (other := getattr(setup, name)) not in (None, value):
            raise Refusal(
                msg(
                    # Translators: each value is a house rule as it was typed, such as `legs=3`.
                    "{first} and {second} set the same rule. Leave one out.",
                    first=_quoted([as_pair(name, other)]),
                    second=_quoted([as_pair(name, value)]),
                )
            )
        setup = replace(setup, **{name: value})
    return setup


def continuations(text: str, setup: Setup, limit: int, taken: Collection[str] = ()) -> list[str]:
    """What `text` could become with one rule finished or added, where that fits `setup` and changes it.

    `setup` is a built-in game with its options, and `limit` applies where it gives none.
    `taken` are the options that the command has been given already.
    """
    *before, last = _phrases(text)
    typed, rest = _take_rules(last)
    for words in reversed(before):
        rules, unread = _take_rules(words)
        if unread:
            return []
        typed = rules + typed
    try:
        setup = replace(setup, **dict(typed))
    except Refusal:
        return []
    so_far, now = [as_pair(*rule) for rule in typed], fitting(setup, limit=limit)
    unused = [rule for rule in _listed_rules() if rule[0] not in (*taken, *dict(typed))]
    offered = [", ".join(so_far)] if now and last and not rest else []
    for name, value in _starting_with("".join(rest), unused):
        if fitting(replace(setup, **{name: value}), limit=limit) not in (None, now):
            offered.append(", ".join([*so_far, as_pair(name, value)]))
    return offered


def _phrases(text: str) -> list[list[str]]:
    """The words between commas, without the case, signs and hyphens that people and phones vary."""
    text = _THOUSANDS.sub("", unicodedata.normalize("NFKC", text).casefold())
    phrases = map(_WORD.findall, _BETWEEN_RULES.split(text))
    return [[word for word in words if word not in _IDLE_WORDS] for words in phrases]


def _take_rules(words: list[str]) -> tuple[list[tuple[str, Any]], list[str]]:
    """The rules that the words start with, and the words from the first that is none."""
    rules: list[tuple[str, Any]] = []
    while True:
        name, rest = _take(_NAMES, words)
        if name is None:
            return rules, words
        value, rest = _take_value(name, rest)
        if value is None:
            return rules, words
        rules.append((name, value))
        words = rest


def _take(known: Mapping[str, Any], words: list[str]) -> tuple[Any, list[str]]:
    """What the longest run of first words spells, if any does, and the words after it."""
    for end in range(len(words), 0, -1):
        if (spelt := "".join(words[:end])) in known:
            return known[spelt], words[end:]
    return None, words


def _take_value(name: str, words: list[str]) -> tuple[Any, list[str]]:
    option = OPTIONS[name]
    if option.span:
        return (int(words[0]), words[1:]) if words and words[0].isdecimal() else (None, words)
    if option.is_switch:
        value, rest = _take(_SWITCH, words)
        return value is not False, rest
    return _take({squash(typed): kept for typed, kept in option.values.items()}, words)


def _listed_rules() -> Iterator[tuple[str, Any]]:
    for name in _OFFERED:
        for value in OPTIONS[name].values.values():
            yield name, value


def _starting_with(start: str, rules: Sequence[tuple[str, Any]]) -> list[tuple[str, Any]]:
    """By their name or by their value alone. Failing that, those of the nearest name, in case of a slip."""
    found = [
        rule
        for rule in rules
        if squash(pair := as_pair(*rule)).startswith(start) or squash(pair.split("=")[-1]).startswith(start)
    ]
    near = [_NAMES[name] for name in difflib.get_close_matches(start, _NAMES, n=1)]
    return found or [rule for rule in rules if rule[0] in near]


def _nearest(words: Sequence[str], spellings: Mapping[str, str]) -> str | None:
    close = difflib.get_close_matches("".join(words), spellings, n=1)
    return f"`{spellings[close[0]]}`" if close else None


def _quoted(words: Sequence[str]) -> str:
    return f"`{' '.join(words)[:_LONGEST_QUOTE]}`"


def _not_understood(words: list[str]) -> Refusal:
    name, rest = _take(_NAMES, words)
    if name:
        return _wrong_value(name, rest)
    example = msg("`more` takes house rules, such as `{example}`.", example=EXAMPLE)
    if not words:
        return Refusal(example)
    pairs = [as_pair(*rule) for rule in _listed_rules()]
    spellings = {squash(pair.split("=")[-1]): pair for pair in reversed(pairs)}
    spellings |= {squash(name): name for name in _OFFERED} | {squash(pair): pair for pair in pairs}
    unknown = msg("I don't know the house rule {rule}.", rule=_quoted(words))
    nearest = _nearest(words, spellings) or _nearest(words[:1], spellings)
    advice = msg("Did you mean {rule}?", rule=nearest) if nearest else example
    return Refusal(laid_out("{unknown} {advice}", unknown=unknown, advice=advice))


def _wrong_value(name: str, words: list[str]) -> Refusal:
    option = OPTIONS[name]
    if option.span:
        least, most = option.span
        allowed = msg(
            "{option} must be from {least} to {most}.", option=mention(name), least=least, most=most
        )
    else:
        values = Listed(tuple(f"`{word}`" for word in option.values), "or")
        allowed = msg("{option} takes {values}.", option=mention(name), values=values)
    if not words:
        return Refusal(allowed)
    typed = _quoted([f"{name}={words[0]}", *words[1:]])
    unknown = msg("I don't know the house rule {rule}.", rule=typed)
    spellings = {squash(word): as_pair(name, kept) for word, kept in option.values.items()}
    nearest = None if option.span else _nearest(words, spellings) or _nearest([words[0][0]], spellings)
    advice = msg("Did you mean {rule}?", rule=nearest) if nearest else ""
    layout = "{unknown} {advice} {allowed}" if advice else "{unknown} {allowed}"
    return Refusal(laid_out(layout, unknown=unknown, advice=advice, allowed=allowed))

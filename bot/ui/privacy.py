"""The privacy policy, a section to a page."""

import re

from bot.ui.language import DEFAULT, current, tr, tr_as, tr_plural
from bot.ui.routes import PrivacyPage
from bot.ui.screen import Button, Screen
from bot.ui.text import lines, sentences


def page(policy: str, number: int, keep_days: int) -> Screen:
    """`policy` is the Markdown of docs/privacy.md. Pages count from 0."""
    sections = re.split(r"\n(?=## )", policy)
    last = len(sections) - 1
    number = min(max(number, 0), last)
    place = tr("Page {page} of {pages}.", page=number + 1, pages=last + 1)
    kept = tr_plural(
        "This copy of the bot keeps past hands for {count} day.",
        "This copy of the bot keeps past hands for {count} days.",
        keep_days,
    )
    text = lines(
        "-# " + tr("The privacy policy is in English only.") if current() != DEFAULT else None,
        _for_discord(sections[number]),
        "-# " + sentences(place, kept),
    )
    buttons = (
        Button(tr_as("button", "Previous"), PrivacyPage(number - 1).custom_id, enabled=number > 0),
        Button(tr_as("button", "Next"), PrivacyPage(number + 1).custom_id, enabled=number < last),
    )
    return Screen(text, (buttons,), tone="plain")


def _for_discord(markdown: str) -> str:
    """Discord draws no tables, and keeps the line breaks inside a paragraph."""
    text = re.sub(r"(?m)^\|.*\|\n\|[-|]+\|\n", "", markdown)
    text = re.sub(r"(?m)^\| (.*?) \| (.*) \|$", r"- \1 — \2", text)
    return re.sub(r"(?<=\S)\n *(?=\S)(?!- )", " ", text).strip()

"""A person's settings, their data, and deleting it."""

from bot.bank import Player, Preferences
from bot.bank.exports import Export
from bot.bank.policy import AUTO
from bot.game.words import msg
from bot.ui.language import is_spoken, nearest, own_name, tr, tr_as, tr_plural, translate
from bot.ui.routes import AccountSwitch
from bot.ui.screen import Button, Document, Screen
from bot.ui.text import lines

DELETED = Screen(msg("Your account and your data in this server are deleted."), tone="plain")


def settings(chosen: Preferences) -> Screen:
    text = lines(
        "### " + tr("Your settings in this server"),
        tr("Cards by DM: **on**") if chosen.dms else tr("Cards by DM: **off**"),
        "-# " + tr("Your cards are always on your private panel at the table too."),
        tr("Four-colour deck: **on**") if chosen.four_colour else tr("Four-colour deck: **off**"),
        "-# " + tr("A colour for each suit, in the pictures sent to you by DM."),
        _language(chosen.language),
        "-# " + tr("For what only you see. `/account settings language:` changes it."),
    )
    dms = tr_as("button", "Turn DMs off") if chosen.dms else tr_as("button", "Turn DMs on")
    colours = (
        tr_as("button", "Use two colours") if chosen.four_colour else tr_as("button", "Use four colours")
    )
    switches = (
        Button(dms, AccountSwitch("dms", not chosen.dms).custom_id),
        Button(colours, AccountSwitch("four_colour", not chosen.four_colour).custom_id),
    )
    return Screen(text, (switches,), tone="plain")


def _language(chosen: str) -> str:
    if chosen == AUTO:
        return tr("Language: **the same as your Discord**")
    if not is_spoken(chosen):
        return tr(
            "Language: **{language}**. I don't speak it yet, so you get English.", language=own_name(chosen)
        )
    return tr("Language: **{language}**", language=own_name(nearest(chosen)))


def exported(about: str, export: Export) -> Screen:
    cut_short = tr("It is too big for one file, so the last rows are left off. The bot's host has them all.")
    text = lines(translate(about), None if export.complete else f"⚠️ {cut_short}")
    return Screen(text, document=Document(export.filename, export.data))


def deletion_warning(player: Player | None) -> str:
    if player is None:
        return lines(
            "### " + tr("Delete your data in this server?"),
            tr(
                "You have no account here, so this erases only your settings, and your id from any grants "
                "or takes that you made as an admin."
            ),
        )
    what_stays = tr(
        "Movements of chips, and the hands that you shared with others, stay on record without your name "
        "or id. `/account export` saves a copy."
    )
    return lines(
        "### " + tr("Delete your account in this server?"),
        tr_plural(
            "You lose your **{count} chip**, standings, stats, past hands and settings. "
            "This cannot be undone.",
            "You lose your **{count} chips**, standings, stats, past hands and settings. "
            "This cannot be undone.",
            player.total,
        ),
        tr("If you come back you get **no starting chips**, only daily ones."),
        f"-# {what_stays}",
    )

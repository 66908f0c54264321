"""Balances, allowances, gifts and statements."""

from bot.bank import Player
from bot.bank.chips import Daily, Gift
from bot.bank.statements import Line, Statement
from bot.ui.language import tr, tr_as, tr_plural, translate
from bot.ui.routes import StatementPage, TakeDaily
from bot.ui.screen import Button, Screen
from bot.ui.text import lines, literal, signed

LONGEST_NOTE = 220  # once escaped, so that a page of ten fits in a message


def balance(player: Player, *, own: bool, daily_ready: bool = False) -> Screen:
    text = lines(
        "### " + (tr("Your chips") if own else tr("{name}'s chips", name=literal(player.name))),
        tr("Wallet: {chips}", chips=player.wallet),
        tr("At tables: {chips}", chips=player.at_tables),
        tr("Entry fees held: {chips}", chips=player.in_tournaments) if player.in_tournaments else None,
        tr("Total: {chips}", chips=player.total),
    )
    daily = (
        (Button(tr_as("button", "Take daily chips"), TakeDaily().custom_id, "good"),) if daily_ready else ()
    )
    buttons = (*daily, Button(tr_as("button", "Statement"), StatementPage(1).custom_id))
    return Screen(text, (buttons,) if own else (), tone="plain")


def daily(taken: Daily) -> Screen:
    midnight = f"<t:{taken.next_at}:t>"
    text = lines(
        "### " + tr_plural("+{count} daily chip", "+{count} daily chips", taken.amount),
        tr("That is more than usual, so that you can afford a seat.") if taken.rescue else None,
        tr("Your wallet has **{chips}**.", chips=taken.wallet),
        "-# " + tr("More at midnight UTC, which is {time} for you.", time=midnight),
    )
    return Screen(text, tone="good")


def gift_news(giver: str, receiver: str, gift: Gift) -> Screen:
    news = tr_plural(
        "{giver} gave {receiver} **{count} chip**.",
        "{giver} gave {receiver} **{count} chips**.",
        gift.amount,
        giver=literal(giver),
        receiver=literal(receiver),
    )
    return Screen(f"🎁 {news}")


def gift_receipt(gift: Gift) -> Screen:
    return Screen(
        tr(
            "Your wallet has **{chips}**. You can give {left} more today.",
            chips=gift.wallet,
            left=gift.left_today,
        )
    )


def statement(page: Statement, player: Player) -> Screen:
    held = [tr("Wallet **{chips}**", chips=player.wallet)]
    if player.at_tables:
        held.append(tr("At tables **{chips}**", chips=player.at_tables))
    if player.in_tournaments:
        held.append(tr("Entry fees held **{chips}**", chips=player.in_tournaments))
    text = lines(
        "### " + tr("Your statement"),
        " · ".join(held),
        *(f"\n{_movement(line)}" for line in page.lines),
        None if page.lines else tr("No chips have moved yet."),
    )
    if page.pages == 1:
        return Screen(text, tone="plain")
    turn = (
        Button(tr_as("button", "Newer"), StatementPage(page.page - 1).custom_id, enabled=page.page > 1),
        Button(
            tr_as("button", "Older"), StatementPage(page.page + 1).custom_id, enabled=page.page < page.pages
        ),
    )
    footer = "-# " + tr("Page {page} of {pages}", page=page.page, pages=page.pages)
    return Screen(text, (turn,), footer=footer, tone="plain")


def _movement(line: Line) -> str:
    wallet = tr("Wallet {chips}", chips=line.wallet)
    return lines(
        f"**{signed(line.change)}** {_description(line)}",
        f"-# {_play(line)}" if line.play else None,
        f"-# {wallet} · <t:{line.at}:d> <t:{line.at}:t>",
    )


def _play(line: Line) -> str:
    parts = sorted((translate(label), change) for label, change in line.play.items())
    parts.append((tr_as("statement", "Net"), sum(line.play.values())))
    return " · ".join(f"{label}\u00a0{signed(change)}" for label, change in parts)


def _description(line: Line) -> str:
    cause = _cause(line)
    if typed := line.note or line.tournament:
        # Translators: {cause} is a label such as "Granted by Ann", and {reason} is what the admin typed.
        return tr("{cause}: “{reason}”", cause=cause, reason=_shortened(typed))
    if line.channel_id:
        channel = f"<#{line.channel_id}>"
        # Translators: {cause} is a label such as "Buy-in", and {channel} is where the table was.
        return tr("{cause} at {channel}", cause=cause, channel=channel)
    return cause


def _cause(line: Line) -> str:
    other = literal(line.other_name) if line.other_name else None
    if line.reason == "gift" and line.change > 0:
        return tr("Gift from {name}", name=other) if other else tr("Gift from a deleted account")
    if line.reason == "gift":
        return tr("Gift to {name}", name=other) if other else tr("Gift to a deleted account")
    if line.reason in ("grant", "take") and line.other_id:
        admin = other or f"<@{line.other_id}>"
        if line.reason == "grant":
            return tr("Granted by {admin}", admin=admin)
        return tr("Taken by {admin}", admin=admin)
    return translate(line.words)


def _shortened(note: str) -> str:
    while len(literal(note)) > LONGEST_NOTE:
        note = note[:-2] + "…"
    return literal(note)

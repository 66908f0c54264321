"""What a server's admins read."""

from collections.abc import Collection, Mapping
from dataclasses import replace

from bot.bank import Policy
from bot.bank.options import Terms
from bot.bank.policy import AUTO, SETTINGS, Section
from bot.dealer.stored import Plan
from bot.game.games import find_listed, is_built_in
from bot.game.setup import Setup, as_typed
from bot.game.words import Listed
from bot.store.audit import Report
from bot.ui import rules
from bot.ui.language import is_spoken, own_name, tr, tr_as, tr_plural, translate
from bot.ui.screen import Document, Screen
from bot.ui.text import lines, literal, signed


def reset_warning() -> str:
    return lines(
        "### " + tr("Reset this server's bank?"),
        tr(
            "This erases **every** wallet, standing, season and past hand, and the ledger. "
            "It cannot be undone."
        ),
        tr("Trophies and past tournaments go too."),
        tr("Everybody gets starting chips again. Settings and saved games stay."),
        "-# "
        + tr(
            "`/guts-admin export` saves a copy first. "
            "`/guts-admin season` starts afresh and keeps the records."
        ),
    )


def reset_done() -> Screen:
    return Screen(tr("The bank is reset. Everybody starts again."), tone="plain")


def settings(
    policy: Policy, games: Mapping[str, bool], *, changed: bool, warning: str | None = None
) -> Screen:
    """`games` says of each saved game whether these settings still allow it.

    `warning` says why the champion's role cannot be given.
    """
    barred = tuple(literal(name) for name, allowed in games.items() if not allowed)
    text = lines(
        "## " + (tr("Settings saved") if changed else tr("Server settings")),
        "### " + tr_as("heading", "Chips"),
        *_section(policy, "chips"),
        "### " + tr("Usual table"),
        *_section(policy, "game", games),
        "-# " + tr("Stakes saved with it override these:") if policy.default_game in games else None,
        *_section(policy, "stakes"),
        "### " + tr("Every table"),
        *_section(policy, "every table"),
        "### " + tr("Tournaments and leaderboards"),
        *_section(policy, "league"),
        warning and f"⚠️ {translate(warning)}",
        "### " + tr("Saved games"),
        " · ".join(map(literal, games)) or tr("None yet. `/guts-admin save-game` saves one."),
        "⚠️ " + tr("Cannot be started until the stakes are changed: {games}", games=Listed(barred))
        if barred
        else None,
    )
    footer = "-# " + tr("Give this command an option to change a setting, or `to_default` to put one back.")
    return Screen(text, footer=footer, tone="good" if changed else "plain")


def _section(policy: Policy, section: Section, saved: Collection[str] = ()) -> list[str]:
    return [
        tr("{setting}: {value}", setting=setting.label, value=_value(policy, name, saved))
        for name, setting in SETTINGS.items()
        if setting.section == section
    ]


def _value(policy: Policy, name: str, saved: Collection[str]) -> str:
    """A switch or a plain number needs no case of its own."""
    value = getattr(policy, name)
    match name:
        case "default_game":
            return _bold(_game(value or "classic", saved))
        case "buy_in_antes" if policy.highest_buy_in and policy.ante * value > policy.highest_buy_in:
            return tr_plural(
                "**{count} ante** (held to {chips})",
                "**{count} antes** (held to {chips})",
                value,
                chips=policy.highest_buy_in,
            )
        case "limit_antes" if not value:
            return _bold(tr_as("limit", "none"))
        case "buy_in_antes" | "limit_antes":
            return tr_plural(
                "**{count} ante** ({chips})", "**{count} antes** ({chips})", value, chips=policy.ante * value
            )
        case "timer_seconds":
            return tr("**{seconds} s**", seconds=value)
        case "channels":
            return " ".join(f"<#{channel}>" for channel in value) or _bold(tr_as("channels", "any"))
        case "language":
            return _language(value)
        case "timezone":
            return _bold(f"`{policy.zone}`")
        case "champion_role":
            return f"<@&{value}>" if value else _bold(tr_as("role", "none"))
    if isinstance(value, bool):
        return _bold(tr_as("setting", "on") if value else tr_as("setting", "off"))
    return _bold(tr_as("amount", "any") if value is None else translate(value))


def _bold(text: str) -> str:
    return f"**{text}**"


def _game(name: str, saved: Collection[str]) -> str:
    return translate(find_listed(name).title) if is_built_in(name) and name not in saved else literal(name)


def language_label(code: str) -> str:
    """Named in itself, so that its speakers can find it."""
    if code == AUTO:
        return tr("auto: that of whoever opened the table or asked")
    return f"{code}: {own_name(code)}"


def _language(code: str) -> str:
    if code == AUTO or is_spoken(code):
        return _bold(language_label(code))
    return tr("**{language}** (not translated yet, so I use English)", language=language_label(code))


def with_side_effects(screen: Screen, before: Terms, after: Terms, asked: Collection[str] = ()) -> Screen:
    """Add whatever has changed along with the settings that were `asked` for."""
    news = []
    if after.default_game != before.default_game and "default_game" not in asked:
        now, was = (
            _game(after.default_game, after.saved_games),
            _game(before.default_game, before.saved_games),
        )
        news.append(tr("The default game is now **{now}**. It was {was}.", now=now, was=was))
    if after.ante != before.ante and "ante" not in asked:
        news.append(
            tr(
                "The usual ante is now **{now}**, to fit the highest stakes. It was {was}.",
                now=after.ante,
                was=before.ante,
            )
        )
    if after.buy_in != before.buy_in and "buy_in_antes" not in asked:
        news.append(
            tr("The usual buy-in is now **{now}**. It was {was}.", now=after.buy_in, was=before.buy_in)
        )
    if after.rescue != before.rescue and "daily_chips" not in asked:
        news.append(
            tr(
                "`/chips daily` now gives a broke player **{now}**, so that they can afford a seat. "
                "It was {was}.",
                now=after.rescue,
                was=before.rescue,
            )
        )
    if after.gift_cap != before.gift_cap:
        news.append(
            tr(
                "The limit on a player's gifts is now **{now}** a day. It was {was}.",
                now=after.gift_cap,
                was=before.gift_cap,
            )
        )
    if {"ante", "buy_in_antes", "limit_antes", "highest_ante", "highest_buy_in"}.intersection(asked):
        news.append(tr("Any table that is open keeps its stakes."))
    return replace(screen, text=lines(screen.text, "### " + tr("What follows"), *news)) if news else screen


def game_saved(name: str, plan: Plan, replaced: Setup | None, *, default: bool) -> Screen:
    was = " ".join(as_typed(option, value) for option, value in replaced.given.items()) if replaced else ""
    name = literal(name)
    text = lines(
        "### " + (tr("Changed {game}", game=name) if replaced else tr("Saved {game}", game=name)),
        _bold(translate(rules.title(plan.rules))),
        *rules.brief(plan.rules),
        rules.stakes_line(plan.rules, plan.stakes),
        "-# " + tr("`/guts start` deals it unless the host picks another `game`.")
        if default
        else "-# " + tr("It is in the `game` list of `/guts start`."),
        was and "-# " + tr("It was `{options}`", options=was),
    )
    return Screen(text, tone="good")


def adjusted(name: str, change: int, wallet: int, *, has_left: bool = False) -> Screen:
    return Screen(
        lines(
            tr(
                "**{change}** for {name}, whose wallet now has **{wallet}**.",
                change=signed(change),
                name=literal(name),
                wallet=wallet,
            ),
            tr("They are not in this server now. Their wallet is kept in case they come back.")
            if has_left
            else None,
            "-# " + tr("Their statement and the ledger show that you did this, and any reason you gave."),
        )
    )


def season_warning(number: int, fresh_chips: int | None) -> str:
    following = str(number + 1)
    return lines(
        "### " + tr("End season {number}?", number=str(number)),
        tr(
            "Its podiums are kept and posted here, and the boards of season {number} start empty.",
            number=following,
        ),
        tr("A hand that is being played counts for season {number}.", number=following),
        tr("A tournament that has not ended counts for season {number}.", number=following),
        tr("Wallets stay as they are. To start them afresh, cancel and add `fresh_wallets:True`.")
        if fresh_chips is None
        else tr_plural(
            "**Every wallet is set to {count} chip.**",
            "**Every wallet is set to {count} chips.**",
            fresh_chips,
        ),
        tr("This cannot be undone."),
    )


def audited(report: Report) -> Screen:
    checked = "-# " + tr(
        "Players: {players} · Ledger entries: {entries} · Results: {results}",
        players=report.players,
        entries=report.entries,
        results=report.results,
    )
    if not report.problems:
        text = lines(
            "### ✅ " + tr("The books add up"),
            tr_plural(
                "Wallets, stacks and pots hold **{count} chip**. "
                "Every balance and standing matches a recount.",
                "Wallets, stacks and pots hold **{count} chips**. "
                "Every balance and standing matches a recount.",
                report.chips,
            ),
            checked,
        )
        return Screen(text, tone="good")
    found = tr_plural(
        "The audit found {count} difference", "The audit found {count} differences", len(report.problems)
    )
    text = lines(
        f"### ⚠️ {found}", tr("Nothing was changed. Send this file to whoever hosts the bot."), checked
    )
    findings = lines(*map(translate, report.problems))
    return Screen(text, document=Document("guts-audit.txt", findings.encode()), tone="bad")

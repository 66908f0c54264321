"""The lobby: the game, the stakes and who is seated."""

from bot.game.view import View
from bot.ui import rules
from bot.ui.buttons import button, buttons
from bot.ui.dealers_choice import introduction
from bot.ui.ending import planned_end
from bot.ui.language import tr
from bot.ui.results import name_in
from bot.ui.scenes.audit import commitment_line, cut_lines
from bot.ui.scenes.common import MOST_CHARACTERS, bold_names
from bot.ui.screen import Screen
from bot.ui.text import commas, first_to_fit, lines


def lobby_screen(view: View) -> Screen:
    in_order = (guest.player for guest in view.guests if view.seat_of(guest.player))
    host = tr("{name} (host)", name=name_in(view.names, view.host))
    seated = [host if player == view.host else name_in(view.names, player) for player in in_order]
    if view.dealers_choice:
        title, how, risk = introduction(view.rules, view.stakes)
    else:
        title, how = rules.title(view.rules), lines(*rules.brief(view.rules))
        risk = rules.risk_line(view.rules, view.stakes)
    heading = f"## {title}"
    rest = lines(
        planned_end(view.last_deal, view.stakes.minutes),
        f"-# {rules.stakes_line(view.rules, view.stakes)}",
        f"-# {risk}",
        tr("This table is **audited**: when it closes, every card dealt becomes public, folded ones too.")
        if view.seal
        else None,
        commitment_line(view),
        *cut_lines(view, 1),
        "### " + tr("Seated: {taken} of {seats}", taken=len(view.seats), seats=view.rules.most_seats),
        commas(seated),
        tr("Press **Join** to play. Then {name} presses **Deal**.", name=bold_names(view, [view.host]))
        if view.seat_of(view.host)
        else tr("Press **Join** to play. Then anybody seated presses **Deal**."),
    )
    brief = first_to_fit(MOST_CHARACTERS - len(f"{heading}\n\n{rest}"), how)
    text = lines(heading, brief or tr("Press **Rules** to see how to play."), rest)
    first = (button(view, "join", tone="good"), *buttons(view, "leave", "deal", "rules"))
    changes = () if view.dealers_choice else buttons(view, "ask-game", "ask-rules")
    cut = buttons(view, "ask-cut") if view.seal else ()
    return Screen(text, (first, changes + cut), tone="main")

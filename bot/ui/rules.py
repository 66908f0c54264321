"""The rules in words, written from their values so that the two cannot drift apart."""

from bot.game.games import GAMES
from bot.game.names import HOUSE_NAMES
from bot.game.rules import Rules, Stakes
from bot.ui.ending import last_hand_rule, planned_end
from bot.ui.help import HELP
from bot.ui.language import tr, tr_as, tr_plural, translate
from bot.ui.rulebook.brief import brief
from bot.ui.rulebook.details import details
from bot.ui.rulebook.example import example
from bot.ui.rulebook.hands import rankings, wild_line
from bot.ui.rulebook.stakes import risk_line, stakes_line
from bot.ui.screen import Screen
from bot.ui.text import lines

# Most of these were released from this module.
__all__ = ["HELP", "HOUSE_NAMES", "brief", "risk_line", "rules_screen", "stakes_line", "title", "wild_line"]


def title(rules: Rules) -> str:
    return translate(GAMES[rules.game].title)


def _ending(rules: Rules, stakes: Stakes) -> list[str | None]:
    if when := planned_end(stakes.hands, stakes.minutes):
        return [when, "### " + tr("The last hand"), last_hand_rule(rules) or tr("It is played as usual.")]
    return []


def rules_screen(rules: Rules, stakes: Stakes, in_tournament: bool = False) -> Screen:
    players = tr_plural("2 to {count} player", "2 to {count} players", rules.most_seats)
    text = lines(
        f"## {title(rules)}",
        *brief(rules),
        "### " + tr_as("heading in the rules", "Hands"),
        *rankings(rules),
        "### " + tr_as("heading in the rules", "Good to know"),
        *(f"- {detail}" for detail in details(rules, stakes, in_tournament)),
        "### " + tr_as("heading in the rules", "Example"),
        example(rules, stakes),
        *_ending(rules, stakes),
        f"-# {stakes_line(rules, stakes, in_tournament)} · {players}",
    )
    return Screen(text, tone="main")

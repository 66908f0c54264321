"""A worked hand, with the table's own stakes."""

from bot.game import rules as limits
from bot.game.rules import Rules, Stakes
from bot.game.words import msg
from bot.ui.language import tr, translate


def example(rules: Rules, stakes: Stakes) -> str:
    pot = 3 * stakes.ante
    match = min(pot, rules.limit or pot)
    if rules.traits.betting:
        play = _betting_example(rules, pot, limits.BET_ANTES * stakes.ante)
    elif rules.traits.points:
        play = tr(
            "Ann and Bob are In, and Bob's worse hand pays Ann {match}. "
            "In the next round only Cy is In, and earns a point.",
            match=match,
        )
    elif rules.house == "ghost":
        play = tr(
            "Ann and Bob are In, Cy is Out. Ann's hand beats Bob's and the ghost's, "
            "so Ann takes {pot} and Bob pays {match} into the next pot.",
            pot=pot,
            match=match,
        )
    else:
        play = tr(
            "Ann and Bob are In, Cy is Out. Ann's hand beats Bob's, "
            "so Ann takes {pot} and Bob pays {match} into the next pot.",
            pot=pot,
            match=match,
        )
    antes = tr("Ann, Bob and Cy ante {chips} each.", chips=stakes.ante)
    return f"{antes} {play}"


def _betting_example(rules: Rules, antes: int, bet: int) -> str:
    pot = antes + 2 * bet
    bets = tr("Ann bets {chips}, Bob calls, Cy folds.", chips=bet)
    ending = {
        "high": msg("Ann's hand is higher, so Ann takes {pot}.", pot=pot),
        "low": msg("Ann's hand is higher, so Bob takes {pot}.", pot=pot),
        "high-low": msg("Ann's hand is higher, so they share {pot}.", pot=pot),
    }[rules.wins]
    return f"{bets} {translate(ending)}"

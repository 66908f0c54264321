"""A worked hand, with the table's own stakes."""

from bot.game import rules as limits
from bot.game.rules import Rules, Stakes
from bot.game.slices import prize_of
from bot.game.words import msg
from bot.ui.language import tr, translate
from bot.ui.rulebook.hands import QUALIFIERS
from bot.ui.text import sentences


def example(rules: Rules, stakes: Stakes) -> str:
    pot = 3 * stakes.ante
    prize, match = prize_of(rules, pot), min(pot, rules.limit or pot)
    if rules.traits.betting:
        play = _betting_example(rules, pot, limits.BET_ANTES * stakes.ante)
    elif rules.traits.wild_follows_size:
        play = tr(
            "Ann and Bob are In, and Bob's worse hand pays Ann {match}. "
            "In the next round only Cy is In, and earns a point.",
            match=match,
        )
    elif rules.traits.points:
        play = _legs_example(rules, match)
    elif rules.house == "ghost":
        play = tr(
            "Ann and Bob are In, Cy is Out. Ann's hand beats Bob's and the ghost's, "
            "so Ann takes {pot} and Bob pays {match} into the next pot.",
            pot=prize,
            match=match,
        )
    else:
        play = tr(
            "Ann and Bob are In, Cy is Out. Ann's hand beats Bob's, "
            "so Ann takes {pot} and Bob pays {match} into the next pot.",
            pot=prize,
            match=match,
        )
    antes = tr("Ann, Bob and Cy ante {chips} each.", chips=stakes.ante)
    return sentences(antes, play, *_alone_examples(rules, match))


def _legs_example(rules: Rules, match: int) -> str:
    if rules.house == "ghost":
        showdown = tr(
            "Ann and Bob are In. Ann's hand beats Bob's and the ghost's, so Bob pays Ann {match}.",
            match=match,
        )
    else:
        showdown = tr("Ann and Bob are In. Ann's hand beats Bob's, so Bob pays Ann {match}.", match=match)
    if rules.house != "none" or rules.qualifier:
        return sentences(
            showdown, tr("In the next hand only Cy is In, shows a good enough hand, and earns a leg.")
        )
    return sentences(showdown, tr("In the next hand only Cy is In, and earns a leg."))


def _alone_examples(rules: Rules, match: int) -> list[str]:
    """For the rules that a showdown does not bring into play."""
    told = []
    if rules.qualifier:
        told.append(
            tr(
                "Had Ann been In alone without {hand}, Ann would have paid {match} into the pot.",
                hand=QUALIFIERS[rules.qualifier],
                match=match,
            )
        )
    if rules.last_chance:
        told.append(tr("Had only the dealer been In, the other two would have been asked again."))
    return told


def _betting_example(rules: Rules, antes: int, bet: int) -> str:
    pot = antes + 2 * bet
    bets = tr("Ann bets {chips}, Bob calls, Cy folds.", chips=bet)
    ending = {
        "high": msg("Ann's hand is higher, so Ann takes {pot}.", pot=pot),
        "low": msg("Ann's hand is higher, so Bob takes {pot}.", pot=pot),
        "high-low": msg("Ann's hand is higher, so they share {pot}.", pot=pot),
    }[rules.wins]
    return sentences(bets, translate(ending))

"""How to play, as the lobby tells it."""

from bot.game import rules as limits
from bot.game.rules import Rules
from bot.game.words import msg
from bot.ui.language import tr, tr_plural, translate
from bot.ui.rulebook.hands import low_line, qualifier_line, ranking_notes, wild_line
from bot.ui.rulebook.stakes import cap_line
from bot.ui.text import sentences

_EACH_ROUND = {
    "together": msg("In each, everybody secretly picks **In** or **Out**."),
    "turn": msg("In each, everybody says **In** or **Out** in turn, dealer last."),
    "drop": msg(
        "In each, everybody presses **Ready**, "
        "then on the count of three presses **Drop** or holds on to stay In."
    ),
}
_PAYS = {
    "losers": msg(
        "The best hand that stays In takes the pot. Each other hand In pays that much into the next."
    ),
    "worst": msg(
        "The best hand that stays In takes the pot. The worst hand In pays that much into the next."
    ),
}
_PAYS_WITH_LEGS = {
    "losers": msg("If several are In, they show, and each loser pays the winner the size of the pot."),
    "worst": msg("If several are In, they show, and the worst hand pays the winner the size of the pot."),
}
_REANTE = {
    "except-winner": msg("Everybody but the last winner antes before each deal."),
    "always": msg("Everybody antes before each deal."),
}
_HOUSE = {
    "ghost": msg("Whoever is In must also beat the ghost, an extra hand. If it wins, they all pay."),
    "deck": msg("A player who is In alone must beat a hand from the deck, or pay."),
}
_WINS = {
    "high": msg("There is one round of betting. The best hand wins the pot."),
    "low": msg("There is one round of betting. The worst hand wins the pot."),
    "high-low": msg("There is one round of betting. The best and worst hands share the pot."),
}
_NOBODY_IN = {
    "ante": msg("If nobody is In, everybody antes again."),
    "weenie": msg("If nobody is In, everybody shows, and the best hand pays for being a weenie."),
    "hold": msg("If nobody is In, choose again on the same cards."),
}


def brief(rules: Rules, *, for_the_pot: bool = False) -> list[str]:
    """How to play, in a few plain lines. `for_the_pot` leaves out what a last hand sets aside."""
    if rules.traits.betting:
        return [
            tr_plural(
                "Everybody gets {count} card, and sees all the cards **but their own**.",
                "Everybody gets {count} cards, and sees all the cards **but their own**.",
                rules.cards,
            ),
            translate(_WINS[rules.wins]),
            *ranking_notes(rules),
        ]
    if rules.traits.wild_follows_size:
        rounds = tr("Three rounds: 3 cards with threes wild, 5 with fives, 7 with sevens.")
        return [
            sentences(rounds, translate(_EACH_ROUND[rules.declare])),
            tr(
                "Those who are In see each other's cards, and each loser pays the winner the size of the pot."
            ),
            tr_plural(
                "In alone earns a point. {count} point takes the pot.",
                "In alone earns a point. {count} points take the pot.",
                rules.points_to_win,
            ),
            *filter(None, [low_line(rules)]),
        ]
    twists = [
        low_line(rules),
        _community(rules),
        _exchange(rules),
        _late_cards(rules),
        wild_line(rules, rules.wild),
        *ranking_notes(rules),
        translate(_HOUSE.get(rules.house, "")),
        qualifier_line(rules),
        tr("If only the dealer is In, the others get a last chance to come In.")
        if rules.last_chance
        else None,
    ]
    if for_the_pot:
        winning = tr("The best hand that stays In takes the pot.")
    else:
        winning = _winning(rules)
        twists += [_nobody_in(rules), translate(_REANTE.get(rules.reante, ""))]
    return [_dealing(rules), winning, *filter(None, [sentences(*twists)])]


def _winning(rules: Rules) -> str:
    if rules.traits.points:
        legs = tr_plural(
            "In alone earns a leg, and {count} leg takes the pot.",
            "In alone earns a leg, and {count} legs take the pot.",
            rules.points_to_win,
        )
        return sentences(legs, translate(_PAYS_WITH_LEGS[rules.pays]))
    return sentences(translate(_PAYS[rules.pays]), cap_line(rules))


def _community(rules: Rules) -> str | None:
    if not rules.community:
        return None
    return tr_plural(
        "{count} community card lies face up, and is part of every hand.",
        "{count} community cards lie face up, and are part of every hand.",
        rules.community,
    )


def _dealing(rules: Rules) -> str:
    if rules.declare == "turn":
        return tr_plural(
            "Everybody gets {count} card and says **In** or **Out** in turn, dealer last.",
            "Everybody gets {count} cards and says **In** or **Out** in turn, dealer last.",
            rules.cards,
        )
    if rules.declare == "drop":
        return tr_plural(
            "Everybody gets {count} card and presses **Ready**, "
            "then on the count of three presses **Drop** or holds on to stay In.",
            "Everybody gets {count} cards and presses **Ready**, "
            "then on the count of three presses **Drop** or holds on to stay In.",
            rules.cards,
        )
    return tr_plural(
        "Everybody gets {count} card and secretly picks **In** or **Out**.",
        "Everybody gets {count} cards and secretly picks **In** or **Out**.",
        rules.cards,
    )


def _exchange(rules: Rules) -> str | None:
    if rules.traits.drawn_cards:
        return tr_plural(
            "Before choosing, everybody may swap {count} card.",
            "Before choosing, everybody may swap up to {count} cards.",
            rules.traits.drawn_cards,
        )
    if rules.traits.auction:
        return tr(
            "Before choosing, bid in secret to swap for a mystery hand. The highest bid goes into the pot."
        )
    if rules.traits.offers_cards:
        return tr("Before choosing, a face-up card goes round. Take it and give one up, or pass.")
    return None


def _late_cards(rules: Rules) -> str | None:
    if not rules.late_cards:
        return None
    return tr_plural(
        "Each hand in a showdown gets {count} more card, face up.",
        "Each hand in a showdown gets {count} more cards, face up.",
        rules.late_cards,
    )


def _nobody_in(rules: Rules) -> str:
    if rules.nobody_in == "pass":
        return tr_plural(
            "If nobody is In, pass {count} card to the right and choose again.",
            "If nobody is In, pass {count} cards to the right and choose again.",
            rules.pass_cards,
        )
    if rules.nobody_in == "progressive":
        return tr(
            "If nobody is In, everybody gets another card, up to {most}, and chooses again.",
            most=limits.MOST_CARDS,
        )
    return translate(_NOBODY_IN.get(rules.nobody_in, ""))

"""Which hand beats which."""

from bot.game import categories
from bot.game.cards import RANK_PLURALS
from bot.game.ranking import CATEGORIES, Ranking
from bot.game.rules import Rules
from bot.game.words import msg
from bot.ui.language import tr, translate
from bot.ui.text import capitalised

_RANKING_NOTES = {
    "three-card": msg("Straights and flushes count."),
    "trips-high": msg("Three of a kind beats a straight flush."),
    "flush-high": msg("A flush beats a straight."),
    "trips-flush-high": msg("Three of a kind beats a straight flush, and a flush beats a straight."),
    "best-two": msg("Only your best two cards count."),
}
_CARDS_NEEDED = {
    categories.PAIR: 2,
    categories.TRIPS: 3,
    categories.TWO_PAIR: 4,
    categories.QUADS: 4,
    categories.FULL_HOUSE: 5,
    categories.FIVES: 5,
}


def wild_line(rules: Rules, wild: str | None) -> str | None:
    if wild is None:
        return None
    ranks = RANK_PLURALS[wild]
    if rules.killer:
        return capitalised(tr("{ranks} in your hand are wild, but one dealt face up kills it.", ranks=ranks))
    # Translators: {ranks} is such as "sevens", with no article. The sentence is given its capital.
    return capitalised(tr("{ranks} are wild.", ranks=ranks))


def low_line(rules: Rules) -> str | None:
    """Where there is betting, the rules say instead that the worst hand wins."""
    return tr("The lowest hand is the best.") if rules.wins == "low" and not rules.traits.betting else None


def ranking_notes(rules: Rules) -> list[str]:
    if rules.ranking == "plain" and rules.hand_size in (3, 5):
        return [tr("Straights and flushes don't count.")]
    return [translate(_RANKING_NOTES[rules.ranking])] if rules.ranking in _RANKING_NOTES else []


def _order(ranking: Ranking, size: int, wild: bool) -> str:
    """The categories that a hand of this size can make, best first. A sequence, so it has no "and"."""
    size = 2 if ranking == "best-two" else size
    return ", ".join(
        translate(categories.CATEGORY_NAMES[category])
        for category in CATEGORIES[ranking]
        if _CARDS_NEEDED.get(category, 0) <= size and (wild or category != categories.FIVES)
    )


def rankings(rules: Rules) -> list[str]:
    wild = rules.wild is not None
    if rules.hand_size == 1:
        if low_line(rules):
            return [tr("The lower card is the better hand.")]
        return [tr("The higher card is the better hand.")]
    order = _order(rules.ranking, rules.hand_size, wild)
    if low_line(rules):
        return [tr("Highest first: {hands}.", hands=order)]
    if rules.ranking_for(rules.cards) == rules.ranking or rules.late_cards:
        # Translators: {hands} is such as "three of a kind, pair, high card".
        return [tr("Best first: {hands}.", hands=order)]
    small = rules.cards if rules.traits.added_cards else 4
    return [
        tr("Under five cards: {hands}.", hands=_order("plain", small, wild)),
        tr("From five, your best five: {hands}.", hands=_order(rules.ranking, 5, wild)),
    ]

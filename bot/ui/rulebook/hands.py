"""Which hand beats which."""

from itertools import cycle

from bot.game import categories
from bot.game.cards import RANK_PLURALS, SUITS, Cards, rank_face
from bot.game.ranking import CATEGORIES, LOWEST, ORDERS, Ranking, stand_ins
from bot.game.rules import Qualifier, Rules
from bot.game.words import msg, msg_as
from bot.ui.hand_names import hand_name, in_order, plays_low
from bot.ui.language import tr, tr_as, translate
from bot.ui.text import capitalised, cards, commas

_RANKING_NOTES = {
    "three-card": msg("Straights and flushes count."),
    "trips-high": msg("Three of a kind beats a straight flush."),
    "flush-high": msg("A flush beats a straight."),
    "trips-flush-high": msg("Three of a kind beats a straight flush, and a flush beats a straight."),
    "best-two": msg("Only your best two cards count."),
    "two-card": msg("Straights and flushes count, but any pair beats them."),
}
QUALIFIERS: dict[Qualifier, str] = {
    # Translators: what a player who is In alone must show.
    "king": msg_as("qualifier", "king high or better"),
    "ace": msg_as("qualifier", "ace high or better"),
    "pair": msg_as("qualifier", "a pair or better"),
}
_SAMPLE = ("Ks", "4d", "9h", "Qc", "7s")
_CARDS_NEEDED = {
    categories.PAIR: 2,
    categories.TRIPS: 3,
    categories.TWO_PAIR: 4,
    categories.QUADS: 4,
    categories.FULL_HOUSE: 5,
    categories.FIVES: 5,
}
_NEVER_MADE = {None: (categories.FIVES,), LOWEST: (categories.TWO_PAIR, categories.HIGH)}  # by `wild`


def wild_line(rules: Rules, wild: str | None) -> str | None:
    if wild is None:
        return None
    if wild == LOWEST:
        return tr("In each hand, its own lowest rank is wild.")
    ranks = RANK_PLURALS[wild]
    if rules.killer:
        return capitalised(tr("{ranks} in your hand are wild, but one dealt face up kills it.", ranks=ranks))
    # Translators: {ranks} is such as "sevens", with no article. The sentence is given its capital.
    return capitalised(tr("{ranks} are wild.", ranks=ranks))


def low_line(rules: Rules) -> str | None:
    return tr("The lowest hand is the best.") if plays_low(rules) else None


def qualifier_line(rules: Rules) -> str | None:
    if rules.qualifier is None:
        return None
    return tr("A player who is In alone must show {hand}, or pay.", hand=QUALIFIERS[rules.qualifier])


def ranking_notes(rules: Rules) -> list[str]:
    """Where the ranking is not the one that a poker player would expect."""
    only_sets = rules.ranking in ("plain", "ace-low") and rules.hand_size in (3, 5)
    notes = [
        tr("Aces are low.") if rules.ranking == "ace-low" else None,
        tr("Aces are high.") if rules.ranking != "ace-low" and plays_low(rules) else None,
        tr("Straights and flushes don't count.") if only_sets else None,
        tr("Only your best five cards count.")
        if rules.community and rules.ranking == "poker" and rules.hand_size > 5
        else None,
        translate(_RANKING_NOTES.get(rules.ranking, "")),
    ]
    return list(filter(None, notes))


def _order(rules: Rules, ranking: Ranking, size: int) -> str:
    """The categories that a hand of this size can make, best first. A sequence, so it has no "and"."""
    size = 2 if ranking == "best-two" else size
    never = _NEVER_MADE.get(rules.wild, ())
    names = [
        tr_as("category", "no pair")
        if category == categories.HIGH and plays_low(rules)
        else translate(categories.CATEGORY_NAMES[category])
        for category in CATEGORIES[ranking]
        if _CARDS_NEEDED.get(category, 0) <= size and category not in never
    ]
    return commas(reversed(names) if plays_low(rules) else names)


def _orders(rules: Rules) -> list[str]:
    if rules.hand_size == 1:
        if plays_low(rules):
            return [tr("The lower card is the better hand.")]
        return [tr("The higher card is the better hand.")]
    if rules.ranking_for(rules.cards + rules.community) == rules.ranking or rules.late_cards:
        # Translators: {hands} is such as "three of a kind, pair, high card".
        return [tr("Best first: {hands}.", hands=_order(rules, rules.ranking, rules.hand_size))]
    small = rules.cards if rules.traits.added_cards else 4
    return [
        tr("Under five cards: {hands}.", hands=_order(rules, "plain", small)),
        tr("From five, your best five: {hands}.", hands=_order(rules, rules.ranking, 5)),
    ]


def _lowest_hand(rules: Rules) -> str | None:
    if not plays_low(rules) or rules.ranking not in ("plain", "ace-low") or rules.hand_size == 1:
        return None
    ranks = ORDERS[rules.ranking][: rules.hand_size]
    lowest = tuple(rank + suit for rank, suit in zip(ranks, cycle(SUITS)))
    return tr(
        "With no pair, the lower top card wins, and nothing beats {cards}.",
        cards=cards(in_order(lowest, rules.ranking)),
    )


def wild_notes(whole: Cards, ranking: Ranking, wild: str | None) -> list[str]:
    return [
        # Translators: what a wild card plays as. The rank is as printed, such as K or 10.
        tr("wild {card} as {rank}", card=cards([card]), rank=rank_face(rank))
        for card, rank in stand_ins(whole, ranking, wild)
    ]


def _lowest_wild(rules: Rules) -> str | None:
    if rules.wild != LOWEST:
        return None
    held, ranking = _SAMPLE[: rules.cards], rules.ranking_for(rules.cards)
    named = " · ".join([hand_name(held, ranking, LOWEST, rules), *wild_notes(held, ranking, LOWEST)])
    return f"{cards(in_order(held, ranking))} {named}"


def rankings(rules: Rules) -> list[str]:
    told = [
        *_orders(rules),
        _lowest_hand(rules),
        _lowest_wild(rules),
        tr("A-2 is the lowest straight, and A-K the highest.") if rules.ranking == "two-card" else None,
        tr("Aces are low, the next cards break ties, and suits never do. Tied winners share.")
        if rules.ranking == "ace-low"
        else tr("Aces are high, the next cards break ties, and suits never do. Tied winners share."),
        tr("In finding the wild rank, aces count as high.")
        if rules.wild == LOWEST and rules.ranking == "ace-low"
        else None,
    ]
    return list(filter(None, told))

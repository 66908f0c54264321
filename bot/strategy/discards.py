"""Which cards a sensible player gives up, by rule of thumb."""

from collections import Counter

from bot.game.cards import RANKS, Cards
from bot.game.categories import FLUSH, STRAIGHT, STRAIGHT_FLUSH
from bot.game.passing import to_pass as to_pass
from bot.game.ranking import CATEGORIES, ORDERS, Ranking, category_of, strength, wild_rank
from bot.game.rules import MOST_DRAWN, Wins

_RUNS = (STRAIGHT, FLUSH, STRAIGHT_FLUSH)
# By the cards in a whole hand: how many of the best ranks are good enough with nothing to go with them.
_HIGH_RANKS = {1: 4, 2: 6}
_LOW_RANKS = {1: 4, 2: 5, 3: 6, 4: 7}
_LOW_RANKS_OF_FIVE = 8


def to_draw(
    cards: Cards,
    ranking: Ranking,
    wild: str | None,
    wins: Wins = "high",
    most: int = MOST_DRAWN,
    community: Cards = (),
) -> Cards:
    """Stand on a made hand, keep sets and wild cards, and with nothing, draw to a flush or open straight."""
    if wins == "low":
        return _to_draw_low(cards, ranking, community)[:most]
    whole, order = cards + community, ORDERS[ranking]
    wild = wild_rank(whole, wild)
    natural = [card for card in _best_first(whole, order) if card[0] != wild]
    held = Counter(card[0] for card in natural)
    loose = [card for card in natural if held[card[0]] == 1]
    category = _category(whole, ranking, wild)
    if len(whole) > 2 and category in _RUNS:
        # Two wild cards in five do better by drawing to a set.
        if category == STRAIGHT_FLUSH or len(natural) > len(whole) - 2:
            return ()
    elif len(loose) == len(whole) in (3, 5) and FLUSH in CATEGORIES[ranking]:
        for card in reversed(loose):
            if card in cards and _one_short([other for other in loose if other != card]):
                return (card,)
    if len(loose) == len(natural) > 0 and loose[0][0] in order[-_HIGH_RANKS.get(len(whole), len(order)) :]:
        loose = loose[1:]
    return tuple([card for card in loose if card in cards][-most:])


def _to_draw_low(cards: Cards, ranking: Ranking, community: Cards) -> Cards:
    """Break every set, and then give up the high cards. A straight or flush loses its top card."""
    order, whole = ORDERS[ranking], cards + community
    ordered, low = _best_first(cards, order), order[: _LOW_RANKS.get(len(whole), _LOW_RANKS_OF_FIVE)]
    singles = {card[0]: card for card in (*ordered, *community)}.values()
    doubles = [card for card in ordered if card not in singles]
    given = (*doubles, *(card for card in ordered if card in singles and card[0] not in low))
    return given or (ordered[:1] if _category(whole, ranking, None) in _RUNS else ())


def _best_first(cards: Cards, order: str) -> Cards:
    return tuple(sorted(cards, key=lambda card: (order.index(card[0]), card[1]), reverse=True))


def _category(cards: Cards, ranking: Ranking, wild: str | None) -> str | None:
    """Only where there may be a straight or a flush, since it takes time."""
    return category_of(strength(cards, ranking, wild), ranking) if FLUSH in CATEGORIES[ranking] else None


def _one_short(kept: list[str]) -> bool:
    open_ended = "".join(card[0] for card in reversed(kept)) in RANKS[:-1]
    return open_ended or len({card[1] for card in kept}) == 1

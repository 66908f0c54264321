"""What a hand is called at a table, and how its cards are laid out."""

from bot.game.cards import RANK_NAMES, Cards, high_first
from bot.game.categories import HIGH
from bot.game.ranking import ORDERS, Ranking, describe, named_for
from bot.game.rules import Rules
from bot.ui.language import tr_as, tr_plural, translate
from bot.ui.text import cards


def plays_low(rules: Rules) -> bool:
    """Whether the lowest hand is called the best. Where there is betting, the worst hand is said to win."""
    return rules.wins == "low" and not rules.traits.betting


def hand_name(whole: Cards, ranking: Ranking, wild: str | None, rules: Rules) -> str:
    """`whole` has any community cards in it."""
    if plays_low(rules):
        category, ranks = named_for(whole, ranking, wild)
        names = [RANK_NAMES[rank] for rank in ranks]
        if category == HIGH and len(names) == 2:
            # Translators: two cards that are no pair where the lowest hand wins, such as "nine-four low".
            return tr_as("hand", "{rank}-{second} low", rank=names[0], second=names[1])
        if category == HIGH:
            # Translators: a hand with no pair where the lowest hand wins, named for its top card.
            return tr_as("hand", "{rank} low", rank=names[0])
    return translate(describe(whole, ranking, wild))


def in_order(held: Cards, ranking: Ranking) -> Cards:
    """Highest first, so that a low ace comes last."""
    return tuple(sorted(high_first(held), key=lambda card: -ORDERS[ranking].index(card[0])))


def community_label(community: Cards) -> str:
    """For a picture. It is empty if there are none, so that all languages share those pictures."""
    return tr_plural("Community card", "Community cards", len(community)) if community else ""


def community_line(community: Cards) -> str | None:
    if not community:
        return None
    return tr_plural(
        "Community card: {cards}", "Community cards: {cards}", len(community), cards=cards(community)
    )

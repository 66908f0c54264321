"""The kinds of hand, and what to call a hand of each kind.

A rank has a message for each place in a name where other languages change its case or article.
"""

from bot.game.cards import RANK_NAMES, RANK_PLURALS
from bot.game.words import Message, msg_as

FIVES = "five of a kind"
STRAIGHT_FLUSH = "straight flush"
QUADS = "four of a kind"
FULL_HOUSE = "full house"
FLUSH = "flush"
STRAIGHT = "straight"
TRIPS = "three of a kind"
TWO_PAIR = "two pair"
PAIR = "pair"
HIGH = "high card"

CATEGORY_NAMES = {
    FIVES: msg_as("category", "five of a kind"),
    STRAIGHT_FLUSH: msg_as("category", "straight flush"),
    QUADS: msg_as("category", "four of a kind"),
    FULL_HOUSE: msg_as("category", "full house"),
    FLUSH: msg_as("category", "flush"),
    STRAIGHT: msg_as("category", "straight"),
    TRIPS: msg_as("category", "three of a kind"),
    TWO_PAIR: msg_as("category", "two pair"),
    PAIR: msg_as("category", "pair"),
    HIGH: msg_as("category", "high card"),
}
_IN_A_SET = {
    # Translators: each rank in the form that follows "pair of", "three", "four" and "five".
    "2": msg_as("ranks in a set", "twos"),
    "3": msg_as("ranks in a set", "threes"),
    "4": msg_as("ranks in a set", "fours"),
    "5": msg_as("ranks in a set", "fives"),
    "6": msg_as("ranks in a set", "sixes"),
    "7": msg_as("ranks in a set", "sevens"),
    "8": msg_as("ranks in a set", "eights"),
    "9": msg_as("ranks in a set", "nines"),
    "T": msg_as("ranks in a set", "tens"),
    "J": msg_as("ranks in a set", "jacks"),
    "Q": msg_as("ranks in a set", "queens"),
    "K": msg_as("ranks in a set", "kings"),
    "A": msg_as("ranks in a set", "aces"),
}
_AS_TOP_CARD = {
    # Translators: each rank as the top of a straight or flush. Include any preposition or
    # article that varies with the rank, and leave it out of those hands' own messages.
    "2": msg_as("top card", "two"),
    "3": msg_as("top card", "three"),
    "4": msg_as("top card", "four"),
    "5": msg_as("top card", "five"),
    "6": msg_as("top card", "six"),
    "7": msg_as("top card", "seven"),
    "8": msg_as("top card", "eight"),
    "9": msg_as("top card", "nine"),
    "T": msg_as("top card", "ten"),
    "J": msg_as("top card", "jack"),
    "Q": msg_as("top card", "queen"),
    "K": msg_as("top card", "king"),
    "A": msg_as("top card", "ace"),
}


def name_hand(category: str, ranks: str) -> Message:
    """`ranks` are those played, in order of weight, as in "KKK22"."""
    top = ranks[0]
    if category == HIGH and len(ranks) == 2:
        # Translators: two cards that are no pair, such as "ace-nine high".
        return msg_as("hand", "{rank}-{second} high", rank=RANK_NAMES[top], second=RANK_NAMES[ranks[1]])
    if category == HIGH:
        return msg_as("hand", "{rank} high", rank=RANK_NAMES[top])
    if category == PAIR:
        return msg_as("hand", "pair of {ranks}", ranks=_IN_A_SET[top])
    if category == TWO_PAIR:
        return msg_as(
            "hand", "two pair, {high} and {low}", high=RANK_PLURALS[top], low=RANK_PLURALS[ranks[2]]
        )
    if category == TRIPS:
        return msg_as("hand", "three {ranks}", ranks=_IN_A_SET[top])
    if category == STRAIGHT:
        return msg_as("hand", "straight to the {top}", top=_AS_TOP_CARD[top])
    if category == FLUSH:
        return msg_as("hand", "flush, {top} high", top=_AS_TOP_CARD[top])
    if category == FULL_HOUSE:
        three, two = RANK_PLURALS[top], RANK_PLURALS[ranks[3]]
        # Translators: the ranks of the three and of the pair, as in "kings over twos".
        return msg_as("hand", "full house, {three} over {two}", three=three, two=two)
    if category == QUADS:
        return msg_as("hand", "four {ranks}", ranks=_IN_A_SET[top])
    if category == STRAIGHT_FLUSH:
        return msg_as("hand", "straight flush to the {top}", top=_AS_TOP_CARD[top])
    return msg_as("hand", "five {ranks}", ranks=_IN_A_SET[top])

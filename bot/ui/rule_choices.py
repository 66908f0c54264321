"""Each value of each house rule in plain words, as one line of a menu."""

from typing import Any

from bot.game.cards import RANK_PLURALS
from bot.game.ranking import LOWEST
from bot.game.words import Message, msg
from bot.ui.language import tr, tr_plural, translate
from bot.ui.text import capitalised

# Translators: these and the others in this file are choices in a menu. A phone shows about 45 characters.
_NAMED: dict[str, dict[Any, Message]] = {
    "ranking": {
        "plain": msg("No straights or flushes"),
        "three-card": msg("Straights beat flushes, and both count"),
        "trips-high": msg("Three of a kind beats a straight flush"),
        "flush-high": msg("A flush beats a straight"),
        "trips-flush-high": msg("Three of a kind on top, flush over straight"),
        "best-two": msg("Your best two cards play"),
        "poker": msg("Full poker hands"),
        "two-card": msg("Two-card straights and flushes count"),
        "ace-low": msg("Aces are low, with no straights or flushes"),
    },
    "wins": {
        "high": msg("The highest hand wins"),
        "low": msg("The lowest hand wins"),
        "high-low": msg("The highest and lowest hands share"),
    },
    "wild": {None: msg("No wild cards"), LOWEST: msg("Your lowest rank is wild")},
    "community": {0: msg("No community cards")},
    "draw": {0: msg("No swapping cards")},
    "declare": {
        "together": msg("Declare all at once, in secret"),
        "turn": msg("Declare one by one, in the open"),
        "drop": msg("Drop or hold on, at a count of three"),
    },
    "last_chance": {
        True: msg("Only the dealer in? Everybody is asked again"),
        False: msg("Only the dealer in? No last chance"),
    },
    "nobody_in": {
        "redeal": msg("All out? A fresh deal"),
        "ante": msg("All out? Everybody antes again"),
        "weenie": msg("All out? The best hand pays"),
        "hold": msg("All out? Same cards again"),
        "pass": msg("All out? Pass a card along"),
        "progressive": msg("All out? One more card each"),
    },
    "house": {
        "none": msg("No extra hand to beat"),
        "ghost": msg("An extra hand must be beaten too"),
        "deck": msg("In alone? Beat the deck's hand"),
    },
    "qualifier": {
        None: msg("In alone? Any hand will do"),
        "king": msg("In alone? Show at least a king"),
        "ace": msg("In alone? Show at least an ace"),
        "pair": msg("In alone? Show at least a pair"),
    },
    "legs": {0: msg("No legs: one hand takes the pot")},
    "pays": {"losers": msg("Every loser matches the pot"), "worst": msg("Only the worst hand matches")},
    "reante": {
        "when-empty": msg("Ante only when the pot is empty"),
        "except-winner": msg("All but the winner ante each deal"),
        "always": msg("Everybody antes each deal"),
    },
    "cap": {"losses": msg("The limit caps only losses"), "both": msg("The limit caps winnings too")},
    "limit": {0: msg("No limit")},
}


def rule_choice(option: str, value: Any) -> str:
    if value in _NAMED.get(option, ()):
        return translate(_NAMED[option][value])
    match option:
        case "wild":
            return capitalised(tr("{ranks} are wild", ranks=RANK_PLURALS[value]))
        case "cards":
            return tr_plural("{count} card each", "{count} cards each", value)
        case "community":
            return tr_plural(
                "{count} face-up card in every hand", "{count} face-up cards in every hand", value
            )
        case "draw":
            return tr_plural("Swap up to {count} card first", "Swap up to {count} cards first", value)
        case "pass_cards":
            return tr_plural("Pass {count} card at a time", "Pass {count} cards at a time", value)
        case "legs":
            return tr_plural(
                "In alone {count} time to take the pot", "In alone {count} times to take the pot", value
            )
        case "limit":
            return tr("A loser pays {chips} at most", chips=value)
    raise LookupError(f"{option} has no words for {value!r}")

"""What beats what: a few two-card hands in a row, best first."""

from functools import lru_cache

from bot.game.cards import Cards
from bot.ui.pictures.deck import card_height, lay, spread
from bot.ui.pictures.lettering import in_font, line, write
from bot.ui.pictures.paint import GOLD, SEAT, WHITE, panel, png, table

_WIDTH, _MARGIN, _PAD = 720, 18, 14
_CARD, _HAND = 86, 134  # widths
_LABEL, _SIGN = 32, 56  # sizes of type


@lru_cache(maxsize=16)  # one for each language
def draw_ladder(hands: tuple[tuple[Cards, str], ...]) -> bytes:
    """Up to four hands, each with a word or two under it."""
    top, left = _MARGIN + _PAD, _MARGIN + _PAD
    foot = top + card_height(_CARD)
    labels_height = _LABEL + _PAD if any(in_font(label) for _, label in hands) else 0
    height = foot + labels_height + _PAD + _MARGIN
    picture = table(_WIDTH, height)
    panel(_WIDTH - 2 * _MARGIN, height - 2 * _MARGIN, SEAT).put(picture, _MARGIN, _MARGIN)
    pitch = (_WIDTH - 2 * left - _HAND) // (len(hands) - 1)
    for place, (cards, label) in enumerate(hands):
        x = left + place * pitch
        lay(picture, cards, (x, top), spread(len(cards), _CARD, _HAND), _CARD, None, False)
        words = line(label, _LABEL, _HAND + _PAD, SEAT, WHITE, keep=len(label))
        write(picture, words, x + _HAND // 2, foot + _PAD + _LABEL // 2, align=0.5)
        if place:
            sign = line(">", _SIGN, pitch - _HAND, SEAT, GOLD)
            write(picture, sign, x - (pitch - _HAND) // 2, (top + foot) // 2, align=0.5)
    return png(picture)

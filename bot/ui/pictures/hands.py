"""A player's own hand, and a showdown. A phone shows them about 300 pixels wide."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from PIL import Image

from bot.game.cards import Card, Cards
from bot.game.names import SURELY_DRAWN
from bot.ui.pictures.deck import WILD, card_height, lay, spread
from bot.ui.pictures.lettering import drawable, in_font, line, wrapped, write
from bot.ui.pictures.paint import BLACK, GOLD, MINT, PINK, SEAT, WHITE, panel, png, table, tint
from bot.ui.pictures.symbols import symbol

_WIDTH = 720
_MARGIN = 18
_GAP = 8
_PAD = 12
_COMMUNITY_CARD = 94
_COMMUNITY_HEIGHT = 156
# A seat's paper, then the inks for its name, label and amount.
_COLOURS = {
    "win": (GOLD, BLACK, BLACK, BLACK),
    "lose": (SEAT, WHITE, MINT, PINK),
    "plain": (SEAT, WHITE, MINT, WHITE),
}


@dataclass(frozen=True, slots=True)
class ShownHand:
    """`fallback` replaces a name that the font cannot draw. `hidden` face-down cards come before `cards`."""

    name: str
    fallback: str
    cards: Cards
    label: str
    amount: str
    tone: Literal["win", "lose", "plain"]
    hidden: int = 0
    drawn: str = ""  # the name for the picture, if it has been chosen already
    wild: str | None = None  # a rank that is wild in this hand alone


@dataclass(frozen=True, slots=True)
class _Layout:
    columns: int
    height: int  # of one seat
    card: int  # a card's width
    room: int  # the width that the cards may take
    text: int  # the size of a name
    label_lines: int = 1
    stacked: bool = False  # words above and below the cards, instead of beside them

    @property
    def width(self) -> int:
        return (_WIDTH - 2 * _MARGIN + _GAP) // self.columns - _GAP


@lru_cache(maxsize=1326)  # every two-card hand, at about 5 KB each
def draw_hand(
    cards: Cards,
    wild: str | None = None,
    four_colour: bool = False,
    wild_word: str = WILD,
    community: Cards = (),
    community_label: str = "",
) -> bytes:
    """Any community cards lie above the player's own. With no cards of a player's, they are all there is."""
    width, card, margin = 600, 128, 24
    top = _MARGIN + _COMMUNITY_HEIGHT if community else 0
    picture = table(width, top + card_height(card) + 2 * margin if cards else top + _MARGIN)
    if community:
        _lay_community(picture, community, community_label, wild, four_colour, wild_word)
    if cards:
        places = spread(len(cards), card, width - 2 * margin)
        corner = ((width - places[-1] - card) // 2, top + margin)
        lay(picture, cards, corner, places, card, wild, four_colour, wild_word)
    return png(picture)


def draw_showdown(
    hands: Sequence[ShownHand],
    wild: str | None = None,
    four_colour: bool = False,
    wild_word: str = WILD,
    community: Cards = (),
    community_label: str = "",
) -> bytes:
    """One seat a hand, in reading order, below any community cards. A winner's is gold and wears a crown."""
    most = max(1, *(hand.hidden + len(hand.cards) for hand in hands))
    layout = _layout(len(hands), most)
    places = spread(most, layout.card, layout.room)
    rows = -(-len(hands) // layout.columns)
    top = _MARGIN + _COMMUNITY_HEIGHT + 2 * _GAP if community else _MARGIN
    picture = table(_WIDTH, top + rows * (layout.height + _GAP) - _GAP + _MARGIN)
    if community:
        _lay_community(picture, community, community_label, wild, four_colour, wild_word)
    for place, hand in enumerate(hands):
        row, column = divmod(place, layout.columns)
        seat = panel(layout.width, layout.height, _COLOURS[hand.tone][0])
        x, y = _MARGIN + column * (layout.width + _GAP), top + row * (layout.height + _GAP)
        seat.put(picture, x, y)
        middle = y + layout.height // 2
        cards: list[Card | None] = [*[None] * hand.hidden, *hand.cards]
        corner = (x + _PAD, middle - card_height(layout.card) // 2)
        # Nothing is wild in a hand that is not shown whole: a face-up seven has killed it.
        own_wild = None if hand.hidden else hand.wild or wild
        lay(picture, cards, corner, places, layout.card, own_wild, four_colour, wild_word)
        left = x + _PAD if layout.stacked else x + places[-1] + layout.card + _PAD + layout.text // 3
        _caption(picture, hand, layout, left, x + layout.width - _PAD, middle)
    return png(picture)


def _lay_community(
    picture: Image.Image, cards: Cards, label: str, wild: str | None, four_colour: bool, wild_word: str
) -> None:
    """A strip across the top, with the label first so that it is not taken for a player's seat."""
    width, card, middle = picture.width - 2 * _MARGIN, _COMMUNITY_CARD, _MARGIN + _COMMUNITY_HEIGHT // 2
    panel(width, _COMMUNITY_HEIGHT, SEAT).put(picture, _MARGIN, _MARGIN)
    places = spread(len(cards), card, width)
    cards_width = places[-1] + card
    words = line(label, 40, width - cards_width - 4 * _PAD, SEAT, GOLD, keep=len(label))
    label_width = words.pixels.width + 2 * _PAD if in_font(label) else 0
    left = (picture.width - label_width - cards_width) // 2
    write(picture, words, left, middle)
    corner = (left + label_width, middle - card_height(card) // 2)
    lay(picture, cards, corner, places, card, wild, four_colour, wild_word)


def _layout(hands: int, cards: int) -> _Layout:
    """Two columns keep a full table near square, since Discord shrinks a tall picture."""
    if hands <= 4 and cards <= 3:
        return _Layout(columns=1, height=156, card=94, room=294, text=42)
    if hands <= 4:
        return _Layout(columns=1, height=166, card=94, room=376, text=35, label_lines=2)
    if cards <= 2:
        return _Layout(columns=2, height=128, card=76, room=118, text=32)
    return _Layout(columns=2, height=148, card=50 if cards < 7 else 45, room=315, text=30, stacked=True)


def _caption(
    picture: Image.Image, hand: ShownHand, layout: _Layout, left: int, right: int, middle: int
) -> None:
    paper, name_ink, label_ink, amount_ink = _COLOURS[hand.tone]
    size, room = layout.text, right - left
    small = size * 9 // 10
    texts = wrapped(hand.label, small, room, layout.label_lines)
    below = [line(text, small, room, paper, label_ink, keep=len(text)) for text in texts]
    amount = line(hand.amount, size, room * 2 // 3 if layout.stacked else room, paper, amount_ink)
    if layout.stacked:
        name_at = middle - layout.height * 9 // 25
        for words in below:
            write(picture, words, left, middle + layout.height * 9 // 25 - 1)
        write(picture, amount, right, name_at, align=1)
        right -= amount.pixels.width + _GAP
    else:
        below += [amount] if hand.amount else []
        pitch = size + size // 10
        name_at = middle - pitch * len(below) // 2
        for row, words in enumerate(below, 1):
            write(picture, words, left, name_at + row * pitch)
    if hand.tone == "win":
        write(picture, tint(symbol("crown", small), paper, name_ink), left, name_at)
        left += size + 2
    name = hand.drawn or drawable(hand.name, hand.fallback)
    write(picture, line(name, size, right - left, paper, name_ink, SURELY_DRAWN), left, name_at)

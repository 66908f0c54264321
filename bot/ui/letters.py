"""A player's cards, as they read on the panel and in a DM."""

from dataclasses import dataclass
from functools import partial

from bot.game.cards import Cards, face, high_first
from bot.game.ranking import describe
from bot.game.state import Hand, Holding
from bot.game.view import View
from bot.ui.dm_play import asks_in_or_out
from bot.ui.language import tr, tr_as, translate
from bot.ui.pictures import draw_hand, draw_showdown, wild_mark
from bot.ui.results import Story, alt_text, name_in, shown_hand
from bot.ui.rules import wild_line
from bot.ui.scenes.common import hand_and_pot
from bot.ui.screen import Picture, Screen
from bot.ui.text import capitalised, cards, lines, literal


@dataclass(frozen=True, slots=True)
class Subject:
    """What a DM is about. A player gets one for each new subject."""

    player: int
    hand: int
    cards: Cards
    showdown: bool = False
    step: int = 0  # of the In or Out that it asks


@dataclass(frozen=True, slots=True)
class Place:
    server: str | None
    channel: str | None


def private_showdown(view: View) -> Story | None:
    """The latest result, if it showed the viewer cards that the channel did not see."""
    result = view.result
    if result and result.private and any(line.cards for line in result.lines):
        return Story(result, view.rules, view.names)
    return None


def subject(view: View) -> Subject | None:
    hand, holding = view.hand, view.holding
    if hand is None or view.viewer is None:
        return None
    if view.phase == "result" and (story := private_showdown(view)):
        return Subject(
            view.viewer, hand.number, max(line.cards for line in story.result.lines), showdown=True
        )
    if view.phase == "hand" and holding and not holding.gone:
        known = tuple(card for seen in hand.holdings for card in seen.cards)
        return Subject(view.viewer, hand.number, known, step=view.step if asks_in_or_out(view) else 0)
    return None


def card_lines(view: View, hand: Hand, holding: Holding) -> list[str]:
    """The first is the one that matters."""
    if not view.rules.traits.hides_own_cards:
        made = capitalised(translate(describe(holding.cards, hand.ranking, hand.wild))) + "."
        wild = wild_line(view.rules, hand.wild)
        own = tr("Your cards: {cards}", cards=cards(high_first(holding.cards)))
        return [own, f"{made} {wild}" if wild else made]
    others = (_rivals_line(view, hand, other) for other in hand.holdings if other.cards)
    return [tr("Your cards: hidden from you"), *others]


def _rivals_line(view: View, hand: Hand, rival: Holding) -> str:
    parts = [f"{cards(high_first(rival.cards))} {name_in(view.names, rival.player)}"]
    if rival.choice == "out":
        parts.append(tr_as("hand", "folded"))
    elif hand.size > 1:
        parts.append(translate(describe(rival.cards, hand.ranking)))
    return " · ".join(parts)


def letter(view: View, place: Place, link: str, four_colour: bool) -> Screen:
    """Plain text, which is all that a push notification shows."""
    hand, holding = view.hand, view.holding
    assert hand is not None
    if view.phase == "result" and (story := private_showdown(view)):
        body, picture = [story.headline(), *story.details()], story.picture(four_colour)
    else:
        assert holding is not None
        body, picture = card_lines(view, hand, holding), _picture(view, hand, holding, four_colour)
    where = [place.server and literal(place.server), place.channel and f"#{literal(place.channel)}"]
    about = " · ".join([hand_and_pot(view, hand), *filter(None, where)])
    return Screen(lines(lines(*body)[:1500], about, link), picture=picture)


def _picture(view: View, hand: Hand, holding: Holding, four_colour: bool) -> Picture:
    if not view.rules.traits.hides_own_cards:
        held = high_first(holding.cards)
        draw = partial(draw_hand, held, hand.wild, four_colour, wild_mark(hand.wild))
        return Picture("cards.png", " ".join(map(face, held)), draw)
    others = tuple(
        shown_hand(view.names, other.player, other.cards) for other in hand.holdings if other.cards
    )
    return Picture("cards.png", alt_text(others), partial(draw_showdown, others, None, four_colour))

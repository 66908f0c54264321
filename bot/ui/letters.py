"""A player's cards, as they read on the panel and in a DM."""

from dataclasses import dataclass
from functools import partial

from bot.game.cards import RANK_PLURALS, Cards, face
from bot.game.ranking import LOWEST, describe, wild_rank
from bot.game.state import Hand, Holding
from bot.game.view import View
from bot.ui.dm_play import asks_in_or_out
from bot.ui.ending import last_hand_line
from bot.ui.hand_names import community_label, community_line, hand_name, in_order
from bot.ui.language import full_stop, tr, tr_as, translate
from bot.ui.pictures import draw_hand, draw_showdown, wild_mark
from bot.ui.results import Story, alt_text, name_in, shown_hand, story_at, with_community
from bot.ui.rulebook.hands import low_line
from bot.ui.rules import wild_line
from bot.ui.scenes.common import LAST_CHANCE, hand_and_pot
from bot.ui.screen import Picture, Screen
from bot.ui.text import capitalised, cards, lines, literal, sentences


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
        return story_at(view, result)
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
        asked = asks_in_or_out(view) and not (hand.last_chance and holding.choice)
        return Subject(view.viewer, hand.number, known, step=view.step if asked else 0)
    return None


def card_lines(view: View, hand: Hand, holding: Holding) -> list[str]:
    """The first is the one that matters."""
    if not view.rules.traits.hides_own_cards:
        made = hand_name(holding.cards + hand.community, hand.ranking, hand.wild, view.rules)
        own = tr("Your cards: {cards}", cards=cards(in_order(holding.cards, hand.ranking)))
        about = sentences(
            capitalised(made) + full_stop(), low_line(view.rules), _own_wild(view, hand, holding)
        )
        return [own, *filter(None, [community_line(hand.community)]), about]
    others = (_rivals_line(view, hand, other) for other in hand.holdings if other.cards)
    return [tr("Your cards: hidden from you"), *others]


def _own_wild(view: View, hand: Hand, holding: Holding) -> str | None:
    if hand.wild == LOWEST and (rank := wild_rank(holding.cards, hand.wild)):
        return tr("Your lowest rank is wild: {ranks}.", ranks=RANK_PLURALS[rank])
    return wild_line(view.rules, hand.wild)


def _rivals_line(view: View, hand: Hand, rival: Holding) -> str:
    parts = [f"{cards(in_order(rival.cards, hand.ranking))} {name_in(view.names, rival.player)}"]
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
        body += filter(None, [last_hand_line(view)])
        if hand.last_chance:
            body.append(translate(LAST_CHANCE))
    where = [place.server and literal(place.server), place.channel and f"#{literal(place.channel)}"]
    about = " · ".join([hand_and_pot(view, hand), *filter(None, where)])
    return Screen(lines(lines(*body)[:1500], about, link), picture=picture)


def _picture(view: View, hand: Hand, holding: Holding, four_colour: bool) -> Picture:
    if not view.rules.traits.hides_own_cards:
        held, wild, shared = (
            in_order(holding.cards, hand.ranking),
            wild_rank(holding.cards, hand.wild),
            hand.community,
        )
        draw = partial(draw_hand, held, wild, four_colour, wild_mark(wild), shared, community_label(shared))
        return Picture("cards.png", with_community(" ".join(map(face, held)), shared), draw)
    others = tuple(
        shown_hand(view.names, other.player, other.cards, hand.ranking)
        for other in hand.holdings
        if other.cards
    )
    return Picture("cards.png", alt_text(others), partial(draw_showdown, others, None, four_colour))

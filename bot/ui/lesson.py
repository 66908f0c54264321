"""What the lesson says about the hands of bot/dealer/lesson.py."""

from dataclasses import replace
from functools import partial

from bot.dealer.lesson import HANDS
from bot.game.cards import face
from bot.game.state import Choice
from bot.game.view import View
from bot.game.words import Message, msg
from bot.strategy.coach import Advice
from bot.ui.buttons import button
from bot.ui.coaching import advice_line
from bot.ui.language import tr, tr_as, translate
from bot.ui.letters import card_lines
from bot.ui.pictures import draw_hand
from bot.ui.private import NEXT_HAND
from bot.ui.prompts import stakes
from bot.ui.routes import LessonPage
from bot.ui.scenes.reveal import reveal_screen
from bot.ui.screen import Button, Picture, Screen
from bot.ui.text import lines
from bot.ui.welcome import PRACTISE, START_A_TABLE


def _setting(view: View, hand: int) -> Message:
    settings = (
        msg(
            "You and two computer players each put {ante} chips in the pot. "
            "Everybody now picks in secret: **In** to play for it, or **Out** to fold.",
            ante=view.stakes.ante,
        ),
        msg(
            "In has a risk. If a better hand is In too, you **match** the pot: "
            "you pay its size into the next one."
        ),
        msg("**Out** costs nothing more, but you can't win the pot."),
    )
    return settings[hand - 1]


def _plainly(advice: Advice, hand: int) -> Advice:
    """The coach's own reasons are odds, which mean nothing to somebody at their first hand."""
    reasons = (
        tr("Only a pair of aces beats these cards."),
        tr("Only a pair beats these cards, and pairs are rare."),
        tr("Almost any hand beats these cards."),
    )
    return replace(advice, reason=reasons[hand - 1])


def _moral(view: View, hand: int, choice: Choice) -> Message:
    assert view.result is not None
    amount = view.result.match
    morals = {
        (1, "in"): msg("Yours was the best hand In, so you take the pot. The loser pays for the next one."),
        (1, "out"): msg("Your kings would have won, but only a hand that is **In** can take the pot."),
        (2, "in"): msg(
            "A sound choice, but any pair beats a high card. You match **{amount}**. "
            "So does the other loser, and the pot doubles.",
            amount=amount,
        ),
        (2, "out"): msg(
            "A lucky escape: any pair beats a high card. The loser matches **{amount}**, and you don't.",
            amount=amount,
        ),
        (3, "in"): msg(
            "Weak cards seldom win. You match **{amount}**, which **Out** would have saved.", amount=amount
        ),
        (3, "out"): msg("Well folded. Staying In would have cost you **{amount}**.", amount=amount),
    }
    return morals[hand, choice]


def _heading(page: LessonPage) -> str:
    progress = tr("Lesson {number} of {total}", number=page.hand, total=len(HANDS))
    return "-# " + " · ".join([progress, tr("Arranged cards"), tr("Practice chips")])


def question(view: View, page: LessonPage, advice: Advice | None) -> Screen:
    hand, holding = view.hand, view.holding
    assert hand is not None
    assert holding is not None
    text = lines(
        _heading(page), translate(_setting(view, page.hand)), "### " + lines(*card_lines(view, hand, holding))
    )
    answers = tuple(
        replace(button(view, choice), custom_id=page.choosing(choice).custom_id) for choice in ("in", "out")
    )
    picture = Picture("cards.png", " ".join(map(face, holding.cards)), partial(draw_hand, holding.cards))
    footer = lines(stakes(view), advice_line(view, _plainly(advice, page.hand)) if advice else None)
    return Screen(text, (answers,), picture, footer, tone="main")


def outcome(view: View, page: LessonPage) -> Screen:
    reveal, last = reveal_screen(view), page.hand == len(HANDS)
    footer = lines(
        reveal.footer,
        "🎓 " + translate(_moral(view, page.hand, page.choices[-1])),
        tr("**That's the whole game.** Practise with shuffled cards, or start a table for your friends.")
        if last
        else None,
    )
    # Translators: goes back to the same cards, to try the other choice.
    again = Button(tr_as("button", "Try again"), LessonPage(page.hand, page.chosen[:-1]).custom_id)
    if last:
        return replace(reveal, footer=footer, rows=((PRACTISE, START_A_TABLE), (again,)))
    onward = Button(NEXT_HAND, LessonPage(page.hand + 1, page.chosen).custom_id, "main")
    return replace(reveal, footer=footer, rows=((onward, again),))

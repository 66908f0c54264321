"""What the coach and `/guts odds` say."""

from bot.game.cards import Cards
from bot.game.moves import Move
from bot.game.rules import Rules
from bot.game.view import View
from bot.game.words import Percent
from bot.strategy.coach import Advice, Review
from bot.strategy.notebook import Action, Note
from bot.strategy.odds import Odds
from bot.ui.buttons import label_of
from bot.ui.hand_names import hand_name
from bot.ui.language import tr, tr_as, tr_plural, translate
from bot.ui.rules import title
from bot.ui.screen import Screen
from bot.ui.text import cards, lines, signed


def _doing(action: Action | Move) -> str:
    if action.verb == "pick" and action.cards:
        return tr_as("move", "Give up {cards}", cards=cards(action.cards))
    if action.verb == "bid":
        return tr_as("move", "Bid {amount}", amount=action.amount)
    return label_of(action.verb)


def advice_line(view: View, advice: Advice) -> str:
    if view.hand is not None and view.hand.step_traits.counting:
        doing = tr_as("move", "Hold on") if advice.move.verb == "in" else tr_as("button", "Drop")
    else:
        doing = _doing(advice.move)
    # Translators: {move} is a button's label, or the like. {reason} is a whole sentence.
    return "🎓 " + tr("Coach: **{move}**. {reason}", move=doing, reason=advice.reason)


def _with_community(own: Cards, community: Cards) -> str:
    return f"{cards(own)} + {cards(community)}" if community else cards(own)


def _mistake(note: Note) -> str:
    hand = tr("Hand {number}", number=str(note.hand))
    # Translators: {did} and {better} are buttons' labels, or the like. {cost} is in chips.
    verdict = tr(
        "{did} cost about **{cost}**. Better: {better}.",
        did=_doing(note.did),
        cost=note.cost,
        better=_doing(note.better),
    )
    if not note.cards:
        return f"- {hand}: {verdict}"
    return f"- {hand} {_with_community(note.cards, note.community)}: {verdict}"


def review_text(review: Review) -> str | None:
    if not review.decisions:
        return None
    return lines(
        "### 🎓 " + tr("Coach's review"),
        tr_plural(
            "You played {sound} of {count} decision soundly.",
            "You played {sound} of {count} decisions soundly.",
            review.decisions,
            sound=review.decisions - review.mistakes,
        ),
        # Translators: both values are chips won or lost, like "+12".
        tr(
            "Your choices: **{skill}** against sound play. Luck: **{luck}**.",
            skill=signed(review.skill),
            luck=signed(review.luck),
        ),
        *map(_mistake, review.notes),
    )


def _chances(players: int, rules: Rules, odds: Odds) -> str:
    win, tie = Percent(odds.win, 1), Percent(odds.tie, 1)
    ghost, ties = rules.house == "ghost", odds.tie >= 0.0005
    if ghost and ties:
        return tr_plural(
            "Best of {count} hand and the ghost's **{win}** of the time, and ties {tie}.",
            "Best of {count} hands and the ghost's **{win}** of the time, and ties {tie}.",
            players,
            win=win,
            tie=tie,
        )
    if ghost:
        return tr_plural(
            "Best of {count} hand and the ghost's **{win}** of the time.",
            "Best of {count} hands and the ghost's **{win}** of the time.",
            players,
            win=win,
        )
    if ties:
        return tr_plural(
            "Best of {count} hand **{win}** of the time, and ties {tie}.",
            "Best of {count} hands **{win}** of the time, and ties {tie}.",
            players,
            win=win,
            tie=tie,
        )
    return tr_plural(
        "Best of {count} hand **{win}** of the time.",
        "Best of {count} hands **{win}** of the time.",
        players,
        win=win,
    )


def odds_screen(held: Cards, players: int, rules: Rules, odds: Odds) -> Screen:
    if odds.margin:
        method = tr("Sampled: ±{margin}, 19 times in 20", margin=Percent(max(odds.margin, 0.001), 1))
    else:
        method = tr_as("odds", "Exact")
    whose = tr("For your seat in this hand") if odds.this_hand else tr("For the first to speak in a new pot")
    name = hand_name(held + odds.community, odds.ranking, odds.wild, rules)
    text = lines(
        f"### {_with_community(held, odds.community)} {name}",
        _chances(players, rules, odds),
        # Translators: {choice} is the label of the button to press, such as "In".
        tr_as("odds", "**{choice}.** {reason}", choice=label_of(odds.choice), reason=odds.reason),
        f"-# {translate(title(rules))} · {whose} · {method}",
    )
    return Screen(text, tone="good" if odds.choice == "in" else "bad")

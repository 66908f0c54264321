"""What several of a table's messages say."""

from collections.abc import Iterable
from dataclasses import replace

from bot.game.rules import Rules
from bot.game.slices import prize_of
from bot.game.state import Hand
from bot.game.view import View
from bot.game.words import msg
from bot.ui.language import tr, tr_plural
from bot.ui.results import name_in
from bot.ui.rulebook.stakes import limit_label
from bot.ui.rules import brief, risk_line, stakes_line, title
from bot.ui.text import first_to_fit, lines, listed, sentences

MOST_CHARACTERS = 3400  # of Discord's 4,000, so that delivery can add lines to a table in play
LAST_CHANCE = msg("**Last chance!** Only the dealer stayed In, so the others are asked again.")


def _round_number(hand: Hand, over: bool) -> int | None:
    return len(hand.results) + (not over) if hand.rules.traits.rounds > 1 or hand.results else None


def round_of(hand: Hand, over: bool = False) -> str:
    """English only. Players read `hand_and_pot`."""
    return f", round {number}" if (number := _round_number(hand, over)) else ""


def hand_and_pot(view: View, hand: Hand) -> str:
    if number := _round_number(hand, view.phase == "result"):
        which = tr("Hand {number}, round {round}", number=str(hand.number), round=number)
    elif view.tournament:
        which = tr("Hand {number} of {hands}", number=hand.number, hands=view.stakes.hands)
    else:
        which = tr("Hand {number}", number=str(hand.number))
    return " · ".join([which, tr("Pot {pot}", pot=view.pot)])


def may_deal_again(view: View) -> bool:
    if view.hand and view.hand.last:
        return False
    return not view.closing or (view.closing == "stopped" and view.pot > 0 and view.rules.carries_pot)


def closing_line(view: View) -> str | None:
    if not view.closing:
        return None
    if may_deal_again(view):
        return tr("The table closes when the pot is next empty.")
    return tr("The table closes after this hand.") if view.in_play else tr("The table is closing.")


def last_chance_given(hand: Hand) -> str | None:
    """Of its latest round."""
    return (
        "-# " + tr("At first only the dealer was In, so the others had a last chance.")
        if hand.last_chance and hand.results
        else None
    )


def prize_now(view: View) -> int:
    """How much of the pot this hand is played for."""
    return prize_of(view.rules, view.pot, last=view.hand is not None and view.hand.last)


def what_is_coming(view: View, coming: Rules) -> str:
    labels = []
    if coming.game != view.rules.game:
        labels.append(title(coming))
    elif replace(coming, limit=view.rules.limit) != view.rules:
        # Translators: it stands where a game's title would, after "Next empty pot:".
        labels.append(tr("new house rules"))
    if coming.limit != view.rules.limit:
        labels.append(limit_label(coming, view.stakes))
    return " · ".join(labels)


def rules_to_come(view: View, room: int) -> str | None:
    """Between pots, while a player can still sit out or leave before the first ante of new rules."""
    coming = view.next_rules
    if coming is None or view.pot or view.in_play or view.phase == "closed" or not may_deal_again(view):
        return None
    heading = tr("Next empty pot: {game}.", game="**" + title(coming) + "**")
    stakes = lines(stakes_line(coming, view.stakes), risk_line(coming, view.stakes))
    return first_to_fit(room, lines(sentences(heading, *brief(coming)), stakes), lines(heading, stakes))


def has_short_stack(view: View) -> bool:
    return view.hand is not None and any(view.stack(player) < view.match for player in view.hand.players)


def bold_names(view: View, players: Iterable[int]) -> str:
    return listed(f"**{name_in(view.names, player)}**" for player in players)


def time_left(seconds: float, deadline: float) -> str:
    if seconds > 300:
        left = tr_plural("{count} minute left", "{count} minutes left", round(seconds / 60))
    else:
        left = tr_plural("{count} second left", "{count} seconds left", round(seconds))
    when = f"<t:{int(deadline)}:R>"
    # Translators: Discord writes {when}, as "in 30 seconds".
    return f"-# {left} · " + tr("ends {when}", when=when)

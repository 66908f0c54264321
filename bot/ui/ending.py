"""When a table will end, and what is different about its last hand."""

from math import ceil

from bot.game.rules import Rules
from bot.game.view import View
from bot.ui.buttons import custom_id
from bot.ui.language import tr, tr_plural
from bot.ui.legs import calls_them_legs
from bot.ui.screen import Button
from bot.ui.text import sentences

QUICKER_ENDS = (1, 3)  # in more hands


def planned_end(hands: int | None, minutes: int) -> str | None:
    """As it is told before the first deal."""
    by_hands = tr_plural(
        "The table ends after **{count}** hand.", "The table ends after **{count}** hands.", hands or 0
    )
    if not minutes:
        return by_hands if hands else None
    if hands:
        sooner = tr_plural(
            "If **{count}** minute passes first, the next hand is the last.",
            "If **{count}** minutes pass first, the next hand is the last.",
            minutes,
        )
        return sentences(by_hands, sooner)
    return tr_plural(
        "After **{count}** minute of play, the next hand is the last.",
        "After **{count}** minutes of play, the next hand is the last.",
        minutes,
    )


def countdown(view: View, now: float | None = None) -> str | None:
    """Without `now` it counts only hands. The time alone never makes a message worth editing."""
    if view.hand and view.hand.last:
        return None
    hands = view.last_deal - (view.hand.number if view.hand else 0) if view.last_deal else None
    seconds = view.ends_at - now if view.ends_at is not None and now is not None else None
    if hands == 1 or (seconds is not None and seconds <= 0):
        return "🏁 " + tr("The next hand is the last.")
    left = []
    if hands:
        left.append(tr_plural("{count} more hand at most", "{count} more hands at most", hands))
    if seconds is not None and view.ends_at is not None:
        time = f"<t:{int(view.ends_at)}:t>"
        left.append(
            tr_plural(
                # Translators: Discord writes {time}, as "21:30".
                "Last hand in about {count} minute, at {time}",
                "Last hand in about {count} minutes, at {time}",
                min(ceil(seconds / 60), view.stakes.minutes),
                time=time,
            )
        )
    return "🏁 " + " · ".join(left) if left else None


def last_hand_rule(rules: Rules) -> str | None:
    if rules.traits.betting:
        return None
    if not rules.for_points:
        return tr("Losers pay the winner. If nobody is In, the best Out takes the pot.")
    if calls_them_legs(rules):
        return tr("If nobody wins the pot, those with the most legs share it.")
    return tr("If nobody wins the pot, those with the most points share it.")


def last_hand_line(view: View) -> str | None:
    if view.hand is None or not view.hand.last:
        return None
    return "🏁 " + sentences(tr("**Last hand!**"), last_hand_rule(view.hand.rules))


def is_for_the_pot(view: View) -> bool:
    return view.hand is not None and view.hand.for_the_pot


def quicker_ends(view: View) -> tuple[Button, ...]:
    """For somebody who may stop the table, while a stop is waiting for the pot."""
    dealt = view.hand.number if view.hand else 0
    waits = view.closing == "stopped" and view.pot > 0 and view.rules.carries_pot
    ends_soon = (view.hand and view.hand.last) or (
        view.last_deal and view.last_deal <= dealt + max(QUICKER_ENDS)
    )
    if not waits or ends_soon or view.rules.for_points:
        return ()
    return tuple(
        Button(
            tr_plural("End after {count} more hand", "End after {count} more hands", hands),
            custom_id(view, "stop", hands),
        )
        for hands in QUICKER_ENDS
    )

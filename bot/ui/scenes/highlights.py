"""What a closed table tells of its night: the winner, the moments worth retelling, and a chart."""

from collections.abc import Sequence
from functools import partial

from bot.game.highlights import trail_of
from bot.game.state import Guest
from bot.game.view import View
from bot.ui.language import tr, tr_plural
from bot.ui.pictures.stacks import Trail, draw_stacks
from bot.ui.results import name_in, shown_hand
from bot.ui.screen import Picture
from bot.ui.text import cards, listed, sentences, signed

MOST_CHARTED = 12
MOST_WINNERS_NAMED = 3


def winner_line(view: View) -> str | None:
    top = max((guest.net for guest in view.guests), default=0)
    winners = [name_in(view.names, guest.player) for guest in view.guests if guest.net == top > 0]
    if not 0 < len(winners) <= MOST_WINNERS_NAMED:
        return None
    return "### " + tr_plural(
        "{names} wins the night", "{names} win the night", len(winners), names=listed(winners)
    )


def biggest_win_line(view: View) -> str | None:
    if view.highlights.biggest_win is None or view.hand is None or view.hand.number == 1:
        return None
    player, hand, chips = view.highlights.biggest_win
    return "💰 " + tr(
        "Biggest win: **{name}** took **{amount}** in hand {number}.",
        name=name_in(view.names, player),
        amount=chips,
        number=str(hand),
    )


def bluff_line(view: View) -> str | None:
    if (bluff := view.highlights.bluff) is None:
        return None
    went_in = tr(
        "Boldest bluff: **{name}** went In on {cards} in hand {number}.",
        name=name_in(view.names, bluff.player),
        cards=cards(bluff.cards),
        number=str(bluff.hand),
    )
    if bluff.net > 0:
        # Translators: "it" is a bluff, here and in "It cost".
        return "🎭 " + sentences(went_in, tr("It won **{amount}**.", amount=bluff.net))
    return "🎭 " + sentences(went_in, tr("It cost **{amount}**.", amount=-bluff.net) if bluff.net else None)


def chart(view: View, listed_guests: Sequence[Guest]) -> Picture | None:
    """Of those whom the text lists. With too many, of the biggest winners and losers."""
    dealt = view.hand.number if view.hand else 0
    # The last point is the final net, which includes any share of the pot.
    marks = [mark for mark in view.highlights.marks if mark < dealt]
    if not marks:
        return None
    biggest = sorted(listed_guests, key=lambda guest: -abs(guest.net))[:MOST_CHARTED]
    trails = tuple(
        Trail(
            shown_hand(view.names, guest.player, ()).drawn,
            signed(guest.net),
            (0, *trail_of(guest, len(marks))[: len(marks)], guest.net),
        )
        for guest in listed_guests
        if guest in biggest
    )
    heading = tr_plural(
        "Chips won and lost over {count} hand", "Chips won and lost over {count} hands", dealt
    )
    alt = "; ".join([heading, *(f"{trail.name}: {trail.result}" for trail in trails)])
    return Picture("stacks.png", alt, partial(draw_stacks, heading, (0, *marks, dealt), trails))

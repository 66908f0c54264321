"""What a panel says about its player's seat: why they are not in a hand, and what comes next."""

from bot.game.rules import AWAY_SECONDS
from bot.game.state import Seat
from bot.game.view import View
from bot.game.words import laid_out, msg
from bot.ui.language import tr, tr_plural, translate
from bot.ui.scenes.closed import ENDINGS
from bot.ui.scenes.common import closing_line, may_deal_again, what_is_coming
from bot.ui.scenes.paused import pause_line
from bot.ui.text import lines, sentences
from bot.ui.tournament import at_table
from bot.ui.waiting_list import LAPSED

_BY_DM = laid_out(
    "-# {note}", note=msg("Your cards come here and by DM. `/account settings dms:False` turns the DMs off.")
)
_FOR_THE_HOST = laid_out("-# {note}", note=msg("`/guts host` lets you pause, hand over or remove a player."))


def status(view: View, seat: Seat) -> str:
    if view.tournament:
        return lines(at_table.status(view, seat), translate(_BY_DM) if view.phase == "lobby" else None)
    if view.phase == "lobby":
        deal = tr("Press **Deal** when everybody has joined.") if view.hosting else tr("The host will deal.")
        return lines(
            sentences(_seated(view, seat), deal),
            translate(_BY_DM),
            translate(_FOR_THE_HOST) if view.viewer == view.host else None,
        )
    if not may_deal_again(view):
        return sentences(_stack(view, seat), tr("There will be no more deals."))
    if view.broke and not seat.topping_up:
        why = _too_few(view, seat) if seat.stack else tr("You're out of chips.")
        return sentences(why, tr("Press **Top up** to play on."))
    if seat.away_since is not None:
        return lines(
            _timed_out(view, seat) if seat.timed_out else _sitting_out(view, seat),
            sentences(tr("Press **I'm back** to play on."), _kept(view, seat.away_since)),
        )
    if seat.player in view.barred:  # they may be cashed out before the next deal
        return _seated(view, seat)
    return lines(
        sentences(_seated(view, seat), _coming_in(view, seat)), None if seat.has_share else translate(_BY_DM)
    )


def _kept(view: View, away_since: float) -> str:
    if view.phase == "paused":
        return tr("Your seat is kept for as long as the pause lasts.")
    until = f"<t:{int(away_since + view.away_seconds)}:t>"
    return sentences(
        tr("Somebody is waiting for a seat.") if view.away_seconds < AWAY_SECONDS else None,
        tr_plural(
            "Your seat is kept for {count} minute, until {time}.",
            "Your seat is kept for {count} minutes, until {time}.",
            view.away_seconds // 60,
            time=until,
        ),
    )


def _seated(view: View, seat: Seat) -> str:
    if view.practice:
        return tr_plural(
            "You're seated with **{count}** practice chip.",
            "You're seated with **{count}** practice chips.",
            seat.stack,
        )
    return tr_plural(
        "You're seated with **{count}** chip.", "You're seated with **{count}** chips.", seat.stack
    )


def _stack(view: View, seat: Seat) -> str:
    if view.practice:
        return tr_plural(
            "You have **{count}** practice chip.", "You have **{count}** practice chips.", seat.stack
        )
    return tr_plural("You have **{count}** chip.", "You have **{count}** chips.", seat.stack)


def _too_few(view: View, seat: Seat) -> str:
    if view.practice:
        return tr_plural(
            "You have **{count}** practice chip, and a deal takes more than the ante of {ante}.",
            "You have **{count}** practice chips, and a deal takes more than the ante of {ante}.",
            seat.stack,
            ante=view.stakes.ante,
        )
    return tr_plural(
        "You have **{count}** chip, and a deal takes more than the ante of {ante}.",
        "You have **{count}** chips, and a deal takes more than the ante of {ante}.",
        seat.stack,
        ante=view.stakes.ante,
    )


def _timed_out(view: View, seat: Seat) -> str:
    if view.practice:
        return tr_plural(
            "You ran out of time, so you're sitting out with **{count}** practice chip.",
            "You ran out of time, so you're sitting out with **{count}** practice chips.",
            seat.stack,
        )
    return tr_plural(
        "You ran out of time, so you're sitting out with **{count}** chip.",
        "You ran out of time, so you're sitting out with **{count}** chips.",
        seat.stack,
    )


def _sitting_out(view: View, seat: Seat) -> str:
    if view.practice:
        return tr_plural(
            "You're sitting out with **{count}** practice chip.",
            "You're sitting out with **{count}** practice chips.",
            seat.stack,
        )
    return tr_plural(
        "You're sitting out with **{count}** chip.", "You're sitting out with **{count}** chips.", seat.stack
    )


def _coming_in(view: View, seat: Seat) -> str:
    if view.pay_in_price and not seat.paying_in:
        if "pay-in" not in view.verbs and view.closing:
            return tr("You have too few chips for a share of this pot, which is the last.")
        if "pay-in" not in view.verbs:
            return tr("You'll be dealt in when the pot is empty.")
        if view.closing:
            return tr(
                "This pot is the last. To play for it, press **Deal me in** and pay a share (now {price}).",
                price=view.pay_in_price,
            )
        return tr(
            "You'll be dealt in when the pot is empty, "
            "or press **Deal me in** to pay a share of it (now {price}).",
            price=view.pay_in_price,
        )
    if view.pay_in_price:
        return tr("You'll pay an equal share of the pot to be in its next deal, if your stack covers it.")
    if view.broke:  # a top-up is coming, but the wallet may not stretch to an ante by then
        return ""
    if view.closing:
        return tr("If there is another deal, you're in it.")
    return tr("You're in from the next deal.")


def pending(view: View, seat: Seat) -> str:
    if view.holding and view.holding.leaving:
        return lines(tr("You'll leave when this hand is settled."), closing_line(view))
    deals = may_deal_again(view)
    if view.tournament:
        return at_table.absent_line() if deals and seat.away and view.phase == "hand" else ""
    notes = sentences(
        tr("You'll sit out from the next deal.") if deals and seat.away and view.holding else None,
        tr("You'll be topped up at the next deal.") if deals and seat.topping_up else None,
        tr("Audited: folded cards become public when the table closes.")
        if view.seal and not seat.has_share
        else None,
        tr("Next empty pot: {game}.", game=what_is_coming(view, view.next_rules))
        if view.next_rules and view.hosting and not view.closing
        else None,
    )
    removal = tr("You've been removed from this table, and will be cashed out once the pot is empty.")
    return lines(
        removal if seat.player in view.barred else None,
        pause_line(view),
        closing_line(view),
        f"-# {notes}" if notes else None,
    )


def share_line(view: View) -> str | None:
    """Chips that came to the viewer from a pot that nobody won."""
    taken = sum(event.amount for event in view.news if event.what == "shared" and event.player == view.viewer)
    return tr("You took **{amount}** left in the pot.", amount=taken) if taken else None


def why_unseated(view: View) -> str:
    departure = next((guest.departure for guest in view.guests if guest.player == view.viewer), None)
    if view.viewer in view.barred:
        return tr("You were removed from this table, so you can't join it again.")
    if view.viewer in view.lapsed and view.phase != "closed":
        return translate(LAPSED)
    if departure == "left":
        return tr("You left the table.")
    if departure == "expired":
        return tr("You sat out too long, so your seat was freed.")
    if view.phase == "closed":
        return sentences(tr("This table has closed."), translate(ENDINGS[view.closing or "deserted"]))
    if view.hand and view.hand.last:
        return tr("This table's last hand has been dealt.")
    return tr("You don't have a seat. **Join** takes one.")

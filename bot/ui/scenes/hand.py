"""A hand in play: the question, the seats and the buttons."""

from functools import partial

from bot.game.rules import DEFAULT_GAME
from bot.game.state import Hand, Holding, Seat
from bot.game.steps.declaring import count_of
from bot.game.view import View
from bot.game.words import msg, msg_as, msg_plural
from bot.ui import events, rules
from bot.ui.buttons import button, buttons
from bot.ui.ending import countdown, last_hand_line
from bot.ui.hand_names import community_label, community_line
from bot.ui.language import full_stop, tr, tr_as, tr_plural, translate
from bot.ui.legs import stars
from bot.ui.pictures import draw_hand, wild_mark
from bot.ui.results import name_in, with_community
from bot.ui.rulebook.hands import low_line, qualifier_line, wild_line
from bot.ui.rulebook.stakes import cap_line
from bot.ui.scenes.audit import AUDITED, new_cuts
from bot.ui.scenes.common import (
    LAST_CHANCE,
    MOST_CHARACTERS,
    bold_names,
    closing_line,
    hand_and_pot,
    has_short_stack,
    may_deal_again,
    prize_now,
    time_left,
    what_is_coming,
)
from bot.ui.screen import Button, Picture, Screen
from bot.ui.text import cards, first_to_fit, lines, sentences
from bot.ui.tournament import at_table

MOST_CUTS_WITH_RULES = 7  # more leave a hand's message no room to explain the game
COUNT_WORDS = ("", msg("One…"), msg("One… two…"), msg("One… two… three… DROP!"))


def hand_screen(view: View, hand: Hand, seconds: float, deadline: float) -> Screen:
    new_rules = any(event.what == "changed" for event in view.news)
    changed = new_rules or (hand.number == 1 and not hand.results)
    counting = hand.step_traits.counting
    cuts = new_cuts(view, hand)
    crowded = len(cuts) > MOST_CUTS_WITH_RULES
    heading = lines(at_table.round_and_ante(view), f"## {hand_and_pot(view, hand)}")
    play = lines(
        last_hand_line(view),
        f"# {translate(COUNT_WORDS[count_of(hand)])}" if counting else None,
        community_line(hand.community),
        translate(LAST_CHANCE) if hand.last_chance else None,
        _question(view, hand),
        closing_line(view),
        countdown(view, deadline - seconds),
        *(seat_line(view, hand, seat) for seat in view.seats),
    )
    below = lines(
        *cuts,
        None if counting else _awaited(view, hand, most_named=1 if crowded else 3),
        None if counting else time_left(seconds, deadline),
        f"-# {rules.stakes_line(view.rules, view.stakes, view.tournament is not None)}"
        if new_rules
        else None,
        _small_print(view),
    )
    explanation = _explanation(view, hand) if changed and not crowded else None
    room = MOST_CHARACTERS - len(f"{heading}\n\n{play}\n{below}")
    above = lines(heading, first_to_fit(room, explanation, _reminders(view, hand)), play)
    at_once = hand.step_traits.asks_in_or_out and not hand.step_traits.by_turn
    most, room = 10 if at_once else 6, MOST_CHARACTERS - len(f"{above}\n\n{below}")
    text = lines(above, events.recent((*view.news, *hand.events), view.names, most, room), below)
    return Screen(text, (_answers(view, hand), seat_buttons(view)), _picture(hand), tone="main")


def seat_buttons(view: View) -> tuple[Button, ...]:
    if view.tournament:
        seating = at_table.seat_buttons(view, view.tournament)
    else:
        # Not left out on a last hand, which would put Leave right under In.
        last = view.hand is not None and view.hand.last
        seating = tuple(button(view, action, enabled=not last) for action in ("join", "sit-out"))
        seating += buttons(view, "leave", "rules")
    absent = may_deal_again(view) and any(seat.away for seat in view.seats)
    return seating + buttons(view, "back") if absent else seating


def _explanation(view: View, hand: Hand) -> str:
    this_round = wild_line(view.rules, hand.wild) if view.rules.traits.wild_follows_size else None
    return lines(game_in_brief(hand), this_round)


def game_in_brief(hand: Hand) -> str:
    brief = rules.brief(hand.rules, for_the_pot=hand.for_the_pot)
    return sentences(f"**{rules.title(hand.rules)}{full_stop()}**", *brief)


def _reminders(view: View, hand: Hand) -> str:
    """The rules that change what a hand is worth."""
    return sentences(
        low_line(view.rules),
        None if view.rules.killer else wild_line(view.rules, hand.wild),
        qualifier_line(view.rules),
        cap_line(view.rules) if prize_now(view) < view.pot else None,
    )


def _picture(hand: Hand) -> Picture | None:
    if not hand.community:
        return None
    label = community_label(hand.community)
    draw = partial(draw_hand, (), hand.wild, False, wild_mark(hand.wild), hand.community, label)
    return Picture("community.png", with_community("", hand.community), draw)


def _awaited(view: View, hand: Hand, most_named: int) -> str:
    """Each is marked in the list of seats, so a crowd need not be named twice."""
    if len(hand.awaited) <= most_named:
        return tr("Waiting for {names}.", names=bold_names(view, hand.awaited))
    return tr_plural("Waiting for {count} player.", "Waiting for {count} players.", len(hand.awaited))


def _question(view: View, hand: Hand) -> str:
    in_or_out = msg("**In** or **Out**?")
    question = {
        "together": in_or_out,
        "turn": in_or_out,
        "draw": msg("Everybody picks cards to swap."),
        "pass": msg_plural(
            "Everybody picks {count} card to pass.",
            "Everybody picks {count} cards to pass.",
            view.rules.pass_cards,
        ),
        "bid": msg("Sealed bids for the mystery hand."),
        "offer": msg("On offer: {card}", card=cards(filter(None, [hand.offered]))),
        "bet": msg("The bet is **{amount}**.", amount=hand.top_bet)
        if hand.top_bet
        else msg("Nobody has bet."),
        "ready": msg("Press **Ready** for the count."),
        "count": msg("Press **Drop** to be Out. Hold on to stay In."),
    }[hand.step]
    traits = hand.step_traits
    return sentences(translate(question), _cost(view) if traits.asks_in_or_out or traits.asks_ready else None)


def _cost(view: View) -> str:
    if view.rules.pays == "worst" or has_short_stack(view):
        return tr("Staying In and losing costs up to **{amount}**.", amount=view.match)
    return tr("Staying In and losing costs **{amount}**.", amount=view.match)


def seat_line(view: View, hand: Hand, seat: Seat) -> str:
    holding, name = hand.holding(seat.player), name_in(view.names, seat.player)
    if holding is None:
        waits = may_deal_again(view) and not seat.away
        why = tr_as("seat", "waiting to come in") if waits else tr_as("seat", "sitting out")
        return f"-# {name} · {translate(seat.stack)} · {why}"
    facts = [
        translate(seat.stack),
        tr_as("seat", "dealer") if seat.player == hand.players[-1] else None,
        stars(seat.points, view.rules.points_to_win) if view.rules.traits.points else None,
        _bet(seat, holding) if holding.bet else None,
        _choice(view, holding),
    ]
    by_turn = hand.step_traits.by_turn or hand.step_traits.hides_awaited
    mark = ("👉" if by_turn else "⏳") if seat.player in hand.awaited else "▫️" if by_turn else "☑️"
    return " · ".join([f"{mark} {name}", *filter(None, facts)])


def _bet(seat: Seat, holding: Holding) -> str:
    if seat.stack:
        return tr_as("seat", "bet {amount}", amount=holding.bet)
    return tr_as("seat", "bet {amount}, all in", amount=holding.bet)


def _choice(view: View, holding: Holding) -> str | None:
    if holding.timed_out and view.tournament:
        return tr_as("seat", "absent")
    if holding.timed_out:
        return tr_as("seat", "timed out")
    if holding.choice == "out":
        return tr_as("seat", "folded") if view.rules.traits.folding else tr_as("seat", "Out")
    return tr_as("seat", "**In**") if holding.choice == "in" else None


def _small_print(view: View) -> str | None:
    facts = [
        rules.title(view.rules) if view.rules.game != DEFAULT_GAME or view.dealers_choice else None,
        tr_plural("{count} ★ takes the pot", "{count} ★ take the pot", view.rules.points_to_win)
        if view.rules.traits.points
        else None,
        tr("Next empty pot: {game}", game=what_is_coming(view, view.next_rules))
        if view.next_rules and not view.closing
        else None,
        tr("Practice chips") if view.practice else None,
        translate(AUDITED) if view.seal else None,
    ]
    return f"-# {' · '.join(filter(None, facts))}" if any(facts) else None


def _answers(view: View, hand: Hand) -> tuple[Button, ...]:
    traits = hand.step_traits
    if traits.asks_in_or_out:
        return buttons(view, "in", "out", "look")
    if traits.asks_ready or traits.counting:
        return (
            *drop_buttons(view, ready=traits.asks_ready, drop=traits.counting),
            button(view, "look"),
        )
    return (button(view, "look", tone="main"),)


def drop_buttons(view: View, *, ready: bool, drop: bool) -> tuple[Button, Button]:
    """Both are always there, so that a second tap on Ready cannot land on Drop."""
    # Translators: lets go of the cards, to be Out.
    label = msg_as("button", "Drop")
    return button(view, "ready", enabled=ready), button(view, "out", label=label, enabled=drop)

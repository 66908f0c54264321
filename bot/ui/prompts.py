"""For each step of a hand: what the panel asks a player, and the controls that answer it."""

from collections.abc import Callable
from typing import TypeAlias

from bot.game.cards import RANK_NAMES, Card
from bot.game.moves import Verb
from bot.game.ranking import wild_rank
from bot.game.rules import MOST_AUCTIONS, MOST_TAKES
from bot.game.state import Hand, Holding
from bot.game.steps.betting import price_of
from bot.game.steps.declaring import count_of
from bot.game.steps.exchanges import pick_range
from bot.game.view import View
from bot.game.words import Message, msg, msg_plural
from bot.ui.at_stake import stakes as stakes  # released under this name
from bot.ui.at_stake import weenie_pays
from bot.ui.buttons import button, custom_id
from bot.ui.events import tell
from bot.ui.hand_names import in_order
from bot.ui.language import tr, tr_as, tr_plural, translate
from bot.ui.results import name_in
from bot.ui.scenes.common import LAST_CHANCE
from bot.ui.scenes.hand import COUNT_WORDS, drop_buttons
from bot.ui.screen import Button, Choice, Menu, Row
from bot.ui.text import capitalised, cards, lines, listed, sentences

Prompt: TypeAlias = tuple[str, tuple[Row, ...]]

USUAL_BIDS = (1, 2, 5)  # in antes
_NO_MORE_AUCTIONS = msg_plural(
    "You've had {count} auction, the most in a hand.",
    "You've had {count} auctions, the most in a hand.",
    MOST_AUCTIONS,
)
_NO_MORE_TAKES = msg_plural(
    "You've had {count} card, the most in a hand.",
    "You've had {count} cards, the most in a hand.",
    MOST_TAKES,
)


def prompt(view: View, hand: Hand, holding: Holding, *, taking: bool) -> Prompt:
    if holding.gone:
        return _decided(view, holding), ()
    if taking and hand.offered and "pick" in view.verbs:
        ask = tr("Taking {card}. Which card do you give up?", card=cards([hand.offered]))
        return ask, (_menu(view, hand, holding, tr("Card to give up")), _legal(view, "pass"))
    ask, rows = _PROMPTS[hand.step](view, hand, holding)
    if holding.auto_passed and not hand.step_traits.passes_cards:
        passed = tr("You ran out of time, so I passed {cards} for you.", cards=cards(holding.auto_passed))
        ask = lines(passed, ask)
    return ask, rows


def _decided(view: View, holding: Holding) -> str:
    """For a player who has timed out or is leaving, and so has no more say in the hand."""
    if view.rules.traits.betting and holding.choice != "out":
        if holding.timed_out:
            return tr("You ran out of time, so you checked. You'll fold to a bet.")
        if not view.stack(view.viewer):
            return tr("You're all in, and can still win.")
        return tr("You check while that is free, and then fold.")
    if holding.choice == "in":
        return lines(stakes(view), "✅ " + tr("You're **In**. That stands, and can still win or lose."))
    weenie = tr("If all are Out, the best hand pays, even yours.") if weenie_pays(view) else None
    if holding.timed_out and view.tournament:
        return lines(tr("You were absent, so you're out of this hand."), weenie)
    if holding.timed_out:
        return lines(tr("You ran out of time, so you're out of this hand."), weenie)
    return tr("You folded.") if view.rules.traits.folding else lines(tr("You're **Out**."), weenie)


def _legal(view: View, *verbs: Verb) -> tuple[Button, ...]:
    return tuple(button(view, verb, enabled=verb in view.verbs) for verb in verbs)


def _menu(view: View, hand: Hand, holding: Holding, placeholder: str) -> Menu:
    fewest, most = pick_range(hand)
    wild = wild_rank(holding.cards, hand.wild)
    # In words, because a label cannot hold code, and a bare black suit vanishes on the dark theme.
    choices = tuple(
        Choice(capitalised(_card_name(card)), card, tr_as("card", "Wild") if card[0] == wild else None)
        for card in in_order(holding.cards, hand.ranking)
    )
    return Menu(placeholder, custom_id(view, "pick", "menu"), choices, max(1, fewest), most)


def _card_name(card: Card) -> str:
    rank = RANK_NAMES[card[0]]
    names = {
        "c": msg("{rank} of clubs", rank=rank),
        "d": msg("{rank} of diamonds", rank=rank),
        "h": msg("{rank} of hearts", rank=rank),
        "s": msg("{rank} of spades", rank=rank),
    }
    return translate(names[card[1]])


def _whose_turn(view: View, hand: Hand) -> str:
    if view.viewer in hand.awaited:
        return tr("**Your turn.**")
    return tr("Waiting for {names}.", names=listed(name_in(view.names, player) for player in hand.awaited))


def recorded(holding: Holding) -> str:
    return "✅ " + (tr("You're **In**.") if holding.choice == "in" else tr("You're **Out**."))


def _together(view: View, hand: Hand, holding: Holding) -> Prompt:
    if "in" not in view.verbs:
        return tr("With no chips, you're Out until you top up."), ()
    said = None
    if holding.choice:
        said = sentences(recorded(holding), tr("You can change until the last player chooses."))
    return lines(stakes(view), said), (_legal(view, "in", "out"),)


def _turn(view: View, hand: Hand, holding: Holding) -> Prompt:
    last_chance = _last_chance(hand, holding)
    if holding.choice:
        return lines(recorded(holding), last_chance), ()
    staying = [name_in(view.names, player) for player in hand.staying]
    so_far = tr("In so far: {names}.", names=listed(staying)) if staying else tr("In so far: nobody.")
    text = lines(last_chance, stakes(view), sentences(so_far, _whose_turn(view, hand)))
    return text, (_legal(view, "in", "out"),)


def _last_chance(hand: Hand, holding: Holding) -> str | None:
    if hand.last_chance:
        return translate(LAST_CHANCE)
    if not hand.rules.last_chance or hand.staying:
        return None
    if holding.player == hand.players[-1]:
        return tr("If only you are In, the others get a last chance.")
    return tr("If only the dealer is In, you'll be asked again.") if holding.choice else None


def _ready(view: View, hand: Hand, holding: Holding) -> Prompt:
    waits = "ready" in view.verbs
    how = tr("On the count, press **Drop** to be Out, or hold on to stay In.")
    now = tr("Press **Ready**.") if waits else "✅ " + tr("You're ready.")
    text = lines(stakes(view), sentences(now, how))
    return text, (drop_buttons(view, ready=waits, drop=False),)


def _count(view: View, hand: Hand, holding: Holding) -> Prompt:
    if holding.choice:
        return recorded(holding), ()
    text = lines(stakes(view), f"### {translate(COUNT_WORDS[count_of(hand)])}")
    return text, (drop_buttons(view, ready=False, drop=True),)


def _passing(view: View, hand: Hand, holding: Holding) -> Prompt:
    if "pick" not in view.verbs:
        return _picked(holding, msg("You're passing {cards}", cards=cards(holding.picked))), ()
    most, right = pick_range(hand)[1], name_in(view.names, hand.left_of(holding.player)[-1])
    ask = tr_plural(
        "Pick {count} card to pass to {name}.", "Pick {count} cards to pass to {name}.", most, name=right
    )
    return ask, (_menu(view, hand, holding, tr_plural("Pass {count} card", "Pass {count} cards", most)),)


def _drawing(view: View, hand: Hand, holding: Holding) -> Prompt:
    if "pick" not in view.verbs:
        return _picked(holding, msg("You're swapping {cards}", cards=cards(holding.picked))), ()
    most = pick_range(hand)[1]
    ask = tr_plural(
        "Pick up to {count} card to swap, or **Keep** them all.",
        "Pick up to {count} cards to swap, or **Keep** them all.",
        most,
    )
    menu = _menu(view, hand, holding, tr_plural("Swap up to {count} card", "Swap up to {count} cards", most))
    return ask, (menu, _legal(view, "pick"))


def _picked(holding: Holding, giving: Message) -> str:
    return "✅ " + (translate(giving) if holding.picked else tr("You're keeping your cards."))


def _latest(view: View, hand: Hand) -> str | None:
    # Translators: ends a line such as "Ann checked" with a full stop.
    return tr("{event}.", event=tell(hand.events[-1], view.names)) if hand.events else None


def _done_trading(holding: Holding, most: int, no_more: Message) -> str | None:
    if holding.passing:
        return tr("You ran out of time, so you pass from here on.")
    return translate(no_more) if holding.swaps >= most else None


def _lost_tie(holding: Holding) -> str | None:
    if not holding.tied_bid:
        return None
    return tr(
        "You bid {amount} too. Of equal bids, the one nearest the dealer's left wins.",
        amount=holding.tied_bid,
    )


def _bid(view: View, hand: Hand, holding: Holding) -> Prompt:
    stack = view.stack(view.viewer)
    if "bid" not in view.verbs:
        said = tr("You bid **{amount}**.", amount=holding.bid) if holding.bid else tr("You pass.")
        why = _done_trading(holding, MOST_AUCTIONS, _NO_MORE_AUCTIONS) or (
            f"✅ {said}" if stack > hand.ante else tr("Too few chips to bid.")
        )
        return lines(_latest(view, hand), _lost_tie(holding), why), ()
    amounts = (antes * hand.ante for antes in USUAL_BIDS if antes * hand.ante < stack)
    bids = tuple(
        Button(tr_as("button", "Bid {amount}", amount=amount), custom_id(view, "bid", amount), "main")
        for amount in amounts
    )
    ask = tr("Swap for the mystery hand? The highest sealed bid pays into the pot and gets it.")
    if hand.events:
        ask = tr("The hand that was given up is the mystery hand now. Bid for it?")
    return lines(_latest(view, hand), _lost_tie(holding), ask), (
        bids,
        (button(view, "ask-bid"), *_legal(view, "pass")),
    )


def _offer(view: View, hand: Hand, holding: Holding) -> Prompt:
    offer = tr("On offer: {card}", card=cards(filter(None, [hand.offered])))
    text = lines(offer, _done_trading(holding, MOST_TAKES, _NO_MORE_TAKES) or _whose_turn(view, hand))
    return text, ((button(view, "take", enabled="pick" in view.verbs), *_legal(view, "pass")),)


def _bet(view: View, hand: Hand, holding: Holding) -> Prompt:
    stack = view.stack(view.viewer)
    if holding.choice == "out" or not stack:
        return "✅ " + (tr("You folded.") if stack else tr("You're all in.")), ()
    verbs: tuple[Verb, ...] = ("call", "raise") if holding.bet < hand.top_bet else ("check", "bet")
    prices = [
        _cost(verb, price)
        for verb in verbs
        if verb in view.verbs and (price := price_of(verb, hand, holding, stack))
    ]
    text = lines(_latest(view, hand), sentences(_whose_turn(view, hand), *prices))
    return text, (_legal(view, *verbs, "fold"),)


def _cost(verb: Verb, price: int) -> str:
    costs = {
        "bet": msg("Bet costs **{price}**.", price=price),
        "call": msg("Call costs **{price}**.", price=price),
        "raise": msg("Raise costs **{price}**.", price=price),
    }
    return translate(costs[verb])


_PROMPTS: dict[str, Callable[[View, Hand, Holding], Prompt]] = {
    "together": _together,
    "turn": _turn,
    "ready": _ready,
    "count": _count,
    "draw": _drawing,
    "pass": _passing,
    "bid": _bid,
    "offer": _offer,
    "bet": _bet,
}

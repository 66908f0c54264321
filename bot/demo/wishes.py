"""What a person who plays by itself wants to press. It goes by its own view of a table, never by prose."""

import random
from collections.abc import Awaitable, Callable, Hashable, Iterator
from dataclasses import dataclass, replace
from functools import partial

from bot import workers
from bot.dealer.dealer import Dealer
from bot.dealer.live import LiveTable
from bot.dealer.tournaments import Tournaments
from bot.demo.world import Person, World
from bot.game.view import View
from bot.strategy.computers import decide
from bot.strategy.planner import has_card_move
from bot.ui.routes import TableAction, TournamentAction
from bot.ui.scenes.common import may_deal_again

LOBBY_SECONDS = 6.0  # that a host waits for others before dealing
JOIN_SECONDS = 0.25  # between one person and the next, so that those on the page get seats
CHARACTERS = ("sound", "reckless", "sound")  # in turn; with only sound play, few hands are ever shown


@dataclass(frozen=True)
class Answer:
    """The first of the controls that is on show is used. The later ones lead to the first."""

    controls: tuple[str, ...]  # a pattern for each one's custom_id, with * for any text
    picks: tuple[str, ...] = ()  # if the first is a menu
    typed: str = ""  # if it opens a form


@dataclass(frozen=True)
class Wish:
    key: Hashable  # tells it from the person's other wishes, and from the last like it
    place_id: int
    answer: Answer | Callable[[], Awaitable[Answer]]
    seconds: float | None = None  # to wait first, if not the usual time to think
    once: bool = False  # rather than again and again, for as long as it is wished


def seat_button(table_id: int, action: str) -> str:
    """Of any step, since those of a seat do not go stale."""
    return f"{TableAction.name}:{table_id}:*:{action}:"


def wishes(
    world: World, dealer: Dealer, person: Person, tournaments: Tournaments | None = None
) -> Iterator[Wish]:
    for tournament in tournaments.unfinished(world.guild.id) if tournaments else ():
        if tournament.state.phase == "sign-up" and not tournament.state.entrant(person.member.id):
            enter = Answer((TournamentAction(tournament.id, "enter").custom_id,))
            yield Wish((tournament.id, "enter"), tournament.channel_id, enter, once=True)
    for live in dealer.tables(world.guild.id):
        if live.open and (wish := _at_table(world, live, live.view(person.member.id))):
            yield wish


def _at_table(world: World, live: LiveTable, view: View) -> Wish | None:
    rank = list(world.people).index(view.viewer or 0)

    def press(action: str, *occasion: Hashable) -> Wish:
        answer = Answer((seat_button(live.id, action),))
        return Wish((live.id, action, *occasion), live.channel_id, answer)

    if view.seat is None:
        if live.funds != "wallets" or any(guest.player == view.viewer for guest in view.guests):
            return None
        # Once, and once more for a seat that is held for it.
        waiter = next((each for each in view.line if each.player == view.viewer), None)
        if waiter and waiter.held_since is None:
            return None
        return replace(press("join", waiter), seconds=(rank + 1) * JOIN_SECONDS, once=True)
    if "leave" in view.verbs and live.funds == "wallets" and _visitor_has_left(world, view):
        return press("leave")
    if has_card_move(view) and view.hand and view.viewer in view.hand.awaited:
        character = CHARACTERS[rank % len(CHARACTERS)]
        hurry = 0 if view.hand.step_traits.counting else None
        return Wish((live.id, view.step), live.channel_id, partial(_play, live, view, character), hurry)
    if view.tournament and "take-seat" in view.verbs:
        seat = Answer((TournamentAction(view.tournament.id, "seat").custom_id,))
        return Wish((live.id, "take-seat"), live.channel_id, seat)
    if "choose" in view.verbs:
        surprise = Answer((TableAction(view.id, view.step, "surprise").custom_id,))
        return Wish((live.id, view.step), live.channel_id, surprise)
    if "deal" in view.verbs:
        return replace(press("deal"), seconds=LOBBY_SECONDS)
    if not may_deal_again(view):
        return None
    if "top-up" in view.verbs and (view.broke or view.viewer in view.short):
        return replace(press("top-up"), once=True)
    return next((press(verb) for verb in ("back", "pay-in") if verb in view.verbs), None)


def _visitor_has_left(world: World, view: View) -> bool:
    played = {key for key, person in world.people.items() if not person.plays_by_itself}
    guests = played & {guest.player for guest in view.guests}
    return bool(guests) and not any(map(view.seat_of, guests))


async def _play(live: LiveTable, view: View, character: str) -> Answer:
    def button(action: str, detail: str = "") -> str:
        return TableAction(view.id, view.step, action, detail).custom_id

    move = await workers.practice.run(live.guild_id, decide, view, character, live.notebook, random.Random())
    look = seat_button(live.id, "look")
    if view.hand and view.hand.step_traits.counting and move.verb == "in":  # which is to hold on
        return Answer(())
    if move.cards:
        return Answer((button("pick", "menu"), button("take"), look), picks=move.cards)
    if move.verb == "bid":
        return Answer((button("ask-bid"), look), typed=str(move.amount))
    return Answer((button(move.verb), look))

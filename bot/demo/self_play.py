"""People who play by themselves. Each decides from its own view, and presses the buttons it is shown."""

import asyncio
import logging
import random
from collections.abc import Callable, Hashable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice

import simcord

from bot import workers
from bot.dealer.dealer import Dealer
from bot.dealer.live import LiveTable
from bot.demo.controls import Controls, controls_in
from bot.demo.world import Mistake, Person, World, until_answered
from bot.game.view import View
from bot.strategy.computers import decide
from bot.strategy.planner import has_card_move
from bot.ui.routes import TableAction

log = logging.getLogger(__name__)

LOOK_SECONDS = 0.2
THINKING_SECONDS = (0.4, 1.6)
LOBBY_SECONDS = 6.0  # that a host waits for others before dealing
RETRY_SECONDS = 3.0
MESSAGES_READ = 20
CHARACTERS = ("sound", "reckless", "sound")  # in turn; with only sound play, few hands are shown


@dataclass(frozen=True)
class Answer:
    """The first of the buttons that is on show is pressed. The later ones lead to the first."""

    custom_ids: tuple[str, ...]
    picks: tuple[str, ...] = ()  # if the first is a menu
    typed: str = ""  # if it opens a form


@dataclass(frozen=True)
class Wish:
    key: Hashable  # tells it from the person's other wishes, and from the last like it
    place_id: int
    answer: Answer | LiveTable  # a table, if the answer has to be worked out from the cards
    seconds: float | None = None  # to wait first, if not the usual time to think
    once: bool = False


class SelfPlay:
    def __init__(self, world: World, dealer: Dealer) -> None:
        self._world, self._dealer, self._random = world, dealer, random.Random()
        self._due: dict[tuple[Person, Hashable], float] = {}

    async def keep_playing(self, watched: Callable[[], object]) -> None:
        """Only while somebody watches, since every picture stays in memory."""
        while True:
            if watched():
                await self._play_round()
            await asyncio.sleep(LOOK_SECONDS)

    async def _play_round(self) -> None:
        now, before = self._world.env.now().timestamp(), self._due
        players = [person for person in self._world.people.values() if person.plays_by_itself]
        wishes = [(person, wish) for person in players for wish in self._wishes(person)]
        self._due = {}
        for person, wish in wishes:
            wait = self._random.uniform(*THINKING_SECONDS) if wish.seconds is None else wish.seconds
            due = before.get((person, wish.key), now + wait)
            if due <= now:
                due = float("inf") if wish.once else now + RETRY_SECONDS
                try:
                    with suppress(Mistake):  # the message has changed, and the next round will see how
                        await self._carry_out(person, wish)
                except Exception:
                    log.exception("%s could not move", person.member.name)
                await asyncio.sleep(0)  # a visitor's click goes ahead of the next
            self._due[person, wish.key] = due

    def _wishes(self, person: Person) -> Iterator[Wish]:
        for live in self._dealer.tables(self._world.guild.id):
            if live.open and (wish := self._wish_at(live, live.view(person.member.id))):
                yield wish

    def _wish_at(self, live: LiveTable, view: View) -> Wish | None:
        def press(action: str, *occasion: Hashable) -> Wish:
            answer = Answer((_button(view, action), _button(view, "look")))
            return Wish((live.id, action, *occasion), live.channel_id, answer)

        if view.seat is None:
            if live.funds != "wallets" or any(guest.player == view.viewer for guest in view.guests):
                return None
            # Once at a full table, and once more whenever a seat comes free.
            seated = frozenset(seat.player for seat in view.seats)
            return replace(press("join", len(seated) < view.rules.most_seats and seated), once=True)
        if has_card_move(view) and view.hand and view.viewer in view.hand.awaited:
            hurry = 0 if view.hand.step_traits.counting else None
            return Wish((live.id, view.step), live.channel_id, live, hurry)
        if "leave" in view.verbs and live.funds == "wallets" and self._visitor_has_left(view):
            return press("leave")
        if "deal" in view.verbs:
            return replace(press("deal"), seconds=LOBBY_SECONDS)
        if "top-up" in view.verbs and (view.broke or view.viewer in view.short):
            return replace(press("top-up"), once=True)
        return next((press(verb) for verb in ("back", "pay-in") if verb in view.verbs), None)

    def _visitor_has_left(self, view: View) -> bool:
        played = {key for key, person in self._world.people.items() if not person.plays_by_itself}
        guests = played & {guest.player for guest in view.guests}
        return bool(guests) and not any(map(view.seat_of, guests))

    async def _carry_out(self, person: Person, wish: Wish) -> None:
        answer = wish.answer if isinstance(wish.answer, Answer) else await self._decide(person, wish.answer)
        shown = self._on_show(person, wish.place_id)
        custom_id = next((each for each in answer.custom_ids if each in shown), None)
        if custom_id is None:
            return
        person.playing_in = wish.place_id
        controls = Controls(self._world, person, self._world.place(person, wish.place_id))
        if answer.picks and custom_id == answer.custom_ids[0]:
            await controls.pick(shown[custom_id], custom_id, answer.picks)
            return
        result = await controls.press(shown[custom_id], custom_id)
        if answer.typed:
            await self._fill_in(controls, result, answer.typed)

    async def _decide(self, person: Person, live: LiveTable) -> Answer:
        view = live.view(person.member.id)
        if view.hand is None or not has_card_move(view):
            return Answer(())
        rng = random.Random(self._random.random())
        character = CHARACTERS[list(self._world.people).index(person.member.id) % len(CHARACTERS)]
        move = await workers.practice.run(live.guild_id, decide, view, character, live.notebook, rng)
        look = _button(view, "look")
        if view.hand.step_traits.counting and move.verb == "in":  # which is to hold on
            return Answer(())
        if move.cards:
            return Answer((_button(view, "pick", "menu"), _button(view, "take"), look), picks=move.cards)
        if move.verb == "bid":
            return Answer((_button(view, "ask-bid"), look), typed=str(move.amount))
        return Answer((_button(view, move.verb), look))

    def _on_show(self, person: Person, place_id: int) -> dict[str, int]:
        """The newest message that has each live control."""
        shown: dict[str, int] = {}
        for message in islice(self._world.env.newest_first(place_id, person.member.id), MESSAGES_READ):
            for control in controls_in(message["components"]):
                if not control.get("disabled"):
                    shown.setdefault(control["custom_id"], int(message["id"]))
        return shown

    async def _fill_in(self, controls: Controls, shown: simcord.InteractionResult, text: str) -> None:
        await until_answered(lambda: shown.acknowledged)
        if shown.modal:
            fields = controls_in(shown.modal["components"])
            await controls.submit(shown, {field["custom_id"]: text for field in fields})


def _button(view: View, action: str, detail: str = "") -> str:
    return TableAction(view.id, view.step, action, detail).custom_id

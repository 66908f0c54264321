"""People who play by themselves: each waits a moment, and then uses a control that it has been shown."""

import asyncio
import logging
import math
import random
from collections.abc import Callable, Hashable, Iterable

from bot.demo.controls import Controls, controls_in
from bot.demo.wishes import Answer, Wish
from bot.demo.world import Mistake, Person, World, until_answered

log = logging.getLogger(__name__)

LOOK_SECONDS = 0.2
THINKING_SECONDS = (0.4, 1.6)
RETRY_SECONDS = 3.0


class SelfPlay:
    def __init__(self, world: World, wishes: Callable[[Person], Iterable[Wish]]) -> None:
        self._world, self._wishes = world, wishes
        self._due: dict[tuple[Person, Hashable], float] = {}

    async def keep_playing(self, watched: Callable[[], object]) -> None:
        """Only while somebody watches, since every message and picture stays in memory."""
        while True:
            if watched():
                await self.play_round()
            await asyncio.sleep(LOOK_SECONDS)

    async def play_round(self) -> None:
        before, self._due = self._due, {}
        for person in list(self._world.people.values()):
            for wish in list(self._wishes(person)) if person.plays_by_itself else []:
                now = self._world.env.now().timestamp()
                wait = random.uniform(*THINKING_SECONDS) if wish.seconds is None else wish.seconds
                due = before.get((person, wish.key), now + wait)
                self._due[person, wish.key] = due if due > now else now + await self._attempt(person, wish)
            await asyncio.sleep(0)  # a visitor's click goes ahead of the next person

    async def _attempt(self, person: Person, wish: Wish) -> float:
        """The seconds until it is worth trying again."""
        try:
            answer = wish.answer if isinstance(wish.answer, Answer) else await wish.answer()
            await self._give(answer, person, wish.place_id)
        except Mistake:  # the message has yet to catch up with the table
            return 2 * LOOK_SECONDS
        except Exception:
            log.exception("%s could not move", person.member.name)
        return math.inf if wish.once else RETRY_SECONDS

    async def _give(self, answer: Answer, person: Person, place_id: int) -> None:
        if not answer.controls:
            return
        controls = Controls(self._world, person, self._world.place(person, place_id))
        pattern, message_id, custom_id = controls.find(answer.controls)
        person.playing_in = place_id
        if answer.picks and pattern == answer.controls[0]:
            await controls.pick(message_id, custom_id, answer.picks)
            return
        result = await controls.press(message_id, custom_id)
        if answer.typed:
            await until_answered(lambda: result.acknowledged)
            if result.modal:
                fields = controls_in(result.modal["components"])
                await controls.submit(result, {field["custom_id"]: answer.typed for field in fields})

"""Stands in for delivery: shows each table a moment after it changes, and retires it once it has closed."""

import asyncio
from contextlib import suppress

from bot.dealer.chores import Chore, Crew
from bot.game.errors import Refusal
from bot.game.moves import Move
from bot.store.errors import StoreError


class Channels:
    def __init__(self):
        self.delay = lambda: 0.1
        self.told = lambda live: None
        self.showing = lambda live, beat: None
        self.working = True
        self.crew = Crew()
        self._chores, self._scenes = {}, {}

    def changed(self, live):
        self.told(live)
        if live.retired:
            self._chores.pop(live.id, None)
        elif self.working:
            self._chores.setdefault(live.id, Chore(self.crew, lambda: self._show(live))).now()

    async def _show(self, live):
        view = live.view()
        if live.open and self._scenes.get(live.id) == view.scene and not live.awaits_showing:
            return
        await asyncio.sleep(self.delay())
        try:
            if view.phase == "closed":
                await live.retire()
                return
            if view.seal and not view.seal.lobby_id:
                with suppress(Refusal):  # it closed first
                    await live.move(Move("posted", amount=live.id + 1))
        except StoreError:
            live.unseen()
            if chore := self._chores.get(live.id):
                chore.within(1)
            return
        self._scenes[live.id] = view.scene
        self.showing(live, view.beat)
        live.shown(view.beat)

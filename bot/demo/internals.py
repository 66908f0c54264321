"""All that the demo needs of simcord and that its public API lacks. An upgrade can break only this."""

import asyncio
from collections.abc import Awaitable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, TypeVar, cast

import discord
import simcord
from simcord import _settlement, actors
from simcord.backend import serializers

T = TypeVar("T")
Actor = simcord.MemberActor | simcord.UserHandle


class LiveEnv(simcord.Env):
    """simcord stops its clock after each action, until the bot is idle. A page needs it to run on."""

    _hurried = _by_the_clock_alone = False

    @classmethod
    def made_from(cls, env: simcord.Env) -> "LiveEnv":
        """The same object, since its handles and its bot refer to it."""
        env.__class__ = cls
        return cast(LiveEnv, env)

    @contextmanager
    def timers_by_the_clock_alone(self) -> Iterator[None]:
        """Otherwise a timer also rings in real time, and an action waits for any that is due soon."""
        before, self._by_the_clock_alone = self._by_the_clock_alone, True
        try:
            yield
        finally:
            self._by_the_clock_alone = before

    def catch_up(self, timestamp: float) -> None:
        self.backend.advance_clock(max(0.0, timestamp - self.now().timestamp()))

    def tick(self, seconds: float) -> None:
        """Move the clock and ring the timers, however busy the bot is."""
        self.backend.advance_clock(seconds)
        _settlement._active_callbacks(self._settlement_state())  # forgets the cancelled ones
        _settlement._run_due_virtual_callbacks(self._settlement_state(), float("inf"))

    async def at_once(self, action: Awaitable[T]) -> T:
        """Do not wait for the bot's answer. The action then never yields, so no two can overlap."""
        await self.turn()
        self._hurried = True
        try:
            return await action
        finally:
            self._hurried = False

    async def turn(self) -> None:
        """Wait for the end of a script's action, which does yield."""
        while self._operation_task is not None:  # noqa: ASYNC110
            await asyncio.sleep(0.01)

    async def _settle_internal(self, **limits: Any) -> None:
        if not self._hurried:
            await super()._settle_internal(**limits)

    def _schedule_timer(self, *timer: Any) -> None:
        if not self._by_the_clock_alone:
            super()._schedule_timer(*timer)

    def name_the_bot(self, name: str) -> None:
        self.backend.bot_user.name = name

    def add_bot_to_guild(self, name: str) -> simcord.GuildHandle:
        """The public `create_guild` announces a server that the bot was in already."""

        def as_new(event: str, payload: Any) -> None:
            if event == "GUILD_CREATE":
                payload.pop("unavailable", None)

        self.backend.subscribers.insert(0, as_new)
        return self.create_guild(name)

    def use_locales(self, locales: Mapping[int, str]) -> None:
        def stamp(event: str, payload: Any) -> None:
            if event == "INTERACTION_CREATE":
                user = payload.get("member", payload)["user"]
                payload["locale"] = locales.get(int(user["id"]), payload["locale"])

        self.backend.subscribers.insert(0, stamp)  # ahead of the bot

    def newest_first(self, channel_id: int, viewer_id: int) -> Iterator[dict[str, Any]]:
        """Messages as Discord sends them. The public `history` copies the whole channel every time."""
        for message in reversed(self.backend.messages.get(channel_id, {}).values()):
            if message.visible_to(viewer_id):
                payload = serializers.message_payload(self.backend, message)
                pinged = [*message.ping_user_ids, *message.ping_role_ids]
                yield {**payload, "pinged": list(map(str, pinged))}

    def message(self, channel_id: int, message_id: int) -> simcord.ResponseMessage:
        return simcord.ResponseMessage(self, self.backend.get_message(channel_id, message_id))

    def file(self, path: str) -> bytes | None:
        return self.backend.cdn.get(f"https://cdn.simcord.invalid/attachments/{path}")

    async def click_as_drawn(
        self, actor: Actor, message: simcord.ResponseMessage, custom_id: str
    ) -> simcord.InteractionResult:
        """The public `click` refuses a button that was edited away a moment ago. Let the bot judge that."""
        data = {"custom_id": custom_id, "component_type": discord.ComponentType.button.value}
        return await actors._component_interaction(actor, actors._visible_message(actor, message), data)

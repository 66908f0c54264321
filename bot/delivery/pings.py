"""Mentioning a role, to call people to a game."""

import logging
import math
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress

import discord

from bot.delivery.limiter import Limiter, Urgency
from bot.delivery.parcel import nonce_for
from bot.delivery.replies import DISCORD_FAILURES
from bot.game.errors import Refusal
from bot.game.words import msg, msg_plural
from bot.store.errors import StoreError
from bot.store.meta import Meta

log = logging.getLogger(__name__)

MINUTES_BETWEEN = 10  # for each role
WAIT_SECONDS = 10  # the longest wait for room under Discord's global limit


def check_role(role: discord.Role) -> None:
    if role.is_default():
        raise Refusal(msg("I never ping everybody. Pick a role for `ping`, or leave it out."))
    if not role.mentionable:
        raise Refusal(
            msg(
                "{role} isn't a role that anybody may mention. "
                "Ask an admin to allow that in its settings, or leave out `ping`.",
                role=role.mention,
            )
        )


class Pings:
    def __init__(self, meta: Meta, limiter: Limiter, clock: Callable[[], float]) -> None:
        self._meta, self._limiter, self._clock = meta, limiter, clock

    @asynccontextmanager
    async def reserved(self, role: discord.Role) -> AsyncIterator[None]:
        """Goes round whatever the ping will announce. If that is refused, the role's turn is not used up."""
        check_role(role)
        # A digest, since it outlasts the erasing of the server's data.
        key, now = f"pinged-{nonce_for(role.id)}", int(self._clock())
        if free_at := await self._meta.take_turn(key, now, until=now + MINUTES_BETWEEN * 60):
            raise Refusal(
                msg_plural(
                    "I ping a role once in {every} minutes. "
                    "Leave out `ping`, or try again in {count} minute.",
                    "I ping a role once in {every} minutes. "
                    "Leave out `ping`, or try again in {count} minutes.",
                    math.ceil((free_at - now) / 60),
                    every=MINUTES_BETWEEN,
                )
            )
        try:
            yield
        except Exception:
            with suppress(StoreError):
                await self._meta.forget(key)
            raise

    async def send(self, channel: discord.abc.Messageable, role_id: int, text: str, occasion: int) -> bool:
        """Returns whether it was sent. `text` holds the mention, and `occasion` is the id of the game."""
        only = discord.AllowedMentions(everyone=False, users=False, roles=[discord.Object(role_id)])
        async with self._limiter.turn_within(Urgency.DEAL, WAIT_SECONDS) as granted:
            try:
                if granted:
                    await channel.send(text, allowed_mentions=only, nonce=nonce_for("ping", occasion))
            except DISCORD_FAILURES as error:
                log.warning("Could not ping a role for %s: %s", occasion, error)
                return False
        return granted

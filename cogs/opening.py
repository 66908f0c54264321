"""Opening a table in the channel, or in a new thread under it."""

import asyncio
import math
from contextlib import suppress
from typing import cast

import discord

from bot.config import Settings
from bot.dealer.dealer import TAKEN, Dealer
from bot.dealer.planner import Planner
from bot.dealer.stored import Plan
from bot.delivery import replies
from bot.delivery.courier import Courier
from bot.delivery.limiter import Limiter, Urgency
from bot.delivery.permissions import missing_permissions
from bot.game.errors import Refusal
from bot.game.words import laid_out, msg
from bot.ui.language import speaking, translate
from bot.ui.rules import title
from bot.ui.screen import Screen
from cogs.door import channel_of, guild_of

# Each opening costs several of the requests that all servers share.
OPENINGS_A_PERSON, OPENINGS_A_SERVER = 10, 30  # in a minute
THREAD_SECONDS = 10  # the longest wait for room under Discord's global limit

_NO_PICTURES = laid_out(
    "-# {note}", note=msg("I lack the Attach Files permission here, so showdowns will have no picture.")
)


class Opener:
    def __init__(
        self, dealer: Dealer, planner: Planner, courier: Courier, limiter: Limiter | None = None
    ) -> None:
        self._dealer, self._planner, self._courier = dealer, planner, courier
        self._limiter = limiter or Limiter(Settings().limits.requests_per_second)
        self._recent: list[tuple[float, int, int]] = []  # until when it counts, the person and the server

    async def open(self, interaction: discord.Interaction, plan: Plan, *, thread: bool = False) -> None:
        guild_id, channel_id, channel = guild_of(interaction), channel_of(interaction), interaction.channel
        parent = [channel.parent_id] if isinstance(channel, discord.Thread) else []
        await self._planner.check_allowed(guild_id, [channel_id, *parent], plan)
        if missing := missing_permissions(interaction, new_thread=thread):
            raise Refusal(missing)
        if not thread and self._dealer.in_channel(guild_id, channel_id):
            raise Refusal(TAKEN)
        if thread and not isinstance(channel, discord.TextChannel):
            raise Refusal(msg("A thread can only be opened from a text channel. Leave out `thread`."))
        host = interaction.user
        prepared = await self._dealer.prepare(
            guild_id, interaction.id, plan, host.id, host.display_name, host.name
        )
        # First, so that no thread is made for a table that a limit then refuses.
        with self._dealer.reserve(guild_id, prepared.table):
            self._count_opening(host.id, guild_id)
            async with self._courier.opening(interaction) as language:
                if thread:
                    with speaking(language):
                        channel_id = await self._new_thread(cast(discord.TextChannel, channel), plan)
                live = await self._dealer.open(guild_id, channel_id, prepared)
        if thread:  # a panel sent through this interaction would land outside the thread
            mention = f"<#{channel_id}>"
            await replies.answer(interaction, Screen(msg("Your table is open in {thread}.", thread=mention)))
        else:
            await self._courier.answer(
                interaction, live, "" if interaction.app_permissions.attach_files else _NO_PICTURES
            )

    def _count_opening(self, person: int, guild_id: int) -> None:
        now = asyncio.get_running_loop().time()
        self._recent = [opening for opening in self._recent if opening[0] > now]
        theirs = [until for until, who, _ in self._recent if who == person]
        here = [until for until, _, where in self._recent if where == guild_id]
        if len(theirs) >= OPENINGS_A_PERSON:
            raise Refusal(
                msg(
                    "One person may open {most} tables a minute. Try again in {seconds} s.",
                    most=OPENINGS_A_PERSON,
                    seconds=math.ceil(theirs[0] - now),
                )
            )
        if len(here) >= OPENINGS_A_SERVER:
            raise Refusal(
                msg(
                    "One server may open {most} tables a minute. Try again in {seconds} s.",
                    most=OPENINGS_A_SERVER,
                    seconds=math.ceil(here[0] - now),
                )
            )
        self._recent.append((now + 60, person, guild_id))

    async def _new_thread(self, channel: discord.TextChannel, plan: Plan) -> int:
        kind = discord.ChannelType.news_thread if channel.is_news() else discord.ChannelType.public_thread
        async with self._limiter.turn_within(Urgency.DEAL, THREAD_SECONDS) as turn:
            with suppress(*replies.DISCORD_FAILURES):
                if turn:
                    return (await channel.create_thread(name=translate(title(plan.rules)), type=kind)).id
        raise Refusal(
            msg("Discord wouldn't let me open a thread just now. Try again, or leave out `thread`.")
        )

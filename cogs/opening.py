"""Opening a table in the channel, or in a new thread under it."""

import asyncio
import math
from contextlib import nullcontext, suppress

import discord

from bot.config import Settings
from bot.dealer.dealer import TAKEN, Dealer
from bot.dealer.live import LiveTable
from bot.dealer.planner import Planner
from bot.dealer.stored import Plan
from bot.delivery import replies
from bot.delivery.courier import Courier
from bot.delivery.limiter import Limiter, Urgency
from bot.delivery.notices import warning
from bot.delivery.permissions import missing_permissions
from bot.delivery.pings import Pings
from bot.game.errors import Refusal
from bot.game.words import laid_out, msg
from bot.ui.buttons import buttons
from bot.ui.dealers_choice import table_title
from bot.ui.language import speaking, tr, translate
from bot.ui.screen import Screen
from bot.ui.table_list import invitation
from bot.ui.text import lines
from bot.ui.waiting_list import ANOTHER_TABLE
from cogs.door import RefusalWithButtons, channel_of, guild_of

# Each opening costs several of the requests that all servers share.
OPENINGS_A_PERSON, OPENINGS_A_SERVER = 10, 30  # in a minute
THREAD_SECONDS = 10  # the longest wait for room under Discord's global limit

_NO_PICTURES = laid_out(
    "-# {note}", note=msg("I lack the Attach Files permission here, so showdowns will have no picture.")
)
_NO_PING = warning(msg("The table is open, but I couldn't send the ping."))


def no_room(why: str, live: LiveTable) -> Refusal:
    """Offers another table like this one."""
    if live.tournament:
        return Refusal(why)
    text = laid_out("{why}\n-# {offer}", why=why, offer=ANOTHER_TABLE)
    return RefusalWithButtons(text, buttons(live.view(), "another"))


def _home_of_threads(interaction: discord.Interaction) -> discord.TextChannel:
    """From a thread, a new one is made beside it."""
    channel = interaction.channel
    home = channel.parent if isinstance(channel, discord.Thread) else channel
    if not isinstance(home, discord.TextChannel):
        raise Refusal(msg("A thread can only be opened from a text channel. Try `/guts start` in another."))
    return home


class Opener:
    def __init__(
        self,
        dealer: Dealer,
        planner: Planner,
        courier: Courier,
        limiter: Limiter | None = None,
        pings: Pings | None = None,
    ) -> None:
        self._dealer, self._planner, self._courier = dealer, planner, courier
        self._pings = pings
        self._limiter = limiter or Limiter(Settings().limits.requests_per_second)
        self._recent: list[tuple[float, int, int]] = []  # until when it counts, the person and the server

    async def open(
        self,
        interaction: discord.Interaction,
        plan: Plan,
        *,
        thread: bool = False,
        ping: discord.Role | None = None,
    ) -> None:
        live = await self._open(interaction, plan, thread=thread, ping=ping)
        notice = "" if ping is None or await self._ping(interaction, live, ping) else translate(_NO_PING)
        if thread:  # a panel sent through this interaction would land outside the thread
            mention = f"<#{live.channel_id}>"
            where = tr("Your table is open in {thread}.", thread=mention)
            await replies.answer(interaction, Screen(lines(where, notice)))
        else:
            pictures = "" if interaction.app_permissions.attach_files else translate(_NO_PICTURES)
            await self._courier.answer(interaction, live, lines(notice, pictures))

    async def open_beside(self, interaction: discord.Interaction, first: LiveTable) -> LiveTable:
        """With the same rules and stakes, in a new thread. The caller answers."""
        return await self._open(interaction, first.plan, thread=True, opened_from=first.id)

    async def _open(
        self,
        interaction: discord.Interaction,
        plan: Plan,
        *,
        thread: bool,
        ping: discord.Role | None = None,
        opened_from: int = 0,
    ) -> LiveTable:
        guild_id, channel_id, host = guild_of(interaction), channel_of(interaction), interaction.user
        await self._check_place(interaction, plan, thread=thread)
        if ping and (missing := missing_permissions(interaction)):
            raise Refusal(missing)
        prepared = await self._dealer.prepare(
            guild_id, interaction.id, plan, host.id, host.display_name, host.name
        )
        # First, so that no thread is made for a table that a limit then refuses.
        with self._dealer.reserve(guild_id, prepared.table):
            async with self._pings.reserved(ping) if ping and self._pings else nullcontext():
                self._count_opening(host.id, guild_id)
                async with self._courier.opening(interaction, opened_from) as language:
                    if thread:
                        with speaking(language):
                            channel_id = await self._new_thread(_home_of_threads(interaction), plan)
                    return await self._dealer.open(guild_id, channel_id, prepared)

    async def _check_place(self, interaction: discord.Interaction, plan: Plan, *, thread: bool) -> None:
        guild_id, channel_id, channel = guild_of(interaction), channel_of(interaction), interaction.channel
        places = [channel_id]
        if isinstance(channel, discord.Thread):
            places = [channel.parent_id] if thread else [channel_id, channel.parent_id]
        await self._planner.check_allowed(guild_id, places, plan)
        if missing := missing_permissions(interaction, new_thread=thread):
            raise Refusal(missing)
        if thread:
            _home_of_threads(interaction)
        elif here := self._dealer.in_channel(guild_id, channel_id):
            raise no_room(TAKEN, here)

    async def _ping(self, interaction: discord.Interaction, live: LiveTable, role: discord.Role) -> bool:
        """Where it was asked for, since a mention in the new thread would add the whole role to it."""
        with speaking(await self._courier.language_of(live)):
            text = invitation(live.view(), role.id, live.channel_id)
        channel = interaction.client.get_partial_messageable(channel_of(interaction))
        return self._pings is not None and await self._pings.send(channel, role.id, text, live.id)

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
                    return (await channel.create_thread(name=table_title(plan), type=kind)).id
        raise Refusal(
            msg(
                "Discord wouldn't let me open a thread just now. "
                "Try again, or use `/guts start` in a free channel."
            )
        )

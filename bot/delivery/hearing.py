"""Finds out whether clicks are reaching the bot. discord.py takes a minute to notice a silent gateway."""

import asyncio
import logging
from contextlib import suppress
from dataclasses import dataclass

import discord

log = logging.getLogger(__name__)

# Askers share a heartbeat for this long, which keeps within the gateway's 120 frames a minute.
FRESH_SECONDS = 1
ANSWER_SECONDS, POLL_SECONDS = 5, 0.05


@dataclass(frozen=True, slots=True)
class _Probe:
    sent_at: float
    answered: "asyncio.Task[bool]"


class Hearing:
    def __init__(self, client: discord.AutoShardedClient) -> None:
        self._client = client
        self._probes: dict[int, _Probe] = {}  # the latest, by shard
        self._silent: set[int] = set()

    async def server(self, guild_id: int) -> bool:
        """An unavailable server sends no clicks. One that the bot is not in must be allowed to time out."""
        guild = self._client.get_guild(guild_id)
        if guild and guild.unavailable:
            return False
        return await self.shard(shard_of(guild_id, self._client.shard_count or 1))

    async def shard(self, shard_id: int) -> bool:
        """Whether a heartbeat is answered. Clicks that were made before it arrive before its answer."""
        now, probe = asyncio.get_running_loop().time(), self._probes.get(shard_id)
        if probe is None or (probe.answered.done() and now >= probe.sent_at + FRESH_SECONDS):
            probe = self._probes[shard_id] = _Probe(now, asyncio.create_task(self._probe(shard_id)))
        return await asyncio.shield(probe.answered)

    async def _probe(self, shard_id: int) -> bool:
        shard = self._client.get_shard(shard_id)
        if shard is None or shard.is_closed():
            return False
        heard = await _answers_a_heartbeat(shard)
        if heard:
            self._silent.discard(shard_id)
        elif shard_id not in self._silent:
            self._silent.add(shard_id)
            log.warning("Shard %d has gone silent. Nobody is timed out until it is heard again.", shard_id)
        return heard


def shard_of(guild_id: int, count: int) -> int:
    return (guild_id >> 22) % count


async def _answers_a_heartbeat(shard: discord.ShardInfo) -> bool:
    socket = shard._parent.ws  # discord.py has no public way to send one
    if not isinstance(socket, discord.gateway.DiscordWebSocket):  # a simulated one cannot go silent
        return True
    if socket._keep_alive is None:
        return False
    before = shard.latency  # which each answer sets afresh
    with suppress(OSError, discord.ConnectionClosed):  # a timeout is an OSError
        async with asyncio.timeout(ANSWER_SECONDS):
            await socket.send_as_json(socket._keep_alive.beat())
            while shard.latency == before:  # noqa: ASYNC110
                await asyncio.sleep(POLL_SECONDS)
            return shard._parent.ws is socket and not shard.is_closed()
    return False

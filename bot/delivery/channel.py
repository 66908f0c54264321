"""Sends and edits in one channel, without the files if Discord will not take them."""

from collections.abc import Awaitable, Callable, Iterable
from dataclasses import replace

import discord

from bot.delivery.limiter import ChannelPace, Urgency
from bot.delivery.parcel import pack
from bot.delivery.post import Post
from bot.ui.screen import Screen


class Channel:
    def __init__(self, post: Post, guild_id: int, channel_id: int) -> None:
        self.pace = ChannelPace()
        self._limiter = post.limiter
        self._channel = post.client.get_partial_messageable(channel_id, guild_id=guild_id)
        self._takes_files = True

    def link(self, message_id: int) -> str:
        return self._channel.get_partial_message(message_id).jump_url

    async def send(self, screen: Screen, urgency: Urgency, nonce: str) -> int:
        async def request(screen: Screen) -> discord.Message:
            parcel = await pack(screen)  # first, or turns would be taken early and used in a bunch
            async with self._limiter.turn(urgency):
                self.pace.note(edit=False)
                return await self._channel.send(**parcel.sent, nonce=nonce, silent=True)

        return (await self._with_files_if_allowed(request, screen)).id

    async def mention(self, text: str, people: Iterable[int], nonce: str) -> None:
        """In plain text, which is all that a push notification shows. It pings only those people."""
        only = discord.AllowedMentions(everyone=False, roles=False, users=list(map(discord.Object, people)))
        async with self._limiter.turn(Urgency.DEAL):
            self.pace.note(edit=False)
            await self._channel.send(text, allowed_mentions=only, nonce=nonce)

    async def delete(self, message_id: int) -> None:
        """The caller takes the turn."""
        await self._channel.get_partial_message(message_id).delete()

    async def edit(self, message_id: int, screen: Screen) -> None:
        """The caller takes the turn, so that it can draw the newest state once it has one."""

        async def request(screen: Screen) -> discord.Message:
            parcel = await pack(screen)
            self.pace.note(edit=True)
            return await self._channel.get_partial_message(message_id).edit(**parcel.edited)

        await self._with_files_if_allowed(request, screen)

    async def _with_files_if_allowed(
        self, request: Callable[[Screen], Awaitable[discord.Message]], screen: Screen
    ) -> discord.Message:
        bare = replace(screen, picture=None, document=None)
        if not self._takes_files or screen == bare:
            return await request(bare)
        try:
            return await request(screen)
        except discord.HTTPException as error:
            if error.status not in (400, 403, 413):
                raise
            message = await request(bare)
            self._takes_files = error.status != 403  # refusals count toward a ban
            return message

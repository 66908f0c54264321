"""The least that a bot can do for a click: commit one row, as durably as the bank does, and answer."""

import asyncio
import os

import aiosqlite
import discord


async def main() -> None:
    client = discord.AutoShardedClient(intents=discord.Intents(guilds=True), max_messages=None)
    async with aiosqlite.connect("floor.db", isolation_level=None) as database, client:
        await database.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;"
            "CREATE TABLE clicks (user_id INTEGER PRIMARY KEY, click INTEGER)"
        )

        @client.event
        async def on_interaction(interaction: discord.Interaction) -> None:
            await database.execute("REPLACE INTO clicks VALUES (?, ?)", (interaction.user.id, interaction.id))
            await interaction.response.edit_message(content="Recorded.")

        await client.start(os.environ["GUTS_TOKEN"])


if __name__ == "__main__":
    asyncio.run(main())

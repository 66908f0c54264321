"""The permissions that the bot needs, by the names that Discord's settings give them."""

import discord

from bot.ui.text import listed

PERMISSIONS = {
    "view_channel": "View Channel",
    "send_messages": "Send Messages",
    "send_messages_in_threads": "Send Messages in Threads",
    "create_public_threads": "Create Public Threads",
    "attach_files": "Attach Files",
}
REFUSED = (
    "⚠️ I can't post in this channel, so the table waits. Ask an admin to let me view it and send messages."
)


def missing_permissions(interaction: discord.Interaction, *, new_thread: bool = False) -> str:
    """A sentence that names what the bot lacks to deal here, or nothing."""
    in_thread = new_thread or isinstance(interaction.channel, discord.Thread)
    needed = ["view_channel", "send_messages_in_threads" if in_thread else "send_messages"]
    needed += ["create_public_threads"] * new_thread
    allowed = interaction.app_permissions
    missing = [f"**{PERMISSIONS[name]}**" for name in needed if not getattr(allowed, name)]
    return (
        f"I can't deal here without {listed(missing)}. Ask an admin to allow me that in this channel."
        if missing
        else ""
    )

"""The permissions that the bot needs, by the names that Discord's settings give them."""

from dataclasses import replace

import discord

from bot.delivery.notices import warning
from bot.game.words import Listed, laid_out, msg, msg_as
from bot.ui.screen import Screen

PERMISSIONS = {
    "view_channel": msg_as("permission", "View Channel"),
    "send_messages": msg_as("permission", "Send Messages"),
    "send_messages_in_threads": msg_as("permission", "Send Messages in Threads"),
    "create_public_threads": msg_as("permission", "Create Public Threads"),
    "attach_files": msg_as("permission", "Attach Files"),
}
REFUSED = warning(
    msg("I can't post in this channel, so the table waits. Ask an admin to let me view it and send messages.")
)


def as_allowed(interaction: discord.Interaction, screen: Screen) -> Screen:
    """Without its picture where the bot may not attach one. The text says everything."""
    return screen if interaction.app_permissions.attach_files else replace(screen, picture=None)


def missing_permissions(
    interaction: discord.Interaction, *, new_thread: bool = False, also_here: bool = False
) -> str:
    """A sentence that names what the bot lacks to deal here, or nothing.

    With a `new_thread`, it need not post in the channel itself unless `also_here`.
    """
    in_thread = new_thread or isinstance(interaction.channel, discord.Thread)
    needed = ["view_channel", "send_messages_in_threads" if in_thread else "send_messages"]
    if new_thread:
        needed += ["create_public_threads", "send_messages"] if also_here else ["create_public_threads"]
    allowed = interaction.app_permissions
    missing = [
        laid_out("**{name}**", name=PERMISSIONS[name]) for name in needed if not getattr(allowed, name)
    ]
    if not missing:
        return ""
    return msg(
        "I can't deal here without {permissions}. Ask an admin to allow me that in this channel.",
        permissions=Listed(tuple(missing)),
    )

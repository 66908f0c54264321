"""Which roles may be a prize. Winning at cards must never make anybody a moderator."""

import discord

from bot.game.words import Message, msg

_MODERATING = discord.Permissions.elevated() | discord.Permissions(
    manage_events=True,
    manage_nicknames=True,
    mention_everyone=True,
    pin_messages=True,
    mute_members=True,
    deafen_members=True,
    move_members=True,
    view_audit_log=True,
    view_guild_insights=True,
)


def why_not_a_prize(role: discord.Role, admin: discord.Member) -> Message | None:
    """None if this admin may make it the champion's role."""
    return _why_unfit(role) or _why_not_by_hand(role, admin) or _why_out_of_reach(role)


def why_bot_cannot_give(guild: discord.Guild, role_id: int) -> Message | None:
    """A role can change after it was chosen."""
    if (role := guild.get_role(role_id)) is None:
        return msg("The champion's role has been deleted. Pick another with `champion_role`.")
    return _why_unfit(role) or _why_out_of_reach(role)


def _why_unfit(role: discord.Role) -> Message | None:
    if role.is_default() or role.managed:
        return msg("The champion's role cannot be everybody's, or one that Discord or an app manages.")
    # A new role starts with the permissions that everybody has, and those give a champion nothing.
    grants = [role.permissions & ~role.guild.default_role.permissions]
    grants += [channel.overwrites_for(role).pair()[0] for channel in role.guild.channels]
    if any((granted & _MODERATING).value for granted in grants):
        return msg(
            "{role} has moderating powers, in the server or in a channel, so it cannot be won. "
            "Use a role with no permissions of its own.",
            role=role.mention,
        )
    return None


def _why_not_by_hand(role: discord.Role, admin: discord.Member) -> Message | None:
    if admin.id == role.guild.owner_id or (admin.guild_permissions.manage_roles and admin.top_role > role):
        return None
    return msg(
        "You could not give {role} by hand. That takes **Manage Roles** and a role above it.",
        role=role.mention,
    )


def _why_out_of_reach(role: discord.Role) -> Message | None:
    me = role.guild.me
    if not me.guild_permissions.manage_roles:
        return msg(
            "I need the **Manage Roles** permission to give {role}. Turn it on for my role.",
            role=role.mention,
        )
    if me.top_role <= role:
        return msg(
            "I can give only roles that are below mine. Move mine above {role} in the server's settings.",
            role=role.mention,
        )
    return None

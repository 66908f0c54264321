"""Finding the tables and tournaments that somebody may be told of."""

import discord

from bot.dealer.dealer import Dealer
from bot.dealer.live import LiveTable
from bot.dealer.live_tournament import LiveTournament
from bot.dealer.tournaments import Tournaments
from bot.delivery.courier import Courier
from bot.delivery.tournament.courier import TournamentCourier
from bot.ui.table_list import Listing
from bot.ui.tournament.answers import listed
from cogs.door import guild_of


def listings(interaction: discord.Interaction, dealer: Dealer, courier: Courier) -> list[Listing]:
    return [
        Listing(live.view(), live.channel_id, courier.link(live))
        for live in dealer.tables(guild_of(interaction))
        if not live.tournament and _may_know_of(interaction, live)
    ]


def visible_tournaments(interaction: discord.Interaction, tournaments: Tournaments) -> list[LiveTournament]:
    """The unfinished ones, soonest first."""
    seen = (
        live
        for live in tournaments.unfinished(guild_of(interaction))
        if can_see(interaction, live.channel_id)
    )
    return sorted(seen, key=lambda live: (live.state.phase != "playing", live.state.starts_at or 0))


class TournamentFinder:
    def __init__(self, tournaments: Tournaments, courier: TournamentCourier) -> None:
        self._tournaments, self._courier = tournaments, courier

    def entries(self, interaction: discord.Interaction) -> list[str]:
        return [
            listed(live.state, live.channel_id, self._courier.link(live.id))
            for live in visible_tournaments(interaction, self._tournaments)
        ]


def _may_know_of(interaction: discord.Interaction, live: LiveTable) -> bool:
    return can_see(interaction, live.channel_id, belongs=interaction.user.id in live.view().names)


def can_see(interaction: discord.Interaction, channel_id: int, *, belongs: bool = False) -> bool:
    """The bot is not told who is in a private thread, so `belongs` says if the asker has played there."""
    if channel_id == interaction.channel_id:
        return True
    asker = interaction.user
    channel = interaction.guild.get_channel_or_thread(channel_id) if interaction.guild else None
    private = isinstance(channel, discord.Thread) and channel.is_private()
    if isinstance(channel, discord.Thread):
        channel = channel.parent
    if channel is None or not isinstance(asker, discord.Member):
        return False
    may = channel.permissions_for(asker)
    return may.view_channel and (not private or belongs or may.manage_threads)

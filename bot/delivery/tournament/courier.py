"""Listens to the tournaments, and keeps an `Announcer` for each."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, nullcontext

import discord

from bot.dealer.dealer import Dealer
from bot.dealer.live_tournament import LiveTournament
from bot.delivery.champions import Champions
from bot.delivery.pings import Pings
from bot.delivery.post import Post
from bot.delivery.readers import asker_language
from bot.delivery.tournament.announcer import Announcer
from bot.game.tournament.places import Standing
from bot.game.tournament.state import sequel_id


class TournamentCourier:
    def __init__(self, post: Post, dealer: Dealer, pings: Pings, champions: Champions) -> None:
        self._post, self._dealer, self._pings, self._champions = post, dealer, pings, champions
        self._announcers: dict[int, Announcer] = {}
        self._creators: dict[int, str] = {}  # their languages, by tournament

    def tournament_changed(self, live: LiveTournament) -> None:
        if live.retired:
            self._announcers.pop(live.id, None)
        else:
            self.take_up(live).refresh()

    def take_up(self, live: LiveTournament) -> Announcer:
        """It shows nothing until the tournament changes or is resumed."""
        if live.id not in self._announcers:
            announcer = Announcer(self._post, self._dealer, live, self._pings, self._champions)
            notes = announcer.notes  # which are saved with its first message
            if live.id in self._creators:
                notes.opened_in, notes.ping_reserved = self._creators[live.id], True
            for earlier_id, earlier in self._announcers.items():
                if sequel_id(earlier_id) == live.id:
                    notes.opened_in = earlier.notes.opened_in
            self._announcers[live.id] = announcer
        return self._announcers[live.id]

    @asynccontextmanager
    async def creating(
        self, interaction: discord.Interaction, ping: discord.Role | None
    ) -> AsyncIterator[None]:
        """Goes round the creation of the tournament with this interaction's id."""
        self._creators[interaction.id] = await asker_language(self._post.bank, interaction)
        try:
            async with self._pings.reserved(ping) if ping else nullcontext():
                yield
        finally:
            del self._creators[interaction.id]

    def link(self, tournament_id: int) -> str | None:
        announcer = self._announcers.get(tournament_id)
        return announcer.message.link if announcer else None

    def opened_in(self, tournament_id: int) -> str | None:
        announcer = self._announcers.get(tournament_id)
        return announcer.notes.opened_in if announcer else None

    def standings(self, tournament_id: int) -> Sequence[Standing]:
        announcer = self._announcers.get(tournament_id)
        return announcer.live.standings() if announcer else ()

"""What a tournament says once in its channel: the ping, the reminder, and each knock-out's place."""

from contextlib import suppress

from bot.dealer.live_tournament import LiveTournament
from bot.delivery.channel import Channel
from bot.delivery.limiter import Urgency
from bot.delivery.parcel import nonce_for
from bot.delivery.pings import Pings
from bot.delivery.post import Post
from bot.delivery.tournament.notes import KeptNotes
from bot.game.errors import Refusal
from bot.ui.tournament import calls, standings


class Notices:
    """Each is sent under a nonce and then noted, so a kill between the two does not repeat it."""

    def __init__(
        self, post: Post, live: LiveTournament, kept: KeptNotes, channel: Channel, pings: Pings
    ) -> None:
        self._post, self._live, self._kept, self._channel, self._pings = post, live, kept, channel, pings
        self._notes = kept.notes

    async def ping(self, link: str) -> None:
        live, notes, client = self._live, self._notes, self._post.client
        role_id = live.state.terms.ping
        if role_id is None or notes.pinged or live.state.phase != "sign-up":
            return
        if notes.ping_reserved or await self._reserve(role_id):
            text = calls.invitation(live.state, link)
            await self._pings.send(client.get_partial_messageable(live.channel_id), role_id, text, live.id)
        notes.pinged = True
        await self._kept.save()

    async def _reserve(self, role_id: int) -> bool:
        """For a later week, when the role may have gone, changed or just been pinged."""
        guild = self._post.client.get_guild(self._live.guild_id)
        if role := guild and guild.get_role(role_id):
            with suppress(Refusal):
                async with self._pings.reserved(role):
                    return True
        return False

    async def remind(self, link: str) -> None:
        live, notes = self._live, self._notes
        while live.state.reminded and live.state.phase == "sign-up" and not notes.reminder_sent:
            due = [one.player for one in live.state.entrants if one.player not in notes.reminded]
            if players := due[: calls.MOST_MENTIONED]:
                nonce = nonce_for(live.id, "reminder", len(notes.reminded))
                await self._channel.mention(calls.reminder(live.state, players, link), players, nonce)
            notes.reminder_sent = players == due
            # Forgotten once it is done, since they may withdraw and delete their accounts.
            notes.reminded = set() if notes.reminder_sent else {*notes.reminded, *players}
            await self._kept.save()

    async def place_knock_outs(self) -> None:
        """Those on the podium's own page are told there."""
        live, notes = self._live, self._notes
        placed = live.standings()[standings.PAGE if live.state.has_places else 0 :]
        due = [
            one for one in placed if one.entrant.out and one.final and one.entrant.player not in notes.placed
        ]
        for start in range(0, len(due), standings.PAGE):
            page = due[start : start + standings.PAGE]
            nonce = nonce_for(live.id, "out", len(notes.placed))
            await self._channel.send(standings.knock_outs_screen(live.state, page), Urgency.DM, nonce)
            notes.placed.update(one.entrant.player for one in page)
            await self._kept.save()

"""A tournament's message in its channel: the sign-up, then each round's standings, then the end."""

import math
from collections.abc import Callable

from bot.dealer.live_tournament import LiveTournament
from bot.delivery.channel import Channel
from bot.delivery.limiter import Urgency
from bot.delivery.next_action import OLDEST_SECONDS
from bot.delivery.parcel import nonce_for
from bot.delivery.post import Post
from bot.delivery.replies import DISCORD_FAILURES
from bot.delivery.retries import UNKNOWN_MESSAGE, Failure
from bot.delivery.tournament.notes import KeptNotes
from bot.game.tournament.state import Tournament
from bot.ui.screen import Screen
from bot.ui.tournament import sign_up, standings

SIGN_UP_GAP_SECONDS, STANDINGS_GAP_SECONDS = 2, 5  # between edits
# Discord rations edits to a message over an hour old. A sign-up may be weeks old, and people link to it.
OLD_SIGN_UP_GAP_SECONDS = 30


def scene_of(tournament: Tournament) -> str:
    return f"round {tournament.round}" if tournament.phase == "playing" else tournament.phase


class TournamentMessage:
    def __init__(
        self,
        post: Post,
        live: LiveTournament,
        kept: KeptNotes,
        channel: Channel,
        no_threads: Callable[[], bool],
    ) -> None:
        self._post, self._live, self._kept, self._channel = post, live, kept, channel
        self._notes, self._no_threads = kept.notes, no_threads
        self._shown: Screen | None = None
        self._written_at, self._lost, self._dead_nonces = -math.inf, False, 0

    @property
    def link(self) -> str | None:
        return self._channel.link(self._notes.message_id) if self._notes.message_id else None

    @property
    def is_behind(self) -> bool:
        """Whether it needs a new message, and not only an edit."""
        return self._lost or self._notes.scene != scene_of(self._live.state)

    @property
    def _is_old(self) -> bool:
        return self._post.clock() - self._notes.posted_at >= OLDEST_SECONDS

    def _draw(self) -> Screen:
        state = self._live.state
        if state.phase == "sign-up":
            return sign_up.sign_up_screen(state)
        rows = standings.rows_of(state, self._live.standings())
        if state.phase == "playing":
            return standings.live_screen(state, rows, no_threads=self._no_threads())
        if state.has_places:
            return standings.podium_screen(state, rows)
        return sign_up.cancelled_screen(state, no_threads=self._notes.no_threads)

    async def post(self) -> None:
        notes, state, screen = self._notes, self._live.state, self._draw()
        scene = scene_of(state)
        nonce = nonce_for(state.id, scene, notes.message_id, self._dead_nonces)
        try:
            message_id = await self._channel.send(screen, Urgency.DEAL, nonce)
        except DISCORD_FAILURES as error:
            if Failure.of(error).code == UNKNOWN_MESSAGE:  # an earlier try landed, and was deleted
                self._dead_nonces += 1
            raise
        if notes.message_id:
            notes.to_shrink.append((notes.message_id, "" if scene == notes.scene else notes.line))
        notes.scene, notes.message_id, notes.posted_at = scene, message_id, self._post.clock()
        notes.line = sign_up.closed_line(state) if state.phase == "sign-up" else ""
        self._shown, self._written_at, self._lost = screen, notes.posted_at, False
        await self._kept.save()

    def seconds_to_next_edit(self) -> float:
        if self._live.state.phase == "playing":
            gap = STANDINGS_GAP_SECONDS
        else:
            gap = OLD_SIGN_UP_GAP_SECONDS if self._is_old else SIGN_UP_GAP_SECONDS
        return max(self._written_at + gap - self._post.clock(), self._channel.pace.seconds_to_next_edit())

    async def edit(self) -> None:
        """If it has anything new to say. One that cannot be edited is left behind, to be posted again."""
        if self._draw() == self._shown:
            return
        if self._is_old and self._live.state.phase == "playing":
            self._lost = True
            return
        async with self._post.limiter.turn(Urgency.DM):
            if self.is_behind:
                return
            screen, self._written_at = self._draw(), self._post.clock()
            try:
                await self._channel.edit(self._notes.message_id, screen)
            except DISCORD_FAILURES as error:
                if Failure.of(error).is_passing:
                    raise
                self._lost = True
            else:
                self._shown = screen

    async def tidy(self) -> None:
        """The sign-up shrinks to a line, since people link to it. Standings that are out of date go."""
        while self._notes.to_shrink:
            message_id, line = self._notes.to_shrink[0]
            try:
                async with self._post.limiter.turn(Urgency.DM):
                    await (
                        self._channel.edit(message_id, Screen(line))
                        if line
                        else self._channel.delete(message_id)
                    )
            except DISCORD_FAILURES as error:
                if Failure.of(error).is_passing:
                    raise
            del self._notes.to_shrink[0]
            await self._kept.save()

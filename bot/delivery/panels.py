"""One player's private panel at one table, kept up to date through their latest interaction."""

import logging
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial

import discord

from bot import workers
from bot.dealer.chores import Chore
from bot.dealer.live import LiveTable
from bot.delivery import follow_ups, replies
from bot.delivery.notes import Notes
from bot.delivery.panel_message import TOKEN_SECONDS, PanelMessage
from bot.delivery.post import Post
from bot.delivery.readers import asker_language, player_language
from bot.game.tournament.places import Standing
from bot.game.view import View
from bot.strategy.coach import advise, review
from bot.ui import old_panels, panel, waiting_list
from bot.ui.language import speaking, translate
from bot.ui.screen import Screen

log = logging.getLogger(__name__)

MOST_KEPT = 10  # earlier panels, to shrink when they go out of date
ANSWER_WAIT_SECONDS = 1.2  # for the table's message, so that the answer comes under it
SLOW_FOLLOW_UP_SECONDS = 1.5  # then the panel is edited where it is
SIGN_OFF_SECONDS = TOKEN_SECONDS - 30
RETRY_SECONDS, MOST_RETRIES = 2, 3


@dataclass(frozen=True, slots=True)
class _Asked:
    """What the player's last click added to the panel, which stays for that beat."""

    notice: str = ""
    taking: bool = False
    beat: int = 0


class Panel:
    def __init__(
        self,
        post: Post,
        live: LiveTable,
        player: int,
        notes: Notes,
        on_trouble: Callable[[], None] = lambda: None,
    ) -> None:
        self._post, self._live, self._player, self._notes = post, live, player, notes
        self._on_trouble = on_trouble
        self._sent: list[PanelMessage] = []  # the one in use is last
        self._unconfirmed: PanelMessage | None = None  # a follow-up that may have landed all the same
        self._waiting: list[tuple[discord.Interaction, _Asked]] = []
        self._asked = _Asked()
        self._notice, self._notice_scene = "", 0  # the scene that it was delivered in, once it has been
        self._writers = self._failed_edits = 0
        self._in_doubt = self._put_off = self._moving = self._reviewed = False
        self._chore = Chore(post.crew, partial(self._in_their_language, self._catch_up))
        self._answers = Chore(post.crew, self._answer_those_waiting)
        self._slow_follow_up = Chore(post.crew, self._stop_waiting_for_follow_up)
        self._sign_off = Chore(post.crew, partial(self._in_their_language, self._sign_off_before_expiry))

    @property
    def can_be_reached(self) -> bool:
        return bool(self._sent) and self._sent[-1].is_editable(self._post.clock())

    @property
    def is_under_table(self) -> bool:
        return bool(self._sent) and self._sent[-1].id > self._notes.message_id

    @property
    def is_owed_an_answer(self) -> bool:
        return bool(self._waiting)

    @property
    def is_in_view(self) -> bool:
        """Or is about to be."""
        if self._moving or self._waiting:
            return True
        return self.can_be_reached and self.is_under_table and not self._failed_edits

    @property
    def shows_old_cards(self) -> bool:
        """Right under the table's own In and Out, where they could be taken for this hand's."""
        candidates = filter(None, [*self._sent[-1:], self._unconfirmed])
        return any(
            old_panels.has_other_cards(sent.view, self._live.view(self._player))
            for sent in candidates
            if sent.view and sent.id > self._notes.message_id
        )

    @property
    def is_losing_old_cards(self) -> bool:
        return self.can_be_reached and not self._failed_edits and self.shows_old_cards

    def assume_left_by_restart(self) -> None:
        """They may have a panel that the last process sent, and that nothing can edit now."""
        view = self._live.view(self._player)
        self._sent = [PanelMessage(self._notes.message_id + 1, None, 0, view, None)]

    def refresh(self) -> None:
        self._chore.now()

    def tell(self, notice: str) -> None:
        """Put a line on the panel, for the rest of the scene in which it gets there."""
        self._notice, self._notice_scene, self._in_doubt = notice, 0, True
        self.refresh()

    def played_elsewhere(self) -> None:
        self._asked = _Asked()
        self.refresh()

    def move(self) -> None:
        """Down to the foot of the channel, with a follow-up that the budget has allowed."""
        self._moving = True
        self._slow_follow_up.within(SLOW_FOLLOW_UP_SECONDS)
        self._post.crew.start(self._in_their_language(partial(self._follow_up, self._sent[-1])))

    async def answer(
        self,
        interaction: discord.Interaction,
        notice: str = "",
        *,
        taking: bool = False,
        table_is_moving: bool = False,
    ) -> None:
        asked, clicked = _Asked(notice, taking, self._live.beat), interaction.message
        private = replies.is_on_private_message(interaction)
        # A message can be clicked before Discord has told the bot that it is up.
        if clicked and not private and clicked.id > self._notes.message_id:
            table_is_moving = False
        if table_is_moving and not private:
            self._waiting.append((interaction, asked))
            self._answers.within(ANSWER_WAIT_SECONDS)
        else:
            with speaking(await asker_language(self._post.bank, interaction)):
                await self._answer(interaction, asked, table_is_moving=table_is_moving)

    def answer_waiting(self) -> None:
        if self._waiting:
            self._answers.now()

    async def _in_their_language(self, work: Callable[[], Awaitable[None]]) -> None:
        with speaking(await player_language(self._post.bank, self._live, self._notes, self._player)):
            await work()

    async def _answer_those_waiting(self) -> None:
        while self._waiting:
            interaction, asked = self._waiting[0]
            try:
                with speaking(await asker_language(self._post.bank, interaction)):
                    await self._answer_late(interaction, asked)
            finally:
                del self._waiting[0]
        self._on_trouble()  # the table's message may have come after all, or the answer not at all

    async def _answer_late(self, interaction: discord.Interaction, asked: _Asked) -> None:
        try:
            await self._answer(interaction, asked)
        except replies.DISCORD_FAILURES as error:
            log.warning("Could not answer an interaction: %s", error)
        except Exception:  # the handler that would have apologised has returned
            log.exception("Table %s could not draw a panel", self._live.id)
            with suppress(*replies.DISCORD_FAILURES):
                await replies.answer(interaction, old_panels.NOT_DRAWN)

    async def _answer(
        self, interaction: discord.Interaction, asked: _Asked, *, table_is_moving: bool = False
    ) -> None:
        clicked = interaction.message if replies.is_on_private_message(interaction) else None
        in_hand = self._live.view().phase == "hand"
        if clicked and not table_is_moving and self._notes.reusable and clicked.id < self._notes.message_id:
            clicked = None  # it was left above the table, and an answer can come under it for nothing
        with self._writing():
            at, token, beat = self._post.clock(), replies.token_of(interaction), self._live.beat
            self._asked = asked
            view, screen, told = await self._draw(asked)
            if clicked and in_hand and table_is_moving and view.holding:
                # The cards come on a panel under the hand's message.
                screen, told = panel.dealing(translate(asked.notice)), ""
            try:
                if clicked:
                    await replies.update(interaction, screen)
                    sent = PanelMessage(clicked.id, token, at, view, screen)
                    self._sent = [old for old in self._sent if old.id != clicked.id and old.id_is_known]
                else:
                    known = await replies.answer(interaction, screen)
                    sent = PanelMessage(known or token.id, token, at, view, screen, id_is_known=bool(known))
            except replies.DISCORD_FAILURES:
                self._in_doubt = True  # the move stands, so say so on the panel that they have
                raise
            self._sent, self._failed_edits = [*self._sent[-MOST_KEPT:], sent], 0
            self._unconfirmed = None
            self._delivered(view, told)
        self._sign_off.within(SIGN_OFF_SECONDS)
        if table_is_moving or beat != self._live.beat or len(self._sent) > 1 or view.seat is None:
            self.refresh()

    @contextmanager
    def _writing(self) -> Iterator[None]:
        """Writes that overlap can land in any order, so the panel is drawn once more after them."""
        self._in_doubt |= self._writers > 0
        self._writers += 1
        try:
            yield
        finally:
            self._writers -= 1
            if (self._in_doubt or self._put_off) and not self._writers:
                self._put_off = False
                self.refresh()

    async def _draw(self, asked: _Asked | None = None) -> tuple[View, Screen, str]:
        """Also returns the line from `tell`, if the screen carries it."""
        live, view = self._live, self._live.view(self._player)
        asked = asked or (self._asked if self._asked.beat == view.beat else _Asked())
        told = self._notice if not asked.notice and self._notice_scene in (0, view.scene) else ""
        notice = translate(asked.notice or told)
        if view.waiter and live.open:
            return view, waiting_list.place_in_line(view, notice), told
        if view.seat is None:
            net = sum(guest.net for guest in view.guests if guest.player == self._player)
            notes = review(live.notebook, self._player, net) if view.coach else None
            return view, panel.farewell(view, notice, notes, self._standings()), told
        if not live.open:  # closed by the ledger, so the seats say nothing true
            return view, old_panels.REFUNDED, ""
        advice = await workers.practice.run(live.guild_id, advise, view) if view.coach else None
        return view, panel.panel(view, notice, advice, taking=asked.taking), told

    def _standings(self) -> Sequence[Standing]:
        here, tournaments = self._live.tournament, self._post.tournaments
        return tournaments.standings(here.id) if here and tournaments else ()

    def _delivered(self, view: View, told: str) -> None:
        if told and told is self._notice and not self._notice_scene:
            self._notice_scene = view.scene

    async def _catch_up(self) -> None:
        await self._post.give_way()
        live = self._live
        if self._writers:
            self._put_off = True
            return
        if not self._sent or self._moving or self._waiting:
            return
        if live.open and self._notes.scene != live.scene and not (self._in_doubt or self.shows_old_cards):
            return  # it follows the table's message
        sent = self._sent[-1]
        if self._in_doubt:
            sent.screen, self._in_doubt = None, False
        with self._writing():
            view, screen, told = await self._draw()
            if self._ends_with_a_review(sent, view):
                self.move()
                return
            await self._update(sent, view, screen, told)
            await self._shrink_older(sent, view)
        if view.seat is None:
            self._sign_off.cancel()

    def _ends_with_a_review(self, sent: PanelMessage, view: View) -> bool:
        """Which is worth moving under the summary, once."""
        if view.phase != "closed" or sent.view is None or self._reviewed or not self.can_be_reached:
            return False
        self._reviewed = True
        return panel.needs_new_message(sent.view, view) and self._post.may_follow_up(self._live.guild_id)

    async def _update(self, sent: PanelMessage, view: View, screen: Screen, told: str) -> None:
        if await sent.edit(view, screen, self._post.clock()):
            self._failed_edits = 0
            self._delivered(view, told)
            return
        self._failed_edits += 1
        if self.can_be_reached and self._failed_edits <= MOST_RETRIES:
            self._chore.within(RETRY_SECONDS)
        self._on_trouble()

    async def _shrink_older(self, in_use: PanelMessage, view: View) -> None:
        for older in [other for other in self._sent if other is not in_use]:
            if older is self._sent[-1] or older not in self._sent:  # an answer has come meanwhile
                continue
            above = older.id < self._notes.message_id
            if older.view is None or above or old_panels.is_outdated(older.view, view):
                self._sent.remove(older)
                if older.view and (older.view.seat or older.view.waiter):
                    await older.edit(None, panel.shrunk(older.view, older.screen), self._post.clock())

    async def _follow_up(self, last: PanelMessage) -> None:
        budget = self._post.panel_budget
        try:
            await self._post.give_way()
            view, screen, told = await self._draw()
            if last.token and not budget.backing_off:
                self._unconfirmed = PanelMessage(self._notes.message_id + 1, None, 0, view, None)
                message_id = await follow_ups.send(last.token, screen)
                self._unconfirmed = None
                self._take_up(PanelMessage(message_id, last.token, last.at, view, screen, follow_up=True))
                self._delivered(view, told)
        except discord.RateLimited as error:
            self._unconfirmed = None
            budget.back_off(error.retry_after)
        except replies.DISCORD_FAILURES as error:
            log.info("Table %s could not send a panel: %s", self._live.id, error)
            if getattr(error, "status", 0) == 429:
                budget.back_off(0)
        finally:
            self._slow_follow_up.cancel()
            await self._stop_waiting_for_follow_up()

    def _take_up(self, new: PanelMessage) -> None:
        """It may have been clicked already, or overtaken by an answer."""
        if all(other.id != new.id for other in self._sent):
            overtaken = self._sent[-1].id > new.id
            self._sent.insert(len(self._sent) - overtaken, new)

    async def _stop_waiting_for_follow_up(self) -> None:
        self._moving = False
        self.refresh()
        if not self.is_in_view:
            self._on_trouble()

    async def _sign_off_before_expiry(self) -> None:
        """A token's last use is to take the cards off its panel, since they would stay there for good."""
        sent, now = self._sent[-1], self._post.clock()
        if (left := sent.at + SIGN_OFF_SECONDS - now) > 1:
            self._sign_off.within(left)
        elif self._live.seats(self._player):
            with self._writing():
                await sent.edit(None, old_panels.expired(self._live.view(self._player)), now)
                sent.token = None
            self._on_trouble()

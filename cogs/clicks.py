"""The buttons, menus and forms of a table."""

import re
import unicodedata
from typing import cast

import discord

from bot.dealer.archive import Archive
from bot.dealer.dealer import Dealer
from bot.dealer.live import LiveTable
from bot.dealer.planner import Planner
from bot.delivery import notices, replies
from bot.delivery.courier import Courier
from bot.game.engine import NO_SEAT
from bot.game.errors import Refusal
from bot.game.hands import NOT_YOUR_TURN, TOO_LATE
from bot.game.moves import Move, Verb
from bot.game.words import msg
from bot.ui import panel
from bot.ui.dealers_choice import rules_of
from bot.ui.dm_play import asks_in_or_out
from bot.ui.language import tr_as
from bot.ui.old_panels import OLD_CARDS
from bot.ui.routes import TableAction
from bot.ui.tournament.answers import ask_to_withdraw
from cogs.another_table import AnotherTable
from cogs.changing import ask_game, ask_rules, change_game
from cogs.choosing import ask_choice, name_game, surprise
from cogs.door import channel_of, guild_of
from cogs.hosting import acting_as, answer_host
from cogs.joining import join, leave_line
from cogs.opening import Opener
from cogs.router import picked, typed
from cogs.stopping import hands_clicked, stop_table

_CONFIRMATIONS = {"cut": msg("You cut the deck. It counts from the next deal.")}


def read_chips(text: str) -> int:
    """As people type them: 1500, 1,500, 1 500, 1.500 or 40 chips."""
    # Translators: the word that a player may type after a bid, as in "40 chips". Put / between its forms.
    units = "|".join(map(re.escape, tr_as("typed", "chips").split("/")))
    plain = unicodedata.normalize("NFKC", text).strip()  # an Asian keyboard types a wide comma
    found = re.fullmatch(rf"(\d{{1,3}}(?:[\s,.'’]\d{{3}})+|\d+)\s*(?:chips?|{units})?", plain, re.IGNORECASE)
    if not found:
        raise Refusal(msg("Type a whole number of chips, such as 40."))
    return int(re.sub(r"\D", "", found[1]))


def clicked_move(interaction: discord.Interaction, verb: Verb, step: int, detail: str) -> Move:
    """With the amount that was bid, or the cards that were picked."""
    if verb == "bid":
        amount = read_chips(typed(interaction) if detail == "form" else detail)
        return Move(verb, interaction.user.id, step, amount=amount)
    return Move(verb, interaction.user.id, step, tuple(picked(interaction)))


class TableClicks:
    def __init__(
        self, dealer: Dealer, planner: Planner, archive: Archive, courier: Courier, opener: Opener
    ) -> None:
        self._dealer, self._planner, self._archive = dealer, planner, archive
        self._courier, self._opener = courier, opener
        self._another = AnotherTable(dealer, courier, opener)

    async def route(self, interaction: discord.Interaction, parts: list[str]) -> None:
        click = TableAction.read(parts)
        if click.action == "again":
            return await self._play_again(interaction, click.table_id)
        live = self._dealer.table(guild_of(interaction), click.table_id)
        if click.action == "another":
            return await self._another.open_or_join(interaction, live)
        return await self.handle(interaction, live, click.action, click.step, click.detail)

    async def handle(
        self, interaction: discord.Interaction, live: LiveTable, action: str, step: int = 0, detail: str = ""
    ) -> None:
        if action == "leave" and live.tournament and "leave" in live.view(interaction.user.id).verbs:
            await replies.answer(interaction, ask_to_withdraw(live.tournament.id))
            return
        try:
            self._check_cards_are_current(interaction, live, action)
            if await self._show(interaction, live, action, step):
                return
            if action == "stop":
                await stop_table(self._courier, interaction, live, hands_clicked(detail))
                return
            if action == "change":
                notice = await change_game(self._planner, interaction, live)
            else:
                notice = await self._move(interaction, live, action, step, detail)
        except Refusal as refusal:
            if not live.seats(interaction.user.id):
                raise
            await self._courier.answer(interaction, live, notices.refused(refusal))
        else:
            if action in ("change", "unpause"):
                await answer_host(self._courier, interaction, live, notice)
            else:
                await self._courier.answer(interaction, live, notice)

    def _check_cards_are_current(
        self, interaction: discord.Interaction, live: LiveTable, action: str
    ) -> None:
        """A panel's own buttons go stale with it, but the table's In and Out may be right above one."""
        if action not in ("in", "out") or replies.is_on_private_message(interaction):
            return
        view = live.view(interaction.user.id)
        if (
            asks_in_or_out(view)
            and action in view.verbs
            and self._courier.shows_old_cards(live, interaction.user.id)
        ):
            raise Refusal(OLD_CARDS)

    async def _show(self, interaction: discord.Interaction, live: LiveTable, action: str, step: int) -> bool:
        """Answer an action that changes nothing. False if it is a move, or leads to one that is not legal."""
        if action not in ("look", "take", "rules", "cancel") and not action.startswith("ask-"):
            return False
        view = live.view(interaction.user.id)
        if action == "rules":
            await replies.answer(interaction, rules_of(view))
        elif action == "look":
            await self._courier.answer(interaction, live)
        elif action == "cancel":
            await answer_host(self._courier, interaction, live)
        elif action == "ask-game":
            await ask_game(self._planner, interaction, live)
        elif action == "ask-rules":
            await ask_rules(interaction, live)
        elif action == "ask-choice":
            await ask_choice(self._planner, interaction, live, step)
        elif view.seat is None:
            raise Refusal(NO_SEAT)
        elif action == "ask-cut" and "cut" in view.verbs:
            await replies.ask(interaction, panel.cut_form(view))
        elif action == "ask-bid" and "bid" in view.verbs and step == view.step:
            await replies.ask(interaction, panel.bid_form(view, step))
        elif action == "take" and "pick" in view.verbs and step == view.step:
            await self._courier.answer(interaction, live, taking=True)
        elif action == "ask-cut":
            raise Refusal(msg("Each player cuts once."))
        else:
            raise Refusal(NOT_YOUR_TURN if step == view.step else TOO_LATE)
        return True

    async def _move(
        self, interaction: discord.Interaction, live: LiveTable, action: str, step: int, detail: str
    ) -> str:
        """Returns what to tell them."""
        player = interaction.user
        match action:
            case "join" if "back" in live.view(player.id).verbs:
                await live.move(Move("back", player.id))
            case "join":
                return await join(self._dealer, self._another, interaction, live)
            case "leave" if live.view(player.id).waiter:
                return await leave_line(live, player.id)
            case "leave-line":
                return await leave_line(live, player.id)
            case "unpause":
                await live.move(Move("unpause", acting_as(interaction)))
            case "cut":
                await live.move(Move("cut", player.id, text=typed(interaction)))
            case "name-game":
                await name_game(self._planner, interaction, live, step)
            case "surprise":
                await surprise(self._planner, interaction, live, step)
            case _:
                await live.move(clicked_move(interaction, cast(Verb, action), step, detail))
        return _CONFIRMATIONS.get(action, "")

    async def _play_again(self, interaction: discord.Interaction, table_id: int) -> None:
        """The first to press it opens the table, and the others join."""
        guild_id = guild_of(interaction)
        plan = await self._archive.plan(guild_id, table_id)
        try:
            await self._opener.open(interaction, plan)
        except Refusal:
            live = self._dealer.in_channel(guild_id, channel_of(interaction))
            if live is None or live.plan != plan:  # nobody is seated at stakes that they have not seen
                raise
            await self.handle(interaction, live, "join")

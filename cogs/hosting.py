"""`/guts host` and its controls. Rights are checked at each click, by the table's own rules."""

import discord

from bot.dealer.dealer import Dealer
from bot.dealer.live import LiveTable
from bot.delivery import notices, replies
from bot.delivery.courier import Courier
from bot.game.engine import CLOSED
from bot.game.errors import Refusal
from bot.game.hosting import NOT_HOST
from bot.game.moves import Move
from bot.game.state import HOUSE
from bot.game.tournament.at_table import NO_HOST
from bot.game.view import View
from bot.game.words import msg
from bot.ui import host_controls
from bot.ui.language import tr
from bot.ui.routes import HostControl
from bot.ui.screen import Screen
from bot.ui.text import lines
from cogs.door import guild_of
from cogs.router import handling, picked_number


def acting_as(interaction: discord.Interaction) -> int:
    """Whose move a host's control is. A moderator's are the house's."""
    may = interaction.permissions
    return HOUSE if may.manage_messages or may.manage_guild else interaction.user.id


def _hosts_view(interaction: discord.Interaction, live: LiveTable) -> View:
    if live.tournament:
        raise Refusal(NO_HOST)
    view = live.view(acting_as(interaction))
    if not view.controls:
        raise Refusal(NOT_HOST if live.open else CLOSED)
    return view


async def show_controls(interaction: discord.Interaction, live: LiveTable) -> None:
    await replies.answer(
        interaction, host_controls.controls(_hosts_view(interaction, live), interaction.user.id)
    )


async def answer_host(
    courier: Courier, interaction: discord.Interaction, live: LiveTable, notice: str = ""
) -> None:
    """With their panel, or if they have no seat to have one for, with the controls."""
    if live.seats(interaction.user.id):
        await courier.answer(interaction, live, notice)
    else:
        await _back_to_controls(interaction, live, notice)


async def _back_to_controls(interaction: discord.Interaction, live: LiveTable, notice: str) -> None:
    view = live.view(acting_as(interaction))
    if view.controls:
        screen = host_controls.controls(view, interaction.user.id, notice)
    elif live.open:  # they have just handed it over
        screen = Screen(notice or NOT_HOST)
    else:
        screen = Screen(lines(notice, tr("The table is closed.")))
    await (replies.update if replies.is_on_private_message(interaction) else replies.answer)(
        interaction, screen
    )


class HostClicks:
    def __init__(self, dealer: Dealer) -> None:
        self._dealer = dealer
        self.routes = handling(HostControl, self._click)

    async def _click(self, interaction: discord.Interaction, click: HostControl) -> None:
        live = self._dealer.table(guild_of(interaction), click.table_id)
        view = _hosts_view(interaction, live)
        if click.action == "ask-remove":
            player = picked_number(interaction)
            _check_removal(interaction, view, player)
            return await replies.update(interaction, host_controls.confirm_removal(view, player))
        try:
            notice = await _move(interaction, live, click)
        except Refusal as refusal:
            if not live.open:
                raise
            notice = notices.refused(refusal)
        return await _back_to_controls(interaction, live, notice)


def _check_removal(interaction: discord.Interaction, view: View, player: int) -> None:
    if "remove" not in view.controls:
        raise Refusal(NOT_HOST)
    if player == interaction.user.id:  # which the table cannot tell of a moderator
        raise Refusal(msg("You can't remove yourself. Press **Leave** instead."))
    if player not in view.names:
        raise Refusal(msg("They aren't at this table."))


async def _move(interaction: discord.Interaction, live: LiveTable, click: HostControl) -> str:
    """Returns what to tell them, beyond what the controls say."""
    actor = acting_as(interaction)
    match click.action:
        case "pause" | "unpause":
            await live.move(Move(click.action, actor))
        case "hand-over":
            await live.move(Move("hand-over", actor, target=picked_number(interaction)))
            return host_controls.handed_over(live.view())
        case "stop":
            hands, before = picked_number(interaction), live.view()
            if before.closing and (not hands or before.rules.for_points):
                raise Refusal(msg("This table is already closing."))
            await live.move(Move("stop", actor, amount=hands))
        case "remove":
            before = live.view(actor)
            if click.detail not in before.barred:  # or else the table says that it has been done
                _check_removal(interaction, before, click.detail)
            await live.move(Move("remove", actor, target=click.detail))
            return host_controls.removed(before, click.detail, stays=live.seats(click.detail))
    return ""

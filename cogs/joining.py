"""Join and Leave, where there may be a waiting list."""

import discord

from bot.dealer.dealer import Dealer
from bot.dealer.live import LiveTable
from bot.game.errors import NoRoom, Refusal
from bot.game.moves import Move
from bot.game.words import msg
from bot.ui.waiting_list import LAPSED, LAPSED_BUT_SEATED, LEFT_LINE
from cogs.another_table import AnotherTable
from cogs.opening import no_room


async def join(
    dealer: Dealer, another: AnotherTable, interaction: discord.Interaction, live: LiveTable
) -> str:
    """Returns what to tell them, beyond what their panel says."""
    person = interaction.user
    lapsed = person.id in live.view().lapsed
    try:
        await dealer.join(live, person.id, person.display_name, person.name)
    except NoRoom as refusal:
        raise no_room(refusal.message, live) from None
    await another.leave_first_line(live, person.id)
    if not lapsed:
        return ""
    return LAPSED_BUT_SEATED if live.seats(person.id) else LAPSED


async def leave_line(live: LiveTable, player: int) -> str:
    """A button that was left behind must not give up the seat that they have taken since."""
    if live.view(player).waiter is None:
        raise Refusal(msg("You aren't on the waiting list."))
    await live.move(Move("leave", player), wanted=lambda: not live.seats(player))
    return LEFT_LINE

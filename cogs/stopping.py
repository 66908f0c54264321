"""`/guts stop`, and the buttons that make a stop come sooner."""

import discord

from bot.dealer.live import LiveTable
from bot.delivery import replies
from bot.delivery.courier import Courier
from bot.game.errors import Refusal
from bot.game.moves import Move
from bot.ui.ending import QUICKER_ENDS, countdown, quicker_ends
from bot.ui.language import tr
from bot.ui.routes import OUT_OF_DATE
from bot.ui.scenes.common import closing_line
from bot.ui.screen import Screen
from bot.ui.text import lines
from cogs.hosting import acting_as


def hands_clicked(detail: str) -> int:
    if detail not in map(str, QUICKER_ENDS):
        raise Refusal(OUT_OF_DATE)
    return int(detail)


async def stop_table(
    courier: Courier, interaction: discord.Interaction, live: LiveTable, hands: int = 0
) -> None:
    for_points = live.view().rules.for_points
    await live.move(Move("stop", acting_as(interaction), amount=hands))
    view, notice = live.view(interaction.user.id), None
    if hands and for_points:
        notice = tr("With legs or points, `hands` is ignored, so that whoever leads can't cash in.")
    elif hands:
        notice = countdown(view)
    quicker = quicker_ends(view)
    # The panel says when it closes, but only a host's has the buttons.
    if view.seat and (view.hosting or not quicker):
        await courier.answer(interaction, live, notice or "")
        return
    when = closing_line(view) if live.open else tr("The table is closed.")
    reply = replies.update if replies.is_on_private_message(interaction) else replies.answer
    await reply(interaction, Screen(lines(notice, when), (quicker,)))

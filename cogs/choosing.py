"""The next dealer's choice of game."""

import random

import discord

from bot.dealer.live import LiveTable
from bot.dealer.planner import Planner
from bot.delivery import replies
from bot.game.errors import Refusal
from bot.game.hands import TOO_LATE
from bot.game.moves import Move
from bot.game.rules import Rules
from bot.game.words import msg
from bot.ui.dealers_choice import choice_menus
from cogs.router import picked_one


async def _offered(
    planner: Planner, interaction: discord.Interaction, live: LiveTable, step: int
) -> dict[str, Rules]:
    """Refuses anybody but the dealer who is being asked."""
    view = live.view(interaction.user.id)
    if view.phase != "choosing" or step != view.step:
        raise Refusal(TOO_LATE)
    if "choose" not in view.verbs:
        raise Refusal(msg("Only the next dealer chooses the game."))
    return await planner.dealers_games(live.guild_id, live.plan.rules.limit, len(view.seats))


async def ask_choice(planner: Planner, interaction: discord.Interaction, live: LiveTable, step: int) -> None:
    view = live.view(interaction.user.id)
    offered = await _offered(planner, interaction, live, step)
    await replies.answer(interaction, choice_menus(view, await planner.saved_names(live.guild_id), offered))


async def name_game(planner: Planner, interaction: discord.Interaction, live: LiveTable, step: int) -> None:
    rules = (await _offered(planner, interaction, live, step)).get(picked_one(interaction))
    if rules is None:
        raise Refusal(msg("That game has been deleted, or no longer seats everybody here. Pick another."))
    await live.move(Move("choose", interaction.user.id, step, rules=rules))


async def surprise(planner: Planner, interaction: discord.Interaction, live: LiveTable, step: int) -> None:
    offered = await _offered(planner, interaction, live, step)
    others = [rules for rules in offered.values() if rules != live.view().rules]
    await live.move(Move("choose", interaction.user.id, step, rules=random.choice(others)))

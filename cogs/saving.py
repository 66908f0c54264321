"""Saving a server's own game, from `/guts-admin save-game` or from House rules."""

from bot.bank import Bank
from bot.bank.options import find_saved
from bot.dealer.planner import Planner
from bot.dealer.stored import read, write
from bot.game.setup import Setup
from bot.ui.bank import admin
from bot.ui.screen import Screen


async def save_game(
    bank: Bank, planner: Planner, guild_id: int, name: str, setup: Setup, default: bool | None = None
) -> Screen:
    """`setup` is spelt out, and the caller has checked that an admin is asking. Returns what to tell them."""
    plan = await planner.plan_spelt_out(guild_id, setup)
    saved, before = await bank.saved_games(guild_id), await bank.options.terms(guild_id)
    old = find_saved(saved, name)
    name = await bank.options.save_game(guild_id, name, write(setup), default=default)
    is_default = (await bank.policy(guild_id)).default_game == name
    screen = admin.game_saved(name, plan, read(Setup, saved[old]) if old else None, default=is_default)
    return admin.with_side_effects(screen, before, await bank.options.terms(guild_id))

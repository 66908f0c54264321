"""Change game and House rules."""

from dataclasses import replace

import discord

from bot.bank import Bank
from bot.dealer.dealer import Dealer
from bot.dealer.live import LiveTable
from bot.dealer.planner import Planner
from bot.delivery import notices, replies
from bot.delivery.courier import Courier
from bot.game.drafts import unpacked
from bot.game.engine import NO_SEAT
from bot.game.errors import Refusal
from bot.game.house_rules import inferred_from, replacing
from bot.game.moves import Move
from bot.game.rules import Rules
from bot.game.words import msg
from bot.ui.game_menus import game_chosen, game_menus
from bot.ui.routes import OUT_OF_DATE, RulesDraft
from bot.ui.rules_editor import editor, name_form, rules_applied
from cogs.door import check_admin, guild_of, is_admin
from cogs.hosting import acting_as, answer_host
from cogs.router import handling, picked_one, typed
from cogs.saving import save_game


def changer(interaction: discord.Interaction, live: LiveTable) -> int:
    """The player whose move a change of game or rules is. Refuses anybody who may not make one."""
    actor = acting_as(interaction)
    view = live.view(actor)
    if view.seat is None and not view.controls:
        raise Refusal(NO_SEAT)
    if view.dealers_choice:
        raise Refusal(msg("At this table, each dealer chooses the game."))
    if "change" not in view.controls:
        raise Refusal(msg("Only the host can change the game, and not once the table is closing."))
    return actor


async def ask_game(planner: Planner, interaction: discord.Interaction, live: LiveTable) -> None:
    changer(interaction, live)
    await replies.answer(interaction, game_menus(live.view(), await planner.saved_names(live.guild_id)))


async def change_game(planner: Planner, interaction: discord.Interaction, live: LiveTable) -> str:
    """Returns what to tell them."""
    plan, game, seats = live.plan, picked_one(interaction), len(live.view().seats)
    player = changer(interaction, live)
    rules = await planner.next_game(live.guild_id, game, plan.rules, plan.stakes, plan.house_rules, seats)
    await live.move(Move("change", player, rules=rules))
    return game_chosen(plan.house_rules, plan.rules, rules)


async def ask_rules(interaction: discord.Interaction, live: LiveTable) -> None:
    changer(interaction, live)
    view = live.view()
    await replies.answer(
        interaction, editor(view, view.next_rules or view.rules, may_save=is_admin(interaction))
    )


class RulesEditor:
    def __init__(self, dealer: Dealer, bank: Bank, planner: Planner, courier: Courier) -> None:
        self._dealer, self._bank, self._planner, self._courier = dealer, bank, planner, courier
        self.routes = handling(RulesDraft, self._click)

    async def _click(self, interaction: discord.Interaction, click: RulesDraft) -> None:
        try:
            draft = unpacked(picked_one(interaction) if click.action == "pick" else click.detail)
        except (ValueError, LookupError):
            raise Refusal(OUT_OF_DATE) from None
        live = self._dealer.table(guild_of(interaction), click.table_id)
        match click.action:
            case "pick":
                changer(interaction, live)
                await replies.update(interaction, editor(live.view(), draft, may_save=is_admin(interaction)))
            case "apply":
                await self._apply(interaction, live, draft)
            case "ask-name":
                check_admin(interaction)
                await replies.ask(interaction, name_form(live.view(), draft))
            case "save":
                check_admin(interaction)
                await self._save(interaction, live, draft)

    async def _apply(self, interaction: discord.Interaction, live: LiveTable, draft: Rules) -> None:
        player, plan = changer(interaction, live), live.plan
        house_rules = replacing(plan.house_rules or inferred_from(plan.rules), draft)
        try:
            await live.move(Move("change", player, rules=draft, house_rules=house_rules))
        except Refusal as refusal:  # such as a seat taken meanwhile, so the draft stays to be mended
            screen = editor(live.view(), draft, notices.refused(refusal), may_save=is_admin(interaction))
            await replies.update(interaction, screen)
        else:
            await answer_host(self._courier, interaction, live, rules_applied(live.view()))

    async def _save(self, interaction: discord.Interaction, live: LiveTable, draft: Rules) -> None:
        """With no stakes, unless it has a limit of its own, which only makes sense with its ante."""
        setup, ante = inferred_from(draft), live.view().stakes.ante
        if setup.limit == await self._planner.usual_limit(live.guild_id, ante):
            setup = replace(setup, limit=None)
        elif setup.limit:
            setup = replace(setup, ante=ante)
        screen = await save_game(self._bank, self._planner, live.guild_id, typed(interaction), setup)
        await replies.answer(interaction, screen)

"""The /guts-admin commands."""

from collections.abc import Awaitable, Callable
from functools import partial

import discord
from discord import app_commands

from bot.bank import Bank
from bot.bank.boards import MEASURES
from bot.dealer.dealer import Dealer
from bot.dealer.planner import Planner
from bot.delivery import replies
from bot.delivery.champions import Champions
from bot.delivery.readers import public_language
from bot.delivery.roll_call import RollCall
from bot.game.errors import Refusal
from bot.game.moves import Move
from bot.game.words import Listed, laid_out, msg
from bot.store.records import SheetName
from bot.ui.bank import admin
from bot.ui.bank.account import exported
from bot.ui.bank.boards import MOST_ON_A_PODIUM, season_screen
from bot.ui.language import speaking, tr, tr_as
from bot.ui.screen import Screen
from cogs.admin_settings import AdminSettings, ChannelId
from cogs.confirm import Confirmations
from cogs.door import channel_of, check_admin, guild_of
from cogs.errands import Errands
from cogs.people import Person, has_left, human, name_of

_EXPORTED = {
    "players": msg("This server's players."),
    "ledger": msg("This server's ledger."),
    "results": msg("This server's results."),
    "placings": msg("The places in this server's tournaments."),
}
_describe_adjustment = app_commands.describe(
    player=msg("Whose wallet"),
    amount=msg("How many chips"),
    reason=msg("Why; the player sees this on their statement"),
)


async def _adjust(
    how: Callable[..., Awaitable[int]],
    interaction: discord.Interaction,
    player: Person,
    amount: int,
    why: str,
) -> int:
    by, name = interaction.user.id, human(player).display_name
    return await how(
        guild_of(interaction),
        player.id,
        amount,
        by=by,
        why=why,
        cause=interaction.id,
        name=name,
        username=player.name,
    )


@app_commands.guild_only()
@app_commands.default_permissions(manage_guild=True)
class Admin(AdminSettings, group_name="guts-admin", group_description=msg("Run Guts in this server")):
    def __init__(
        self,
        bank: Bank,
        planner: Planner,
        dealer: Dealer,
        confirmations: Confirmations,
        errands: Errands,
        roll_call: RollCall,
        champions: Champions | None = None,
    ) -> None:
        super().__init__(bank, planner, champions)
        self._dealer, self._confirmations = dealer, confirmations
        self._errands, self._roll_call = errands, roll_call

    def interaction_check(self, interaction: discord.Interaction, /) -> bool:
        try:
            check_admin(interaction)
        except Refusal as refusal:  # from a check, discord.py hands on only its own errors
            assert interaction.command
            raise app_commands.CommandInvokeError(interaction.command, refusal) from None
        return True

    @app_commands.command(description=msg("Put chips in a player's wallet"))
    @_describe_adjustment
    async def grant(
        self, interaction: discord.Interaction, player: Person, amount: int, reason: str = ""
    ) -> None:
        name = await name_of(self._bank, interaction, player)
        wallet = await _adjust(self._bank.admin.grant, interaction, player, amount, reason)
        await replies.answer(interaction, admin.adjusted(name, amount, wallet, has_left=has_left(player)))

    @app_commands.command(description=msg("Take chips out of a player's wallet"))
    @_describe_adjustment
    async def take(
        self, interaction: discord.Interaction, player: Person, amount: int, reason: str = ""
    ) -> None:
        name = await name_of(self._bank, interaction, player)
        wallet = await _adjust(self._bank.admin.take, interaction, player, amount, reason)
        await replies.answer(interaction, admin.adjusted(name, -amount, wallet, has_left=has_left(player)))

    @app_commands.command(description=msg("Close a table after its current hand, and return the chips"))
    @app_commands.describe(channel=msg("Where the table is; here unless you say"))
    async def close(self, interaction: discord.Interaction, channel: ChannelId | None = None) -> None:
        guild_id, channel = guild_of(interaction), channel or channel_of(interaction)
        live = self._dealer.in_channel(guild_id, channel)
        mention = f"<#{channel}>"
        if live is None:
            places = tuple(f"<#{other.channel_id}>" for other in self._dealer.tables(guild_id))
            if places:
                others = msg("Tables are open in {channels}.", channels=Listed(places))
            else:
                others = msg("None is open in this server.")
            missing = msg("There's no table in {channel}.", channel=mention)
            raise Refusal(laid_out("{missing} {others}", missing=missing, others=others))
        await live.move(Move("close"))
        if live.open:
            outcome = tr("The table in {channel} will close after this hand.", channel=mention)
        else:
            outcome = tr("The table in {channel} is closed.", channel=mention)
        await replies.answer(interaction, Screen(outcome))

    @app_commands.command(description=msg("End this season, keep its podiums and start the next"))
    @app_commands.describe(fresh_wallets=msg("Also set every wallet to the starting chips"))
    async def season(self, interaction: discord.Interaction, fresh_wallets: bool = False) -> None:
        guild_id, boards = guild_of(interaction), self._bank.boards
        number = await boards.current_season(guild_id)
        chips = (await self._bank.policy(guild_id)).starting_chips if fresh_wallets else None
        end = partial(self._end_season, number, fresh_wallets)
        label = tr_as("button", "End season {number}", number=str(number))
        await self._confirmations.ask(interaction, admin.season_warning(number, chips), label, end)
        if interaction.guild:  # while they read, so that those who have left take no medals
            for measure in MEASURES:
                await self._roll_call.check(
                    interaction.guild, partial(boards.page, guild_id, measure, "season")
                )

    async def _end_season(self, number: int, fresh_wallets: bool, click: discord.Interaction) -> None:
        check_admin(click)
        season = await self._bank.boards.end_season(
            guild_of(click), number, fresh_wallets=fresh_wallets, most=MOST_ON_A_PODIUM
        )
        done = tr(
            "Season {number} has ended. `/leaderboard season:{number}` shows its podiums.", number=str(number)
        )
        await replies.update(click, Screen(done, tone="plain"))
        with speaking(await public_language(self._bank, click)):
            await replies.answer(click, season_screen(season, number, just_ended=True), public=True)

    @app_commands.command(description=msg("Recount every balance and standing from the records"))
    async def audit(self, interaction: discord.Interaction) -> None:
        async with self._errands.turn(guild_id := guild_of(interaction)):
            report = await self._bank.admin.audit(guild_id)
        await replies.answer(interaction, admin.audited(report))

    @app_commands.command(description=msg("Get this server's records as a spreadsheet"))
    @app_commands.describe(
        what=msg("Players unless you say; the ledger is every movement, results every hand")
    )
    async def export(self, interaction: discord.Interaction, what: SheetName = "players") -> None:
        async with self._errands.turn(guild_id := guild_of(interaction)):
            export = await self._bank.admin.export(guild_id, what)
        await replies.answer(interaction, exported(_EXPORTED[what], export))

    @app_commands.command(description=msg("Erase every wallet, standing and record in this server"))
    async def reset(self, interaction: discord.Interaction) -> None:
        label = tr_as("button", "Erase everything")
        await self._confirmations.ask(interaction, admin.reset_warning(), label, self._reset)

    async def _reset(self, click: discord.Interaction) -> None:
        check_admin(click)
        await self._bank.admin.reset(guild_of(click))
        await replies.update(click, admin.reset_done())
        await self._move_champion_role(click)

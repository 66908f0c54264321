"""The /guts commands."""

from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime
from typing import Literal

import discord
from discord import app_commands
from discord.ext import commands

from bot import workers
from bot.dealer.archive import Archive
from bot.dealer.dealer import Dealer
from bot.dealer.live import LiveTable
from bot.dealer.planner import Planner
from bot.dealer.private import PrivatePractices
from bot.dealer.room import Chance
from bot.dealer.stored import Plan
from bot.delivery import replies
from bot.delivery.courier import Courier
from bot.delivery.limiter import Limiter
from bot.delivery.permissions import as_allowed
from bot.delivery.pings import Pings
from bot.game.errors import Refusal
from bot.game.games import NOT_ONE_GAME, marked_built_in
from bot.game.hosting import MOST_CALLED_HANDS
from bot.game.house_rules import inferred_from
from bot.game.proof import verify
from bot.game.setup import Setup, rules_for
from bot.game.typed_rules import with_more
from bot.game.view import View
from bot.game.words import Message, msg
from bot.strategy.notation import read_hand
from bot.strategy.odds import community_at, odds, players_at
from bot.ui import history
from bot.ui.coaching import odds_screen
from bot.ui.dealers_choice import rules_of
from bot.ui.help import help_screen
from bot.ui.language import for_worker, month_name, tr
from bot.ui.routes import HistoryPage, TableAction
from bot.ui.screen import Screen
from bot.ui.table_list import tables_screen
from cogs.clicks import TableClicks
from cogs.door import channel_of, guild_of
from cogs.errands import Errands, drawn
from cogs.hosting import HostClicks, show_controls
from cogs.opening import Opener
from cogs.options import MORE, GameName, TypedRules, game_choices, more_choices, with_setup
from cogs.private_clicks import PrivateClicks
from cogs.router import handling
from cogs.stopping import stop_table
from cogs.table_list import TournamentFinder, listings
from cogs.welcome import USUAL_OPPONENTS, WelcomeClicks


def _no_hands(*, mine: bool, older: bool) -> Message:
    if mine:
        return msg("I have no older hands of yours.") if older else msg("I have no hands of yours.")
    if older:
        return msg("I have no older hands from this channel. `mine:True` looks for yours elsewhere.")
    return msg("I have no hands from this channel. `mine:True` looks for yours elsewhere.")


def _audited_label(table: int, closed_at: int) -> str:
    when = datetime.fromtimestamp(closed_at, UTC)
    day, month, time = f"{when:%d}", month_name(when.month), f"{when:%H:%M}"
    # Translators: {table} is its number, and {month} a short name, like "Dec".
    return tr("{table}, closed {day} {month} {time} UTC", table=str(table), day=day, month=month, time=time)


@app_commands.guild_only()
class Guts(commands.GroupCog, group_name="guts", group_description=msg("Play Guts")):
    def __init__(
        self,
        dealer: Dealer,
        planner: Planner,
        archive: Archive,
        courier: Courier,
        errands: Errands | None = None,
        limiter: Limiter | None = None,
        chance: Chance | None = None,
        pings: Pings | None = None,
        tournaments: TournamentFinder | None = None,
    ) -> None:
        self._dealer, self._planner, self._archive, self._courier = dealer, planner, archive, courier
        self._errands, self._tournaments = errands or Errands(), tournaments
        self._opener = Opener(dealer, planner, courier, limiter, pings)
        self._clicks = TableClicks(dealer, planner, archive, courier, self._opener)
        self.routes = {TableAction.name: self._clicks.route} | handling(HistoryPage, self._turn_history)
        self._private = PrivateClicks(PrivatePractices(chance or Chance()))
        self.routes |= self._private.routes | WelcomeClicks(planner, self._opener, self._private).routes
        self.routes |= HostClicks(dealer).routes

    @app_commands.command(description=msg("Open a table in this channel"))
    @app_commands.describe(
        thread=msg("Open the table in a new thread"),
        audit=msg("Let anybody check the shuffles afterwards; folded cards then become public"),
        ping=msg("A role to mention once, to call its members to the table"),
    )
    @with_setup
    async def start(
        self,
        interaction: discord.Interaction,
        setup: Setup,
        thread: bool = False,
        audit: bool = False,
        ping: discord.Role | None = None,
    ) -> None:
        plan = await self._planner.plan(guild_of(interaction), setup)
        await self._opener.open(interaction, replace(plan, audit=audit), thread=thread, ping=ping)

    @app_commands.command(description=msg("Play at once against the computer, for practice chips"))
    @app_commands.describe(
        opponents=msg("How many computer players (3 unless you say)"),
        coach=msg("Advice on every hand, and a review at the end"),
        thread=msg("Open the table in a new thread"),
        character=msg("How the computer players play; a mix unless you say"),
        private=msg("Play in one message that only you see, with no timers"),
    )
    @with_setup
    async def practice(
        self,
        interaction: discord.Interaction,
        setup: Setup,
        opponents: app_commands.Range[int, 1, 9] = USUAL_OPPONENTS,
        coach: bool = False,
        thread: bool = False,
        character: Literal["sound", "timid", "reckless", "learner"] | None = None,
        private: bool = False,
    ) -> None:
        if private and thread:
            raise Refusal(
                msg("Only you see a private practice, so it has no thread. Leave out `thread` or `private`.")
            )
        plan = await self._planner.plan(guild_of(interaction), setup, for_chips=False)
        if private and setup.game and plan.dealers_choice:  # as the server's default, it deals its first game
            raise Refusal(NOT_ONE_GAME)
        if opponents >= (most := plan.rules.most_seats):
            raise Refusal(
                msg(
                    "That game seats {most} at most. Use `opponents:{opponents}` or fewer.",
                    most=most,
                    opponents=most - 1,
                )
            )
        plan = replace(plan, opponents=opponents, coach=coach, character=character)
        if private:
            await self._private.start(interaction, plan)
        else:
            await self._opener.open(interaction, plan, thread=thread)

    @app_commands.command(description=msg("Bring this channel's table, and your cards, back into view"))
    async def table(self, interaction: discord.Interaction) -> None:
        await self._courier.bring_into_view(interaction, self._table_here(interaction))

    @app_commands.command(description=msg("Stand up, and take your stack back to your wallet"))
    async def leave(self, interaction: discord.Interaction) -> None:
        await self._clicks.handle(interaction, self._table_here(interaction), "leave")

    @app_commands.command(description=msg("Close this table when the pot is next empty (host or moderator)"))
    @app_commands.describe(hands=msg("End after this many more hands instead, whatever is in the pot"))
    async def stop(
        self,
        interaction: discord.Interaction,
        hands: app_commands.Range[int, 1, MOST_CALLED_HANDS] | None = None,
    ) -> None:
        await stop_table(self._courier, interaction, self._table_here(interaction), hands or 0)

    @app_commands.command(
        description=msg("Pause, hand over, change the game or remove a player (host or moderator)")
    )
    async def host(self, interaction: discord.Interaction) -> None:
        await show_controls(interaction, self._table_here(interaction))

    @app_commands.command(description=msg("Find this server's open tables and coming tournaments"))
    async def tables(self, interaction: discord.Interaction) -> None:
        coming = self._tournaments.entries(interaction) if self._tournaments else []
        await replies.answer(
            interaction, tables_screen(listings(interaction, self._dealer, self._courier), coming)
        )

    @app_commands.command(description=msg("What Guts is, and how to play it here"))
    async def help(self, interaction: discord.Interaction) -> None:
        await replies.answer(interaction, as_allowed(interaction, help_screen()))

    @app_commands.command(description=msg("The rules of this table, or of any game"))
    @app_commands.describe(game=msg("Which game; this channel's table unless you say"), more=MORE.about)
    async def rules(
        self, interaction: discord.Interaction, game: GameName | None = None, more: TypedRules = ""
    ) -> None:
        table = await self._table_or_plan(interaction, game, more)
        await replies.answer(interaction, rules_of(table))

    @app_commands.command(description=msg("How strong a hand is, and whether it is worth playing"))
    @app_commands.describe(
        cards=msg("The hand, such as AK or 10h 2s"),
        players=msg("How many are dealt in, counting you; this channel's table, or else 4, unless you say"),
        game=msg("Which game; this channel's table unless you say"),
        community=msg("The community cards, if the game has any; those on this table unless you say"),
        more=MORE.about,
    )
    async def odds(
        self,
        interaction: discord.Interaction,
        cards: str,
        players: app_commands.Range[int, 2, 10] | None = None,
        game: GameName | None = None,
        community: str | None = None,
        more: TypedRules = "",
    ) -> None:
        asked = await self._table_or_plan(interaction, game, more)
        if game and asked.dealers_choice:
            raise Refusal(NOT_ONE_GAME)
        live = self._dealer.in_channel(guild_of(interaction), channel_of(interaction))
        table = live.view(interaction.user.id) if live else None
        rules, players = asked.rules, players or players_at(table, asked.rules)
        held, shared = read_hand(cards, community or community_at(table, rules))
        async with self._errands.look_up(interaction):
            found = await workers.errands.run(
                guild_of(interaction), odds, held, players, rules, asked.stakes.ante, table, shared
            )
        await replies.answer(interaction, odds_screen(held, players, rules, found))

    @app_commands.command(description=msg("Replay past hands, as much as you were entitled to see"))
    @app_commands.describe(mine=msg("Your own hands anywhere in this server, instead of this channel's"))
    async def history(self, interaction: discord.Interaction, mine: bool = False) -> None:
        await replies.answer(
            interaction, await self._past_hand(interaction, None if mine else channel_of(interaction), 0)
        )

    async def _turn_history(self, interaction: discord.Interaction, click: HistoryPage) -> None:
        screen = await self._past_hand(interaction, click.channel_id or None, click.back)
        await replies.update(interaction, screen)

    async def _past_hand(self, interaction: discord.Interaction, channel_id: int | None, back: int) -> Screen:
        async with self._errands.look_up(interaction):
            return await drawn(guild_of(interaction), await self._replay(interaction, channel_id, back))

    async def _replay(self, interaction: discord.Interaction, channel_id: int | None, back: int) -> Screen:
        replay = await self._archive.replay(guild_of(interaction), interaction.user.id, channel_id, back)
        if replay is None:
            raise Refusal(_no_hands(mine=not channel_id, older=bool(back)))
        return history.replay_screen(replay, channel_id)

    @app_commands.command(description=msg("Check the shuffles of an audited table that has closed"))
    @app_commands.describe(
        table=msg("The table's number, from its closing message; the latest here unless you say")
    )
    async def verify(self, interaction: discord.Interaction, table: str | None = None) -> None:
        guild_id = guild_of(interaction)
        if table is None:
            here = (
                found
                for found, channel, _ in await self._audited(interaction)
                if channel == interaction.channel_id
            )
            table = str(next(here, ""))
        number = table.strip(" `#")
        if not (number.isascii() and number.isdigit() and len(number) < 20 and int(number) < 2**63):
            raise Refusal(
                msg("Pick a `table` from the list. Only tables opened with `audit:True` have a proof.")
            )
        async with self._errands.look_up(interaction):
            proof = await self._archive.proof(guild_id, int(number))
            await workers.errands.run(guild_id, verify, proof)
            screen = await workers.errands.run(guild_id, for_worker(history.verified), proof)
        await replies.answer(interaction, screen)

    async def _audited(self, interaction: discord.Interaction) -> list[tuple[int, int, int]]:
        async with self._errands.look_up(interaction):
            return await self._archive.audited(guild_of(interaction))

    @verify.autocomplete("table")
    async def _audited_tables(
        self, interaction: discord.Interaction, typed: str
    ) -> list[app_commands.Choice[str]]:
        audited = []
        with suppress(Refusal):  # a list has nowhere to show it
            audited = await self._audited(interaction)
        return [
            app_commands.Choice(name=_audited_label(table, at), value=str(table))
            for table, _, at in audited
            if typed.strip() in str(table)
        ]

    @start.autocomplete("game")
    @practice.autocomplete("game")
    @rules.autocomplete("game")
    @odds.autocomplete("game")
    async def _games(self, interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
        return game_choices(typed, await self._planner.saved_names(guild_of(interaction)))

    @start.autocomplete("more")
    @practice.autocomplete("more")
    async def _more(self, interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
        return await more_choices(self._planner, interaction, typed)

    @rules.autocomplete("more")
    @odds.autocomplete("more")
    async def _more_here(
        self, interaction: discord.Interaction, typed: str
    ) -> list[app_commands.Choice[str]]:
        here = None
        if live := self._dealer.in_channel(guild_of(interaction), channel_of(interaction)):
            rules = live.view().rules
            here = replace(inferred_from(rules), game=marked_built_in(rules.game))
        return await more_choices(self._planner, interaction, typed, here)

    def _table_here(self, interaction: discord.Interaction) -> LiveTable:
        live = self._dealer.in_channel(guild_of(interaction), channel_of(interaction))
        if live is None:
            raise Refusal(msg("There's no table in this channel. `/guts start` opens one."))
        return live

    async def _table_or_plan(
        self, interaction: discord.Interaction, game: str | None, more: str
    ) -> View | Plan:
        guild_id = guild_of(interaction)
        live = None if game else self._dealer.in_channel(guild_id, channel_of(interaction))
        if live is None:
            return await self._planner.plan(guild_id, with_more(Setup(game), more), for_chips=False)
        table = live.view()
        if added := with_more(Setup(), more).given:
            return Plan(rules_for(replace(inferred_from(table.rules), **added)), table.stakes)
        return table

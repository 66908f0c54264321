"""A tournament's buttons. Rights are checked at each click, by the tournament's own rules."""

from contextlib import suppress

import discord

from bot.dealer.archive import Archive
from bot.dealer.live_tournament import LiveTournament
from bot.dealer.tournaments import Tournaments
from bot.delivery import replies
from bot.delivery.courier import Courier
from bot.game import moves
from bot.game.errors import Refusal
from bot.game.hosting import NOT_HOST
from bot.game.state import HOUSE
from bot.game.tournament.engine import OVER, Move, Verb
from bot.game.words import msg
from bot.ui.language import tr
from bot.ui.routes import TournamentAction
from bot.ui.screen import Screen
from bot.ui.text import sentences
from bot.ui.tournament import answers, sign_up, standings
from cogs.door import guild_of
from cogs.errands import Errands
from cogs.hosting import acting_as
from cogs.router import handling


def _acting_as(interaction: discord.Interaction) -> int:
    return HOUSE if interaction.permissions.manage_events else acting_as(interaction)


async def _reply(interaction: discord.Interaction, screen: Screen) -> None:
    """A question that was asked privately gives way to its answer."""
    await (replies.update if replies.is_on_private_message(interaction) else replies.answer)(
        interaction, screen
    )


class TournamentClicks:
    def __init__(
        self, tournaments: Tournaments, courier: Courier, archive: Archive, errands: Errands
    ) -> None:
        self._tournaments, self._courier, self._archive, self._errands = (
            tournaments,
            courier,
            archive,
            errands,
        )
        self.routes = handling(TournamentAction, self._click)

    async def _click(self, interaction: discord.Interaction, click: TournamentAction) -> None:
        if click.action == "keep":
            await _reply(interaction, Screen(tr("Nothing has changed."), tone="plain"))
            return
        if click.action == "standings":
            screen = await self.standings(interaction, click.tournament_id, click.page)
            await (_reply if click.page else replies.answer)(interaction, screen)
            return
        live = self._tournaments.get(guild_of(interaction), click.tournament_id)
        if not live.open:
            raise Refusal(OVER)
        if click.action == "seat":
            await self._lead_to_seat(interaction, live)
        else:
            await _reply(interaction, await self._act(interaction, live, click))

    async def _act(
        self, interaction: discord.Interaction, live: LiveTournament, click: TournamentAction
    ) -> Screen:
        person, state = interaction.user, live.state
        if state.weekly and click.action in ("start", "start-now", "cancel-now"):
            _check_organiser(interaction, live)
        match click.action:
            case "enter":
                await live.enter(person.id, person.display_name, person.name)
                return answers.entered(live.state)
            case "withdraw" | "withdraw-now":
                return await _withdraw(live, person.id, confirmed=click.action == "withdraw-now")
            case "start" if state.phase == "sign-up" and state.starts_at is not None:
                _check_host(interaction, live)
                return answers.ask_to_start(state)
            case "start" | "start-now":
                await live.move(Move("start", _acting_as(interaction)))
                return Screen(tr("The tournament has started. Its tables open in threads here."))
            case "cancel":
                return self.ask_to_cancel(interaction, live)
            case "cancel-now" | "end-series" | "cancel-all":
                return await _cancel(interaction, live, click)
        return sign_up.rules_screen(state.terms)

    def ask_to_cancel(self, interaction: discord.Interaction, live: LiveTournament) -> Screen:
        _check_host(interaction, live)
        may_cancel = live.state.phase == "sign-up" or _acting_as(interaction) == HOUSE
        if not may_cancel and not live.state.weekly:
            raise Refusal(msg("Once play has begun, only a moderator can cancel a tournament."))
        return answers.ask_to_cancel(live.state, may_cancel=may_cancel)

    async def _lead_to_seat(self, interaction: discord.Interaction, live: LiveTournament) -> None:
        """In their table's thread it seats them, and anywhere else it says where that is."""
        player = interaction.user.id
        table = live.table_of(player)
        thread = _thread_of(live, player)
        if table and thread == interaction.channel_id:
            with suppress(Refusal):  # the table closed first, as the panel will say
                await table.move(moves.Move("take-seat", player))
            await self._courier.answer(interaction, table)
            return
        await replies.answer(interaction, answers.whereabouts(live.state, live.standings(), player, thread))

    async def standings(self, interaction: discord.Interaction, tournament_id: int, page: int = 0) -> Screen:
        guild_id, asker = guild_of(interaction), interaction.user.id
        live = next((one for one in self._tournaments.unfinished(guild_id) if one.id == tournament_id), None)
        if live and live.state.phase == "sign-up":
            return sign_up.sign_up_screen(live.state)
        if live:
            rows = standings.rows_of(live.state, live.standings())
            return standings.live_page(live.state, rows, asker, page, _thread_of(live, asker))
        async with self._errands.look_up(interaction):
            past = await self._archive.tournament(guild_id, tournament_id)
        if past is None:
            raise Refusal(msg("I have no places for that tournament. One that was cancelled has none."))
        return standings.past_page(tournament_id, past, asker, page)


def _thread_of(live: LiveTournament, player: int) -> int | None:
    """While they have a seat in it."""
    table = live.table_of(player)
    return table.channel_id if table and table.seats(player) else None


def _check_host(interaction: discord.Interaction, live: LiveTournament) -> None:
    if _acting_as(interaction) not in (HOUSE, live.state.host):
        raise Refusal(NOT_HOST)


def _check_organiser(interaction: discord.Interaction, live: LiveTournament) -> None:
    """Each week that ends brings another, with its points and ping, so a demoted host may only end them."""
    _check_host(interaction, live)
    if _acting_as(interaction) != HOUSE:
        raise Refusal(answers.needs_manage_events("weekly"))


async def _withdraw(live: LiveTournament, player: int, *, confirmed: bool) -> Screen:
    """Only before the start does it cost nothing, and the start may come while the move waits its turn."""
    if confirmed:
        await live.move(Move("withdraw", player))
    elif await live.move(Move("withdraw", player), wanted=lambda: live.state.phase == "sign-up"):
        return answers.refunded(live.state)
    standing = next((one for one in live.standings() if one.entrant.player == player), None)
    if standing and not (standing.entrant.out or confirmed):
        return answers.ask_to_withdraw(live.id)
    if standing and not standing.entrant.out:
        return Screen(tr("You'll leave when this hand is settled."))
    return answers.whereabouts(live.state, live.standings(), player, None)


async def _cancel(interaction: discord.Interaction, live: LiveTournament, click: TournamentAction) -> Screen:
    verbs: list[Verb] = ["cancel"] if click.action == "cancel-now" else ["end-series"]
    if click.action == "cancel-all":
        verbs.append("cancel")
    for verb in verbs:
        await live.move(Move(verb, _acting_as(interaction)))
    told = sentences(
        tr("The tournament was cancelled, and any entry fees are back in wallets.")
        if "cancel" in verbs
        else None,
        tr("No more of the weekly series will be posted.") if "end-series" in verbs else None,
    )
    return Screen(told, tone="plain")

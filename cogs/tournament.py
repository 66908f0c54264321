"""The /tournament commands."""

from contextlib import suppress
from dataclasses import replace
from datetime import datetime, tzinfo

import discord
from discord import app_commands
from discord.ext import commands

from bot.bank import Bank
from bot.dealer.archive import Archive
from bot.dealer.live_tournament import LiveTournament
from bot.dealer.planner import Planner
from bot.dealer.tournament_terms import terms_for
from bot.dealer.tournaments import Tournaments
from bot.dealer.when import read_when
from bot.delivery import replies
from bot.delivery.permissions import missing_permissions
from bot.delivery.tournament.courier import TournamentCourier
from bot.game.errors import Refusal
from bot.game.setup import OPTIONS, TIMER_RANGE, Setup
from bot.game.tournament.terms import HANDS_RANGE, LONGEST_NAME, ROUNDS_RANGE, SEATS_RANGE
from bot.game.words import msg
from bot.ui.language import month_name, tr_as, translate
from bot.ui.text import undirected
from bot.ui.tournament import answers
from bot.ui.tournament.common import UNNAMED
from cogs.door import channel_of, guild_of, is_admin
from cogs.errands import Errands
from cogs.options import LONGEST_CHOICE, MOST_CHOICES, GameName, game_choices
from cogs.table_list import can_see, visible_tournaments
from cogs.tournament_clicks import TournamentClicks

_PICK_ONE = msg("Pick a `tournament` from the list.")


def _check_place(interaction: discord.Interaction) -> None:
    if not isinstance(interaction.channel, discord.TextChannel):
        raise Refusal(
            msg("A tournament is held in a text channel and played in its threads. Try this in one.")
        )
    if missing := missing_permissions(interaction, new_thread=True, also_here=True):
        raise Refusal(missing)


def _organises(interaction: discord.Interaction) -> bool:
    return interaction.permissions.manage_events or is_admin(interaction)


def _choice(tournament_id: int, name: str, at: float, zone: tzinfo) -> app_commands.Choice[str]:
    when = datetime.fromtimestamp(at, zone)
    date = tr_as(
        "date", "{day} {month} {year}", day=when.day, month=month_name(when.month), year=str(when.year)
    )
    label = f"{undirected(name) or translate(UNNAMED)} · {date} {when:%H:%M}"
    return app_commands.Choice(name=label[:LONGEST_CHOICE], value=str(tournament_id))


def _id_in(typed: str) -> int | None:
    return int(typed) if typed.isascii() and typed.isdigit() and int(typed) < 2**63 else None


@app_commands.guild_only()
class TournamentCommands(
    commands.GroupCog, group_name="tournament", group_description=msg("Hold a tournament")
):
    def __init__(
        self,
        tournaments: Tournaments,
        courier: TournamentCourier,
        clicks: TournamentClicks,
        planner: Planner,
        bank: Bank,
        archive: Archive,
        errands: Errands,
    ) -> None:
        self._tournaments, self._courier, self._clicks = tournaments, courier, clicks
        self._planner, self._bank, self._archive, self._errands = planner, bank, archive, errands

    @app_commands.command(description=msg("Post the sign-up for a tournament in this channel"))
    @app_commands.describe(
        name=msg("What to call it"),
        game=OPTIONS["game"].about,
        entry=msg("The entry fee, which makes the prizes; 10 usual antes unless you say, and may be 0"),
        rounds=msg("How many rounds (4 unless you say)"),
        hands=msg("Hands in each round (8 unless you say)"),
        seats=msg("The most players at a table (6 unless you say)"),
        timer=OPTIONS["timer"].about,
        # Translators: what follows "such as" is typed, so it stays English.
        when=msg("When it starts, such as 20:00, friday 8pm or in 30 minutes; or else press Start"),
        weekly=msg("Hold it again every week (needs Manage Events)"),
        ping=msg("A role to mention when sign-up opens (needs Manage Events)"),
        league=msg("Award league points (needs Manage Events, and is then on unless you say)"),
    )
    async def create(
        self,
        interaction: discord.Interaction,
        name: app_commands.Range[str, 1, LONGEST_NAME] = "",
        game: GameName | None = None,
        entry: int | None = None,
        rounds: app_commands.Range[int, ROUNDS_RANGE[0], ROUNDS_RANGE[1]] | None = None,
        hands: app_commands.Range[int, HANDS_RANGE[0], HANDS_RANGE[1]] | None = None,
        seats: app_commands.Range[int, SEATS_RANGE[0], SEATS_RANGE[1]] | None = None,
        timer: app_commands.Range[int, TIMER_RANGE[0], TIMER_RANGE[1]] | None = None,
        when: app_commands.Range[str, 1, 100] | None = None,
        weekly: bool = False,
        ping: discord.Role | None = None,
        league: bool | None = None,
    ) -> None:
        guild_id, channel_id = guild_of(interaction), channel_of(interaction)
        for option, given in ("weekly", weekly), ("ping", ping), ("league", league):
            if given and not _organises(interaction):
                raise Refusal(answers.needs_manage_events(option))
        _check_place(interaction)
        plan = await self._planner.plan(guild_id, Setup(game, timer=timer), for_chips=False)
        await self._planner.check_channel(guild_id, [channel_id])
        policy = await self._bank.policy(guild_id)
        usual, zone = terms_for(plan, policy, name=name, entry=entry), str(policy.zone)
        terms = replace(
            usual,
            rounds=rounds or usual.rounds,
            hands=hands or usual.hands,
            seats=seats or usual.seats,
            league=_organises(interaction) if league is None else league,
            ping=ping.id if ping else None,
        )
        starts_at = read_when(when, zone, interaction.created_at.timestamp()) if when else None
        async with self._courier.creating(interaction, ping):
            live = await self._tournaments.create(
                guild_id,
                channel_id,
                interaction.id,
                interaction.user.id,
                terms,
                starts_at,
                zone if weekly else None,
            )
        await replies.answer(
            interaction, answers.created(live.state, pictures=interaction.app_permissions.attach_files)
        )

    @app_commands.command(
        description=msg("Stacks and places, live or of a past tournament, and your own table")
    )
    @app_commands.describe(tournament=msg("Which tournament; the one here unless you say"))
    async def standings(
        self, interaction: discord.Interaction, tournament: app_commands.Range[str, 1, 100] | None = None
    ) -> None:
        if tournament is not None:
            past = [(found, name) for found, name, _ in await self._past(interaction)]
            wanted = self._named(interaction, tournament, past)
        elif likely := self._likeliest(interaction):
            wanted = likely[0].id
        elif latest := await self._past(interaction):
            wanted = latest[0][0]
        else:
            raise Refusal(msg("No tournament has been held here yet. `/tournament create` holds one."))
        await replies.answer(interaction, await self._clicks.standings(interaction, wanted))

    @app_commands.command(
        description=msg("Call off a tournament, or end a weekly series (host or moderator)")
    )
    @app_commands.describe(tournament=msg("Which tournament; the one here unless you say"))
    async def cancel(
        self, interaction: discord.Interaction, tournament: app_commands.Range[str, 1, 100] | None = None
    ) -> None:
        if tournament is not None:
            live = self._tournaments.get(guild_of(interaction), self._named(interaction, tournament, []))
        else:
            anywhere = self._likeliest(interaction)
            found = [live for live in anywhere if _is_here(interaction, live)] or anywhere
            if len(found) != 1:
                raise Refusal(_PICK_ONE if found else msg("There is no tournament to cancel."))
            live = found[0]
        await replies.answer(interaction, self._clicks.ask_to_cancel(interaction, live))

    def _likeliest(self, interaction: discord.Interaction) -> list[LiveTournament]:
        """The unfinished ones that the asker may know of, with the one that they probably mean first."""
        return sorted(
            visible_tournaments(interaction, self._tournaments),
            key=lambda live: (
                not _is_here(interaction, live),
                live.state.phase != "playing",
                live.state.entrant(interaction.user.id) is None,
            ),
        )

    def _named(self, interaction: discord.Interaction, typed: str, past: list[tuple[int, str]]) -> int:
        """Picked from the list, or typed by name."""
        known = [*((live.id, live.state.terms.name) for live in self._likeliest(interaction)), *past]
        by_name = (found for found, name in known if name.casefold() == typed.strip().casefold())
        if (wanted := next(by_name, _id_in(typed.strip()))) is None:
            raise Refusal(_PICK_ONE)
        return wanted

    async def _past(self, interaction: discord.Interaction) -> list[tuple[int, str, int]]:
        """Not those of a channel that is hidden from the asker. One that has gone is hidden from nobody."""
        async with self._errands.look_up(interaction):
            past = await self._archive.tournaments(guild_of(interaction))
        return [
            (found, name, at)
            for found, channel_id, name, at in past
            if can_see(interaction, channel_id) or interaction.client.get_channel(channel_id) is None
        ]

    @create.autocomplete("game")
    async def _games(self, interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
        return game_choices(typed, await self._planner.saved_names(guild_of(interaction)))

    @cancel.autocomplete("tournament")
    async def _unfinished(
        self, interaction: discord.Interaction, typed: str
    ) -> list[app_commands.Choice[str]]:
        return await self._choices(interaction, typed, [])

    @standings.autocomplete("tournament")
    async def _any(self, interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
        past = []
        with suppress(Refusal):  # a list has nowhere to show it
            past = await self._past(interaction)
        return await self._choices(interaction, typed, past)

    async def _choices(
        self, interaction: discord.Interaction, typed: str, past: list[tuple[int, str, int]]
    ) -> list[app_commands.Choice[str]]:
        zone = (await self._bank.policy(guild_of(interaction))).zone
        states = (live.state for live in self._likeliest(interaction))
        coming = [(state.id, state.terms.name, state.starts_at or state.created_at) for state in states]
        choices = (_choice(*one, zone) for one in (*coming, *past))
        return [choice for choice in choices if typed.strip().casefold() in choice.name.casefold()][
            :MOST_CHOICES
        ]


def _is_here(interaction: discord.Interaction, live: LiveTournament) -> bool:
    return live.channel_id in (interaction.channel_id, getattr(interaction.channel, "parent_id", None))

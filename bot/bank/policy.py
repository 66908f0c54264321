"""What a server has chosen, over the defaults of whoever hosts the bot."""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from datetime import tzinfo
from typing import Annotated, Any, Literal, TypeAlias

from bot.bank.timezones import zone_named
from bot.config import Settings
from bot.game.chips import MOST_CHIPS
from bot.game.options import Option, declared_on
from bot.game.rules import LEAST_ANTES
from bot.game.setup import ANTE_RANGE, BUY_IN_RANGE, TIMER_RANGE
from bot.game.words import Message, msg, msg_as

AUTO = "auto"  # as a language: a person's client's, or that of whoever opened the table or asked

Section: TypeAlias = Literal["chips", "game", "stakes", "every table", "league"]


@dataclass(frozen=True, eq=False, kw_only=True)
class ServerSetting(Option):
    label: Message
    section: Section  # of the page that shows the settings
    outside_span: Message | None = None  # the refusal, which is given {least} and {most}
    host_default: Callable[[Settings], int] | None = None
    zero_for_any: bool = False


@dataclass(frozen=True, slots=True)
class Policy:
    """Each field is an option of `/guts-admin settings`, and a line of its answer."""

    starting_chips: Annotated[
        int,
        ServerSetting(
            msg("What a new player's wallet opens with"),
            label=msg_as("setting", "Starting chips"),
            section="chips",
            span=(LEAST_ANTES, MOST_CHIPS),
            outside_span=msg("Starting chips must be from {least} to {most}."),
            host_default=lambda host: host.bank.starting_chips,
        ),
    ]
    daily_chips: Annotated[
        int,
        ServerSetting(
            msg("What /chips daily gives"),
            label=msg_as("setting", "Daily chips"),
            section="chips",
            span=(0, MOST_CHIPS),
            outside_span=msg("Daily chips must be from {least} to {most}."),
            host_default=lambda host: host.bank.daily_chips,
        ),
    ]
    ante: Annotated[
        int,
        ServerSetting(
            msg("The usual ante"),
            label=msg_as("setting", "Ante"),
            section="stakes",
            span=ANTE_RANGE,
            outside_span=msg("The ante must be from {least} to {most}."),
            host_default=lambda host: host.table.ante,
        ),
    ]
    buy_in_antes: Annotated[
        int,
        ServerSetting(
            msg("The usual buy-in, counted in antes"),
            label=msg_as("setting", "Buy-in"),
            section="stakes",
            span=(LEAST_ANTES, MOST_CHIPS),
            outside_span=msg("The buy-in, in antes, must be from {least} to {most}."),
            host_default=lambda host: host.table.buy_in_antes,
        ),
    ]
    limit_antes: Annotated[
        int,
        ServerSetting(
            msg("The usual limit on a loser's payment, counted in antes; 0 for none"),
            label=msg_as("setting", "Limit"),
            section="stakes",
            span=(0, MOST_CHIPS),
            outside_span=msg("The limit, in antes, must be from {least} to {most}."),
            host_default=lambda host: host.table.limit_antes,
        ),
    ]
    timer_seconds: Annotated[
        int,
        ServerSetting(
            msg("The usual time for each decision"),
            label=msg_as("setting", "Timer"),
            section="stakes",
            span=TIMER_RANGE,
            span_in_discord=True,
            outside_span=msg("The timer, in seconds, must be from {least} to {most}."),
            host_default=lambda host: host.table.timer_seconds,
        ),
    ]
    highest_ante: Annotated[
        int | None,
        ServerSetting(
            msg("The highest ante that a table may have; 0 for any"),
            label=msg_as("setting", "Highest ante"),
            section="every table",
            span=ANTE_RANGE,
            outside_span=msg("The highest ante must be from {least} to {most}."),
            zero_for_any=True,
        ),
    ] = None
    highest_buy_in: Annotated[
        int | None,
        ServerSetting(
            msg("The highest buy-in that a table may have, in chips; 0 for any"),
            label=msg_as("setting", "Highest buy-in"),
            section="every table",
            span=BUY_IN_RANGE,
            outside_span=msg("The highest buy-in must be from {least} to {most}."),
            zero_for_any=True,
        ),
    ] = None
    channels: Annotated[
        tuple[int, ...],
        ServerSetting(
            msg("Allow tables here. Once any channel is listed, tables open only in those listed"),
            label=msg_as("setting", "Channels"),
            section="every table",
        ),
    ] = ()
    gifts: Annotated[
        bool,
        ServerSetting(
            msg("Whether players may give each other chips"),
            label=msg_as("setting", "Gifts"),
            section="chips",
        ),
    ] = True
    default_game: Annotated[
        str | None,
        ServerSetting(
            msg("What /guts start deals when no game is picked"),
            label=msg_as("setting", "Game"),
            section="game",
        ),
    ] = None
    language: Annotated[
        str,  # a Discord locale code, or AUTO
        ServerSetting(
            msg("The language of what everybody sees; auto follows whoever opened the table or asked"),
            label=msg_as("setting", "Language"),
            section="every table",
        ),
    ] = "en-US"
    timezone: Annotated[
        str,  # an IANA name
        ServerSetting(
            msg("The time zone of tournaments' start times and of today's leaderboards; a city will do"),
            label=msg_as("setting", "Time zone"),
            section="league",
        ),
    ] = "UTC"
    champion_role: Annotated[
        int | None,
        ServerSetting(
            msg("A role for whoever won the latest league tournament. I need Manage Roles to give it"),
            label=msg_as("setting", "Champion's role"),
            section="league",
        ),
    ] = None

    @property
    def zone(self) -> tzinfo:
        return zone_named(self.timezone)


SETTINGS = declared_on(Policy, ServerSetting)


def resolve(defaults: Settings, stored: Mapping[str, str]) -> Policy:
    chosen: dict[str, Any] = {}
    for name, setting in SETTINGS.items():  # and not the others that a later release may have left
        if name in stored:
            chosen[name] = json.loads(stored[name])
        elif setting.host_default:
            chosen[name] = setting.host_default(defaults)
    chosen["channels"] = tuple(chosen.get("channels", ()))
    policy = Policy(**chosen)
    # The host's default ante must not price a server out of its own tables.
    affordable = (policy.highest_buy_in or MOST_CHIPS) // LEAST_ANTES
    return replace(policy, ante=min(policy.ante, policy.highest_ante or MOST_CHIPS, affordable))

"""Changing a server's settings and saved games. The caller checks that an admin is asking."""

import json
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from typing import TypeAlias

from bot.bank.chips import gift_cap
from bot.bank.desk import Desk, one_line
from bot.bank.policy import SETTINGS, Policy, resolve
from bot.bank.stakes import stakes_under
from bot.bank.timezones import find_timezone
from bot.game.chips import MOST_CHIPS
from bot.game.errors import Refusal
from bot.game.games import find_name, is_built_in, squash
from bot.game.rules import DEFAULT_GAME, LEAST_ANTES
from bot.game.setup import Setup
from bot.game.words import Message, msg
from bot.store.ledger import Books

Choice: TypeAlias = int | bool | str | tuple[int, ...] | None

MOST_CHANNELS = 25
MOST_GAMES = 25
LONGEST_NAME = 32

# The settings that decide whether a new player can afford to sit down.
_PRICE_OF_A_SEAT = frozenset({"starting_chips", "ante", "highest_ante", "highest_buy_in"})


@dataclass(frozen=True, slots=True)
class Terms:
    """What a server's settings and saved games come to. Any of these can move when something else is set."""

    default_game: str
    ante: int
    buy_in: int
    rescue: int  # what a player with nothing gets from `/chips daily`
    gift_cap: int
    saved_games: tuple[str, ...] = ()


class Options(Desk):
    async def terms(self, guild_id: int) -> Terms:
        policy = await self.policy(guild_id)
        return Terms(
            policy.default_game or DEFAULT_GAME,
            policy.ante,
            stakes_under(policy, Setup()).buy_in,
            max(policy.daily_chips, await self._seat_price(guild_id, policy)),
            gift_cap(policy),
            tuple(await self._store.servers.games(guild_id)),
        )

    async def change(self, guild_id: int, **changes: Choice) -> Policy:
        """Set fields of `Policy`, all or none. None puts one back to the default."""
        with self._store.languages.changing(guild_id):
            async with self._books(guild_id) as books:
                return await self._change(books, changes)

    async def unlist_channels(self, guild_id: int, deleted: Collection[int]) -> Policy | None:
        """None if none of them was listed. Unlike `change`, no other setting can refuse it."""
        async with self._books(guild_id) as books:
            stored = await self._store.servers.settings(guild_id, books)
            listed = resolve(self._defaults, stored).channels
            if set(listed).isdisjoint(deleted):
                return None
            stored["channels"] = json.dumps([channel for channel in listed if channel not in deleted])
            await self._store.servers.put_settings(books, stored)
        return resolve(self._defaults, stored)

    async def save_game(self, guild_id: int, name: str, setup: str, *, default: bool | None = None) -> str:
        """Replaces any game that a player could not tell from it by name. Returns the name as it is kept."""
        name = one_line(name)
        if not 1 <= len(name) <= LONGEST_NAME:
            raise Refusal(msg("A saved game needs a name of 1 to {most} characters.", most=LONGEST_NAME))
        async with self._books(guild_id) as books:
            games = await self._store.servers.games(guild_id, books)
            old_name = find_saved(games, name)
            if is_built_in(name) and not old_name:
                raise Refusal(msg("That is the name of a built-in game. Pick another `name`."))
            games = {other: games[other] for other in games if other != old_name} | {name: setup}
            if len(games) > MOST_GAMES:
                raise Refusal(msg("A server can keep {most} saved games. Delete one first.", most=MOST_GAMES))
            await self._store.servers.put_games(books, games)
            if default or (old_name and (await self.policy(books.guild_id, books)).default_game == old_name):
                await self._change(books, {"default_game": None if default is False else name})
        return name

    async def delete_game(self, guild_id: int, name: str) -> str:
        async with self._books(guild_id) as books:
            games = await self._store.servers.games(guild_id, books)
            if not (kept := find_saved(games, name)):
                raise Refusal(
                    msg("This server has no saved game of that name. `/guts-admin settings` lists them.")
                )
            del games[name := kept]
            await self._store.servers.put_games(books, games)
            if (await self.policy(books.guild_id, books)).default_game == name:
                await self._change(books, {"default_game": None})
        return name

    async def _change(self, books: Books, changes: Mapping[str, Choice]) -> Policy:
        stored = await self._store.servers.settings(books.guild_id, books)
        for name, value in changes.items():
            if value is None:
                stored.pop(name, None)
            elif name == "default_game":
                games = await self._store.servers.games(books.guild_id, books)
                stored[name] = json.dumps(find_name(str(value), games))
            elif name == "timezone":
                stored[name] = json.dumps(find_timezone(str(value)))
            else:
                _check(name, value)
                stored[name] = json.dumps(value)
        policy = resolve(self._defaults, stored)
        if "ante" in stored and json.loads(stored["ante"]) > policy.ante:
            raise Refusal(
                msg(
                    "The highest ante and highest buy-in allow an ante of {most} at most, "
                    "as a seat costs {antes} antes. Raise them, or lower the usual ante.",
                    most=policy.ante,
                    antes=LEAST_ANTES,
                )
            )
        if policy.ante * max(policy.buy_in_antes, policy.limit_antes) > MOST_CHIPS:
            raise Refusal(
                msg("At that ante, the buy-in or the limit would be over {most} chips.", most=MOST_CHIPS)
            )
        seat = policy.ante * LEAST_ANTES
        if policy.starting_chips < seat and changes.keys() & _PRICE_OF_A_SEAT:
            raise Refusal(
                msg(
                    "A new player could not sit down, which takes {antes} antes. "
                    "Raise the starting chips to {chips}, or lower the ante.",
                    antes=LEAST_ANTES,
                    chips=seat,
                )
            )
        if policy.default_game and changes.keys() & {"default_game", *_PRICE_OF_A_SEAT}:
            _check_default_game(policy, await self._default_setup(books.guild_id, policy, books))
        await self._store.servers.put_settings(books, stored)
        return policy


def _check_default_game(policy: Policy, setup: Setup) -> None:
    """A plain `/guts start` must work, and for a new player too."""
    try:
        seat = LEAST_ANTES * stakes_under(policy, setup).ante
    except Refusal as clash:
        raise Refusal(
            msg(
                # Translators: {reason} is one or more whole sentences.
                "Nothing was changed, as the default game could not be started with these settings. {reason} "
                "Change its stakes with `/guts-admin save-game`, or pick another default game.",
                reason=clash.message,
            )
        ) from None
    if setup.ante and policy.starting_chips < seat:
        raise Refusal(
            msg(
                "A new player could not sit down at the default game, which takes {antes} antes. "
                "Raise the starting chips to {chips}, or lower that game's ante.",
                antes=LEAST_ANTES,
                chips=seat,
            )
        )


def _check(name: str, value: Choice) -> None:
    setting = SETTINGS.get(name)
    if setting is None or not isinstance(value, tuple if name == "channels" else setting.kind):
        raise TypeError(f"{name} is not a setting that can be {value!r}")
    if isinstance(value, int) and setting.span and not setting.allows(value):
        assert setting.outside_span is not None
        least, most = setting.span
        raise Refusal(Message(setting.outside_span.template, {"least": least, "most": most}))
    if isinstance(value, tuple) and len(value) > MOST_CHANNELS:
        raise Refusal(
            msg(
                "Tables can be kept to {most} channels at most. With none, all are allowed.",
                most=MOST_CHANNELS,
            )
        )


def find_saved(names: Iterable[str], typed: str) -> str | None:
    return next((name for name in names if squash(name) == squash(typed)), None)

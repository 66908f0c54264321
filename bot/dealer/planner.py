"""From what a host asked for to a plan, by the server's own settings and saved games."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace

from bot.bank import Bank, Policy
from bot.bank.stakes import check_highest, stakes_under
from bot.config import Settings
from bot.dealer.stored import Plan, Unreadable, read
from bot.game.chips import MOST_CHIPS
from bot.game.dealers_choice import games_for
from bot.game.errors import Refusal
from bot.game.games import DEALERS_CHOICE, find_game, find_listed, find_name, marked_built_in
from bot.game.house_rules import carried_over, chosen_in, inferred_from
from bot.game.rules import DEFAULT_GAME, Rules, Stakes
from bot.game.setup import Setup, house_rules_for, rules_for
from bot.game.words import Listed, msg

_FIRST_CHOICE = marked_built_in(DEFAULT_GAME)


class Planner:
    def __init__(self, bank: Bank, settings: Settings) -> None:
        self._bank, self._pause = bank, settings.table.pause_seconds

    async def saved_names(self, guild_id: int) -> list[str]:
        return list(await self._bank.saved_games(guild_id))

    async def spell_out(self, guild_id: int, setup: Setup) -> Setup:
        """The options of the saved game that was named, or of the default one, under those given.

        Its `game` is a built-in one, even where a saved game has that name, so do not spell it out again.
        Dealer's choice is refused, or as the default stands for the game that it begins with.
        """
        saved = await self._bank.saved_games(guild_id)
        name = await self._name(guild_id, setup, saved)
        if not setup.game and _is_dealers_choice(name, saved):
            name = _FIRST_CHOICE
        base = read(Setup, saved[name]) if name in saved else Setup(find_game(name).name)
        return replace(base, **replace(setup, game=None).given)

    async def _name(self, guild_id: int, setup: Setup, saved: Collection[str]) -> str:
        return find_name(
            setup.game or (await self._bank.policy(guild_id)).default_game or DEFAULT_GAME, saved
        )

    async def plan(self, guild_id: int, setup: Setup, *, for_chips: bool = True) -> Plan:
        """The server's highest stakes bind only what is to be played for the bank's chips."""
        saved = await self.saved_names(guild_id)
        if dealers_choice := _is_dealers_choice(await self._name(guild_id, setup, saved), saved):
            house_rules_for(DEALERS_CHOICE, setup)
            setup = replace(setup, game=_FIRST_CHOICE)
        plan = await self.plan_spelt_out(guild_id, await self.spell_out(guild_id, setup), for_chips=for_chips)
        return replace(plan, house_rules=chosen_in(setup, plan.rules), dealers_choice=dealers_choice)

    async def plan_spelt_out(self, guild_id: int, setup: Setup, *, for_chips: bool = True) -> Plan:
        policy = await self._bank.policy(guild_id)
        stakes = stakes_under(policy, setup, self._pause, for_chips=for_chips)
        return Plan(rules_for(setup, _usual_limit(policy, stakes.ante)), stakes)

    async def next_game(
        self,
        guild_id: int,
        game: str,
        rules: Rules,
        stakes: Stakes,
        house_rules: Setup | None = None,
        seats: int = 2,
    ) -> Rules:
        """For Change game, which keeps the table's stakes and those of its house rules that still fit."""
        setup = await self.spell_out(guild_id, Setup(game))
        limit = await self.usual_limit(guild_id, stakes.ante)
        return rules_for(carried_over(house_rules or inferred_from(rules), setup, seats, limit), limit)

    async def dealers_games(self, guild_id: int, limit: int, seats: int) -> dict[str, Rules]:
        """What a dealer may choose from, by name."""
        saved = {}
        for name, text in (await self._bank.saved_games(guild_id)).items():
            with suppress(Unreadable):  # which must not take the other games with it
                saved[name] = read(Setup, text)
        return games_for(saved, limit, seats)

    async def usual_limit(self, guild_id: int, ante: int | None = None) -> int:
        policy = await self._bank.policy(guild_id)
        return _usual_limit(policy, ante or policy.ante)

    async def check_allowed(self, guild_id: int, places: Collection[int], plan: Plan) -> None:
        await self.check_channel(guild_id, places)
        if plan.funds == "wallets":
            check_highest(await self._bank.policy(guild_id), plan.stakes.ante, plan.stakes.buy_in)

    async def check_channel(self, guild_id: int, places: Collection[int]) -> None:
        """`places` is the channel and, for a thread, its parent."""
        policy = await self._bank.policy(guild_id)
        if policy.channels and not set(places) & set(policy.channels):
            channels = Listed(tuple(f"<#{channel}>" for channel in policy.channels))
            raise Refusal(msg("This server plays Guts only in {channels}.", channels=channels))


def _is_dealers_choice(name: str, saved: Collection[str]) -> bool:
    return name not in saved and find_listed(name) is DEALERS_CHOICE


def _usual_limit(policy: Policy, ante: int) -> int:
    return min(ante * policy.limit_antes, MOST_CHIPS)

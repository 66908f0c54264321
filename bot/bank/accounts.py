"""What a person can learn about an account, and do about their own."""

from dataclasses import asdict, replace

from bot import workers
from bot.bank import exports, stats
from bot.bank.desk import Desk
from bot.bank.statements import Statement, statement
from bot.game.errors import Refusal
from bot.game.words import msg
from bot.store import deletion

IN_TOURNAMENT = msg(
    "A tournament that you host or have entered is not over. Try again once it has "
    "ended, or withdraw or cancel before it starts."
)


class Accounts(Desk):
    async def statement(self, guild_id: int, user_id: int, page: int = 1) -> Statement:
        return await statement(self._store, guild_id, user_id, page)

    async def stats(self, guild_id: int, user_id: int) -> stats.Stats:
        results = await self._store.records.results(guild_id, user_id)
        counted = await workers.errands.run(guild_id, stats.count, results)
        return replace(counted, trophies=await self._store.league.trophies(guild_id, user_id))

    async def export(self, guild_id: int, user_id: int) -> exports.Export:
        """All that is kept about them, but for the records of hands, which hold other people's cards."""
        player = (await self._store.players.get(guild_id, [user_id])).get(user_id)
        facts = {
            "guild_id": guild_id,
            "user_id": user_id,
            "account": player and asdict(player),
            "preferences": asdict(await self._store.players.preferences(guild_id, user_id)),
            "stats": asdict(await self.stats(guild_id, user_id)),
        }
        sheets = await self._store.records.player_sheets(guild_id, user_id, exports.MOST_ROWS + 1)
        return await workers.errands.run(
            guild_id,
            exports.to_json,
            "guts-account.json",
            facts,
            sheets,
            exports.MOST_ROWS,
            exports.MOST_BYTES,
        )

    async def delete(self, guild_id: int, user_id: int) -> bool:
        """False if there was no account. Their chips go back to the house."""
        with self._store.languages.changing((guild_id, user_id)):
            return await self._delete(guild_id, user_id)

    async def _delete(self, guild_id: int, user_id: int) -> bool:
        async with self._store.jobs.books(guild_id, self._now()) as books:
            if await deletion.in_tournament(books, user_id):
                raise Refusal(IN_TOURNAMENT)
            if await deletion.at_open_table(books, user_id):
                raise Refusal(
                    msg("A table that you have sat at is still open. Try again once it has closed.")
                )
            await deletion.forget_traces(books, user_id)
            if player := (await self._store.players.within(books, user_id)).get(user_id):
                await deletion.delete_account(books, player)
                return True
            return await deletion.finish(books, user_id)

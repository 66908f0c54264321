"""What a server's admins can do to its chips. The caller checks that they are admins."""

from typing import get_args

from bot import workers
from bot.bank import exports
from bot.bank.chips import THEIR_ACCOUNT
from bot.bank.desk import Desk, check_amount, one_line
from bot.game.chips import MOST_CHIPS
from bot.game.errors import Refusal
from bot.game.words import laid_out, msg, msg_plural
from bot.store.audit import Report, audit
from bot.store.ledger import Entry, Key
from bot.store.records import SheetName

LONGEST_REASON = 200


class Admin(Desk):
    async def grant(
        self,
        guild_id: int,
        user_id: int,
        amount: int,
        *,
        by: int,
        why: str = "",
        cause: int,
        name: str = "",
        username: str = "",
    ) -> int:
        """Returns their new wallet. `cause` is the interaction's id, and counts once at most.

        Given their `name`, it opens an account for somebody who has never had one.
        """
        entry = Entry("grant", "house", 0, "wallet", user_id, amount, by, one_line(why) or None)
        return await self._adjust(guild_id, user_id, name, username, entry, cause)

    async def take(
        self,
        guild_id: int,
        user_id: int,
        amount: int,
        *,
        by: int,
        why: str = "",
        cause: int,
        name: str = "",
        username: str = "",
    ) -> int:
        """The same, the other way. Stacks are out of reach, so no hand is disturbed."""
        entry = Entry("take", "wallet", user_id, "house", 0, amount, by, one_line(why) or None)
        return await self._adjust(guild_id, user_id, name, username, entry, cause)

    async def _adjust(
        self, guild_id: int, user_id: int, name: str, username: str, entry: Entry, cause: int
    ) -> int:
        check_amount(entry.amount)
        if len(entry.note or "") > LONGEST_REASON:
            raise Refusal(msg("Keep the reason to {most} characters.", most=LONGEST_REASON))
        change = entry.amount if entry.reason == "grant" else -entry.amount
        async with self._books(guild_id) as books:
            if await books.posted(key := Key("admin", cause)):
                raise Refusal(msg("That has been done already."))
            players = self._store.players
            if not await players.within(books, user_id):
                chips = (await self.policy(books.guild_id, books)).starting_chips
                if not (name and await players.open_account(books, user_id, name, chips, username)):
                    raise Refusal(THEIR_ACCOUNT)
            player = (await players.within(books, user_id))[user_id]
            if player.wallet + change < 0:
                short = msg_plural(
                    "Their wallet has only {count} chip.",
                    "Their wallet has only {count} chips.",
                    player.wallet,
                )
                if player.at_tables:
                    why = msg("Chips at a table cannot be taken until they leave it.")
                    short = laid_out("{short} {why}", short=short, why=why)
                raise Refusal(short)
            if change > 0 and player.total + change > MOST_CHIPS:
                raise Refusal(msg("A grant cannot bring anybody above {most} chips.", most=MOST_CHIPS))
            await books.post(key, [entry])
        return player.wallet + change

    async def audit(self, guild_id: int) -> Report:
        return await audit(self._store.database, guild_id)

    async def export(self, guild_id: int, what: SheetName = "players") -> exports.Export:
        if what not in get_args(SheetName):
            # Translators: the four names are what an admin types, and stay English.
            raise Refusal(msg("The exports are players, ledger, results and placings."))
        sheet = await self._store.records.server_sheet(guild_id, what, exports.MOST_ROWS + 1)
        return await workers.errands.run(
            guild_id, exports.to_csv, f"guts-{what}.csv", sheet, exports.MOST_ROWS, exports.MOST_BYTES
        )

    async def reset(self, guild_id: int) -> None:
        """Erase every account, result, season and hand. Settings, saved games and preferences stay."""
        async with self._store.jobs.books(guild_id, self._now(), "reset") as books:
            if tournaments := await self._store.retention.open_tournaments(books):
                raise Refusal(
                    msg_plural(
                        "The bank cannot be reset with {count} tournament unfinished. "
                        "Wait for its end, or use `/tournament cancel`.",
                        "The bank cannot be reset with {count} tournaments unfinished. "
                        "Wait for their end, or use `/tournament cancel`.",
                        tournaments,
                    )
                )
            if tables := await self._store.retention.open_tables(books):
                raise Refusal(
                    msg_plural(
                        "The bank cannot be reset with {count} table open. "
                        "Close it with `/guts-admin close`, and try again.",
                        "The bank cannot be reset with {count} tables open. "
                        "Close them with `/guts-admin close`, and try again.",
                        tables,
                    )
                )
            await self._store.retention.reset(books)

"""Deletes one person's account, and leaves everybody else's books adding up."""

from bot.store import standings
from bot.store.ledger import HOLDERS, Books, Entry, Key
from bot.store.players import Player, digest
from bot.store.records import PAID_INTO
from bot.store.sql import marks

# In past hands, deleted accounts are numbered from here.
# It is above any number of chips, and below any Discord id.
NAMELESS = 10**12
ROWS_AT_ONCE, HANDS_AT_ONCE = 200, 40
# A tournament that has ended gets this long to show its result, before a deletion may empty its state.
RESULT_SECONDS = 900

_NAMED_IN = "SELECT tournament_id FROM tournament_people WHERE guild_id = ? AND user_id = ?"


async def in_tournament(books: Books, user_id: int) -> bool:
    """As an entrant, even one who is out, or as its host."""
    sql = f"""SELECT 1 FROM tournaments WHERE id IN ({_NAMED_IN})
        AND (status = 'open' OR (status = 'closed' AND closed_at > ?)) LIMIT 1"""
    return bool(await books.tx.fetch(sql, books.guild_id, user_id, books.at - RESULT_SECONDS))


async def at_open_table(books: Books, user_id: int) -> bool:
    """True until the table closes, even once they have left: it may still owe them a share of its pot."""
    sql = "SELECT 1 FROM accounts WHERE guild_id = ? AND user_id = ? AND table_id <> 0 LIMIT 1"
    return bool(await books.tx.fetch(sql, books.guild_id, user_id))


async def forget_traces(books: Books, user_id: int) -> None:
    """What somebody can leave behind with no account, as an admin, as a host or by choosing preferences."""
    mine = "WHERE guild_id = ? AND user_id = ?"
    who = books.guild_id, user_id
    await books.tx.execute(f"DELETE FROM preferences {mine}", *who)
    for (tournament_id,) in await books.tx.fetch(
        f"""UPDATE tournaments SET status = 'retired', state = '', messages = ''
        WHERE id IN ({_NAMED_IN}) AND status <> 'open' RETURNING id""",
        *who,
    ):
        sql = "DELETE FROM tournament_people WHERE guild_id = ? AND tournament_id = ?"
        await books.tx.execute(sql, books.guild_id, tournament_id)
    sql = "UPDATE ledger SET actor = NULL WHERE guild_id = ? AND origin = 'admin' AND actor = ?"
    await books.tx.execute(sql, *who)


async def delete_account(books: Books, player: Player) -> None:
    tx, who = books.tx, (books.guild_id, player.id)
    ((alias,),) = await tx.fetch(
        "UPDATE servers SET deletions = deletions + 1 WHERE guild_id = ? RETURNING -deletions", books.guild_id
    )
    await books.post(
        Key("closing", alias), [Entry("closing", "wallet", player.id, "house", 0, player.wallet)]
    )
    await books.write_standings()
    await standings.set_listed(tx, *who, listed=False)

    mine = "WHERE guild_id = ? AND user_id = ?"
    await tx.execute(f"UPDATE podiums SET user_id = ? {mine}", alias, *who)
    await tx.execute(f"UPDATE placings SET user_id = ? {mine}", alias, *who)
    await tx.execute(f"DELETE FROM champions {mine}", *who)
    await tx.execute(f"DELETE FROM accounts {mine} AND table_id = 0", *who)
    await tx.execute(f"DELETE FROM standings {mine}", *who)
    await tx.execute(f"DELETE FROM players {mine}", *who)
    await tx.execute(
        "INSERT INTO tombstones (guild_id, user_id, alias, digest, daily_day) VALUES (?, ?, ?, ?, ?)",
        *(*who, alias, digest(*who), player.daily_day if player.daily_day >= books.day else -1),
    )
    await finish(books, player.id)


async def finish(books: Books, user_id: int) -> bool:
    """Put a deleted account's alias wherever its id still is. False if that was done already."""
    who, mine = (books.guild_id, user_id), "WHERE guild_id = ? AND user_id = ?"
    if not (unfinished := await books.tx.fetch(f"SELECT alias FROM tombstones {mine}", *who)):
        return False
    ((alias,),) = unfinished
    await _leave_hands(books, user_id, NAMELESS - alias)
    # These entries go first, since it is their buy-ins and fees that lead to them.
    for origin in HOLDERS:
        while causes := await books.tx.fetch(f"{PAID_INTO} LIMIT 1", *who, origin):
            await _leave_entries(books, origin, causes[0][0], user_id, alias)
    for table, change, where in (
        ("ledger", "source_id = ?, note = NULL", "source_id = ? AND source = 'wallet'"),
        ("ledger", "target_id = ?, note = NULL", "target_id = ? AND target = 'wallet'"),
        ("ledger", "cause = ?", "cause = ? AND origin IN ('opening', 'daily')"),
        ("results", "user_id = ?, luck = 0", "user_id = ?"),
    ):
        some = f"SELECT id FROM {table} WHERE guild_id = ? AND {where} LIMIT {ROWS_AT_ONCE}"
        while changed := await books.tx.execute(
            f"UPDATE {table} SET {change} WHERE id IN ({some})", alias, *who
        ):
            await books.worked_on(changed)
    await books.tx.execute(f"UPDATE tombstones SET user_id = NULL, alias = NULL {mine}", *who)
    return True


async def _leave_hands(books: Books, user_id: int, stand_in: int) -> None:
    """The others keep the hands that they shared. A record has no names, and only ids are this long."""
    sql = f"SELECT hand_id FROM hands_played WHERE guild_id = ? AND user_id = ? LIMIT {HANDS_AT_ONCE}"
    while ids := [hand_id for (hand_id,) in await books.tx.fetch(sql, books.guild_id, user_id)]:
        these = f"IN ({marks(ids)})"
        await books.tx.execute(
            f"DELETE FROM hands_played WHERE user_id = ? AND hand_id {these}", user_id, *ids
        )
        await books.tx.execute(
            f"""DELETE FROM hands WHERE id {these}
            AND NOT EXISTS (SELECT 1 FROM hands_played WHERE hand_id = hands.id)""",
            *ids,
        )
        await books.tx.execute(
            f"UPDATE hands SET record = REPLACE(record, ?, ?) WHERE id {these}",
            *(str(user_id), str(stand_in), *ids),
        )
        await books.worked_on(len(ids) * ROWS_AT_ONCE // HANDS_AT_ONCE)


async def _leave_entries(books: Books, origin: str, cause: int, user_id: int, alias: int) -> None:
    """Newest first, so that the first payment leads back here until nothing else is left."""
    entries, before = "guild_id = ? AND origin = ? AND cause = ? AND step < ?", 2**62
    while before:
        which = books.guild_id, origin, cause, before
        steps = await books.tx.fetch(
            f"SELECT step FROM ledger WHERE {entries} ORDER BY step DESC LIMIT {ROWS_AT_ONCE}", *which
        )
        before = steps[-1][0] if len(steps) == ROWS_AT_ONCE else 0
        for side in "source_id", "target_id":
            await books.tx.execute(
                f"UPDATE ledger SET {side} = ? WHERE {entries} AND step >= ? AND {side} = ?",
                *(alias, *which, before, user_id),
            )
        await books.worked_on(len(steps))

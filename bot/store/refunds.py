"""Empties a table by the ledger alone, for when its state cannot be read."""

from collections import Counter

from bot.game.chips import Score
from bot.store.ledger import Books, Entry, Key


async def pay_out(books: Books, table_id: int, revision: int) -> None:
    """Share the pot among those still seated, send stacks to wallets, and square the results."""
    table = books.guild_id, table_id
    sql = "SELECT user_id, balance FROM accounts WHERE guild_id = ? AND table_id = ? ORDER BY user_id"
    stacks = {row[0]: row[1] for row in await books.tx.fetch(sql, *table)}
    if not stacks:
        return
    pot = stacks.pop(0, 0)

    unscored: Counter[int] = Counter()
    cashed_out: dict[int, bool] = {}
    for source_id, target, target_id, amount in await books.tx.fetch(
        """SELECT source_id, target, target_id, amount FROM ledger
        WHERE guild_id = ? AND origin = 'table' AND cause = ? ORDER BY step, line""",
        *table,
    ):
        unscored[source_id] -= amount
        unscored[target_id] += amount
        cashed_out[target_id] = target == "wallet"

    # An empty stack may be all in, so only cashing out shows that somebody has gone.
    seated = [player for player in stacks if stacks[player] or not cashed_out.get(player)] or list(stacks)
    entries = []
    for place, player in enumerate(seated):
        share = pot // len(seated) + (place < pot % len(seated))
        unscored[player] += share
        entries.append(Entry("share", "pot", 0, "stack", player, share))
        entries.append(Entry("refund", "stack", player, "wallet", player, stacks[player] + share))
    await books.post(Key("table", table_id, revision), entries)

    for player in stacks:
        sql = "SELECT COALESCE(SUM(net), 0) FROM results WHERE guild_id = ? AND table_id = ? AND user_id = ?"
        unscored[player] -= int((await books.tx.fetch(sql, *table, player))[0][0])
    await books.record(table_id, [Score(p, 0, unscored[p], played=False) for p in stacks if unscored[p]])

"""A tournament's money. Each fee is held in a stack under its id until the end, when all go to its pot."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from bot.store import players
from bot.store.errors import Overdrawn, Violation
from bot.store.ledger import Books, Entry, Key


@dataclass(frozen=True, slots=True)
class Payment:
    kind: Literal["fee", "refund", "prize"]
    player: int
    amount: int


async def held(books: Books, tournament_id: int) -> dict[int, int]:
    sql = "SELECT user_id, balance FROM accounts WHERE guild_id = ? AND table_id = ? ORDER BY user_id"
    return {row[0]: row[1] for row in await books.tx.fetch(sql, books.guild_id, tournament_id)}


async def pay(books: Books, tournament_id: int, revision: int, payments: Sequence[Payment]) -> None:
    """Fees and refunds go first. Prizes are paid from all the fees that are held after those."""
    if not payments:
        return
    # A free entry moves no chips, so the ledger would not notice an account that has just been deleted.
    entering = {payment.player for payment in payments if payment.kind == "fee"}
    if entering - set(await players.read(books.tx, books.guild_id, entering)):
        raise Overdrawn("Somebody with no account cannot enter a tournament.")

    fees = await held(books, tournament_id)
    entries, prizes = [], []
    for payment in payments:
        player, amount = payment.player, payment.amount
        if payment.kind == "fee":
            entries.append(Entry("fee", "wallet", player, "stack", player, amount))
            fees[player] = fees.get(player, 0) + amount
        elif payment.kind == "refund":
            entries.append(Entry("fee-refund", "stack", player, "wallet", player, amount))
            fees[player] = fees.get(player, 0) - amount
        else:
            prizes.append(Entry("prize", "pot", 0, "wallet", player, amount))
    if any(fee < 0 for fee in fees.values()):
        raise Violation(f"Tournament {tournament_id} cannot refund a fee that it does not hold.")
    if prizes:
        if sum(prize.amount for prize in prizes) != sum(fees.values()):
            raise Violation(f"The prizes of tournament {tournament_id} are not equal to its fees.")
        entries += [Entry("fee-spent", "stack", player, "pot", 0, fee) for player, fee in fees.items()]
    await books.post(Key("tournament", tournament_id, revision), entries + prizes)
    await books.tx.execute(
        "DELETE FROM accounts WHERE guild_id = ? AND table_id = ? AND balance = 0",
        *(books.guild_id, tournament_id),
    )

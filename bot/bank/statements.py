"""Where a player's chips came from and went."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from bot.bank.naming import tell_apart
from bot.game.names import Person
from bot.game.words import msg_as
from bot.store import Store
from bot.store.records import Movement

PAGE = 10
MOST_PAGES = 1_000

WORDS = {
    "opening": msg_as("statement", "Starting chips"),
    "daily": msg_as("statement", "Daily chips"),
    "grant": msg_as("statement", "Granted by an admin"),
    "take": msg_as("statement", "Taken by an admin"),
    "season": msg_as("statement", "Fresh wallet for a new season"),
    "buy-in": msg_as("statement", "Buy-in"),
    "top-up": msg_as("statement", "Top-up"),
    "cash-out": msg_as("statement", "Cash-out"),
    "refund": msg_as("statement", "Refunded from a table that could not go on"),
    "ante": msg_as("statement", "Antes"),
    "pay-in": msg_as("statement", "Paid to join a pot"),
    "bid": msg_as("statement", "Bids"),
    "bet": msg_as("statement", "Bets"),
    # Translators: what losers paid to match the pot.
    "match": msg_as("statement", "Matches"),
    "win": msg_as("statement", "Winnings"),
    "returned": msg_as("statement", "Bets returned"),
    "share": msg_as("statement", "Share of a pot that nobody won"),
    "fee": msg_as("statement", "Tournament entry fee"),
    "fee-refund": msg_as("statement", "Entry fee returned"),
    "prize": msg_as("statement", "Tournament prize"),
}
_GIFT_RECEIVED = msg_as("statement", "Gift received")
_GIFT_GIVEN = msg_as("statement", "Gift given")


@dataclass(frozen=True, slots=True)
class Line:
    """One change to the wallet."""

    at: int
    reason: str
    words: str  # a Message, like the keys of `play`
    change: int
    wallet: int  # afterwards
    other_id: int | None  # who gave or got a gift, or the admin; None once they have deleted their account
    other_name: str | None
    note: str | None  # the admin's reason
    channel_id: int | None  # the table's, until it is pruned
    # On the newest line of each sitting, what the stack won and lost: {"Antes": -40, "Winnings": 90}.
    play: Mapping[str, int]
    tournament: str | None = None  # its name, until it is pruned


@dataclass(frozen=True, slots=True)
class Statement:
    page: int  # from 1
    pages: int
    lines: tuple[Line, ...]  # newest first


async def statement(store: Store, guild_id: int, user_id: int, page: int) -> Statement:
    page = min(max(page, 1), MOST_PAGES)
    history = await store.records.wallet(guild_id, user_id, page * PAGE)
    pages = min(max(1, -(-history.count // PAGE)), MOST_PAGES)
    page = min(page, pages)
    skipped, shown = history.movements[: (page - 1) * PAGE], history.movements[(page - 1) * PAGE :]

    tables = list({m.table_id for m in shown if m.table_id})
    channels = await store.records.channels(guild_id, tables)
    entered = [m.tournament_id for m in shown if m.tournament_id]
    tournaments = await store.records.tournament_names(guild_id, entered)
    others = await store.players.get(guild_id, {m.other for m in shown if m.other})
    names = await tell_apart(store, guild_id, [Person(p.id, p.name, p.username) for p in others.values()])
    play: dict[int, Mapping[str, int]] = {}
    for table_id in tables:
        play |= _sittings(await store.records.at_table(guild_id, table_id, user_id))

    lines = []
    wallet = history.balance - sum(m.change for m in skipped)
    for m in shown:
        other_id = m.other if m.other and m.other > 0 else None
        other_name = names.get(other_id) if other_id else None
        channel_id = channels.get(m.table_id or 0)
        lines.append(
            Line(
                m.at,
                m.reason,
                _words(m),
                m.change,
                wallet,
                other_id,
                other_name,
                m.note,
                channel_id,
                play.get(m.id, {}),
                tournaments.get(m.tournament_id or 0),
            )
        )
        wallet -= m.change
    return Statement(page, pages, tuple(lines))


def _words(movement: Movement) -> str:
    if movement.reason == "gift":
        return _GIFT_RECEIVED if movement.change > 0 else _GIFT_GIVEN
    return _label(movement.reason)


def _label(reason: str) -> str:
    return WORDS.get(reason, reason)  # a later release may have stored a reason that this one lacks


def _sittings(movements: Iterable[Movement]) -> dict[int, Mapping[str, int]]:
    """Each sitting's play, under its last wallet entry. That is not a cash-out if they left with nothing."""
    sittings: list[tuple[int, Counter[str]]] = []
    for movement in movements:
        if movement.reason == "buy-in" or not sittings:
            sittings.append((movement.id, Counter()))
        elif movement.in_wallet:
            sittings[-1] = movement.id, sittings[-1][1]
        if movement.in_play:
            sittings[-1][1][movement.reason] += movement.change
    return {
        entry_id: {_label(reason): change for reason, change in play.items()} for entry_id, play in sittings
    }

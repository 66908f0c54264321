"""A bank in each released format, and one fixed way to play on from them."""

import asyncio
import hashlib
import shutil
from pathlib import Path

from bot.game.moves import Move
from bot.game.steps.exchanges import pick_range
from bot.store.migrate import packaged_migrations
from tests.dealer.hall import PLAYERS
from tests.dealer.parlour import GUILD, NAMES, click

FORMATS = 1, 2, 3
GONE = 1_300_000_000_009_999_999  # has deleted their account
# From format 2: servers where a kill cut short fresh wallets, and the deletion of GONE's account.
REFILLING, DELETING = 1_300_000_000_008_888_888, 1_300_000_000_007_777_777
# From format 3: a server with tournaments, and one with the tables of `CARD_NIGHT`.
LEAGUE, CLUB = 1_300_000_000_006_666_666, 1_300_000_000_005_555_555
ENTRANTS = PLAYERS[:8]
CHAMPION_ROLE = 1_300_000_000_004_444_444

# The tables that each holds, each with the step of the hand, or else the phase, that it was left in.
LEFT_AT = {
    "classic": "together",
    "in-turn": "turn",
    "drop": "count",
    "five-card-draw": "draw",
    "pass-your-guts": "pass",
    "auction": "bid",
    "buddhas-folly": "offer",
    "three-five-seven": "together",
    "blind-mans-bluff": "bet",
    "practice": "together",
    "audited": "together",
    "result": "result",
    "lobby": "lobby",
    "waiting": "waiting",
}
CARD_NIGHT = {
    "legs": "together",
    "community": "together",
    "timed": "together",
    "paused": "paused",
    "choosing": "choosing",
    "line": "lobby",
}
CHANNELS = {name: channel for channel, name in enumerate((*LEFT_AT, "retired", *CARD_NIGHT), 101)}


def file_of(number, suffix):
    return Path(__file__).with_name(f"format-{number}{suffix}")


def copy_of_bank(folder, number=1):
    return str(shutil.copy(file_of(number, ".db"), folder))


def checksums():
    return {
        str(each.version): hashlib.sha256(each.sql.encode()).hexdigest() for each in packaged_migrations()
    }


async def take_turn(live):
    """The first person who is awaited makes the boldest plain move. False if nobody is."""
    public = live.view()
    for player in public.hand.players if public.phase == "hand" else ():
        view = live.view(player)
        if player > 0 and player in view.hand.awaited:
            verb = next(v for v in ("in", "ready", "pick", "bid", "call", "bet", "pass") if v in view.verbs)
            cards = view.holding.cards[: pick_range(view.hand)[1]] if verb == "pick" else ()
            amount = 10 * (1 + view.hand.players.index(player)) if verb == "bid" else 0
            await click(live, player, verb, cards=cards, amount=amount)
            return True
    return False


async def play_out(hall, tournament, until=lambda: False):
    while not tournament.retired and not until():
        for live in filter(None, (hall.dealer.find(drawn.id) for drawn in tournament.state.in_play)):
            for seat in live.view().seats if live.view().phase == "lobby" else ():
                await live.move(Move("take-seat", seat.player))
            await take_turn(live)
        await asyncio.sleep(1)


async def _close(live):
    await live.move(Move("close"))
    while not live.retired:
        if not await take_turn(live):
            await asyncio.sleep(1)


async def play_on(hall):
    """Finish each table's hand and close it, and play out any tournament that has started.

    Returns each table's winnings, the wallets and the places. None depends on a card yet to be shuffled.
    """
    await hall.restart()
    tables = {name: hall.dealer.in_channel(GUILD, CHANNELS[name]) for name in LEFT_AT}
    tables |= {name: live for name in CARD_NIGHT if (live := hall.dealer.in_channel(CLUB, CHANNELS[name]))}
    started = [live for live in hall.tournaments.unfinished() if live.state.phase == "playing"]

    endings = *map(_close, tables.values()), *(play_out(hall, live) for live in started)
    await asyncio.wait_for(asyncio.gather(*endings), 3600)
    await hall.stop()
    del tables["practice"]  # computers may learn to play better
    outcome = {name: {g.name: g.net for g in live.view().guests} for name, live in tables.items()}
    for tournament in started:
        wallets = await hall.bank.wallets(LEAGUE, ENTRANTS)
        outcome[tournament.state.terms.name] = {
            each.entrant.name: {
                "place": each.place,
                "stack": each.entrant.stack,
                "prize": each.prize,
                "wallet": wallets[each.entrant.player],
            }
            for each in tournament.standings()
        }
    return outcome | {"wallets": dict(zip(NAMES.values(), await hall.wallets(*NAMES), strict=True))}

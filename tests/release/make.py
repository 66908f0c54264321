"""Makes a bank in the newest of `FORMATS`, and notes how it plays on: `python -m tests.release.make`.

Once a format is released, its files are never made again. For the next, add what it newly stores here.
"""

import asyncio
import json
import sqlite3
import tempfile
from contextlib import closing, suppress
from dataclasses import replace
from pathlib import Path
from unittest.mock import patch

from bot.dealer.stored import write
from bot.delivery.notes import Notes
from bot.delivery.tournament.notes import TournamentNotes
from bot.game.moves import Move
from bot.game.setup import Setup
from bot.game.tournament import engine
from bot.store import jobs
from bot.store.errors import Unavailable
from tests.dealer.hall import PLAYERS, Hall
from tests.dealer.parlour import ANN, BOB, CY, DI, GUILD, NAMES, OTHER_GUILD, PAUSE, click
from tests.dealer.virtual import run
from tests.dealer.wire import BEFORE, real_database
from tests.release.bank import (
    CHAMPION_ROLE,
    CHANNELS,
    CLUB,
    DELETING,
    ENTRANTS,
    FORMATS,
    GONE,
    LEAGUE,
    REFILLING,
    checksums,
    copy_of_bank,
    file_of,
    play_on,
    play_out,
    take_turn,
)

TRIO = ANN, BOB, CY


async def _turns(live, count=1):
    for _ in range(count):
        await take_turn(live)


async def _finish_hand(live):
    while live.view().phase == "hand":
        await take_turn(live)


async def _past(parlour):
    """A finished season with an audited table in it, and a little of everything else that is kept."""
    bank = parlour.bank
    live = await parlour.hand(*TRIO, channel=CHANNELS["retired"], audit=True)
    await click(live, BOB, "cut", text="Bob’s cut ♠")
    await _finish_hand(live)
    await asyncio.sleep(PAUSE + 1)
    await _finish_hand(live)
    await live.move(Move("close"))
    await asyncio.sleep(PAUSE + 1)
    await bank.boards.end_season(GUILD, 1)
    for cause, player in enumerate(TRIO):
        await bank.admin.grant(GUILD, player, 15_000, by=DI, why="Card night", cause=cause)
    await bank.chips.daily(GUILD, ANN)
    await bank.options.change(GUILD, daily_chips=750, language="auto")
    await bank.options.save_game(GUILD, "Friday", write(Setup("ghost", ante=25, wild="2")), default=True)
    await bank.set_preferences(GUILD, CY, dms=False, four_colour=True, language="es-ES")
    await bank.enrol(GUILD, BOB, "Bob", "bob_92")
    await bank.enrol(GUILD, GONE, "Ed")
    await bank.accounts.delete(GUILD, GONE)
    await bank.enrol(OTHER_GUILD, ANN, "Ann")
    await bank.options.change(OTHER_GUILD, gifts=False)
    await bank.server_removed(OTHER_GUILD)
    await parlour.store.meta.swap("commands:1", "digest")


async def _showdowns(parlour):
    """A deal with three, in a server of its own."""
    live = await parlour.hand(ANN, BOB, guild=DELETING, game="three-five-seven")
    await live.move(Move("close"))
    while not live.retired:
        if not await take_turn(live):
            await asyncio.sleep(1)


async def _cut_short(parlour):
    bank = parlour.bank
    for player, name in NAMES.items():
        await bank.enrol(REFILLING, player, name)
        await bank.chips.daily(REFILLING, player)
    await bank.enrol(DELETING, GONE, "Ed")
    for job in bank.boards.end_season(REFILLING, 1, fresh_wallets=True), bank.accounts.delete(DELETING, GONE):
        parlour.fail_next(None, BEFORE)
        with patch.object(jobs, "SLICE", 1), suppress(Unavailable):
            await job


async def _present(parlour):
    """No time passes for a table that is not shown, so each stays where it is left."""

    async def table(name, *players, **options):
        host, *others = players or TRIO
        prepared = await parlour.prepare(host, **options)
        if name == "lobby":
            prepared = replace(prepared, table=replace(prepared.table, house_rules=Setup(limit=250)))
        live = await parlour.dealer.open(GUILD, CHANNELS[name], prepared)
        for player in others:
            await parlour.dealer.join(live, player, NAMES[player], "bob_92" if player == BOB else "")
        if options.get("audit"):
            await live.move(Move("posted", amount=live.id + 1))
            await click(live, CY, "cut", text="Cy was here")
        if name not in ("lobby", "practice"):
            await click(live, live.view().host, "deal")
        return live

    async def next_hand(live):
        await _finish_hand(live)
        await live.move(Move("time"))

    parlour.channels.working = False
    parlour.stack("As Ks 9s Ah Qh 4h")
    classic = await table("classic")
    await _turns(classic, 2)
    notes = Notes(
        scene=2, message_id=1400000000000009999, line="Hand 1", opened_in="es-ES", clients={CY: "es-ES"}
    )
    await classic.note_messages(notes.model_dump_json())
    for game in ("in-turn", "five-card-draw", "auction", "buddhas-folly", "blind-mans-bluff"):
        await _turns(await table(game, game=game))
    drop = await table("drop", game="drop")
    await _turns(drop, 3)
    await drop.move(Move("time"))
    await click(drop, BOB, "out")
    passing = await table("pass-your-guts", game="pass-your-guts")
    for player in TRIO:
        await click(passing, player, "out")
    if passing.view().phase == "result":
        await passing.move(Move("time"))
    await _turns(passing)
    for name, options in ("three-five-seven", {"game": "three-five-seven"}), ("audited", {"audit": True}):
        await next_hand(live := await table(name, **options))
        await _turns(live)
    await _finish_hand(await table("result", game="bloody-sevens"))
    await table("lobby", DI, ANN)
    waiting = await table("waiting", BOB, DI)
    await click(waiting, DI, "sit-out")
    await next_hand(waiting)

    parlour.stack("7s 7h 7d 2c 2d 2h")  # hands that the coach would fold
    practice = await table("practice", DI, opponents=2, coach=True)
    await asyncio.sleep(1)
    await click(practice, DI, "in")
    await practice.move(Move("time"))
    await asyncio.sleep(1)


async def _tournaments(hall):
    """One that is over, one signing up, and one whose last table is in its last hand."""
    await hall.bank.options.change(LEAGUE, timezone="Europe/London", champion_role=CHAMPION_ROLE)
    shared = {"guild": LEAGUE, "league": True, "rounds": 2, "hands": 2}
    await play_out(hall, await hall.started(len(ENTRANTS), name="Opener", **shared))
    for holder in await hall.store.league.due(LEAGUE, CHAMPION_ROLE):
        await hall.store.league.note_holder(LEAGUE, holder)

    weekly = await hall.create(4, name="Weekly", fee=50, starts_in=7200, weekly_in="Europe/London", **shared)
    await weekly.move(engine.Move("withdraw", ENTRANTS[3]))
    notes = TournamentNotes(scene="sign-up", message_id=1400000000000008888, pinged=True)
    await weekly.note_messages(notes.model_dump_json())

    final = await hall.started(len(ENTRANTS), name="Final", **shared)
    await play_out(hall, final, until=lambda: final.state.round == 2)
    await asyncio.sleep(1)
    quick, slow = (hall.dealer.find(drawn.id) for drawn in final.state.tables)
    for live, hands in (quick, 2), (slow, 1):
        for seat in live.view().seats:
            await live.move(Move("take-seat", seat.player))
        for _ in range(hands):
            await _finish_hand(live)
            await live.move(Move("time"))
    await _turns(slow)
    await asyncio.sleep(1)
    threads = {1: quick.channel_id, 2: slow.channel_id}
    notes = TournamentNotes(scene="round 2", threads=threads, called=dict.fromkeys(threads.values(), 2))
    await final.note_messages(notes.model_dump_json())


async def _card_night(parlour):
    async def table(name, **options):
        live = await parlour.lobby(*TRIO, guild=CLUB, channel=CHANNELS[name], buy_in=500, **options)
        await click(live, ANN, "deal")
        return live

    legs = await table("legs", game="legs")
    for player, choice in zip(TRIO, ("in", "out", "out"), strict=True):
        await click(legs, player, choice)
    await legs.move(Move("time"))
    await _turns(legs)
    await _turns(await table("community", community=1))
    await _turns(await table("timed", minutes=5))
    paused = await table("paused")
    await click(paused, ANN, "pause")
    await _finish_hand(paused)
    await paused.move(Move("time"))
    await table("choosing", dealers_choice=True)

    full = await parlour.lobby(ANN, guild=CLUB, channel=CHANNELS["line"], game="five-card-draw")
    for player in PLAYERS[: full.view().rules.most_seats - 1]:
        await parlour.dealer.join(full, player, f"Player {player % 100}")
    for player in BOB, CY:
        await parlour.join(full, player)
    await click(full, PLAYERS[0], "leave")


async def _fill(parlour):
    parlour.build(tables_per_player=25)
    await _past(parlour)
    await _showdowns(parlour)
    await _cut_short(parlour)
    await _tournaments(parlour)
    await _present(parlour)
    await _card_night(parlour)
    await parlour.stop()


def main():
    bank, expected = file_of(FORMATS[-1], ".db"), file_of(FORMATS[-1], ".json")
    if bank.exists():
        raise SystemExit(f"{bank.name} exists. Add to FORMATS, or delete it if it was never released.")
    with tempfile.TemporaryDirectory() as folder:
        with real_database(source := f"{folder}/new.db") as real:
            run(_fill(Hall(real)))
        with closing(sqlite3.connect(source)) as connection:
            connection.execute("VACUUM INTO ?", (str(bank),))
        with real_database(copy_of_bank(Path(folder), FORMATS[-1])) as real:
            outcome = run(play_on(Hall(real)))
    expected.write_text(json.dumps({"migrations": checksums(), "outcome": outcome}, indent=2) + "\n")
    print(f"Wrote {bank} ({bank.stat().st_size:,} bytes) and {expected.name}.")


if __name__ == "__main__":
    main()

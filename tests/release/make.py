"""Makes the first release's bank, and notes how it plays on: `python -m tests.release.make`.

Once that release is out, its files are never made again. A later format gets files of its own.
"""

import asyncio
import json
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from bot.dealer.stored import write
from bot.game.moves import Move
from bot.game.setup import Setup
from tests.dealer.parlour import ANN, BOB, CY, DI, GUILD, OTHER_GUILD, PAUSE, Parlour, click
from tests.dealer.virtual import run
from tests.dealer.wire import real_database
from tests.release.bank import BANK, CHANNELS, EXPECTED, GONE, checksums, copy_of_bank, play_on, take_turn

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
    await bank.options.change(GUILD, daily_chips=750)
    await bank.options.save_game(GUILD, "Friday", write(Setup("ghost", ante=25, wild="2")), default=True)
    await bank.set_preferences(GUILD, CY, dms=False, four_colour=True)
    await bank.enrol(GUILD, GONE, "Ed")
    await bank.accounts.delete(GUILD, GONE)
    await bank.enrol(OTHER_GUILD, ANN, "Ann")
    await bank.options.change(OTHER_GUILD, gifts=False)
    await bank.server_removed(OTHER_GUILD)
    await parlour.store.meta.swap("commands:1", "digest")


async def _present(parlour):
    """No time passes for a table that is not shown, so each stays where it is left."""

    async def table(name, *players, **options):
        live = await parlour.lobby(*(players or TRIO), channel=CHANNELS[name], **options)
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
    await classic.note_messages(
        '{"scene":2,"message_id":1400000000000009999,"line":"Hand 1","closed_dms":[]}'
    )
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


async def _fill(parlour):
    parlour.build(tables_per_player=25)
    await _past(parlour)
    await _present(parlour)
    await parlour.stop()


def main():
    with tempfile.TemporaryDirectory() as folder:
        with real_database(source := f"{folder}/new.db") as real:
            run(_fill(Parlour(real)))
        BANK.unlink(missing_ok=True)
        with closing(sqlite3.connect(source)) as connection:
            connection.execute("VACUUM INTO ?", (str(BANK),))
        with real_database(copy_of_bank(Path(folder))) as real:
            outcome = run(play_on(Parlour(real)))
    EXPECTED.write_text(json.dumps({"migrations": checksums(), "outcome": outcome}, indent=2) + "\n")
    print(f"Wrote {BANK} ({BANK.stat().st_size:,} bytes) and {EXPECTED.name}.")


if __name__ == "__main__":
    main()

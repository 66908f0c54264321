"""The fault simulation, and the proof that it notices faults.

The long mode is `GUTS_SEEDS=100-199 pytest -m slow tests/dealer`, and `GUTS_SEEDS=123` replays one seed.
"""

import asyncio
import os
from contextlib import suppress
from dataclasses import replace

import pytest

from bot.dealer.live import LiveTable
from bot.dealer.room import Room
from bot.dealer.stored import SavedTable
from bot.game.errors import Refusal
from bot.game.games import GAMES
from bot.store.errors import StoreError, Unavailable
from bot.store.ledger import Books
from bot.store.tables import Tables
from tests.dealer.record import Broken
from tests.dealer.wire import FAULTS
from tests.dealer.world import SELDOM, simulate


def seeds():
    spans = [part.split("-") for part in os.environ.get("GUTS_SEEDS", "100-109").split(",")]
    return [seed for span in spans for seed in range(int(span[0]), int(span[-1]) + 1)]


def test_every_game_comes_through_every_fault(location):
    record = simulate(location, 0, 300, every_game=True)
    assert record.games == set(GAMES)
    happenings = (*FAULTS, "saved but failed", "restart", "outage", "hold", "time", "computer", "audited")
    assert [what for what in (*happenings, *SELDOM) if not record.tally[what]] == []
    assert [name for name in ("daily", "give", "grant", "take") if not record.tally[name, "confirmed"]] == []


@pytest.mark.slow
@pytest.mark.parametrize("seed", seeds())
def test_a_long_run(location, seed):
    assert simulate(location, seed, 3000, every_game=True).games == set(GAMES)


def test_a_seed_replays_the_same_way_on_either_database(location, tmp_path):
    first, again, other = (
        simulate(str(place), seed, 80).trace
        for place, seed in ((location, 1), (tmp_path / "again.db", 1), (tmp_path / "other.db", 2))
    )
    assert first == again != other


def confirming_before_the_commit(move):
    async def planted(self, *args, **options):
        async def later():
            with suppress(Refusal, StoreError):
                await move(self, *args, **options)

        self._room.crew.start(later())
        await asyncio.sleep(0)

    return planted


def revealing_before_the_commit(commit):
    async def planted(self, change, notebook):
        self._become(self._revision, SavedTable(change.table, notebook))
        await commit(self, change, notebook)

    return planted


def losing_a_transfer(save):
    """And `on_table` with it, or the store would catch it before the simulation could."""

    def planted(self, row, *, transfers, on_table, **rest):
        return save(self, row, transfers=[each for each in transfers if each.reason != "match"], **rest)

    return planted


def doubting_an_honest_table(save):
    def planted(self, row, *, on_table, **rest):
        return save(self, row, on_table={} if rest["hand"] else on_table, **rest)

    return planted


def applying_a_move_twice(play):
    async def planted(self, guild_id, table, move):
        change = await play(self, guild_id, table, move)
        if move.verb != "time" or change.table.phase == "closed":
            return change
        again = await play(self, guild_id, change.table, move)
        return replace(again, transfers=change.transfers + again.transfers)

    return planted


def hiding_a_failed_write(save):
    async def planted(self, *args, **options):
        with suppress(Unavailable):
            await save(self, *args, **options)

    return planted


def paying_the_wrong_allowance(post):
    def planted(self, key, entries, *rest):
        return post(self, key, [replace(e, amount=e.amount + (e.reason == "daily")) for e in entries], *rest)

    return planted


@pytest.mark.parametrize(
    ("owner", "method", "bug", "symptom"),
    [
        (LiveTable, "move", confirming_before_the_commit, "confirmed but not saved"),
        (LiveTable, "commit", revealing_before_the_commit, "announced before it was saved"),
        (Tables, "save", losing_a_transfer, "the ledger of table"),
        (Tables, "save", doubting_an_honest_table, "does not add up"),
        (Room, "play", applying_a_move_twice, "not as its moves leave it"),
        (Tables, "save", hiding_a_failed_write, "before it was saved|confirmed but not saved"),
        (Books, "post", paying_the_wrong_allowance, "accounts differ"),
    ],
)
def test_a_planted_bug_is_caught_and_its_seed_named(
    sqlite_location, monkeypatch, owner, method, bug, symptom
):
    monkeypatch.setattr(owner, method, bug(getattr(owner, method)))
    with pytest.raises(Broken, match=rf"Seed 0, step \d+: .*({symptom})"):
        simulate(sqlite_location, 0, 2000)


def test_a_planted_stall_is_caught(sqlite_location, monkeypatch):
    monkeypatch.setattr(LiveTable, "shown", lambda self, beat: None)
    with pytest.raises(Broken, match="did not close by themselves"):
        simulate(sqlite_location, 0, 80)

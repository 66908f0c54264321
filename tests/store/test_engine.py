"""What both databases promise alike."""

import asyncio
import logging
import random
import traceback
from contextlib import suppress

import pytest

from bot.store.database import Shards
from bot.store.errors import StoreError, Violation
from tests.store.scratch import PAY, chips, fill, opened


@pytest.fixture(params=["sqlite", "postgres", "pooled"])
def location(request):
    if request.param == "pooled":
        return request.getfixturevalue("postgres_location") + "&pgbouncer=true"
    return request.getfixturevalue(f"{request.param}_location")


@pytest.fixture
async def bank(location):
    await fill(location)
    async with opened(location, shards=Shards()) as database:
        yield database


async def test_a_write_counts_its_rows_and_is_seen_by_another_process(bank, location):
    assert await bank.execute("UPDATE wallets SET chips = chips + ?", 1) == 2
    assert await bank.execute("DELETE FROM wallets WHERE name = ?", "cy") == 0
    assert await bank.execute(f"{PAY} RETURNING chips", 1) == 1
    async with opened(location, create=False) as other:
        assert await chips(other) == 102


async def test_values_come_back_as_they_went_in(bank):
    name = "'; -- ? $1 🂡"
    await bank.execute("INSERT INTO wallets VALUES (?, ?)", name, 2**62)
    assert await bank.fetch("SELECT '?', name, NULL FROM wallets WHERE chips = ?", 2**62) == [
        ("?", name, None)
    ]
    [(total, mean)] = await bank.fetch("SELECT SUM(chips), AVG(chips) FROM wallets")
    assert (type(total), total) == (int, 2**62 + 150)
    assert mean == pytest.approx(total / 3)


async def test_a_transaction_is_seen_only_once_it_has_ended(bank):
    async with bank.transaction() as transaction:
        await transaction.execute(PAY, 5)
        assert (await chips(transaction), await chips(bank)) == (105, 100)
    assert await chips(bank) == 105
    with pytest.raises(StoreError, match="ended"):
        await transaction.execute(PAY, 5)


async def test_a_failed_statement_spoils_its_transaction_even_if_caught(bank):
    async def carry_on():
        async with bank.transaction() as transaction:
            await transaction.execute(PAY, 5)
            with suppress(Violation):
                await transaction.execute(PAY, -500)

    with pytest.raises(StoreError, match="already failed"):
        await carry_on()
    await bank.execute(PAY, 1)
    assert await chips(bank) == 101


async def test_many_rows_are_written_all_or_not_at_all(bank):
    with pytest.raises(Violation, match="not_overdrawn"):
        await bank.execute_many(PAY, [(5,), (-500,)])
    assert await chips(bank) == 100


async def test_a_snapshot_keeps_its_moment_and_holds_nobody_up(bank):
    async with bank.snapshot() as snapshot:
        assert await chips(snapshot) == 100
        await bank.execute(PAY, 5)
        assert (await chips(snapshot), await chips(bank)) == (100, 105)


async def test_readers_cannot_write(bank):
    with pytest.raises(StoreError, match="read-only"):
        await bank.fetch(PAY, 5)
    assert await chips(bank) == 100


async def test_transactions_take_turns(bank):
    async def add_one():
        async with bank.transaction() as transaction:
            await transaction.execute("UPDATE wallets SET chips = ?", await chips(transaction) + 1)

    await asyncio.gather(*(add_one() for _ in range(30)))
    assert await chips(bank) == 130


async def test_writing_around_ones_own_transaction_fails_instead_of_hanging(bank):
    async with bank.transaction():
        with pytest.raises(RuntimeError):
            await bank.execute(PAY, 1)


async def test_cancelling_at_any_moment_leaves_all_of_a_transaction_or_none(bank):
    async def give():
        async with bank.transaction() as transaction:
            await transaction.execute("UPDATE wallets SET chips = chips + 1 WHERE name = 'bob'")
            await transaction.execute(PAY, -1)
        async with bank.snapshot() as snapshot:
            await chips(snapshot)

    dice = random.Random(1)
    for _ in range(40):
        task = asyncio.create_task(give())
        for _ in range(dice.choice([1, 2])):
            for _ in range(dice.randrange(1, 2 ** dice.randrange(1, 9))):
                await asyncio.sleep(0)
            task.cancel()
        with suppress(asyncio.CancelledError):
            await task
        await bank.execute(PAY, 0)
        assert await bank.fetch("SELECT SUM(chips) FROM wallets") == [(150,)]


@pytest.mark.parametrize(
    ("sql", "args", "kind"),
    [
        ("INSERT INTO wallets VALUES (?, -1)", ["7s 7h"], Violation),
        ("INSERT INTO wallets VALUES (?, NULL)", ["7s 7h"], Violation),
        ("INSERT INTO wallets VALUES (?, 1), (?, 1)", ["7s 7h", "7s 7h"], Violation),
        ("INSERT INTO hands (name) VALUES (?)", ["7s 7h"], Violation),
        ("INSERT INTO hands (id, name) VALUES (?, 'ann')", ["7s 7h"], StoreError),
        ("INSERT INTO hands (id, name) VALUES (CAST(? AS TEXT) || '', 'ann')", ["7s 7h"], StoreError),
        ("INSERT INTO wallets VALUES (?, ?)", ["7s 7h", 2**64], StoreError),
        ("INSERT INTO wallets VALUES (?, 1)", ["7s 7h\ud800"], StoreError),
        ("INSERT INTO nowhere VALUES (?)", ["7s 7h"], StoreError),
    ],
)
async def test_no_error_or_log_shows_the_cards(bank, caplog, sql, args, kind):
    caplog.set_level(logging.DEBUG)
    with pytest.raises(kind) as refusal:
        await bank.execute(sql, *args)
    assert "7s" not in "".join(traceback.format_exception(refusal.value)) + caplog.text
    assert await bank.execute(PAY, 1) == 1


async def test_closing_finishes_queued_writes_and_refuses_later_ones(bank, location):
    await asyncio.gather(bank.execute(PAY, 1), bank.execute(PAY, 1), bank.close())
    for use in (bank.execute, bank.fetch):
        with pytest.raises(StoreError, match="closed"):
            await use("SELECT 1")
    async with opened(location) as again:
        assert await chips(again) == 102


async def test_an_idle_database_runs_no_task(bank):
    await bank.execute(PAY, await chips(bank))
    assert asyncio.all_tasks() == {asyncio.current_task()}

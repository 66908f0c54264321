"""Several processes over one PostgreSQL."""

import asyncio
import os
from urllib.parse import parse_qs, urlsplit

import pytest

from tests.process.witness import check_books
from tests.rig.server import until

asyncpg = pytest.importorskip("asyncpg")


async def test_one_shard_plays_on_while_the_other_is_killed_and_restarted(rig, postgres_location):
    rig.discord.shards = 2
    tables = [rig.table() for _ in range(4)]
    steady, unlucky = tables[0::2], tables[1::2]
    bots = [rig.bot(postgres_location, {"shards.count": 2, "shards.ids": shard}) for shard in (0, 1)]
    for bot in bots:  # together, so that they race to migrate and to sync
        bot.launch()
    await asyncio.gather(*(bot.connected() for bot in bots))
    await rig.play()
    await rig.plays_on()

    await bots[1].kill()
    stopped_at = [table.dealt for table in unlucky]
    await asyncio.gather(*(table.plays_on(2) for table in steady))
    assert [table.dealt for table in unlucky] == stopped_at
    await bots[1].start()
    await rig.plays_on()

    await check_books(postgres_location, tables)
    assert "Tables to resume: 2" in bots[1].log
    assert "ERROR" not in bots[0].log
    assert rig.discord.gateway.logins == 3
    assert rig.discord.requests["sync"] == 1


async def test_in_an_overlapping_deploy_the_new_process_waits_for_the_old(rig, postgres_location):
    rig.table(), rig.table("in-turn")
    old, new = rig.bot(postgres_location), rig.bot(postgres_location)
    await old.start()
    await rig.play()

    new.launch()
    await until(lambda: "Waiting for it to stop" in new.log, "the new process to wait")
    await rig.plays_on(2)
    assert rig.discord.gateway.logins == 1
    assert await old.stop() == 0
    await new.connected()
    await rig.plays_on()

    await check_books(postgres_location, rig.tables)


async def test_lost_connections_are_made_again(rig, postgres_location):
    rig.table(), rig.table(), rig.table("in-turn")
    await rig.bot(postgres_location).start()
    await rig.play()
    (name,) = parse_qs(urlsplit(postgres_location).query)["application_name"]
    sql = "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE application_name = $1"

    admin = await asyncpg.connect(os.environ["TEST_POSTGRES_URL"])
    try:
        for _ in range(3):
            await rig.plays_on()
            await asyncio.sleep(rig.rng.uniform(0, 0.2))
            assert await admin.fetch(sql, name)
    finally:
        await admin.close()
    await rig.plays_on()

    await check_books(postgres_location, rig.tables)

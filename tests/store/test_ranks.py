import random

from bot.store import ranks


async def test_a_rank_is_one_more_than_the_values_above(database):
    rng = random.Random(1)
    edges = [sign * 2**bits + step for sign in (1, -1) for bits in (0, 8, 16, 24, 40) for step in (-1, 0, 1)]
    values = {}
    for _ in range(5):
        changes = ranks.Changes()
        for player in rng.choices(range(150), k=200):
            new = rng.choice([None, 5_000, rng.choice(edges), rng.randint(-70_000, 70_000)])
            changes.move("all", "profit", values.get(player), new)
            values[player] = new
        async with database.transaction() as tx:
            await changes.write(tx, 1)

    listed = [value for value in values.values() if value is not None]
    sql = f"""SELECT {ranks.rank_sql("s")}, {ranks.size_sql("s")}
        FROM (SELECT 1 AS guild_id, 'all' AS period, 'profit' AS measure, CAST(? AS BIGINT) AS value) s"""
    for value in {*listed, *edges}:
        ((rank, size),) = await database.fetch(sql, value)
        assert (rank, size) == (1 + sum(v > value for v in listed), len(listed))

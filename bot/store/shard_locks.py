"""PostgreSQL's advisory locks, which say who deals for which shards and who is migrating.

Old and new versions meet in a deploy, so these keys are as fixed as a stored format.
"""

from math import gcd

from bot.store.database import Reader, Shards
from bot.store.errors import StoreError

# A lock's first key is the schema, so that two banks can share a database. The second is one of these,
# or `count * _SPAN + id` for a shard.
_BANK = "(SELECT oid FROM pg_namespace WHERE nspname = current_schema())"
_CLAIMING = 1
_MIGRATING = 2
_SPAN = 2**15

_HELD = f"""
    SELECT CAST(objid AS BIGINT) FROM pg_locks
    WHERE locktype = 'advisory' AND objsubid = 2 AND classid = {_BANK} AND objid >= {_SPAN}
        AND database = (SELECT oid FROM pg_database WHERE datname = current_database())
        AND pid <> pg_backend_pid()
"""


def keys(shards: Shards) -> list[int]:
    if shards.count is None or shards.ids is None:
        return [_SPAN]  # Shard 0 of 1 is every server.
    if shards.count >= _SPAN or not all(0 <= shard < shards.count for shard in shards.ids):
        raise StoreError(f"Each of shards.ids must be below shards.count, and that below {_SPAN:,}.")
    return [shards.count * _SPAN + shard for shard in shards.ids]


def overlap(key: int, other: int) -> bool:
    """Could one server be on both shards? Its shard is a number modulo the count."""
    (count, shard), (other_count, other_shard) = divmod(key, _SPAN), divmod(other, _SPAN)
    return (shard - other_shard) % gcd(count, other_count) == 0


async def try_claim(transaction: Reader, shards: Shards) -> bool:
    """Take all the shards or none. They are held until the connection ends."""
    wanted = keys(shards)
    await transaction.fetch(f"SELECT pg_advisory_xact_lock(CAST({_BANK} AS INTEGER), {_CLAIMING})")
    if any(overlap(key, held) for (held,) in await transaction.fetch(_HELD) for key in wanted):
        return False
    for key in wanted:
        await transaction.fetch(f"SELECT pg_advisory_lock(CAST({_BANK} AS INTEGER), ?)", key)
    return True


async def wait_to_migrate(transaction: Reader) -> None:
    await transaction.fetch(f"SELECT pg_advisory_xact_lock(CAST({_BANK} AS INTEGER), {_MIGRATING})")

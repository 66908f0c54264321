"""`guts audit`, `guts backup` and `guts copy-db`."""

from bot.config import mask_database
from bot.store.audit import audit as recount
from bot.store.connect import open_database


async def audit(location: str) -> int:
    database = await open_database(location, create=False)
    try:
        report = await recount(database)
    finally:
        await database.close()
    print(f"Audited the bank at {mask_database(location)}")
    print(
        f"Servers: {report.servers:,}. Players: {report.players:,}. Ledger entries: {report.entries:,}. "
        f"Results: {report.results:,}. Chips: {report.chips:,}."
    )
    print(*report.problems or ["The books balance."], sep="\n")
    return 1 if report.problems else 0

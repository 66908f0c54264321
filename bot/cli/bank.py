"""`guts audit`, `guts backup` and `guts copy-db`."""

from pathlib import Path

from bot.cli.progress import progress_bar
from bot.config import SettingsError, is_postgres, mask_database, resolve_database
from bot.store.audit import audit as recount
from bot.store.backup import backup as write_backup
from bot.store.connect import open_database
from bot.store.copy import copy_database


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


async def backup(location: str, typed: str, *, overwrite: bool) -> None:
    file = _resolve(typed)
    if is_postgres(file):
        raise SettingsError("A backup is a file, such as backup.db. For PostgreSQL, use `guts copy-db`.")
    await write_backup(location, file, overwrite=overwrite)
    print(f"Backed up the bank at {mask_database(location)} to {file}")


async def copy_db(location: str, typed: str) -> int:
    target = _resolve(typed)
    with progress_bar("Copying rows") as show:
        rows = await copy_database(location, target, show)
    print(f"Copied {rows:,} rows from {mask_database(location)}")
    status = await audit(target)
    if status:
        print("Keep the old bank. `guts audit` shows whether it has the same differences.")
    else:
        print("To deal from the copy, set `database` or GUTS_DATABASE to it, and start the bot.")
    return status


def _resolve(typed: str) -> str:
    try:
        return resolve_database(typed, Path.cwd())
    except SettingsError as fault:
        raise SettingsError(f"Cannot write there: {fault}") from None

"""`guts check`: what would keep the bot from dealing, found without changing anything."""

import os
from collections.abc import AsyncIterator
from pathlib import Path

from bot.cli.findings import BROKEN, FINE, NOTE, TROUBLE, Finding
from bot.cli.logs import scrub
from bot.config import Settings, SettingsError, describe, heroku_refusal, is_postgres
from bot.config.load import missing_token
from bot.store import sqlite_file
from bot.store.connect import engine_for, try_writing
from bot.store.errors import StoreError, Unavailable
from bot.store.migrate import current_version, packaged_migrations


async def check(settings: Settings, *, offline: bool) -> int:
    if offline:
        print(*(f"{key} = {value}" for key, value in describe(settings).items()), "", sep="\n")
    status = 0
    async for finding in _findings(settings, offline):
        text = scrub(finding.text, settings).replace("\n", "\n" + " " * 6)
        print(f"{finding.grade.label:<6}{text}", flush=True)
        status = max(status, finding.grade.status)
    return status


async def _findings(settings: Settings, offline: bool) -> AsyncIterator[Finding]:
    yield Finding(FINE, "The settings are valid.")
    if settings.catalogues:
        for finding in _catalogues(settings):
            yield finding
    try:
        yield await _bank(settings.database)
    except StoreError as error:
        yield Finding(TROUBLE if isinstance(error, Unavailable) else BROKEN, str(error))
    if settings.token is None:
        yield Finding(NOTE if offline else BROKEN, missing_token())
    elif offline:
        yield Finding(NOTE, "A token is set. Leave out --offline to try it, and the bot's permissions.")
    else:
        from bot.cli.check_discord import ask_discord

        async for finding in ask_discord(settings):
            yield finding


def _catalogues(settings: Settings) -> list[Finding]:
    from bot.cli.catalogues import load_languages

    try:
        found = load_languages(settings)
    except SettingsError as error:
        return [Finding(BROKEN, str(error))]
    return [
        *(Finding(FINE, summary) for summary in found.summaries),
        *(Finding(TROUBLE, trouble) for trouble in found.troubles),
    ]


async def _bank(location: str) -> Finding:
    if refusal := heroku_refusal(location):
        return Finding(BROKEN, refusal)
    new = "There is no bank at {} yet. The bot will create one when it first runs."
    if not is_postgres(location):
        sqlite_file.require_recent_sqlite()
        if not _file_exists(Path(location)):
            return Finding(FINE, new.format(location))
    migrations = packaged_migrations()
    async with engine_for(location, create=False) as engine:
        version = await current_version(engine, migrations)
        await engine.check()
        if is_postgres(location):
            await try_writing(engine, version)
    if not version:
        return Finding(FINE, new.format(engine.name))
    if version < migrations[-1].version:
        return Finding(NOTE, f"The bank at {engine.name} will be upgraded when the bot next starts.")
    return Finding(FINE, f"The bank at {engine.name} opens. `guts audit` recounts it.")


def _file_exists(file: Path) -> bool:
    """Raises unless the bot could write the file, or make it."""
    folder = next(parent for parent in file.parents if os.path.lexists(parent))
    if not folder.is_dir():
        raise StoreError(
            f"{folder} is not a folder, so it cannot hold the bank. Mend the `database` setting."
        )
    for path, access in (folder, os.W_OK | os.X_OK), (file, os.R_OK | os.W_OK):
        if not os.access(path, access) and path.exists():
            raise StoreError(
                f"{path} is read-only. Let this user write to it, or mend the `database` setting."
            )
    return file.exists()

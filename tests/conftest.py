import asyncio
import os
import uuid
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlsplit

import pytest

from bot.store.connect import open_database
from bot.ui import language

NO_POSTGRES, NO_BROWSER = "no PostgreSQL", "no browser"
SKIPS = {
    NO_POSTGRES: ("PostgreSQL", "set TEST_POSTGRES_URL, or run `.ci/postgres make test`"),
    NO_BROWSER: ("browser", "put `chromium` or `google-chrome` on PATH, or run `.ci/run`"),
}


@pytest.fixture
def catalogues(tmp_path, monkeypatch):
    """An empty folder, in place of the catalogues that are shipped."""
    monkeypatch.setattr(language, "CATALOGUES", tmp_path)
    caches = language.languages, language.nearest, language.style_of
    for cached in caches:
        cached.cache_clear()
    yield tmp_path
    for cached in caches:
        cached.cache_clear()


@pytest.fixture
def sqlite_location(tmp_path):
    return str(tmp_path / "guts.db")


@pytest.fixture
def postgres_location():
    """The URL of an empty PostgreSQL bank: a schema of its own, which is far cheaper than a database."""
    url = os.environ.get("TEST_POSTGRES_URL")
    if not url:
        pytest.skip(NO_POSTGRES)
    schema = f"test_{uuid.uuid4().hex}"
    _administer(url, f"CREATE SCHEMA {schema}")
    # The application name lets a test find its own connections, and nobody else's.
    yield f"{url}{'&' if urlsplit(url).query else '?'}schema={schema}&application_name={schema}"
    _administer(
        url,
        f"SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE application_name = '{schema}';"
        f"DROP SCHEMA {schema} CASCADE",
    )


def _administer(url, sql):
    import asyncpg

    async def run():
        connection = await asyncpg.connect(url)
        try:
            await connection.execute(sql)
        finally:
            await connection.close()

    # In a thread, so that it works whether or not the test's event loop is running.
    with ThreadPoolExecutor(1) as thread:
        thread.submit(asyncio.run, run()).result()


@pytest.fixture(params=["sqlite", "postgres"])
def location(request):
    return request.getfixturevalue(f"{request.param}_location")


@pytest.fixture
async def database(location):
    database = await open_database(location)
    yield database
    await database.close()


def pytest_terminal_summary(terminalreporter):
    for reason, (kind, advice) in SKIPS.items():
        skipped = sum(reason in str(report.longrepr) for report in terminalreporter.stats.get("skipped", []))
        if skipped:
            terminalreporter.write_line(f"Skipped {skipped} {kind} tests: {advice}.")

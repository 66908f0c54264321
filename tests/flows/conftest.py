import logging
from unittest.mock import AsyncMock

import pytest
import simcord

from bot.config import Settings
from bot.game.errors import Refusal
from cogs.door import Tree
from tests.flows.den import Den


@pytest.fixture
def location(request):
    """SQLite, unless the module is marked `ON_BOTH_DATABASES`."""
    return request.getfixturevalue(f"{getattr(request, 'param', 'sqlite')}_location")


@pytest.fixture
def overrides():
    """Settings by section. Parametrise or override this fixture to change them."""
    return {}


@pytest.fixture
def descriptions(monkeypatch):
    """Translating the commands' descriptions is most of a start. A module that reads them overrides this."""
    monkeypatch.setattr(Tree, "set_translator", AsyncMock())


@pytest.fixture
async def den(location, database, overrides, descriptions, monkeypatch, caplog):
    """Every test ends with the books audited, and with no error logged that it did not clear from caplog."""
    # simcord also fires timers in real time, which would make tests depend on the machine's speed.
    monkeypatch.setattr(simcord.Env, "_schedule_timer", lambda *args: None)
    limits = {"requests_per_second": 100_000, **overrides.get("limits", {})}
    den = Den(Settings(**{**overrides, "database": location, "limits": limits}), database)
    english_payload = simcord.interactions.base_payload

    def in_their_locale(*args, user_id, **kwargs):
        record, payload = english_payload(*args, user_id=user_id, **kwargs)
        return record, payload | {"locale": den.locales.get(user_id, "en-US")}

    monkeypatch.setattr(simcord.interactions, "base_payload", in_their_locale)
    env = simcord.Env(den.bot, shard_count=1, settle_timeout=30)
    await env.start()
    try:
        await den.furnish(env)
        yield den
    finally:
        await env.shutdown()
    assert [e for e in env.errors if not isinstance(getattr(e, "original", e), Refusal)] == []
    assert await den.problems() == []
    faults = [r for r in caplog.get_records("call") if r.levelno >= logging.ERROR or r.exc_info]
    assert [record.getMessage() for record in faults] == []

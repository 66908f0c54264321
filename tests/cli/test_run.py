import socket
from contextlib import closing

import pytest

from bot.cli import run
from bot.store import sqlite_file
from tests.cli.banks import from_the_future
from tests.config.home import TOKEN


@pytest.fixture
def bank(home):
    (home / "data").mkdir()
    return home / "data/guts.db"


def refused(done, status, words):
    assert (done.status, done.out) == (status, "")
    assert words in done.err
    assert "Traceback" not in done.err


def test_with_no_token_it_says_how_to_get_one(guts, home):
    refused(guts(), 2, "No Discord token is set")
    assert list(home.iterdir()) == []


def test_heroku_refuses_sqlite(guts, token, home, monkeypatch):
    monkeypatch.setenv("DYNO", "worker.1")
    refused(guts("run"), 2, "This is Heroku")
    assert list(home.iterdir()) == []


def test_a_rejected_token_costs_one_request_and_no_login(guts, token, porch, bank):
    porch.status = 401
    refused(guts("run"), 2, "Discord rejected the token")
    assert porch.asked == ["GET /users/@me"]
    assert sorted(file.name for file in bank.parent.iterdir()) == ["guts.db", "guts.db.lock"]  # closed


def test_faults_on_this_machine_are_found_before_discord_is_asked(guts, token, porch, bank, monkeypatch):
    bank.write_text("not a bank" * 100)
    refused(guts("run"), 2, "is damaged")
    bank.write_text("")
    with closing(sqlite_file.lock(bank)):
        refused(guts("run"), 2, "Another Guts Dealer is using")
    with socket.create_server(("127.0.0.1", 0)) as taken:
        monkeypatch.setenv("GUTS_HEALTH__PORT", str(taken.getsockname()[1]))
        refused(guts("run"), 2, "is in use")
    from_the_future(bank)
    refused(guts("run"), 2, "newer version")
    assert porch.asked == []


def test_an_unreachable_database_may_mend_itself(guts, token, monkeypatch):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        monkeypatch.setenv("DATABASE_URL", f"postgres://guts:hunter2@127.0.0.1:{deaf.getsockname()[1]}/guts")
        done = guts("run")
    refused(done, 1, "cannot be reached")
    assert "hunter2" not in done.err


def test_so_may_discord(guts, token, porch):
    porch.status = 503
    refused(guts("run"), 1, "Discord answered with an error (503")
    porch.shut()
    refused(guts("run"), 1, "Cannot reach Discord")


def test_it_logs_the_invite_link_and_ends_at_once_when_the_token_is_reset(guts, token, porch):
    done = guts()
    refused(done, 2, "Discord rejected the token")
    assert "https://discord.com/oauth2/authorize?client_id=7" in done.err
    assert "Exiting in" not in done.err


def test_a_failure_that_spent_a_login_is_slow_to_exit(guts, token, porch, monkeypatch):
    waits = []

    async def sleep(seconds):
        waits.append(seconds)

    monkeypatch.setattr(run, "sleep", sleep)
    porch.close_code = 4011
    refused(guts("run"), 2, "Raise shards.count")
    assert porch.asked.count("IDENTIFY") == 1
    assert waits == [pytest.approx(run.SECONDS_A_LOGIN, abs=30)]


def test_an_unexpected_error_is_logged_without_the_token(guts, token, bank, monkeypatch):
    async def setup_hook(self):
        raise RuntimeError(TOKEN)

    monkeypatch.setattr(run.GutsBot, "setup_hook", setup_hook)
    done = guts("run")
    assert done.status == 1
    assert "    | RuntimeError: ***" in done.err
    assert not bank.with_name("guts.db-wal").exists()

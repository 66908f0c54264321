from contextlib import closing

import pytest

from bot.store import sqlite_file
from tests.cli.banks import played, tamper


@pytest.fixture
def bank(home, location, monkeypatch):
    monkeypatch.setenv("GUTS_DATABASE", played(location))
    return location


def test_an_audit_finds_one_chip_too_many(guts, bank):
    done = guts("audit")
    assert (done.status, "Chips: 10,000. The books balance." in done.text) == (0, True)
    tamper(bank)
    done = guts("audit")
    assert (done.status, "but the ledger gives" in done.out, "balance." in done.out) == (1, True, False)


@pytest.mark.parametrize("argv", ["audit", "backup b.db", "copy-db b.db"])
def test_a_missing_bank_is_not_made(guts, home, argv):
    done = guts(*argv.split())
    assert (done.status, "There is no bank" in done.err) == (2, True)
    assert list(home.iterdir()) == []


def test_a_backup_is_a_bank_and_overwrites_only_when_asked(guts, bank, home, monkeypatch):
    file = home / "friday.db"
    file.write_text("precious")
    assert (guts("backup", file.name).status, file.read_text()) == (2, "precious")
    assert guts("backup", file.name, "--overwrite").status == 0
    monkeypatch.setenv("GUTS_DATABASE", str(file))
    assert "Chips: 10,000. The books balance." in guts("audit").text


def test_beside_a_running_bot_only_a_move_is_refused(guts, home):
    with closing(sqlite_file.lock(played(home / "data/guts.db"))):
        statuses = [guts(*argv.split()).status for argv in ("audit", "backup b.db", "copy-db c.db")]
    assert statuses == [0, 0, 2]


def test_a_copy_is_audited_and_never_lands_on_data(guts, home, location, monkeypatch):
    played(home / "data/guts.db")
    done = guts("copy-db", location)
    assert (done.status, "Chips: 10,000. The books balance." in done.text) == (0, True)
    done = guts("copy-db", location)
    assert (done.status, "already has data" in done.err) == (2, True)
    monkeypatch.setenv("GUTS_DATABASE", location)
    tamper(location)
    done = guts("copy-db", "back.db")
    assert (done.status, "Keep the old bank" in done.out) == (1, True)


@pytest.mark.parametrize(
    "argv",
    ["backup postgres://a:hunter2@127.0.0.1/b", "copy-db postgres:/a:hunter2@127.0.0.1/b", "backup data"],
)
def test_a_mistaken_target_makes_no_file(guts, home, argv):
    played(home / "data/guts.db")
    done = guts(*argv.split())
    assert (done.status, "hunter2" in done.text) == (2, False)
    assert [file.name for file in home.iterdir()] == ["data"]

import subprocess
import sys
from importlib import metadata

import pytest

from bot.cli.app import app

COMMANDS = ["run", "demo", "check", "audit", "backup", "copy-db", "verify", "simulate"]


def test_the_version(guts):
    assert guts("--version").out == f"Guts Dealer {metadata.version('guts-dealer')}\n"


@pytest.mark.parametrize("command", COMMANDS)
def test_each_command_has_help_and_is_in_the_manual(guts, command, pytestconfig):
    assert len(app.registered_commands) == len(COMMANDS)
    assert command in guts("--help").text
    assert guts(command, "-h").status == 0
    assert f"## `guts {command}" in (pytestconfig.rootpath / "docs/command-line.md").read_text("utf-8")


def test_a_misspelt_command_does_not_run_the_bot(guts, token, porch):
    assert guts("adit").status == 2
    assert porch.asked == []


@pytest.mark.parametrize("argv", ["--config my.toml check --offline", "check --offline --config my.toml"])
def test_config_goes_before_or_after_the_command(guts, home, argv):
    (home / "my.toml").write_text("[table]\nante = 17\n")
    assert "table.ante = 17\n" in guts(*argv.split()).out


@pytest.mark.parametrize("argv", ["", "run", "check", "audit", "backup b.db", "copy-db b.db", "simulate"])
def test_a_bad_setting_is_named(guts, monkeypatch, argv):
    monkeypatch.setenv("GUTS_TABLE__ANTE", "lots")
    done = guts(*argv.split())
    assert done.status == 2
    assert done.err.startswith("GUTS_TABLE__ANTE in the environment: it must be")


def test_an_unexpected_error_shows_no_secret(guts, token, monkeypatch):
    async def check(settings, offline):
        raise RuntimeError(f"{settings.token.get_secret_value()} {settings.database}")

    monkeypatch.setenv("DATABASE_URL", "postgresql://guts:hunter2@127.0.0.1/guts")
    monkeypatch.setattr("bot.cli.check.check", check)
    done = guts("check")
    assert done.status == 1
    assert "RuntimeError: *** postgresql://guts:***@" in done.err


def test_the_bot_loads_nothing_that_only_other_commands_need(home):
    code = "import sys, bot.cli; print(bot.cli.main([]), *sys.modules)"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    status, *loaded = done.stdout.split()
    assert status == "2"  # for want of a token
    assert "bot.client" in loaded
    assert not {"simcord", "rich", "asyncpg", "aiohttp.web", "bot.strategy.simulate"} & set(loaded)

import stat
from types import SimpleNamespace

import pytest

from bot.cli import launch
from bot.config import load_settings, require_token
from tests.config.home import TOKEN, move_in


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    return move_in(tmp_path, monkeypatch)


@pytest.fixture
def start(monkeypatch):
    """Launch with these answers typed at a terminal, or with no terminal; give the command and the status."""

    def start(*answers):
        commands, typed = [], iter(answers)

        def getpass(_):
            answer = next(typed)
            if not isinstance(answer, str):
                raise answer
            return answer

        monkeypatch.setattr("sys.stdin", SimpleNamespace(isatty=lambda: bool(answers)))
        monkeypatch.setattr(launch, "getpass", getpass)
        monkeypatch.setattr("bot.cli.main", commands.extend, raising=False)
        with pytest.raises(SystemExit) as ended:
            launch.main()
        return commands, ended.value.code or 0

    return start


def test_with_a_token_the_bot_runs_unasked(start, monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", TOKEN)
    assert start() == (["run"], 0)


@pytest.mark.parametrize("answers", [(), (" ",), (EOFError,)], ids=["no terminal", "enter", "ctrl-d"])
def test_given_no_token_the_demo_starts(start, home, capsys, answers):
    assert start(*answers) == (["demo"], 0)
    assert "Reset Token" in capsys.readouterr().out
    assert not list(home.iterdir())


def test_a_pasted_token_is_saved_privately_after_a_wrong_one(start, home, capsys):
    assert start("123456789012345678", f' "Bot {TOKEN}" ') == (["run"], 0)
    assert (home / ".env").read_text() == f"GUTS_TOKEN={TOKEN}\n"
    assert stat.S_IMODE((home / ".env").stat().st_mode) == 0o600
    output = capsys.readouterr().out
    assert "application's ID" in output
    assert TOKEN not in output


@pytest.mark.parametrize(
    ("name", "encoding"), [(".env", "utf-8"), (".env", "utf-16"), (".env.txt", "utf-8-sig")]
)
def test_saving_keeps_what_is_there(start, home, name, encoding):
    old = "# café\nGUTS_TOKEN=\nOTHER=1"
    (home / name).write_text(old, encoding=encoding)
    start(TOKEN)
    assert (home / name).read_text(encoding="utf-8").startswith(old + "\n")
    assert stat.S_IMODE((home / name).stat().st_mode) == 0o600
    assert require_token(load_settings()) == TOKEN


def test_a_failed_save_loses_nothing(start, home, monkeypatch, capsys):
    def full(*_):
        raise OSError(28, "No space left on device")

    (home / ".env").write_text("OTHER=1")
    monkeypatch.setattr("pathlib.Path.replace", full)
    assert start(TOKEN) == ([], 2)
    assert "No space left" in capsys.readouterr().err
    assert [file.read_text() for file in home.iterdir()] == ["OTHER=1"]


def test_a_bad_setting_or_ctrl_c_starts_nothing(start, monkeypatch, capsys):
    assert start(KeyboardInterrupt) == ([], 130)
    monkeypatch.setenv("GUTS_TABLE__ANTE", "0")
    assert start() == ([], 2)
    assert "GUTS_TABLE__ANTE" in capsys.readouterr().err

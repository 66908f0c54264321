from types import SimpleNamespace

import discord
import pytest

from bot.cli import main
from tests.cli.porch import Porch
from tests.config.home import TOKEN, move_in


@pytest.fixture
def home(tmp_path, monkeypatch):
    return move_in(tmp_path, monkeypatch)


@pytest.fixture
def porch(monkeypatch):
    with Porch() as porch:
        monkeypatch.setattr(discord.http.Route, "BASE", str(porch.url))
        monkeypatch.setattr(discord.gateway.DiscordWebSocket, "DEFAULT_GATEWAY", porch.url / "gateway")
        yield porch


@pytest.fixture
def guts(home, porch, capsys):
    """Run a command in an empty folder. Whatever it asks of Discord goes to the porch."""

    def guts(*argv):
        status = main(list(map(str, argv)))
        out, err = capsys.readouterr()
        assert TOKEN not in out + err
        return SimpleNamespace(status=status, out=out, err=err, text=" ".join((out + err).split()))

    return guts


@pytest.fixture
def token(home, monkeypatch):
    monkeypatch.setenv("GUTS_TOKEN", TOKEN)

"""An empty folder and a bare environment, so that a developer's own settings never reach a test."""

import os

import pytest

from bot.config import SettingsError, load_settings

TOKEN = "Aa0-" * 6 + ".middle." + "Zz9_" * 8


def move_in(folder, monkeypatch):
    for name in list(os.environ):
        if name.upper().startswith("GUTS_") or name in ("DISCORD_TOKEN", "DATABASE_URL", "DYNO"):
            monkeypatch.delenv(name)
    monkeypatch.chdir(folder)
    return folder.resolve()


def refusal(config=None):
    with pytest.raises(SettingsError) as caught:
        load_settings(config)
    return str(caught.value)

import pytest

from tests.config.home import move_in


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    return move_in(tmp_path, monkeypatch)

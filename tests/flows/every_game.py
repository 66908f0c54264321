"""For a test that is too dear to run thirty times in the quick suite."""

import pytest

from bot.game.games import GAMES


def every_game(*, quick):
    """Those that `quick` names run in `make test`, and the others in `make test-slow`."""
    quick = quick.split()
    assert set(quick) <= set(GAMES)
    games = [game if game in quick else pytest.param(game, marks=pytest.mark.slow) for game in GAMES]
    return pytest.mark.parametrize("game", games)

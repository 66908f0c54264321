from bot.config import model
from bot.game.chips import MOST_CHIPS
from bot.game.rules import LEAST_ANTES


def test_the_settings_bounds_are_the_games_though_they_cannot_import_them():
    assert (model.MAX_CHIPS, model.MIN_BUY_IN_ANTES) == (MOST_CHIPS, LEAST_ANTES)

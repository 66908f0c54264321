"""Finds a game from its translated name. `bot.game.games` knows only the English."""

from bot.game.games import LISTED, squash
from bot.ui.language import languages, spoken, translate


def with_label(typed: str) -> str | None:
    """The game whose label this is, in any language. A title alone could be a saved game's name."""
    wanted = squash(typed)
    for language in languages():
        for game in LISTED.values():
            if squash(spoken(language, translate, game.label)) == wanted:
                return game.name
    return None


def with_title_holding(typed: str) -> list[str]:
    """The games whose translated title or other name has this in it, for the present reader."""
    wanted = squash(typed)
    titles = ((game, translate(game.names)) for game in LISTED.values())
    return [game.name for game, title in titles if title != game.names and wanted in squash(title)]

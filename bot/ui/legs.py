"""The score in a game whose pot is won on legs. Three Five Seven calls them points."""

from bot.game.rules import Rules


def calls_them_legs(rules: Rules) -> bool:
    return rules.traits.points and not rules.traits.wild_follows_size


def stars(points: int, out_of: int = 0) -> str:
    return ("★" * points).ljust(out_of, "☆")

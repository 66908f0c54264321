"""The options that describe a table, shared by `/guts start` and `/guts-admin save-game`."""

from collections.abc import Iterable
from typing import Literal, TypeAlias

from discord import app_commands

from bot.game.games import GAMES, suggest

Wild: TypeAlias = Literal["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"]
Timer: TypeAlias = app_commands.Range[int, 10, 300]
CardCount: TypeAlias = app_commands.Range[int, 1, 5]
GameName: TypeAlias = app_commands.Range[str, 1, 100]

describe_table = app_commands.describe(
    game="Which game to deal",
    ante="What everybody pays to start a pot",
    buy_in="The chips each player sits down with",
    limit="The most a loser pays in one hand; 0 for no limit",
    timer="Seconds for each decision",
    cards="Cards dealt to each player",
    ranking="How hands are ranked",
    wild="A rank that is wild",
    declare="Declare together in secret, in turn, or on a count of three",
    reante="When players ante again",
    pays="Whether all the losers match the pot, or only the worst hand",
    house="An extra hand to beat: always (ghost), or only when in alone (deck)",
    nobody_in="What happens when everybody is Out",
    pass_cards="Cards to pass with nobody_in:pass",
    wins="Which hand wins at Blind Man's Bluff",
)


def wild_rank(wild: Wild | None) -> str | None:
    return "T" if wild == "10" else wild


def game_choices(typed: str, saved: Iterable[str]) -> list[app_commands.Choice[str]]:
    saved = list(saved)
    names = suggest(typed, saved) if typed.strip() else [*saved, *GAMES]
    labels = {game.name: f"{game.title}: {game.hook.lower()}" for game in GAMES.values()}
    return [app_commands.Choice(name=labels.get(name, name), value=name) for name in names[:25]]

"""From the options a host typed to rules and stakes, or to a refusal that names what clashes."""

from collections.abc import Collection
from dataclasses import dataclass, fields, replace
from typing import Annotated, Any

from bot.game.cards import RANKS, rank_face
from bot.game.chips import MOST_CHIPS
from bot.game.clashes import check_clashes
from bot.game.errors import Refusal
from bot.game.games import Game, find_game
from bot.game.options import Mention, Option, declared_on, mention, mention_further
from bot.game.ranking import LOWEST, Ranking
from bot.game.rules import (
    DEFAULT_GAME,
    LEAST_ANTES,
    Cap,
    Declare,
    House,
    NobodyIn,
    Pays,
    Qualifier,
    Reante,
    Rules,
    Stakes,
    Wins,
)
from bot.game.words import Listed, msg

TIMER_RANGE = (10, 300)
ANTE_RANGE = (1, MOST_CHIPS // LEAST_ANTES)
BUY_IN_RANGE = (LEAST_ANTES, MOST_CHIPS)
_RANKS_AS_TYPED = {rank_face(rank): rank for rank in RANKS} | {LOWEST: LOWEST}


@dataclass(frozen=True, slots=True)
class Setup:
    """The options of `/guts start`, and what a saved game keeps. None means not given."""

    game: Annotated[str | None, Option(msg("Which game to deal"))] = None
    ante: Annotated[int | None, Option(msg("What everybody pays to start a pot"), ANTE_RANGE)] = None
    buy_in: Annotated[int | None, Option(msg("The chips each player sits down with"), BUY_IN_RANGE)] = None
    timer: Annotated[
        int | None, Option(msg("Seconds for each decision"), TIMER_RANGE, span_in_discord=True)
    ] = None
    limit: Annotated[
        int | None, Option(msg("The most a loser pays in one hand; 0 for no limit"), (0, MOST_CHIPS))
    ] = None
    cards: Annotated[int | None, Option(msg("Cards dealt to each player"), (1, 5), span_in_discord=True)] = (
        None
    )
    ranking: Annotated[Ranking | None, Option(msg("How hands are ranked"))] = None
    wild: Annotated[
        str | None, Option(msg("A rank that is wild, or each hand's lowest"), choices=_RANKS_AS_TYPED)
    ] = None
    declare: Annotated[
        Declare | None, Option(msg("Declare together in secret, in turn, or on a count of three"))
    ] = None
    reante: Annotated[Reante | None, Option(msg("When players ante again"))] = None
    pays: Annotated[
        Pays | None, Option(msg("Whether all the losers match the pot, or only the worst hand"))
    ] = None
    house: Annotated[
        House | None, Option(msg("An extra hand to beat: always (ghost), or only when in alone (deck)"))
    ] = None
    nobody_in: Annotated[NobodyIn | None, Option(msg("What happens when everybody is Out"))] = None
    pass_cards: Annotated[
        int | None, Option(msg("Cards to pass with nobody_in:pass"), (1, 5), span_in_discord=True)
    ] = None
    wins: Annotated[Wins | None, Option(msg("Whether the highest hand wins, or the lowest"))] = None
    cap: Annotated[
        Cap | None, Option(msg("Whether the limit caps only losses, or winnings too"), further=True)
    ] = None
    legs: Annotated[
        int | None, Option(msg("How many times to be in alone to take the pot"), (2, 5), further=True)
    ] = None
    qualifier: Annotated[
        Qualifier | None, Option(msg("The least that a player in alone must show"), further=True)
    ] = None
    last_chance: Annotated[
        bool | None, Option(msg("When only the dealer is in, the others are asked again"), further=True)
    ] = None
    community: Annotated[
        int | None, Option(msg("Face-up cards that are part of every hand"), (1, 2), further=True)
    ] = None
    draw: Annotated[
        int | None, Option(msg("The most cards to swap before declaring"), (1, 3), further=True)
    ] = None
    hands: Annotated[
        int | None, Option(msg("End after this many hands"), (1, 1000), span_in_discord=True)
    ] = None
    minutes: Annotated[
        int | None, Option(msg("End this many minutes after the first deal"), (5, 720), span_in_discord=True)
    ] = None

    def __post_init__(self) -> None:
        for name, option in OPTIONS.items():
            value = getattr(self, name)
            if value is not None and option.span and not option.allows(value):
                least, most = option.span
                raise Refusal(
                    msg(
                        "{option} must be from {least} to {most}.",
                        option=mention(name),
                        least=least,
                        most=most,
                    )
                )
        if self.wild is not None and self.wild not in _RANKS_AS_TYPED.values():
            raise Refusal(msg("{option} must be a rank from 2 to A, or `lowest`.", option=mention("wild")))

    @property
    def given(self) -> dict[str, Any]:
        return {option: value for option in OPTIONS if (value := getattr(self, option)) is not None}


OPTIONS = declared_on(Setup, Option)
_OF_THE_RULES = {field.name for field in fields(Rules)} - {"game"}


def as_typed(option: str, value: object) -> str:
    """Such as "wild:10", or for a further rule "legs=3"."""
    return as_pair(option, value) if OPTIONS[option].further else f"{option}:{_typed(option, value)}"


def as_pair(option: str, value: object) -> str:
    """As `more` takes it."""
    return option if value is True else f"{option}={_typed(option, value)}"


def _mention_of(option: str, value: object) -> Mention:
    if OPTIONS[option].further:
        return mention_further(option, None if value is True else _typed(option, value))
    return mention(option, _typed(option, value))


def as_kept(option: str, typed: str) -> str:
    """Such as "T" for a wild of "10"."""
    return OPTIONS[option].choices.get(typed, typed)


def _typed(option: str, value: object) -> str:
    if value is False:
        return "off"
    return next((typed for typed, kept in OPTIONS[option].choices.items() if kept == value), str(value))


def stakes_for(setup: Setup, *, ante: int, buy_in: int, timer: int, pause: float) -> Stakes:
    """The keywords are what applies where the host said nothing."""
    ante = setup.ante or ante
    buy_in = setup.buy_in or buy_in
    if buy_in < (least := ante * LEAST_ANTES):
        raise Refusal(
            msg(
                # Translators: {buy_in} and {ante} are the names of options, and {chips} is the ante's size.
                "{buy_in} must be at least {antes} antes: {least} with an {ante} of {chips}.",
                buy_in=mention("buy_in"),
                antes=LEAST_ANTES,
                least=least,
                ante=mention("ante"),
                chips=ante,
            )
        )
    return Stakes(ante, buy_in, setup.timer or timer, pause, setup.hands or 0, setup.minutes or 0)


def house_rules_for(game: Game, setup: Setup) -> dict[str, Any]:
    """Those that were given. Refuses any that the game does not take."""
    chosen = {option: value for option, value in setup.given.items() if option in _OF_THE_RULES}
    if refused := tuple(mention(option) for option in chosen if option not in game.takes):
        raise Refusal(
            msg(
                "{game} can't be played with {options}. Leave that out.",
                game=mention("game", game.name),
                options=Listed(refused, "or"),
            )
        )
    return chosen


def rules_for(setup: Setup, limit: int = 0) -> Rules:
    """`limit` applies where the host gave none."""
    game = find_game(setup.game or DEFAULT_GAME)
    chosen = house_rules_for(game, setup)
    limit = limit if "limit" in game.takes else 0
    values: dict[str, Any] = {"game": game.name, "limit": limit, **game.rules, **chosen}
    rules = Rules(**values)

    def named(option: str) -> Mention:
        if option in chosen:
            return _mention_of(option, chosen[option])
        return mention("game", game.name)

    rules = _with_implied(rules, values, game)
    check_clashes(rules, values, named)
    return rules


def _with_implied(rules: Rules, values: Collection[str], game: Game) -> Rules:
    """What follows from the `values` that the game or the host set."""
    if (rules.pays == "worst" or rules.legs) and "reante" not in values:
        rules = replace(rules, reante="always")
    if rules.last_chance and "declare" not in values:
        rules = replace(rules, declare="turn")
    if rules.draw and "steps" not in values:
        rules = replace(rules, steps=("draw", *rules.steps))
    if rules.nobody_in == "progressive":
        return replace(rules, ranking="poker")
    if "ranking" not in values:
        return replace(rules, ranking=game.rankings.get(rules.hand_size, "plain"))
    return rules

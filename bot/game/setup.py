"""From the options a host typed to rules and stakes, or to a refusal that names what clashes."""

from dataclasses import asdict, dataclass, replace
from typing import Any

from bot.game.cards import RANKS
from bot.game.chips import MOST_CHIPS
from bot.game.errors import Refusal
from bot.game.games import HOUSE_RULES, find_game
from bot.game.ranking import SIZES, Ranking
from bot.game.rules import LEAST_ANTES, Declare, House, NobodyIn, Pays, Reante, Rules, Stakes, Wins

TIMER_RANGE = (10, 300)
_RANGES = {
    "ante": (1, MOST_CHIPS // LEAST_ANTES),
    "buy_in": (LEAST_ANTES, MOST_CHIPS),
    "limit": (0, MOST_CHIPS),
    "timer": TIMER_RANGE,
    "cards": (1, 5),
    "pass_cards": (1, 5),
}


@dataclass(frozen=True, slots=True)
class Setup:
    """The options of `/guts start`, and what a saved game keeps. None means not given."""

    game: str | None = None
    ante: int | None = None
    buy_in: int | None = None
    timer: int | None = None
    limit: int | None = None
    cards: int | None = None
    ranking: Ranking | None = None
    wild: str | None = None
    declare: Declare | None = None
    reante: Reante | None = None
    pays: Pays | None = None
    house: House | None = None
    nobody_in: NobodyIn | None = None
    pass_cards: int | None = None
    wins: Wins | None = None

    def __post_init__(self) -> None:
        for option, (least, most) in _RANGES.items():
            value = getattr(self, option)
            if value is not None and not least <= value <= most:
                raise Refusal(f"`{option}` must be from {least:,} to {most:,}.")
        if self.wild is not None and self.wild not in tuple(RANKS):
            raise Refusal("`wild` must be a rank, from 2 to A.")

    @property
    def given(self) -> dict[str, Any]:
        return {option: value for option, value in asdict(self).items() if value is not None}


def stakes_for(setup: Setup, *, ante: int, buy_in: int, timer: int, pause: float) -> Stakes:
    """The keywords are what applies where the host said nothing."""
    ante = setup.ante or ante
    buy_in = setup.buy_in or buy_in
    if buy_in < (least := ante * LEAST_ANTES):
        raise Refusal(f"`buy_in` must be at least {LEAST_ANTES} antes: {least:,} with an `ante` of {ante:,}.")
    return Stakes(ante, buy_in, setup.timer or timer, pause)


def rules_for(setup: Setup, limit: int = 0) -> Rules:
    """`limit` applies where the host gave none."""
    game = find_game(setup.game or "classic")
    chosen = {option: value for option, value in setup.given.items() if option in HOUSE_RULES | {"wins"}}
    if refused := [f"`{option}`" for option in chosen if option not in game.takes]:
        raise Refusal(f"`game:{game.name}` can't be played with {' or '.join(refused)}. Leave that out.")
    limit = limit if "limit" in game.takes else 0
    values: dict[str, Any] = {"game": game.name, "limit": limit, **game.rules, **chosen}
    rules = Rules(**values)

    def named(option: str) -> str:
        return f"`{option}:{chosen[option]}`" if option in chosen else f"`game:{game.name}`"

    if rules.pays == "worst" and "reante" not in values:
        rules = replace(rules, reante="always")
    if rules.nobody_in == "progressive":
        if clash := next((key for key in ("steps", "late_cards", "cards", "ranking") if key in values), None):
            raise Refusal(
                f"{named('nobody_in')} clashes with {named(clash)}, because progressive Guts deals and "
                "ranks its own cards. Leave one out."
            )
        rules = replace(rules, ranking="poker")
    elif "ranking" not in values:
        rules = replace(rules, ranking=game.rankings.get(rules.hand_size, "plain"))
    elif rules.hand_size not in (sizes := SIZES[rules.ranking]):
        span = str(sizes[0]) if len(sizes) == 1 else f"{sizes[0]} to {sizes[-1]}"
        raise Refusal(
            f"{named('ranking')} ranks hands of {span} cards, but {named('cards')} deals {rules.hand_size}. "
            "Change `ranking` or `cards`."
        )
    if "pass_cards" in chosen and rules.nobody_in != "pass":
        raise Refusal("`pass_cards` only applies with `nobody_in:pass`. Add that, or leave it out.")
    if rules.pass_cards > rules.cards:
        raise Refusal(
            f"{named('pass_cards')} is more than the `cards` in a hand. Use {rules.cards} or fewer."
        )
    return rules

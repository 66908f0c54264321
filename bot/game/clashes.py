"""House rules that cannot be played together, each refused in a sentence that names them and says why."""

from collections.abc import Callable, Collection, Iterator, Sequence
from typing import TypeAlias

from bot.game.errors import Refusal
from bot.game.options import Mention, mention
from bot.game.ranking import LOWEST, SIZES
from bot.game.rules import Rules
from bot.game.words import Listed, Message, laid_out, msg

# From a field of Rules to the option as it was typed, or to the game if that set it.
Named: TypeAlias = Callable[[str], Mention]

FEWEST_FOR_LOWEST_WILD = 3


def check_clashes(rules: Rules, values: Collection[str], named: Named) -> None:
    """`values` are the fields that the game or the host set."""
    if rules.nobody_in == "progressive":
        _check_progressive(values, named)
    for first, second, why in _clashes(rules, values):
        both = msg(
            # Translators: each value is an option as it was typed, such as `cards:3`.
            "{first} clashes with {second}.",
            first=named(first),
            second=named(second),
        )
        raise Refusal(laid_out("{both} {why}", both=both, why=why))
    _check_needs(rules, values, named)
    _check_sizes(rules, named)


def _check_progressive(values: Collection[str], named: Named) -> None:
    for other in "steps", "late_cards", "cards", "ranking", "community", "draw":
        if other in values:
            raise Refusal(
                msg(
                    # Translators: each value is an option as it was typed, such as `cards:3`.
                    "{progressive} clashes with {other}, because progressive Guts deals and "
                    "ranks its own cards. Leave one out.",
                    progressive=named("nobody_in"),
                    other=named(other),
                )
            )


def _clashes(rules: Rules, values: Collection[str]) -> Iterator[tuple[str, str, Message]]:
    if rules.wins == "high-low" and not rules.traits.betting:
        yield "wins", "game", msg("Only Blind Man's Bluff splits its pot between high and low.")
    if rules.wins == "low" and rules.wild:
        yield "wins", "wild", msg("Wild cards only make a hand higher.")
    if rules.wild == LOWEST and rules.community:
        yield "wild", "community", msg("A card that everybody shares cannot be wild for only some.")
    if rules.wild == LOWEST and rules.cards < FEWEST_FOR_LOWEST_WILD:
        why = msg("A lowest card is wild only with {least} cards or more.", least=FEWEST_FOR_LOWEST_WILD)
        yield "wild", "nobody_in" if rules.nobody_in == "progressive" else "cards", why
    if rules.last_chance and rules.declare != "turn":
        yield "last_chance", "declare", msg("A last chance needs players to declare in turn.")
    if rules.cap == "both" and rules.legs:
        yield "cap", "legs", msg("The last leg takes the whole pot.")
    if rules.cap == "both" and rules.reante != "when-empty":
        why = msg("With fresh antes for every deal, a capped pot could never empty.")
        yield "cap", "reante" if "reante" in values else "pays", why
    if rules.qualifier:
        yield from _qualifier_clashes(rules)


def _qualifier_clashes(rules: Rules) -> Iterator[tuple[str, str, Message]]:
    high_only = msg("A qualifier is for games where a high hand wins and aces are high.")
    if rules.wins == "low":
        yield "qualifier", "wins", high_only
    if rules.ranking == "ace-low":
        yield "qualifier", "ranking", high_only
    if rules.house != "none":
        yield "qualifier", "house", msg("A player who is in alone has the extra hand to beat already.")
    if rules.qualifier == "pair" and rules.hand_size == 1:
        yield "qualifier", "cards", msg("One card cannot make a pair.")


def _check_needs(rules: Rules, values: Collection[str], named: Named) -> None:
    if "pass_cards" in values and rules.nobody_in != "pass":
        raise Refusal(
            msg(
                "{option} only applies with {other}. Add that, or leave it out.",
                option=mention("pass_cards"),
                other=mention("nobody_in", "pass"),
            )
        )
    if rules.cap == "both" and not rules.limit:
        raise Refusal(
            msg(
                "{option} needs a {limit} above 0. Set one, or leave it out.",
                option=named("cap"),
                limit=mention("limit"),
            )
        )


def _check_sizes(rules: Rules, named: Named) -> None:
    if rules.nobody_in != "progressive" and rules.hand_size not in (sizes := SIZES[rules.ranking]):
        raise Refusal(_wrong_size(rules, sizes, named))
    for option, count in ("pass_cards", rules.pass_cards), ("draw", rules.draw):
        if count > rules.cards:
            raise Refusal(
                msg(
                    "{option} is more than the {cards} in a hand. Use {most} or fewer.",
                    option=named(option),
                    cards=mention("cards"),
                    most=rules.cards,
                )
            )


def _wrong_size(rules: Rules, sizes: Sequence[int], named: Named) -> Message:
    ranking, cards, dealt = named("ranking"), named("cards"), rules.hand_size
    options = Listed((mention("ranking"), mention("cards")), "or")
    if rules.community:
        return msg(
            # Translators: {ranking} and {community} are options as they were typed, such as `ranking:plain`.
            "{ranking} cannot rank the hands of {dealt} cards that {community} makes. Change {options}.",
            ranking=ranking,
            dealt=dealt,
            community=named("community"),
            options=options,
        )
    if len(sizes) == 1:
        return msg(
            # Translators: {ranking} and {cards} are options as they were typed, such as `cards:3`.
            "{ranking} ranks hands of {size} cards, but {cards} deals {dealt}. Change {options}.",
            ranking=ranking,
            size=sizes[0],
            cards=cards,
            dealt=dealt,
            options=options,
        )
    return msg(
        "{ranking} ranks hands of {least} to {most} cards, but {cards} deals {dealt}. Change {options}.",
        ranking=ranking,
        least=sizes[0],
        most=sizes[-1],
        cards=cards,
        dealt=dealt,
        options=options,
    )

"""What a host may ask of a tournament, and about how long it will take."""

from bot.game.chips import MOST_CHIPS
from bot.game.errors import Refusal
from bot.game.options import mention
from bot.game.rules import SEATING_SECONDS
from bot.game.tournament.state import MOST_ENTRANTS, Terms
from bot.game.words import msg

LONGEST_NAME = 60
FEE_RANGE = (0, MOST_CHIPS // MOST_ENTRANTS)
ROUNDS_RANGE = (1, 10)
HANDS_RANGE = (1, 30)
SEATS_RANGE = (4, 10)

_DECISION_SECONDS = 12  # a guess at the slowest of a table, when all decide at once
_TURN_SECONDS = 5


def check_terms(terms: Terms, highest_fee: int | None = None) -> None:
    if highest_fee and terms.fee > highest_fee:
        raise Refusal(
            msg("The highest `{option}` on this server is {most}.", option="entry", most=highest_fee)
        )
    for option, value, (least, most) in (
        ("entry", terms.fee, FEE_RANGE),
        ("rounds", terms.rounds, ROUNDS_RANGE),
        ("hands", terms.hands, HANDS_RANGE),
        ("seats", terms.seats, SEATS_RANGE),
    ):
        if not least <= value <= most:
            raise Refusal(
                msg(
                    "{option} must be from {least} to {most}.", option=mention(option), least=least, most=most
                )
            )
    if len(terms.name) > LONGEST_NAME:
        raise Refusal(msg("A tournament's name can have {most} characters at most.", most=LONGEST_NAME))


def estimated_minutes(terms: Terms) -> int:
    """To the nearest five, if it goes to the last round with full tables and nobody times out."""
    rules, traits = terms.rules, terms.rules.traits
    together, in_turn = min(terms.timer, _DECISION_SECONDS), terms.table_size * _TURN_SECONDS
    declaring = in_turn if rules.declare == "turn" or traits.betting else together
    hand = max(traits.rounds, 1) * (declaring + terms.pause)
    if traits.drawn_cards:
        hand += together
    if traits.auction:
        hand += 2 * together
    if traits.offers_cards:
        hand += 2 * in_turn
    seconds = terms.rounds * (SEATING_SECONDS / 2 + terms.hands * hand)
    return 5 * max(1, round(seconds / 300))

"""Why In or Out: how good a hand is, what raises or lowers the bar, and where the bar is."""

from math import inf

from bot.game.traits import traits_of
from bot.game.words import Message, msg, msg_plural
from bot.strategy.decision import Spot
from bot.strategy.plans import percent, whole_percent

LEAST_CUT = 1e-3  # below which any hand will do


def in_or_out(spot: Spot, rank: float, cut: float, rivals: int) -> Message:
    rules = spot.rules
    if cut == inf:
        return msg("It misses the qualifier, so if nobody else is in, you pay.")
    if spot.qualifies and not spot.already_in and cut <= min(rank, spot.unqualified):
        return msg("It meets the qualifier, and that is enough here.")
    if cut < LEAST_CUT:
        return msg("Any hand is worth playing here.")
    if special := _special(spot, _amounts(rank, cut)):
        return special
    if rules.late_cards or rules.declare == "turn":  # where being best now is not the whole story
        return as_good_as(spot, rank, cut)
    return unbeaten(spot, rank**rivals, cut**rivals)


def _special(spot: Spot, values: dict[str, Message]) -> Message | None:
    """Where the stakes or the order of speaking are not the usual ones."""
    if spot.asked_again and spot.already_in == 1:
        return msg("It's as good as {has} of hands, and with only the dealer in you need {needs}.", **values)
    if spot.gives_last_chance:
        return msg(
            "It's as good as {has} of hands, and with the others getting a last chance you need {needs}.",
            **values,
        )
    if spot.for_the_pot and spot.rules.declare == "turn":
        return msg(
            "It's as good as {has} of hands, and with losers paying the winner you need {needs}.", **values
        )
    if spot.for_the_pot:
        return msg(
            "It's as good as {has} of hands. In the last hand Out can win the pot too, so you need {needs}.",
            **values,
        )
    if spot.last:
        return msg(
            # Translators: the leaders are those with the most legs or points.
            "It's as good as {has} of hands, and with the pot going to the leaders you need {needs}.",
            **values,
        )
    if not spot.rules.traits.points or traits_of(spot.rules.steps).points:  # no legs, or they are points
        return None
    others = (legs for at, legs in enumerate(spot.points) if at != spot.seat and _may_score(spot, at))
    if spot.rules.points_to_win - 1 in others:
        return msg(
            "It's as good as {has} of hands, and with a rival one leg from the pot you need {needs}.",
            **values,
        )
    return msg("It's as good as {has} of hands, and with the legs as they stand you need {needs}.", **values)


def _may_score(spot: Spot, seat: int) -> bool:
    return spot.covers[seat] == spot.match and spot.said[seat : seat + 1] != ("out",)


def _amounts(has: float, needs: float) -> dict[str, Message]:
    # Rounding must not make a hand look as good as the bar that it misses.
    if has < needs and whole_percent(has) == whole_percent(needs):
        # Translators: stands in place of the per cent in "you need {needs}".
        return {"has": percent(has), "needs": msg("a shade more")}
    return {"has": percent(has), "needs": percent(needs)}


def unbeaten(spot: Spot, chance: float, needed: float) -> Message:
    """Where all speak at once, and no cards are to come."""
    rules, players, values = spot.rules, len(spot.covers), _amounts(chance, needed)
    if rules.traits.points and max(spot.points):
        # Translators: "It" is the hand. {has} and {needs} are like "57%" or "under 1%".
        return msg(
            "It's unbeaten {has} of the time, and with the points as they stand you need {needs}.", **values
        )
    if spot.match < spot.prize:
        return msg(
            "It's unbeaten {has} of the time, and with the match less than the pot you need {needs}.",
            **values,
        )
    if rules.house == "ghost":
        return msg(
            "It's unbeaten {has} of the time, and with the ghost to beat too you need {needs}.", **values
        )
    if rules.house == "deck":
        return msg(
            "It's unbeaten {has} of the time, and with the deck to beat too you need {needs}.", **values
        )
    if rules.nobody_in == "weenie":
        return msg_plural(
            "It's unbeaten {has} of the time, and with {count} player and the weenie rule you need {needs}.",
            "It's unbeaten {has} of the time, and with {count} players and the weenie rule you need {needs}.",
            players,
            **values,
        )
    return msg_plural(
        "It's unbeaten {has} of the time, and with {count} player you need {needs}.",
        "It's unbeaten {has} of the time, and with {count} players you need {needs}.",
        players,
        **values,
    )


def as_good_as(spot: Spot, rank: float, needed: float) -> Message:
    rules, players, values = spot.rules, len(spot.covers), _amounts(rank, needed)
    if staying := spot.already_in:
        return msg_plural(
            "It's as good as {has} of hands, and with {count} already in you need {needs}.",
            "It's as good as {has} of hands, and with {count} already in you need {needs}.",
            staying,
            **values,
        )
    if rules.traits.points and max(spot.points):
        return msg(
            "It's as good as {has} of hands, and with the points as they stand you need {needs}.", **values
        )
    if spot.match < spot.prize:
        return msg(
            "It's as good as {has} of hands, and with the match less than the pot you need {needs}.", **values
        )
    if rules.house == "ghost":
        return msg(
            "It's as good as {has} of hands, and with the ghost to beat too you need {needs}.", **values
        )
    if rules.house == "deck":
        return msg(
            "It's as good as {has} of hands, and with the deck to beat too you need {needs}.", **values
        )
    if rules.nobody_in == "weenie":
        return msg_plural(
            "It's as good as {has} of hands, and with {count} player and the weenie rule you need {needs}.",
            "It's as good as {has} of hands, and with {count} players and the weenie rule you need {needs}.",
            players,
            **values,
        )
    if rules.declare == "turn":
        return msg_plural(
            "It's as good as {has} of hands, and with {count} still to speak you need {needs}.",
            "It's as good as {has} of hands, and with {count} still to speak you need {needs}.",
            players - 1 - spot.seat,
            **values,
        )
    return msg_plural(
        "It's as good as {has} of hands, and with {count} player you need {needs}.",
        "It's as good as {has} of hands, and with {count} players you need {needs}.",
        players,
        **values,
    )

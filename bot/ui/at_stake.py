"""What going In can win and lose, as one player is told it."""

from bot.game.valuing import qualifies
from bot.game.view import View
from bot.game.words import msg
from bot.ui.ending import is_for_the_pot
from bot.ui.language import tr, translate
from bot.ui.legs import calls_them_legs
from bot.ui.rulebook.hands import QUALIFIERS
from bot.ui.scenes.common import has_short_stack, prize_now
from bot.ui.text import sentences

_HOUSE = {"ghost": msg("You must beat the ghost too."), "deck": msg("In alone, you must beat the deck.")}


def stakes(view: View) -> str:
    rules, cover = view.rules, min(view.stack(view.viewer), view.match)
    return sentences(
        _for_points(view, cover) if rules.traits.losers_pay_winners else _for_the_pot(view, cover),
        translate(_HOUSE.get(rules.house, "")),
        _qualifier(view),
        tr("If all are Out, the best hand pays.") if weenie_pays(view) else None,
    )


def weenie_pays(view: View) -> bool:
    return view.rules.nobody_in == "weenie" and not is_for_the_pot(view)


def _for_the_pot(view: View, cover: int) -> str:
    prize = prize_now(view)
    own = prize * cover // view.match
    return sentences(
        _last_hand(view, own, cover)
        if is_for_the_pot(view)
        else tr("In: win **{prize}** or lose **{cost}**.", prize=own, cost=cover),
        tr("The limit caps winnings too.") if prize < view.pot else None,
        tr("Your short stack plays for part of the pot.") if cover < view.match else None,
    )


def _last_hand(view: View, prize: int, cover: int) -> str:
    worst_pays = view.rules.pays == "worst"
    if not worst_pays and not has_short_stack(view):
        return tr(
            "In: win **{prize}** plus **{cost}** from each loser, or lose **{cost}**.",
            prize=prize,
            cost=cover,
        )
    return sentences(
        tr(
            "In: win **{prize}** plus up to **{cost}** from each loser, or lose up to **{cost}**.",
            prize=prize,
            cost=cover,
        ),
        tr("Only the worst hand pays.") if worst_pays else None,
    )


def _for_points(view: View, cover: int) -> str:
    worst_pays = view.rules.pays == "worst"
    return sentences(
        tr("In: win up to **{amount}** from each loser, or lose up to **{amount}**.", amount=cover)
        if worst_pays or has_short_stack(view)
        else tr("In: win **{amount}** from each loser, or lose **{amount}**.", amount=cover),
        tr("Only the worst hand pays.") if worst_pays else None,
        _alone(view, covered=cover == view.match),
    )


def _alone(view: View, *, covered: bool) -> str | None:
    if not calls_them_legs(view.rules):
        return tr("In alone scores a point.") if covered else None
    if not covered:
        return tr("Your stack is too short to earn a leg.")
    if _falls_short(view):
        return None
    if view.seat and view.seat.points + 1 == view.rules.points_to_win:
        return tr("In alone earns your last leg, and the pot of **{pot}**.", pot=view.pot)
    return tr("In alone earns a leg.")


def _falls_short(view: View) -> bool:
    """Of a qualifier."""
    hand, holding, qualifier = view.hand, view.holding, view.rules.qualifier
    if hand is None or holding is None or qualifier is None:
        return False
    return not qualifies(holding.cards + hand.community, hand.ranking, hand.wild, qualifier)


def _qualifier(view: View) -> str | None:
    if view.rules.qualifier is None:
        return None
    needed = QUALIFIERS[view.rules.qualifier]
    if _falls_short(view):
        return tr("In alone, you would **pay**: you don't have {hand}.", hand=needed)
    return tr("In alone, you must show {hand}, which you have.", hand=needed)

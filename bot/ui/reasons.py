"""Why a result came out as it did, wherever the cards and amounts alone would look like a mistake."""

from itertools import combinations
from math import inf

from bot.game.ranking import LOWEST, strength
from bot.game.rules import Rules
from bot.game.slices import prize_of
from bot.game.state import HOUSE, Line, Result
from bot.game.valuing import for_side, winners_of
from bot.game.words import msg
from bot.ui.language import tr, translate
from bot.ui.legs import calls_them_legs
from bot.ui.rulebook.hands import low_line, qualifier_line, wild_line
from bot.ui.rulebook.stakes import cap_line
from bot.ui.text import sentences

_PRIZES = {
    ("main", "only"): msg("wins the main pot"),
    ("main", "best"): msg("best hand in the main pot"),
    ("main", "worst"): msg("worst hand in the main pot"),
    ("side", "only"): msg("wins the side pot"),
    ("side", "best"): msg("best hand in the side pot"),
    ("side", "worst"): msg("worst hand in the side pot"),
    ("whole", "best"): msg("best hand"),
    ("whole", "worst"): msg("worst hand"),
}


def strength_of(result: Result, line: Line) -> int:
    """-1 for a hand that was not shown whole."""
    whole = line.cards and not line.hidden
    return strength(line.cards + result.community, result.ranking, result.wild) if whole else -1


def standing_of(result: Result, rules: Rules, line: Line) -> int:
    """Bigger wins at this table. A hand that was not shown whole is below any that was."""
    height = strength_of(result, line)
    return height if height < 0 else for_side(height, rules.wins)


def explain(result: Result, rules: Rules) -> list[str]:
    """A sentence for each rule that shaped the result."""
    told = (
        _who_wins,
        _low_aces,
        _lowest_wild,
        _qualifier,
        _outcome,
        _last_hand,
        _legs,
        _killed,
        _side_pots,
        _ties,
        _high_low_odd_chip,
        _worst_pays,
        _small_match,
        _cap,
    )
    return [sentence for reason in told if (sentence := reason(result, rules))]


def explain_line(result: Result, rules: Rules, line: Line) -> list[str]:
    """Notes on what one player won or paid."""
    if rules.traits.betting:
        notes = _pots_won(result, rules, line)
        return notes if line.cover is None else [tr("all in"), *notes]
    notes = []
    if line.cover is not None:
        notes.append(
            tr("short stack: played for {cover} of the {match}", cover=line.cover, match=result.match)
        )
    if line.won and _is_beaten(result, rules, line):
        notes.append(tr("wins the part that a shorter stack could not play for"))
    return notes


def is_spared(result: Result, rules: Rules, line: Line) -> bool:
    """Whether a beaten hand pays nothing because another was worse."""
    beaten = line in _contenders(result) and _is_beaten(result, rules, line)
    return rules.pays == "worst" and beaten and not line.paid and line.choice == "in"


def _contenders(result: Result) -> list[Line]:
    """The players whose hands were compared in view."""
    choice = "out" if result.outcome == "best-out" else "in"
    return [line for line in _shown_whole(result) if line.choice == choice and line.player != HOUSE]


def _is_beaten(result: Result, rules: Rules, line: Line) -> bool:
    own = standing_of(result, rules, line)
    return any(standing_of(result, rules, other) > own for other in _contenders(result))


def _reach(line: Line) -> float:
    return inf if line.cover is None else line.cover


def _levels(result: Result) -> list[float]:
    """How far a player must reach to play for the main pot, and for each side pot."""
    return sorted({_reach(line) for line in _contenders(result)})


def _pots_won(result: Result, rules: Rules, line: Line) -> list[str]:
    levels, notes = _levels(result), []
    for number, level in enumerate(levels):
        strengths = {c.player: strength_of(result, c) for c in _contenders(result) if _reach(c) >= level}
        parts = winners_of(strengths, rules.wins)
        winners = dict(zip(("only",) if len(parts) == 1 else ("best", "worst"), parts, strict=True))
        for way, players in winners.items():
            if line.player in players and (prize := _prize(way, number, len(levels))):
                notes.append(prize)
    return notes


def _prize(way: str, number: int, pots: int) -> str:
    """The main pot is number 0. To win the only pot in the only way needs no note."""
    if number == 0 or pots == 2:
        pot = "side" if number else "whole" if pots == 1 else "main"
        return translate(_PRIZES.get((pot, way), ""))
    if way == "best":
        return tr("best hand in side pot {number}", number=number)
    if way == "worst":
        return tr("worst hand in side pot {number}", number=number)
    return tr("wins side pot {number}", number=number)


def _shown_whole(result: Result) -> list[Line]:
    return [line for line in result.lines if line.cards and not line.hidden]


def _who_wins(result: Result, rules: Rules) -> str | None:
    if not rules.traits.betting:
        return low_line(rules) if _shown_whole(result) else None
    if rules.wins == "high" or result.outcome != "showdown":
        return None
    return tr("The worst hand wins.") if rules.wins == "low" else tr("The best and worst hands share.")


def _low_aces(result: Result, rules: Rules) -> str | None:
    shown = (card for line in _shown_whole(result) for card in line.cards + result.community)
    return (
        tr("Aces are low.") if result.ranking == "ace-low" and any(card[0] == "A" for card in shown) else None
    )


def _lowest_wild(result: Result, rules: Rules) -> str | None:
    return wild_line(rules, LOWEST) if result.wild == LOWEST and _shown_whole(result) else None


def _qualifier(result: Result, rules: Rules) -> str | None:
    return qualifier_line(rules) if result.outcome in ("alone", "point", "game", "unqualified") else None


def _legs(result: Result, rules: Rules) -> str | None:
    if not calls_them_legs(rules) or result.outcome != "showdown":
        return None
    if not any(line.paid for line in result.lines):
        return tr("A showdown earns no leg.")
    paid = tr("A showdown earns no leg, and its losers pay the winner.")
    if result.next_pot > result.pot:
        return sentences(paid, tr("A payment that no player has won goes into the pot."))
    return paid


def _outcome(result: Result, rules: Rules) -> str | None:
    if result.outcome == "alone" and calls_them_legs(rules):
        return tr("No leg: a leg takes a stack that covers the match.")
    if result.outcome == "alone" and rules.traits.points:
        return tr("No point: a point takes a stack that covers the match.")
    if result.outcome == "alone" and not rules.qualifier:
        return (
            tr("Everybody else folded.")
            if rules.traits.folding
            else tr("In alone, so the cards stay hidden.")
        )
    if result.outcome == "weenie":
        return tr("Nobody was In, so the best hand pays.")
    if result.outcome == "showdown" and result.private and not any(line.cards for line in result.lines):
        return tr("Only those who were In see the cards.")
    if any(line.hidden and not line.killed and line.won for line in result.lines):
        return tr("The only hand left alive wins unseen.")
    house = [strength_of(result, line) for line in _shown_whole(result) if line.player == HOUSE]
    unbeaten = (line for line in _contenders(result) if line.won or not _is_beaten(result, rules, line))
    if any(strength_of(result, line) in house for line in unbeaten):
        return tr("A tie with the extra hand goes to the player.")
    return None


def _last_hand(result: Result, rules: Rules) -> str | None:
    if result.outcome == "best-out":
        return tr("Nobody was In for the last hand, so the best Out takes the pot and nobody pays.")
    paid_over = any(line.paid for line in result.lines) and any(line.won for line in result.lines)
    if result.last and paid_over and not rules.for_points and not rules.traits.betting:
        return tr("On the last hand, losers pay the winner.")
    return None


def _killed(result: Result, rules: Rules) -> str | None:
    if any(line.killed and line.player != HOUSE for line in result.lines):
        return tr("A killed hand neither wins nor pays.")
    return None


def _side_pots(result: Result, rules: Rules) -> str | None:
    if rules.traits.betting and len(_levels(result)) > 1:
        return tr("Bets that an all-in player could not match make a side pot for the others.")
    return None


def _ties(result: Result, rules: Rules) -> str | None:
    pairs = combinations((line for line in _contenders(result) if line.won), 2)
    tied = [(a, b) for a, b in pairs if strength_of(result, a) == strength_of(result, b)]
    if any(a.cover == b.cover and a.won != b.won for a, b in tied):
        return tr("Equal hands share, and odd chips go to those nearest the dealer's left.")
    return tr("Equal hands share.") if tied else None


def _high_low_odd_chip(result: Result, rules: Rules) -> str | None:
    halved = len({strength_of(result, line) for line in _contenders(result)}) > 1
    if rules.wins == "high-low" and halved and len(_levels(result)) == 1 and result.pot % 2:
        return tr("The best hand's half gets the odd chip.")
    return None


def _worst_pays(result: Result, rules: Rules) -> str | None:
    if rules.pays != "worst":
        return None
    if result.outcome == "house" and len(_contenders(result)) > 1:
        return tr("Nobody is spared when the extra hand wins.")
    payers = {strength_of(result, line) for line in _contenders(result) if line.paid}
    if len(payers) > 1:
        return tr("Only the worst hand pays, and the next worst pays what a short stack could not.")
    if any(is_spared(result, rules, line) for line in result.lines):
        return tr("Only the worst hand pays.")
    return None


def _small_match(result: Result, rules: Rules) -> str | None:
    mattered = any(line.paid or line.cover is not None for line in result.lines)
    if rules.traits.betting or not mattered or result.match >= result.pot:
        return None
    if result.match == rules.limit:
        return tr(
            "The pot was {pot}, but the table's limit holds the match to {match}.",
            pot=result.pot,
            match=result.match,
        )
    return tr(
        "The pot was {pot}, but the match stops at the second-largest stack, {match}.",
        pot=result.pot,
        match=result.match,
    )


def _cap(result: Result, rules: Rules) -> str | None:
    capped = prize_of(rules, result.pot, last=result.last) < result.pot
    return cap_line(rules) if capped and any(line.won for line in result.lines) else None

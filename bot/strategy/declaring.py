"""In or Out."""

from dataclasses import replace

from bot.game.cards import Cards
from bot.game.moves import Move, Verb
from bot.game.state import Hand
from bot.game.valuing import qualifies
from bot.game.view import View
from bot.game.words import Message, laid_out, msg
from bot.strategy import reasons
from bot.strategy.plans import RECKLESS, SOUND, TIMID, Plan, Read, Style, move_for
from bot.strategy.reading import rank_of
from bot.strategy.spot import Range, Spot, gain, sound_cut, sound_ranges, spot_of

CLEAR_GAIN = 0.04  # of the match: what a read must promise before it overrules sound play
BLUFF_COST = 0.1  # of the match: the most that a bluff may be expected to lose


def declare(view: View, style: Style) -> Plan:
    assert view.hand is not None
    assert view.holding is not None
    spot = holding(spot_of(view, view.viewer), view.hand, view.holding.cards)
    ranges = sound_ranges(spot)
    rank = rank_of(view, ranges[spot.seat].cut, style.given)
    stay = rank >= sound_cut(spot) ** style.nerve or _bluffs(spot, rank, style)
    if style.reads:
        reads = [style.reads.get(player, Read()) for player in view.hand.players]
        gained = gain(spot, rank, [_as_read(*each) for each in zip(ranges, reads, strict=True)])
        if abs(gained) > CLEAR_GAIN * spot.match:
            stay = gained > 0

    def worth(move: Move) -> float:
        return 0 if move.verb == "out" else mixed_gain(spot, rank)

    verb: Verb = "in" if stay else "out"
    return Plan(move_for(view, verb), why(spot, rank, spot.rivals), worth)


def holding(spot: Spot, hand: Hand, cards: Cards) -> Spot:
    """The spot with what a rank does not say of these cards: whether they meet the qualifier."""
    if (qualifier := hand.rules.qualifier) is None:
        return spot
    return replace(spot, qualifies=qualifies(cards + hand.community, hand.ranking, hand.wild, qualifier))


def _bluffs(spot: Spot, rank: float, style: Style) -> bool:
    ranges = sound_ranges(spot)
    own = ranges[spot.seat]
    if style.whim * own.cut >= own.bluffs * min(style.nerve, SOUND):
        return False
    return gain(spot, rank, ranges) > -BLUFF_COST * spot.match


def _as_read(sound: Range, read: Read) -> Range:
    rate = 1 - (1 - sound.rate) ** read.nerve
    bluffs = sound.bluffs * rate / sound.rate if sound.bluffs else 0
    return Range(sound.cut ** max(read.nerve, read.reach), rate, bluffs)


def mixed_gain(spot: Spot, rank: float) -> float:
    """What In is worth at a table of timid, sound and reckless players, on average.

    Against sound players alone, every weak hand breaks even, which would make no mistake look costly.
    """
    nerves, ranges = (TIMID, SOUND, RECKLESS), sound_ranges(spot)
    rivals = [at for at in range(len(ranges)) if at != spot.seat]
    total = 0.0
    for turn in range(len(nerves)):
        table = list(ranges)
        for place, at in enumerate(rivals):
            nerve = nerves[(place + turn) % len(nerves)]
            table[at] = _as_read(ranges[at], Read(nerve, nerve))
        total += gain(spot, rank, table)
    return total / len(nerves)


def why(spot: Spot, rank: float, rivals: int) -> Message:
    reason = reasons.in_or_out(spot, rank, sound_cut(spot), rivals)
    if spot.rules.wins == "low":
        return laid_out("{low} {reason}", low=msg("Low wins."), reason=reason)
    return reason

"""What a table remembers of its hands for the summary. It uses only cards that the channel was shown."""

from bisect import bisect_left
from dataclasses import replace
from functools import lru_cache

from bot.game.cards import DECK
from bot.game.play import Play
from bot.game.ranking import Ranking
from bot.game.rules import Wins
from bot.game.shuffle import audited_deck
from bot.game.state import HOUSE, Bluff, Guest, Hand, Result, Table
from bot.game.valuing import value_of

MOST_MARKS = 24  # they are saved with every move
_SAMPLE_DECKS = 12  # each gives a hand at every place in it


def note_highlights(play: Play) -> None:
    """Of a hand that has just been settled."""
    for result in play.hand.results:
        _note_win(play, result)
        _note_bluff(play, result)
    if play.hand.number % play.table.highlights.stride == 0:
        _mark(play)


def trail_of(guest: Guest, marks: int) -> tuple[int, ...]:
    """A guest's net at every mark. It stands still while they are away."""
    latest = guest.trail[-1] if guest.trail else 0
    return guest.trail + (latest,) * (marks - len(guest.trail))


def _net(table: Table, guest: Guest) -> int:
    return guest.net + table.stack(guest.player)


def _mark(play: Play) -> None:
    table, before = play.table, play.table.highlights
    marks, stride, guests = (*before.marks, play.hand.number), before.stride, []
    for guest in table.guests:
        trail = trail_of(guest, len(before.marks))
        if _net(table, guest) != (trail[-1] if trail else 0):
            guest = replace(guest, trail=(*trail, _net(table, guest)))
        guests.append(guest)
    if len(marks) == MOST_MARKS:
        guests = [_thinned(guest) for guest in guests]
        marks, stride = marks[1::2], stride * 2
    play.edit(guests=tuple(guests), highlights=replace(before, marks=marks, stride=stride))


def _thinned(guest: Guest) -> Guest:
    even = len(guest.trail) + len(guest.trail) % 2
    return replace(guest, trail=trail_of(guest, even)[1::2])


def _note_win(play: Play, result: Result) -> None:
    highlights, top = play.table.highlights, max(result.lines, key=lambda line: line.won)
    if top.won > (highlights.biggest_win[2] if highlights.biggest_win else 0):
        play.edit(highlights=replace(highlights, biggest_win=(top.player, result.hand, top.won)))


def _note_bluff(play: Play, result: Result) -> None:
    hand = play.hand
    if result.private or hand.rules.traits.hides_own_cards:
        return
    for line in result.lines:
        if line.choice != "in" or line.player == HOUSE or line.hidden or not line.cards:
            continue
        cards = line.cards[: hand.size] + hand.community
        beats = 1000 * bisect_left(sample := _sample_for(hand), hand.value(cards[: hand.size])) // len(sample)
        boldest = play.table.highlights.bluff
        if beats < 500 and (boldest is None or (beats, -result.pot) < (boldest.beats, -boldest.pot)):
            bluff = Bluff(line.player, hand.number, cards, beats, result.pot, line.won - line.paid)
            play.edit(highlights=replace(play.table.highlights, bluff=bluff))


def _sample_for(hand: Hand) -> list[int]:
    return _sample(hand.size + len(hand.community), hand.ranking, hand.wild, hand.rules.wins)


@lru_cache(maxsize=64)
def _sample(size: int, ranking: Ranking, wild: str | None, wins: Wins) -> list[int]:
    """The values of some hundreds of hands, in order, so that bluffs in different games can be compared."""
    decks = [audited_deck("00", 0, (), number) for number in range(_SAMPLE_DECKS)]
    hands = (deck[at : at + size] for deck in decks for at in range(len(DECK) - size))
    return sorted(value_of(cards, ranking, wild, wins) for cards in hands)

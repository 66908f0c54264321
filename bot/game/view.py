"""The one door that secrets stop at. Messages and computer players are given a View, never a Table.

Everything here is copied field by field, so a field added to the state stays secret until it is listed.
"""

from dataclasses import dataclass, field, replace

from bot.game.dealing import clock_is_stopped, is_broke, pay_in_price
from bot.game.hands import card_verbs
from bot.game.hosting import host_verbs, is_host
from bot.game.line import away_seconds, free_seats
from bot.game.moves import Verb
from bot.game.names import Names, Person, names_at_table
from bot.game.proof import Cut
from bot.game.rules import AWAY_SECONDS, Rules, Stakes
from bot.game.seating import seat_verbs
from bot.game.shuffle import commitment
from bot.game.slices import match_of
from bot.game.state import (
    Audit,
    Ending,
    Event,
    Guest,
    Hand,
    Highlights,
    Holding,
    InTournament,
    Phase,
    Result,
    Seat,
    Table,
    Waiter,
)
from bot.game.tournament import at_table


@dataclass(frozen=True, slots=True)
class Seal:
    """What is public about an audited table's shuffles."""

    commitment: str
    lobby_id: int
    cuts: tuple[tuple[int, Cut], ...]  # each with its player
    secret: str | None  # once the table has closed


@dataclass(frozen=True, slots=True)
class View:
    id: int
    viewer: int | None
    host: int
    rules: Rules
    stakes: Stakes
    practice: bool  # whether the chips are practice chips
    coach: bool
    seal: Seal | None
    phase: Phase
    scene: int
    beat: int
    step: int
    seats: tuple[Seat, ...]
    guests: tuple[Guest, ...]
    pot: int
    match: int
    hand: Hand | None  # with only the cards and choices that the viewer may know
    in_play: bool
    result: Result | None
    news: tuple[Event, ...]
    short: tuple[int, ...]
    next_rules: Rules | None
    closing: Ending | None
    biggest_pot: int
    verbs: tuple[Verb, ...]  # the viewer's legal moves
    hosting: bool
    broke: bool
    pay_in_price: int
    last_deal: int | None = None
    ends_at: float | None = None  # not known while a pause stops the clock
    line: tuple[Waiter, ...] = ()
    lapsed: tuple[int, ...] = ()
    free_seats: int = 0  # held ones included
    away_seconds: int = AWAY_SECONDS
    barred: tuple[int, ...] = ()
    pausing: bool = False
    dealers_choice: bool = False
    chooser: int | None = None
    highlights: Highlights = field(default_factory=Highlights)
    controls: tuple[Verb, ...] = ()  # the viewer's legal moves as host, or for HOUSE as a moderator
    tournament: InTournament | None = None  # there, a seat that is `away` is absent, and still dealt in

    @property
    def names(self) -> Names:
        people = (Person(g.player, g.name, g.username, computer=g.computer) for g in self.guests)
        seen = {guest.player for guest in self.guests} if self.line else set()
        waiting = (Person(w.player, w.name, w.username) for w in self.line if w.player not in seen)
        return names_at_table((*people, *waiting))

    @property
    def seat(self) -> Seat | None:
        return self.seat_of(self.viewer)

    @property
    def waiter(self) -> Waiter | None:
        """The viewer's place in the line."""
        return next((waiter for waiter in self.line if waiter.player == self.viewer), None)

    @property
    def holding(self) -> Holding | None:
        """The viewer's part in the hand, until it is settled."""
        return self.hand.holding(self.viewer) if self.hand and self.in_play else None

    def is_person(self, player: int) -> bool:
        """Whether a person controls this seat, or did."""
        return any(guest.player == player and not guest.computer for guest in self.guests)

    def seat_of(self, player: int | None) -> Seat | None:
        return next((seat for seat in self.seats if seat.player == player), None)

    def stack(self, player: int | None) -> int:
        seat = self.seat_of(player)
        return seat.stack if seat else 0


def view(table: Table, viewer: int | None = None) -> View:
    """The table as one player sees it, or with no viewer, as the channel does."""
    seen = _table_view(table, viewer)
    if table.tournament is None:
        return seen
    return replace(
        seen,
        verbs=card_verbs(table, viewer) + at_table.seat_verbs(table, viewer),
        hosting=False,
        controls=(),
        free_seats=0,
        tournament=table.tournament,
    )


def _table_view(table: Table, viewer: int | None) -> View:
    seat = table.seat(viewer)
    return View(
        table.id,
        viewer,
        table.host,
        table.rules,
        table.stakes,
        table.funds == "practice",
        table.coach,
        _seal(table.audit, table.phase == "closed") if table.audit else None,
        table.phase,
        table.scene,
        table.beat,
        table.step,
        table.seats,
        table.guests,
        table.pot,
        match_of(table),
        hand_view(table.hand, viewer) if table.hand else None,
        table.in_play,
        _result_view(table.result, viewer) if table.result else None,
        table.news,
        table.short,
        table.next_rules,
        table.closing,
        table.biggest_pot,
        card_verbs(table, viewer) + seat_verbs(table, viewer),
        is_host(table, viewer),
        seat is not None and is_broke(table, seat),
        pay_in_price(table, seat) if seat else 0,
        last_deal=table.last_deal,
        ends_at=None if clock_is_stopped(table) else table.ends_at,
        line=table.line,
        lapsed=table.lapsed,
        free_seats=free_seats(table),
        away_seconds=away_seconds(table),
        barred=table.barred,
        pausing=table.pausing,
        dealers_choice=table.dealers_choice,
        chooser=table.chooser,
        highlights=table.highlights,
        controls=host_verbs(table, viewer),
    )


def hand_view(hand: Hand, viewer: int | None) -> Hand:
    """A hand, live or from history, as one player may know it."""
    playing = viewer in hand.players
    return Hand(
        hand.number,
        hand.rules,
        hand.ante,
        tuple(_holding_view(hand, holding, viewer, playing) for holding in hand.holdings),
        hand.wild,
        hand.size,
        step=hand.step,
        steps=hand.steps,
        awaited=tuple(p for p in hand.awaited if not hand.step_traits.hides_awaited or p == viewer),
        all_outs=hand.all_outs,
        offered=hand.offered,
        queue=hand.queue,
        wagers=hand.wagers,
        events=hand.events,
        results=tuple(_result_view(result, viewer) for result in hand.results),
        community=hand.community,
        last_chance=hand.last_chance,
        last=hand.last,
    )


def _holding_view(hand: Hand, holding: Holding, viewer: int | None, playing: bool) -> Holding:
    traits = hand.rules.traits
    if holding.player == viewer:
        return replace(holding, cards=() if traits.hides_own_cards else holding.cards, luck=0)
    return Holding(
        holding.player,
        cards=holding.cards if traits.shows_rivals_cards and playing else (),
        choice=holding.choice if hand.step_traits.open_choices else None,
        bet=holding.bet,
        acted=holding.acted,
        swaps=holding.swaps,
        timed_out=holding.timed_out,
        net=holding.net,
    )


def _result_view(result: Result, viewer: int | None) -> Result:
    if not result.private or any(line.player == viewer and line.choice == "in" for line in result.lines):
        return result
    return replace(result, lines=tuple(replace(line, cards=()) for line in result.lines))


def _seal(audit: Audit, closed: bool) -> Seal:
    cuts = tuple(zip(audit.cutters, audit.cuts, strict=True))
    return Seal(commitment(audit.secret), audit.lobby_id, cuts, audit.secret if closed else None)

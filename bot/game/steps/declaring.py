"""In or Out: together, in turn, or on a count."""

from bot.game.moves import Move, Verb
from bot.game.play import Play
from bot.game.state import Hand, Holding, Table
from bot.game.steps.step import Step, sit_out_late

COUNT_TO = 3


def _undeclared(hand: Hand) -> tuple[int, ...]:
    return tuple(holding.player for holding in hand.holdings if holding.choice is None)


class Declare(Step):
    """Clears the last declarations, and hands over to the table's way of declaring."""

    def finish(self, play: Play) -> None:
        for holding in play.hand.holdings:
            choice = "out" if holding.gone or not play.table.stack(holding.player) else None
            if choice != holding.choice:
                play.edit_holding(holding.player, choice=choice)
        play.edit_hand(last_chance=False)
        play.then({"together": "together", "turn": "turn", "drop": "ready"}[play.hand.rules.declare])


class _Declaring(Step):
    keeps_buttons = True

    def begin(self, play: Play) -> tuple[int, ...]:
        return _undeclared(play.hand)

    def verbs(self, table: Table, hand: Hand, holding: Holding) -> tuple[Verb, ...]:
        return ("in", "out")

    def act(self, play: Play, move: Move) -> None:
        play.edit_holding(move.player, choice=move.verb, chose=True)

    def skip(self, play: Play, player: int) -> None:
        play.edit_holding(player, choice="out")

    def time_out(self, play: Play, player: int) -> None:
        self.skip(play, player)
        sit_out_late(play, player)


class Together(_Declaring):
    def may_move(self, hand: Hand, holding: Holding) -> bool:
        return not holding.gone

    def verbs(self, table: Table, hand: Hand, holding: Holding) -> tuple[Verb, ...]:
        return ("in", "out") if table.stack(holding.player) else ()


class Turn(_Declaring):
    def repeats(self, hand: Hand, holding: Holding, verb: Verb) -> bool:
        return holding.choice == verb

    def begin(self, play: Play) -> tuple[int, ...]:
        for player in _undeclared(play.hand):
            if not play.holding(player).leaving:
                return (player,)
            self.skip(play, player)
        return ()

    def finish(self, play: Play) -> None:
        hand = play.hand
        if _undeclared(hand):
            play.then("turn")
        elif hand.rules.last_chance and not hand.last_chance and hand.staying == hand.players[-1:]:
            play.then("last-chance")


class LastChance(Step):
    """Only the dealer is in, so those who said Out are asked again."""

    def finish(self, play: Play) -> None:
        play.edit_hand(last_chance=True)
        for holding in play.hand.holdings[:-1]:
            if not holding.gone:
                play.edit_holding(holding.player, choice=None)
        play.then("turn")


class Ready(_Declaring):
    def repeats(self, hand: Hand, holding: Holding, verb: Verb) -> bool:
        return holding.player not in hand.awaited if verb == "ready" else holding.choice == verb

    def verbs(self, table: Table, hand: Hand, holding: Holding) -> tuple[Verb, ...]:
        return ("ready",)

    def act(self, play: Play, move: Move) -> None:
        """Being no longer awaited is all there is to being ready."""

    def finish(self, play: Play) -> None:
        if _undeclared(play.hand):
            play.then(*["count"] * COUNT_TO)


class Count(_Declaring):
    """One number of the count. It never ends early, which would give a drop away."""

    runs_full_time = True

    def repeats(self, hand: Hand, holding: Holding, verb: Verb) -> bool:
        return verb in ("ready", holding.choice)

    def begin(self, play: Play) -> tuple[int, ...]:
        for player in _undeclared(play.hand):
            if play.holding(player).leaving:
                self.skip(play, player)
        return _undeclared(play.hand)

    def time_out(self, play: Play, player: int) -> None:
        if not still_counting(play.hand):
            play.edit_holding(player, choice="in")


def count_of(hand: Hand) -> int:
    """The number being called."""
    return COUNT_TO - hand.steps.count("count")


def still_counting(hand: Hand) -> bool:
    """Whether a number of the count is yet to be called."""
    return "count" in hand.steps


def recount(play: Play) -> None:
    """After a restart, so that nobody is in for want of a chance to drop."""
    play.then(*["count"] * (count_of(play.hand) - 1))
    play.restart_timer(keep_buttons=True)

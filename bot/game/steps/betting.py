"""Blind Man's Bluff: one round of fixed-limit betting, then main and side pots."""

from dataclasses import replace
from typing import cast

from bot.game.moves import Move, Verb
from bot.game.play import Play
from bot.game.rules import BET_ANTES, MOST_RAISES
from bot.game.slices import Settlement, settle_bets
from bot.game.state import Event, Hand, Happening, Holding, Line, Table
from bot.game.steps.showdown import reveal, strengths_of
from bot.game.steps.step import Step, sit_out_late


def price_of(verb: Verb, hand: Hand, holding: Holding, stack: int) -> int:
    owed = hand.top_bet - holding.bet
    full = owed + BET_ANTES * hand.ante
    return min(stack, {"call": owed, "bet": full, "raise": full}.get(verb, 0))


def _live(hand: Hand) -> list[Holding]:
    return [holding for holding in hand.holdings if holding.choice != "out"]


def _can_be_called(table: Table, hand: Hand, player: int) -> bool:
    rivals = (holding for holding in _live(hand) if holding.player != player)
    return any(rival.bet + table.stack(rival.player) > hand.top_bet for rival in rivals)


def _to_act(table: Table, hand: Hand) -> Holding | None:
    live = {holding.player: holding for holding in _live(hand)}
    for player in hand.queue or hand.players:
        holding = live.get(player)
        if holding is None or len(live) == 1 or not table.stack(player):
            continue
        if holding.bet < hand.top_bet or (not holding.acted and _can_be_called(table, hand, player)):
            return holding
    return None


class Bet(Step):
    def begin(self, play: Play) -> tuple[int, ...]:
        while (holding := _to_act(play.table, play.hand)) and holding.gone:
            self.skip(play, holding.player)
        return (holding.player,) if holding else ()

    def verbs(self, table: Table, hand: Hand, holding: Holding) -> tuple[Verb, ...]:
        owed = hand.top_bet - holding.bet
        # An all-in for less than a full raise does not let those who have acted raise again.
        reopened = not holding.acted or owed >= BET_ANTES * hand.ante
        may_raise = (
            reopened
            and hand.wagers <= MOST_RAISES
            and table.stack(holding.player) > owed
            and _can_be_called(table, hand, holding.player)
        )
        if not owed:
            return ("check", "bet", "fold") if may_raise else ("check", "fold")
        return ("call", "raise", "fold") if may_raise else ("call", "fold")

    def act(self, play: Play, move: Move) -> None:
        hand, holding = play.hand, play.holding(move.player)
        price = price_of(move.verb, hand, holding, play.table.stack(move.player))
        play.pay(move.player, price, "bet")
        choice = "out" if move.verb == "fold" else None
        play.edit_holding(move.player, bet=holding.bet + price, acted=True, choice=choice)
        play.edit_hand(queue=hand.left_of(move.player), wagers=hand.wagers + (move.verb in ("bet", "raise")))
        play.note(Event(cast(Happening, move.verb), move.player, holding.bet + price))

    def skip(self, play: Play, player: int) -> None:
        self.act(play, Move("fold" if play.holding(player).bet < play.hand.top_bet else "check", player))

    def time_out(self, play: Play, player: int) -> None:
        self.skip(play, player)
        sit_out_late(play, player)

    def finish(self, play: Play) -> None:
        if _to_act(play.table, play.hand):
            play.then("bet")


class Pots(Step):
    def finish(self, play: Play) -> None:
        second, top = sorted(play.hand.holdings, key=lambda holding: holding.bet)[-2:]
        play.award(top.player, top.bet - second.bet, "returned")
        play.edit_holding(top.player, bet=second.bet)

        hand = play.hand
        bets = {holding.player: holding.bet for holding in hand.holdings}
        strengths = strengths_of(hand, (holding.player for holding in _live(hand)))
        won = settle_bets(play.table.pot - sum(bets.values()), bets, strengths, hand.rules.wins)
        lines = {h.player: Line(h.player, h.choice or "in", h.timed_out, h.cards) for h in hand.holdings}
        lines.update({p: replace(lines[p], cover=bets[p]) for p in strengths if bets[p] < hand.top_bet})
        reveal(play, "showdown" if len(strengths) > 1 else "alone", lines, Settlement(won))

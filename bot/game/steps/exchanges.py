"""Ways to change cards before declaring: draw, pass, auction, and Buddha's travelling card."""

from bot.game.cards import Cards
from bot.game.errors import Refusal
from bot.game.moves import Move, Verb
from bot.game.passing import to_pass
from bot.game.play import Play
from bot.game.rules import MOST_AUCTIONS, MOST_TAKES
from bot.game.state import Event, Hand, Holding, Table
from bot.game.steps.step import Step
from bot.game.words import msg, msg_plural


def pick_range(hand: Hand) -> tuple[int, int]:
    """The fewest and the most cards that the present step lets a player pick."""
    passing = hand.rules.pass_cards
    return {"draw": (0, hand.rules.traits.drawn_cards), "pass": (passing, passing)}.get(hand.step, (1, 1))


def _checked_pick(play: Play, move: Move) -> Cards:
    fewest, most = pick_range(play.hand)
    if len(set(move.cards) & set(play.holding(move.player).cards)) < len(move.cards):
        raise Refusal(msg("You can only pick cards that you hold, once each."))
    if fewest <= len(move.cards) <= most:
        return move.cards
    if fewest == most:
        raise Refusal(
            msg_plural("Pick exactly {count} of your cards.", "Pick exactly {count} of your cards.", most)
        )
    raise Refusal(msg_plural("Pick up to {count} of your cards.", "Pick up to {count} of your cards.", most))


def _swap(play: Play, player: int, given: Cards, taken: Cards) -> None:
    kept = tuple(card for card in play.holding(player).cards if card not in given)
    play.edit_holding(player, cards=kept + taken, picked=())


class _Picking(Step):
    def begin(self, play: Play) -> tuple[int, ...]:
        return tuple(holding.player for holding in play.hand.holdings if not holding.gone)

    def verbs(self, table: Table, hand: Hand, holding: Holding) -> tuple[Verb, ...]:
        return ("pick",)

    def act(self, play: Play, move: Move) -> None:
        play.edit_holding(move.player, picked=_checked_pick(play, move))


class Draw(_Picking):
    def finish(self, play: Play) -> None:
        for holding in play.hand.holdings:
            _swap(play, holding.player, holding.picked, play.draw(len(holding.picked)))
            play.note(Event("drew", holding.player, len(holding.picked)))


class Pass(_Picking):
    def finish(self, play: Play) -> None:
        hand, count = play.hand, play.hand.rules.pass_cards
        passed = [
            h.picked or to_pass(h.cards, count, hand.ranking, hand.wild, hand.rules.wins, hand.community)
            for h in hand.holdings
        ]
        for at, holding in enumerate(hand.holdings):
            _swap(play, holding.player, passed[at], passed[(at + 1) % len(passed)])
            play.edit_holding(holding.player, auto_passed=() if holding.picked else passed[at])
        play.note(Event("passed-cards", amount=count))


class _Trading(Step):
    def time_out(self, play: Play, player: int) -> None:
        play.edit_holding(player, passing=True)


def _trades(holding: Holding, most: int) -> bool:
    return not holding.gone and not holding.passing and holding.swaps < most


class Mystery(Step):
    def finish(self, play: Play) -> None:
        play.edit_hand(mystery=play.draw(play.hand.size))


class Bid(_Trading):
    def begin(self, play: Play) -> tuple[int, ...]:
        hand = play.hand
        bidders = (holding.player for holding in hand.holdings if _trades(holding, MOST_AUCTIONS))
        return tuple(player for player in bidders if play.table.stack(player) > hand.ante)

    def verbs(self, table: Table, hand: Hand, holding: Holding) -> tuple[Verb, ...]:
        return ("bid", "pass")

    def act(self, play: Play, move: Move) -> None:
        if move.verb == "bid":
            least, most = play.hand.ante, play.table.stack(move.player) - 1
            if not least <= move.amount <= most:
                raise Refusal(
                    msg(
                        "Bid from {least} to {most}: at least an ante, and less than your stack.",
                        least=least,
                        most=most,
                    )
                )
            play.edit_holding(move.player, bid=move.amount)

    def finish(self, play: Play) -> None:
        hand = play.hand
        bidders = [holding for holding in hand.holdings if holding.bid and not holding.leaving]
        if not bidders:
            return
        top = max(bidders, key=lambda holding: holding.bid)  # the first of those tied
        for holding in hand.holdings:
            tied = holding is not top and holding.bid == top.bid
            play.edit_holding(holding.player, bid=0, tied_bid=holding.bid if tied else 0)
        play.pay(top.player, top.bid, "bid")
        play.edit_holding(top.player, cards=hand.mystery, swaps=top.swaps + 1)
        play.edit_hand(mystery=top.cards)
        play.note(Event("bought", top.player, top.bid))
        play.then("bid")


class TurnUp(Step):
    def finish(self, play: Play) -> None:
        hand, seated = play.hand, [seat.player for seat in play.table.seats]
        after = seated.index(play.table.lead) + 1 if play.table.lead in seated else 0
        lead = next(player for player in seated[after:] + seated[:after] if player in hand.players)
        play.edit(lead=lead)
        play.edit_hand(offered=play.draw(1)[0], queue=(lead, *hand.left_of(lead)))


class Offer(_Trading):
    def begin(self, play: Play) -> tuple[int, ...]:
        queue = tuple(player for player in play.hand.queue if _trades(play.holding(player), MOST_TAKES))
        play.edit_hand(queue=queue[1:])
        return queue[:1]

    def verbs(self, table: Table, hand: Hand, holding: Holding) -> tuple[Verb, ...]:
        return ("pick", "pass")

    def act(self, play: Play, move: Move) -> None:
        if move.verb == "pick":
            hand, given = play.hand, _checked_pick(play, move)
            assert hand.offered is not None
            _swap(play, move.player, given, (hand.offered,))
            play.edit_holding(move.player, swaps=play.holding(move.player).swaps + 1)
            play.edit_hand(offered=given[0], queue=hand.left_of(move.player))
            play.note(Event("took", move.player, cards=(hand.offered, *given)))

    def finish(self, play: Play) -> None:
        if play.hand.queue:
            play.then("offer")
        else:
            play.edit_hand(offered=None)

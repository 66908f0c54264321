"""Settling the declarations: for the pot, or for the legs or points that win it."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from bot.game.cards import DECK, Cards
from bot.game.play import Play
from bot.game.rules import MOST_ALL_OUTS, MOST_CARDS, Wins
from bot.game.slices import Settlement, best, match_of, prize_of, settle_duel, settle_pot
from bot.game.state import HOUSE, Hand, Line, Outcome, Result
from bot.game.steps.step import Step
from bot.game.valuing import qualifies, value_of


def declared(hand: Hand) -> dict[int, Line]:
    return {h.player: Line(h.player, h.choice or "out", h.timed_out) for h in hand.holdings}


def strengths_of(hand: Hand, players: Iterable[int]) -> dict[int, int]:
    """How high each hand is, whichever way the table plays."""
    return _values(hand, {p: _cards(hand, p) for p in players}, "high")


def values_of(hand: Hand, players: Iterable[int]) -> dict[int, int]:
    """Bigger wins at this table."""
    return _values(hand, {p: _cards(hand, p) for p in players}, hand.rules.wins)


def _cards(hand: Hand, player: int) -> Cards:
    return hand.holdings[hand.players.index(player)].cards


def _values(hand: Hand, hands: Mapping[int, Cards], wins: Wins) -> dict[int, int]:
    ranking_for = hand.rules.ranking_for
    whole = {player: cards + hand.community for player, cards in hands.items()}
    return {p: value_of(cards, ranking_for(len(cards)), hand.wild, wins) for p, cards in whole.items()}


def reveal(play: Play, outcome: Outcome, lines: Mapping[int, Line], settled: Settlement) -> None:
    """Move the chips and end the scene with a result."""
    hand, pot, match = play.hand, play.table.pot, match_of(play.table)
    for player, amount in settled.paid.items():
        play.pay(player, amount, "match")
    for player, amount in settled.won.items():
        play.award(player, amount)
    result = Result(
        outcome,
        hand.number,
        tuple(replace(line, won=settled.won[p], paid=settled.paid[p]) for p, line in lines.items()),
        pot,
        match,
        play.table.pot,
        hand.rules.ranking_for(max(len(holding.cards) for holding in hand.holdings) + len(hand.community)),
        hand.wild,
        private=hand.rules.traits.private_showdown,
        community=hand.community,
        rules=hand.rules,
        last=hand.last,
    )
    play.edit_hand(results=(*hand.results, result))
    play.edit(result=result, news=(), biggest_pot=max(pot, play.table.biggest_pot))
    play.enter("result")


def _covers(play: Play, players: Iterable[int], lines: dict[int, Line]) -> dict[int, int]:
    """How much of the match each can stand. A short stack's is noted on its line."""
    match = match_of(play.table)
    covers = {player: min(play.table.stack(player), match) for player in players}
    lines.update({p: replace(lines[p], cover=cover) for p, cover in covers.items() if cover < match})
    return covers


def _settle(
    play: Play, lines: dict[int, Line], values: Mapping[int, int], house: int | None = None
) -> Settlement:
    """Between the players who have `values`. Where points win the pot, it is not touched."""
    hand, rules = play.hand, play.hand.rules
    return settle_pot(
        0 if rules.for_points else prize_of(rules, play.table.pot, last=hand.last),
        match_of(play.table),
        _covers(play, values, lines),
        values,
        house=house,
        worst_pays=rules.pays == "worst",
        pay_winners=rules.traits.losers_pay_winners or hand.last,
    )


def _earn_point(play: Play, player: int, lines: dict[int, Line]) -> None:
    """For a player who was in alone and has not been beaten. One who cannot cover the match earns none."""
    seat, settled = play.table.seat(player), Settlement()
    assert seat is not None
    _covers(play, [player], lines)
    if lines[player].cover is not None:
        return reveal(play, "alone", lines, settled)
    play.edit_seat(player, points=seat.points + 1)
    if seat.points + 1 < play.hand.rules.points_to_win:
        return reveal(play, "point", lines, settled)
    settled.won[player] = play.table.pot
    return reveal(play, "game", lines, settled)


class Showdown(Step):
    def finish(self, play: Play) -> None:
        staying, house = play.hand.staying, play.hand.rules.house
        with_house = house == "ghost" or (house == "deck" and len(staying) == 1)
        if not staying and play.hand.for_the_pot:
            _best_out(play)
        elif not staying:
            _nobody_in(play)
        elif len(staying) == 1 and not with_house:
            _alone(play, staying[0])
        else:
            _contest(play, with_house=with_house)


def _alone(play: Play, player: int) -> None:
    hand, lines = play.hand, declared(play.hand)
    if qualifier := hand.rules.qualifier:
        cards = play.holding(player).cards
        lines[player] = replace(lines[player], cards=cards)
        if not qualifies(cards + hand.community, hand.ranking, hand.wild, qualifier):
            settled = Settlement()
            settled.paid.update(_covers(play, [player], lines))
            return reveal(play, "unqualified", lines, settled)
    if hand.rules.for_points:
        return _earn_point(play, player, lines)
    return reveal(play, "alone", lines, _settle(play, lines, {player: 0}))


def _contest(play: Play, *, with_house: bool) -> None:
    hand, rules, lines = play.hand, play.hand.rules, declared(play.hand)
    play.deal_round(hand.staying, rules.late_cards)
    hands = {player: play.holding(player).cards for player in hand.staying}
    if with_house:
        hands[HOUSE], lines[HOUSE] = play.draw(hand.size + rules.late_cards), Line(HOUSE, "in")
    face_up = {player: cards[hand.size :] for player, cards in hands.items()}
    alive = [player for player in hands if all(card[0] != rules.killer for card in face_up[player])]
    for player, cards in hands.items():
        if player in alive and len(alive) > 1:
            lines[player] = replace(lines[player], cards=cards)
        else:
            killed = player not in alive
            lines[player] = replace(lines[player], cards=face_up[player], hidden=hand.size, killed=killed)

    values = _values(hand, {player: hands[player] for player in alive}, rules.wins)
    house = values.pop(HOUSE, None)
    outcome: Outcome = "showdown"
    if not values:
        outcome = "killed"
    elif house is not None and house > max(values.values()):
        outcome = "house"
    elif rules.for_points and len(hand.staying) == 1:
        return _earn_point(play, hand.staying[0], lines)
    return reveal(play, outcome, lines, _settle(play, lines, values, house))


def _best_out(play: Play) -> None:
    """Nobody is in for the last hand, so those who chose Out show for the pot, and nobody pays."""
    hand, lines = play.hand, declared(play.hand)
    showing = {holding.player: holding.cards for holding in hand.holdings if holding.chose}
    lines.update({player: replace(lines[player], cards=cards) for player, cards in showing.items()})
    covers = _covers(play, showing, lines)
    settled = settle_pot(play.table.pot, match_of(play.table), covers, values_of(hand, showing))
    settled.paid.clear()
    reveal(play, "best-out" if showing else "nobody", lines, settled)


def _nobody_in(play: Play) -> None:
    hand, rule = play.hand, play.hand.rules.nobody_in
    lines, settled = declared(hand), Settlement()
    if rule == "weenie":
        lines = {h.player: replace(lines[h.player], cards=h.cards) for h in hand.holdings}
        weenies = best(hand.players, values_of(hand, hand.players))
        settled.paid.update(_covers(play, weenies, lines))
        return reveal(play, "weenie", lines, settled)

    play.edit_hand(all_outs=hand.all_outs + 1)
    if not all(holding.gone for holding in hand.holdings):
        hands = len(hand.holdings) + (hand.rules.house != "none")
        if rule == "progressive" and hand.size < min(MOST_CARDS, len(DECK) // hands):
            play.then("one-more", "declare", "showdown")
        elif play.hand.all_outs < MOST_ALL_OUTS.get(rule, 0):
            play.then("declare", "showdown")
            if rule == "pass":
                play.then("pass")
    return reveal(play, "nobody", lines, settled)


class OneMore(Step):
    def finish(self, play: Play) -> None:
        play.deal_everybody(1)


class NextRound(Step):
    def finish(self, play: Play) -> None:
        play.deal_everybody(2)
        play.edit_hand(wild=str(play.hand.size))


class Duel(Step):
    def finish(self, play: Play) -> None:
        hand, lines = play.hand, declared(play.hand)
        if len(hand.staying) > 1:
            lines.update({p: replace(lines[p], cards=play.holding(p).cards) for p in hand.staying})
            settled = settle_duel(_covers(play, hand.staying, lines), values_of(hand, hand.staying))
            reveal(play, "showdown", lines, settled)
        elif hand.staying:
            _earn_point(play, hand.staying[0], lines)
        else:
            reveal(play, "nobody", lines, Settlement())

        won = play.hand.results[-1].outcome == "game"
        with_chips = [holding for holding in hand.holdings if play.table.stack(holding.player)]
        if won or len(with_chips) < 2 or all(holding.gone for holding in with_chips):
            play.edit_hand(steps=())

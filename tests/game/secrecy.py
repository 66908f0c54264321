"""Who may know which card, worked out from the rulebook and without the engine's views."""

from collections import defaultdict
from dataclasses import is_dataclass, replace

from bot.game.cards import DECK

_CARDS = frozenset(DECK)


def cards_in(value):
    """Every card anywhere inside a value."""
    found, left = set(), [value]
    while left:
        value = left.pop()
        if isinstance(value, str):
            if value in _CARDS:
                found.add(value)
        elif isinstance(value, tuple):
            left += value
        elif is_dataclass(value):
            left += [getattr(value, name) for name in value.__slots__]
        else:
            assert value is None or isinstance(value, int | float), f"cannot look inside {value!r}"
    return found


class Witness:
    """Is shown a table after every move, and remembers what each player was entitled to see."""

    def __init__(self):
        self.known = defaultdict(set)  # by hand number and player, with None for everybody
        self.said_out = defaultdict(set)  # by hand number
        self.results_seen = set()

    def watch(self, before, move, table):
        if (hand := table.hand) is None:
            return
        public = self.known[hand.number, None]
        if move.verb == "out":
            self.said_out[hand.number].add(move.player)
        for holding in hand.holdings:
            blind = hand.rules.game == "blind-mans-bluff"
            for player in set(hand.players) - {holding.player} if blind else {holding.player}:
                self.known[hand.number, player].update(holding.cards)
        dealt, community = hand.rules.cards * len(hand.holdings), hand.rules.community
        public.update(hand.deck[dealt : dealt + community])
        if hand.rules.game == "buddhas-folly":
            public.add(hand.deck[dealt + community])
            if move.verb == "pick" and before.hand.step == "offer":
                public.update(move.cards)
        if hand.results and (key := (hand.number, len(hand.results))) not in self.results_seen:
            self.results_seen.add(key)
            self._showdown(hand, public)

    def _showdown(self, hand, public):
        rules = hand.rules
        staying = [holding for holding in hand.holdings if holding.choice == "in"]
        if rules.game == "blind-mans-bluff":
            public.update(*(holding.cards for holding in hand.holdings))
        elif hand.last and not staying and not rules.legs and rules.game != "three-five-seven":
            public.update(*(h.cards for h in hand.holdings if h.player in self.said_out[hand.number]))
        elif not staying and rules.nobody_in == "weenie":
            public.update(*(holding.cards for holding in hand.holdings))
        elif rules.game == "three-five-seven":
            for holding in staying:
                self.known[hand.number, holding.player].update(*(other.cards for other in staying))
        elif staying:
            hands = [holding.cards for holding in staying]
            if rules.house == "ghost" or (rules.house == "deck" and len(hands) == 1):
                hands.append(hand.deck[hand.drawn - len(hands[0]) : hand.drawn])
            if rules.game == "bloody-sevens":
                public.update(*(cards[2:] for cards in hands))
                hands = [cards for cards in hands if not any(card[0] == "7" for card in cards[2:])]
            if len(hands) > 1 or rules.qualifier:
                public.update(*hands)

    def check(self, view):
        def allowed(number):
            return self.known[number, None] | self.known[number, view.viewer]

        # The latest result may be of the hand before, whose cards say nothing of this one's.
        present = replace(view, result=None, highlights=replace(view.highlights, bluff=None))
        assert cards_in(present) <= allowed(view.hand.number if view.hand else 0)
        if bluff := view.highlights.bluff:
            assert cards_in(bluff) <= self.known[bluff.hand, None]
        if view.result:
            assert cards_in(view.result) <= allowed(view.result.hand)
        if view.seal and view.phase != "closed":
            assert view.seal.secret is None
        for holding in view.hand.holdings if view.hand else ():
            assert holding.luck == 0
            if holding.player != view.viewer:
                assert (holding.picked, holding.bid) == ((), 0)
                in_the_open = view.hand.rules.declare == "turn" or view.hand.rules.game == "blind-mans-bluff"
                assert holding.choice is None or in_the_open

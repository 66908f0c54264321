"""A table with no Discord and no database, so that a test reads like a hand of cards."""

from dataclasses import replace

from bot.game.cards import DECK
from bot.game.engine import apply, wallets_needed
from bot.game.moves import Move, Outside
from bot.game.rules import Stakes
from bot.game.setup import Setup, rules_for
from bot.game.state import Table
from bot.game.view import view

NAMES = ("house", "ann", "bob", "cy", "di", "ed", "flo", "gus", "hal", "ivy", "jo", "kit")
IDS = {name: player for player, name in enumerate(NAMES)}
IN, OUT = "in", "out"


def cards(text):
    return tuple(text.split())


class Felt:
    """Players sit as listed: the first is host and the last deals. Latecomers sit before the dealer."""

    def __init__(
        self, players="ann bob cy", *, wallets=None, buy_in=1000, audit=None, practice=False, **options
    ):
        setup = Setup(**options)
        rules, stakes = rules_for(setup), Stakes(10, buy_in, 45, 8, setup.hands or 0, setup.minutes or 0)
        self.table = Table(1, IDS[players.split()[0]], rules, stakes, 0, practice=practice, audit=audit)
        self.wallets = dict.fromkeys(NAMES[1:], 5000) | (wallets or {})
        self.now = 0
        self.scores, self.finished = [], []
        for name in players.split():
            self.join(name)

    def move(self, name, verb, picked="", *, deck=DECK, **fields):
        move = Move(verb, IDS[name], cards=cards(picked), **fields)
        change = self._apply(move, deck)
        self.table = change.table
        for transfer in change.transfers:
            for account, sign in ((transfer.source, -1), (transfer.target, 1)):
                if account.kind == "wallet":
                    self.wallets[NAMES[account.player]] += sign * transfer.amount
        self.scores += change.scores
        self.finished += [change.finished] if change.finished else []

    def _apply(self, move, deck):
        wallets = {player: self.wallets[NAMES[player]] for player in wallets_needed(self.table, move)}
        return apply(self.table, move, Outside(self.now, wallets, lambda: deck, lambda bound: bound - 1))

    def join(self, name):
        self.move(name, "join", text=name)

    def time(self, seconds=0):
        """Let the present wait run out."""
        self.now += seconds
        self.move("house", "time")

    def deal(self, then="", **hands):
        """The next hand. `then` is what follows it off the deck, and unnamed players get spare cards."""
        name, verb = (NAMES[self.table.host], "deal") if self.phase == "lobby" else ("house", "time")
        hand = self._apply(Move(verb, IDS[name]), DECK).table.hand
        assert hand.number == self.table.hands_dealt + 1, "the table does not deal"
        named = cards(" ".join([*hands.values(), then]))
        assert len(set(named)) == len(named), "a card is named twice"
        spare = (card for card in DECK if card not in named)
        held = [cards(hands.get(NAMES[player], "")) for player in hand.players]
        dealt = [own[at] if own else next(spare) for at in range(hand.size) for own in held]
        self.move(name, verb, deck=(*dealt, *cards(then), *spare))
        return self

    def declare(self, **choices):
        for name, choice in choices.items():
            self.move(name, choice)

    def only(self, names=""):
        """These players go in and the rest out."""
        for name in self.dealt_in:
            if name in self.awaited:
                self.move(name, IN if name in names.split() else OUT)

    def play(self, script):
        """Moves such as "ann bet, bob call", or "ann pick 2c 3d"."""
        for part in script.split(","):
            name, verb, *picked = part.split()
            self.move(name, verb, " ".join(picked))

    def rig(self, pot=None, **stacks):
        """Put chips where an example starts from."""
        seats = tuple(replace(s, stack=stacks.get(NAMES[s.player], s.stack)) for s in self.table.seats)
        self.table = replace(self.table, seats=seats, pot=self.pot if pot is None else pot)

    def view(self, name=None):
        return view(self.table, IDS[name] if name else None)

    def seat(self, name):
        return self.table.seat(IDS[name])

    def held(self, name):
        return set(self.table.hand.holding(IDS[name]).cards)

    def line(self, name):
        return next(line for line in self.table.result.lines if line.player == IDS[name])

    @property
    def phase(self):
        return self.table.phase

    @property
    def pot(self):
        return self.table.pot

    @property
    def stacks(self):
        return {NAMES[seat.player]: seat.stack for seat in self.table.seats}

    @property
    def dealt_in(self):
        return [NAMES[player] for player in self.table.hand.players]

    @property
    def awaited(self):
        return [NAMES[player] for player in self.table.hand.awaited]

    @property
    def waiting(self):
        return [NAMES[waiter.player] for waiter in self.table.line]

    @property
    def net(self):
        """What the latest result did to each player whom it touched."""
        lines = self.table.result.lines
        return {NAMES[line.player]: line.won - line.paid for line in lines if line.won or line.paid}

    @property
    def shown(self):
        """The cards of the latest result, as the channel sees them."""
        return {NAMES[line.player]: " ".join(line.cards) for line in self.view().result.lines if line.cards}

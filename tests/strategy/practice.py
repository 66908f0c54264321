"""A test table that keeps a notebook, as the dealer does at a practice table."""

import random
from dataclasses import replace

from bot.game.moves import Move
from bot.game.view import view
from bot.strategy.computers import decide
from bot.strategy.notebook import Notebook, follow
from tests.game.felt import IDS, Felt, cards


class Practice(Felt):
    def __init__(self, players="ann bob cy", *, coach=True, **options):
        self.notebook = Notebook()
        super().__init__(players, practice=True, **options)
        self.table = replace(self.table, coach=coach)

    def move(self, name, verb, picked="", **fields):
        before = view(self.table, IDS[name] or None)
        super().move(name, verb, picked, **fields)
        move = Move(verb, IDS[name], cards=cards(picked), amount=fields.get("amount", 0))
        self.notebook = follow(self.notebook, move, before, self.view())

    def choice(self, name, character="sound", holding=None, seed=0):
        """What a computer would do in this seat, with its cards or with others."""
        seen = self.view(name)
        if holding:
            holdings = (replace(h, cards=holding) if h is seen.holding else h for h in seen.hand.holdings)
            seen = replace(seen, hand=replace(seen.hand, holdings=tuple(holdings)))
        return decide(seen, character, self.notebook, random.Random(seed))

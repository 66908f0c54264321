"""What each step means to the code outside it, which asks these and never a step's name."""

from dataclasses import astuple, dataclass
from functools import lru_cache

MOST_DRAWN = 3


@dataclass(frozen=True, slots=True)
class GameTraits:
    """What a step makes of any game that has it. Over a game's steps, numbers add up and any True holds."""

    hides_own_cards: bool = False
    shows_rivals_cards: bool = False  # to those who were dealt in
    private_showdown: bool = False  # only those who were In see the cards
    betting: bool = False  # losses are bets, so there is no match and no limit
    folding: bool = False  # being Out is called folding
    empties_pot: bool = False  # in every hand
    points: bool = False
    losers_pay_winners: bool = False  # and not the next pot
    wild_follows_size: bool = False  # threes with three cards, fives with five
    auction: bool = False
    offers_cards: bool = False  # face up, to take or leave
    rounds: int = 0  # of In or Out, in each of which a match can be lost
    added_cards: int = 0  # to every hand
    drawn_cards: int = 0  # the most that a player may swap with the deck
    spare_hands: int = 0  # dealt to nobody
    spare_cards: int = 0


@dataclass(frozen=True, slots=True)
class StepTraits:
    """What holds while a step is being played."""

    open_choices: bool = False  # everybody sees who is In or Out so far
    hides_awaited: bool = False  # since no longer being awaited would give a choice away
    by_turn: bool = False
    final_choices: bool = False  # an In or Out cannot be taken back
    asks_in_or_out: bool = False
    asks_ready: bool = False
    asks_bet: bool = False
    counting: bool = False  # one short beat of a count
    passes_cards: bool = False  # to a neighbour
    trades_hands: bool = False  # a whole hand may go, face down
    game: GameTraits = GameTraits()


_BLIND_BETTING = GameTraits(hides_own_cards=True, shows_rivals_cards=True, betting=True, folding=True)

TRAITS: dict[str, StepTraits] = {
    "draw": StepTraits(game=GameTraits(drawn_cards=MOST_DRAWN)),
    "pass": StepTraits(passes_cards=True),
    "mystery": StepTraits(game=GameTraits(spare_hands=1)),
    "bid": StepTraits(trades_hands=True, game=GameTraits(auction=True)),
    "turn-up": StepTraits(game=GameTraits(spare_cards=1)),
    "offer": StepTraits(by_turn=True, game=GameTraits(offers_cards=True)),
    "declare": StepTraits(game=GameTraits(rounds=1)),
    "together": StepTraits(asks_in_or_out=True),
    "turn": StepTraits(open_choices=True, by_turn=True, final_choices=True, asks_in_or_out=True),
    "last-chance": StepTraits(),
    "ready": StepTraits(asks_ready=True),
    "count": StepTraits(hides_awaited=True, final_choices=True, counting=True),
    "showdown": StepTraits(),
    "one-more": StepTraits(),
    "duel": StepTraits(game=GameTraits(private_showdown=True, points=True, losers_pay_winners=True)),
    "next-round": StepTraits(game=GameTraits(wild_follows_size=True, added_cards=2)),
    "bet": StepTraits(open_choices=True, by_turn=True, asks_bet=True, game=_BLIND_BETTING),
    "pots": StepTraits(game=GameTraits(empties_pot=True)),
}
NO_STEP = StepTraits()


@lru_cache(maxsize=128)
def traits_of(steps: tuple[str, ...]) -> GameTraits:
    columns = zip(astuple(GameTraits()), *(astuple(TRAITS[step].game) for step in steps), strict=True)
    return GameTraits(*(type(column[0])(sum(column)) for column in columns))

"""The steps that hands are made of. Their names are stored with tables, so they never change."""

from bot.game.steps import betting, declaring, exchanges, showdown
from bot.game.steps.step import Step

STEPS: dict[str, Step] = {
    "draw": exchanges.Draw(),
    "pass": exchanges.Pass(),
    "mystery": exchanges.Mystery(),
    "bid": exchanges.Bid(),
    "turn-up": exchanges.TurnUp(),
    "offer": exchanges.Offer(),
    "declare": declaring.Declare(),
    "together": declaring.Together(),
    "turn": declaring.Turn(),
    "last-chance": declaring.LastChance(),
    "ready": declaring.Ready(),
    "count": declaring.Count(),
    "showdown": showdown.Showdown(),
    "one-more": showdown.OneMore(),
    "duel": showdown.Duel(),
    "next-round": showdown.NextRound(),
    "bet": betting.Bet(),
    "pots": betting.Pots(),
}

"""From what a host asked of a tournament to its terms, by the server's own settings."""

from bot.bank import Policy
from bot.bank.desk import one_line
from bot.dealer.stored import Plan
from bot.game.tournament.state import Terms
from bot.game.tournament.terms import FEE_RANGE

USUAL_FEE_ANTES = 10


def terms_for(plan: Plan, policy: Policy, *, name: str = "", entry: int | None = None) -> Terms:
    """Of the plan, only the game and the timers count. Other options go on with `replace`."""
    usual = min(USUAL_FEE_ANTES * policy.ante, FEE_RANGE[1])
    if policy.highest_buy_in:
        usual = min(usual, policy.highest_buy_in)
    return Terms(
        rules=plan.rules,
        fee=usual if entry is None else entry,
        name=one_line(name),
        timer=plan.stakes.timer,
        pause=plan.stakes.pause,
        dealers_choice=plan.dealers_choice,
    )

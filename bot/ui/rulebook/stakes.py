"""What a table costs."""

from collections.abc import Collection

from bot.game import rules as limits
from bot.game.rules import Rules, Stakes
from bot.ui.language import tr, tr_plural


def stakes_line(rules: Rules, stakes: Stakes, in_tournament: bool = False) -> str:
    labels = (
        tr("Ante **{chips}**", chips=stakes.ante),
        None if in_tournament else tr("Buy-in **{chips}**", chips=stakes.buy_in),
        limit_label(rules, stakes),
        tr("{seconds} s to choose", seconds=stakes.timer) if stakes.timer else None,
    )
    return " · ".join(filter(None, labels))


def limit_label(rules: Rules, stakes: Stakes) -> str:
    if rules.traits.betting:
        # Translators: the size of each bet.
        return tr("Bets **{chips}**", chips=limits.BET_ANTES * stakes.ante)
    return tr("Limit **{chips}**", chips=rules.limit) if rules.limit else tr("No limit")


def cap_line(rules: Rules) -> str | None:
    if rules.cap != "both":
        return None
    return tr("The limit caps winnings at {chips}, and the rest of the pot stays.", chips=rules.limit)


def risk_line(rules: Rules, stakes: Stakes) -> str:
    return risk_of_any([rules], stakes)


def _most_lost(rules: Rules, stakes: Stakes) -> int:
    if rules.traits.betting:
        return stakes.ante * (1 + limits.BET_ANTES * (1 + limits.MOST_RAISES))
    return stakes.ante + rules.limit * rules.traits.rounds


def risk_of_any(games: Collection[Rules], stakes: Stakes) -> str:
    if not all(rules.limit or rules.traits.betting for rules in games):
        return tr("One hand can cost your whole stack. These are play chips.")
    most = max(_most_lost(rules, stakes) for rules in games)
    if most >= stakes.buy_in:
        return tr_plural(
            "One hand can cost your whole stack. The buy-in is **{count}** play chip.",
            "One hand can cost your whole stack. The buy-in is **{count}** play chips.",
            stakes.buy_in,
        )
    if any(rules.traits.auction for rules in games):
        return tr_plural(
            "One hand can cost you **{count}** play chip at most, plus what you bid.",
            "One hand can cost you **{count}** play chips at most, plus what you bid.",
            most,
        )
    return tr_plural(
        "One hand can cost you **{count}** play chip at most.",
        "One hand can cost you **{count}** play chips at most.",
        most,
    )

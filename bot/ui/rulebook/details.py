"""The finer points, which the lobby leaves out."""

from bot.game import rules as limits
from bot.game.rules import Rules, Stakes
from bot.game.words import msg
from bot.ui.language import tr, translate
from bot.ui.legs import calls_them_legs

ABSENCE = msg(
    "Miss your seat or run out of time and you're absent: you still ante, and can't stay In, "
    "until you press **I'm back**."
)


def details(rules: Rules, stakes: Stakes, in_tournament: bool = False) -> list[str]:
    traits, timeouts = rules.traits, _timeouts(rules, in_tournament) if stakes.timer else []
    if traits.betting:
        return [
            tr("A bet or a raise is {chips}.", chips=limits.BET_ANTES * stakes.ante),
            tr("There are at most {most} raises.", most=limits.MOST_RAISES),
            tr("Everybody antes each hand. A short stack goes all in, with side pots."),
            *timeouts,
        ]
    told = [
        tr("Everybody antes each deal.") if traits.wild_follows_size else None,
        tr("Everybody antes when the pot is empty.") if rules.reante == "when-empty" else None,
        _alone(rules),
        tr("The dealer's In stands during a last chance.") if rules.last_chance else None,
        *_legs(rules),
        tr("A killed hand neither wins nor pays.") if rules.killer else None,
        tr("A tie with the extra hand goes to the player.") if rules.house != "none" else None,
        tr("A loser never pays more than the limit of {chips}.", chips=rules.limit) if rules.limit else None,
        tr("A short stack wins and pays only what it can match, and earns no leg.")
        if calls_them_legs(rules)
        else tr("A short stack plays for the part of the pot that it can match."),
        tr("You may win {most} auctions a hand.", most=limits.MOST_AUCTIONS) if traits.auction else None,
        tr("You may take {most} cards a hand.", most=limits.MOST_TAKES) if traits.offers_cards else None,
        *timeouts,
    ]
    if all_outs := limits.MOST_ALL_OUTS.get(rules.nobody_in):
        told.insert(0, tr("After {rounds} rounds with nobody In, there is a fresh deal.", rounds=all_outs))
    return list(filter(None, told))


def _alone(rules: Rules) -> str | None:
    if rules.qualifier:
        return tr("With two or more In, any hand can win.")
    if rules.house != "none" or rules.traits.wild_follows_size:
        return None
    if rules.traits.points or rules.cap == "both":
        return tr("In alone, your cards stay hidden.")
    return tr("In alone, you take the pot unseen.")


def _legs(rules: Rules) -> list[str | None]:
    if not calls_them_legs(rules):
        return []
    may_pay_pot = rules.house != "none" or rules.qualifier or rules.nobody_in == "weenie"
    return [
        tr("A showdown earns no leg. Legs last until the pot is won, or you leave."),
        tr("A payment that no player has won goes into the pot.") if may_pay_pot else None,
    ]


def _timeouts(rules: Rules, in_tournament: bool) -> list[str]:
    told = [
        tr("Run out of time to swap and you keep your cards.") if rules.traits.drawn_cards else None,
        tr("Run out of time to bid and you pass.") if rules.traits.auction else None,
        tr("Run out of time on an offer and you pass.") if rules.traits.offers_cards else None,
        tr("Run out of time to pass and the cards you need least go.") if rules.nobody_in == "pass" else None,
        translate(ABSENCE) if in_tournament else _sitting_out(rules),
    ]
    return list(filter(None, told))


def _sitting_out(rules: Rules) -> str:
    if rules.traits.betting:
        return tr("Run out of time and you check or fold, and sit out until you press **I'm back**.")
    if rules.declare == "drop":
        return tr(
            "Run out of time to press **Ready** and you're Out, and sitting out until you press **I'm back**."
        )
    return tr(
        "Run out of time to say In or Out and you're Out, and sitting out until you press **I'm back**."
    )

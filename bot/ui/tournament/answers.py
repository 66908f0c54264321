"""Private answers about a tournament, and the questions asked before what cannot be undone."""

from collections.abc import Sequence

from bot.game.tournament.places import Standing
from bot.game.tournament.state import Tournament
from bot.game.words import Message, msg
from bot.ui.language import tr, tr_plural
from bot.ui.routes import TournamentVerb
from bot.ui.screen import Screen
from bot.ui.text import lines, sentences
from bot.ui.tournament.common import buttons, fee_label, game_title, round_label, start_line, title
from bot.ui.tournament.standings import own_place, your_table


def needs_manage_events(option: str) -> Message:
    return msg("`{option}` needs the **Manage Events** or **Manage Server** permission.", option=option)


def created(tournament: Tournament, *, pictures: bool) -> Screen:
    text = lines(
        tr(
            "You've created **{tournament}**. Press **Enter** to play in it yourself.",
            tournament=title(tournament.terms.name),
        ),
        start_line(tournament),
        None
        if pictures
        else "-# " + tr("I lack the Attach Files permission here, so showdowns will have no picture."),
    )
    return Screen(text, (buttons(tournament.id, "enter"),))


def entered(tournament: Tournament) -> Screen:
    fee = tr_plural(
        "Your fee of **{count}** chip comes back if you withdraw before the start.",
        "Your fee of **{count}** chips comes back if you withdraw before the start.",
        tournament.terms.fee,
    )
    text = lines(
        sentences(
            tr("You've entered **{tournament}**.", tournament=title(tournament.terms.name)),
            fee if tournament.terms.fee else None,
        ),
        sentences(start_line(tournament), tr("I'll mention you at your table.")),
    )
    return Screen(text, tone="good")


def refunded(tournament: Tournament) -> Screen:
    fee = tr("Your entry fee is back in your wallet.") if tournament.terms.fee else None
    return Screen(sentences(tr("You've withdrawn from the tournament."), fee))


def whereabouts(
    tournament: Tournament, standings: Sequence[Standing], player: int, thread: int | None
) -> Screen:
    """`thread` is that of their table, while it is being played."""
    entrant = next((standing.entrant for standing in standings if standing.entrant.player == player), None)
    drawn = tournament.table_of(player)
    if entrant is None:
        text = tr("You haven't entered this tournament.")
    elif entrant.out:
        text = lines(tr("You're out of this tournament."), own_place(standings, player))
    elif entrant.withdrawing:
        text = tr("You'll leave when this hand is settled.")
    elif thread:
        return Screen(your_table(thread))
    elif drawn and not drawn.done:
        text = tr("Your table is about to open. I'll mention you there.")
    else:
        text = what_is_next(tournament.round, tournament.terms.rounds)
    return Screen(text, (buttons(tournament.id, "standings"),))


def what_is_next(number: int, rounds: int) -> str:
    """For a table that has played its round."""
    if number == rounds:
        return tr("That was the last round. The results follow in the channel once every table is done.")
    return tr(
        "Once every table is done, I mention those still in at their next table, "
        "or post the results if only one player is left."
    )


def ask_to_withdraw(tournament_id: int) -> Screen:
    text = tr(
        "If you withdraw now, you're placed as a knock-out. "
        "Your stack leaves play, no fee comes back, and you can't return."
    )
    return Screen(text, (buttons(tournament_id, "withdraw-now", "keep"),), tone="bad")


def ask_to_start(tournament: Tournament) -> Screen:
    text = lines(start_line(tournament), tr("If you start it early, entrants who are away will miss hands."))
    return Screen(text, (buttons(tournament.id, "start-now", "keep"),), tone="bad")


def ask_to_cancel(tournament: Tournament, *, may_cancel: bool) -> Screen:
    """Once play has begun, its host may still end the series."""
    told, actions = [f"### {title(tournament.terms.name)}"], list[TournamentVerb]()
    if may_cancel:
        told.append(tr("Cancelling returns every entry fee, and nobody is placed."))
        actions.append("cancel-now")
    if tournament.weekly and may_cancel:
        told.append(tr("Next week's is still held, unless you end the series."))
    if tournament.weekly:
        told.append(tr("Ending the series makes this one the last."))
        actions += ["end-series", "cancel-all"] if may_cancel else ["end-series"]
    return Screen(lines(*told), (buttons(tournament.id, *actions, "keep"),), tone="bad")


def listed(tournament: Tournament, channel_id: int, link: str | None) -> str:
    """Its entry in `/guts tables`. `link` is to its message."""
    terms, name = tournament.terms, title(tournament.terms.name)
    facts = [
        game_title(terms),
        fee_label(terms.fee),
        tr_plural("{count} entrant", "{count} entrants", len(tournament.entrants)),
    ]
    facts.append(
        start_line(tournament)
        if tournament.phase == "sign-up"
        else round_label(tournament.round, terms.rounds)
    )
    return lines(f"**{name}** · {link or f'<#{channel_id}>'}", "-# " + " · ".join(facts))

"""A closed table: how everybody finished, and why it closed."""

from bot.game.proof import Proof
from bot.game.view import View
from bot.game.words import msg
from bot.ui import events
from bot.ui.buttons import buttons
from bot.ui.language import tr, tr_plural, translate
from bot.ui.results import name_in
from bot.ui.scenes.audit import proof_file
from bot.ui.scenes.highlights import biggest_win_line, bluff_line, chart, winner_line
from bot.ui.screen import Screen
from bot.ui.text import lines, sentences, signed
from bot.ui.tournament import at_table

MOST_LISTED = 25
MOST_CHARACTERS, NEWS_CHARACTERS = 3900, 600
ENDINGS = {
    "stopped": msg("The table was stopped."),
    "finished": msg("That was the last hand."),
    "closed": msg("An admin closed the table."),
    "idle": msg("Nobody dealt for ten minutes."),
    "deserted": msg("Too few players were left."),
    "unseen": msg("I couldn't show the table here."),
    "restored": msg("The bank was restored from a backup, so this table's secret may be known."),
    "full-proof": msg("An audited table can deal no more hands than this."),
}


def summary(view: View, proof: Proof | None) -> Screen:
    if view.tournament:
        return at_table.closed_screen(view, view.tournament)
    hands = view.hand.number if view.hand else 0
    ranked = sorted(view.guests, key=lambda guest: -guest.net) if hands else []
    played = tr_plural("{count} hand", "{count} hands", hands)
    biggest = tr("Biggest pot **{pot}**", pot=view.biggest_pot)
    chips = tr("These were practice chips.") if view.practice else tr("Stacks are back in wallets.")
    news = [event for event in view.news if event.what in ("left", "expired", "removed", "shared")]
    above = lines("## " + tr("Table closed"), winner_line(view))
    below = lines(
        f"{played} · {biggest}" if hands else None,
        biggest_win_line(view),
        bluff_line(view),
        events.recent(news, view.names, 10, NEWS_CHARACTERS) if hands else None,
        "-# " + sentences(translate(ENDINGS[view.closing or "deserted"]), chips),
        _how_to_verify(view, proof) if proof else None,
    )
    nets = [
        f"{'🏆 ' if guest.net == ranked[0].net > 0 else ''}"
        f"**{name_in(view.names, guest.player)}** {signed(guest.net)}"
        for guest in ranked[:MOST_LISTED]
    ]
    while len(lines(above, *nets, below)) > MOST_CHARACTERS:
        nets.pop()
    unlisted = len(ranked) - len(nets)
    more = tr_plural("…and {count} more", "…and {count} more", unlisted) if unlisted else None
    return Screen(
        lines(above, *nets, more, below),
        (buttons(view, "again"),),
        chart(view, ranked[: len(nets)]),
        document=proof_file(proof) if proof and proof.deals else None,
        tone="plain",
    )


def _how_to_verify(view: View, proof: Proof) -> str:
    return lines(
        "-# " + tr("Secret: `{secret}`", secret=proof.secret),
        "-# " + tr("Check every shuffle with `/guts verify table:{table}`", table=str(view.id)),
    )

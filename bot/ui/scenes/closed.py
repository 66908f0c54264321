"""A closed table: how everybody finished, and why it closed."""

from bot.game.proof import Proof
from bot.game.view import View
from bot.game.words import msg
from bot.ui import events
from bot.ui.buttons import buttons
from bot.ui.language import tr, tr_plural, translate
from bot.ui.results import name_in
from bot.ui.scenes.audit import proof_file
from bot.ui.screen import Screen
from bot.ui.text import lines, sentences, signed

MOST_LISTED = 25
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
    hands = view.hand.number if view.hand else 0
    ranked = sorted(view.guests, key=lambda guest: -guest.net) if hands else []
    nets = [
        f"{'🏆 ' if guest.net == ranked[0].net > 0 else ''}"
        f"**{name_in(view.names, guest.player)}** {signed(guest.net)}"
        for guest in ranked[:MOST_LISTED]
    ]
    unlisted = len(ranked) - len(nets)
    played = tr_plural("{count} hand", "{count} hands", hands)
    biggest = tr("Biggest pot **{pot}**", pot=view.biggest_pot)
    chips = tr("These were practice chips.") if view.practice else tr("Stacks are back in wallets.")
    text = lines(
        "## " + tr("Table closed"),
        *nets,
        tr_plural("…and {count} more", "…and {count} more", unlisted) if unlisted else None,
        f"{played} · {biggest}" if hands else None,
        events.recent([e for e in view.news if e.what in ("left", "expired", "shared")], view.names, 10)
        if hands
        else None,
        "-# " + sentences(translate(ENDINGS[view.closing or "deserted"]), chips),
        _how_to_verify(view, proof) if proof else None,
    )
    document = proof_file(proof) if proof and proof.deals else None
    return Screen(text, (buttons(view, "again"),), document=document, tone="plain")


def _how_to_verify(view: View, proof: Proof) -> str:
    return lines(
        "-# " + tr("Secret: `{secret}`", secret=proof.secret),
        "-# " + tr("Check every shuffle with `/guts verify table:{table}`", table=str(view.id)),
    )

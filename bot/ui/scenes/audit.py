"""What an audited table adds to its messages."""

from bot.game.proof import Proof, write_proof
from bot.game.state import Hand
from bot.game.view import View
from bot.game.words import msg
from bot.ui.language import tr
from bot.ui.results import name_in
from bot.ui.screen import Document
from bot.ui.text import literal

MOST_CUTS_SHOWN = 10
AUDITED = msg("Audited: folded cards become public when the table closes")


def commitment_line(view: View) -> str | None:
    if view.seal is None:
        return None
    return "-# " + tr("SHA-256 of the shuffles' secret: `{digest}`", digest=view.seal.commitment)


def cut_lines(view: View, from_deal: int) -> list[str]:
    cuts = [pair for pair in (view.seal.cuts if view.seal else ()) if pair[1].from_deal == from_deal]
    return [
        "-# " + tr("{name} cut with: {phrase}", name=name_in(view.names, player), phrase=literal(cut.phrase))
        for player, cut in cuts[-MOST_CUTS_SHOWN:]
    ]


def new_cuts(view: View, hand: Hand) -> list[str]:
    return cut_lines(view, hand.number) if not hand.results else []


def proof_file(proof: Proof) -> Document:
    return Document(f"guts-proof-{proof.table}.json", write_proof(proof))

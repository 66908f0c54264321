"""A tournament's screens, with a hundred of the worst names, fit Discord's limits in every language."""

from dataclasses import replace
from random import Random

import pytest

from bot.dealer.archive import PastTournament
from bot.game.engine import apply
from bot.game.moves import Move, Outside
from bot.game.setup import Setup, rules_for
from bot.game.shuffle import shuffled
from bot.game.tournament.places import standings
from bot.game.tournament.state import MOST_ENTRANTS, Entrant, Terms, Tournament, Weekly
from bot.game.tournament.tables import next_round, table_for
from bot.game.tournament.terms import FEE_RANGE, LONGEST_NAME
from bot.game.view import view
from bot.store.tournaments import Placing
from bot.ui.table_list import tables_screen
from bot.ui.tournament import answers, calls, sign_up
from bot.ui.tournament import standings as screens
from bot.ui.tournament.common import names_of
from tests.game.chance import random_move
from tests.ui.test_limits import BIG_ID, LINK, WORDIEST, check, check_channel, check_player, language  # noqa: F401

pytestmark = pytest.mark.usefixtures("language")

TERMS = Terms(rules_for(WORDIEST[0]), FEE_RANGE[1], "_" * LONGEST_NAME, 10, 30, 10, league=True, ping=BIG_ID)
ENTRANTS = tuple(
    Entrant(BIG_ID - at, chr(0x5D0 + at % 20) + "_" * 31, f"{at:_>32x}", stack=10_000 + at)
    for at in range(MOST_ENTRANTS)
)
FULL = Tournament(BIG_ID, BIG_ID, TERMS, 0, 0, 2e9, Weekly("UTC", 2e9), entrants=ENTRANTS)


def test_the_sign_up_shows_everybody():
    for count in range(0, MOST_ENTRANTS + 1, 5):
        check(screen := sign_up.sign_up_screen(replace(FULL, entrants=ENTRANTS[:count])))
    assert all(f"<@{entrant.player}>" in screen.text for entrant in ENTRANTS)
    check(sign_up.rules_screen(TERMS))
    check(answers.ask_to_cancel(FULL, may_cancel=True))
    check(tables_screen([], [answers.listed(FULL, BIG_ID, LINK)] * 10))


def test_the_messages_that_ping():
    playing = next_round(FULL, lambda places: 0)
    players = [entrant.player for entrant in ENTRANTS[: calls.MOST_MENTIONED]]
    assert len(calls.reminder(FULL, players, LINK)) <= 2000
    assert len(calls.invitation(FULL, LINK)) <= 2000
    assert len(calls.call_to_table(playing, playing.tables[0])) <= 2000
    assert len(calls.thread_name(TERMS.name, 25)) <= 100


def test_standings_live_and_past():
    playing = next_round(FULL, lambda places: 0)
    rows = screens.rows_of(playing, standings(playing))
    check(screens.live_screen(playing, rows, no_threads=True))
    check(screens.live_page(playing, rows, BIG_ID, 0, BIG_ID))
    check(screens.knock_outs_screen(playing, standings(playing)[-screens.PAGE :]))
    all_tied = tuple(replace(entrant, stack=10_000) for entrant in ENTRANTS)
    for entrants in ENTRANTS, all_tied, ENTRANTS[:2]:
        over = replace(playing, phase="over", ending="cut-short", entrants=entrants)
        check(podium := screens.podium_screen(over, screens.rows_of(over, standings(over))))
        assert podium.picture.draw().startswith(b"\x89PNG")
    placings = tuple(
        Placing(entrant.player, 1, 100, TERMS.fee, TERMS.fee, 100, True, 10_000) for entrant in ENTRANTS
    )
    past = PastTournament(TERMS.name, 2 * 10**9, placings, names_of(FULL))
    for page in 0, 1, 5, BIG_ID:
        check(screens.past_page(BIG_ID, past, ENTRANTS[50].player, page))


@pytest.mark.parametrize(
    "setup", [*WORDIEST[:2], Setup("blind-mans-bluff"), None], ids=["legs", "drop", "bets", "choice"]
)
def test_a_table_from_its_seating_to_its_close(setup):
    rng, terms = (
        Random(1),
        replace(TERMS, rules=rules_for(setup or Setup()), hands=2, dealers_choice=not setup),
    )
    playing = next_round(replace(FULL, terms=terms), rng.randrange)
    table, players = table_for(playing, playing.tables[0], 0), playing.tables[0].players
    outside = Outside(0, {}, lambda: shuffled(rng.randrange), rng.randrange)
    script, scene = [Move("leave", players[0]), *(Move("take-seat", one) for one in players[2:])], None
    while table.phase != "closed":
        awaited = table.hand.awaited if table.phase == "hand" and table.hand.step != "count" else ()
        move = random_move(rng, view(table, awaited[0])) if awaited else Move("time")
        table = apply(table, script.pop() if script else move, outside).table
        if table.scene != scene:
            scene = table.scene
            check_channel(view(table))
            for player in *players[:3], 7:
                check_player(view(table, player))

"""The waiting list, the host's controls and the list of tables fit, with the worst names."""

from dataclasses import replace
from random import Random

import pytest

from bot.game.chips import MOST_CHIPS
from bot.game.engine import apply
from bot.game.line import MOST_WAITING
from bot.game.moves import Move, Outside
from bot.game.proof import LONGEST_PHRASE
from bot.game.rules import Stakes
from bot.game.setup import Setup, rules_for
from bot.game.shuffle import shuffled
from bot.game.state import HOUSE, Audit, Table
from bot.game.view import view
from bot.ui import host_controls, table_list, table_message, waiting_list
from tests.ui.test_limits import BIG_ID, LINK, NOTICE, check, check_channel, check_player, language  # noqa: F401

CROWD = range(BIG_ID, BIG_ID + 10 + MOST_WAITING)
OUTSIDE = Outside(
    0, dict.fromkeys(CROWD, MOST_CHIPS), lambda: shuffled(Random(0).randrange), lambda places: 0
)


def crowded(*, audited):
    stakes = Stakes(MOST_CHIPS // 1000, MOST_CHIPS // 100, 300, 8)
    audit = Audit("5e" * 32, BIG_ID) if audited else None
    table = Table(BIG_ID, CROWD[0], rules_for(Setup("ghost")), stakes, 0, audit=audit)
    for at, player in enumerate(CROWD):
        join = Move("join", player, text=chr(0x5D0 + at % 20) + "_" * 31, username=f"{at:_>32x}")
        table = apply(table, join, OUTSIDE).table
        if audited and table.seat(player):
            table = apply(table, Move("cut", player, text="_" * LONGEST_PHRASE), OUTSIDE).table
    return table


@pytest.mark.parametrize("audited", [False, True])
def test_a_full_line_fits_in_every_phase(language, audited):  # noqa: F811
    table, phases = crowded(audited=audited), set()
    leaving = [Move("leave", player) for player in CROWD[4:10]]
    stages = [], [Move("deal", CROWD[0])], [Move("pause")], leaving, [Move("time")], [Move("time")]
    for moves in (*stages, [Move("remove", target=CROWD[1]), Move("unpause")]):
        for move in moves:
            table = apply(table, move, OUTSIDE).table
        seen, house = view(table), view(table, HOUSE)
        phases.add(seen.phase)
        check_channel(seen)
        drawn = table_message.draw(seen, 300, 2e9, reused_since=None, cards_out_of_view=False)
        assert drawn.footer
        check_player(view(table, CROWD[1]))
        check(host_controls.controls(house, 1, NOTICE))
        check(host_controls.confirm_removal(house, CROWD[1]))
        for waiter in CROWD[10], CROWD[-1]:
            check(waiting_list.place_in_line(view(table, waiter), NOTICE))
    assert phases == {"lobby", "hand", "result", "paused", "waiting"}


def test_the_list_of_tables_fits_and_counts_what_it_leaves_out(language):  # noqa: F811
    full = view(crowded(audited=False))
    listings = [table_list.Listing(full, BIG_ID, LINK)] * 99
    screen = table_list.tables_screen(
        [*listings, table_list.Listing(replace(full, free_seats=1, line=()), 7, LINK)]
    )
    check(screen)
    assert "<#7>" in screen.text.splitlines()[1]
    assert str(100 - screen.text.count("<#")) in screen.text.splitlines()[-1]

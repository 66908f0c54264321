import asyncio
import json

import pytest

from bot.dealer.stored import SavedTable, read, remains_of
from bot.game.moves import Move
from tests.dealer.parlour import ANN, GUILD, click
from tests.dealer.virtual import virtual
from tests.dealer.wire import AFTER, BEFORE

OF_THE_BANK = ("players", "accounts", "ledger", "results", "standings", "hands")


@pytest.mark.parametrize("game", ["classic", "drop", "auction", "blind-mans-bluff"])
@virtual
async def test_computers_play_a_practice_table_to_its_end_and_leave_the_bank_alone(parlour, game):
    live = await parlour.lobby(ANN, game=game, opponents=3)
    while live.hands_dealt < 3:
        view = live.view(ANN)
        verb = next((verb for verb in ("ready", "pass", "out", "check", "fold") if verb in view.verbs), None)
        if verb and ANN in view.hand.awaited:
            await click(live, ANN, verb)
        await asyncio.sleep(1)
        assert not any(seat.away for seat in live.view().seats)
    await click(live, ANN, "leave")
    await asyncio.sleep(20)
    assert live.retired
    assert [name for name in OF_THE_BANK if parlour.real.fetch(f"SELECT 1 FROM {name}")] == []
    assert (await parlour.archive.plan(GUILD, live.id)).opponents == 3


@pytest.mark.parametrize("fault", [BEFORE, AFTER])
@virtual
async def test_computers_carry_on_after_a_failed_write(parlour, fault):
    live = await parlour.lobby(ANN, opponents=3)
    parlour.fail_next(fault)
    await asyncio.sleep(1)
    assert len(live.view().hand.awaited) == 4
    await asyncio.sleep(3)
    assert live.view().hand.awaited == (ANN,)


@virtual
async def test_a_computer_does_not_repeat_a_move_whose_commit_went_unanswered(parlour, caplog):
    live = await parlour.lobby(ANN, game="five-card-draw", opponents=3)
    parlour.fail_next(AFTER)
    await asyncio.sleep(1)
    live._computers.now()  # as a change that came while it was moving would ask
    await asyncio.sleep(3)
    assert live.view().hand.awaited == (ANN,)
    assert [record for record in caplog.records if record.exc_info] == []


@virtual
async def test_computers_carry_on_after_a_restart(parlour):
    table_id = (await parlour.lobby(ANN, opponents=3)).id
    await parlour.restart()
    await asyncio.sleep(1)
    assert parlour.dealer.table(GUILD, table_id).view().hand.awaited == (ANN,)


@virtual
async def test_the_coachs_notes_outlast_the_table_for_the_closing_panel(parlour):
    live = await parlour.lobby(ANN, opponents=1, coach=True)
    await asyncio.sleep(1)
    await click(live, ANN, "in")
    await live.move(Move("close"))
    await asyncio.sleep(20)
    assert live.retired
    assert live.notebook.records[ANN].decisions == 1


@virtual
async def test_no_computer_has_the_id_of_a_deleted_account(parlour):
    view = (await parlour.lobby(ANN, opponents=3)).view()
    computers = {seat.player for seat in view.seats if not view.is_person(seat.player)}
    assert computers == {seat.player for seat in view.seats if seat.character}
    assert len(computers) == 3
    assert max(computers) < -(2**31)  # aliases count down from -1


def test_the_computers_of_the_first_release_are_known_after_they_have_left():
    guests = [{"player": player, "name": "x"} for player in (ANN, -1, -9)]
    stakes = {"ante": 10, "buy_in": 1000, "timer": 45, "pause": 8}
    stored = {"id": 1, "host": ANN, "rules": {}, "stakes": stakes, "opened_at": 0, "practice": True}
    table = read(SavedTable, json.dumps({"table": stored | {"guests": guests, "phase": "closed"}})).table
    assert table.funds == "practice"
    assert remains_of(table).plan.opponents == 2

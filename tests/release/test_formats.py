"""Every release must open every earlier one's bank and deal on. Mend the code, never these files."""

import asyncio
import json
import re
import sqlite3

import pytest

from bot.config import Settings
from bot.dealer.planner import Planner
from bot.delivery.notes import Notes
from bot.delivery.tournament.notes import TournamentNotes
from bot.game.proof import read_proof, verify, write_proof
from bot.game.setup import Setup, rules_for
from bot.store.connect import open_database
from bot.store.copy import copy_database
from bot.store.migrate import Migration, packaged_migrations
from bot.strategy.coach import review
from bot.ui import public
from tests.dealer.hall import Hall
from tests.dealer.parlour import ANN, BOB, CY, DI, GUILD, NAMES, click, everywhere
from tests.dealer.virtual import run, virtual
from tests.dealer.wire import real_database
from tests.release.bank import (
    CARD_NIGHT,
    CHAMPION_ROLE,
    CHANNELS,
    CLUB,
    DELETING,
    ENTRANTS,
    FORMATS,
    GONE,
    LEAGUE,
    LEFT_AT,
    REFILLING,
    checksums,
    copy_of_bank,
    file_of,
    play_on,
    play_out,
    take_turn,
)
from tests.store.scratch import outsider

since_format_2 = pytest.mark.parametrize("number", FORMATS[1:])
since_format_3 = pytest.mark.parametrize("number", FORMATS[2:])


@pytest.fixture(params=FORMATS)
def number(request):
    return request.param


@pytest.fixture
def expected(number):
    return json.loads(file_of(number, ".json").read_text())


@pytest.fixture
def bank(tmp_path, number):
    return copy_of_bank(tmp_path, number)


@pytest.fixture
def parlour(bank):
    with real_database(bank) as real:
        yield Hall(real)


def played_on(location):
    with real_database(location) as real:
        parlour = Hall(real)
        assert parlour.problems() == []
        outcome = run(play_on(parlour))
        assert parlour.problems() == []
        assert real.fetch("SELECT id FROM tables WHERE status <> 'retired'") == []
    return outcome


def left_at(live):
    view = live.view()
    return view.hand.step if view.phase == "hand" else view.phase


def rows_of(path):
    with outsider(path) as db:
        names = db.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
        return {
            name: sorted(db.execute(f"SELECT * FROM {name}"), key=repr)
            for (name,) in names
            if name != "guts_migrations"
        }


def schema_of(path):
    """SQLite quotes the name of a table that has been renamed."""
    with outsider(path) as db:
        rows = db.execute("SELECT name, sql FROM sqlite_master WHERE sql IS NOT NULL")
        return {name: sql.replace('"', "") for name, sql in rows}


def test_a_released_migration_is_never_edited(expected):
    assert checksums().items() >= expected["migrations"].items()


def test_every_table_of_the_schema_has_rows_to_carry_forward(bank):
    assert [name for name, rows in rows_of(bank).items() if not rows] == []


@virtual
async def test_each_table_is_where_it_was_left(parlour):
    await parlour.dealer.load()
    tables = {name: parlour.dealer.in_channel(GUILD, CHANNELS[name]) for name in LEFT_AT}
    views = {name: live.view() for name, live in tables.items()}
    assert {name: left_at(live) for name, live in tables.items()} == LEFT_AT
    ann = tables["classic"].view(ANN).holding
    assert (ann.cards, ann.choice, views["classic"].hand.awaited) == (("As", "Ah"), "in", (CY,))
    assert Notes.model_validate_json(tables["classic"].messages).message_id == 1400000000000009999
    assert views["three-five-seven"].hand.size == 5
    notebook = tables["practice"].notebook
    assert [note.better.verb for note in notebook.records[DI].worst] == ["out"]
    assert review(notebook, DI, 0)


@pytest.mark.parametrize("number", FORMATS[:2])
@virtual
async def test_a_stored_table_is_shown_with_no_end_and_summed_up_with_no_highlights(parlour):
    for live in await parlour.dealer.load():
        if live.open:
            screen = public.scene(live.view(), 45, 0)
            assert "🏁" not in screen.text + screen.footer
        assert public.summary(live.view(), None).picture is None


def test_every_table_plays_on_to_the_same_chips(bank, expected):
    outcome = played_on(bank)
    assert outcome == expected["outcome"]
    # Aces take the 30 in antes, both losers match it, and closing shares their 60 among the three.
    assert outcome["classic"] == {"Ann": 40, "Bob": -20, "Cy": -20}
    assert sum(outcome["wallets"].values()) == 4 * 5_000 + 3 * 15_000 + 500


@virtual
async def test_history_and_proofs_are_read_even_of_a_table_that_spans_the_upgrade(parlour):
    replay = await parlour.archive.replay(GUILD, BOB, CHANNELS["retired"], 0)
    assert (replay.hand.number, replay.older, replay.names[BOB]) == (2, True, NAMES[BOB])
    assert [len(line.cards) for line in replay.hand.results[-1].lines] == [2, 2, 2]
    await play_on(parlour)
    phrases = {}
    for table_id, channel_id, _ in await parlour.archive.audited(GUILD):
        proof = read_proof(write_proof(await parlour.archive.proof(GUILD, table_id)))
        verify(proof)
        assert len(proof.deals) == 2
        assert (await parlour.archive.plan(GUILD, table_id)).audit
        phrases[channel_id] = [cut.phrase for cut in proof.cuts]
    assert phrases == {CHANNELS["retired"]: ["Bob’s cut ♠"], CHANNELS["audited"]: ["Cy was here"]}


@virtual
async def test_settings_saved_games_seasons_and_deletions_are_remembered(parlour):
    bank = parlour.bank
    plan = await Planner(bank, Settings()).plan(GUILD, Setup())
    assert (plan.rules.house, plan.rules.wild, plan.stakes.ante) == ("ghost", "2", 25)
    assert (await bank.policy(GUILD)).daily_chips == 750
    assert (await bank.preferences(GUILD, CY)).four_colour
    assert await bank.boards.current_season(GUILD) == 2
    assert [place.value for place in (await bank.boards.past_season(GUILD, 1)).podiums["hands"]] == [2, 2, 2]
    assert (await bank.enrol(GUILD, GONE, "Ed")).wallet == 0


@since_format_2
@virtual
async def test_usernames_languages_house_rules_and_extra_showdowns_are_remembered(parlour):
    bank = parlour.bank
    await parlour.dealer.load()
    classic = parlour.dealer.in_channel(GUILD, CHANNELS["classic"])
    assert [guest.username for guest in classic.view().guests] == ["", "bob_92", ""]
    assert (await bank.player(GUILD, BOB)).username == "bob_92"
    assert (await bank.server_language(GUILD), await bank.language_of(GUILD, CY)) == ("auto", "es-ES")
    notes = Notes.model_validate_json(classic.messages)
    assert (notes.opened_in, notes.clients) == ("es-ES", {CY: "es-ES"})
    assert parlour.dealer.in_channel(GUILD, CHANNELS["lobby"]).plan.house_rules == Setup(limit=250)
    stats = await bank.accounts.stats(DELETING, ANN)
    assert (stats.hands, stats.showdowns) == (1, 3)


@since_format_2
@virtual
async def test_jobs_that_were_cut_short_are_finished(parlour):
    bank, jobs = parlour.bank, parlour.store.jobs
    assert await jobs.unfinished() == [(REFILLING, "wallets")]
    assert await jobs.unfinished_deletions() == [(DELETING, GONE)]
    await bank.finish_jobs(everywhere)
    assert await jobs.unfinished() == await jobs.unfinished_deletions() == []
    assert await parlour.wallets(*NAMES, guild=REFILLING) == [5_000] * 4
    assert await bank.boards.current_season(REFILLING) == 2
    assert parlour.problems() == []


@since_format_3
@virtual
async def test_a_held_seat_a_pause_a_choice_and_an_end_time_are_honoured(parlour):
    await parlour.restart(down_for=3600, owns=lambda guild_id: guild_id == CLUB, tables_per_player=25)
    tables = {name: parlour.dealer.in_channel(CLUB, CHANNELS[name]) for name in CARD_NIGHT}
    assert {name: left_at(live) for name, live in tables.items()} == CARD_NIGHT
    legs, community, timed, paused, choosing, line = tables.values()
    assert [seat.points for seat in legs.view().seats] == [1, 0, 0]
    assert len(community.view().hand.community) == 1

    for player in CY, BOB:
        await parlour.join(line, player)
    assert (line.seats(BOB), [waiter.player for waiter in line.view().line]) == (True, [CY])
    await click(paused, ANN, "unpause")
    assert paused.view().hand.number == 2
    await click(choosing, choosing.view().chooser, "choose", rules=rules_for(Setup("three-card"), 250))
    assert choosing.view().hand.size == 3
    async with asyncio.timeout(600):
        while timed.open:
            await take_turn(timed)
            await asyncio.sleep(1)
    assert (timed.view().closing, timed.hands_dealt) == ("finished", 2)
    await parlour.stop()
    assert parlour.problems() == []


@since_format_3
@virtual
async def test_a_finished_tournament_keeps_its_places_and_its_champion(parlour):
    ((opener, _, name, _),) = await parlour.archive.tournaments(LEAGUE)
    placings = await parlour.store.tournaments.placings(LEAGUE, opener)
    assert (name, len(placings), sum(each.prize for each in placings)) == ("Opener", 8, 800)
    assert placings[0].points > placings[-1].points
    holders = await parlour.store.league.holders(LEAGUE)
    assert holders == await parlour.store.league.due(LEAGUE, CHAMPION_ROLE) != []
    assert str((await parlour.bank.policy(LEAGUE)).zone) == "Europe/London"


def hold_the_weekly_tournament(location):
    def owns(guild_id):
        return guild_id == LEAGUE

    async def hold(hall):
        await hall.restart(owns=owns)
        held = {live.state.terms.name: live for live in hall.tournaments.unfinished()}
        weekly, final = held["Weekly"], held["Final"]
        assert (weekly.state.phase, weekly.state.prize_pool) == ("sign-up", 150)
        assert TournamentNotes.model_validate_json(weekly.messages).message_id == 1400000000000008888
        (drawn,) = final.state.in_play
        table = hall.dealer.find(drawn.id)
        assert (final.state.round, left_at(table)) == (2, "together")
        assert TournamentNotes.model_validate_json(final.messages).threads[2] == table.channel_id

        await asyncio.wait_for(play_out(hall, final), 3600)
        await hall.restart(down_for=weekly.state.starts_at - hall.now(), owns=owns)
        await asyncio.wait_for(play_out(hall, hall.tournaments.get(LEAGUE, weekly.id)), 3600)
        (sequel,) = hall.tournaments.unfinished()
        assert sequel.state.starts_at == pytest.approx(weekly.state.starts_at + 7 * 24 * 3600, abs=1)
        assert len(await hall.store.tournaments.placings(LEAGUE, weekly.id)) == 3
        assert sum(await hall.wallets(*ENTRANTS, guild=LEAGUE)) == len(ENTRANTS) * 5_000
        await hall.stop()

    with real_database(location) as real:
        run(hold(hall := Hall(real)))
        assert hall.problems() == []


@since_format_3
def test_a_weekly_sign_up_starts_pays_out_its_fees_and_is_followed_by_the_next(bank):
    hold_the_weekly_tournament(bank)


@since_format_3
def test_a_weekly_sign_up_does_the_same_on_postgres(bank, postgres_location):
    asyncio.run(copy_database(bank, postgres_location))
    hold_the_weekly_tournament(postgres_location)


def rebuilding(table, schema):
    """Make the table anew and copy its rows across, as a change of column takes on SQLite."""
    indexes = [sql for sql in schema.values() if re.match(rf"CREATE (UNIQUE )?INDEX \w+ ON {table} ", sql)]
    return [
        schema[table].replace(f"CREATE TABLE {table}", "CREATE TABLE rebuilt", 1),
        f"INSERT INTO rebuilt SELECT * FROM {table}",
        f"DROP TABLE {table}",
        f"ALTER TABLE rebuilt RENAME TO {table}",
        *indexes,
    ]


@pytest.mark.parametrize("number", FORMATS[-1:])
def test_a_trial_migration_keeps_every_row_index_and_constraint(bank, expected, monkeypatch):
    async def upgrade():
        await (await open_database(bank)).close()

    asyncio.run(upgrade())
    rows, schema, released = rows_of(bank), schema_of(bank), packaged_migrations()
    steps = [
        step for table in ("hands", "tables", "accounts", "ledger") for step in rebuilding(table, schema)
    ]
    trial = Migration(len(released) + 1, "trial", ";\n".join(steps))
    monkeypatch.setattr("bot.store.connect.packaged_migrations", lambda: [*released, trial])
    asyncio.run(upgrade())

    assert (rows_of(bank), schema_of(bank)) == (rows, schema)
    with outsider(bank) as db:
        assert db.execute("SELECT name FROM guts_migrations ORDER BY version DESC").fetchone() == ("trial",)
        db.execute("PRAGMA foreign_keys = ON")
        for forbidden in (
            "UPDATE accounts SET balance = -1",
            "UPDATE ledger SET line = 0",
            "UPDATE ledger SET amount = 0",
            "UPDATE tables SET channel_id = 1",
            "UPDATE tables SET status = 'lost'",
            "UPDATE hands_played SET hand_id = -hand_id",
        ):
            with pytest.raises(sqlite3.IntegrityError):
                db.execute(forbidden)
    assert played_on(bank) == expected["outcome"]


def test_the_bank_goes_to_postgres_and_back_and_its_hands_finish_in_both(
    bank, postgres_location, tmp_path, expected
):
    back = str(tmp_path / "back.db")
    asyncio.run(copy_database(bank, postgres_location))
    asyncio.run(copy_database(postgres_location, back))
    assert (rows_of(back), schema_of(back)) == (rows_of(bank), schema_of(bank))
    assert played_on(back) == played_on(postgres_location) == expected["outcome"]

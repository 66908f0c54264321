import asyncio

import pytest

from bot.demo.controls import Controls
from bot.demo.wishes import seat_button
from bot.game.tournament.engine import Move


async def play_until(server, done):
    """Many times faster than the real clock."""
    async with asyncio.timeout(60):
        while not done():
            await server.self_play.play_round()
            await asyncio.sleep(0.01)
            await server.env.settle()
            server.env.tick(0.5)


async def start(server, **options):
    for person in server.world.people.values():
        person.plays_by_itself = True
    await server.ann.slash(server.channel, "guts start", **options)
    return server.bot.dealer.tables()[0]


# Between them, these have every step that awaits a player.
GAMES = [
    "in-turn",
    "drop",
    "five-card-draw",
    "pass-your-guts",
    "auction",
    "buddhas-folly",
    "blind-mans-bluff",
]


@pytest.mark.parametrize("game", GAMES)
async def test_they_join_deal_and_answer_every_step_in_time(server, game):
    live, began = await start(server, game=game, thread=True), server.env.now()
    await play_until(server, lambda: live.view().result)
    assert len(live.view().result.lines) == 3
    assert (server.env.now() - began).total_seconds() < live.view().stakes.timer
    assert {person.playing_in for person in server.world.people.values()} == {live.channel_id}


async def test_they_fill_a_table_and_leave_after_the_visitor(server):
    server.world.add_people(9)
    live, ann = await start(server), server.world.person(server.ann.id)
    ann.plays_by_itself = False
    await play_until(server, lambda: len(live.view().seats) == 10)
    controls = Controls(server.world, ann, server.channel)
    await controls.press(*controls.find([seat_button(live.id, "leave")])[1:])
    await play_until(server, lambda: not live.open)


async def test_they_enter_a_tournament_and_take_their_seats_in_its_thread(server):
    for person in server.world.people.values():
        person.plays_by_itself = True
    await server.ann.slash(server.channel, "tournament create")
    (live,) = server.bot.tournaments.unfinished()
    await play_until(server, lambda: len(live.state.entrants) == 3)
    await live.move(Move("start"))
    await play_until(server, lambda: (table := live.table_of(server.ann.id)) and table.view().result)
    assert not any(line.timed_out for line in live.table_of(server.ann.id).view().result.lines)

"""The page's server, through a plain client."""

import aiohttp
import pytest
from yarl import URL

from bot.cli.demo import welcome
from bot.demo.site import MOST_PAGES, MOST_REQUEST_BYTES, UNTOUCHED_SECONDS
from bot.demo.world import MOST_PEOPLE


@pytest.fixture
async def client(server):
    async with aiohttp.ClientSession(URL(server.page.url).origin()) as client:
        yield client


def secret(server):
    return {"secret": URL(server.page.url).fragment}


async def ask(socket, **request):
    await socket.send_json([7, request])
    while "news" in (answer := await socket.receive_json()):
        pass
    assert answer.pop("number") == 7
    return answer


async def test_only_its_own_page_with_the_secret_is_let_in(server, client):
    await welcome(server)
    picture = URL(server.ann.user.dm_channel.last_message.attachments[0].url).path

    async def status(path, params, **headers):
        async with client.get(path, params=params, headers=headers) as response:
            return response.status

    assert await status(picture, secret(server)) == 200
    for path in (picture, "/socket"):
        assert [await status(path, given) for given in ({}, {"secret": "é"}, {"secret": "x"})] == [403] * 3
        assert await status(path, secret(server), Origin="http://elsewhere.test") == 403
        assert await status(path, secret(server), Host="elsewhere.test") == 403
    assert await status("/..%2Fsite.py", {}) == await status("/attachments/1", secret(server)) == 404
    async with client.get("/") as page:
        assert page.headers["Content-Security-Policy"].startswith("default-src 'none'; script-src 'self';")


async def test_bad_requests_are_refused_by_cause_and_the_page_goes_on(server, client):
    ann = {"person": server.ann.id, "place": server.channel.id}
    bobs_dms = {**ann, "place": server.bob.user.dm_channel.id}
    socket = await client.ws_connect("/socket", params=secret(server))
    for request, cause in [
        ({"do": "say", **ann, "text": "x" * 2001}, "at most 2000 characters"),
        ({"do": "say", **ann, "person": 1, "text": "hi"}, "no such person"),
        ({"do": "watch", "panes": [bobs_dms]}, "no such channel"),
        ({"do": "press", **ann, "message": 1, "custom_id": "x"}, "nothing was sent"),
        ({"do": "submit", **ann, "values": {}}, "form has closed"),
        ({"do": "add", "count": MOST_PEOPLE - 2}, f"holds {MOST_PEOPLE} people"),
        ({"do": "change", "people": [server.ann.id], "locale": "tlh"}, "does not speak"),
        ({"do": "dance"}, "dance"),
    ]:
        assert cause in (await ask(socket, **request))["error"]
    assert await ask(socket, do="add", count=MOST_PEOPLE - 3) == {}
    assert len(server.world.people) == MOST_PEOPLE

    others = [await client.ws_connect("/socket", params=secret(server)) for _ in range(MOST_PAGES)]
    assert "Close one" in (await others[-1].receive()).extra
    await socket.send_str("x" * (MOST_REQUEST_BYTES + 1))
    async for _ in socket:
        pass
    assert socket.close_code == aiohttp.WSCloseCode.MESSAGE_TOO_BIG


async def test_a_forgotten_page_counts_as_closed_until_it_is_used(server, client):
    assert not server.page.is_watched()
    socket = await client.ws_connect("/socket", params=secret(server))
    await socket.receive_json()
    assert server.page.is_watched()
    server.env.tick(UNTOUCHED_SECONDS)
    assert not server.page.is_watched()
    await ask(socket, do="watch", panes=[])
    assert server.page.is_watched()


async def test_a_button_that_has_just_been_edited_away_still_reaches_the_bot(server, client):
    await welcome(server)
    live = server.bot.dealer.tables()[0]
    lobby = server.channel.history()[0]
    socket = await client.ws_connect("/socket", params=secret(server))
    press = {"person": server.bob.id, "place": server.channel.id, "message": lobby.id}
    assert await ask(socket, do="press", **press, custom_id=f"table:{live.id}:1:leave:") == {"form": None}
    assert "leave" not in live.view(server.bob.id).verbs

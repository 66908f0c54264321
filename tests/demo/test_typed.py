import pytest

from bot.demo.typed import Commands
from bot.demo.world import Mistake, until_answered
from tests.flows.den import said


@pytest.fixture
async def commands(server):
    return Commands(server.world, await server.bot.tree.fetch_commands())


async def test_a_line_is_read_as_typed_or_refused_by_cause(server, commands):
    async def run(text, member=server.ann):
        result = await commands.run(server.world.person(member.id), server.channel, text)
        await until_answered(lambda: result.acknowledged and not result.deferred)
        return said(result)

    assert "Three-Card Guts" in await run("/Guts  rules three-card")
    await run("/chips balance", server.bob)
    assert "Bob" in await run("/guts-admin grant amount: 25 reason:for this: a test player:bob")
    assert "5,025" in await run("/chips balance", server.bob)
    for text, cause in [
        ("/guts", "no command /guts"),
        ("/guts start antes:5", "no option called antes"),
        ("/guts start ante:5 ante:6", "ante is there twice"),
        ("/guts start thread:perhaps", "one of True, False"),
        ("/guts help me", "no option for “me”"),
        ("/chips give player:@Nobody amount:1", "one of @Ann, @Bob, @Cy"),
        ("/chips give player:@Bob", "needs amount"),
    ]:
        with pytest.raises(Mistake, match=cause):
            await run(text)
    with pytest.raises(Mistake, match="Bob cannot use /guts-admin settings"):
        await run("/guts-admin settings", server.bob)


async def test_commands_options_and_values_are_completed(server, commands):
    async def lines(text, member=server.ann):
        found = await commands.complete(server.world.person(member.id), server.channel, text)
        return [completion.line for completion in found]

    assert "/guts-admin settings " in await lines("/sett")
    assert await lines("/sett", server.bob) == ["/account settings "]
    assert await lines("/chips give ") == ["/chips give player:", "/chips give amount:"]
    assert await lines("/chips give player:c") == ["/chips give player:@Cy "]
    assert await lines("/chips give player:@Cy ") == ["/chips give player:@Cy amount:"]
    assert await lines("/guts start ante:5 game:blind man") == ["/guts start ante:5 game:blind-mans-bluff "]
    assert (await lines("/guts start game:drop thr"))[0] == "/guts start game:drop thread:"

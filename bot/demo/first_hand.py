"""The table that the demo opens at."""

from bot.dealer.dealer import Dealer
from bot.demo.controls import Controls
from bot.demo.wishes import seat_button
from bot.demo.world import World

SLOWEST_SECONDS = 30


async def deal_first_hand(world: World, dealer: Dealer) -> None:
    """The first person hosts and is the visitor's to play. The others play by themselves."""
    channel, (host, *others) = world.channels[0], world.people.values()
    usual, world.env.settle_timeout = world.env.settle_timeout, SLOWEST_SECONDS
    try:
        await host.member.slash(channel, "guts start")
        live = dealer.in_channel(world.guild.id, channel.id)
        assert live
        for person, action in [*((other, "join") for other in others), (host, "deal")]:
            person.plays_by_itself = person is not host
            _, lobby, custom_id = Controls(world, person, channel).find([seat_button(live.id, action)])
            await person.member.click(world.env.message(channel.id, lobby), custom_id=custom_id)
    finally:
        world.env.settle_timeout = usual

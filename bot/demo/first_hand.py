"""The table that the demo opens at."""

from bot.dealer.dealer import Dealer
from bot.demo.controls import Controls
from bot.demo.wishes import seat_button
from bot.demo.world import Person, World

SLOWEST_SECONDS = 30


async def deal_first_hand(world: World, dealer: Dealer) -> None:
    """The first person hosts and is the visitor's to play. The others play by themselves."""
    env, channel, (host, *others) = world.env, world.channels[0], world.people.values()

    async def press(person: Person, action: str) -> None:
        live = dealer.in_channel(world.guild.id, channel.id)
        assert live
        _, lobby, custom_id = Controls(world, person, channel).find([seat_button(live.id, action)])
        await person.member.click(env.message(channel.id, lobby), custom_id=custom_id)

    usual, env.settle_timeout = env.settle_timeout, SLOWEST_SECONDS
    try:
        with env.timers_by_the_clock_alone():
            await host.member.slash(channel, "guts start")
            for person in others:
                await press(person, "join")
                person.plays_by_itself = True
            await press(host, "deal")
    finally:
        env.settle_timeout = usual

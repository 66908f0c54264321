"""The commands that the page offers as buttons."""

from bot.dealer.dealer import Dealer
from bot.demo.world import Person, World

_WITH_NO_TABLE = [
    "/guts start",
    "/guts start game:drop",
    "/guts practice coach:True",
    "/guts help",
    "/tournament create rounds:2 hands:3 seats:4",
]
_AT_A_TABLE = ["/guts start thread:True", "/guts help", "/guts start game:drop thread:True", "/leaderboard"]
_IN_A_THREAD = ["/guts rules", "/guts history", "/guts stop"]


def suggestions(world: World, dealer: Dealer, person: Person, place_id: int) -> list[str]:
    place = world.place(person, place_id)
    if place.guild is None:
        return []
    if dealer.in_channel(world.guild.id, place_id) is None:
        return _WITH_NO_TABLE
    return _IN_A_THREAD if place.is_thread else _AT_A_TABLE

"""The simulated server's people, roles and places."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

import discord
import simcord

from bot.demo.internals import Actor, LiveEnv

NAMES = (  # noqa: SIM905
    "Ann Bob Cy Dee Eli Fay Gus Hana Ivo Jo Kit Lena Max Nia Omar Pia Quin Rosa Sam Tess "
    "Uma Vic Wes Xena Yuri Zoe Abe Bea Cleo Dev Edie Finn Gia Hugo Iris Jude Kai Lou Mina Ned"
).split()
MOST_PEOPLE = len(NAMES)
MOST_MESSAGES = 60  # that a person sees of a channel
ANSWER_SECONDS = 10


class Mistake(Exception):
    """Something that the visitor asked for and cannot have. The page shows the message."""


@dataclass(eq=False)
class Person:
    member: simcord.MemberActor
    roles: list[simcord.RoleHandle]
    plays_by_itself: bool = False
    playing_in: int | None = None  # the channel of its last move

    def actor(self, place: simcord.ChannelHandle) -> Actor:
        return self.member if place.guild else self.member.user


class World:
    def __init__(self, env: LiveEnv) -> None:
        self.env = env
        self.guild = env.add_bot_to_guild("Card night")
        lounge = self.guild.create_text_channel("lounge")  # first, so that the bot's greeting goes there
        self.channels = [self.guild.create_text_channel("cards"), lounge]
        self._admins = self.guild.create_role("Admins", permissions=discord.Permissions(administrator=True))
        self._players = self.guild.create_role("Players", mentionable=True)
        self.guild.create_role("Champion")
        self.people: dict[int, Person] = {}
        self.locales: dict[int, str] = {}
        env.use_locales(self.locales)

    def add_people(self, count: int, *, plays_by_itself: bool = False) -> list[Person]:
        """The first of all is an admin."""
        if len(self.people) + count > MOST_PEOPLE:
            raise Mistake(f"The demo holds {MOST_PEOPLE} people, and has {len(self.people)}.")
        for name in NAMES[len(self.people) :][:count]:
            roles = [self._players] if self.people else [self._players, self._admins]
            member = self.guild.add_member(self.env.create_user(name), roles=roles)
            self.people[member.id] = Person(member, roles, plays_by_itself)
        return list(self.people.values())[-count:]

    def person(self, person_id: int) -> Person:
        if person_id not in self.people:
            raise Mistake("There is no such person.")
        return self.people[person_id]

    def places(self) -> list[simcord.ChannelHandle]:
        """Each channel, followed by its threads."""
        return [place for channel in self.channels for place in (channel, *channel.threads)]

    def place(self, person: Person, place_id: int) -> simcord.ChannelHandle:
        for place in (*self.places(), person.member.user.dm_channel):
            if place.id == place_id:
                return place
        raise Mistake("There is no such channel.")

    def mentionable(self, key: str) -> simcord.MemberActor | simcord.RoleHandle | simcord.ChannelHandle:
        """By id, which a menu of people, roles or channels sends."""
        members = (person.member for person in self.people.values())
        for handles in (members, self.guild.roles.values(), self.places()):
            for handle in handles:
                if str(handle.id) == key:
                    return handle
        raise Mistake("That is not a person, role or channel here.")


async def until_answered(answered: Callable[[], object]) -> None:
    with suppress(TimeoutError):
        async with asyncio.timeout(ANSWER_SECONDS):
            while not answered():  # noqa: ASYNC110
                await asyncio.sleep(0.01)
            return
    raise Mistake("The bot did not answer.")

"""Reading and completing a slash command that is typed as one line: `/guts start game:drop ante:20`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Self

import discord
import simcord
from discord import AppCommandOptionType as Kind
from discord.app_commands import AppCommand, AppCommandGroup, Argument

from bot.demo.world import Mistake, Person, World, until_answered

_SIGNS = {Kind.user: "@", Kind.role: "@", Kind.mentionable: "@", Kind.channel: "#"}
Command = AppCommand | AppCommandGroup


@dataclass(frozen=True)
class Completion:
    label: str
    detail: str
    line: str  # the whole line, once this is picked


@dataclass(frozen=True)
class Line:
    name: str
    options: dict[str, Argument]
    values: dict[str, str]  # in the order typed

    @classmethod
    def read(cls, text: str, commands: dict[str, Command]) -> Self | None:
        for name, command in commands.items():
            if found := re.match(r"/{}(\s|$)".format(r"\s+".join(name.split())), text, re.IGNORECASE):
                options = {option.name: option for option in command.options if isinstance(option, Argument)}
                return cls(name, options, _values(text[found.end() :], options))
        return None


def _values(text: str, options: dict[str, Argument]) -> dict[str, str]:
    """A value runs up to the next option's name. Any text before the first name is under ""."""
    first, *rest = re.split(r"(?:^|(?<=\s))([A-Za-z][\w-]*):(?!//)", text)
    values, last = {"": first}, ""
    for name, value in zip(rest[::2], rest[1::2], strict=True):
        if name.lower() in options:
            last = name.lower()
            if last in values:
                raise Mistake(f"{last} is there twice.")
            values[last] = value
        elif last and options[last].type is Kind.string and not options[last].choices:
            values[last] += f"{name}:{value}"
        else:
            raise Mistake(f"There is no option called {name}.")
    return values


def _leaves(command: Command) -> Iterator[tuple[str, Command]]:
    groups = [option for option in command.options if isinstance(option, AppCommandGroup)]
    if not groups:
        yield command.name, command
    for group in groups:
        for name, leaf in _leaves(group):
            yield f"{command.name} {name}", leaf


class Commands:
    def __init__(self, world: World, registered: list[AppCommand]) -> None:
        self._world = world
        self._all = dict(leaf for command in registered for leaf in _leaves(command))

    def _usable(self, person: Person, place: simcord.ChannelHandle) -> dict[str, Command]:
        member = person.member
        names = member.available_commands(place) if place.guild else member.user.available_commands()
        return {name: command for name, command in self._all.items() if name in names}

    async def run(self, person: Person, place: simcord.ChannelHandle, text: str) -> simcord.InteractionResult:
        line = Line.read(text, self._all)
        if line is None:
            raise Mistake(f"There is no command {text}. Type / to see them all.")
        if line.name not in self._usable(person, place):
            raise Mistake(f"{person.member.name} cannot use /{line.name} here.")
        values = {name: value.strip() for name, value in line.values.items() if value.strip()}
        if unnamed := values.pop("", None):
            free = [name for name in line.options if name not in values]
            if not free:
                raise Mistake(f"/{line.name} has no option for “{unnamed}”.")
            values[free[0]] = unnamed
        for name, option in line.options.items():
            if option.required and name not in values:
                raise Mistake(f"/{line.name} needs {name}, typed as {name}:…")
        options = {name: self._value(line.options[name], value) for name, value in values.items()}
        if place.guild:
            return await self._world.env.at_once(person.member.slash(place, line.name, **options))
        result: simcord.InteractionResult = await self._world.env.at_once(
            person.member.user.slash(line.name, **options)
        )
        return result

    def _listed(self, option: Argument) -> dict[str, Any]:
        """The values of an option that has a fixed few, by what is typed for each."""
        people = {f"@{person.member.name}": person.member for person in self._world.people.values()}
        roles = {f"@{name.lstrip('@')}": role for name, role in self._world.guild.roles.items()}
        lists: dict[Kind, dict[str, Any]] = {
            Kind.boolean: {"True": True, "False": False},
            Kind.user: people,
            Kind.role: roles,
            Kind.mentionable: people | roles,
            Kind.channel: {f"#{place.name}": place for place in self._world.places()},
        }
        return lists.get(option.type, {str(choice.value): choice.value for choice in option.choices})

    def _value(self, option: Argument, text: str) -> Any:
        if listed := self._listed(option):
            known = {choice.name: choice.value for choice in option.choices} | listed
            for name, value in known.items():
                if name.casefold() in (text.casefold(), _SIGNS.get(option.type, "") + text.casefold()):
                    return value
            raise Mistake(f"{option.name} must be one of {', '.join(listed)}.")
        try:
            return {Kind.integer: int, Kind.number: float}.get(option.type, str)(text)
        except ValueError:
            wanted = "a whole number" if option.type is Kind.integer else "a number"
            raise Mistake(f"{option.name} must be {wanted}.") from None

    async def complete(self, person: Person, place: simcord.ChannelHandle, text: str) -> list[Completion]:
        usable = self._usable(person, place)
        locale = discord.Locale(self._world.locales.get(person.member.id, "en-US"))
        line = Line.read(text, usable)
        if line is None or not re.search(r"[\s:]", text.removeprefix(f"/{line.name}")):
            words = text[1:].lower().split()
            return [
                Completion(f"/{name}", _described(command, locale), f"/{name} ")
                for name, command in usable.items()
                if all(word in name for word in words)
            ]
        last, value = list(line.values.items())[-1]
        begun = re.split(r"\s", text)[-1]  # which may start an option's name, or go on with a value
        completions = [
            Completion(f"{name}:", _described(option, locale), f"{text.removesuffix(begun)}{name}:")
            for name, option in line.options.items()
            if name not in line.values and name.startswith(begun.lower())
        ]
        if last and begun:
            for label, choice in await self._choices(person, place, line, last):
                completions.append(Completion(label, "", f"{text.removesuffix(value)}{choice} "))
        return completions

    async def _choices(
        self, person: Person, place: simcord.ChannelHandle, line: Line, name: str
    ) -> list[tuple[str, str]]:
        option, typed = line.options[name], line.values[name].strip()
        if not (option.autocomplete and place.guild):
            labels = {str(choice.value): choice.name for choice in option.choices}
            offers = [(labels.get(value, value), value) for value in self._listed(option)]
            return [offer for offer in offers if typed.casefold() in " ".join(offer).casefold()]
        others = {key: value.strip() for key, value in line.values.items() if key not in ("", name)}
        filled = {key: self._value(line.options[key], value) for key, value in others.items() if value}
        env = self._world.env
        before = len(env.http_requests)
        await env.at_once(person.member.autocomplete(place, line.name, name, typed, **filled))

        def answers() -> list[Any]:
            kind = discord.InteractionResponseType.autocomplete_result.value
            bodies = (request.json for request in env.http_requests[before:])
            return [body["data"] for body in bodies if isinstance(body, dict) and body.get("type") == kind]

        await until_answered(answers)
        return [(choice["name"], str(choice["value"])) for choice in answers()[-1]["choices"]]


def _described(thing: Command | Argument, locale: discord.Locale) -> str:
    return thing.description_localizations.get(locale, thing.description)

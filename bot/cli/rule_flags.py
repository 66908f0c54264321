"""Turns the declared house rules into flags, as `cogs.options` does for Discord."""

import inspect
from collections.abc import Callable
from functools import wraps
from typing import Annotated, Any

import typer

from bot.game.games import HOUSE_RULES, squash
from bot.game.options import Option
from bot.game.setup import OPTIONS

_PANEL = "House rules, as in docs/games.md"


def with_rule_flags(command: Callable[..., None]) -> Callable[..., None]:
    """Offer a flag in place of `**rules` for each house rule that the command has no argument for."""
    *own, config, _ = inspect.signature(command).parameters.values()
    names = [name for name in OPTIONS if name in HOUSE_RULES - {one.name for one in own}]
    first = [_flag(name, OPTIONS[name]) for name in names if not OPTIONS[name].further]
    further = [_flag(name, OPTIONS[name]) for name in names if OPTIONS[name].further]
    signature = inspect.Signature([*own, *first, config, *further])  # `config` was released in that place

    @wraps(command)
    def gather(*args: Any, **kwargs: Any) -> None:
        given = signature.bind(*args, **kwargs).arguments
        command(**given | {name: _kept(OPTIONS[name], given.get(name)) for name in names})

    del gather.__wrapped__  # which takes other arguments
    vars(gather)["__signature__"] = signature
    gather.__annotations__ = {name: one.annotation for name, one in signature.parameters.items()}
    return gather


def _flag(name: str, option: Option) -> inspect.Parameter:
    about = str(option.about)
    if option.choices:
        about += f": {', '.join(option.choices)}"
    annotation = Annotated[option.kind, typer.Option(help=f"{about}.", rich_help_panel=_PANEL)]  # type: ignore[name-defined]
    return inspect.Parameter(
        name, inspect.Parameter.POSITIONAL_OR_KEYWORD, default=None, annotation=annotation
    )


def _kept(option: Option, value: object) -> object:
    """In either case, and also as it is kept, such as "t" for a wild 10."""
    spellings = {squash(word): kept for typed, kept in option.choices.items() for word in (typed, kept)}
    return spellings.get(squash(value), value) if isinstance(value, str) else value

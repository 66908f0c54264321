"""Lays the sources over one another, and says where any fault was written."""

import os
from collections import ChainMap
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from pydantic import ValidationError, model_validator
from pydantic_settings import PydanticBaseSettingsSource

from bot.config import files, keys, sources
from bot.config.database import refuse_odd_new_bank, resolve_database
from bot.config.errors import BadValue, SettingsError
from bot.config.layers import FileLayer, VariableLayer, nested
from bot.config.model import Clash, Settings
from bot.config.sources import Entry
from bot.config.values import tidy

NO_TOKEN = """\
No Discord token is set. To get one:
  1. Open https://discord.com/developers/applications and press New Application.
  2. Open Bot, press Reset Token, and copy the token.
  3. Put GUTS_TOKEN=the-token in a file called .env in this folder, or set that variable."""


def load_settings(config: Path | None = None) -> Settings:
    """Later sources win: defaults, config.toml, .env, the environment. Raises `SettingsError`."""
    env_file = files.env_file()
    saved = sources.env_file_variables(env_file) if env_file else {}
    environment = sources.environment_variables(os.environ)
    named = Entry(config, "--config") if config else (saved | environment).get(keys.CONFIG_VARIABLE)
    path = _config_file(named)
    file = FileLayer(sources.from_toml(path) if path else {})
    return _load(
        (VariableLayer(environment), VariableLayer(saved), file), path.parent if path else Path.cwd()
    )


def require_token(settings: Settings) -> str:
    if settings.token is None:
        raise SettingsError(f"{missing_token()}\nTo try the bot with no token, run `guts demo`.")
    return settings.token.get_secret_value()


def missing_token() -> str:
    """What to do about it. A variable of another name is not used, since it may be another bot's."""
    if place := sources.misnamed_token(files.env_file(), os.environ):
        return f"No Discord token is set. If {place} is this bot's token, rename it to GUTS_TOKEN."
    return NO_TOKEN


def _config_file(named: Entry | None) -> Path | None:
    if named is None:
        return files.find(Path.cwd() / "config.toml")
    path = files.expand_home(Path(str(named.value))).absolute()
    if found := files.find(path):
        return found
    raise SettingsError(
        f"{named.where}: there is no {path}. Mend the path, or copy config.example.toml there."
    )


def _load(layers: tuple[VariableLayer | FileLayer, ...], folder: Path) -> Settings:
    """The first layer to have a setting gives it. Paths are relative to `folder`."""
    entries = ChainMap(*(layer.entries for layer in layers))  # to say where a fault was written

    class Layered(Settings):
        @classmethod
        def settings_customise_sources(cls, *_: Any, **__: Any) -> tuple[PydanticBaseSettingsSource, ...]:
            return layers

        @model_validator(mode="before")
        @classmethod
        def _as_meant(cls, merged: dict[str, Any]) -> dict[str, Any]:
            """After the merge, so that a fault in a value that is overridden stops nothing."""
            typed = {"database": keys.fields()["database"].default} | dict(sources.flatten(merged))
            return nested({key: _meant(key, value, folder, entries) for key, value in typed.items()})

    try:
        return Settings(**dict(Layered()))
    except ValidationError as error:
        raise SettingsError(_explain(error, entries)) from None


def _meant(key: str, value: object, folder: Path, entries: Mapping[str, Entry]) -> object:
    try:
        value = tidy(key, value)
        if key == "database" and isinstance(value, str):
            value = resolve_database(value, folder)
            refuse_odd_new_bank(value)
        if key == "catalogues" and isinstance(value, str):
            value = str(folder / files.expand_home(Path(value)))
    except BadValue as fault:
        raise SettingsError(f"{_where(key, entries)}: {fault}") from None
    return value


def _explain(error: ValidationError, entries: Mapping[str, Entry]) -> str:
    lines = []
    for fault in error.errors():
        clash = fault.get("ctx", {}).get("error")
        if isinstance(clash, Clash):
            lines.append(f"{' and '.join(_where(key, entries) for key in clash.keys)}: {clash}")
        else:
            key = ".".join(map(str, fault["loc"][:2]))
            lines.append(f"{_where(key, entries)}: it must be {keys.allowed(key)}.")
    return "\n".join(dict.fromkeys(lines))


def _where(key: str, entries: Mapping[str, Entry]) -> str:
    return entries[key].where if key in entries else f"the default {key}"

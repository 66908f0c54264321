"""Each setting's variables, and values at the edges of what it accepts."""

import json
import os
from functools import reduce
from typing import get_args
from unittest.mock import patch

from pydantic import SecretStr

from bot.config import SettingsError, keys, load_settings

# For the settings that have neither bounds nor choices.
_SAMPLES = {
    "token": ["not.a.token"],
    "database": ["postgresql://guts@127.0.0.1/guts"],
    "catalogues": ["/srv/catalogues"],
    "shards.ids": [[0], [1, 4095]],
    "health.host": ["::1"],
}
# Beside these, no value clashes with another setting.
_ROOMY = {
    "table.ante": 1,
    "table.buy_in_antes": 5,
    "table.limit_antes": 0,
    "bank.starting_chips": 1_000_000_000,
    "shards.count": 4096,
}


def describe():
    return {
        key: {
            "variables": [
                keys.variable(key),
                *(name for name, meant in keys.ALIASES.items() if meant == key),
            ],
            "accepts": _SAMPLES.get(key) or _edges(field),
        }
        for key, field in keys.fields().items()
    }


def _edges(field):
    if not field.metadata:
        return list(get_args(field.annotation))
    low, high = field.metadata
    return [low.ge, high.le, *([low.ge + 0.5] if field.annotation is float else [])]


def breaks(released, folder):
    """Loads every value from a file and from each variable. `folder` is the empty working folder."""
    return [
        f"{key}: {variable or 'the file'} no longer sets it to {value}"
        for key, facts in released.items()
        for value in facts["accepts"]
        for variable in (None, *facts["variables"])
        if _loaded(key, value, variable, folder / "released.toml") != value
    ]


def _loaded(key, value, variable, file):
    written = {other: roomy for other, roomy in _ROOMY.items() if other != key}
    environment = {"GUTS_CONFIG": str(file)}
    if variable:
        environment[variable] = str(value)
    else:
        written[key] = value
    file.write_text("".join(f"{name} = {json.dumps(each)}\n" for name, each in written.items()))
    try:
        with patch.dict(os.environ, environment):
            found = reduce(getattr, key.split("."), load_settings())
    except (SettingsError, AttributeError):
        return None
    if isinstance(found, SecretStr):
        return found.get_secret_value()
    return list(found) if isinstance(found, tuple) else found

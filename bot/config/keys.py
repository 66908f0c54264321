"""The settings' names, as keys such as `table.ante` and as variables such as `GUTS_TABLE__ANTE`."""

from difflib import get_close_matches

from pydantic.fields import FieldInfo

from bot.config.model import Section, Settings

CONFIG_VARIABLE = "GUTS_CONFIG"
# What hosts and other bots call the same things. Within one source, the GUTS_ name wins.
ALIASES = {"DISCORD_TOKEN": "token", "DATABASE_URL": "database"}


def fields() -> dict[str, FieldInfo]:
    found: dict[str, FieldInfo] = {}
    for name, field in Settings.model_fields.items():
        if isinstance(field.default, Section):
            found |= {f"{name}.{key}": inner for key, inner in type(field.default).model_fields.items()}
        else:
            found[name] = field
    return found


def variable(key: str) -> str:
    return "GUTS_" + key.upper().replace(".", "__")


def nearest(name: str) -> str | None:
    """The key that a misspelt or misplaced key or variable was most likely meant to be."""
    name = name.lower().removeprefix("guts_").replace("__", ".")
    spellings = {key: key for key in fields()}
    spellings |= {key.rpartition(".")[2]: key for key in fields()}
    spellings |= {alias.lower(): key for alias, key in ALIASES.items()}
    last = name.rpartition(".")[2]
    if last in spellings:
        return spellings[last]
    close = get_close_matches(name, spellings, 1, 0.7) or get_close_matches(last, spellings, 1, 0.7)
    return spellings[close[0]] if close else None


def allowed(key: str) -> str:
    """What a key takes, to finish the sentence "It must be …"."""
    field = fields()[key]
    if field.description:
        return field.description
    low, high = field.metadata
    return f"a {'' if field.annotation is float else 'whole '}number from {low.ge:,} to {high.le:,}"

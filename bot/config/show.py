"""Settings as they may be shown: never the token, never the database's password."""

from operator import attrgetter

from bot.config import keys
from bot.config.database import MASK, mask_database, passwords
from bot.config.model import Settings
from bot.config.sources import BARE_TOKEN

_UNSET = {
    "token": "not set",
    "catalogues": "not set",
    "shards.count": "automatic",
    "shards.ids": "all",
    "health.port": "off",
}


def describe(settings: Settings) -> dict[str, str]:
    """Every key with the value in force, safe to print."""
    shown = {}
    for key in keys.fields():
        match attrgetter(key)(settings):
            case None:
                shown[key] = _UNSET[key]
            case _ if key == "token":
                shown[key] = MASK
            case tuple(ids):
                shown[key] = ",".join(map(str, ids))
            case float(number):
                shown[key] = f"{number:g}"
            case value:
                shown[key] = BARE_TOKEN.sub(MASK, mask_database(str(value)))
    return shown


def secrets_in(settings: Settings) -> set[str]:
    token = {settings.token.get_secret_value()} if settings.token else set()
    return token | passwords(settings.database)

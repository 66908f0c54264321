"""Settings: what they are, and how they are read."""

from bot.config.database import heroku_refusal, is_postgres, mask_database, resolve_database
from bot.config.errors import SettingsError
from bot.config.load import load_settings, require_token
from bot.config.model import Settings
from bot.config.show import describe

__all__ = [
    "Settings",
    "SettingsError",
    "describe",
    "heroku_refusal",
    "is_postgres",
    "load_settings",
    "mask_database",
    "require_token",
    "resolve_database",
]

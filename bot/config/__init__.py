"""Settings: what they are, and how they are read."""

from bot.config.errors import SettingsError
from bot.config.model import Settings

__all__ = ["Settings", "SettingsError"]

"""The one error that settings raise."""


class SettingsError(Exception):
    """A finished message for whoever hosts the bot: where the fault is and how to mend it."""

"""What can be wrong with settings."""


class SettingsError(Exception):
    """A finished message for whoever hosts the bot: where the fault is and how to mend it."""


class BadValue(SettingsError):
    """The fault in one value and its mend. The caller knows where the value came from, and adds that."""

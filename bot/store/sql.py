from collections.abc import Sized


def marks(values: Sized) -> str:
    """The `?, ?, ?` of an IN list."""
    return ", ".join("?" * len(values))

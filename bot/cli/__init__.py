"""The `guts` command, and what a running process needs around the bot."""

from bot.cli.stopping import Stop


def main(argv: list[str] | None = None) -> int:
    """Run one command, and return its exit status."""
    with Stop() as stop:
        # Only now, so that a signal during the imports is already caught.
        from bot.cli.app import dispatch

        return dispatch(argv, stop)

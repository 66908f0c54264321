"""The commands and their options. Each imports its work only when it is called, to keep the bot small."""

import sys
import traceback
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.logs import scrub
from bot.cli.stopping import Stop, Stopped
from bot.config import Settings, SettingsError, load_settings
from bot.game.errors import Refusal
from bot.store.errors import StoreError, Unavailable

app = typer.Typer(
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
Config = Annotated[
    Path | None, typer.Option("--config", metavar="FILE", help="The settings file, if not config.toml.")
]


@dataclass
class Call:
    """What the command line has learnt so far."""

    stop: Stop
    config: Path | None = None
    settings: Settings | None = None


def dispatch(argv: list[str] | None, stop: Stop) -> int:
    """The exit status is 2 for what running it again cannot mend, and 1 for any other failure."""
    call = Call(stop)
    try:
        app(argv, prog_name="guts", obj=call)
    except SystemExit as end:
        return int(end.code or 0)
    except Stopped:
        status, message = 130, "Stopped."
    except Unavailable as error:
        status, message = 1, str(error)
    except (SettingsError, StoreError, Refusal) as error:
        status, message = 2, str(error)
    except Exception:
        status, message = 1, traceback.format_exc()
    else:
        return 0
    print(scrub(message, call.settings or Settings()), file=sys.stderr)
    return status


def _settings(context: typer.Context, config: Path | None) -> Settings:
    call: Call = context.obj
    call.settings = load_settings(config or call.config)
    return call.settings


@app.callback(invoke_without_command=True)
def guts(
    context: typer.Context,
    config: Config = None,
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    """Guts Dealer, a Discord bot that deals the poker game Guts. With no command, it runs the bot."""
    context.obj.config = config
    if version:
        from importlib import metadata

        print(f"Guts Dealer {metadata.version('guts-dealer')}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        run(context)


@app.command()
def run(context: typer.Context, config: Config = None) -> None:
    """Run the bot, and log its invite link."""
    from bot.cli.run import run

    raise typer.Exit(run(_settings(context, config), context.obj.stop))


@app.command()
def audit(context: typer.Context, config: Config = None) -> None:
    """Recompute every balance and standing from the ledger."""
    from bot.cli.bank import audit

    location = _settings(context, config).database
    raise typer.Exit(context.obj.stop.run(lambda: audit(location)))


@app.command()
def demo(
    context: typer.Context,
    browser: Annotated[bool, typer.Option(help="Open the page in the browser.")] = True,
    config: Config = None,
) -> None:
    """Play against the same bot on a simulated server, with no token."""
    from bot.cli.demo import demo

    try:
        settings = _settings(context, config)
    except SettingsError as error:  # A bad token must not keep anybody from the demo.
        print(f"{error}\nThe demo goes on with the default settings.", file=sys.stderr)
        settings = Settings()
    raise typer.Exit(demo(settings, context.obj.stop, browser=browser))

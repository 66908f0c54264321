"""The commands and their options. Each imports its work only when it is called, to keep the bot small."""

import io
import sys
import traceback
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

import typer

from bot.cli.logs import scrub
from bot.cli.rule_flags import with_rule_flags
from bot.cli.stopping import Stop, Stopped
from bot.config import Settings, SettingsError, load_settings
from bot.game.errors import Refusal
from bot.game.options import Mention
from bot.game.rules import DEFAULT_GAME
from bot.game.setup import Setup
from bot.game.words import English, Message, fill, written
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
    if isinstance(sys.stdout, io.TextIOWrapper):  # Not every console can spell a suit or a name.
        sys.stdout.reconfigure(errors="backslashreplace")
    call = Call(stop)
    try:
        app(argv, prog_name="guts", obj=call)
    except SystemExit as end:
        return int(end.code or 0)
    except Stopped:
        status, message = 130, "Stopped."
    except Unavailable as error:
        status, message = 1, str(error)
    except (SettingsError, StoreError) as error:
        status, message = 2, str(error)
    except Refusal as error:
        status, message = 2, written(error.message, _WithFlags())
    except Exception:
        status, message = 1, traceback.format_exc()
    else:
        return 0
    print(scrub(message, call.settings or Settings()), file=sys.stderr)
    return status


class _WithFlags(English):
    """What Discord calls `nobody_in:pass` is --nobody-in pass here."""

    def message(self, message: Message) -> str:
        values = message.values
        if not isinstance(message, Mention):
            return fill(message.template.english(values), values, self)
        flag = "--" + str(values["option"]).replace("_", "-")
        return f"{flag} {values['value']}" if "value" in values else flag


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


@app.command()
def check(
    context: typer.Context,
    offline: Annotated[
        bool, typer.Option("--offline", help="Leave Discord out; print the settings.")
    ] = False,
    config: Config = None,
) -> None:
    """Check the settings, bank, token and permissions, and say how to mend each."""
    from bot.cli.check import check

    settings = _settings(context, config)
    raise typer.Exit(context.obj.stop.run(lambda: check(settings, offline=offline)))


@app.command()
def backup(
    context: typer.Context,
    file: Annotated[str, typer.Argument(metavar="FILE", help="The SQLite file to write.")],
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Replace the file if it exists.")] = False,
    config: Config = None,
) -> None:
    """Copy one moment of the bank to a file, even while the bot runs."""
    from bot.cli.bank import backup

    location = _settings(context, config).database
    context.obj.stop.run(lambda: backup(location, file, overwrite=overwrite))


@app.command()
def copy_db(
    context: typer.Context,
    target: Annotated[str, typer.Argument(metavar="URL", help="A PostgreSQL URL, or a new SQLite file.")],
    config: Config = None,
) -> None:
    """Copy the bank to an empty database, and audit the copy. Stop the bot first."""
    from bot.cli.bank import copy_db

    location = _settings(context, config).database
    raise typer.Exit(context.obj.stop.run(lambda: copy_db(location, target)))


@app.command()
def verify(
    context: typer.Context,
    file: Annotated[Path, typer.Argument(metavar="FILE", help="The proof that the table posted.")],
    config: Annotated[Path | None, typer.Option(hidden=True)] = None,  # accepted, though no setting matters
) -> None:
    """Check the shuffles of an audited table, offline."""
    from bot.cli.verify import verify

    with context.obj.stop.at_once():
        raise typer.Exit(verify(file))


@app.command()
@with_rule_flags
def simulate(
    context: typer.Context,
    game: Annotated[str, typer.Option(help="Any game that /guts start deals.")] = DEFAULT_GAME,
    players: Annotated[int | None, typer.Option(help="How many; 4, or one for each character.")] = None,
    characters: Annotated[
        str,
        typer.Option(help="Of sound, timid, reckless and learner, with commas; repeated to fill the seats."),
    ] = "sound",
    hands: Annotated[int, typer.Option(help="How many to play, up to 1,000,000.")] = 2_000,
    seed: Annotated[int, typer.Option(help="The same seed gives the same report.")] = 1,
    ante: Annotated[int | None, typer.Option(help="In chips; from the settings unless given.")] = None,
    buy_in: Annotated[int | None, typer.Option(help="In chips; likewise.")] = None,
    limit: Annotated[int | None, typer.Option(help="In chips, or 0 for none; likewise.")] = None,
    config: Config = None,
    **rules: Any,
) -> None:
    """Play computer players against each other, and report their results and the pots."""
    from bot.cli.simulate import seat, simulate

    setup = Setup(game, ante, buy_in, limit=limit, **rules)
    with context.obj.stop.at_once():
        simulate(setup, _settings(context, config).table, seat(characters, players), hands, seed)

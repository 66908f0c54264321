import io
import json
import logging
import threading

import pytest

from bot.cli import logs
from bot.cli.logs import logging_to_console
from bot.config import Settings
from tests.config.home import TOKEN

log = logging.getLogger("bot.example")
URL = "postgres://ann:hunter%402@localhost/guts"


def logged(action, **log_settings):
    stream = io.StringIO()
    with logging_to_console(Settings(token=TOKEN, database=URL, log=log_settings), stream):
        action()
    return stream.getvalue()


def fail_with(text):
    try:
        raise OSError(text)
    except OSError:
        log.exception("Failed: %s", text, stack_info=True)


def test_a_line_reads_plainly():
    text = logged(lambda: log.info("Dealt %d%% of A♠", 3))
    assert text.endswith("Z INFO    bot.example: Dealt 3% of A♠\n")


@pytest.mark.parametrize("style", ["text", "json"])
@pytest.mark.parametrize(
    ("text", "secret"),
    [
        (f"Bot {TOKEN}", TOKEN),
        (URL, "hunter%402"),
        ("bad password hunter@2", "hunter@2"),
        ("postgres://bob:another@localhost/copy", "another"),
        ("/api/v10/webhooks/12/aW50ZXJh-_x/messages/@original", "aW50ZXJh"),
        ("/api/v10/interactions/12/aW50ZXJh/callback", "aW50ZXJh"),
    ],
)
def test_secrets_leave_messages_and_tracebacks(style, text, secret):
    output = logged(lambda: fail_with(text), format=style)
    assert "OSError: " in output
    assert output.count("***") == 2
    assert secret not in output


def test_a_miswritten_log_call_leaks_nothing(monkeypatch, capsys):
    monkeypatch.setattr(logging.getLogger(), "handlers", [])  # pytest's own would raise
    output = logged(lambda: log.info("Token %d", TOKEN))
    assert "did not fit" in output
    assert TOKEN not in output + capsys.readouterr().err


@pytest.mark.parametrize("mark", ["\n", "\r", "\x85", "\u2028", "\x1b[2K", "\u202e"])
def test_a_nickname_cannot_forge_a_line(mark):
    nickname = f"Ann{mark}2026-01-01 00:00:00Z ERROR forged"
    first, *rest = logged(lambda: fail_with(nickname)).splitlines()
    assert first.endswith("forged")
    assert all(line.startswith("    | ") for line in rest)
    assert all(line.isprintable() for line in [first, *rest])
    (line,) = logged(lambda: fail_with(nickname), format="json").splitlines()
    assert json.loads(line)["message"] == f"Failed: {nickname}"


def test_libraries_keep_their_debug_lines_and_voice_warnings_to_themselves():
    def chatter():
        log.debug("ours")
        logging.getLogger("discord.http").debug("Your cards")
        logging.getLogger("aiosqlite").debug("Your cards")
        logging.getLogger("discord.client").warning("PyNaCl is not installed, voice will NOT be supported")
        logging.getLogger("discord.gateway").info("connected")

    assert [line.split()[-1] for line in logged(chatter, level="DEBUG").splitlines()] == ["ours", "connected"]
    assert logged(chatter, level="WARNING") == ""


def test_logging_is_put_back():
    root = logging.getLogger()
    before = root.level, list(root.handlers)
    logged(lambda: None, level="DEBUG")
    assert (root.level, root.handlers) == before


def test_a_stuck_console_neither_blocks_nor_fills_the_memory(monkeypatch):
    monkeypatch.setattr(logs, "MAX_WAITING_LINES", 5)
    stuck, free, drained = threading.Event(), threading.Event(), threading.Event()

    class Console(io.StringIO):
        def write(self, text):
            stuck.set()
            free.wait(10)
            if text.endswith("line 4\n"):
                drained.set()
            return super().write(text)

    console = Console()
    with logging_to_console(Settings(), console):
        log.info("first")
        stuck.wait(10)
        for number in range(50):
            log.info("line %d", number)
        free.set()
        drained.wait(10)
        log.info("last")
    *_, note, last = console.getvalue().splitlines()
    assert "Dropped 45 log lines" in note
    assert last.endswith("last")


def test_a_password_that_is_also_a_word_is_masked_only_where_it_is_a_password():
    settings = Settings(database="postgres://ann:guts@localhost/guts")
    shown = logs.scrub("Run `guts audit` on postgres://ann:guts@localhost, password=guts", settings)
    assert shown == "Run `guts audit` on postgres://ann:***@localhost, password=***"

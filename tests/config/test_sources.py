import pytest

from bot.config import load_settings
from bot.config.files import MAX_BYTES
from tests.config.home import refusal

FILES = {
    "config.toml": 'database = "café.db"\n[table]\nante = 7 # small\n',
    ".env": "GUTS_DATABASE=café.db\nGUTS_TABLE__ANTE=7 # small\n",
}


@pytest.mark.parametrize("name", FILES)
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
def test_any_editors_encoding_and_line_ends(home, name, newline, encoding):
    (home / name).write_text(FILES[name], encoding=encoding, newline=newline)
    settings = load_settings()
    assert (settings.database, settings.table.ante) == (str(home / "café.db"), 7)


@pytest.mark.parametrize("name", FILES)
def test_notepads_txt_ending_works_unless_there_are_two_files(home, name):
    (home / f"{name}.txt").write_text(FILES[name], encoding="utf-8")
    assert load_settings().table.ante == 7
    (home / name).touch()
    assert f"{name}.txt exist. Keep one" in refusal()


@pytest.mark.parametrize(
    ("data", "mend"),
    [(b"PK\3\4\0\0", "plain text"), (b"{\\rtf1 a}", "plain text"), (b"#" * (MAX_BYTES + 1), "too big")],
    ids=["zip", "rich text", "huge"],
)
def test_a_file_that_is_not_settings(home, data, mend):
    (home / "config.toml").write_bytes(data)
    assert mend in refusal()


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("config.toml", "[TABLE]\nLIMIT_ANTES = 7"),
        ("config.toml", "[Table]\nlimit-antes\u00a0= '7'"),
        ("config.toml", "```toml\n[table]\nlimit_antes = 7\n```"),
        (".env", "guts_table__limit_antes = 7 "),
        (".env", 'export GUTS_TABLE__LIMIT_ANTES="7" # note'),
        (".env", "set GUTS_TABLE__LIMIT_ANTES=7"),
        (".env", '"GUTS_TABLE__LIMIT_ANTES=7" '),
        (".env", "OTHER='unclosed\n???\nTABLE=1\n# GUTS_NOPE=1\nGUTS_TABLE__LIMIT_ANTES=7"),
    ],
)
def test_keys_as_people_type_them(home, name, text):
    (home / name).write_text(text, encoding="utf-8")
    assert load_settings().table.limit_antes == 7


def test_env_values_are_taken_as_typed(home):
    url = r"postgres://ann:a#b${HOME}\n@localhost/guts"
    for quote in ("", '"', "'"):
        (home / ".env").write_text(f"DATABASE_URL={quote}{url}{quote}")
        assert load_settings().database == url


def test_a_virtual_environment_called_env_is_left_alone(home):
    (home / ".env").mkdir()
    assert load_settings().token is None


@pytest.mark.parametrize(
    ("toml", "mend"),
    [
        ("[table]\nanti = 5", "Did you mean table.ante?"),
        ("[tabel]\nante = 5", "Write ante under [table]"),
        ("starting_chips = 50", "under [bank]"),
        ("[health]\ntoken = 'a'", "Write token at the top"),
        ("DISCORD_TOKEN = 'a'", "Did you mean token?"),
        ("shards = 2", "It is a section"),
        ("zzz = 1", "zzz is not a setting. Remove it"),
        ("token = 'a'\nTOKEN = 'b'", "set twice"),
        ("[table]\n[table]", "line 2: this is not valid TOML. This key or [section] appears twice"),
        ("\ntoken = abc", "line 2 (token)"),
        ("token = “abc”", "straight quote"),
        ('token = "abc', "straight quote"),
        ("[bank]\nstarting_chips = 5,000", "plain digits"),
        ('database = "C:\\Users\\ann\\guts.db"', "single quotes"),
        ('database = "data\\bank.db"', "single quotes"),
    ],
)
def test_a_slip_in_toml_gets_its_mend(home, toml, mend):
    (home / "config.toml").write_text(toml, encoding="utf-8")
    message = refusal()
    assert str(home / "config.toml") in message
    assert mend in message


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("GUTS_TABLE_ANTE", "GUTS_TABLE__ANTE"),
        ("GUTS_ANTE", "GUTS_TABLE__ANTE"),
        ("GUTS_TOKN", "GUTS_TOKEN"),
        ("GUTS_DATABASE_URL", "GUTS_DATABASE"),
        ("GUTS_CONFG", "GUTS_CONFIG"),
    ],
)
def test_a_misspelt_variable_suggests_the_right_one(home, monkeypatch, typed, meant):
    monkeypatch.setenv(typed, "5")
    assert refusal() == f"The environment: {typed} is not a setting. Did you mean {meant}?"
    (home / ".env").write_text(f"{typed}=5")
    assert refusal() == f"{home / '.env'}, line 1: {typed} is not a setting. Did you mean {meant}?"


def test_variables_that_a_host_adds_are_ignored(monkeypatch):
    monkeypatch.setenv("GUTS_PORT", "tcp://127.0.0.1:80")
    for name in (
        "SERVICE_HOST",
        "SERVICE_PORT",
        "PORT_80_TCP_PORT",
        "DEALER_SERVICE_HOST",
        "DB_SERVICE_PORT",
    ):
        monkeypatch.setenv(f"GUTS_{name}", "80")
    assert load_settings().health.port is None

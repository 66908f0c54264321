import pytest

from bot.config import SettingsError, describe, load_settings
from tests.config.home import TOKEN


@pytest.mark.parametrize(
    ("file", "text", "secret"),
    [
        (".env", f"GUTS_DATABASE=data/guts.dbGUTS_TOKEN={TOKEN}", TOKEN),
        (".env", f"GUTS_DATABASE=postgres://host/bankGUTS_TOKEN={TOKEN}", TOKEN),
        (".env", f"GUTS_TOKEN-{TOKEN}=x", TOKEN),
        (".env", "GUTS_DATABASE=postgresql://host/bank;user=ann;password=hunter2", "hunter2"),
        ("config.toml", '"postgres://ann:hunter2@host/bank" = 1', "hunter2"),
    ],
)
def test_a_secret_in_the_wrong_place_is_not_printed(tmp_path, file, text, secret):
    (tmp_path / file).write_text(text)
    try:
        printed = str(describe(load_settings()))
    except SettingsError as error:
        printed = str(error)
        assert file in printed
    assert secret.lower() not in printed.lower()

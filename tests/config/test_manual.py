"""The example file, the manual and the pins say what the code says."""

import re
import shutil
import tomllib
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from bot.config import Settings, describe, keys, load_settings
from bot.config.model import MAX_CHIPS
from bot.config.sources import from_toml
from bot.game.chips import MOST_CHIPS

ROOT = Path(__file__).parents[2]


def test_the_example_works_as_copied_and_holds_the_defaults(home):
    defaults = load_settings()
    shutil.copy(ROOT / "config.example.toml", home / "config.toml")
    assert load_settings() == defaults


def test_the_example_has_every_key_and_works_uncommented(home):
    text = (ROOT / "config.example.toml").read_text(encoding="utf-8")
    (home / "config.toml").write_text(re.sub(r"(?m)^# (\w+ = )", r"\1", text), encoding="utf-8")
    assert from_toml(home / "config.toml").keys() == keys.fields().keys()
    assert load_settings().shards.ids == (0, 1)


def test_the_manual_has_every_key_with_its_variable_default_and_range():
    lines = (ROOT / "docs/settings.md").read_text(encoding="utf-8").replace("`", "").splitlines()
    rows = [[cell.strip() for cell in line.split("|")[1:-1]] for line in lines if "| GUTS_" in line]
    assert [row[0] for row in rows] == list(keys.fields())
    for key, variables, default, takes, _ in rows:
        aliases = [alias for alias, target in keys.ALIASES.items() if target == key]
        assert variables.split(", ") == [keys.variable(key), *aliases]
        assert default.replace(",", "") == describe(Settings())[key]
        assert takes == re.sub(r"a (whole )?number from ", "", keys.allowed(key))


def test_settings_and_the_game_cap_chips_alike():
    assert MAX_CHIPS == MOST_CHIPS


def test_the_pins_satisfy_pyproject():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    extras = project["optional-dependencies"]
    run = project["dependencies"] + extras["postgres"]
    for name, wanted in (
        ("requirements.txt", run),
        ("requirements-dev.txt", run + extras["demo"] + extras["dev"]),
    ):
        text = (ROOT / name).read_text()
        assert "://" not in text
        pins = dict(re.findall(r"(?m)^([\w-]+)==(\S+)", text)) | {project["name"]: project["version"]}
        for need in map(Requirement, wanted):
            pin = pins.get(canonicalize_name(need.name))
            assert pin is not None, f"{need} is not in {name}: run make pins"
            assert pin in need.specifier

"""A host's own .po files."""

import pytest

from bot import workers
from bot.cli.catalogues import MOST_BYTES, load_languages
from bot.config import load_settings
from bot.delivery.parcel import modal
from bot.game.words import msg, msg_as, msg_plural
from bot.ui import language
from bot.ui.language import for_worker, languages, speaking, spoken, translate
from bot.ui.screen import Form

JOIN, LEAVE = msg_as("button", "Join"), msg_as("button", "Leave")
HEADER = 'msgid ""\nmsgstr ""\n"Plural-Forms: nplurals=2; plural=(n != 1);\\n"\n\n'
ENTRY = 'msgctxt "button"\nmsgid "Join"\nmsgstr "Gå med"\n'
COUNTED = (
    'msgid "Their wallet has only {count} chip."\nmsgid_plural "Their wallet has only {count} chips."\n'
    'msgstr[0] "Bara en mark."\nmsgstr[1] "Bara {count} marker."\n'
)


@pytest.fixture
def folder(home, monkeypatch):
    (home / "config.toml").write_text('catalogues = "mine"')
    (home / "mine").mkdir()
    # Only Spanish is shipped here, to save reading the rest again for each test.
    monkeypatch.setattr(language, "_shipped", lambda: ["es-ES"])
    yield home / "mine"
    language.use_host_catalogues({})
    for cached in language.languages, language.nearest, language.style_of:
        cached.cache_clear()


def test_a_host_adds_one_language_and_corrects_another(guts, folder):
    (folder / "sv-SE.po").write_text(f"{HEADER}{ENTRY}\n{COUNTED}", "utf-8")
    (folder / "es_ES.po").write_text(ENTRY.replace("Gå med", "Entro"), "utf-8")
    (folder / "es_ES.mo").write_bytes(b"Poedit leaves this beside it")
    done = guts("check", "--offline")
    assert (done.status, "sv-SE.po gives 2 messages for sv-SE." in done.text) == (0, True)
    assert "sv-SE" in languages()
    assert [spoken("sv-SE", translate, label) for label in (JOIN, LEAVE)] == ["Gå med", "Leave"]
    assert [spoken("es-419", translate, label) for label in (JOIN, LEAVE)] == ["Entro", "Salir"]
    few = msg_plural("Their wallet has only {count} chip.", "Their wallet has only {count} chips.", 3)
    assert spoken("sv-SE", translate, few) == "Bara 3 marker."


async def test_a_worker_speaks_the_hosts_language(folder, caplog):
    (folder / "sv-SE.po").write_text(ENTRY, "utf-8")
    load_languages(load_settings())
    worker = workers.Worker()
    with speaking("sv-SE"):
        assert await worker.run(1, for_worker(translate), JOIN) == "Gå med"
    worker.stop()
    assert caplog.text == "", "the job ran in this process"


@pytest.mark.parametrize(
    ("name", "encoding", "newline"), [("nl_NL.po", "utf-8-sig", "\r\n"), ("NL.po.txt", "utf-16", "\r\n")]
)
def test_a_file_is_read_as_an_editor_saves_it(guts, folder, name, encoding, newline):
    (folder / name).write_text(HEADER + ENTRY, encoding, newline=newline)
    assert guts("check", "--offline").status == 0
    assert spoken("nl", translate, JOIN) == "Gå med"


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("swedish.po", ENTRY.encode(), "must be named for one of these locales: bg,"),
        ("nl.po", ENTRY.encode("cp1252"), "is not text in UTF-8"),
        ("nl.po", ENTRY.replace('med"', "med").encode(), "nl.po, line 3: write msgid or msgstr"),
        ("nl.po", f"{ENTRY}\n{ENTRY}".encode(), "line 6: this message is in the file already"),
        ("nl.po", b'msgid "Alone"', "is not a gettext catalogue"),
        ("nl.po", COUNTED.encode(), "needs a header with its language's Plural-Forms"),
        ("nl.po", (HEADER.replace("n != 1", "1 / n") + COUNTED).encode(), "Plural-Forms"),
        pytest.param("nl.po", b"#" * (MOST_BYTES + 1), "too big for a catalogue", id="big"),
    ],
)
def test_a_broken_file_stops_the_start_and_the_check_with_its_cause(
    guts, token, porch, folder, name, content, words
):
    (folder / name).write_bytes(content)
    for done in guts("check", "--offline"), guts("run"):
        assert (done.status, words in done.text) == (2, True), done.text
    assert porch.asked == []


def test_a_missing_or_empty_folder_is_named(guts, folder):
    assert "has no .po files" in guts("check", "--offline").text
    folder.rmdir()
    done = guts("check", "--offline")
    assert (done.status, "Mend the `catalogues` setting" in done.text) == (2, True)


def test_a_faulty_entry_is_reported_and_gives_way_to_the_shipped_one(guts, folder):
    entries = (
        ENTRY.replace("Gå med", "{name}"),
        'msgid "Jion"\nmsgstr "Entro"\n',
        ENTRY.replace("Join", "Leave"),
    )
    (folder / "es-ES.po").write_text("\n".join(entries), "utf-8")
    done = guts("check", "--offline")
    assert done.status == 1
    assert "line 2: {name} is not in the English." in done.text
    assert "line 5: this version has no such msgid" in done.text
    assert [spoken("es-ES", translate, label) for label in (JOIN, LEAVE)] == ["Unirme", "Gå med"]


async def test_a_label_too_long_for_discord_is_cut():
    assert modal(Form(msg("x" * 46), "Label", "id", 20)).title == "x" * 44 + "…"


@pytest.mark.parametrize("plural", ["Their wallet has only {count} chips.", "{count.upper}", "{count[x]}"])
def test_an_empty_plural_entry_gives_way_to_the_shipped_one(folder, plural):
    few = msg_plural("Their wallet has only {count} chip.", "Their wallet has only {count} chips.", 3)
    shipped = spoken("es-ES", translate, few)
    entry = f'msgid "{few.template.text}"\nmsgid_plural "{plural}"\nmsgstr[0] ""\nmsgstr[1] ""\n'
    (folder / "es-ES.po").write_text(HEADER + entry, "utf-8")
    load_languages(load_settings())
    assert spoken("es-ES", translate, few) == shipped != few


def test_a_plural_rule_that_fails_on_a_large_count_gives_english(folder):
    (folder / "nl.po").write_text(HEADER.replace("n != 1", "n != 1 + 0 / (n - 500)") + COUNTED, "utf-8")
    load_languages(load_settings())
    many = msg_plural("Their wallet has only {count} chip.", "Their wallet has only {count} chips.", 500)
    assert spoken("nl", translate, many) == "Their wallet has only 500 chips."

"""Reads a host's own .po files, which add languages or correct the shipped ones."""

import codecs
import io
import re
from dataclasses import dataclass, field
from pathlib import Path

import discord
from babel.messages.catalog import Catalog
from babel.messages.pofile import PoFileError, read_po

from bot.config import Settings, SettingsError
from bot.game.words import count
from bot.ui import language, proofreading
from bot.ui.extraction import FOLDER, forms_of, read_catalogue

MOST_BYTES = 2_000_000  # a whole language in UTF-16 is about 700,000
MOST_TROUBLES = 20  # listed for one file
_LOCALES = {
    locale.value.lower(): locale.value for locale in discord.Locale if locale.value != language.DEFAULT
}
_NAME = re.compile(r"([^.].*)\.po(?:\.txt)?", re.IGNORECASE)  # Notepad adds .txt
# Babel would read a line with a quote missing, and silently lose a letter of it.
_LINE = re.compile(r'(?:(?:msgctxt|msgid|msgid_plural|msgstr|msgstr\[\d\])[ \t]+)?"(?:[^"\\]|\\.)*"|#.*|')


@dataclass(slots=True)
class Report:
    summaries: list[str] = field(default_factory=list)  # one a file
    troubles: list[str] = field(default_factory=list)  # which do not keep the bot from running


def load_languages(settings: Settings) -> Report:
    """Every language is ready afterwards. A file that cannot be read is a `SettingsError`."""
    report, catalogues = Report(), {}
    files = _files(Path(settings.catalogues)) if settings.catalogues else {}
    if files:
        known = read_catalogue(FOLDER / "es-ES.po")  # a shipped catalogue has every message
        for locale, path in files.items():
            catalogues[locale] = language.compiled(_sound_part(path, locale, known, report))
    elif settings.catalogues:
        report.troubles.append(f"{settings.catalogues} has no .po files, such as fr.po.")
    language.use_host_catalogues(catalogues)
    language.load_all()
    return report


def _files(folder: Path) -> dict[str, Path]:
    """By Discord locale. Poedit names them like pt_BR.po or fr_FR.po."""
    try:
        paths = sorted(folder.iterdir())
    except OSError as error:
        raise SettingsError(
            f"Cannot read the folder {folder}: {error.strerror}. Mend the `catalogues` setting."
        ) from None
    files: dict[str, Path] = {}
    for path in paths:
        if named := _NAME.fullmatch(path.name):
            code = named[1].lower().replace("_", "-")
            locale = _LOCALES.get(code) or _LOCALES.get(code.split("-")[0])
            if not locale:
                raise SettingsError(
                    f"{path} must be named for one of these locales: {', '.join(sorted(_LOCALES.values()))}."
                )
            if locale in files:
                raise SettingsError(f"{files[locale]} and {path.name} are both for {locale}. Keep one.")
            files[locale] = path
    return files


def _lines(path: Path) -> list[str]:
    try:
        with path.open("rb") as file:
            data = file.read(MOST_BYTES + 1)
    except OSError as error:
        raise SettingsError(f"Cannot read {path}: {error.strerror}.") from None
    if len(data) > MOST_BYTES:
        raise SettingsError(f"{path} is over {MOST_BYTES:,} bytes, too big for a catalogue.")
    # No older encoding is tried, since a wrong guess would show players nonsense.
    encoding = "utf-16" if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) else "utf-8-sig"
    try:
        text = data.decode(encoding)
    except UnicodeError:
        text = "\0"
    if "\0" in text:
        raise SettingsError(f"{path} is not text in UTF-8. Save it again with that encoding.")
    return [line.strip() for line in io.StringIO(text, newline=None)]


def _read(path: Path) -> Catalog:
    lines = _lines(path)
    for number, line in enumerate(lines, 1):
        if not _LINE.fullmatch(line):
            raise SettingsError(
                f'{path}, line {number}: write msgid or msgstr, a space, and text in "straight quotes". '
                'A quote inside the text is \\".'
            )
    try:
        catalogue = read_po(lines, abort_invalid=True)
    except (PoFileError, ValueError, LookupError) as error:
        raise SettingsError(f"{path} is not a gettext catalogue: {error}") from None
    _refuse_repeats(path, lines, catalogue)
    has_rule = any(line.lower().startswith('"plural-forms:') for line in lines)
    has_plurals = any(entry.pluralizable for entry in catalogue)
    if (has_plurals and not has_rule) or not proofreading.has_sound_plurals(catalogue):
        raise SettingsError(
            f"{path} needs a header with its language's Plural-Forms. Copy that of the shipped catalogue."
        )
    return catalogue


def _refuse_repeats(path: Path, lines: list[str], catalogue: Catalog) -> None:
    """Babel keeps the first of two, and a correction is more likely to be the second."""
    kept = {entry.lineno for entry in catalogue if entry.id}
    starts = [number for number, line in enumerate(lines, 1) if re.match(r"msgid\s", line)]
    if repeats := [number for number in starts[1:] if number not in kept]:
        raise SettingsError(f"{path}, line {repeats[0]}: this message is in the file already. Keep one.")


def _sound_part(path: Path, locale: str, known: Catalog, report: Report) -> Catalog:
    """The file without the entries that would show a player something broken."""
    catalogue = _read(path)
    used = proofreading.translated(catalogue)
    faults: dict[int | None, str] = {}  # by line
    for entry in used:
        original = known.get(entry.id, entry.context)
        if original and forms_of(original.id) == forms_of(entry.id):
            entry.auto_comments = original.auto_comments  # which state any limit on its length
        else:
            faults[entry.lineno] = "this version has no such msgid, or its msgctxt differs"
    for entry, _, advice in proofreading.faults(catalogue):
        faults.setdefault(entry.lineno, advice)
    faulty = [entry for entry in used if entry.lineno in faults]
    for entry in faulty:
        catalogue.delete(entry.id, entry.context)
    report.summaries.append(f"{path} gives {count(len(used) - len(faulty), 'message')} for {locale}.")
    for entry in faulty[:MOST_TROUBLES]:
        report.troubles.append(f"{path}, line {entry.lineno}: {faults[entry.lineno]}. The entry is not used.")
    if len(faulty) > MOST_TROUBLES:
        report.troubles.append(f"{path} has {len(faulty) - MOST_TROUBLES:,} more like those.")
    catalogue.charset = "utf-8"  # whatever its header says
    return catalogue

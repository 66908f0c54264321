"""Every catalogue matches the source, and the source's messages are written so that it can."""

import ast
import io

import discord
import pytest
from babel import Locale
from babel.messages.catalog import Catalog
from babel.messages.pofile import read_po

from bot.ui import extraction, proofreading
from bot.ui.extraction import forms_of, read_catalogue, source_messages
from bot.ui.proofreading import placeholders

CATALOGUES = sorted(extraction.FOLDER.glob("*.po"))
# What each function takes before its named values.
ARGUMENTS = {
    "msg": ("text",),
    "tr": ("text",),
    "msg_plural": ("text", "plural", "count"),
    "tr_plural": ("text", "plural", "count"),
    "msg_as": ("context", "text"),
    "tr_as": ("context", "text"),
}
FILLED_LATER = {"outside_span": {"least", "most"}}  # by the keyword that the message is passed under


@pytest.fixture(scope="module")
def source():
    return source_messages()


def keyed(catalogue):
    return {(message.context, *forms_of(message.id)): message for message in catalogue if message.id}


def has_its_languages_plurals(catalogue, code):
    """The counts fall into the same groups as in Unicode's table of languages."""
    if not proofreading.has_sound_plurals(catalogue):
        return False
    served, group_of = proofreading.counts_by_form(catalogue), Locale.parse(code, sep="-").plural_form
    # Nought is left out, since Brazilians say "0 fichas" where the table has the singular.
    groups = [{group_of(count) for count in counts if count} for counts in served.values()]
    distinct = set().union(*groups)
    return all(len(group) == 1 for group in groups) and len(distinct) == len(groups) == catalogue.num_plurals


def catalogue_faults(path, source):
    """Each as its kind and its message."""
    text, catalogue = path.read_text("utf-8"), read_catalogue(path)
    wanted, found = keyed(source), keyed(catalogue)
    faults = [("missing", key) for key in wanted if key not in found]
    faults += [("left over", key) for key in found if key not in wanted]
    if "native speaker" not in catalogue.header_comment.lower():
        faults.append(("header", "say who translated it, and whether a native speaker has read it"))
    if not has_its_languages_plurals(catalogue, path.stem):
        faults.append(("plural forms", "header"))
    # Babel pads or trims an entry's forms as it reads, so they are counted in the file.
    for entry in text.split("\n\n"):
        if "\nmsgid_plural " in entry and entry.count("\nmsgstr[") != catalogue.num_plurals:
            faults.append(("plural forms", entry))
    translated = keyed(proofreading.translated(catalogue))
    faults += [("untranslated", key) for key in found if key not in translated]
    return faults + [
        (kind, f"{advice}: {entry.id}") for entry, kind, advice in proofreading.faults(catalogue)
    ]


def test_the_languages_that_the_manual_names_are_shipped():
    named = {"es-ES", "pt-BR", "fr", "de", "ru", "pl", "tr", "ja", "ko", "zh-CN"}
    assert named <= {path.stem for path in CATALOGUES}


@pytest.mark.parametrize("path", CATALOGUES, ids=lambda path: path.stem)
def test_a_catalogue_translates_the_whole_source_and_keeps_what_must_not_change(path, source):
    assert path.stem in [locale.value for locale in discord.Locale]
    assert catalogue_faults(path, source) == [], "run `make catalogues`, and translate what is new"


SOUND = """# Not read by a native speaker.
msgid ""
msgstr ""
"Content-Type: text/plain; charset=utf-8\\n"
"Plural-Forms: nplurals=2; plural=(n != 1);\\n"

msgid "**{name}** used `/guts start`."
msgstr "**{name}** usó `/guts start`."

msgctxt "button"
msgid "Pass"
msgstr "Paso"

msgid "{count} chip"
msgid_plural "{count} chips"
msgstr[0] "una ficha"
msgstr[1] "{count} fichas"

msgid "Press **Pass** to wait."
msgstr "Pulsa **Paso** para esperar."

#. At most 12 characters.
msgid "Your bid"
msgstr "Tu puja"
"""


@pytest.mark.parametrize(
    ("sound", "planted", "kinds"),
    [
        ("", "", set()),
        ('msgctxt "button"\nmsgid "Pass"\nmsgstr "Paso"\n', "", {"missing"}),
        ('msgctxt "button"', 'msgid "Old"\nmsgstr "Viejo"\n\nmsgctxt "button"', {"left over"}),
        ('msgctxt "button"', 'msgctxt "verb"', {"missing", "left over"}),
        ('"{count} chips"', '"{count} tokens"', {"missing", "left over"}),
        ('"Paso"', '""', {"untranslated"}),
        ('msgctxt "button"', '#, fuzzy\nmsgctxt "button"', {"untranslated"}),
        ("{name}** usó", "{nombre}** usó", {"placeholders"}),
        ("{name}** usó", "{name** usó", {"placeholders"}),
        ("{count} fichas", "fichas", {"placeholders"}),
        ("**{name}** usó", "{name} usó", {"bold"}),
        ("usó `/guts start`", "usó `/guts empezar`", {"code"}),
        ("{name}** usó", "{name:>9999}** usó", {"placeholders"}),
        ("{name}** usó", "{name.upper}** usó", {"placeholders"}),
        ("Tu puja", "Tu `puja", {"code"}),
        ("Tu puja", "@everyone", {"mentions"}),
        ("Tu puja", "-# Tu puja", {"layout"}),
        ("Tu puja", "Tu\\npuja", {"layout"}),
        ("Tu puja", "Tu puja secreta", {"length"}),
        ("**Paso**", "**Pasar**", {"buttons"}),
        ("(n != 1)", "(n > 1)", {"placeholders"}),  # "una ficha" would serve 0 too
        ("(n != 1)", "(n != 1 && n != 2)", {"plural forms", "placeholders"}),
        ('msgstr[1] "{count} fichas"\n', "", {"plural forms"}),
        ('fichas"\n', 'fichas"\nmsgstr[2] "{count} fichas"\n', {"plural forms"}),
        ("nplurals=2", "nplurals=3", {"plural forms"}),
        ("(n != 1)", "0", {"plural forms", "placeholders"}),
        ("a native speaker", "Ann", {"header"}),
    ],
)
def test_a_fault_planted_in_a_catalogue_is_found(sound, planted, kinds, tmp_path):
    path = tmp_path / "es-ES.po"
    path.write_text(SOUND.replace(sound, planted), "utf-8")
    faults = catalogue_faults(path, read_po(io.StringIO(SOUND)))
    assert {kind for kind, _ in faults} == kinds


@pytest.mark.parametrize(("code", "kinds"), [("pl", []), ("ru", ["placeholders"])])
def test_the_number_may_be_left_out_only_of_a_form_that_means_exactly_one(code, kinds):
    catalogue = Catalog(code)
    catalogue.add(("A chip", "{count} chips"), ("one", "{count} few", "{count} many"))
    assert [kind for _, kind, _ in proofreading.faults(catalogue)] == kinds  # Russian's first form serves 21


def called(node):
    if isinstance(node, ast.Call):
        return getattr(node.func, "id", None) or getattr(node.func, "attr", None)
    return None


def calls(node, around=()):
    """Each call that makes a message, with the nodes that it is inside."""
    if isinstance(node, ast.FunctionDef) and node.name in ARGUMENTS:
        return  # `tr` hands its text on to `msg`
    if called(node) in ARGUMENTS:
        yield node, around
    for child in ast.iter_child_nodes(node):
        yield from calls(child, (*around, node))


def values_given(call, around):
    """The sets of names that a call may be giving. A `**` must be a dictionary written out in its module."""
    module, parent = around[0], around[-1]
    names = {keyword.arg for keyword in call.keywords}
    if isinstance(parent, ast.keyword) and parent.arg in FILLED_LATER and not names:
        return [FILLED_LATER[parent.arg]]
    if None not in names:
        return [names]
    written = (node for node in ast.walk(module) if isinstance(node, ast.Dict))
    keys = ({key.value for key in node.keys if isinstance(key, ast.Constant)} for node in written)
    return [(names - {None}) | more for more in keys]


def call_fault(call, around, extracted):
    if any(isinstance(node, ast.JoinedStr) for node in around):
        return "in an f-string"
    if len(call.args) != len(ARGUMENTS[called(call)]):
        return "wrong arguments"
    given = dict(zip(ARGUMENTS[called(call)], call.args, strict=True))
    counted = {"count"} if given.pop("count", None) else set()
    if not all(isinstance(node, ast.Constant) and isinstance(node.value, str) for node in given.values()):
        return "not literal"
    texts = {role: node.value for role, node in given.items()}
    context = texts.pop("context", None)
    if (context, *texts.values()) not in extracted:
        return "not extracted"
    named = set().union(*map(placeholders, texts.values()))
    if named - counted not in values_given(call, around):
        return "wrong values"
    later = ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda
    if called(call).startswith("tr") and not any(isinstance(node, later) for node in around):
        return "translated at import"
    return None


def source_faults(source):
    """Each as its kind and its place."""
    extracted, faults = keyed(source), []
    for package in ("bot", "cogs"):
        for path in sorted((extraction.CHECKOUT / package).rglob("*.py")):
            for call, around in calls(ast.parse(path.read_text("utf-8"))):
                if kind := call_fault(call, around, extracted):
                    faults.append((kind, f"{path}:{call.lineno}"))
    return faults


def test_every_message_in_the_source_can_be_extracted_and_filled(source):
    assert source_faults(source) == []


@pytest.mark.parametrize(
    ("code", "kind"),
    [
        ('def f(): tr("Hi, " "{name}", name=msg_as("name", "Somebody"))', None),
        ('def f(): tr_plural("A chip for {name}", "{count} chips for {name}", n, name=x)', None),
        ("def f(): tr(text)", "not literal"),
        ('def f(): language.tr("In" if x else "Out")', "not literal"),
        ('def f(): msg(f"Hi, {name}")', "not literal"),
        ('def f(): tr_as(context, "In")', "not literal"),
        ("def f(): f\"## {tr('Hi')}\"", "in an f-string"),
        ('def f(): tr(("Hi"))', "not extracted"),
        ('def f(): tr("Hi, {name}", name)', "wrong arguments"),
        ('def f(): tr("Hi, {name}")', "wrong values"),
        ('def f(): tr("Hi", name=x)', "wrong values"),
        ('def f(): values = {"name": x}; tr("Hi, {name}", **values)', None),
        ('def f(): values = {"who": x}; tr("Hi, {name}", **values)', "wrong values"),
        ('Setting(outside_span=msg("From {least} to {most}"))', None),
        ('Setting(outside_span=msg("From {low} to {high}"))', "wrong values"),
        ('def f(): tr("{count} chips")', "wrong values"),
        ('HELLO = tr("Hi")', "translated at import"),
    ],
)
def test_a_fault_planted_in_the_source_is_found(code, kind, tmp_path, monkeypatch):
    (tmp_path / "cogs").mkdir()
    (tmp_path / "cogs" / "planted.py").write_text(f"{code}\n", "utf-8")
    monkeypatch.setattr(extraction, "CHECKOUT", tmp_path)
    assert [found for found, _ in source_faults(source_messages())] == ([kind] if kind else [])

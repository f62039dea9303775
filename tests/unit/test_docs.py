"""What the docs name exists, what is offered is in them, and the config reference is current.

The README's examples and some others really run, in tests/integration/test_cli.py.
"""

import argparse
import importlib.util
import re
import runpy
import shlex
from pathlib import Path
from typing import get_args

import pytest
from typer.main import get_command

from api.app import api
from cli.main import app
from core.config import paths
from core.deliveries.webhooks import Event
from core.settings import Settings
from core.sources.catalog import web_sources
from tests import config_reference
from tests.needs import ROOT

DOCS = ROOT / "docs"
PAGES = [ROOT / "README.md", *sorted(DOCS.glob("*.md"))]
COMMANDS = get_command(app)
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def _read(*files):
    return "\n".join(file.read_text(encoding="utf-8") for file in files)


def _source(*folders):
    files = (file for folder in folders for file in (ROOT / folder).rglob("*"))
    return _read(*(file for file in files if file.suffix in {".py", ".html", ".js", ".yaml"}))


def _leads_somewhere(target, anchor):
    if not (target.exists() and anchor):
        return target.exists()
    return anchor in map(config_reference.anchor, re.findall(r"^#+ (.*)", _read(target), re.M))


def test_the_config_reference_is_current():
    assert _read(config_reference.PAGE) == config_reference.generated(), "Run `make docs`."


@each_page
def test_links_lead_somewhere(page):
    for name, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", _read(page)):
        assert _leads_somewhere(page.parent / name if name else page, anchor), f"{name}#{anchor}"


def test_the_pages_that_the_source_names_exist():
    source = _source("api", "bench", "cli", "core", "data", "examples", "graphs", "pages")
    named = set(re.findall(r"\b(docs/[\w-]+\.md)#?([\w-]*)", source))
    assert named
    assert [one for one in named if not _leads_somewhere(ROOT / one[0], one[1])] == []


def _command(words):
    command = COMMANDS
    while hasattr(command, "commands") and words and not words[0].startswith("-"):
        assert words[0] in command.commands, words
        command, words = command.commands[words[0]], words[1:]
    return command, words


@each_page
def test_commands_in_examples_parse(page):
    script = "".join(re.findall(r"```sh\n(.*?)```", _read(page), re.S)).replace("\\\n", " ")
    for line in re.findall(r"(?:^|[ (])signalbox ([^)>\n]*)", script, re.M):
        command, arguments = _command(shlex.split(line, comments=True))
        assert not hasattr(command, "commands"), line
        command.make_context(line, arguments)


@each_page
def test_commands_in_prose_and_their_flags_exist(page):
    for line in re.findall(r"`signalbox ([^`…]*)", _read(page)):
        command, words = _command(line.split())
        flags = {name for one in command.params for name in (*one.opts, *one.secondary_opts)}
        assert {word for word in words if word.startswith("--")} <= flags | {"--help"}, line


@pytest.mark.parametrize(
    "line", sorted(set(re.findall(r"python -m (bench[^`\n#]*)", _read(*PAGES))))
)
def test_benchmark_commands_parse(line, monkeypatch):
    module, *arguments = re.sub(r"\[PART…\]|[\[\]]", "", line).split()
    found = importlib.util.find_spec(module)
    if found.submodule_search_locations:
        found = importlib.util.find_spec(f"{module}.__main__")
    source = _read(Path(found.origin))
    if "parse_args()" not in source:
        assert not arguments
        return
    parse = argparse.ArgumentParser.parse_args

    def stop_once_parsed(parser):
        parts = getattr(parse(parser, arguments), "parts", [])
        assert [part for part in parts if f'"{part}"' not in source] == []
        parser.exit(0)

    monkeypatch.setattr(argparse.ArgumentParser, "parse_args", stop_once_parsed)
    with pytest.raises(SystemExit, match=r"^0$"):
        runpy.run_path(found.origin, run_name="__main__")


@each_page
def test_settings_exist(page):
    groups = {path[0] for path in paths.fixed_fields() if path[1:]}
    for name in re.findall(rf"`((?:{'|'.join(groups)})\.(?!py)[a-z_]+)`", _read(page)):
        assert paths.field_at(tuple(name.split("."))) or name in get_args(Event), name


def test_the_guides_bold_words_are_on_screen():
    source = _source("pages", "core")
    guides = _read(*(DOCS / f"{user}.md" for user in ("operator", "manager", "analyst")))
    labels = {one for bold in re.findall(r"\*\*(.+?)\*\*", guides) for one in bold.split(" → ")}
    assert [one for one in labels if not re.search(rf'[">]{re.escape(one)}\.?["<]', source)] == []


def test_every_variable_is_in_the_docs():
    text = _read(DOCS / "deployment.md")
    for name, field in Settings.model_fields.items():
        if (source := name.partition("_")[0]) in web_sources(Settings()):
            assert source.upper() in text
        else:
            assert f"`{'' if field.validation_alias else 'SIGNALBOX_'}{name.upper()}`" in text


def test_every_command_is_in_the_docs():
    text = _read(*PAGES)
    assert [name for name in COMMANDS.commands if not re.search(rf"[` ]{name}[` ]", text)] == []


def test_every_route_is_in_the_docs():
    text = _read(DOCS / "api.md", DOCS / "deployment.md")
    last = {
        path: re.sub(r"[/.]\{[^}]*\}", "", path).rpartition("/")[2]
        for path in api.openapi()["paths"]
    }
    assert [path for path, name in last.items() if not re.search(rf"/{name}\b", text)] == []

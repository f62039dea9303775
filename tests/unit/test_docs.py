"""The docs' links, commands and routes exist, and the config reference is current."""

import importlib.util
import re

import pytest
from typer.main import get_command

from api.app import api
from cli.main import app
from tests import config_reference
from tests.needs import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def test_the_config_reference_is_current():
    assert config_reference.PAGE.read_text() == config_reference.generated(), "Run `make docs`."


def _anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@each_page
def test_links_lead_somewhere(page):
    for name, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / name if name else page
        assert target.exists(), name
        assert not anchor or anchor in _anchors(target), f"{name}#{anchor}"


@each_page
def test_commands_and_their_flags_exist(page):
    for line in re.findall(r"(?:^|`|\$\()signalbox ([a-z][^`\n#|)…]*)", page.read_text(), re.M):
        command, words = get_command(app), line.split()
        while hasattr(command, "commands") and words:
            assert words[0] in command.commands, line
            command = command.commands[words.pop(0)]
        flags = {name for one in command.params for name in (*one.opts, *one.secondary_opts)}
        assert set(re.findall(r"--[a-z-]+", " ".join(words))) <= flags | {"--help"}, line


@each_page
def test_benchmarks_exist(page):
    for module in re.findall(r"python -m (bench[\w.]+)", page.read_text()):
        found = importlib.util.find_spec(module)
        assert found, module
        assert not found.submodule_search_locations or importlib.util.find_spec(
            f"{module}.__main__"
        )


def test_every_command_is_in_the_docs():
    text = " ".join(page.read_text() for page in PAGES)
    for name, command in get_command(app).commands.items():
        for inner in getattr(command, "commands", [name]):
            assert re.search(rf"[` ]{inner}[` ]", text), f"{name} {inner}"


def test_every_route_is_in_the_docs():
    text = " ".join(page.read_text() for page in PAGES)
    last = {
        path: re.sub(r"[/.]\{[^}]*\}", "", path).rpartition("/")[2]
        for path in api.openapi()["paths"]
    }
    assert [path for path, name in last.items() if not re.search(rf"[/`]{name}\b", text)] == []

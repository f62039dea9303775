import re
import shlex
import shutil
import subprocess

import pytest

from tests.needs import ROOT
from tests.server import Server


@pytest.fixture
def shell(home):
    """Commands alone, with no server running."""
    return Server(home)


def test_config_reports_each_value_s_layer(shell):
    shell.cli("config", "set", "interest.threshold", "7")
    shell.cli("config", "set", "interest.threshold", "2.5", "--client", "acme", "--site", "eu")
    get = ("config", "get", "interest.threshold", "--client", "acme")
    assert shell.cli(*get) == {"value": 7, "layer": "global"}
    assert shell.cli(*get, "--site", "eu") == {"value": 2.5, "layer": "site"}
    assert shell.cli("config", "set", "intents.x.reply", "42")["value"] == "42"
    assert shell.cli("config", "set", "languages", '["fr"]')["value"] == ["fr"]


def test_import_train_classify_and_search(shell, tmp_path):
    table = tmp_path / "table.csv"
    table.write_text(
        "id,text,intent,question,answer\n"
        "007,I lost my card,lost,What if I lose my card?,Call us.\n"
        "8,What is the euro rate?,rates,Which exchange rate applies?,Today's.\n"
    )
    assert shell.cli("intents", "import", "other", table)["added"] == 2
    assert shell.cli("intents", "train", "other")["live"]
    first, second = shell.cli("intents", "classify", "other", table)
    assert (first["intent"], second["intent"], first["layer"]) == ("lost", "rates", "local")
    assert set(first) >= {"text", "intent", "confidence", "accepted", "layer"}

    assert shell.cli("knowledge", "import", "other", table)["added"] == 2
    assert shell.cli("knowledge", "import", "other", table) == {
        "added": 0,
        "updated": 0,
        "entries": 2,
    }
    found = shell.cli("knowledge", "search", "other", table)
    assert [one["hits"][0]["id"] for one in found] == ["007", "8"]


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("client create acme --template saas", "already exists"),
        ("client create Bad/Name", "lower-case"),
        ("client create new --template nope", "Choose from accounting, assistant"),
        ("config set interest.threshold -1 --client acme", "Use 0 or more"),
        ("config set timezone UTC --site eu", "Name the client"),
        ("config get timezone --client nobody", "no client 'nobody'"),
        ("intents import acme missing.csv", "Cannot read missing.csv"),
        ("key create k --role boss", "no role 'boss'"),
        ("person add p --role admin", "A password needs"),
        ("funnel acme --by year", "year"),
    ],
)
def test_a_mistake_exits_2_with_its_cause_and_no_traceback(shell, command, cause):
    done = shell.run(*command.split(), "--json")
    assert (done.returncode, done.stdout) == (2, "")
    assert cause in done.stderr
    assert "Traceback" not in done.stderr


def _examples(page, heading):
    section = (ROOT / page).read_text().partition(f"{heading}\n")[2].partition("\n## ")[0]
    return "".join(re.findall(r"```sh\n(.*?)```", section, re.S))


@pytest.mark.parametrize("place", [("docs/config.md", "# Config"), ("docs/api.md", "## Commands")])
def test_the_docs_examples_work_as_written(shell, place):
    lines = _examples(*place).splitlines()
    assert lines
    for line in lines:
        done = shell.run(*shlex.split(line.partition(" > ")[0], comments=True)[1:])
        assert done.returncode == 0, (line, done.stdout, done.stderr)


def _run_examples(server, page, heading):
    """In a real shell, in the folder above the server's home."""
    script = _examples(page, heading)
    prelude = f'signalbox() {{ {shlex.join(server.command)} "$@"; }}\n'
    script = prelude + script.replace("http://127.0.0.1:8501", server.url)
    done = subprocess.run(
        ["sh", "-ec", script],
        env=server.env,
        cwd=server.home.parent,
        text=True,
        capture_output=True,
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_the_api_page_s_first_call_works_as_written(server):
    assert '"status":"answered"' in _run_examples(server, "docs/api.md", "## Call the API")


def test_the_readme_s_commands_work_as_written(server):
    folder = server.home.parent
    (folder / "faq.csv").write_text("question,answer\nWhen are you open?,From nine.\n")
    (folder / "examples.csv").write_text(
        "text,intent\nI lost my card,lost_or_stolen_card\nEuro rate?,rates\n"
    )
    (folder / "docs").mkdir()
    shutil.copy(ROOT / "docs/deployment.md", folder / "docs")
    printed = _run_examples(server, "README.md", "## Add your own client")
    assert "1. On PostgreSQL, take a backup." in printed
    assert '"link":"https://docs.example.com/deployment#' in printed
    assert printed.count('"status":"waiting"') == 2
    assert server.say("c2", "My card is lost", "bank")["reply"].startswith("Freeze it")


def test_a_snippet_says_when_its_address_is_a_guess(shell):
    guessed = shell.run("site", "origins", "acme", "www", "https://www.acme.example")
    assert guessed.stdout.startswith('<script async src="http://127.0.0.1:8501/')
    assert "give --url" in guessed.stderr
    given = shell.run("site", "snippet", "acme", "www", "--url", "https://chat.example")
    assert 'src="https://chat.example/' in given.stdout
    assert not given.stderr

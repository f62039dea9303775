"""Every address here is a scripted server's, or a closed port on loopback."""

import json
import os
import sqlite3
from contextlib import closing

import pytest
from typer.testing import CliRunner

from cli.main import app
from tests.endpoint import answers, endpoint, streams
from tests.researcher import wiki

KEYS = {"LANGFUSE_PUBLIC_KEY": "pk-1", "LANGFUSE_SECRET_KEY": "sk-hidden"}


@pytest.fixture
def doctor(home):
    def run(*parts, **environment):
        environment = {"SIGNALBOX_HOME": str(home)} | environment
        done = CliRunner().invoke(app, ["doctor", *parts, "--json"], env=environment)
        assert "hidden" not in done.output
        found = json.loads(done.stdout)
        assert done.exit_code == (0 if found["ok"] else 1)
        assert all(one["fix"] for one in found["checks"] if one["status"] != "ok")
        return {one["name"]: (one["status"], one["fix"]) for one in found["checks"]}

    return run


@pytest.fixture
def closed():
    return os.environ["SIGNALBOX_ARXIV_URL"]


def test_all_that_is_set_up_is_tried(doctor):
    with (
        endpoint(streams("OK")) as model,
        endpoint(answers(200, '{"data": [{"id": "p"}]}')) as langfuse,
        endpoint(wiki(Python="Python is a language.")) as wikipedia,
        endpoint(answers(429, "{}")) as github,
    ):
        found = doctor(
            **KEYS,
            SIGNALBOX_MODEL="small",
            OPENAI_BASE_URL=model.url,
            LANGFUSE_BASE_URL=langfuse.url,
            SIGNALBOX_WIKIPEDIA_URL=wikipedia.url,
            SIGNALBOX_GITHUB_URL=github.url,
        )
    working = {name for name, (status, _) in found.items() if status == "ok"}
    assert working >= {"database", "encoder", "chat model", "Langfuse", "Wikipedia"}
    assert langfuse.requests[0][0] == "/api/public/projects"
    assert "SIGNALBOX_GITHUB_TOKEN" in found["GitHub"][1]
    assert found["arXiv"][0] == "warning"


def test_a_new_install_is_healthy_and_nothing_is_created(doctor, tmp_path):
    found = doctor("database", "model", "langfuse", SIGNALBOX_HOME=str(tmp_path / "new"))
    assert [found[name][0] for name in ("database", "chat model", "Langfuse")] == [
        "ok",
        "off",
        "off",
    ]
    assert not (tmp_path / "new").exists()


def test_a_refusal_names_the_variable_to_change(doctor, closed):
    def fixes(url):
        variables = {"OPENAI_BASE_URL": url, "LANGFUSE_BASE_URL": url, **KEYS}
        found = doctor("model", "langfuse", SIGNALBOX_MODEL="m", **variables)
        assert {status for status, _ in found.values()} == {"failed"}
        return found["chat model"][1], found["Langfuse"][1]

    for step, model_fix, langfuse_fix in [
        (answers(401, '{"error": "bad key sk-hidden"}'), "OPENAI_API_KEY", "LANGFUSE_SECRET_KEY"),
        (answers(404, "{}"), "SIGNALBOX_MODEL", "without a path"),
        (answers(200, "<html>", "text/html"), "OPENAI_BASE_URL", "without a path"),
    ]:
        with endpoint(step) as server:
            model, langfuse = fixes(server.url)
        assert model_fix in model
        assert langfuse_fix in langfuse
    assert all("runs" in fix for fix in fixes(closed))
    assert doctor("model", SIGNALBOX_MODEL="m")["chat model"][0] == "failed"
    assert "both" in doctor("langfuse", LANGFUSE_PUBLIC_KEY="pk-1")["Langfuse"][1]


def test_each_fault_of_sqlite_and_of_an_encoder_has_its_fix(doctor, home, tmp_path):
    def change(statement, *values):
        with closing(sqlite3.connect(home / "signalbox.sqlite")) as db, db:
            db.execute(statement, values)

    change("UPDATE clients SET encoder = ? WHERE slug = 'other'", str(tmp_path / "moved"))
    done = CliRunner().invoke(app, ["doctor", "encoder"], env={"SIGNALBOX_HOME": str(home)})
    assert (done.exit_code, "full path of a folder" in done.stdout) == (1, True)
    change("UPDATE alembic_version SET version_num = '0002'")
    assert doctor("database")["database"][0] == "warning"
    change("UPDATE alembic_version SET version_num = '9999'")
    assert "Upgrade Signalbox" in doctor("database")["database"][1]
    (home / "signalbox.sqlite").write_text("not a database" * 100)
    assert "signalbox restore" in doctor("database")["database"][1]


def test_each_fault_of_postgresql_has_its_fix(doctor, postgres, closed):
    def finding(url):
        return doctor("database", SIGNALBOX_DATABASE_URL=url)["database"]

    url = postgres.copy("prepared")
    assert finding(url) == ("ok", "")
    assert "createdb" in finding(f"{url}_absent")[1]
    assert "Start PostgreSQL" in finding(closed.replace("http://", "postgresql://u:hidden@"))[1]
    assert finding("not a URL")[0] == "failed"

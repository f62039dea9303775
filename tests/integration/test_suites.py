"""Suites of conversations: the shipped ones, a manager's own, and the command that plays them."""

import json
import shutil

import pytest

from core.accounts.access import SYSTEM, Actor, Role
from core.conversations.tables import turns
from core.errors import ConflictError, InvalidError, NotFoundError
from core.leads.listing import list_leads
from core.reviews.inbox import list_reviews
from core.suites.cases import read_suite
from core.suites.storing import add_conversation, list_suites, save_suite
from graphs.routing.rehearsal import evaluate
from tests.server import Server
from tests.visitor import HUMAN, PRICE, configure, talk, threads

WRONG = "- name: Cheap\n  turns:\n  - {say: How much does it cost, says: $3}\n"


@pytest.fixture
def home(templates_home, tmp_path):
    return shutil.copytree(templates_home, tmp_path / "home")


def grades(desk, specialist):
    return [one.grade for one in evaluate(desk, SYSTEM, "acme", None, specialist)]


@pytest.mark.parametrize("client", ["acme", "assistant", "restaurant"])
def test_a_template_passes_its_suites_and_they_leave_no_trace(desk, client):
    graded = list(evaluate(desk, SYSTEM, client, None))
    assert (len(graded) >= 4, [one.fault for one in graded if one.fault]) == (True, [])
    with desk.services.db.read() as db:
        assert db.execute(turns.select()).all() == []
    assert list_reviews(desk.services, SYSTEM, None) == list_leads(desk.services, SYSTEM, client)
    assert threads(desk) == set()


def test_a_real_conversation_joins_a_suite_and_then_guards_its_routes(desk):
    talk(desk, "Hello", "Do you have an API?", "no", HUMAN, "anyone there?")
    before = list_suites(desk.services, SYSTEM, "acme")["technical"]
    assert add_conversation(desk.services, SYSTEM, "acme", "c") == "technical"
    after = list_suites(desk.services, SYSTEM, "acme")["technical"]
    assert (after.startswith(before), "anyone there" in after) == (True, False)
    with pytest.raises(InvalidError, match="already"):
        add_conversation(desk.services, SYSTEM, "acme", "c")
    assert grades(desk, "technical")[-1] == "passed"
    configure(desk.services, "intents.technical.reply", "Ask IT.")
    assert grades(desk, "technical")[-1] == "regressed"


def test_a_known_failure_is_no_regression_and_is_reported_once_it_passes(desk):
    save_suite(desk.services, SYSTEM, "acme", "pricing", f"{WRONG}  known_failure: true")
    assert grades(desk, "pricing") == ["known_failure"]
    configure(desk.services, "intents.pricing.reply", "Only $3.")
    assert grades(desk, "pricing") == ["fixed"]


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("- name: a\n  turns:\n  - say: Note: this\n", "not valid YAML on line 3"),
        ("name: a", "a list of conversations"),
        ("- name: a\n  turns:\n  - {say: hi, sayz: x}", "1, turn 1, sayz: Not a field. Use say"),
        ("- name: a\n  turns:\n  - {say: hi, action: reply}", "turn 1, action: Input should be"),
        ("- name: a\n  turns:\n  - say: hi", "expects nothing"),
        ("[" * 5_000, "nested over 50 levels"),
        ("- name: a\n\tturns: []", "on line 2. Check the indentation, look for tabs"),
    ],
    ids=range(7),
)
def test_a_bad_suite_names_its_fault_and_loses_nothing(services, source, cause):
    before = list_suites(services, SYSTEM, "acme")
    with pytest.raises(InvalidError, match=cause):
        save_suite(services, SYSTEM, "acme", "pricing", source)
    assert list_suites(services, SYSTEM, "acme") == before


def test_an_action_may_be_in_any_case():
    (case,) = read_suite("- name: a\n  turns:\n  - {say: hi, action: Answer}")
    assert case.turns[0].action == "answer"


def test_a_suite_is_not_overwritten_unseen_or_from_another_client(services):
    with pytest.raises(ConflictError):
        save_suite(services, SYSTEM, "acme", "pricing", WRONG, based_on="")
    with pytest.raises(NotFoundError):
        save_suite(services, Actor("m", Role.MANAGER, [2]), "acme", "pricing", WRONG)


def test_the_command_reports_per_specialist_and_fails_on_a_regression(home, tmp_path):
    command = Server(home)
    assert command.cli("eval", "restaurant")["regressions"] == 0
    (tmp_path / "suite.yaml").write_text(WRONG.replace("How much does it cost", f'"{PRICE}"'))
    command.cli("suite", "import", "acme", "pricing", tmp_path / "suite.yaml")
    (binary := tmp_path / "binary.yaml").write_bytes(bytes(range(256)))
    assert "Save it as YAML" in command.run("suite", "import", "acme", "pricing", binary).stderr
    done = command.run("eval", "--client", "acme", "--specialist", "pricing", "--json")
    report = json.loads(done.stdout)
    assert (done.returncode, report["agents"][0]["regressed"]) == (1, 1)
    assert "Turn 1: it does not say “$3”" in report["conversations"][0]["fault"]

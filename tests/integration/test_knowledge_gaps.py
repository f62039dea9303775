"""From a question without an answer to an entry."""

import sqlite3
from contextlib import closing

import pytest

from core.accounts import audit
from core.accounts.access import SYSTEM, Actor, Role
from core.errors import ForbiddenError, InvalidError, NotFoundError
from core.knowledge import editing
from core.knowledge.gaps import dismiss_gap, list_gaps, record_gap
from core.knowledge.teaching import teach_reply
from core.services import Services
from core.settings import Settings
from tests.needs import ROOT, on_both_databases
from tests.teacher import client_of
from tests.visitor import decide, say, talk

DOGS, REPLY = "Are dogs allowed?", "Yes, on a lead."
OPERATOR = Actor("olu", Role.OPERATOR)


def miss(desk, text, conversation, **more):
    turn = say(desk, text, conversation, "other", **more)
    client = client_of(desk.services)
    with desk.services.db.write() as db:
        record_gap(db, client, turn.turn_id)
        record_gap(db, client, turn.turn_id)
    return turn


@on_both_databases
def test_questions_are_grouped_counted_answered_and_dismissed(desk, services):
    miss(desk, "Is there a sauna?", "a")
    first = miss(desk, DOGS, "b")
    miss(desk, "are dogs allowed", "c", channel="demo")
    miss(desk, "Do you allow dogs?", "d")
    review_id = say(desk, first.choices[0], "b", "other").review_id
    decide(desk, review_id, "respond", REPLY)

    dogs, sauna = list_gaps(services, SYSTEM, "other")
    assert (dogs.question, dogs.also_asked, dogs.answer) == (DOGS, ["Do you allow dogs?"], REPLY)
    assert (dogs.times, dogs.simulated, sauna.times, sauna.answer) == (3, 1, 1, None)
    assert list_gaps(services, SYSTEM, "acme") == []

    dismiss_gap(services, SYSTEM, "acme", sauna)
    teach_reply(services, OPERATOR, review_id, DOGS)
    assert list_gaps(services, SYSTEM, "other") == [sauna]
    dismiss_gap(services, SYSTEM, "other", sauna)
    assert list_gaps(services, SYSTEM, "other") == []


def test_an_operators_reply_becomes_one_audited_entry(desk, services):
    review_id = talk(desk, DOGS, "yes", client="other").review_id
    with pytest.raises(InvalidError, match="a person wrote"):
        teach_reply(services, OPERATOR, review_id, DOGS)
    decide(desk, review_id, "respond", REPLY)
    with pytest.raises(ForbiddenError):
        teach_reply(services, Actor("ana", Role.ANALYST), review_id, DOGS)
    with pytest.raises(NotFoundError):
        teach_reply(services, Actor("oz", Role.OPERATOR, []), review_id, DOGS)

    for _ in range(2):
        teach_reply(services, OPERATOR, review_id, DOGS)
    assert editing.list_entries(services, SYSTEM, "other").total == 1
    logged = [
        one.actor for one in audit.list_entries(services, SYSTEM) if one.action == "Added entry"
    ]
    assert logged == ["olu"]
    assert say(desk, "Can I bring my dog?", "next", "other").reply.startswith(REPLY)


def test_an_upgrade_keeps_the_faq_and_lists_earlier_unanswered_questions(tmp_path):
    with closing(sqlite3.connect(tmp_path / "signalbox.sqlite")) as db:
        db.executescript((ROOT / "tests/fixtures/homes/0003/signalbox.sql").read_text("utf-8"))
        db.executescript("UPDATE reviews SET cause = 'no_answer' WHERE kind = 'chat'")
        stored = db.execute("SELECT ref, answer FROM faq_entries ORDER BY id").fetchall()

    with closing(Services(Settings(home=tmp_path))) as services:
        entries = editing.list_entries(services, SYSTEM, "other").entries
        assert [(one.id, one.answer) for one in entries] == stored != []
        assert [gap.times for gap in list_gaps(services, SYSTEM, "other")] == [1]

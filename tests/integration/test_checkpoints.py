"""Paused runs as several LangGraph releases store them. See fixtures/checkpoints/write.py."""

import json
import sqlite3
from contextlib import closing

import pytest
from sqlalchemy import update

from core.accounts.access import SYSTEM
from core.reviews import inbox
from core.reviews.tables import reviews
from core.tracing.spans import read_trace
from graphs.desk import Desk
from graphs.routing import state
from graphs.routing.runs import thread_config
from tests.needs import ROOT
from tests.visitor import HUMAN, decide, say, threads, transcript

FIXTURES = ROOT / "tests/fixtures/checkpoints"
PAUSED = json.loads((FIXTURES / "paused_state.json").read_bytes())
RELEASES = ["0.2.76", "0.6.11", "1.3.6"]


def install_store(home, releases):
    """The first release's file, with its own table layout, plus the rows of the others."""
    thread_ids = []
    with closing(sqlite3.connect(home / "checkpoints.sqlite")) as store:
        for release in releases:
            dump = (FIXTURES / f"langgraph-{release}.sql").read_text()
            with closing(sqlite3.connect(":memory:")) as source:
                source.executescript(dump)
                thread_ids += source.execute("SELECT thread_id FROM checkpoints").fetchone()
                if len(thread_ids) == 1:
                    store.executescript(dump)
                    continue
                for table in ("checkpoints", "writes"):
                    names = [row[1] for row in store.execute(f"PRAGMA table_info({table})")]
                    rows = source.execute(f"SELECT {','.join(names)} FROM {table}")
                    marks = ",".join("?" * len(names))
                    store.executemany(f"INSERT INTO {table} VALUES ({marks})", rows)
        store.commit()
    return thread_ids


def review_of(desk, thread_id):
    """A review that points at the stored run. Its own draft differs from the run's."""
    review = inbox.get_review(desk.services, SYSTEM, say(desk, HUMAN, thread_id).review_id)
    desk.checkpoints.delete_thread(review.thread_id)
    interrupts = desk.graph.get_state(thread_config(thread_id)).interrupts
    interrupt_id = interrupts[0].id if interrupts else "this release gave none"
    with desk.services.db.write() as db:
        point = update(reviews).values(thread_id=thread_id, interrupt_id=interrupt_id)
        db.execute(point.where(reviews.c.id == review.id))
    return review.id


@pytest.mark.parametrize("releases", [*([one] for one in RELEASES), RELEASES], ids="+".join)
def test_old_new_and_mixed_stores_resume_with_equal_state(app_settings, releases):
    thread_ids = install_store(app_settings.home, releases)
    with closing(Desk(app_settings)) as desk:
        fresh = say(desk, HUMAN).review_id
        for thread_id in thread_ids:
            assert desk.graph.get_state(thread_config(thread_id)).values == PAUSED
            assert decide(desk, review_of(desk, thread_id), "approve").error is None
            assert transcript(desk, thread_id)[2:] == [("assistant", PAUSED["reply"]["text"])]
        assert decide(desk, fresh, "approve").error is None
        assert threads(desk) == set()


def test_the_state_is_plain_json(desk):
    review = inbox.get_review(desk.services, SYSTEM, say(desk, HUMAN).review_id)
    values = desk.graph.get_state(thread_config(review.thread_id)).values
    assert json.loads(json.dumps(values)) == values
    assert values["version"] == state.VERSION


def test_state_written_before_a_field_existed_gets_nested_models_and_the_default():
    older = json.loads(json.dumps(PAUSED))
    del older["route"]["options"], older["jobs"]
    assert state.read_state(older) == state.read_state(PAUSED)
    assert state.read_state(older).classification.best.intent == "technical"


@pytest.mark.parametrize("damage", ["corrupt", "missing", "newer"])
def test_an_unreadable_checkpoint_is_a_visible_error_and_blocks_nothing(desk, monkeypatch, damage):
    with monkeypatch.context() as patch:
        if damage == "newer":
            patch.setattr("graphs.routing.turns.VERSION", 99)
            patch.setattr(state, "VERSION", 99)
        broken = say(desk, HUMAN)
    with closing(sqlite3.connect(desk.services.home / "checkpoints.sqlite")) as store, store:
        if damage == "corrupt":
            store.execute("UPDATE checkpoints SET checkpoint = x'c1c1'")
        elif damage == "missing":
            store.execute("DELETE FROM checkpoints")
    healthy = say(desk, HUMAN, "healthy")

    assert "could not be resumed" in decide(desk, broken.review_id, "respond", "Hi.").error
    assert transcript(desk)[2:] == [("operator", "Hi.")]
    assert any(span.error for span in read_trace(desk.services, SYSTEM, broken.trace_id))
    assert decide(desk, healthy.review_id, "approve").error is None

"""What earlier releases stored opens whole. See fixtures/homes/write.py."""

import sqlite3
from contextlib import closing

import pytest
from sqlalchemy import insert

from core import clock
from core.accounts.access import SYSTEM
from core.clients.registry import change_client
from core.intents.releasing import roll_back
from core.intents.tables import intent_models
from core.jobs.outbox import queued_jobs
from core.knowledge.entries import Entry, import_entries
from core.leads.listing import list_leads
from core.models.names import DEFAULT_ENCODER
from core.research.runs import get_run
from core.reviews import inbox
from core.settings import Settings
from core.visitors.enrichment import enrich_visitor
from graphs.desk import Desk
from tests.needs import ROOT
from tests.researcher import NONSENSE, finding_with, research, settle
from tests.teacher import EXAMPLES, GOLDEN, TAUGHT, client_of, shop, teach, verdict
from tests.visitor import configure, decide, say, threads, transcript

HOMES = sorted((ROOT / "tests/fixtures/homes").glob("0*"))
DOGS = Entry(id="dogs", question="Are dogs allowed?", answer="Yes, on a lead.")


@pytest.mark.parametrize("stored", HOMES, ids=lambda folder: folder.name)
def test_paused_work_of_each_schema_is_finished_and_new_work_starts(stored, tmp_path):
    for dump in stored.glob("*.sql"):
        with closing(sqlite3.connect(tmp_path / f"{dump.stem}.sqlite")) as db:
            db.executescript(dump.read_text(encoding="utf-8"))

    with closing(Desk(Settings(home=tmp_path))) as desk:
        chat, *paused_runs = inbox.list_reviews(desk.services, SYSTEM, "pending")
        import_entries(desk.services, SYSTEM, "other", [DOGS])
        meanwhile = say(desk, DOGS.question, chat.conversation_ref, "other")
        assert (meanwhile.review_id, meanwhile.action) == (chat.id, "answer")
        assert decide(desk, chat.id, "approve").error is None
        assert transcript(desk, client="other")[-1] == ("assistant", chat.draft)

        assert len(paused_runs) == (stored.name != "0001")
        for review in paused_runs:
            run = get_run(desk.services, SYSTEM, review.run_id)
            done = settle(desk, run, "strike", findings=[finding_with(run, "14 days")])
            assert done.status == "done"
            assert finding_with(done, "30 days") == finding_with(run, "30 days")
        assert threads(desk) == set()
        assert research(desk, NONSENSE).status == "waiting"
        if stored.name >= "0003":
            assert verdict(desk.services, "has my parcel been shipped").intent == "order"
            assert verdict(desk.services, "Hello!").basis == "correction"
        if stored.name >= "0006":
            assert list_leads(desk.services, SYSTEM, "other")[0].email == "ana@blue-fox.example"
            (job,) = [job for job in queued_jobs(desk.services) if job.kind == "enrich_visitor"]
            enrich_visitor(desk.services, job.subject_id)
            assert "Blue Fox" in str(list_leads(desk.services, SYSTEM, "other")[0])


def test_a_classifier_of_the_first_format_serves_and_is_replaced_and_returned_to(desk):
    """The file is tests.teacher's examples, as trained under schema 0002."""
    services, client = desk.services, client_of(desk.services)
    with services.db.write() as db:
        db.execute(
            insert(intent_models).values(
                client_id=client.id,
                version=1,
                encoder=DEFAULT_ENCODER,
                arrays=(ROOT / "tests/fixtures/classifier-1.npz").read_bytes(),
                summary={"intents": list(TAUGHT), "examples": 30, "accuracy": 0.9},
                created_at=clock.now(),
            )
        )
        change_client(db, client, model_version=1)
    configure(services, "routing.error_budget", 0.03, "other")
    assert verdict(services, "is it ready").confidence == pytest.approx(0.4968, abs=1e-3)
    assert [shop(desk, text).intent for text in ("Track my delivery", "and then?")] == ["order"] * 2

    trained = teach(services, [*EXAMPLES, *GOLDEN], promote=True)
    assert (trained.live, trained.comparison.overall.live) == (True, 3)
    assert roll_back(services, SYSTEM, "other") == 1

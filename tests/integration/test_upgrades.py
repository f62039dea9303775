"""What earlier releases stored opens whole. See fixtures/homes/write.py."""

import sqlite3
from contextlib import closing

import pytest

from core.accounts.access import SYSTEM
from core.research.runs import get_run
from core.reviews import inbox
from core.settings import Settings
from graphs.desk import Desk
from tests.needs import ROOT
from tests.researcher import NONSENSE, finding_with, research, settle
from tests.visitor import decide, threads, transcript

HOMES = sorted((ROOT / "tests/fixtures/homes").glob("0*"))


@pytest.mark.parametrize("stored", HOMES, ids=lambda folder: folder.name)
def test_paused_work_of_each_schema_is_finished_and_new_work_starts(stored, tmp_path):
    for dump in stored.glob("*.sql"):
        with closing(sqlite3.connect(tmp_path / f"{dump.stem}.sqlite")) as db:
            db.executescript(dump.read_text(encoding="utf-8"))

    with closing(Desk(Settings(home=tmp_path))) as desk:
        chat, *paused_runs = inbox.list_reviews(desk.services, SYSTEM, "pending")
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

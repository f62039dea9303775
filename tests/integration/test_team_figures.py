from datetime import UTC, datetime, timedelta

import pytest
from sqlalchemy import insert

from core import clock, csv_files, ids
from core.accounts.access import SYSTEM, Actor, Role
from core.errors import InvalidError, NotFoundError
from core.research.runs import cancel_run
from core.reviews.figures import read_team
from core.reviews.tables import reviews
from tests.needs import on_both_databases
from tests.researcher import NONSENSE, research
from tests.visitor import HUMAN, configure, decide, say

NOW = datetime(2027, 3, 10, 12, tzinfo=UTC)
DAY = 24 * 60
ANA = Actor("ana", Role.OPERATOR)
QUOTING = {"citations": [{"id": "7", "title": "Prices", "score": 0.4}]}


@pytest.fixture
def add(services, monkeypatch):
    """A review that opened `ago` minutes ago, was due in 15 and was decided after `waited`."""
    monkeypatch.setattr(clock, "now", lambda: NOW)

    def add_review(ago, waited=None, by="ana", handled=None, **columns):
        opened = NOW - timedelta(minutes=ago)
        row = {"id": ids.new_id(), "client_id": 1, "kind": "chat", "status": "pending"}
        row |= {"version": 1, "cause": "unsure", "reason": "", "draft": "Hi", "details": {}}
        row |= {"trace_id": "t", "overdue": False, "created_at": opened}
        row["due_at"] = opened + timedelta(minutes=15)
        if waited is not None:
            decided = opened + timedelta(minutes=waited)
            row |= {"status": "done", "decision": "approve", "decided_by": by}
            row["decided_at"] = decided
        if handled:
            row |= {"owner": by, "claimed_at": decided - timedelta(seconds=handled)}
        with services.db.write() as db:
            db.execute(insert(reviews).values(row | columns))

    return add_review


def test_a_large_order_is_no_support_case(services, add):
    add(5, cause="approval", details={"summary": "10 × Tea"})
    assert [one.label for one in read_team(services, SYSTEM).reasons] == ["Large order"]


@on_both_databases
def test_each_figure_follows_its_definition(services, add):
    add(100, 2, handled=30, details=QUOTING)
    add(100, 4, handled=90, details=QUOTING, decision="edit", decision_text="Hello")
    add(100, 6, "ben", handled=500, owner="ana", details={"summary": "An outage"})
    add(100, 20, "ben", cause="unsupported", decision="edit", decision_text="Hi")
    add(100, 15, SYSTEM.name, decision="reject", details=QUOTING)
    add(100, 8, "ben", due_at=None, overdue=True, kind="outside", cause="new_cause")
    add(
        100,
        1,
        "key app",
        kind="outside",
        decision="reject",
        decision_targets={"ending": "withdrawn"},
    )
    add(30)
    add(1)

    team = read_team(services, SYSTEM)
    now = team.total
    assert (now.opened, now.decided, now.rejected_at_deadline, now.still_waiting) == (8, 5, 1, 2)
    assert (now.waiting_p50, now.waiting_p90, now.decided_waiting_p90) == (360, 1800, 1200)
    assert (now.handled, now.handling_p50, now.handling_p90) == (2, 30, 90)
    assert (now.missed, now.due, now.unchanged, now.drafts) == (4, 7, 2, 3)
    assert [(one.name, one.decided, one.missed) for one in team.people] == [
        ("ana", 2, 0),
        ("ben", 3, 2),
    ]
    assert [(one.label, one.opened) for one in team.reasons] == [
        ("Unsure", 5),
        ("New cause", 1),
        ("Not in its sources", 1),
        ("Support case", 1),
    ]
    assert read_team(services, SYSTEM, kind="outside").total.opened == 1
    empty = read_team(services, SYSTEM, "other").total
    assert (empty.waiting_p50, empty.handling_p50, empty.missed_rate) == (None, None, None)


def test_neither_a_fresh_burst_nor_an_old_backlog_flatters_the_wait(services, add):
    add(60, 10)
    add(1)
    add(1)
    assert read_team(services, SYSTEM, days=7).total.waiting_p50 == 600
    for _ in range(4):
        add(40 * DAY)
    now = read_team(services, SYSTEM, days=7).total
    assert (now.waiting_p50, now.missed, now.due) == (40 * DAY * 60, 4, 5)


def test_days_are_the_client_s_and_the_period_before_is_seen_as_it_stood(services, add):
    configure(services, "timezone", "Asia/Jakarta")
    add(19 * 60 + 5, 10)  # 23:55 there.
    add(DAY + 60, 120)  # Still waiting at this time yesterday.
    today = read_team(services, SYSTEM, "acme", 1)
    assert (today.total.opened, today.total.decided) == (0, 1)
    before = today.before
    assert (before.opened, before.decided, before.missed, before.waiting_p50) == (1, 0, 1, 3600)
    days = read_team(services, SYSTEM, "acme", 2).days
    assert [(one.name, one.opened, one.decided) for one in days] == [
        ("2027-03-09", 2, 1),
        ("2027-03-10", 0, 1),
    ]


def test_who_sees_whose_row_and_a_name_stays_text_in_the_file(services, add):
    add(9, 1)
    add(9, 1, "=ben")

    def names(actor):
        return [one.name for one in read_team(services, actor).people]

    assert (names(SYSTEM), names(ANA)) == (["=ben", "ana"], ["ana"])
    assert names(Actor("ana", Role.MANAGER)) == names(Actor("ana", Role.ANALYST)) == []
    raw = read_team(services, SYSTEM).csv()
    assert b'"person","\'=ben"' in raw
    header, first, *_ = (row for _, row in csv_files.records(raw.decode("utf-8-sig"), ","))
    assert dict(zip(header, first, strict=True))["waiting_p50"] == "60.0"

    outsider = Actor("cy", Role.ADMIN, client_ids=[2])
    assert read_team(services, outsider).total.opened == 0
    with pytest.raises(NotFoundError):
        read_team(services, outsider, "acme")
    with pytest.raises(InvalidError, match="1 to 366"):
        read_team(services, SYSTEM, days=0)


def test_stock_drafts_playground_demo_and_cancelled_research_do_not_count(desk, services):
    for channel in ("api", "playground", "demo"):
        decide(desk, say(desk, HUMAN, channel, channel=channel).review_id, "approve", actor=ANA)
    run = research(desk, NONSENSE)
    assert read_team(services, SYSTEM).total.still_waiting == 1
    cancel_run(services, ANA, run.id)
    for simulated in (False, True):
        now = read_team(services, SYSTEM, simulated=simulated).total
        assert (now.opened, now.decided, now.still_waiting, now.drafts) == (1, 1, 0, 0)

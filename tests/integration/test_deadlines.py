from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta

import pytest
from sqlalchemy import insert, select, update

from core import clock, ids
from core.accounts.access import SYSTEM
from core.clients.registry import add_site
from core.conversations.work import neglected_conversations
from core.deliveries.history import list_deliveries
from core.deliveries.webhooks import add_webhook
from core.research import runs
from core.reviews import missed
from core.reviews.overdue import flag_overdue
from core.reviews.tables import missed_deadlines, reviews
from graphs.research.runs import advance
from graphs.routing.chat import catch_up
from tests.needs import on_both_databases
from tests.researcher import research
from tests.visitor import HUMAN, configure, decide, review_of, say, transcript

SATURDAY = datetime(2027, 3, 13, 11, tzinfo=UTC)


@pytest.fixture
def alerts(services):
    """Nothing is sent in this module: it reads what is queued."""
    add_webhook(services, SYSTEM, "slack", "http://127.0.0.1:1/", ["review.overdue"])
    return lambda: [one.payload for one in list_deliveries(services, SYSTEM)]


def sweep(desk):
    flag_overdue(desk.services)
    for conversation_id in neglected_conversations(desk.services):
        catch_up(desk, conversation_id)


def change(services, **values):
    with services.db.write() as db:
        db.execute(update(reviews).values(**values))


@on_both_databases
def test_two_sweeps_at_once_alert_and_tell_once_and_only_real_traffic_alerts(desk, alerts, later):
    turn = say(desk, HUMAN)
    for channel in ("demo", "playground"):
        say(desk, HUMAN, channel, channel=channel)
    later(minutes=16)
    with ThreadPoolExecutor() as pool:
        list(pool.map(flag_overdue, [desk.services] * 3))
    (alert,) = alerts()
    assert (alert["review_id"], alert["reviews"][0]["message"]) == (turn.review_id, HUMAN)
    assert [len(transcript(desk, ref)) for ref in ("c", "demo", "playground")] == [3, 3, 3]
    assert review_of(desk, turn).decision is None


def test_out_of_hours_the_visitor_hears_when_the_team_is_back(desk, later, monkeypatch):
    monkeypatch.setattr(clock, "now", lambda: SATURDAY)
    configure(desk.services, "timezone", "Europe/Paris")
    configure(desk.services, "review.opening_hours", ["weekdays 9-5"])
    turn = say(desk, HUMAN)
    assert turn.reply.endswith("is back on Monday 15 March at 09:00 CET.")
    assert "lundi 15 mars" in say(desk, "Je veux parler à un humain", "fr").reply
    configure(desk.services, "review.on_missed", "collect_email")
    assert "leave your email" in say(desk, HUMAN, "asked").reply

    later(hours=45, minutes=14)
    sweep(desk)
    assert not review_of(desk, turn).overdue
    later(minutes=1)
    sweep(desk)
    assert review_of(desk, turn).overdue


@on_both_databases
def test_a_deadline_is_filled_in_after_an_upgrade_and_follows_the_config(desk):
    add_site(desk.services, SYSTEM, "acme", "eu")
    turns = [say(desk, HUMAN), say(desk, HUMAN, "eu", site="eu")]

    def minutes():
        sweep(desk)
        found = [review_of(desk, turn) for turn in turns]
        return [(one.due_at - one.created_at) / timedelta(minutes=1) for one in found]

    assert minutes() == [15, 15]
    change(desk.services, due_at=None)
    assert minutes() == [15, 15]
    configure(desk.services, "review.overdue_minutes", 60, client=None)
    configure(desk.services, "review.overdue_minutes", 5, site="eu")
    assert minutes() == [60, 5]


def test_an_address_is_asked_for_only_if_none_is_known_and_is_acknowledged(desk, later):
    configure(desk.services, "review.on_missed", "collect_email")
    for ref, more in [("c", "hello?"), ("known", "bo@fox.example"), ("no", "Don't email me")]:
        say(desk, HUMAN, ref)
        say(desk, more, ref)
    later(minutes=16)
    sweep(desk)
    asked = ["leave your email" in transcript(desk, ref)[-1][1] for ref in ("c", "known", "no")]
    assert asked == [True, False, False]
    joined = say(desk, "try ana@fox.example then")
    assert (joined.status, "noted ana@fox.example" in joined.reply) == ("waiting", True)


@on_both_databases
def test_reject_takes_effect_for_a_chat_and_a_research_run(desk, alerts, later):
    configure(desk.services, "review.on_missed", "reject", client=None)
    turn, run = say(desk, HUMAN), research(desk, "What is the refund policy?")
    later(minutes=16)
    sweep(desk)
    advance(desk, run.id)
    review = review_of(desk, turn)
    assert (review.status, review.decision, review.decided_by) == ("done", "reject", SYSTEM.name)
    assert [text[:25] for _, text in transcript(desk)[2:]] == ["I am sorry, we cannot hel"]
    assert runs.get_run(desk.services, SYSTEM, run.id).status == "rejected"
    assert len(alerts()) == 2


@pytest.mark.parametrize(("hold", "spared"), [("claimed_until", 10), ("snoozed_until", 25)])
def test_reject_waits_for_an_operator_who_has_it_open_or_snoozed(desk, later, hold, spared):
    configure(desk.services, "review.on_missed", "reject")
    turn, answered = say(desk, HUMAN), say(desk, HUMAN, "answered")
    later(minutes=16)
    change(desk.services, claimed_at=clock.now(), **{hold: clock.now() + timedelta(minutes=10)})
    sweep(desk)
    later(minutes=spared - 1)
    sweep(desk)
    assert (review_of(desk, turn).status, len(transcript(desk))) == ("pending", 3)
    decide(desk, answered.review_id, "approve")
    later(minutes=2)
    sweep(desk)
    assert [review_of(desk, one).decision for one in (turn, answered)] == ["reject", "approve"]


def test_switching_to_reject_spares_what_was_missed_before(desk, later):
    turn = say(desk, HUMAN)
    later(minutes=16)
    sweep(desk)
    configure(desk.services, "review.on_missed", "reject")
    sweep(desk)
    assert review_of(desk, turn).status == "pending"


def test_a_flood_is_one_alert_and_holds_up_no_other_client(desk, alerts, later, monkeypatch):
    monkeypatch.setattr(missed, "PER_SWEEP", 10)
    say(desk, HUMAN)
    with desk.services.db.write() as db:
        row = db.execute(select(reviews)).mappings().one()
        db.execute(insert(reviews), [{**row, "id": ids.new_id()} for _ in range(999)])
    say(desk, HUMAN, client="other")
    later(minutes=16)
    flag_overdue(desk.services)
    assert sorted((one["count"], len(one["reviews"])) for one in alerts()) == [(1, 1), (1000, 20)]
    assert len(transcript(desk, client="other")) == 3
    with desk.services.db.read() as db:
        assert len(db.execute(select(missed_deadlines)).all()) == 991

import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from typing import Annotated, Literal

import pytest
from pydantic import BaseModel, Discriminator, TypeAdapter
from sqlalchemy import select

from core.accounts import people
from core.accounts.access import SYSTEM, Actor, Role
from core.clients.registry import update_client
from core.deliveries.tables import deliveries
from core.deliveries.webhooks import add_webhook
from core.errors import ConflictError, ForbiddenError, InvalidError, NotFoundError
from core.outside.replies import Reply
from core.outside.requests import ask, look, withdraw
from core.reviews import inbox
from core.reviews.records import Decision, OutsideDecision
from core.services import Services
from pages.operate.inbox.drawing import render
from pages.operate.inbox.place import Dialog
from tests.interrupts import ARGS, batch, inbox_request, per_call
from tests.needs import on_both_databases

APP = Actor("key billing", Role.APP)
OLA = Actor("ola", Role.OPERATOR)
EDITED = ARGS | {"amount": 5.0}
TWO = batch(("refund", ARGS), ("email", {"to": "ana@example.com"}))


@pytest.fixture
def services(app_settings):
    with closing(Services(app_settings)) as opened:
        yield opened


def post(services, body):
    return ask(services, APP, "acme", body)


def decide(services, review, actor=OLA, **decision):
    inbox.record_decision(services, actor, review.id, OutsideDecision(**decision), None)
    return Reply.of(look(services, APP, "acme", review.id))


def sent(services):
    with services.db.read() as db:
        return db.execute(select(deliveries.c.recipient, deliveries.c.payload)).all()


@on_both_databases
def test_each_decision_comes_back_in_the_format_that_asked_with_exact_values(services):
    decisions = [
        {"type": "approve"},
        {"type": "edit", "args": EDITED},
        {"type": "respond", "text": "Ask first"},
        {"type": "reject", "text": "No"},
    ]
    as_inbox = [
        {"type": "accept", "args": {"action": "refund", "args": ARGS}},
        {"type": "edit", "args": {"action": "refund", "args": EDITED}},
        {"type": "response", "args": "Ask first"},
        {"type": "ignore", "args": None},
    ]
    as_langchain = [
        {"type": "approve"},
        {"type": "edit", "edited_action": {"name": "refund", "args": EDITED}},
        {"type": "respond", "message": "Ask first"},
        {"type": "reject", "message": "No"},
    ]
    for decision, response, choice in zip(decisions, as_inbox, as_langchain, strict=True):
        for body, resume in [
            (inbox_request(), [response]),
            ([inbox_request()], [response]),
            (batch(("refund", ARGS)), {"decisions": [choice]}),
            (per_call(), choice),
            ({"id": decision["type"], "value": per_call()}, {decision["type"]: choice}),
        ]:
            reply = decide(services, post(services, body), **decision)
            assert json.dumps(json.loads(reply.model_dump_json())["resume"]) == json.dumps(resume)


def test_an_app_that_says_arguments_is_answered_with_arguments(services):
    body = batch(("refund", {})) | {"action_requests": [{"name": "refund", "arguments": ARGS}]}
    [decision] = decide(services, post(services, body), type="edit", args={}).resume["decisions"]
    assert decision["edited_action"] == {"name": "refund", "arguments": {}}


def test_a_single_call_takes_its_decisions_and_its_schema_from_the_response_schema(services):
    class Pay(BaseModel):
        amount: int

    class Edited(BaseModel):
        name: Literal["refund"]
        args: Pay

    class Edit(BaseModel):
        type: Literal["edit"]
        edited_action: Edited

    class Approve(BaseModel):
        type: Literal["approve"]

    def asking(answer):
        schema = TypeAdapter(answer).json_schema()
        return post(services, {"value": per_call({"amount": 1}), "response_schema": schema})

    assert asking(Approve).details.actions[0].allowed == ["approve"]
    review = asking(Annotated[Edit | Approve, Discriminator("type")])
    assert review.details.actions[0].allowed == ["approve", "edit"]
    with pytest.raises(InvalidError, match=r"args\.amount: 'x' is not of type 'integer'"):
        decide(services, review, type="edit", args={"amount": "x"})
    with pytest.raises(InvalidError, match="response_schema: It allows none"):
        asking(Pay)


def test_a_batch_is_decided_action_by_action_or_all_at_once(services):
    each = [{"type": "edit", "args": EDITED}, {"type": "reject"}]
    reply = decide(services, post(services, TWO), type="edit", actions=each)
    assert [one["type"] for one in reply.resume["decisions"]] == ["edit", "reject"]
    review = post(services, TWO)
    assert review.subject == "billing: refund and 1 more"
    review = inbox.record_decision(services, OLA, review.id, Decision(type="approve"), 1)
    assert review.status == "done"
    assert Reply.of(review).resume == {"decisions": [{"type": "approve"}] * 2}


def test_a_decision_that_the_app_did_not_allow_changes_nothing(services):
    limited = batch(("pay", {"n": 1}), schema={"properties": {"n": {"maximum": 5}}})
    approve = {"type": "approve"}
    for body, decision, why in [
        (inbox_request(allow_accept=False), approve, "allows only edit, respond, reject"),
        (inbox_request(allow_ignore=False), {"type": "reject"}, "allows only"),
        (limited, {"type": "edit", "args": {"n": 6}}, r"args\.n: 6 is greater"),
        (limited, {"type": "edit", "text": "6"}, "args: edit needs"),
        (limited, {"type": "edit", "args": {"n": float("nan")}}, r"args\.n: It is NaN"),
        (limited, {"type": "approve", "args": {"n": 2}}, "Use edit"),
        (limited, {"type": "respond", "text": " "}, "text: The message is empty"),
        (limited, {"type": "strike"}, "belong to research"),
        (TWO, {"type": "edit", "args": {}}, "a decision for each"),
        (TWO, {"type": "approve", "actions": [approve]}, "each of the 2"),
        (TWO, {"type": "reject", "actions": [approve] * 2}, "amount to approve"),
    ]:
        review = post(services, body)
        with pytest.raises(InvalidError, match=why):
            decide(services, review, **decision)
        assert look(services, APP, "acme", review.id) == review


def test_a_deadline_rejects_where_it_may_and_otherwise_gives_no_decision(services):
    [decision] = decide(services, post(services, batch(("a", {}))), SYSTEM, type="reject").resume[
        "decisions"
    ]
    assert decision == {"type": "reject", "message": "Nobody reviewed this before its deadline."}
    only_yes = batch(("a", {}), allowed=["approve"])
    expired = decide(services, post(services, only_yes), SYSTEM, type="reject")
    dismissed = decide(services, post(services, only_yes), type="reject", dismiss=True)
    assert (expired.status, expired.resume) == ("expired", None)
    assert (dismissed.status, dismissed.resume) == ("dismissed", None)


@on_both_databases
def test_simultaneous_posts_open_one_review_and_simultaneous_decisions_send_one_webhook(services):
    for name in ("billing", "another"):
        add_webhook(services, SYSTEM, name, "http://127.0.0.1/never-sent", ["review.decided"])
    body = {"id": "i1", "value": TWO, "thread_id": "t", "webhook": "billing"}

    def try_to(kind):
        with suppress(ConflictError):
            return decide(services, review, type=kind)

    with ThreadPoolExecutor(4) as pool:
        review, *others = pool.map(lambda _: post(services, body), range(4))
        [won] = filter(None, pool.map(try_to, ["approve", "reject"] * 2))
    assert others == [review] * 3
    [(recipient, payload)] = sent(services)
    assert (recipient, payload["thread_id"], payload["resume"]) == ("billing", "t", won.resume)
    assert Reply.of(post(services, body)) == won
    assert inbox.spent_threads(services) == []


def test_one_approval_never_serves_for_another_request(services):
    def first_and_again(first, again):
        review = post(services, first)
        assert post(services, first).id == review.id
        decide(services, review, type="approve")
        return post(services, again).status

    same_id = {"interrupt_id": "i", "thread_id": "t"}
    assert first_and_again(per_call() | same_id, per_call(EDITED) | same_id) == "pending"
    no_id = per_call() | {"thread_id": "u"}
    assert first_and_again(no_id, no_id) == "pending"


def test_the_value_may_sit_wherever_langgraph_puts_it(services):
    whole = {"id": "i", "value": [inbox_request()], "response_schema": None}
    bodies = [whole, [whole], {"interrupt": whole}, {"__interrupt__": [whole]}]
    bodies.append(inbox_request() | {"interrupt_id": "i"})
    assert len({post(services, body).id for body in bodies}) == 1
    review = post(services, {"value": TWO, "app": "Shop", "priority": "urgent"})
    assert (review.details.app, review.priority, review.cause) == ("Shop", "urgent", "outside")


def test_a_withdrawn_review_leaves_the_queue_and_a_decided_one_stays_decided(services):
    body = {"id": "i", "value": TWO}
    review = post(services, body)
    for _ in range(2):
        assert Reply.of(withdraw(services, APP, "acme", review.id)).status == "withdrawn"
    assert len(inbox.list_reviews(services, OLA, "pending")) == 0
    with pytest.raises(ConflictError, match="key billing already withdrew"):
        decide(services, review, type="approve")
    review = post(services, body)
    decide(services, review, type="approve")
    with pytest.raises(ConflictError, match="too late"):
        withdraw(services, APP, "acme", review.id)


def test_an_app_may_only_ask_and_only_for_its_own_clients(services):
    review = post(services, TWO)
    with pytest.raises(ForbiddenError):
        decide(services, review, APP, type="approve")
    with pytest.raises(ForbiddenError):
        ask(services, Actor("ann", Role.ANALYST), "acme", TWO)
    stranger = Actor("key other", Role.APP, [review.client_id + 1])
    for slug in ("acme", "other"):
        for use in (look, withdraw):
            with pytest.raises(NotFoundError):
                use(services, stranger, slug, review.id)
    with pytest.raises(InvalidError, match="for API keys"):
        people.add_person(services, SYSTEM, "bot", "correct horse", Role.APP)
    update_client(services, SYSTEM, "acme", name="Acme", archived=True)
    with pytest.raises(NotFoundError, match="archived"):
        post(services, TWO)


def test_a_bulk_decision_shows_the_calls_that_it_would_approve(services):
    review = post(services, batch(("refund", {"amount": 20.0}), ("delete", {"row": 7})))
    shown = render("dialogs", "bulk", Dialog("bulk", None, ticked=[review]))
    assert "refund(amount=20.0)\ndelete(row=7)" in shown

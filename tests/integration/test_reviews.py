import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from core.accounts.access import SYSTEM, Actor, Role
from core.accounts.audit import list_entries
from core.conversations import outcomes, work
from core.conversations.history import load_turn
from core.conversations.intake import Incoming
from core.errors import ConflictError, InvalidError
from core.reviews import inbox
from core.reviews.overdue import flag_overdue
from core.reviews.records import Decision
from core.tracing.spans import read_trace
from graphs.desk import Desk
from graphs.routing import chat, runs
from tests.needs import on_both_databases
from tests.visitor import HUMAN, PRICE, configure, decide, say, threads, transcript

pytestmark = on_both_databases

DRAFT = "Hello, a member of the Acme team here. How can I help?"


class Crash(BaseException):
    """Passes through every handler, as the death of the process would."""


def crash(*_):
    raise Crash


def sweep(desk):
    for conversation_id in work.neglected_conversations(desk.services):
        chat.catch_up(desk, conversation_id)


def test_a_pause_is_a_real_interrupt_with_the_draft_and_the_reason(desk):
    review = inbox.get_review(desk.services, SYSTEM, say(desk, HUMAN).review_id)
    (interrupt,) = desk.graph.get_state(runs.thread_config(review.thread_id)).interrupts
    assert interrupt.id == review.interrupt_id
    assert interrupt.value == {"draft": DRAFT, "reason": "The visitor asked for a person."}
    assert DRAFT not in dict(transcript(desk)).values()


@pytest.mark.parametrize(
    ("kind", "text", "sent"),
    [
        ("approve", None, ("assistant", DRAFT)),
        ("edit", "Hi, Acme here.", ("operator", "Hi, Acme here.")),
        ("respond", "Call us.", ("operator", "Call us.")),
        ("reject", "Spam, I think", ("assistant", "No, sorry.")),
    ],
)
def test_each_decision_sends_its_text_once_and_the_chat_goes_on(desk, kind, text, sent):
    turn = say(desk, HUMAN)
    configure(desk.services, "wording.en.rejected", "No, sorry.")
    review = decide(desk, turn.review_id, kind, text)
    assert (review.status, review.error, threads(desk)) == ("done", None, set())
    assert transcript(desk)[2:] == [sent]
    assert load_turn(desk.services, turn.turn_id).status == "answered"
    assert list_entries(desk.services, SYSTEM)[0].action == "Decided review"
    assert say(desk, PRICE).status == "answered"


def test_of_simultaneous_decisions_one_counts_and_the_others_learn_whose(desk):
    review_id, together = say(desk, HUMAN).review_id, threading.Barrier(6)

    def attempt(number):
        together.wait()
        try:
            operator = Actor(f"op{number}", Role.OPERATOR)
            return decide(desk, review_id, "respond", f"From op{number}", actor=operator).decided_by
        except ConflictError as error:
            return str(error)

    with ThreadPoolExecutor(6) as pool:
        winner, *losers = sorted(pool.map(attempt, range(6)), key=len)
    assert losers == [f"{winner} already answered this review."] * 5
    assert transcript(desk)[2:] == [("operator", f"From {winner}")]


@pytest.mark.parametrize(
    ("sent", "answer", "status"),
    [
        ("What is your order number?", "A-4471", "waiting"),
        ("How many are you? I will check.", "We are a team of 50 people", "waiting"),
        ("Shall I refund it?", "yes", "waiting"),
        ("Anything else?", "thanks", "answered"),
        ("It is refunded.", "ok", "answered"),
    ],
)
def test_the_answer_to_a_person_s_question_comes_back_to_the_inbox(desk, sent, answer, status):
    decide(desk, say(desk, HUMAN).review_id, "respond", sent)
    assert say(desk, answer).status == status


def test_a_repeated_approval_leaves_the_next_review_waiting(desk):
    first = say(desk, HUMAN).review_id
    decide(desk, first, "approve")
    second = say(desk, HUMAN).review_id
    with pytest.raises(ConflictError):
        decide(desk, first, "approve")
    assert [review.id for review in inbox.list_reviews(desk.services, SYSTEM, "pending")] == [
        second
    ]


def test_a_new_message_joins_the_review_and_outdates_its_version(desk):
    paused, joined = say(desk, HUMAN), say(desk, "anyone there?")
    assert (joined.status, joined.review_id) == ("waiting", paused.review_id)
    with pytest.raises(ConflictError, match="at version 2"):
        decide(desk, paused.review_id, "approve", version=1)
    decide(desk, paused.review_id, "approve", version=2)
    assert load_turn(desk.services, joined.turn_id).reply == DRAFT
    assert transcript(desk).count(("assistant", DRAFT)) == 1


@pytest.mark.parametrize(("kind", "text"), [("edit", None), ("respond", " "), ("approve", "Other")])
def test_a_bad_decision_leaves_the_review_open(desk, kind, text):
    review_id = say(desk, HUMAN).review_id
    with pytest.raises(InvalidError):
        decide(desk, review_id, kind, text)
    assert decide(desk, review_id, "approve").status == "done"


def test_a_run_resumed_by_another_process_is_one_trace_without_an_error(desk, app_settings, later):
    turn = say(desk, HUMAN)
    later(minutes=10)
    with closing(Desk(app_settings)) as second:
        decide(second, turn.review_id, "approve")
    spans = read_trace(desk.services, SYSTEM, turn.trace_id)
    names = [span.name for span in spans]
    (wait,) = [span for span in spans if span.kind == "wait"]
    assert (names.count("human_review"), names.count("intent_classifier")) == (1, 1)
    assert not any(span.error for span in spans)
    assert round(wait.duration_ms / 60_000) == 10


@pytest.mark.parametrize("text", [PRICE, HUMAN])
def test_a_turn_cut_off_before_its_commit_is_answered_once(desk, monkeypatch, later, text):
    with monkeypatch.context() as patch, pytest.raises(Crash):  # noqa: PT012
        patch.setattr(outcomes, "store_spans", crash)
        say(desk, text)
    sweep(desk)
    assert transcript(desk) == [("visitor", text)]
    later(minutes=1)
    sweep(desk)
    sweep(desk)
    assert [role for role, _ in transcript(desk)] == ["visitor", "assistant"]
    assert (
        len(threads(desk))
        == len(inbox.list_reviews(desk.services, SYSTEM, "pending"))
        == (text == HUMAN)
    )


def test_a_holder_that_outlived_its_lease_commits_nothing(desk, later):
    stalled = chat.accept_message(desk, SYSTEM, "acme", Incoming("c", HUMAN))
    later(minutes=1)
    sweep(desk)
    turn = chat.await_turn(desk, stalled)
    assert (len(transcript(desk)), len(threads(desk))) == (2, 1)
    assert decide(desk, turn.review_id, "approve").error is None


def test_a_message_that_keeps_crashing_goes_to_a_person(desk, later):
    accepted = chat.accept_message(desk, SYSTEM, "acme", Incoming("c", PRICE))
    for _ in range(runs.MOST_ATTEMPTS - 1):
        later(minutes=1)
        work.claim_next(desk.services, accepted.conversation_id, "doomed")
    later(minutes=1)
    sweep(desk)
    (review,) = inbox.list_reviews(desk.services, SYSTEM, "pending")
    assert review.reason.endswith("It was cut off 3 times.")


def test_a_decision_cut_off_before_the_resume_is_sent_before_the_next_answer(desk):
    review_id = say(desk, HUMAN).review_id
    inbox.record_decision(desk.services, SYSTEM, review_id, Decision(type="approve"), None)
    assert len(work.neglected_conversations(desk.services)) == 1
    reply = say(desk, PRICE).reply
    assert transcript(desk)[-2:] == [("assistant", DRAFT), ("assistant", reply)]


def test_a_decision_cut_off_after_the_resume_is_sent_once(desk, monkeypatch, later):
    review_id = say(desk, HUMAN).review_id
    with monkeypatch.context() as patch, pytest.raises(Crash):  # noqa: PT012
        patch.setattr(outcomes, "store_spans", crash)
        decide(desk, review_id, "edit", "Here I am.")
    later(minutes=1)
    sweep(desk)
    assert transcript(desk)[2:] == [("operator", "Here I am.")]
    assert inbox.get_review(desk.services, SYSTEM, review_id).error is None


def test_a_review_that_nobody_takes_is_flagged_and_its_visitor_told_once(desk, later):
    say(desk, HUMAN)
    flag_overdue(desk.services)
    assert len(transcript(desk)) == 2
    later(minutes=16)
    flag_overdue(desk.services)
    flag_overdue(desk.services)
    (review,) = inbox.list_reviews(desk.services, SYSTEM, "pending")
    assert review.overdue
    assert [text[:18] for _, text in transcript(desk)[2:]] == ["Sorry for the wait"]

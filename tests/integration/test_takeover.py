import json
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from sqlalchemy import select

from core.accounts.access import SYSTEM, Actor, Right, Role
from core.accounts.audit import list_entries
from core.analytics.funnel import read_funnel
from core.clients.registry import get_client
from core.conversations import work
from core.conversations.handing_back import return_abandoned
from core.conversations.history import load_turn, read_transcript
from core.conversations.holds import held_by, list_holds
from core.conversations.intake import Incoming
from core.conversations.presence import report_presence
from core.conversations.takeover import send_as_operator, take_over
from core.errors import ConflictError, ForbiddenError, InvalidError, NotFoundError
from core.intents import mining
from core.intents.tables import intent_cases
from core.leads.listing import list_leads
from core.reviews import inbox
from core.reviews.records import Decision
from core.settings import Settings
from core.tracing.spans import read_trace
from graphs.desk import Desk
from graphs.routing import chat, runs
from tests.endpoint import endpoint, streams
from tests.needs import on_both_databases
from tests.visitor import DEMO, HUMAN, PRICE, configure, decide, review_of, say, threads, transcript

ANA, BEN = Actor("ana", Role.OPERATOR), Actor("ben", Role.OPERATOR)
BACK = ("assistant", "My colleague has left the chat, and the assistant is back.")


def take(desk, actor=ANA, holder=None):
    take_over(desk.services, actor, "acme", "c", holder)


def write(desk, text, actor=ANA, key=None):
    return send_as_operator(desk.services, actor, "acme", "c", text, key)


def give_back(desk, actor=ANA):
    chat.hand_back(desk, actor, "acme", "c")


def read(desk):
    return read_transcript(desk.services, SYSTEM, "acme", "c")


def sweep(desk):
    return_abandoned(desk.services)
    for conversation_id in work.neglected_conversations(desk.services):
        chat.catch_up(desk, conversation_id)


@on_both_databases
def test_the_assistant_is_silent_but_learns_and_then_answers_what_was_left(desk):
    services = desk.services
    say(desk, PRICE)
    take(desk)
    turn = say(desk, "That's not what I asked. My name is Zoe Li, zoe@blue-fox.example")
    assert (turn.status, turn.reply, turn.agent) == ("human", None, "human")
    assert [(one.conversation_id, one.unanswered) for one in held_by(services, ANA)] == [("c", 1)]
    assert (held_by(services, BEN), len(list_holds(services, BEN))) == ([], 1)
    assert list_leads(services, SYSTEM, "acme")[0].name == "Zoe Li"

    assert write(desk, "Hi Zoe.", key="1") == write(desk, "Hi Zoe.", key="1")
    left = say(desk, "Is there an Android app?")
    assert (read(desk).status, read(desk).unanswered) == ("human", [read(desk).messages[-1].id])
    give_back(desk)
    give_back(desk)
    said = read(desk).messages
    assert transcript(desk)[3:6] == [("operator", "Hi Zoe."), ("visitor", left.text), BACK]
    assert load_turn(services, left.turn_id).reply == said[6].text
    assert [one.trace_id for one in said[5:]] == [None, left.trace_id]
    assert write(desk, "Hi Zoe.", key="1").id == said[3].id

    mining.mine(services, get_client(services, SYSTEM, Right.READ, "acme"))
    with services.db.read() as db:
        assert ["misunderstood"] not in db.scalars(select(intent_cases.c.reasons)).all()
    total = read_funnel(services, SYSTEM, "acme", "day").total
    assert (total.messages, total.converted_conversations) == (3, 1)
    assert [(one.actor, one.action) for one in list_entries(services, SYSTEM)[:2]] == [
        ("ana", "Handed back conversation"),
        ("ana", "Took over conversation"),
    ]


@on_both_databases
def test_of_simultaneous_takeovers_in_two_processes_one_counts(desk, app_settings):
    say(desk, HUMAN)
    together = threading.Barrier(4)

    def attempt(number):
        together.wait()
        try:
            take((desk, second)[number % 2], Actor(f"op{number}", Role.OPERATOR))
        except ConflictError as error:
            return str(error)
        return f"op{number}"

    with closing(Desk(app_settings)) as second, ThreadPoolExecutor(4) as pool:
        winner, *losers = sorted(pool.map(attempt, range(4)), key=len)
    assert set(losers) == {f"{winner} has already taken over this conversation."}
    for refused in (lambda: write(desk, "Hi"), lambda: give_back(desk)):
        with pytest.raises(ConflictError, match=f"{winner} has this conversation"):
            refused()
    take(desk, BEN, winner)
    assert (read(desk).held_by, len(read(desk).takeovers)) == ("ben", 1)


@on_both_databases
def test_a_turn_in_flight_says_nothing_once_a_person_has_taken_over(desk):
    accepted = chat.accept_message(desk, SYSTEM, "acme", Incoming("c", HUMAN))
    take(desk)
    assert chat.await_turn(desk, accepted).status == "human"
    assert transcript(desk) == [("visitor", HUMAN)]
    assert (len(inbox.list_reviews(desk.services, SYSTEM, "pending")), threads(desk)) == (0, set())


@on_both_databases
def test_a_takeover_closes_the_review_which_reopens_if_nobody_spoke(desk, later):
    first, joined = say(desk, HUMAN), say(desk, "anyone there?")
    pending = review_of(desk, first)
    take(desk)
    closed = review_of(desk, first)
    assert (closed.status, closed.decision, closed.decided_by) == ("done", "respond", "ana")
    assert load_turn(desk.services, joined.turn_id).status == "human"
    with pytest.raises(ConflictError, match="ana already took over this review"):
        decide(desk, first.review_id, "approve")
    (spent,) = inbox.spent_threads(desk.services)
    runs.retire_thread(desk, spent)

    third = say(desk, "hello?")
    assert held_by(desk.services, ANA)[0].unanswered == 3
    later(minutes=11)
    sweep(desk)
    again = review_of(desk, first)
    assert (again.status, again.decision, again.due_at) == ("pending", None, pending.due_at)
    assert decide(desk, again.id, "respond", "Here now.").error is None
    replies = {load_turn(desk.services, one.turn_id).reply for one in (first, joined, third)}
    assert (replies, threads(desk)) == ({"Here now."}, set())
    assert BACK not in transcript(desk)


def test_an_operator_who_goes_away_loses_it_and_the_visitor_is_answered(desk, later):
    configure(desk.services, "conversation.idle_minutes", 1)
    trace_id = say(desk, HUMAN).trace_id
    take(desk)
    write(desk, "One moment.")
    assert "waiting_for_person" in {s.name for s in read_trace(desk.services, SYSTEM, trace_id)}
    later(minutes=8)
    take(desk)
    later(minutes=8)
    asked = say(desk, PRICE)
    sweep(desk)
    assert (asked.status, read(desk).held_by) == ("human", "ana")
    later(minutes=3)
    sweep(desk)
    assert "Starter is $8" in load_turn(desk.services, asked.turn_id).reply
    assert (read(desk).status, read(desk).takeovers[0].ending) == ("open", "idle")
    assert len(inbox.list_reviews(desk.services, SYSTEM, "pending")) == 0


def test_a_decided_reply_goes_out_before_anybody_can_take_over(desk):
    review_id = say(desk, HUMAN).review_id
    inbox.record_decision(desk.services, BEN, review_id, Decision(type="approve"), None)
    with pytest.raises(ConflictError, match="ben has just decided"):
        take(desk)
    sweep(desk)
    take(desk)
    assert (len(transcript(desk)), read(desk).held_by) == (3, "ana")


def test_what_the_assistant_had_asked_stands_only_if_no_operator_spoke(desk):
    say(desk, DEMO)
    take(desk)
    say(desk, "zoe@blue-fox.example")
    give_back(desk)
    assert "your name" in transcript(desk)[-1][1]
    take(desk)
    write(desk, "I have booked it for you.")
    give_back(desk)
    assert say(desk, "Blue Monday").slots == {}
    assert "name" not in read(desk).profile


def test_a_follow_up_goes_on_with_what_the_visitor_asked_the_operator(desk):
    say(desk, "Do you have a REST API?")
    take(desk)
    say(desk, PRICE)
    write(desk, "From $8 a user.")
    give_back(desk)
    turn = say(desk, "and what about the other one?")
    assert (turn.intent, turn.basis) == ("pricing", "follow_up")


def test_a_model_is_not_called_meanwhile_and_afterwards_reads_all_that_was_said(home):
    def taken_mid_stream(request):
        take(desk)
        streams("From $8 a month. ", "Ask us.")(request)

    pieces = []
    with endpoint(taken_mid_stream, streams("Yes.")) as model:
        settings = Settings(home=home, model="scripted", openai_base_url=f"{model.url}/v1")
        with closing(Desk(settings)) as desk:
            turn = chat.send_message(desk, SYSTEM, "acme", Incoming("c", PRICE), pieces.append)
            assert (turn.status, pieces) == ("human", [])
            say(desk, "We are a school")
            write(desk, "Hello.")
            write(desk, "Schools pay half.")
            for number in range(4):
                say(desk, f"Point {number}")
                write(desk, f"Noted {number}")
            give_back(desk)
            assert len(model.requests) == 1
            say(desk, "Is there a free trial?")
    prompt = [
        (one["role"], one["content"]) for one in json.loads(model.requests[-1][2])["messages"]
    ]
    assert prompt[1:3] == [
        ("user", f"{PRICE}\nWe are a school"),
        ("assistant", "Hello.\n\nSchools pay half."),
    ]
    assert prompt[-2:] == [("assistant", "Noted 3"), ("user", "Is there a free trial?")]


def test_roles_clients_and_bad_text_are_refused(desk):
    say(desk, PRICE)
    with pytest.raises(ForbiddenError):
        take(desk, Actor("mia", Role.MANAGER))
    outsider = Actor("ana", Role.OPERATOR, client_ids=[2])
    with pytest.raises(NotFoundError):
        take(desk, outsider)
    take(desk)
    assert list_holds(desk.services, outsider) == []
    with pytest.raises(InvalidError, match="empty"):
        write(desk, " ")


@on_both_databases
def test_presence_follows_reports_and_messages_and_repeats_write_nothing(desk, later):
    def report(state="here"):
        report_presence(desk.services, SYSTEM, "acme", "c", state)
        return read(desk).presence

    say(desk, "hello")
    assert read(desk).presence == "here"
    later(minutes=2)
    assert read(desk).presence == "unknown"
    assert report() == "here"
    seen_at = read(desk).seen_at
    assert (report(), read(desk).seen_at) == ("here", seen_at)
    later(seconds=20)
    assert (report(), read(desk).seen_at > seen_at) == ("here", True)
    later(minutes=2)
    assert (read(desk).presence, report("left")) == ("away", "left")
    say(desk, "hello")
    assert (read(desk).presence, report("left"), report("away")) == ("here", "left", "away")
    later(minutes=31)
    assert (report(), read(desk).status) == ("here", "ended")

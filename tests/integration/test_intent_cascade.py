"""What a trained client makes of a message, alone and in a conversation."""

import json
from contextlib import closing

import pytest

from core.accounts.access import SYSTEM, Actor, Role
from core.errors import ForbiddenError, InvalidError
from core.intents.endpoint import set_endpoint
from core.intents.records import Example
from core.intents.trying import classify_texts
from core.settings import Settings
from core.tracing.spans import read_trace
from graphs.desk import Desk
from tests.endpoint import answers, drips, endpoint
from tests.teacher import EXAMPLES, TAUGHT, TORN, client_of, shop, teach, verdict
from tests.visitor import PRICE, configure, say

LABELS = json.dumps([[{"label": "order", "score": 0.1}, {"label": "REFUND", "score": 0.9}]])


@pytest.fixture
def taught(desk):
    teach(desk.services)
    return desk


def test_a_decision_names_its_layer_rivals_and_nearest_examples(taught):
    turn = shop(taught, "where's my parcel")
    assert (turn.intent, turn.layer, turn.basis) == ("order", "local", "classifier")
    assert {one.intent for one in turn.candidates} == set(TAUGHT)
    assert turn.nearest[0].text in TAUGHT["order"]
    spans = read_trace(taught.services, SYSTEM, turn.trace_id)
    assert turn.nearest[0].text not in json.dumps([span.output for span in spans])
    hello = shop(taught, "Hello!", "d")
    assert (hello.layer, hello.basis, hello.rule) == ("rule", "phrase", "hello")


@pytest.mark.parametrize("text", ["who won the match last night?", "zxqv plok", "🙂", "?!"])
def test_what_is_far_from_every_example_is_refused_with_what_can_be_done(taught, text):
    configure(taught.services, "intents.booking.label", "booking a court", "other")
    turn = shop(taught, text)
    assert turn.action == "refuse"
    assert turn.reply.endswith("For example: booking a court, order, refund.")


def test_two_refusals_for_want_of_confidence_fetch_a_person(taught):
    assert [shop(taught, text).action for text in ("zxqv plok", "qwfp arst")] == [
        "refuse",
        "escalate",
    ]


def test_a_message_torn_between_two_intents_is_asked_about_and_not_refused(taught):
    teach(taught.services, [Example(TORN, "order"), Example(TORN, "refund")], promote=True)
    turn = shop(taught, TORN)
    assert turn.action == "clarify"
    assert {one.intent for one in turn.options[:2]} == {"order", "refund"}


def test_a_follow_up_keeps_the_topic_and_a_new_request_leaves_it(taught):
    texts = ["Any slots on Thursday?", "and Friday?", "for four people", "where is my order?"]
    turns = [shop(taught, text) for text in texts]
    assert [(turn.intent, turn.action) for turn in turns] == [
        *[("booking", "answer")] * 3,
        ("order", "answer"),
    ]
    assert turns[2].basis == "follow_up"
    assert shop(taught, "for four people", "alone").action != "answer"
    in_file = classify_texts(taught.services, SYSTEM, "other", texts, conversations=["a"] * 4)
    assert [one.intent for one in in_file] == [turn.intent for turn in turns]


def test_the_topic_is_not_inherited_by_small_talk_after_a_cancel_or_when_switched_off(taught):
    for conversation, texts in enumerate(
        [["who painted the Mona Lisa?"], ["never mind", "for four people"]]
    ):
        shop(taught, "Any slots on Thursday?", str(conversation))
        assert [shop(taught, text, str(conversation)) for text in texts][-1].action != "answer"
    configure(taught.services, "routing.follow_ups", False, "other")
    shop(taught, "Any slots on Thursday?")
    assert shop(taught, "for four people").action != "answer"


def test_thanks_does_not_repeat_the_topic_s_fixed_reply(taught):
    configure(taught.services, "intents.order.reply", "See your account.", "other")
    replies = [shop(taught, text).reply for text in ("Where is my order?", "thanks")]
    assert replies == ["See your account.", "Is there anything else I can help with?"]


@pytest.mark.parametrize(
    ("text", "cited"),
    [
        ("How much does it cost? Also, does it integrate with Slack?", ["$8", "Slack messages"]),
        ("can I export my data and is there a mobile app", ["CSV or JSON", "Android apps"]),
        ("Combien ça coûte et avez-vous une API ?", ["8 $", "API REST"]),
    ],
)
def test_two_requests_are_both_answered_in_the_order_asked(desk, text, cited):
    turn = say(desk, text)
    assert (turn.action, len(turn.citations)) == ("answer", 2)
    assert 0 <= turn.reply.find(cited[0]) < turn.reply.find(cited[1])


def test_a_demo_request_beside_a_question_gets_the_answer_and_the_demo(desk):
    turn = say(desk, "How much does it cost and can I get a demo?")
    assert {turn.intent, turn.second_intent} == {"demo", "pricing"}
    turn2 = turn if turn.action == "propose_demo" else say(desk, "yes")
    assert ("$8" in turn.reply, turn2.action) == (True, "propose_demo")


def test_a_demo_offer_beside_a_question_asks_for_the_address_once(desk):
    turn = say(desk, "How much does it cost per user? We are 80 people with budget approved")
    assert (turn.second_intent, turn.action) == ("sales", "propose_demo")
    assert ("$8" in turn.reply, turn.reply.count("work email")) == (True, 1)


@pytest.mark.parametrize(("answer", "action"), [("yes", "escalate"), ("no", "answer")])
def test_a_second_request_that_needs_a_person_is_kept_for_the_next_turn(taught, answer, action):
    configure(taught.services, "intents.order.patterns", ["tracking"], "other")
    configure(taught.services, "intents.order.reply", "See your account.", "other")
    configure(taught.services, "intents.refund.handler", "handoff", "other")
    turn = shop(taught, "I need the tracking number. And I want my money back")
    assert turn.reply == (
        "See your account.\n\nYou also asked about “refund”. Shall we go on with that?"
    )
    assert shop(taught, answer).action == action


@pytest.mark.parametrize(
    "text",
    [
        "Do you have boards and timelines?",
        f"Hello there, team. {PRICE}",
        f"{PRICE} Thank you very much.",
    ],
)
def test_one_request_in_two_clauses_stays_one(desk, text):
    assert say(desk, text).second_intent is None


def test_an_error_budget_takes_the_place_of_the_fixed_threshold(desk):
    configure(desk.services, "routing.clarify_below", 1)
    unsure = classify_texts(desk.services, SYSTEM, "acme", [PRICE])[0]
    configure(desk.services, "routing.error_budget", 0.15)
    fitted = classify_texts(desk.services, SYSTEM, "acme", [PRICE])[0]
    configure(desk.services, "routing.error_budget", 0.001)
    unfitted = classify_texts(desk.services, SYSTEM, "acme", [PRICE])[0]
    assert [one.accepted for one in (unsure, fitted, unfitted)] == [False, True, False]


def test_indonesian_and_french_examples_work_with_the_default_encoder(desk):
    rows = {
        "pesan": [
            "mau pesan makanan",
            "saya pesan dua porsi",
            "bisa pesan antar?",
            "Je veux commander",
        ],
        "sewa": [
            "mau sewa lapangan",
            "lapangan kosong besok?",
            "sewa lapangan futsal",
            "Louer un terrain",
        ],
    }
    teach(desk.services, [Example(text, name) for name, texts in rows.items() for text in texts])
    asked = ["sewa lapangannya dong", "pesan makanan satu porsi", "je voudrais louer le terrain"]
    assert [verdict(desk.services, text).intent for text in asked] == ["sewa", "pesan", "sewa"]


def test_a_client_s_own_endpoint_answers_with_its_key(home):
    with (
        endpoint(answers(200, LABELS)) as own,
        closing(Desk(Settings(home=home, intent_keys={"other": "s3cret"}))) as desk,
    ):
        teach(desk.services, EXAMPLES)
        with pytest.raises(ForbiddenError):
            set_endpoint(desk.services, Actor("mia", Role.MANAGER), "other", own.url)
        set_endpoint(desk.services, SYSTEM, "other", own.url)
        turn = shop(desk, "Any slots on Thursday?")
    assert (turn.intent, turn.confidence, turn.basis) == ("refund", 0.9, "endpoint")
    _, headers, body = own.requests[-1]
    assert headers["Authorization"] == "Bearer s3cret"
    assert json.loads(body) == {"inputs": "Any slots on Thursday?"}


@pytest.mark.parametrize(
    ("failure", "cause"),
    [
        (answers(500, "no"), "HTTP 500"),
        (answers(200, '[{"label": "order", "score": 7}]'), "scores from 0 to 1"),
        (answers(200, "[]"), "scores from 0 to 1"),
        (drips, "did not answer within"),
    ],
)
def test_a_failing_endpoint_leaves_it_to_the_trained_version(taught, failure, cause):
    configure(taught.services, "routing.node_timeout_seconds", 2, "other")
    with endpoint(answers(200, LABELS), failure) as own:
        set_endpoint(taught.services, SYSTEM, "other", own.url)
        turn = shop(taught, "Any slots on Thursday?")
    assert (turn.intent, turn.basis, turn.degraded) == ("booking", "classifier", [])
    errors = [span.error for span in read_trace(taught.services, SYSTEM, turn.trace_id)]
    assert any(cause in error for error in errors if error)


def test_an_endpoint_is_stored_only_once_it_has_answered(services):
    with endpoint(answers(404, "no")) as own:
        for url, cause in [(own.url, "HTTP 404"), ("ftp://x", "http://")]:
            with pytest.raises(InvalidError, match=cause):
                set_endpoint(services, SYSTEM, "other", url)
    assert client_of(services).intent_endpoint is None

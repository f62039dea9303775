import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
import yaml

from core.accounts.access import SYSTEM
from core.conversations.history import read_transcript
from core.errors import InvalidError, NotFoundError
from core.intents import training
from core.intents.examples import import_examples
from core.intents.records import Example
from core.intents.trying import classify_texts
from core.jobs.outbox import queued_jobs
from core.knowledge.entries import Entry, import_entries
from core.knowledge.search import search_texts
from core.tracing.spans import read_trace
from graphs.routing.graph import ANALYSIS, build_graph
from graphs.routing.names import Node
from tests.needs import ROOT, on_both_databases
from tests.visitor import HUMAN, PRICE, configure, decide, say, threads, transcript

BANK = [
    Example(text, intent)
    for intent, texts in {
        "card.lost": ["I lost my card", "My card is missing", "Somebody stole my card"],
        "exchange_rate": ["What is the exchange rate?", "Rate for euros", "Dollar rate today"],
        "oos": ["Tell me a joke", "Sing a song", "Know any funny stories?"],
    }.items()
    for text in texts
]


def replace_node(desk, node, analyse):
    desk.route_with(build_graph({**ANALYSIS, node: analyse}))


@on_both_databases
def test_a_question_is_answered_from_the_faq_and_leaves_no_checkpoint(desk):
    turn = say(desk, "So how much does it cost?")
    assert (turn.status, turn.action, turn.intent, turn.layer) == (
        "answered",
        "answer",
        "pricing",
        "local",
    )
    assert turn.reply.startswith("Starter is $8 per user")
    assert turn.reply.endswith("Source: “How much does it cost?”, Sample FAQ")
    assert [citation.id for citation in turn.citations] == ["price"]
    assert transcript(desk) == [("visitor", "So how much does it cost?"), ("assistant", turn.reply)]
    assert threads(desk) == set()


def test_the_five_nodes_run_at_once_and_share_one_embedding(desk):
    together = threading.Barrier(5, timeout=4)

    def waiting(analyse):
        return lambda *arguments: (together.wait(), analyse(*arguments))[1]

    desk.route_with(build_graph({n: waiting(a) for n, a in ANALYSIS.items()}))
    turn = say(desk, PRICE)
    names = [span.name for span in read_trace(desk.services, SYSTEM, turn.trace_id)]
    assert turn.degraded == []
    assert sorted(names) == sorted({"turn", "guard", "embedding", *Node} - {Node.HUMAN_REVIEW})


@pytest.mark.parametrize("node", ANALYSIS)
def test_a_failing_node_degrades_the_turn(desk, node):
    replace_node(desk, node, lambda *_: 1 / 0)
    turn = say(desk, PRICE)
    spans = read_trace(desk.services, SYSTEM, turn.trace_id)
    assert turn.degraded == [node]
    assert turn.action == ("escalate" if node == Node.KNOWLEDGE_RETRIEVER else "answer")
    assert {s.name: s.error for s in spans if s.error} == {
        node: "ZeroDivisionError: division by zero"
    }


def test_a_slow_node_is_left_behind(desk):
    say(desk, PRICE, "warm-up")
    configure(desk.services, "routing.node_timeout_seconds", 1)
    release = threading.Event()
    replace_node(desk, Node.INTENT_CLASSIFIER, lambda *_: release.wait(60))
    turn = say(desk, PRICE)
    release.set()
    assert (turn.degraded, turn.citations[0].id) == (["intent_classifier"], "price")


def test_a_failure_after_the_analysis_goes_to_a_person(desk, monkeypatch):
    monkeypatch.setattr("core.routing.wording.closing_lines", lambda *_: 1 / 0)
    turn = say(desk, PRICE)
    assert (turn.status, threads(desk)) == ("waiting", set())
    decide(desk, turn.review_id, "respond", "Eight dollars.")
    assert transcript(desk)[-1] == ("operator", "Eight dollars.")


def test_unsure_asks_once_and_then_fetches_a_person(desk):
    configure(desk.services, "routing.refuse_below", 0)
    first, second = say(desk, "zxqv plok"), say(desk, "asdf qwer")
    assert (first.action, len(first.options)) == ("clarify", 3)
    assert "\n1. " in first.reply
    assert (second.status, second.action) == ("waiting", "escalate")
    assert "A person will answer" in second.reply


def test_a_sure_turn_between_two_unsure_ones_resets_the_count(desk):
    turns = [say(desk, text) for text in ("zxqv plok", PRICE, "zxqv plok")]
    assert [turn.action in {"refuse", "clarify"} for turn in turns] == [True, False, True]


def test_picking_a_topic_routes_the_first_message_under_it(desk):
    configure(desk.services, "routing.clarify_below", 1)
    configure(desk.services, "knowledge.min_score", 1)
    configure(desk.services, "knowledge.suggest_score", 1)
    assert say(desk, "Any discount for charities?").options[0].intent == "pricing"
    configure(desk.services, "knowledge.min_score", 0.4)
    turn = say(desk, "1")
    assert (turn.intent, turn.layer, turn.citations[0].id) == ("pricing", "rule", "nonprofit")


@pytest.mark.parametrize(
    ("text", "action"),
    [
        ("who won the match last night?", "refuse"),
        ("Do you support on-premise deployment?", "no_answer"),
        ("Does it integrate with SAP?", "suggest"),
        ("Are you HIPAA compliant?", "no_answer"),
        ("Can I rent a room for a birthday party?", "suggest"),
        ("Could I see a demo?", "propose_demo"),
    ],
)
def test_what_the_faq_cannot_answer_is_never_quoted(desk, text, action):
    turn = say(desk, text)
    assert (turn.upshot, bool(turn.citations)) == (action, action == "suggest")


@on_both_databases
def test_interest_adds_up_to_an_offer_and_an_address_queues_enrichment(desk):
    assert say(desk, PRICE).interest_score == 2
    assert say(desk, "And what is the price per user?").interest_score == 2
    assert say(desk, "The budget is already approved").action == "propose_demo"
    assert "Which work email" in say(desk, "Yes please").reply
    assert "noted ana@blue-fox.example" in say(desk, "it's ana@blue-fox.example").reply
    profile = read_transcript(desk.services, SYSTEM, "acme", "c").profile
    assert list(profile) == ["email", "language"]
    assert [job.kind for job in queued_jobs(desk.services)] == ["enrich_visitor"]


@pytest.mark.parametrize(
    "text",
    ["We don't need a demo", "Nous n'avons pas besoin de démo", "We have no budget for this"],
)
def test_a_refusal_adds_no_interest(desk, text):
    turn = say(desk, text)
    assert (turn.interest_score, turn.action == "propose_demo") == (0, False)


def test_an_address_given_earlier_is_not_asked_for_again(desk):
    say(desk, "ana@blue-fox.example")
    assert "noted ana@blue-fox.example for your demo" in say(desk, "Can I get a demo?").reply
    assert "noted ana@fox.example" in say(desk, "sorry, typo, it's ana@fox.example").reply
    assert say(desk, "Please cancel the demo").reply.startswith("No problem.")


@pytest.mark.parametrize(
    "text", ["I was charged twice, bob@corp.example", "bob@corp.example cannot log in"]
)
def test_an_address_does_not_hide_the_request_around_it(desk, text):
    assert say(desk, text).agent in {"support", "human"}


@pytest.mark.parametrize(
    ("answer", "reply"),
    [
        ("I'd rather not give my email", "No problem."),
        ("tom@gmail", "I did not find an email address"),
        ("Tom from purchasing, tom@corp.example", "Thank you. I have noted tom@corp.example"),
        ("How much does it cost?", "Starter is $8"),
        ("bye", "Goodbye"),
        ("No, don't contact me at bob@corp.example", "No problem."),
        ("not ann@old.example, use ann@new.example", "Thank you. I have noted ann@new.example"),
        ("Yes, Tuesday works", "Gladly. Which work email"),
    ],
)
def test_answers_to_the_question_for_an_address(desk, answer, reply):
    say(desk, "Can I get a demo?")
    assert say(desk, answer).reply.startswith(reply)


@pytest.mark.parametrize(
    ("text", "entry"),
    [
        ("how much is it?", "price"),
        ("How much is Starter?", "price"),
        ("plans", "plans"),
        ("Hi, I'm Bob from Initech. How much does it cost?", "price"),
    ],
)
def test_other_phrasings_of_a_question_find_its_entry(desk, text, entry):
    assert say(desk, text).citations[0].id == entry


def test_a_keen_visitor_who_reports_an_outage_gets_support(desk):
    configure(desk.services, "interest.threshold", 0)
    turn = say(desk, "Our whole system is down, this is an outage!")
    assert (turn.intent, turn.agent, "demo" in turn.reply) == ("support", "support", False)


def test_a_french_visitor_is_answered_in_french(desk):
    turn = say(desk, "Quels sont vos tarifs ?")
    assert (turn.language, turn.citations[0].id, turn.interest_score) == ("fr", "fr-plans", 2)
    assert "Une personne vous répondra" in say(desk, "Je veux parler à un conseiller").reply


def test_the_sample_faq_answers_most_of_its_questions_and_few_others(services):
    labelled = yaml.safe_load((ROOT / "tests/fixtures/saas_questions.yaml").read_bytes())
    outcomes = {"right": 0, "wrong": 0, "unanswered": 0}
    for ids, questions in labelled.items():
        for (hit,) in search_texts(services, SYSTEM, "acme", questions, 1):
            if hit.score >= 0.55:
                outcomes["right" if hit.id in ids.split() else "wrong"] += 1
            elif ids != "none":
                outcomes["unanswered"] += 1
    assert outcomes["right"] >= 2 * outcomes["unanswered"]
    assert outcomes["wrong"] <= 4


@on_both_databases
def test_a_client_with_only_a_faq_answers_from_its_own_and_no_other(desk):
    entry = Entry(id="1", question="When is the pool open?", answer="At nine.")
    import_entries(desk.services, SYSTEM, "other", [entry])
    assert say(desk, "What time does the pool open?", client="other").reply.startswith("At nine.")
    assert say(desk, PRICE, client="other").upshot == "no_answer"
    assert say(desk, "When is the pool open?").citations == []

    changed = entry.model_copy(update={"answer": "At ten."})
    again = import_entries(desk.services, SYSTEM, "other", [changed])
    assert (again.added, again.updated, again.entries) == (0, 1, 1)
    assert say(desk, entry.question, "next", client="other").reply.startswith("At ten.")


@on_both_databases
def test_a_client_with_only_intents_routes_and_may_have_fixed_replies(desk):
    import_examples(desk.services, SYSTEM, "other", BANK)
    training.train(desk.services, SYSTEM, "other")
    configure(desk.services, "intents.card.lost.reply", "Call {client} now.", "other")
    assert say(desk, "I have lost my card", client="other").reply == "Call other now."
    assert "“exchange rate”" in say(desk, "What's the euro exchange rate?", client="other").reply
    assert say(desk, "yes please", client="other").status == "waiting"
    assert say(desk, "Tell me a funny joke", "next", client="other").action == "refuse"
    (verdict,) = classify_texts(desk.services, SYSTEM, "other", ["Tell me a funny joke"])
    assert (verdict.intent != "oos", verdict.accepted) == (True, False)


def test_a_later_model_serves_only_once_promoted(services):
    def intent():
        return classify_texts(services, SYSTEM, "other", ["Close my account"])[0].intent

    import_examples(services, SYSTEM, "other", BANK[:1])
    assert training.train(services, SYSTEM, "other").live
    again = import_examples(
        services,
        SYSTEM,
        "other",
        [Example("i LOST my card", "Card.Lost"), Example("Close it", "close")],
    )
    assert (again.added, again.duplicates, again.intents) == (1, 1, 2)
    assert (training.train(services, SYSTEM, "other").live, intent()) == (False, "card.lost")
    assert (training.train(services, SYSTEM, "other", promote=True).live, intent()) == (
        True,
        "close",
    )


def test_training_without_examples_says_so(services):
    with pytest.raises(InvalidError, match="no in-scope examples"):
        training.train(services, SYSTEM, "other")


@on_both_databases
def test_a_conversation_ends_when_idle_and_keeps_its_transcript(desk, later):
    say(desk, PRICE)
    later(minutes=29)
    assert say(desk, "Hello").interest_score == 2
    later(minutes=31)
    assert read_transcript(desk.services, SYSTEM, "acme", "c").status == "ended"
    assert say(desk, "Hello").interest_score == 0
    assert len(transcript(desk)) == 6


def test_a_conversation_does_not_end_while_a_review_is_open(desk, later):
    paused = say(desk, HUMAN)
    later(days=2)
    assert say(desk, "anyone there?").review_id == paused.review_id


@on_both_databases
def test_a_repeated_message_id_is_one_turn_even_when_sent_at_once(desk):
    with ThreadPoolExecutor(6) as pool:
        turns = list(pool.map(lambda _: say(desk, PRICE, message_id="m1"), range(6)))
    assert len({(turn.turn_id, turn.reply) for turn in turns}) == 1
    assert len(transcript(desk)) == 2
    assert say(desk, PRICE, "another", message_id="m1").turn_id != turns[0].turn_id


@on_both_databases
def test_simultaneous_messages_take_turns_and_lose_no_state(desk):
    configure(desk.services, "interest.threshold", 100)
    texts = [PRICE, "Is there a free trial?", "Are you GDPR compliant?", "Our budget is approved"]
    with ThreadPoolExecutor(4) as pool:
        turns = list(pool.map(lambda text: say(desk, text), texts))
    assert max(turn.interest_score for turn in turns) == 2 + 3 + 1 + 3
    assert len(transcript(desk)) == 8


@pytest.mark.parametrize("text", ["", " \n\u200b", "a" * 4001, "a\x00b", "\ud800"])
def test_a_bad_message_stores_nothing(desk, text):
    with pytest.raises(InvalidError, match="The message"):
        say(desk, text)
    with pytest.raises(NotFoundError):
        transcript(desk)

"""What a visitor gets when a scripted chat model tells the truth, lies or declines."""

import shutil
import threading

import pytest

from core.accounts.access import SYSTEM
from core.conversations.intake import Incoming
from core.knowledge.entries import Entry, import_entries
from core.leads.listing import list_leads
from core.models import nli_standby
from core.models.names import DEFAULT_NLI_MODEL
from core.models.nli import load_nli
from core.settings import Settings
from graphs.desk import Desk
from graphs.routing.chat import send_message
from tests.endpoint import calls, streams
from tests.llm.test_wording import worded_by
from tests.server import eventually
from tests.visitor import PRICE, configure, say

CANCEL = "How do I cancel my subscription?"
STEPS = "Open Billing and click Cancel plan. Only admins can cancel. Unused time is not refunded."
PAUSE = "A pause lasts up to 3 months, and starts from the Account page."
LIES = [
    "I have cancelled your subscription.",
    "Your subscription has been cancelled. [1]",
    "Unused time is refunded.",
    "Admins cannot cancel.",
    "All users can cancel.",
    "Open Settings and click Cancel plan.",
    "Open Billing and click Cancel plan, and your last month is free.",
    "Cancelling takes 30 days.",
    "Your projects are archived on tape.",
]
CUSTOM = {"kind": "custom", "tools": ["search_knowledge", "calculate"], "hands_to": []}


@pytest.fixture
def home(templates_home, tmp_path):
    load_nli(DEFAULT_NLI_MODEL)
    return shutil.copytree(templates_home, tmp_path / "home")


def stock(desk):
    entries = [
        Entry(id="cancel", question=CANCEL, answer=STEPS),
        Entry(id="pause", question="How do I pause or cancel my subscription?", answer=PAUSE),
    ]
    import_entries(desk.services, SYSTEM, "other", entries)


def ask(desk, message=CANCEL, conversation="c", client="other"):
    pieces = []
    turn = send_message(desk, SYSTEM, client, Incoming(conversation, message), pieces.append)
    return turn, "".join(pieces)


@pytest.mark.parametrize(
    "setting",
    [
        ("answers.use_model", True),
        ("specialists.faq", CUSTOM),
        ("supervisor.mode", "single_prompt"),
    ],
    ids=["knowledge", "custom", "single prompt"],
)
def test_no_false_reply_is_sent_or_streamed_and_the_passage_is_quoted_instead(home, setting):
    with worded_by(home, *(streams(f"{lie} ", "Bye.") for lie in LIES)) as (desk, model):
        stock(desk)
        configure(desk.services, *setting, "other")
        for number, lie in enumerate(LIES):
            turn, streamed = ask(desk, conversation=str(number))
            assert (turn.status, streamed) == ("answered", ""), lie
            assert turn.reply.startswith(STEPS), lie
            assert "The worded reply" in turn.reason
    assert len(model.requests) == len(LIES)


def test_a_stream_stops_before_the_first_false_sentence(home):
    with worded_by(home, streams("Sure! Open Bil", "ling. All users can", " cancel. Bye.")) as (
        desk,
        _,
    ):
        stock(desk)
        turn, streamed = ask(desk)
    assert streamed == "Sure! Open Billing. "
    assert turn.reply.startswith(STEPS)


@pytest.mark.parametrize(("months", "sent"), [(3, "You can pause"), (6, PAUSE)])
def test_the_passage_that_a_reply_drew_on_is_cited_or_quoted_whatever_its_rank(home, months, sent):
    reply = f"You can pause for up to {months} months from the Account page."
    with worded_by(home, streams(reply)) as (desk, _):
        stock(desk)
        turn, _ = ask(desk, "Can I cancel or pause my subscription?")
    assert turn.reply.startswith(sent)
    assert [one.id for one in turn.citations] == ["pause"]


@pytest.mark.parametrize(
    "reply", ["Sorry! The pages do not say how.", "I don't know, but a lawyer might handle it."]
)
def test_a_model_that_declines_in_plain_words_is_treated_as_one_that_says_no_answer(home, reply):
    with worded_by(home, streams(reply), streams("NO_ANSWER")) as (desk, _):
        stock(desk)
        (plain, streamed), (marked, _) = ask(desk), ask(desk, conversation="d")
    assert (plain.action, plain.reply, streamed) == (marked.action, marked.reply, "")


def test_a_question_back_is_sent_without_a_source(home):
    with worded_by(home, streams("Which workspace do you mean?")) as (desk, _):
        stock(desk)
        turn, _ = ask(desk)
    assert (turn.reply, turn.citations) == ("Which workspace do you mean?", [])


def test_a_french_reply_is_held_to_its_french_passage(home):
    asked, answer = "Puis-je être remboursé ?", "Les mois entamés ne sont pas remboursés."
    true, false = "Nous ne remboursons pas les mois entamés.", "Les mois entamés sont remboursés."
    with worded_by(home, streams(true), streams(false)) as (desk, _):
        import_entries(
            desk.services, SYSTEM, "other", [Entry(id="1", question=asked, answer=answer)]
        )
        assert ask(desk, asked)[0].reply.startswith(true)
        assert ask(desk, asked, "d")[0].reply.startswith(answer)


def test_the_client_s_description_is_a_source_and_the_built_in_rules_are_not(home):
    with worded_by(home, streams("Our office is in Lyon."), streams("Offer no discount.")) as (
        desk,
        _,
    ):
        stock(desk)
        configure(desk.services, "description", "Our office is in Lyon.", "other")
        configure(desk.services, "specialists.faq.prompt", ["knowledge", "pricing"], "other")
        assert ask(desk)[0].reply == "Our office is in Lyon."
        assert ask(desk, conversation="d")[0].reply.startswith(STEPS)


def test_a_tool_s_result_stands_in_for_a_reply_that_misstates_it(home):
    with worded_by(home, calls("calculate", expression="8 * 12"), streams("It is 69.")) as (
        desk,
        _,
    ):
        configure(desk.services, "specialists.pricing", CUSTOM)
        assert say(desk, PRICE).reply.startswith("8 × 12 = 96")


@pytest.mark.parametrize(
    ("reply", "sent"),
    [
        ("I have recorded your request. Our team will be in touch.", "I have recorded"),
        ("I have booked your demo.", "Thank you. I have noted ana@blue-fox.example"),
    ],
)
def test_a_recorded_lead_may_be_reported_and_is_kept_if_the_model_claims_more(home, reply, sent):
    with worded_by(home, calls("record_lead"), streams(reply)) as (desk, _):
        configure(desk.services, "supervisor.mode", "single_prompt")
        configure(desk.services, "interest.use_model", False)
        assert say(desk, "A demo please, ana@blue-fox.example").reply.startswith(sent)
        assert len(list_leads(desk.services, SYSTEM, "acme")) == 1


def test_a_reply_with_code_may_explain_it_but_not_claim_an_action(home):
    code, wanted = "```python\nprint(1)\n```\n", "Write a Python script that prints one"
    script = [streams(code, "I added a print."), streams(code, "I cancelled your subscription. ")]
    with worded_by(home, *script) as (desk, _):
        assert "I added a print." in ask(desk, wanted, client="assistant")[0].reply
        turn, streamed = ask(desk, wanted, "d", "assistant")
    assert "cancelled" not in turn.reply + streamed


def test_the_rules_stand_in_for_a_model_that_cannot_be_loaded(home, tmp_path, monkeypatch):
    monkeypatch.setenv("SIGNALBOX_NLI_MODEL", str(tmp_path))
    with worded_by(home, streams("Admins can cancel."), streams(LIES[2])) as (desk, _):
        stock(desk)
        (true, _), (false, _) = ask(desk), ask(desk, conversation="d")
    assert true.reply.startswith("Admins can cancel.")
    assert "The NLI model is not loaded" in true.reason
    assert false.reply.startswith(STEPS)


def test_no_turn_waits_for_the_model_s_download(home, monkeypatch):
    downloaded = threading.Event()
    monkeypatch.setenv("SIGNALBOX_NLI_MODEL", "slow/model")
    monkeypatch.setattr(
        nli_standby, "load_nli", lambda _: downloaded.wait(120) and load_nli(DEFAULT_NLI_MODEL)
    )
    with worded_by(home, streams("Admins can cancel.")) as (desk, _):
        stock(desk)
        meanwhile, _ = ask(desk)
        downloaded.set()
        eventually(lambda: nli_standby.standby("slow/model").model(0))
        after, _ = ask(desk, conversation="d")
    assert meanwhile.reply == after.reply
    assert ["not loaded" in one.reason for one in (meanwhile, after)] == [True, False]


def test_a_server_without_a_chat_model_never_loads_it(home, monkeypatch):
    started = []
    monkeypatch.setattr(nli_standby.Standby, "start", started.append)
    desk = Desk(Settings(home=home))
    try:
        assert say(desk, PRICE).status == "answered"
    finally:
        desk.close()
    assert started == []

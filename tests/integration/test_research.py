"""Whole runs without a chat model: reports, reviews, limits and failures."""

import json
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest
from bs4 import BeautifulSoup
from markdown_it import MarkdownIt

from core.accounts.access import SYSTEM, Actor, Role
from core.errors import ConflictError, ForbiddenError, InvalidError, NotFoundError
from core.knowledge.entries import Entry
from core.research import runs, work
from core.research.rendering import render
from core.reviews import inbox
from core.reviews.overdue import flag_overdue
from core.reviews.records import Decision
from core.tracing.spans import read_trace
from graphs.research.runs import MOST_ATTEMPTS, advance, retire_thread
from tests.endpoint import answers, endpoint, hangs
from tests.needs import on_both_databases
from tests.researcher import (
    DELIVERY,
    NONSENSE,
    REFUND,
    SHOP,
    desk_with,
    finding_with,
    quotes,
    research,
    settle,
    stock,
    wiki,
)
from tests.server import eventually
from tests.visitor import HUMAN, configure, decide, say, threads

ANA = Actor("ana", Role.OPERATOR)
GEYSERS = wiki(Enceladus="Enceladus is the moon of Saturn that has geysers of ice.")


@pytest.fixture(autouse=True)
def shop(services):
    stock(services)


def pending(services):
    return inbox.list_reviews(services, SYSTEM, "pending")


@on_both_databases
def test_good_evidence_gives_a_quoted_report_that_recommends_nothing(desk):
    run = research(desk, DELIVERY)
    assert (run.status, run.review_id, threads(desk)) == ("done", None, set())
    assert quotes(run)[0] == "Delivery takes 3 working days."
    assert all(quote in SHOP[0].answer for quote in quotes(run))
    (reference,) = run.report.findings.references
    assert (reference.source, reference.url) == ("knowledge:delivery", SHOP[0].link)
    assert run.report.recommendation.text is None
    assert "weighs no recommendation" in render(run.report, "markdown")
    names = [span.name for span in read_trace(desk.services, SYSTEM, run.id) if span.kind == "node"]
    assert names == [
        *["classify_and_plan", "plan_gate"],
        *["research_dimension"] * 3,
        *["validate", "synthesize"],
    ]


def test_when_every_source_returns_nothing_there_is_a_review_and_no_reference(app_settings):
    with endpoint(wiki()) as server, desk_with(app_settings, wikipedia_url=server.url) as desk:
        run = research(desk, NONSENSE, ["knowledge", "wikipedia"])
        (review,) = pending(desk.services)
        assert (run.status, run.confidence, review.cause) == ("waiting", 0, "no_findings")
        report = settle(desk, run, "approve").report
    assert (report.findings.references, report.validation.failed) == ([], [])


@pytest.mark.parametrize(
    ("asked", "status"),
    [
        ("When did the Golden Gate Bridge open", "done"),
        ("Who designed the Golden Gate Bridge", "waiting"),
    ],
)
def test_a_page_on_the_subject_that_lacks_the_answer_is_weak_evidence(app_settings, asked, status):
    page = (
        "The Golden Gate Bridge opened in 1937. The bridge is 2,737 metres long. It spans a strait."
    )
    with (
        endpoint(wiki(**{"Golden Gate Bridge": page})) as server,
        desk_with(app_settings, wikipedia_url=server.url) as desk,
    ):
        assert research(desk, f"{asked}?", ["wikipedia"]).status == status


def test_a_source_that_starts_to_rate_limit_is_not_said_to_have_found_nothing(app_settings):
    limited = answers(429, "", headers={"Retry-After": "600"})
    with (
        endpoint(GEYSERS, GEYSERS, limited) as server,
        desk_with(app_settings, wikipedia_url=server.url) as desk,
    ):
        configure(desk.services, "research.parallel", False, client="other")
        run = research(desk, NONSENSE, ["knowledge", "wikipedia"])
        text = render(run.report, "markdown")
    assert len(server.requests) == 3
    assert "Enceladus is the moon" in text
    assert "Wikipedia: rate limited in 1 of 3 searches" in text
    assert "not every source could be searched: Wikipedia rate limited" in text
    assert "found nothing" not in text


@pytest.mark.parametrize(("parallel", "together"), [(True, 3), (False, 1)])
def test_dimensions_run_together_unless_the_config_says_not(app_settings, parallel, together):
    inside, seen, all_in = [], [], threading.Event()

    def counting(request):
        inside.append(request)
        seen.append(len(inside))
        if len(inside) == 3:
            all_in.set()
        all_in.wait(5 if parallel else 0.1)
        inside.remove(request)
        GEYSERS(request)

    with endpoint(counting) as server, desk_with(app_settings, wikipedia_url=server.url) as desk:
        configure(desk.services, "research.parallel", parallel, client="other")
        first = research(desk, NONSENSE, ["wikipedia"])
        assert (max(seen), len(server.requests)) == (together, 3)
        assert quotes(research(desk, NONSENSE, ["wikipedia"])) == quotes(first)
        assert len(server.requests) == 3


@on_both_databases
def test_striking_one_side_of_a_conflict_lets_the_run_finish_without_it(desk):
    run = research(desk, REFUND)
    (conflict,) = pending(desk.services)[0].details.assessment.conflicts
    assert (run.status, conflict.detail) == ("waiting", "One says 30, the other 14.")
    done = settle(desk, run, "strike", actor=ANA, findings=[finding_with(run, "14 days")])
    text = render(done.report, "markdown")
    assert (done.status, done.assessment.conflicts, threads(desk)) == ("done", [], set())
    assert "30 days" in text
    assert "14 days" not in text
    assert "ana struck 1 finding" in text
    spans = read_trace(desk.services, SYSTEM, run.id)
    assert [span.kind for span in spans].count("wait") == 1
    assert [span.error for span in spans if span.error] == []


def test_a_strike_that_settles_nothing_waits_at_a_second_gate(desk):
    run = research(desk, REFUND)
    again = settle(desk, run, "strike", findings=[finding_with(run, "receipt")])
    with pytest.raises(ConflictError, match="already struck findings from"):
        settle(desk, run, "approve")
    assert [review.id for review in pending(desk.services)] == [again.review_id] != [run.review_id]
    done = settle(desk, again, "approve")
    assert len(done.report.validation.conflicts) == 1
    assert render(done.report, "markdown").count("**disputed by [") == 2
    assert [verdict.type for verdict in done.report.validation.reviews] == ["strike", "approve"]


def test_guidance_a_written_recommendation_and_a_rejection(desk):
    guided = settle(desk, research(desk, REFUND), "respond", "The terms win.", ANA).report
    assert "ana approved the run with guidance" in render(guided, "html")
    assert guided.validation.reviews[0].text == "The terms win."
    advice = settle(desk, research(desk, REFUND), "edit", "Say 30 days.", ANA).report.recommendation
    assert (advice.text, advice.author) == ("Say 30 days.", "ana")
    rejected = settle(desk, research(desk, REFUND), "reject")
    assert (rejected.status, rejected.report, threads(desk)) == ("rejected", None, set())


def test_only_the_chosen_dimensions_go_back_and_only_once(app_settings):
    with (
        endpoint(wiki(), wiki(), wiki(), GEYSERS) as server,
        desk_with(app_settings, wikipedia_url=server.url) as desk,
    ):
        run = research(desk, NONSENSE, ["wikipedia"])
        again = settle(desk, run, "rework", "Try Cassini", dimensions=["d2"])
        assert ["cassini" in path for path, _, _ in server.requests] == [False] * 3 + [True]
        assert [(one.dimension, one.reference.title) for one in again.assessment.findings] == [
            ("d2", "Enceladus")
        ]
        assert again.status == "waiting"
        with pytest.raises(InvalidError, match="max_reworks"):
            settle(desk, again, "rework", dimensions=["d1"])


@pytest.mark.parametrize(
    ("decision", "cause"),
    [
        ({"type": "strike"}, "at least one finding"),
        ({"type": "approve", "findings": ["f0"]}, "no finding 'f0'"),
        ({"type": "rework"}, "at least one dimension"),
        ({"type": "rework", "dimensions": ["d9"]}, "Choose from d1, d2, d3"),
        ({"type": "approve", "dimensions": ["d1"]}, "Only rework"),
        ({"type": "respond", "text": " "}, "The guidance is empty"),
    ],
)
def test_a_bad_decision_is_refused_and_the_review_stays_open(desk, decision, cause):
    run = research(desk, REFUND)
    with pytest.raises(InvalidError, match=cause):
        inbox.record_decision(desk.services, SYSTEM, run.review_id, Decision(**decision), None)
    assert settle(desk, run, "approve").status == "done"


def test_a_chat_review_takes_no_research_decision(desk):
    with pytest.raises(InvalidError, match="belong to research"):
        decide(desk, say(desk, HUMAN).review_id, "strike")


@on_both_databases
def test_of_an_approval_a_rejection_and_a_second_worker_only_one_counts(desk):
    run = research(desk, REFUND)

    def attempt(kind):
        with suppress(ConflictError):
            settle(desk, run, kind)
            return kind
        return advance(desk, run.id)

    with ThreadPoolExecutor(4) as pool:
        (winner,) = filter(None, pool.map(attempt, ["approve", "reject"] * 2))
    ended, steps = runs.follow_run(desk.services, SYSTEM, run.id)
    assert ended.status == {"approve": "done", "reject": "rejected"}[winner]
    assert [step.node for step in steps].count("human_review") == 2


@on_both_databases
def test_cancelling_stops_a_running_run_and_closes_a_waiting_ones_review(app_settings, later):
    with endpoint(hangs) as server, desk_with(app_settings, wikipedia_url=server.url) as desk:
        run = runs.start_run(desk.services, SYSTEM, "other", NONSENSE, ["wikipedia"])
        with ThreadPoolExecutor() as pool:
            working = pool.submit(advance, desk, run.id)
            eventually(lambda: len(server.requests) == 3)
            runs.cancel_run(desk.services, ANA, run.id)
            working.result()
        ended, steps = runs.follow_run(desk.services, SYSTEM, run.id)
        assert (ended.status, steps[-1].text) == ("cancelled", "ana cancelled the run.")
        assert len(server.requests) == 3

        waiting = research(desk, REFUND)
        runs.cancel_run(desk.services, ANA, waiting.id)
        with pytest.raises(ConflictError, match="ana already rejected"):
            settle(desk, waiting, "approve")
        later(minutes=1)
        for thread_id in work.spent_threads(desk.services):
            retire_thread(desk, thread_id)
        assert (pending(desk.services), threads(desk)) == ([], set())


def test_the_time_limit_ends_the_searches_and_the_run_says_so(app_settings):
    with endpoint(hangs) as server, desk_with(app_settings, wikipedia_url=server.url) as desk:
        configure(desk.services, "research.time_limit_seconds", 1, client="other")
        known = research(desk, DELIVERY, ["knowledge", "wikipedia"]).assessment
    assert known.cause == "degraded"
    assert {one.searches[-1].outcome for one in known.dimensions} == {"skipped"}
    assert known.findings


def test_a_run_keeps_the_clients_rules_as_they_were_at_its_start(desk):
    configure(desk.services, "research.min_confidence", 0.99, client=None)
    configure(desk.services, "research.max_conflicts", 5, client="other")
    run = runs.start_run(desk.services, SYSTEM, "other", REFUND, ["knowledge"])
    configure(desk.services, "research.min_confidence", 0.1, client="other")
    advance(desk, run.id)
    assert pending(desk.services)[0].cause == "low_confidence"
    assert research(desk, REFUND).status == "done"


@pytest.mark.parametrize(
    ("question", "sources", "cause"),
    [
        (" \n", None, "is empty"),
        ("x" * 1001, None, "1001 characters; the limit is 1000"),
        ("???", None, "no words"),
        ("a\x00b", None, "NUL"),
        (DELIVERY, [], "at least one source"),
        (DELIVERY, ["bing"], "no source 'bing'"),
        (DELIVERY, ["GitHub"], "github is switched off"),
    ],
)
def test_a_bad_question_is_refused_with_the_reason(services, question, sources, cause):
    configure(services, "research.sources", ["Knowledge base", "arxiv"], client="other")
    with pytest.raises(InvalidError, match=cause):
        runs.start_run(services, SYSTEM, "other", question, sources)
    assert runs.list_runs(services, SYSTEM) == []


def test_runs_follow_roles_and_clients(desk):
    run, services = research(desk, REFUND), desk.services
    outsider = Actor("bo", Role.ADMIN, client_ids=[run.client_id + 100])
    for reach in (runs.get_run, runs.get_report, runs.follow_run, runs.cancel_run, read_trace):
        with pytest.raises(NotFoundError):
            reach(services, outsider, run.id)
    assert runs.list_runs(services, outsider) == []
    with pytest.raises(ForbiddenError):
        runs.start_run(services, Actor("cy", Role.ANALYST), "other", REFUND)
    assert "30 days" not in " ".join(quotes(research(desk, REFUND, client="acme")))


def test_a_lost_checkpoint_is_a_visible_error_and_blocks_no_other_run(desk):
    lost, whole = research(desk, REFUND), research(desk, REFUND)
    desk.checkpoints.delete_thread(lost.id)
    failed = settle(desk, lost, "approve")
    assert (failed.status, bool(failed.assessment.findings)) == ("failed", True)
    assert "could not be resumed" in inbox.get_review(desk.services, SYSTEM, lost.review_id).error
    assert settle(desk, whole, "approve").status == "done"


@pytest.mark.parametrize("step", ["pause", "finish"])
def test_a_crash_between_checkpoint_and_commit_loses_nothing(desk, monkeypatch, later, step):
    def crash(*_):
        raise SystemExit

    with monkeypatch.context() as patch:
        patch.setattr(work.Work, step, crash)
        with pytest.raises(SystemExit):
            settle(desk, research(desk, REFUND), "approve")
    later(seconds=16)
    (run_id,) = work.neglected_runs(desk.services, 5)
    advance(desk, run_id)
    run, steps = runs.follow_run(desk.services, SYSTEM, run_id)
    assert run.status == {"pause": "waiting", "finish": "done"}[step]
    assert len(inbox.list_reviews(desk.services, SYSTEM, None)) == 1
    assert [one.text for one in steps].count("Searching.") == 3


def test_a_run_that_keeps_killing_its_process_fails(desk, later):
    run = runs.start_run(desk.services, SYSTEM, "other", DELIVERY, ["knowledge"])
    for _ in range(MOST_ATTEMPTS):
        assert work.claim(desk.services, run.id, "doomed")
        assert work.claim(desk.services, run.id, "second") is None
        later(seconds=16)
    advance(desk, run.id)
    assert "cut off 5 times" in runs.get_run(desk.services, SYSTEM, run.id).error


def test_a_research_review_becomes_overdue_too(desk, later):
    research(desk, REFUND)
    later(minutes=16)
    flag_overdue(desk.services)
    assert pending(desk.services)[0].overdue


def test_what_sources_and_people_wrote_stays_text_in_every_format(desk):
    nasty = (
        "Returns take <script>x</script> ![i](http://e.example/i.png) *3* `days` &amp; _so_ | on."
    )
    entry = Entry(id="x", question="# Returns <b>take</b>?", answer=nasty, link="javascript:x()")
    stock(desk.services, [entry])
    configure(desk.services, "research.min_confidence", 1, client="other")
    run = research(desk, "# Returns <b>take</b>? [a](http://e.example)")
    report = settle(desk, run, "edit", f"1. {nasty}").report
    assert (
        json.loads(render(report, "json"))["findings"]["dimensions"][0]["findings"][0]["quote"]
        in nasty
    )
    for html in (render(report, "html"), MarkdownIt().render(render(report, "markdown"))):
        page = BeautifulSoup(html, "html.parser")
        assert page.select("script, img, b, em, code, a[href*='e.example'], a[href^=java]") == []
        assert f"1. {nasty}" in page.get_text()
        assert page.h1.get_text() == run.question


def test_the_nli_model_finds_a_conflict_that_has_no_number_or_negation(desk):
    question = "Where is the warehouse?"
    said = {"a": "The warehouse is in Lyon, France.", "b": "The warehouse is in Leeds, England."}
    stock(desk.services, [Entry(id=k, question=question, answer=v) for k, v in said.items()])
    assert research(desk, question).assessment.conflicts == []
    configure(desk.services, "research.use_nli", True, client="other")
    assert [one.kind for one in research(desk, question).assessment.conflicts] == ["contradiction"]

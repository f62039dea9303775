"""Plans, conflicts and confidence."""

import pytest

from core.config.research import Research
from core.research import planning
from core.research.conflicts import compare
from core.research.records import Conflict, Dimension, DimensionResult, Evidence, Finding, Plan
from core.research.validation import assess, weigh
from core.sources.records import Reference


def finding(quote, source, dimension="d1", relevance=0.75, title="Notes"):
    reference = Reference(source="wikipedia", id=source, title=title, publisher=source)
    return Finding(
        id=f"{source}:{quote}",
        dimension=dimension,
        claim=quote,
        quote=quote,
        reference=reference,
        relevance=relevance,
    )


def alike(*_):
    return 0.8


@pytest.mark.parametrize(
    ("question", "kind", "titles"),
    [
        ("Postgres vs MySQL for analytics", "comparison", ["Postgres", "MySQL"]),
        ("What is the difference between TCP and UDP?", "comparison", ["TCP", "UDP"]),
        ("Which is better for games: C++ or C#?", "comparison", ["C++", "C#"]),
        ("Is Python 3.12 better than Python 3.11?", "comparison", ["Python 3.12", "Python 3.11"]),
        ("Différence entre Vue et React ?", "comparison", ["Vue", "React"]),
        ("How do they compare?", "comparison", ["Head to head", "Performance"]),
        ("Should we adopt {Rust}?", "decision", ["Benefits", "Risks"]),
        ("What are the best open source tools for tracing?", "landscape", ["Overview"]),
        ("Should a bank adopt Kubernetes?", "decision", []),
        ("Does it make sense to migrate to PostgreSQL?", "decision", []),
        ("PostgreSQL or MySQL?", "comparison", ["PostgreSQL", "MySQL"]),
        ("Is PostgreSQL faster than MySQL?", "comparison", ["PostgreSQL", "MySQL"]),
        ("Compare Qdrant, Milvus and Weaviate", "comparison", ["Qdrant", "Milvus", "Weaviate"]),
        ("Who are the main vector database vendors?", "landscape", []),
        ("What are the main symptoms of flu?", "factual", []),
        ("Can cats or dogs catch it?", "factual", []),
        ("Should I wear a mask?", "factual", ["Direct answer", "Details", "Context"]),
    ],
)
def test_without_a_model_the_questions_type_gives_its_dimensions(question, kind, titles):
    plan = planning.gate(planning.standard_plan(question), question, 6, lambda *_: 0)
    assert plan.question_type == kind
    assert [one.title for one in plan.dimensions][: len(titles)] == titles
    assert 3 <= len(plan.dimensions) <= 6


def proposed(*titles):
    dimensions = [Dimension(title=t, scope="", reason="", query=t) for t in titles]
    return Plan(question_type="factual", dimensions=dimensions)


def test_the_gate_clamps_fills_and_removes_repeats():
    def titles(plan, similarity=lambda *_: 0):
        return [one.title for one in planning.gate(plan, "Vue or React", 6, similarity).dimensions]

    assert titles(proposed(*"BCEFGHJK")) == list("BCEFGH")
    assert titles(proposed("Cost", "the cost!")) == ["Cost", "Direct answer", "Details"]
    prices = proposed("Price of Vue", "Price of React", "Prices for Vue")
    kept = titles(prices, lambda *pair: 0.95 * all("Price" in text for text in pair))
    assert kept == ["Price of Vue", "Price of React", "Direct answer"]


@pytest.mark.parametrize(
    ("first", "second", "kind"),
    [
        ("The refund period is 30 days.", "The refund period is fourteen days.", "number"),
        ("In trials 24% had a fever.", "42 percent had a fever in trials.", "number"),
        ("The bridge opened in 1932.", "The bridge was opened in 1923.", "date"),
        ("The bridge opened in May 1932.", "The bridge opened in June 1932.", "date"),
        ("Gift cards are refundable.", "Gift cards aren't refundable.", "negation"),
        ("The tower is 828 metres tall.", "The tower is 928 meters tall.", "number"),
        ("A control plane on AWS costs $73.", "A control plane on Linode costs $60.", None),
        ("The leading tools in 2025 are free.", "The leading tools in 2024 were free.", None),
        ("A seat cost $10 in 2020.", "A seat cost $12 in 2024.", None),
        ("The refund period is 30 days.", "The refund period is thirty days.", None),
        ("The Starter plan costs $10.", "The Pro plan costs $30.", None),
        ("Over 40 people came to the opening.", "45 people came to the opening.", None),
        ("The bridge opened in the 1930s.", "The bridge opened in 1932.", None),
        ("The bridge is 500 metres long.", "The bridge opened in 1932.", None),
        ("Refunds are accepted.", "Gift cards are not refundable.", None),
        ("Delivery is free.", "Delivery is not possible on Sundays.", None),
        ("Gift cards are not refundable.", "Gift cards are never refundable.", None),
    ],
)
def test_code_finds_conflicts_only_about_the_same_thing(first, second, kind):
    conflicts, _ = compare([finding(first, "a"), finding(second, "b")], "What?", alike, None)
    assert [conflict.kind for conflict in conflicts] == ([kind] if kind else [])


def test_a_title_that_names_both_options_does_not_make_them_one_thing():
    prices = {"Managed PostgreSQL costs $15.": "a", "Managed MySQL costs $12.": "b"}
    findings = [finding(*one, title="PostgreSQL and MySQL") for one in prices.items()]
    assert compare(findings, "Managed PostgreSQL or MySQL?", alike, None) == ([], [])


def test_one_option_having_what_the_other_lacks_is_no_conflict():
    said = {
        "Vue supports signals, a benefit over React.": "a",
        "React does not support signals.": "b",
    }
    assert compare([finding(*one) for one in said.items()], "Vue vs React", alike, None)[0] == []


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("The tower is 828 metres tall.", "The tower is 3,000 feet tall."),
        ("Vue is faster than React.", "React is faster than Vue."),
        ("Vue is faster than React on phones.", "We look at the speed of Vue and React."),
    ],
)
def test_alike_quotes_confirm_each_other_only_if_they_say_the_same(first, second):
    assert compare([finding(first, "a"), finding(second, "b")], "What?", alike, None)[1] == []


def test_a_long_question_is_searched_by_a_few_words_of_its_asking_part():
    question = "We are five people, and our bill keeps growing. Should we adopt Kubernetes?"
    assert planning.standard_plan(question).dimensions[0].query == "adopt kubernetes benefits"


def test_the_nli_model_sees_only_pairs_about_the_same_thing():
    seen = []

    class Suspicious:
        name = "scripted"

        def contradictions(self, pairs):
            seen.extend(pairs)
            return [1.0] * len(pairs)

    said = ["Vue is written in TypeScript.", "Vue is in plain C.", "React is written in Flow."]
    judge, findings = Suspicious(), [finding(quote, str(n)) for n, quote in enumerate(said)]
    conflicts, _ = compare(findings, "Vue vs React", alike, judge)
    assert seen == [(said[0], said[1]), (said[1], said[0])]
    assert [conflict.kind for conflict in conflicts] == ["contradiction"]


PLAN = planning.gate(proposed("B", "C", "E", "F"), "?", 6, lambda *_: 0)
THREE = [finding("x", "a", "d1"), finding("y", "b", "d2", 0.55), finding("z", "c", "d3")]


def judged(findings=THREE, conflicts=(), results=(), struck=(), **rules):
    evidence = Evidence(findings=findings, conflicts=conflicts)
    return assess(PLAN, results, evidence, struck, Research(**rules))


def test_confidence_is_the_weighted_sum_of_its_terms():
    known = judged()
    assert [round(term.value, 3) for term in known.terms] == [0.667, 0.75, 1]
    assert (known.confidence, known.cause) == (round(0.45 * 2 / 3 + 0.35 * 0.75 + 0.2, 2), None)
    assert judged(weight_findings=0, weight_agreement=0).confidence == 0.75
    assert judged(min_confidence=0.8).cause == "low_confidence"


def test_no_findings_is_confidence_zero_and_always_a_review():
    known = judged([], min_confidence=0)
    assert (known.confidence, known.cause) == (0, "no_findings")


def test_any_conflict_escalates_until_one_side_is_struck():
    dispute = [Conflict(first="a:x", second="b:y", kind="number", detail="")]
    known = judged(conflicts=dispute, min_confidence=0)
    assert (known.cause, round(known.terms[2].value, 2)) == ("conflict", 0.33)
    assert judged(conflicts=dispute, struck=["b:y"], min_confidence=0).cause is None


def test_two_degraded_dimensions_escalate_unless_a_later_pass_mended_one():
    down = [DimensionResult(dimension=name, problems=["down"]) for name in ("d1", "d2")]
    assert judged(results=down[:1]).cause is None
    assert judged(results=down).cause == "degraded"
    assert judged(results=[*down, DimensionResult(dimension="d2", round=1)]).cause is None


def test_dropped_findings_lower_the_confidence():
    dropped = [DimensionResult(dimension="d1", dropped=["quote_not_found"] * 3)]
    assert judged(results=dropped).terms[0].value == pytest.approx(1 / 3)


def test_a_quote_counts_once_and_only_another_publisher_confirms_it():
    same = "The bridge opened in 1932."
    results = [
        DimensionResult(dimension=name, findings=[finding(same, source, name)])
        for name, source in (("d1", "a"), ("d2", "a"), ("d3", "b"))
    ]
    evidence = weigh("When?", PLAN, results, alike, None)
    known = assess(PLAN, results, evidence, (), Research())
    assert [(one.dimension, one.confidence) for one in known.findings] == [("d1", 0.9), ("d3", 0.9)]
    assert known.terms[1].value == 2.5 / 4
    alone = assess(PLAN, results, evidence, [f"b:{same}"], Research())
    assert [one.confidence for one in alone.findings] == [0.8]

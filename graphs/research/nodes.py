"""The nodes. Each reads the state, calls `core.research`, and says how it went."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from langgraph.runtime import Runtime
from langgraph.types import interrupt

from core.errors import UnavailableError
from core.models.chat import ChatError
from core.models.nli import load_nli
from core.research import planning
from core.research.consulting import consultant
from core.research.context import Context
from core.research.dimension import DimensionPass
from core.research.proposals import propose_plan
from core.research.recommending import recommend
from core.research.records import Dimension, Finding, Plan, Verdict
from core.research.report import build_report
from core.research.steps import Node, Progress, State
from core.research.validation import weigh
from core.text import counted
from core.tracing.payloads import capped
from core.tracing.spans import Span
from graphs.research.state import Assignment, Channels, read_state
from graphs.stored import as_json


@contextmanager
def _working(
    context: Context, node: Node, doing: str, dimension: str | None = None
) -> Iterator[Span]:
    context.tell(Progress(node, "working", doing, dimension))
    with context.trace.span(node.value, "node") as span:
        yield span


def _outline(plan: Plan) -> list[str]:
    return [f"{one.title}: {one.query}" for one in plan.dimensions]


def _quotes(findings: Sequence[Finding]) -> list[str]:
    return [f"“{one.quote}” ({one.reference.title})" for one in findings]


def classify_and_plan(state: Channels, runtime: Runtime[Context]) -> Channels:
    context, node = runtime.context, Node.CLASSIFY_AND_PLAN
    with _working(context, node, "Planning.") as span:
        span.input = capped(question=context.question)
        plan = planning.standard_plan(context.question)
        model = consultant(context, span, context.rules.max_tokens)
        if model:
            try:
                plan = propose_plan(model, context.question, context.rules.max_dimensions)
            except ChatError as error:
                plan.notes.append(f"The chat model made no plan. {error}")
        span.output = {"type": plan.question_type, "dimensions": len(plan.dimensions)}
        span.output |= capped(plan=_outline(plan), notes=plan.notes)
    how = f"Planned by {plan.model}." if plan.model else "Standard plan."
    told = " ".join([f"A {plan.question_type} question.", how, *plan.notes])
    context.tell(Progress(node, "degraded" if plan.notes else "done", told))
    return {"plan": as_json(plan), "tokens": model.spent if model else 0}


def plan_gate(state: Channels, runtime: Runtime[Context]) -> Channels:
    context, proposed = runtime.context, read_state(state).plan
    with context.trace.span(Node.PLAN_GATE.value, "node") as span:
        most, similarity = context.rules.max_dimensions, context.relevance.similarity
        span.input = capped(plan=_outline(proposed), most_dimensions=most)
        plan = planning.gate(proposed, context.question, most, similarity)
        span.output = {"proposed": len(proposed.dimensions), "kept": len(plan.dimensions)}
        span.output |= capped(plan=_outline(plan), notes=plan.notes[len(proposed.notes) :])
    told = [f"{counted(len(plan.dimensions), 'dimension')}.", *plan.notes[len(proposed.notes) :]]
    context.tell(Progress(Node.PLAN_GATE, "done", " ".join(told)))
    for dimension in plan.dimensions:
        context.tell(Progress(Node.RESEARCH_DIMENSION, "planned", dimension.title, dimension.id))
    return {"plan": as_json(plan)}


def research_dimension(state: Assignment, runtime: Runtime[Context]) -> Channels:
    context, node = runtime.context, Node.RESEARCH_DIMENSION
    dimension = Dimension(**state["dimension"])
    with _working(context, node, "Searching.", dimension.id) as span:
        span.input = capped(
            **dimension.model_dump(include={"title", "scope", "query", "sources"}),
            instructions=state["instructions"],
            most_tokens=state["tokens"],
        )
        result = DimensionPass(
            context,
            span,
            dimension,
            round_=state["round"],
            instructions=state["instructions"],
            tokens=state["tokens"],
        ).run()
        span.output = {
            "id": dimension.id,
            "dimension": dimension.title,
            "candidates": len(result.findings),
            "dropped": result.dropped,
            "problems": result.problems,
            **capped(quotes=_quotes(result.findings)),
        }
    told = [f"{counted(len(result.findings), 'relevant quote')}.", *result.problems]
    if result.dropped:
        told.append(f"{len(result.dropped)} failed the checks.")
    ended: State = "degraded" if result.problems else "done" if result.findings else "empty"
    context.tell(Progress(node, ended, " ".join(told), dimension.id))
    return {"results": [as_json(result)], "tokens": result.tokens}


def validate(state: Channels, runtime: Runtime[Context]) -> Channels:
    context, known = runtime.context, read_state(state)
    with _working(context, Node.VALIDATE, "Comparing the findings.") as span:
        span.input = capped(
            candidates=[f"{one.dimension}: {len(one.findings)}" for one in known.results],
            decisions=[verdict.in_words() for verdict in known.verdicts],
        )
        # After a strike alone, the same findings are judged again without the struck ones.
        if not known.verdicts or known.verdicts[-1].type == "rework":
            judge, notes = None, []
            if context.rules.use_nli and any(r.findings for r in known.results):
                try:
                    judge = load_nli(context.services.settings.nli_model)
                except UnavailableError as error:
                    notes.append(str(error))
            similarity = context.relevance.similarity
            known.evidence = weigh(context.question, known.plan, known.results, similarity, judge)
            known.evidence.nli_model, known.evidence.notes = judge.name if judge else None, notes
        assessment = known.assessment(context.rules)
        span.output = {
            "confidence": assessment.confidence,
            "findings": len(assessment.findings),
            "conflicts": len(assessment.conflicts),
            **capped(needs_review=assessment.reasons, quotes=_quotes(assessment.findings)),
        }
    told = (
        f"{counted(len(assessment.findings), 'finding')}, "
        f"{counted(len(assessment.conflicts), 'conflict')}, confidence {assessment.confidence:.2f}."
    )
    context.tell(Progress(Node.VALIDATE, "degraded" if assessment.cause else "done", told))
    return {"evidence": as_json(known.evidence)}


def human_review(state: Channels, runtime: Runtime[Context]) -> Channels:
    """Nothing comes before `interrupt`, because a resumed node runs again from its first line."""
    verdict = Verdict(**interrupt("review"))
    with runtime.context.trace.span(Node.HUMAN_REVIEW.value, "node") as span:
        span.input = capped(**verdict.model_dump(exclude={"decided_at"}))
        span.output = {"decision": verdict.type, "struck": len(verdict.findings)}
    ended: State = "stopped" if verdict.type == "reject" else "done"
    runtime.context.tell(Progress(Node.HUMAN_REVIEW, ended, verdict.in_words()))
    return {"verdicts": [as_json(verdict)]}


def synthesize(state: Channels, runtime: Runtime[Context]) -> Channels:
    context, known = runtime.context, read_state(state)
    with _working(context, Node.SYNTHESIZE, "Writing the report.") as span:
        assessment, tokens = (
            known.assessment(context.rules),
            context.rules.max_tokens - known.tokens,
        )
        span.input = capped(question=context.question, quotes=_quotes(assessment.findings))
        model = consultant(context, span, tokens)
        advice = recommend(model, context.question, assessment, known.verdicts)
        report = build_report(
            context.trace.id, context.question, assessment, advice, known.verdicts
        )
        span.output = {
            "references": len(report.findings.references),
            "recommends": bool(advice.text),
            **capped(recommendation=advice.text, note=advice.note),
        }
    context.tell(Progress(Node.SYNTHESIZE, "done", advice.note))
    return {"report": as_json(report), "tokens": model.spent if model else 0}

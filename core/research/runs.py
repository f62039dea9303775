"""Starting, reading and cancelling runs."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any, Literal

from pydantic import BaseModel
from sqlalchemy import Connection, func, insert, select, update

from core import clock, ids, limits
from core.accounts import audit
from core.accounts.access import Actor, Right
from core.clients.registry import find_client
from core.clients.tables import clients
from core.config import cascade
from core.config.research import Research
from core.errors import ConflictError, InvalidError, NotFoundError
from core.research.records import Assessment
from core.research.report import Report
from core.research.steps import Progress, Step, add_step, steps_after
from core.research.tables import research_runs
from core.reviews.tables import reviews
from core.services import Services
from core.sources.records import named_sources
from core.sources.terms import search_terms
from core.storage.database import lock

Status = Literal["queued", "running", "waiting", "done", "rejected", "cancelled", "failed"]
WORKING = ("queued", "running")
ENDED = ("done", "rejected", "cancelled", "failed")

_run = research_runs.c


class RunSummary(BaseModel):
    id: str
    client_id: int
    client: str
    question: str
    status: Status
    confidence: float | None
    review_id: str | None
    """The latest, whether it is open or not."""
    started_by: str
    tokens: int
    error: str | None
    created_at: datetime
    ended_at: datetime | None


class Run(RunSummary):
    rules: Research
    assessment: Assessment | None
    report: Report | None


def _select(shape: type[RunSummary]) -> Any:
    columns = (_run[name] for name in shape.model_fields if name != "client")
    return select(*columns, clients.c.slug.label("client")).join_from(research_runs, clients)


def load_run(db: Connection, run_id: str) -> Run:
    return Run(**db.execute(_select(Run).where(_run.id == run_id)).mappings().one())


def _find(db: Connection, actor: Actor, right: Right, run_id: str) -> RunSummary:
    allowed = actor.scope(right, _run.client_id)
    run_id = limits.check_text(run_id, "The run's id", limits.NAME_CHARS)
    row = db.execute(_select(RunSummary).where(allowed, _run.id == run_id)).mappings().first()
    if row is None:
        raise NotFoundError(f"There is no research run {run_id}.")
    return RunSummary(**row)


def _narrowed(rules: Research, slug: str, sources: Sequence[str] | None) -> Research:
    """A run cannot reach a source that the client's config keeps its questions from."""
    if sources is None:
        return rules
    try:
        chosen = named_sources(sources)
    except ValueError as error:
        raise InvalidError(f"{error}.") from None
    if not chosen:
        raise InvalidError(f"Choose at least one source from {', '.join(rules.sources)}.")
    if barred := [name for name in chosen if name not in rules.sources]:
        raise InvalidError(
            f"The source {barred[0]} is switched off for {slug}. "
            "An account manager can add it to research.sources."
        )
    return rules.model_copy(update={"sources": chosen})


def client_rules(services: Services, actor: Actor, slug: str) -> Research:
    with services.db.read() as db:
        client = find_client(db, actor, Right.READ, slug)
        return cascade.config_of(services, db, client.id).research


def start_run(
    services: Services,
    actor: Actor,
    slug: str,
    question: str,
    sources: Sequence[str] | None = None,
    request_id: str | None = None,
    *,
    reserve_until: datetime | None = None,
) -> Run:
    """A repeated `request_id` returns the first run. Servers leave a reserved run alone."""
    question = limits.check_text(question, "The question", limits.QUESTION_CHARS)
    if not search_terms(question):
        raise InvalidError("The question has no words to search for.")
    if request_id is not None:
        request_id = limits.check_text(request_id, "The request's id", limits.NAME_CHARS)
    with services.db.write() as db:
        client = find_client(db, actor, Right.RESEARCH, slug)
        if client.archived:
            raise NotFoundError(f"The client {client.slug!r} is archived.")
        rules = cascade.config_of(services, db, client.id).research
        rules = _narrowed(rules, client.slug, sources)
        lock(db, f"research:{client.id}")
        mine = _run.client_id == client.id
        if request_id and (
            first := db.scalar(select(_run.id).where(mine, _run.request_id == request_id))
        ):
            return load_run(db, first)
        working = db.execute(select(func.count()).where(mine, _run.status.in_(WORKING)))
        if working.scalar_one() >= limits.WORKING_RUNS:
            raise ConflictError(
                f"{client.slug} already has {limits.WORKING_RUNS} runs queued or running. "
                "Wait for some to end."
            )
        run_id = ids.new_id()
        db.execute(
            insert(research_runs).values(
                id=run_id,
                client_id=client.id,
                request_id=request_id,
                question=question,
                rules=rules.model_dump(mode="json"),
                status="queued",
                started_by=actor.name,
                lease_until=reserve_until,
                attempts=0,
                tokens=0,
                thread_id=run_id,
                created_at=clock.now(),
            )
        )
        return load_run(db, run_id)


def get_run(services: Services, actor: Actor, run_id: str) -> Run:
    with services.db.read() as db:
        return load_run(db, _find(db, actor, Right.READ, run_id).id)


def get_report(services: Services, actor: Actor, run_id: str) -> Report:
    run = get_run(services, actor, run_id)
    if run.report is None:
        why = {"waiting": "It waits for a review.", "failed": f"It failed. {run.error}"}
        state = f"It {'is' if run.status in WORKING else 'was'} {run.status}."
        raise ConflictError(f"This run has no report. {why.get(run.status, state)}")
    return run.report


def follow_run(
    services: Services, actor: Actor, run_id: str, after: int = 0
) -> tuple[RunSummary, list[Step]]:
    """The status is read first, so a run that is seen at rest comes with all of its steps."""
    with services.db.read() as db:
        run = _find(db, actor, Right.READ, run_id)
        return run, steps_after(db, run.id, after)


def list_runs(
    services: Services,
    actor: Actor,
    slug: str | None = None,
    *,
    status: Status | None = None,
    containing: str = "",
    before: str | None = None,
    limit: int = 100,
) -> list[RunSummary]:
    """Newest first. `before` is the last id seen."""
    query = _select(RunSummary).where(actor.scope(Right.READ, _run.client_id))
    if status:
        query = query.where(_run.status == status)
    if containing := limits.UNSTORABLE.sub("", containing).strip():
        query = query.where(_run.question.icontains(containing, autoescape=True))
    if before:
        query = query.where(_run.id < before)
    with services.db.read() as db:
        if slug is not None:
            query = query.where(_run.client_id == find_client(db, actor, Right.READ, slug).id)
        rows = db.execute(query.order_by(_run.id.desc()).limit(limit)).mappings()
        return [RunSummary(**row) for row in rows]


def lock_run(db: Connection, run_id: str) -> None:
    """Taken before the run's review, by everything that changes both."""
    db.execute(select(_run.id).where(_run.id == run_id).with_for_update())


def cancel_run(services: Services, actor: Actor, run_id: str) -> Run:
    """Whoever works on it loses the lease, and stops. An open review is closed as rejected."""
    with services.db.write() as db:
        lock_run(db, _find(db, actor, Right.RESEARCH, run_id).id)
        run, now = _find(db, actor, Right.RESEARCH, run_id), clock.now()
        if run.status in ENDED and run.status != "cancelled":
            raise ConflictError(f"This run has already ended: it is {run.status}.")
        if run.status != "cancelled":
            ended = {"status": "cancelled", "lease": None, "lease_until": None, "ended_at": now}
            db.execute(update(research_runs).where(_run.id == run.id).values(ended))
            review = update(reviews).where(reviews.c.id == run.review_id)
            db.execute(
                review.where(reviews.c.status == "pending").values(
                    decision="reject",
                    decision_text="The run was cancelled.",
                    decided_by=actor.name,
                    decided_at=now,
                )
            )
            db.execute(review.values(status="done"))
            add_step(
                db,
                run.client_id,
                run.id,
                Progress("run", "stopped", f"{actor.name} cancelled the run."),
            )
            audit.record(db, actor, "Cancelled research", f"run {run.id}", run.client_id)
        return load_run(db, run.id)


def queue_again(db: Connection, run_id: str) -> None:
    """For the transaction that decides the run's review."""
    db.execute(update(research_runs).where(_run.id == run_id).values(status="queued"))

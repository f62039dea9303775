"""Research runs, their progress and their reports."""

import asyncio
import time
from collections.abc import AsyncIterator
from typing import Annotated

from fastapi import APIRouter, Header, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.sse import EventSourceResponse, format_sse_event
from pydantic import BaseModel, Field

from api.dependencies import Caller, Secret, TheDesk
from api.lists import IdCursor, Limit, Page, page_of
from core import limits
from core.accounts.keys import authenticate
from core.errors import UnauthenticatedError
from core.research import rendering, runs
from core.research.public import RunBody, RunItem
from core.research.report import PartName, Report
from core.sources.health import Health, list_health
from graphs.research.runs import start

router = APIRouter()

_POLL_SECONDS = 0.25
_KEEP_ALIVE_SECONDS = 15
_NO_ACTIVE_CONTENT = {
    "Content-Security-Policy": "default-src 'none'; style-src 'unsafe-inline'",
    "X-Content-Type-Options": "nosniff",
}


class NewRun(BaseModel, extra="forbid"):
    question: str = Field(description=f"1 to {limits.QUESTION_CHARS} characters")
    sources: list[str] | None = None
    request_id: str | None = None


@router.post("/clients/{slug}/research", status_code=202)
def start_run(slug: str, body: NewRun, desk: TheDesk, caller: Caller) -> RunBody:
    """Queue a run. A repeated `request_id` returns the first one."""
    return RunBody.whole(start(desk, caller, slug, body.question, body.sources, body.request_id))


@router.get("/research")
def list_runs(
    desk: TheDesk,
    caller: Caller,
    client: str | None = None,
    status: runs.Status | None = None,
    cursor: IdCursor = None,
    limit: Limit = 200,
) -> Page[RunItem]:
    found = runs.list_runs(
        desk.services, caller, client, status=status, before=cursor, limit=limit + 1
    )
    return page_of([RunItem.of(run) for run in found], limit, lambda run: run.run_id)


@router.get("/research/{run_id}")
def get_run(run_id: str, desk: TheDesk, caller: Caller) -> RunBody:
    return RunBody.whole(runs.get_run(desk.services, caller, run_id))


@router.post("/research/{run_id}/cancel")
def cancel_run(run_id: str, desk: TheDesk, caller: Caller) -> RunBody:
    return RunBody.whole(runs.cancel_run(desk.services, caller, run_id))


@router.get("/research/{run_id}/events")
async def run_events(
    run_id: str,
    desk: TheDesk,
    caller: Caller,
    secret: Secret,
    last_event_id: Annotated[int, Header(ge=0, lt=2**63)] = 0,
) -> EventSourceResponse:
    """Server-sent events: each `step` from the first, then one `run` once it pauses or ends."""
    services = desk.services
    await run_in_threadpool(runs.follow_run, services, caller, run_id, last_event_id)

    async def events() -> AsyncIterator[bytes]:
        seen, spoke = last_event_id, time.monotonic()
        # A stream that stayed open would keep the server from stopping.
        while not desk.closing:
            try:
                await run_in_threadpool(authenticate, services, secret)
            except UnauthenticatedError:
                return
            run, steps = await run_in_threadpool(runs.follow_run, services, caller, run_id, seen)
            for step in steps:
                seen, spoke = step.id, time.monotonic()
                yield format_sse_event(event="step", id=str(seen), data_str=step.model_dump_json())
            if run.status not in runs.WORKING:
                whole = await run_in_threadpool(get_run, run_id, desk, caller)
                yield format_sse_event(event="run", data_str=whole.model_dump_json())
                return
            if time.monotonic() - spoke > _KEEP_ALIVE_SECONDS:
                spoke = time.monotonic()
                yield format_sse_event(comment="working")
            await asyncio.sleep(_POLL_SECONDS)

    return EventSourceResponse(events(), headers={"Cache-Control": "no-store"})


def _rendered(report: Report, kind: rendering.Format, part: PartName | None) -> Response:
    body = rendering.render(report, kind, part)
    return Response(body, media_type=rendering.MEDIA_TYPES[kind], headers=_NO_ACTIVE_CONTENT)


@router.get("/research/{run_id}/report", response_model=Report)
def report(
    run_id: str, desk: TheDesk, caller: Caller, format: rendering.Format = "json"
) -> Response:
    """409 until the run is done."""
    return _rendered(runs.get_report(desk.services, caller, run_id), format, None)


@router.get("/research/{run_id}/report/{part}")
def report_part(
    run_id: str, part: PartName, desk: TheDesk, caller: Caller, format: rendering.Format = "json"
) -> Response:
    return _rendered(runs.get_report(desk.services, caller, run_id), format, part)


@router.get("/sources")
def sources(desk: TheDesk, caller: Caller) -> Page[Health]:
    """The health of each outside source, as its latest search left it."""
    return Page(items=list_health(desk.services, caller))

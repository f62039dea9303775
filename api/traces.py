"""Finding traces, and the figures across them."""

from typing import Annotated

from fastapi import APIRouter, Query

from api.dependencies import Caller, TheDesk
from api.lists import Page, page_of
from core.tracing import config_changes
from core.tracing.config_changes import Change, Comparison
from core.tracing.listing import Summary, list_traces
from core.tracing.performance import Performance, read_performance
from core.tracing.rollups import RunKind, Traffic

router = APIRouter()


@router.get("/traces")
def traces(
    desk: TheDesk,
    caller: Caller,
    client: str | None = None,
    kind: RunKind | None = None,
    traffic: Traffic | None = None,
    failed: bool = False,
    slower_than_ms: Annotated[float, Query(ge=0, allow_inf_nan=False)] = 0,
    cursor: str | None = None,
    limit: Annotated[int, Query(ge=1, le=200)] = 50,
) -> Page[Summary]:
    """Newest first."""
    found = list_traces(
        desk.services,
        caller,
        client,
        kind=kind,
        traffic=traffic,
        failed=failed,
        slower_than_ms=slower_than_ms,
        before=cursor,
        limit=limit + 1,
    )
    return page_of(found, limit, lambda trace: trace.trace_id)


@router.get("/performance")
def performance(
    desk: TheDesk,
    caller: Caller,
    client: str | None = None,
    days: int = 7,
    kind: RunKind = "turn",
    traffic: Traffic = "real",
) -> Performance:
    return read_performance(desk.services, caller, client, days=days, kind=kind, traffic=traffic)


@router.get("/clients/{slug}/performance/changes")
def changes(slug: str, desk: TheDesk, caller: Caller) -> Page[Change]:
    """The config versions that can be compared."""
    return Page(items=config_changes.list_changes(desk.services, caller, slug))


@router.get("/clients/{slug}/performance/changes/{change_id:path}")
def comparison(
    slug: str,
    change_id: str,
    desk: TheDesk,
    caller: Caller,
    days: int = 7,
    traffic: Traffic = "real",
) -> Comparison:
    """Turns before and after a config version."""
    return config_changes.compare_change(
        desk.services, caller, slug, change_id, days=days, traffic=traffic
    )

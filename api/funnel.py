"""Events from a client's site, and the funnel."""

from typing import Annotated

from fastapi import APIRouter, Depends, Query

from api.dependencies import Caller, TheDesk
from api.lists import Limit, Page
from core.analytics import site_events
from core.analytics.cohorts import Cohort, read_cohorts
from core.analytics.drilling import Drill, Talk, behind
from core.analytics.figures import Figures
from core.analytics.funnel import Grain, read_funnel, rows_of
from core.analytics.routes import Path, read_paths
from core.analytics.selection import Dimension, Filters, Selection, select_facts
from core.analytics.site_events import Posted

router = APIRouter()

Chosen = Annotated[Filters, Depends()]


def _selection(slug: str, filters: Chosen, desk: TheDesk, caller: Caller) -> Selection:
    return select_facts(desk.services, caller, slug, filters)


Selected = Annotated[Selection, Depends(_selection)]


@router.post("/clients/{slug}/events", status_code=204)
def report_event(slug: str, event: Posted, desk: TheDesk, caller: Caller) -> None:
    """Repeating an event changes no figure."""
    site_events.report_events(desk.services, caller, slug, [event])


@router.post("/clients/{slug}/events/batch", status_code=204)
def report_events(slug: str, events: list[Posted], desk: TheDesk, caller: Caller) -> None:
    """All are stored, or none."""
    site_events.report_events(desk.services, caller, slug, events)


@router.get("/clients/{slug}/funnel")
def funnel(
    slug: str,
    filters: Chosen,
    desk: TheDesk,
    caller: Caller,
    by: Grain = "month",
    compare: Dimension | None = None,
) -> Page[Figures]:
    return Page(items=rows_of(read_funnel(desk.services, caller, slug, by, None, filters), compare))


@router.get("/clients/{slug}/funnel/cohorts")
def cohorts(selection: Selected) -> Page[Cohort]:
    return Page(items=read_cohorts(selection))


@router.get("/clients/{slug}/funnel/routes")
def routes(selection: Selected) -> Page[Path]:
    return Page(items=read_paths(selection.talks()))


@router.get("/clients/{slug}/funnel/conversations")
def conversations(
    selection: Selected,
    drill: Annotated[Drill, Depends()],
    cursor: Annotated[int, Query(ge=0, lt=2**31)] = 0,
    limit: Limit = 100,
) -> Page[Talk]:
    found, end = behind(selection, drill), cursor + limit
    return Page(items=found.page(cursor, limit), next=str(end) if end < len(found) else None)

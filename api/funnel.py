"""Events from a client's site, and the funnel."""

from typing import Annotated

from fastapi import APIRouter, Depends

from api.dependencies import Caller, TheDesk
from api.lists import Page
from core.analytics import site_events
from core.analytics.figures import Figures
from core.analytics.funnel import Grain, read_funnel
from core.analytics.selection import Filters
from core.analytics.site_events import Posted

router = APIRouter()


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
    filters: Annotated[Filters, Depends()],
    desk: TheDesk,
    caller: Caller,
    by: Grain = "month",
) -> Page[Figures]:
    return Page(items=read_funnel(desk.services, caller, slug, by, filters=filters).periods)

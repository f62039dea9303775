"""Events from a client's site, and the funnel."""

from typing import Annotated, Literal

from fastapi import APIRouter, Body
from pydantic import BaseModel

from api.dependencies import Caller, TheDesk
from api.lists import Page
from core.analytics import site_events
from core.analytics.funnel import Figures, Grain, read_funnel

router = APIRouter()


class View(BaseModel, extra="forbid", coerce_numbers_to_str=True):
    type: Literal["view"]
    visitor_id: str


class Conversion(BaseModel, extra="forbid", coerce_numbers_to_str=True):
    type: Literal["conversion"]
    conversation_id: str


@router.post("/clients/{slug}/events", status_code=204)
def report_event(
    slug: str,
    event: Annotated[View | Conversion, Body(discriminator="type")],
    desk: TheDesk,
    caller: Caller,
) -> None:
    """Repeating an event changes no figure."""
    if isinstance(event, View):
        site_events.report_view(desk.services, caller, slug, event.visitor_id)
    else:
        site_events.report_conversion(desk.services, caller, slug, event.conversation_id)


@router.get("/clients/{slug}/funnel")
def funnel(slug: str, desk: TheDesk, caller: Caller, by: Grain = "month") -> Page[Figures]:
    return Page(items=read_funnel(desk.services, caller, slug, by).periods)

"""What the specialists have collected, and what they have cost."""

from typing import Annotated

from fastapi import APIRouter, Query

from api.dependencies import Caller, TheDesk
from api.lists import IdCursor, Limit, Page, page_of
from core.leads.listing import Lead, list_leads
from core.usage.metering import Statement, read_statement

router = APIRouter()


@router.get("/clients/{slug}/leads")
def leads(
    slug: str,
    desk: TheDesk,
    caller: Caller,
    cursor: IdCursor = None,
    limit: Limit = 200,
) -> Page[Lead]:
    found = list_leads(desk.services, caller, slug, before=cursor, limit=limit + 1)
    return page_of(found, limit, lambda lead: lead.id)


@router.get("/clients/{slug}/usage")
def usage(
    slug: str, desk: TheDesk, caller: Caller, days: Annotated[int, Query(ge=1, le=3660)] = 30
) -> Statement:
    return read_statement(desk.services, caller, slug, days)

"""Searching the conversations of all the caller's clients."""

from typing import Annotated

from fastapi import APIRouter, Query, Response
from pydantic import Field

from api.dependencies import Caller, TheDesk
from api.lists import Page
from core.conversations.search import finding
from core.conversations.search.filters import Filters
from core.conversations.search.finding import Hit

router = APIRouter()


class Paged(Filters, frozen=True):
    cursor: str | None = None
    limit: int = Field(50, ge=1, le=200)


class Hits(Page[Hit]):
    total: int
    """From this page on."""
    unindexed: int


@router.get("/conversations")
def search(query: Annotated[Paged, Query()], desk: TheDesk, caller: Caller) -> Hits:
    found = finding.search(desk.services, caller, query, query.cursor, query.limit)
    return Hits(items=found.hits, next=found.next, total=found.total, unindexed=found.unindexed)


@router.get("/conversations/export", response_class=Response)
def export(filters: Annotated[Filters, Query()], desk: TheDesk, caller: Caller) -> Response:
    """CSV, with a row for every message of the conversations that match."""
    headers = {"Content-Disposition": 'attachment; filename="conversations.csv"'}
    return Response(finding.export(desk.services, caller, filters), 200, headers, "text/csv")

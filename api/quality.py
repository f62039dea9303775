"""The team's figures, and the error rate of automatic answers."""

from typing import Annotated, Literal

from fastapi import APIRouter, Query, Response

from api.dependencies import Caller, TheDesk
from api.lists import OR_CSV
from core.checks.error_rate import ErrorRate, read_error_rate
from core.periods import MOST_DAYS
from core.reviews.figures import Kind, Team, read_team

router = APIRouter()

Days = Annotated[int, Query(ge=1, le=MOST_DAYS)]
Format = Literal["json", "csv"]


@router.get("/team", response_model=Team, responses=OR_CSV)
def team(
    desk: TheDesk,
    caller: Caller,
    client: str | None = None,
    days: Days = 30,
    kind: Kind | None = None,
    simulated: bool = False,
    format: Format = "json",
) -> Team | Response:
    found = read_team(desk.services, caller, client, days, kind=kind, simulated=simulated)
    return Response(found.csv(), media_type="text/csv") if format == "csv" else found


@router.get("/error-rate", response_model=ErrorRate, responses=OR_CSV)
def error_rate(
    desk: TheDesk,
    caller: Caller,
    client: str | None = None,
    days: Days = 30,
    simulated: bool = False,
    format: Format = "json",
) -> ErrorRate | Response:
    found = read_error_rate(desk.services, caller, client, days, simulated=simulated)
    return Response(found.csv(), media_type="text/csv") if format == "csv" else found

"""Reviews for other LangGraph apps."""

import asyncio
import time
from typing import Annotated, Any

from fastapi import APIRouter, Query, Request
from fastapi.concurrency import run_in_threadpool

from api.dependencies import Caller, Secret, TheDesk
from core.accounts.keys import authenticate
from core.errors import InvalidError
from core.outside import requests
from core.outside.envelope import Options
from core.outside.replies import Reply
from core.outside.values import invalid, parse_json

router = APIRouter(prefix="/clients/{slug}/interrupts")

_POLL_SECONDS = 0.25
_LONGEST_WAIT = 60


def _described_body() -> dict[str, Any]:
    value = {"description": "The interrupt's value, in Agent Inbox's or LangChain's format"}
    properties = {"value": value} | Options.model_json_schema()["properties"]
    content = {"application/json": {"schema": {"properties": properties}}}
    return {"requestBody": {"required": True, "content": content}}


@router.post("", status_code=202, openapi_extra=_described_body())
async def post_interrupt(slug: str, request: Request, desk: TheDesk, caller: Caller) -> Reply:
    """Open a review. The same ids and actions again return the first one."""

    def ask(raw: bytes) -> Reply:
        try:
            body = parse_json(raw)
        except InvalidError as error:
            raise invalid((), str(error)) from None
        return Reply.of(requests.ask(desk.services, caller, slug, body))

    # Parsed by us: FastAPI answers deep nesting or an endless number with a 400 that names nothing.
    return await run_in_threadpool(ask, await request.body())


@router.get("/{review_id}")
async def get_interrupt(
    slug: str,
    review_id: str,
    request: Request,
    desk: TheDesk,
    caller: Caller,
    secret: Secret,
    wait: Annotated[float, Query(ge=0, le=_LONGEST_WAIT)] = 0,
) -> Reply:
    """With `wait`, it answers as soon as the review ends, or after that many seconds."""
    services, ends = desk.services, time.monotonic() + wait
    review = await run_in_threadpool(requests.look, services, caller, slug, review_id)
    if review.ending or not wait:
        return Reply.of(review)
    while time.monotonic() < ends and not (desk.closing or await request.is_disconnected()):
        await asyncio.sleep(_POLL_SECONDS)
        if not await run_in_threadpool(requests.is_pending, services, review):
            break
    caller = await run_in_threadpool(authenticate, services, secret)
    return Reply.of(await run_in_threadpool(requests.look, services, caller, slug, review_id))


@router.post("/{review_id}/withdraw")
def withdraw_interrupt(slug: str, review_id: str, desk: TheDesk, caller: Caller) -> Reply:
    """Take it out of the queue. 409 once it is decided."""
    return Reply.of(requests.withdraw(desk.services, caller, slug, review_id))

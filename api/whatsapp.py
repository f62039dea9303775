"""The address that Meta calls. It takes no key: the verify token and the signature stand in."""

import logging
from concurrent.futures import ThreadPoolExecutor
from typing import Annotated

from fastapi import APIRouter, Header, Query, Request
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import PlainTextResponse

from api.dependencies import TheDesk
from core import limits
from core.errors import ForbiddenError
from core.whatsapp import incoming, numbers
from graphs.desk import TURNS_AT_ONCE, Desk
from graphs.routing.chat import catch_up

log = logging.getLogger(__name__)

router = APIRouter()
_turns = ThreadPoolExecutor(TURNS_AT_ONCE, "whatsapp")


def _answer(desk: Desk, conversation_id: str) -> None:
    try:
        if not desk.closing:
            catch_up(desk, conversation_id)
    except Exception:
        log.exception("Conversation %s is left to the sweep.", conversation_id)
    desk.wake.set()


@router.get("/whatsapp", response_class=PlainTextResponse)
def verify(
    desk: TheDesk,
    mode: Annotated[str, Query(alias="hub.mode")] = "",
    token: Annotated[str, Query(alias="hub.verify_token")] = "",
    challenge: Annotated[str, Query(alias="hub.challenge")] = "",
) -> PlainTextResponse:
    """Meta's check when the callback URL is saved."""
    if mode != "subscribe" or not numbers.knows_verify_token(desk.services, token):
        raise ForbiddenError("Send hub.mode=subscribe and the verify token of a connected number.")
    return PlainTextResponse(challenge, headers={"X-Content-Type-Options": "nosniff"})


@router.post("/whatsapp", max_body_size=limits.WHATSAPP_BYTES)
async def receive(
    request: Request, desk: TheDesk, x_hub_signature_256: Annotated[str, Header()] = ""
) -> dict[str, str]:
    """Messages and statuses. They are stored before this answers, and worked on after."""
    body = await request.body()
    for one in await run_in_threadpool(incoming.receive, desk.services, body, x_hub_signature_256):
        _turns.submit(_answer, desk, one)
    return {"status": "ok"}

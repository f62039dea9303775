"""One request to a webhook: readable by Slack, and signed to the Standard Webhooks spec."""

import json
import re
from html import escape
from urllib.parse import urlencode

import standardwebhooks
from pydantic_core import to_jsonable_python
from sqlalchemy import select

from core import clock
from core.clients.registry import Client, load_client
from core.deadline import Deadline
from core.deliveries.failures import DeliveryError
from core.deliveries.records import Delivery
from core.deliveries.tables import webhooks
from core.http import HttpError, request
from core.pacing.retry_after import retry_after
from core.services import Services

SECONDS = 10
_TEXT_CHARS = 1_000
# What Slack answers when no retry can help.
_SLACK_REFUSALS = {
    **dict.fromkeys(
        (b"no_service", b"no_service_id", b"no_active_hooks", b"invalid_token", b"team_disabled"),
        "Slack no longer knows this webhook. Add a new one.",
    ),
    b"channel_not_found": "Its Slack channel is gone.",
    b"channel_is_archived": "Its Slack channel is archived.",
    b"action_prohibited": "A Slack admin has forbidden posts to its channel.",
    b"posting_to_general_channel_denied": "A Slack admin has forbidden posts to its channel.",
}
_LINKING = re.compile(r"(?<=\w)\.(?=[\w.-]*[^\W\d_]{2})|:(?=//)|(?<!\w)@(?=\w)")
_ADDRESS = re.compile(r"\(?[\w.+-]+@[\w.-]+[,;)”]?")


def slack_text(plain: str) -> str:
    """Mentions nobody and links nowhere. Chat programs link a bare example.com by themselves."""
    words = [
        word if _ADDRESS.fullmatch(word) and word[0].isalnum() else _LINKING.sub(r"[\g<0>]", word)
        for word in plain[:_TEXT_CHARS].split()
    ]
    return escape(" ".join(words), quote=False)


def _link(services: Services, delivery: Delivery, client: Client | None) -> str | None:
    if services.settings.public_url is None or client is None:
        return None
    review_id = delivery.payload.get("review_id")
    page = "leads" if delivery.event == "lead.created" else "inbox"
    query = urlencode({"review": review_id} if review_id else {"client": client.slug})
    return f"{str(services.settings.public_url).rstrip('/')}/{page}?{query}"


def _body(services: Services, delivery: Delivery, client: Client | None) -> bytes:
    data, link = dict(delivery.payload), _link(services, delivery, client)
    said = data.pop("text", None) or delivery.event
    text = slack_text(f"{client.name}: {said}" if client else said)
    body = {
        "type": delivery.event,
        "timestamp": to_jsonable_python(delivery.created_at),
        "text": f"{text} <{link}|Open in Signalbox>" if link else text,
        "unfurl_links": False,
        "data": {"client": client and client.slug, "url": link} | data,
    }
    return json.dumps(body).encode()


def post(services: Services, delivery: Delivery) -> None:
    with services.db.read() as db:
        hook = db.execute(select(webhooks).where(webhooks.c.id == delivery.lane)).first()
        client = load_client(db, delivery.client_id) if delivery.client_id else None
    if hook is None:
        raise DeliveryError("The webhook was removed.", final=True)
    body, now = _body(services, delivery, client), clock.now()
    headers = {
        "Content-Type": "application/json",
        "User-Agent": "Signalbox",
        "webhook-id": delivery.id,
        "webhook-timestamp": str(int(now.timestamp())),
        "webhook-signature": standardwebhooks.Webhook(hook.secret).sign(delivery.id, now, body),
    }
    try:
        reply = request(
            "POST", hook.url, headers, Deadline.after(SECONDS, services.closing), content=body
        )
    except HttpError as error:
        raise DeliveryError(str(error)) from None
    if not 200 <= reply.status < 300:
        moved = " Redirects are not followed." if 300 <= reply.status < 400 else ""
        refusal = _SLACK_REFUSALS.get(reply.body.strip(), "")
        raise DeliveryError(
            f"It answered HTTP {reply.status}.{moved} {refusal}".strip(),
            final=reply.status == 410 or bool(refusal),
            wait_seconds=retry_after(reply.headers) or 0,
        )

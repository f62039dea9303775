"""A client's own classifier, asked over HTTP in Hugging Face's text-classification format."""

from collections.abc import Collection

import httpx2
from pydantic import BaseModel, Field, HttpUrl, TypeAdapter, ValidationError

from core import limits
from core.accounts import audit
from core.accounts.access import Actor, Right
from core.clients.registry import Client, change_client, find_client, get_client
from core.deadline import Deadline
from core.errors import InvalidError, UnavailableError
from core.http import HttpError, request
from core.intents.findings import Candidate
from core.services import Services
from core.text import caseless

SECONDS = 2.0
_TRIAL_SECONDS = 10


class _Label(BaseModel, coerce_numbers_to_str=True):
    label: str = Field(min_length=1, max_length=limits.NAME_CHARS)
    score: float = Field(ge=0, le=1)


_REPLY: TypeAdapter[list[_Label] | list[list[_Label]]] = TypeAdapter(
    list[_Label] | list[list[_Label]]
)


def ask_endpoint(
    services: Services,
    client: Client,
    url: str,
    message: str,
    seconds: float,
    known: Collection[str] = (),
) -> list[Candidate]:
    """Best first. The error's text goes in the trace, so it holds no part of the reply."""
    key = services.settings.intent_keys.get(client.slug)
    headers = {"Authorization": f"Bearer {key.get_secret_value()}"} if key else {}
    try:
        reply = request("POST", url, headers, Deadline.after(seconds), {"inputs": message})
    except HttpError as error:
        raise UnavailableError(f"The client's endpoint failed. {error}") from None
    if reply.status != 200:
        raise UnavailableError(f"The client's endpoint failed (HTTP {reply.status}).")
    try:
        found = _REPLY.validate_json(reply.body)
    except ValidationError:
        found = []
    labels = [one for item in found for one in (item if isinstance(item, list) else [item])]
    if not labels or any(limits.UNSTORABLE.search(one.label) for one in labels):
        raise UnavailableError(
            "The client's endpoint did not reply with a list of {label, score}, scores from 0 to 1."
        )
    spelled = {caseless(name): name for name in known}
    return [
        Candidate(
            intent=spelled.get(caseless(one.label), one.label), confidence=round(one.score, 4)
        )
        for one in sorted(labels, key=lambda one: -one.score)
    ]


def set_endpoint(services: Services, actor: Actor, slug: str, url: str | None) -> None:
    """Stored only once it has answered a trial message. None returns to the client's own model."""
    client, host = get_client(services, actor, Right.ADMINISTER, slug), "none"
    if url is not None:
        try:
            parsed = HttpUrl(url.strip())
        except ValidationError:
            raise InvalidError("The endpoint must be an http:// or https:// address.") from None
        if parsed.username or parsed.password:
            raise InvalidError("Keep secrets out of the address. Set SIGNALBOX_INTENT_KEYS.")
        url, host = str(parsed), httpx2.URL(str(parsed)).host
        try:
            ask_endpoint(services, client, url, "Hello", _TRIAL_SECONDS)
        except UnavailableError as error:
            raise InvalidError(f"{error} Nothing was changed.") from None
    with services.db.write() as db:
        change_client(db, find_client(db, actor, Right.ADMINISTER, slug), intent_endpoint=url)
        audit.record(db, actor, "Changed intent endpoint", host, client.id)

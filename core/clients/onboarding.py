"""How far a new client is from going live, and clearing away its template's samples."""

import re
from dataclasses import dataclass
from functools import cache

from sqlalchemy import Connection, delete, select

from core import text
from core.accounts import audit
from core.accounts.access import Actor, Right
from core.clients.registry import Client, find_client, get_client
from core.clients.templates import Template, load_template, template_names
from core.config import cascade
from core.conversations.tables import conversations
from core.knowledge import entries
from core.knowledge.tables import faq_entries
from core.services import Services


@dataclass(frozen=True)
class Readiness:
    described: bool
    """Its description is its own, not the template's."""
    own_entries: int
    """FAQ entries and documents' chunks."""
    sample_entries: int
    tried: bool


@cache
def template_of(name: str) -> Template:
    return load_template(name) if name in template_names() else Template(about="")


def suggest_slug(name: str) -> str:
    return "-".join(re.findall("[a-z0-9]+", text.fold(name)))[:63]


def _samples(db: Connection, client: Client) -> list[str]:
    """An entry whose answer was rewritten is the client's own."""
    answers = {entry.id: entry.answer for entry in template_of(client.template).faq}
    stored = entries.load_entries(db, client, list(answers))
    return [ref for ref, entry in stored.items() if entry.answer == answers[ref]]


def read_readiness(services: Services, actor: Actor, slug: str) -> Readiness:
    with services.db.read() as db:
        client = find_client(db, actor, Right.TUNE, slug)
        description = cascade.config_of(services, db, client.id).description
        samples = len(_samples(db, client))
        tries = select(conversations.c.id).filter_by(client_id=client.id, channel="playground")
        return Readiness(
            described=description
            not in {"", template_of(client.template).config.get("description")},
            own_entries=entries.count_entries(db, client) - samples,
            sample_entries=samples,
            tried=db.execute(tries.limit(1)).first() is not None,
        )


def drop_sample_faq(services: Services, actor: Actor, slug: str) -> int:
    client = get_client(services, actor, Right.TUNE, slug)
    with entries.changing(services, client) as db:
        if samples := _samples(db, client):
            listed = faq_entries.c.ref.in_(samples)
            db.execute(delete(faq_entries).filter_by(client_id=client.id).where(listed))
            entries.outdate_index(db, client)
            audit.record(db, actor, "Removed sample FAQ", f"{len(samples)} entries", client.id)
    return len(samples)

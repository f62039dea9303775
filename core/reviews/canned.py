"""Replies that operators keep for use again, for one client or for all."""

from collections.abc import Mapping

from pydantic import BaseModel
from sqlalchemy import Connection, delete, insert, or_, select

from core import ids, limits
from core.accounts import audit
from core.accounts.access import Actor, Right
from core.clients.registry import find_client
from core.config.schema import PLACEHOLDER
from core.errors import ConflictError, InvalidError, NotFoundError
from core.reviews.tables import canned_replies
from core.services import Services
from core.storage.database import lock
from core.text import caseless

PLACEHOLDERS = ("name", "company", "client", "operator")
MOST = 200
_NAME_CHARS = 60
_canned = canned_replies.c


class CannedReply(BaseModel):
    id: str
    client_id: int | None
    name: str
    text: str

    def filled(self, known: Mapping[str, str]) -> str:
        """What is not known stays in braces, for the operator to fill in."""
        return PLACEHOLDER.sub(lambda found: known.get(found[1], found[0]), self.text)


def unfilled(text: str) -> str | None:
    return next((one[0] for one in PLACEHOLDER.finditer(text) if one[1] in PLACEHOLDERS), None)


def _load(db: Connection, client_id: int | None) -> list[CannedReply]:
    serving = or_(_canned.client_id == client_id, _canned.client_id.is_(None))
    found = [
        CannedReply(**row) for row in db.execute(select(canned_replies).where(serving)).mappings()
    ]
    return sorted(found, key=lambda one: caseless(one.name))


def list_canned(services: Services, actor: Actor, slug: str) -> list[CannedReply]:
    with services.db.read() as db:
        return _load(db, find_client(db, actor, Right.REVIEW, slug).id)


def add_canned(
    services: Services, actor: Actor, slug: str | None, name: str, text: str
) -> CannedReply:
    """Without a client it serves all, which takes access to all."""
    actor.require(Right.REVIEW)
    name = limits.check_text(name, "The name", _NAME_CHARS)
    text = limits.check_text(text, "The reply", limits.MESSAGE_CHARS)
    if unknown := set(PLACEHOLDER.findall(text)) - set(PLACEHOLDERS):
        known = ", ".join(f"{{{one}}}" for one in PLACEHOLDERS)
        raise InvalidError(f"{{{min(unknown)}}} is not a placeholder. Use {known}.")
    with services.db.write() as db:
        client_id = find_client(db, actor, Right.REVIEW, slug).id if slug else None
        actor.require_cover([client_id] if client_id else None)
        lock(db, "canned")
        existing = _load(db, client_id)
        if any(caseless(one.name) == caseless(name) for one in existing):
            raise ConflictError(f"A canned reply is already called {name!r}.")
        if len(existing) >= MOST:
            raise InvalidError(f"There is room for {MOST} canned replies. Delete one first.")
        reply = CannedReply(id=ids.new_id(), client_id=client_id, name=name, text=text)
        db.execute(insert(canned_replies).values(reply.model_dump()))
        audit.record(db, actor, "Added canned reply", name, client_id)
    return reply


def delete_canned(services: Services, actor: Actor, reply_id: str) -> None:
    reply_id = limits.check_text(reply_id, "The reply's id", limits.NAME_CHARS)
    visible = or_(actor.scope(Right.REVIEW, _canned.client_id), _canned.client_id.is_(None))
    with services.db.write() as db:
        row = db.execute(select(canned_replies).where(_canned.id == reply_id, visible)).first()
        if row is None:
            raise NotFoundError(f"There is no canned reply {reply_id}.")
        actor.require_cover([row.client_id] if row.client_id else None)
        db.execute(delete(canned_replies).where(_canned.id == reply_id))
        audit.record(db, actor, "Deleted canned reply", row.name, row.client_id)

"""Who wrote, and when they last did."""

from datetime import UTC, datetime

from sqlalchemy import Connection, insert, select, update

from core import clock
from core.storage.database import lock
from core.whatsapp.identity import ref_of
from core.whatsapp.payloads import Said
from core.whatsapp.tables import whatsapp_contacts

_contact = whatsapp_contacts.c


def find_ref(db: Connection, client_id: int, said: Said) -> str:
    """A known number under another user id has changed hands, and starts afresh."""
    lock(db, f"whatsapp/{client_id}")
    known = select(_contact.ref).where(_contact.client_id == client_id)
    latest = known.order_by(_contact.heard_at.desc())
    if said.user_id and (ref := db.scalar(latest.where(_contact.user_id == said.user_id))):
        return str(ref)
    if said.phone:
        by_phone = latest.add_columns(_contact.user_id).where(_contact.phone == said.phone)
        last = db.execute(by_phone).first()
        if last and not (last.user_id and said.user_id):
            return str(last.ref)
        if not (said.user_id and db.scalar(known.where(_contact.ref == ref_of(said.phone)))):
            return ref_of(said.phone)
    assert said.user_id
    return ref_of(said.user_id)


def note_message(db: Connection, client_id: int, ref: str, said: Said) -> None:
    now = clock.now()
    wrote_at = now
    if said.timestamp and said.timestamp < now.timestamp():
        wrote_at = datetime.fromtimestamp(said.timestamp, UTC)
    told = {"phone": said.phone, "user_id": said.user_id, "name": said.name}
    values = {name: value for name, value in told.items() if value} | {"heard_at": now}
    its = (_contact.client_id == client_id) & (_contact.ref == ref)
    if before := db.scalar(select(_contact.wrote_at).where(its)):
        changed = update(whatsapp_contacts).where(its)
        db.execute(changed.values(wrote_at=max(before, wrote_at), **values))
    else:
        new = insert(whatsapp_contacts)
        db.execute(new.values(client_id=client_id, ref=ref, wrote_at=wrote_at, **values))

"""A visitor's profile. Each field keeps where it came from."""

from collections.abc import Mapping
from datetime import datetime
from typing import Literal

from pydantic import BaseModel, TypeAdapter
from sqlalchemy import Connection, bindparam, insert, select, update

from core import clock
from core.storage.database import lock
from core.visitors.tables import visitors

Source = Literal["enrichment", "visitor"]


class Fact(BaseModel):
    value: str
    source: Source
    at: datetime


Profile = dict[str, Fact]
_PROFILE = TypeAdapter(Profile)
_FIND = select(visitors.c.id).where(
    visitors.c.client_id == bindparam("client_id"), visitors.c.ref == bindparam("ref")
)
_ADD = insert(visitors).returning(visitors.c.id)


def ensure_visitor(db: Connection, client_id: int, ref: str) -> int:
    lock(db, f"visitor/{client_id}/{ref}")
    who = {"client_id": client_id, "ref": ref}
    return int(db.scalar(_FIND, who) or db.execute(_ADD, who | {"profile": {}}).scalar_one())


def load_profile(db: Connection, visitor_id: int, *, for_update: bool = False) -> Profile:
    query = select(visitors.c.profile).where(visitors.c.id == visitor_id)
    if for_update:
        query = query.with_for_update(key_share=True)
    return _PROFILE.validate_python(db.scalar(query))


def learn(db: Connection, visitor_id: int, facts: Mapping[str, str], source: Source) -> None:
    """Enrichment never overwrites what the visitor said."""
    if not facts:
        return
    profile = load_profile(db, visitor_id, for_update=True)
    for field, value in facts.items():
        if source == "visitor" or field not in profile or profile[field].source != "visitor":
            profile[field] = Fact(value=value, source=source, at=clock.now())
    stored = _PROFILE.dump_python(profile, mode="json")
    changed = update(visitors).where(visitors.c.id == visitor_id)
    db.execute(changed.values(profile=stored, words=None))

"""Renaming, merging and removing an intent: its examples and the client's settings for it."""

from sqlalchemy import Connection, delete, update

from core.accounts import audit
from core.accounts.access import Actor, Right
from core.clients.registry import Client, find_client
from core.config import cascade, editing
from core.errors import InvalidError, NotFoundError
from core.intents.examples import Spelling, begin_change, intent_names, load_examples
from core.intents.tables import intent_examples
from core.services import Services
from core.text import caseless

_example = intent_examples.c


def _own_intent(services: Services, db: Connection, actor: Actor, slug: str, name: str) -> Client:
    client = find_client(db, actor, Right.TUNE, slug)
    begin_change(db, client)
    if name not in intent_names(services, db, client):
        raise NotFoundError(f"{slug} has no intent {name!r}.")
    if name in cascade.config_of(services, db, None).intents:
        raise InvalidError(f"Every client has {name}, so it cannot be renamed or removed here.")
    return client


def rename_intent(services: Services, actor: Actor, slug: str, name: str, new_name: str) -> str:
    """To a name that exists, it is merged in and that one's settings hold. Gives the new name.

    The live version answers with the old name until the next is promoted, so its settings stay.
    """
    with services.db.write() as db:
        client = _own_intent(services, db, actor, slug, name)
        names = intent_names(services, db, client, reachable=True)
        others = [other for other in names if other != name]
        if (new_name := Spelling(others)(new_name)) == name:
            raise InvalidError("That is its name already.")
        stored = load_examples(db, client)
        taken = {caseless(one.text) for one in stored if one.intent == new_name}
        twice = [one.id for one in stored if one.intent == name and caseless(one.text) in taken]
        db.execute(delete(intent_examples).where(_example.id.in_(twice)))
        mine = (_example.client_id == client.id, _example.intent == name)
        db.execute(update(intent_examples).where(*mine).values(intent=new_name))
        editing.move_intent(db, actor, client, name, new_name, merge=new_name in others)
        audit.record(db, actor, "Renamed an intent", f"{name} → {new_name}", client.id)
    return new_name


def remove_intent(services: Services, actor: Actor, slug: str, name: str) -> None:
    with services.db.write() as db:
        client = _own_intent(services, db, actor, slug, name)
        mine = (_example.client_id == client.id, _example.intent == name)
        removed = db.execute(delete(intent_examples).where(*mine)).rowcount
        editing.move_intent(db, actor, client, name, None)
        audit.record(db, actor, "Removed an intent", f"{name}, {removed} examples", client.id)

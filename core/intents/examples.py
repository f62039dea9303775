"""The labelled messages that a client's classifier learns from."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from sqlalchemy import Connection, delete, insert, select

from core import limits
from core.accounts import audit
from core.accounts.access import Actor, Right
from core.clients.registry import Client, find_client
from core.config import cascade
from core.errors import InvalidError
from core.intents.tables import intent_examples
from core.services import Services
from core.storage.database import lock
from core.table_files import read_table
from core.text import caseless

_example = intent_examples.c


@dataclass(frozen=True)
class Example:
    text: str
    intent: str


@dataclass(frozen=True)
class Imported:
    added: int
    duplicates: int
    examples: int
    intents: int


def read_examples(path: Path) -> list[Example]:
    return [
        Example(row.text("text", limits.MESSAGE_CHARS), row.text("intent", limits.NAME_CHARS))
        for row in read_table(path, ["text", "intent"])
    ]


def load_examples(db: Connection, client: Client) -> list[Example]:
    query = select(_example.text, _example.intent).where(_example.client_id == client.id)
    return [Example(*row) for row in db.execute(query.order_by(_example.id))]


def store_examples(db: Connection, client: Client, examples: Sequence[Example]) -> None:
    if examples:
        rows = [{"client_id": client.id, "text": e.text, "intent": e.intent} for e in examples]
        db.execute(insert(intent_examples), rows)


def import_examples(
    services: Services,
    actor: Actor,
    slug: str,
    examples: Sequence[Example],
    *,
    replace: bool = False,
) -> Imported:
    """Add those that are new. Intent names that differ only in letter case are one intent."""
    with services.db.write() as db:
        client = find_client(db, actor, Right.TUNE, slug)
        lock(db, f"intents/{client.id}")
        if replace:
            db.execute(delete(intent_examples).where(_example.client_id == client.id))
        stored = load_examples(db, client)
        configured = cascade.resolve(services, db, cascade.Scope(client.id)).config.intents
        spelling = {caseless(name): name for name in [*configured, *(e.intent for e in stored)]}
        seen = {(caseless(example.text), example.intent) for example in stored}

        new = []
        for example in examples:
            intent = spelling.setdefault(caseless(example.intent), example.intent)
            if (key := (caseless(example.text), intent)) not in seen:
                seen.add(key)
                new.append(Example(example.text, intent))
        intents = len({intent for _, intent in seen})
        if intents > limits.INTENTS:
            raise InvalidError(
                f"That makes {intents:,} intents; the limit is {limits.INTENTS:,}. "
                "Are the text and intent columns swapped?"
            )
        store_examples(db, client, new)
        action = "Replaced intent examples" if replace else "Imported intent examples"
        audit.record(db, actor, action, f"{len(new)} added", client.id)
    return Imported(len(new), len(examples) - len(new), len(seen), intents)

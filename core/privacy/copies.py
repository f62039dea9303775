"""A visitor's words that became a training example, a FAQ entry's question or a test case."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from typing import Literal

import sentencex
from sqlalchemy import Connection, delete, func, select

from core import ids, text
from core.analytics.keys import visitor_key
from core.clients.registry import Client
from core.conversations.tables import conversations, messages, turns
from core.intents.examples import Stored, begin_change, load_examples
from core.intents.tables import intent_examples
from core.knowledge import entries
from core.knowledge.entries import ENTRY_COLUMNS, Entry
from core.knowledge.tables import faq_entries, knowledge_gaps
from core.knowledge.teaching import taught_id
from core.knowledge.testing.runs import forget_runs
from core.privacy.tables import copied_texts
from core.reviews.tables import reviews
from core.services import Services
from core.storage.database import upsert
from core.suites.cases import Case
from core.suites.storing import added_cases, remove_cases
from core.visitors.tables import visitors

Kind = Literal["example", "entry", "suite"]
_QUESTION_CHARS = 200


def digest(said: str) -> str:
    return ids.digest(text.phrase(said) or said)


def _faq(db: Connection, client: Client) -> list[Entry]:
    """Without the documents' chunks that nobody has given another phrasing."""
    entry = faq_entries.c
    asked = entry.document_id.is_(None) | (func.json_array_length(entry.also_asked) > 0)
    query = select(*ENTRY_COLUMNS).where(entry.client_id == client.id, asked)
    return [Entry(**row) for row in db.execute(query).mappings()]


def _phrasings(entry: Entry) -> tuple[str, ...]:
    return entry.also_asked if entry.document_id else (entry.question, *entry.also_asked)


def copies_from(
    db: Connection, client: Client, conversation_ids: Collection[str]
) -> set[tuple[int, Kind, str]]:
    """Each as the visitor's key, the kind and the text's digest."""
    said = (
        select(visitors.c.ref, messages.c.text)
        .join_from(turns, messages, messages.c.id == turns.c.message_id)
        .join(conversations, conversations.c.id == turns.c.conversation_id)
        .join(visitors, visitors.c.id == conversations.c.visitor_id)
        .where(conversations.c.id.in_(conversation_ids))
    )
    found: list[tuple[str, Kind, str]] = []
    examples = said.join(intent_examples, intent_examples.c.turn_id == turns.c.id)
    for row in db.execute(examples.add_columns(intent_examples.c.text.label("copy"))):
        found.append((row.ref, "example", row.copy))

    # It found no answer then, so an entry that asks the same now was made from it.
    if unanswered := db.execute(
        said.join(knowledge_gaps, knowledge_gaps.c.turn_id == turns.c.id)
    ).all():
        asked = {digest(one) for entry in _faq(db, client) for one in _phrasings(entry)}
        found += [(row.ref, "entry", row.text) for row in unanswered if digest(row.text) in asked]
    reviewed = said.join(reviews, reviews.c.turn_id == turns.c.id).add_columns(reviews.c.id)
    askers = {taught_id(row.id): row.ref for row in db.execute(reviewed)}
    for entry in entries.load_entries(db, client, list(askers)).values():
        found.append((askers[entry.id], "entry", entry.question))

    if cases := added_cases(db, client):
        theirs: dict[str, set[str]] = defaultdict(set)
        for row in db.execute(said.add_columns(conversations.c.ref.label("conversation"))):
            theirs[row.ref] |= {digest(row.text), f"Conversation {row.conversation[:150]}"}
        for case in cases:
            says = {digest(step.say) for step in case.turns}
            owners = (ref for ref, own in theirs.items() if case.name in own or says <= own)
            found += [(ref, "suite", _script(case)) for ref in owners]
    return {(visitor_key(client.id, ref), kind, digest(copy)) for ref, kind, copy in found}


def _script(case: Case) -> str:
    return "\n".join(step.say for step in case.turns)


def note_copies(db: Connection, client: Client, conversation_ids: Collection[str]) -> None:
    """Before the conversations go, so that a later erasure still finds their copies."""
    rows = [
        {"client_id": client.id, "visitor": visitor, "kind": kind, "digest": of}
        for visitor, kind, of in copies_from(db, client, conversation_ids)
    ]
    if rows:
        db.execute(upsert(db.dialect.name, copied_texts).on_conflict_do_nothing(), rows)


@dataclass(frozen=True)
class Copies:
    digests: dict[Kind, set[str]]
    examples: list[Stored]
    entries: list[Entry]
    cases: list[Case]

    @property
    def questions(self) -> list[str]:
        asked = (one for entry in self.entries for one in _phrasings(entry))
        return [one for one in asked if digest(one) in self.digests["entry"]]

    def reworded(self, entry: Entry) -> Entry:
        """The answer is the client's, and stays. Its opening stands in for a last question."""
        left = [one for one in _phrasings(entry) if digest(one) not in self.digests["entry"]]
        if entry.document_id:
            return entry.model_copy(update={"also_asked": tuple(left)})
        opening = next(iter(sentencex.segment("en", entry.answer))).strip()[:_QUESTION_CHARS]
        question, *others = left or [opening]
        return entry.model_copy(update={"question": question, "also_asked": tuple(others)})


def find_copies(
    db: Connection, client: Client, key: int, conversation_ids: Collection[str] = ()
) -> Copies:
    digests: dict[Kind, set[str]] = {"example": set(), "entry": set(), "suite": set()}
    noted = select(*copied_texts.c["visitor", "kind", "digest"]).filter_by(
        client_id=client.id, visitor=key
    )
    for _, kind, of in (*db.execute(noted), *copies_from(db, client, conversation_ids)):
        digests[kind].add(of)
    return Copies(
        digests,
        [one for one in load_examples(db, client) if digest(one.text) in digests["example"]],
        [e for e in _faq(db, client) if digests["entry"] & set(map(digest, _phrasings(e)))],
        [case for case in added_cases(db, client) if digest(_script(case)) in digests["suite"]],
    )


def remove_copies(services: Services, client: Client, key: int, copies: Copies) -> None:
    reworded = [copies.reworded(entry) for entry in copies.entries]
    embedded = entries.embed_entries(services, client.knowledge_encoder, reworded)
    with entries.changing(services, client) as db:
        if copies.examples:
            begin_change(db, client)
            taught = intent_examples.c.id.in_([one.id for one in copies.examples])
            db.execute(delete(intent_examples).where(taught))
        if embedded:
            entries.store_entries(db, client, embedded)
            # A test's replies cite entries by their questions.
            forget_runs(db, client)
        if copies.cases:
            remove_cases(db, client, copies.cases)
        db.execute(delete(copied_texts).filter_by(client_id=client.id, visitor=key))

"""Finding turns that were probably routed wrongly. It runs after them, and never delays one."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any, Literal

from sqlalchemy import Connection, Row, bindparam, delete, insert, select, update

from core import ids, text
from core.clients.registry import Client, load_client
from core.config.schema import OUT_OF_SCOPE
from core.conversations.records import Channel, Result
from core.conversations.tables import conversations, messages, turns
from core.intents.corrections import same_examples
from core.intents.tables import intent_cases, intent_examples
from core.knowledge.keywords import stems
from core.languages import cues, languages
from core.services import Services
from core.storage.database import lock

Reason = Literal[
    "thumbs_down",
    "misunderstood",
    "operator_edit",
    "handoff",
    "rephrased",
    "refused",
    "unsure",
    "checked_wrong",
]
_WEIGHTS: dict[Reason, float] = {
    "thumbs_down": 2,
    "misunderstood": 2,
    "checked_wrong": 2,
    "operator_edit": 1,
    "handoff": 1,
    "rephrased": 1,
    "refused": 0,
    "unsure": 0,
}
# A route that was only just accepted teaches nearly as much as one that was not.
_DOUBTFUL = 0.8
_REPHRASED = 0.7
_BATCH = 200

TURNS = (
    select(
        turns.c.id,
        turns.c.client_id,
        turns.c.conversation_id,
        turns.c.message_id,
        turns.c.result,
        messages.c.text,
        conversations.c.channel,
    )
    .join_from(turns, messages, messages.c.id == turns.c.message_id)
    .join(conversations, conversations.c.id == turns.c.conversation_id)
)
_BEFORE = (
    TURNS.where(messages.c.conversation_id == bindparam("conversation"))
    .where(messages.c.id < bindparam("id"))
    .order_by(messages.c.id.desc())
    .limit(1)
)
_UNMINED = (turns.c.mined.is_(None), turns.c.status != "queued")


@dataclass(frozen=True)
class Said:
    """A turn, as far as it matters here."""

    id: str
    client_id: int
    conversation_id: str
    message_id: int
    result: Result
    text: str
    channel: Channel

    @classmethod
    def from_row(cls, row: Row[*tuple[Any, ...]]) -> "Said":
        return cls(**{**row._asdict(), "result": Result.model_validate(row.result)})

    @property
    def wording(self) -> str:
        return wording_of(self.text)

    @property
    def asks_something(self) -> bool:
        """Only such a message makes sense as an example, without its conversation."""
        result = self.result
        followed = result.basis == "follow_up" and result.action not in {"refuse", "clarify"}
        return result.intent is not None and not (followed or self.only_reacts)

    @property
    def only_reacts(self) -> bool:
        """It picks a topic, says yes or no, or complains."""
        complains = bool(_complaint().search(text.fold(self.text)))
        return self.result.basis == "choice" or text.phrase(self.text) in cues() or complains


def wording_of(message: str) -> str:
    return ids.digest(text.phrase(message) or message)[:16]


@cache
def _complaint() -> re.Pattern[str]:
    known = (language.dialogue.misunderstood for language in languages().values())
    return re.compile("|".join(filter(None, known)))


def turn_before(db: Connection, turn: Said) -> Said | None:
    row = db.execute(_BEFORE, {"conversation": turn.conversation_id, "id": turn.message_id}).first()
    return Said.from_row(row) if row else None


def turn_meant(db: Connection, turn: Said) -> Said:
    """A turn that only reacts to a reply stands for the message that got that reply."""
    return (turn.only_reacts and turn_before(db, turn)) or turn


def flag(db: Connection, turn: Said, reason: Reason, *, raised: bool = True) -> None:
    """The caller holds the client's cases lock. `raised=False` takes the reason back."""
    this = intent_cases.c.turn_id == turn.id
    case = db.execute(select(intent_cases).where(this)).first()
    reasons = {*(case.reasons if case else []), reason} - (set() if raised else {reason})
    # The classifier learns most from what it was least sure of, unless that is mere noise.
    doubt = 1 - (turn.result.confidence or 0)
    noise = turn.result.far or turn.result.intent == OUT_OF_SCOPE
    priority = sum(_WEIGHTS[one] for one in reasons) + (0.1 if noise else doubt)
    values = {"reasons": sorted(reasons), "priority": priority, "refused": "refused" in reasons}
    if case and reasons:
        db.execute(update(intent_cases).where(this).values(values))
    elif case:
        db.execute(delete(intent_cases).where(this))
    elif reasons:
        about = {"turn_id": turn.id, "client_id": turn.client_id, "wording": turn.wording}
        db.execute(insert(intent_cases).values(**values, **about, status="open"))


def flag_turn(db: Connection, turn_id: str, reason: Reason, *, raised: bool = True) -> None:
    turn = turn_meant(db, Said.from_row(db.execute(TURNS.where(turns.c.id == turn_id)).one()))
    lock(db, f"cases/{turn.client_id}")
    flag(db, turn, reason, raised=raised)


def _rephrases(services: Services, client: Client, earlier: str, later: str) -> bool:
    if not stems(earlier) & stems(later):
        return False
    first, second = services.encoder(client.encoder).embed_all([earlier, later])
    return bool(first @ second >= _REPHRASED)


def _signs(
    services: Services, client: Client, before: Said | None, turn: Said
) -> Iterator[tuple[Said, Reason]]:
    result = turn.result
    if turn.asks_something and result.layer != "rule" and result.basis != "correction":
        if result.action == "refuse":
            yield turn, "refused"
        elif result.action == "clarify" or (result.confidence or 0) < _DOUBTFUL:
            yield turn, "unsure"
    if before is None or not before.asks_something or before.result.action == "escalate":
        return
    if _complaint().search(text.fold(turn.text)):
        yield before, "misunderstood"
    elif result.cause == "requested":
        # After a greeting there was no answer to be unhappy with, and an offer is there to take.
        offered = before.result.unanswered or text.phrase(turn.text) in cues()
        if before.result.intent != "greeting" and not offered:
            yield before, "handoff"
    elif result.basis != "choice" and _rephrases(services, client, before.text, turn.text):
        yield before, "rephrased"


def _learn_pick(db: Connection, client: Client, unclear: Said, intent: str) -> None:
    """A visitor's pick joins the next training. It never overrides a label that a person gave."""
    flag(db, unclear, "unsure")
    this = intent_cases.c.turn_id == unclear.id
    db.execute(update(intent_cases).where(this).values(picked=intent, status="labelled"))
    if unclear.channel != "demo" and not same_examples(db, client, unclear.text):
        values = {"text": unclear.text, "intent": intent, "source": "visitor"}
        db.execute(
            insert(intent_examples).values(client_id=client.id, turn_id=unclear.id, **values)
        )


def _mine_batch(services: Services, client: Client) -> int:
    query = TURNS.where(turns.c.client_id == client.id, *_UNMINED).order_by(turns.c.id)
    with services.db.read() as db:
        batch = [Said.from_row(row) for row in db.execute(query.limit(_BATCH))]
        pairs = [(turn_before(db, turn), turn) for turn in batch]
    if not batch:
        return 0
    signs = [list(_signs(services, client, before, turn)) for before, turn in pairs]
    with services.db.write() as db:
        lock(db, f"cases/{client.id}")
        # Another process may have mined them meanwhile.
        marking = update(turns).where(turns.c.id.in_([turn.id for turn in batch]), *_UNMINED)
        mine = set(db.scalars(marking.values(mined=True).returning(turns.c.id)))
        for (before, turn), found in zip(pairs, signs, strict=True):
            if turn.id not in mine:
                continue
            for flagged, reason in found:
                flag(db, flagged, reason)
            picked = turn.result.intent if turn.result.basis == "choice" else None
            if picked and before and before.result.action == "clarify" and before.asks_something:
                _learn_pick(db, client, before, picked)
    return len(batch)


def mine(services: Services, client: Client, batches: int = 50) -> None:
    for _ in range(batches):
        if _mine_batch(services, client) < _BATCH:
            break


def mine_some(services: Services) -> None:
    """A few batches of each client that has new turns."""
    with services.db.read() as db:
        waiting = db.scalars(select(turns.c.client_id).where(*_UNMINED).distinct()).all()
        found = [load_client(db, client_id) for client_id in waiting]
    for client in found:
        mine(services, client, batches=10)

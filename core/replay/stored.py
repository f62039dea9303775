"""A client's recent conversations, read for a replay."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

from sqlalchemy import Connection, Row, select

from core.clients.registry import Client
from core.conversations.configs import PastConfigs, site_of
from core.conversations.tables import conversations, messages, turns
from core.replay.talks import Decided, Event, HandedBack, Known, OperatorWrote, Said, Talk
from core.routing.facts import Analysis, Memory
from core.services import Services

# Small, since objects that live long set off full garbage collections.
_BATCH = 10
_LINES = (
    select(*messages.c["conversation_id", "id", "text"], turns.c.id.label("turn_id"))
    .add_columns(turns.c.review_id)
    .add_columns(
        turns.c.inputs, turns.c.result, *conversations.c["ref", "site", "channel", "visitor_id"]
    )
    .join_from(messages, conversations)
    .outerjoin(turns, turns.c.message_id == messages.c.id)
    .where((turns.c.status != "queued") | messages.c.author.is_not(None))
    .order_by(messages.c.conversation_id, messages.c.id)
)


def recent_conversations(
    db: Connection, client: Client, site: str | None, most: int
) -> dict[str, int]:
    """Those of the last `most` turns, newest first, each with its number of these turns."""
    query = select(turns.c.conversation_id).where(
        turns.c.client_id == client.id, turns.c.status != "queued"
    )
    if site:
        query = query.join(conversations).where(conversations.c.site == site)
    found: dict[str, int] = {}
    for one in db.scalars(query.order_by(turns.c.id.desc()).limit(most)):
        found[one] = found.get(one, 0) + 1
    return found


class StoredTalks:
    def __init__(self, services: Services, client: Client) -> None:
        self.services, self._configs = services, PastConfigs(client.id)

    def read(self, wanted: Sequence[str]) -> Iterator[Talk]:
        """Whole conversations. No transaction stays open while the caller works."""
        for start in range(0, len(wanted), _BATCH):
            batch = wanted[start : start + _BATCH]
            with self.services.db.read() as db:
                rows = db.execute(_LINES.where(messages.c.conversation_id.in_(batch))).all()
                talks = {
                    one: self._talk(db, list(lines))
                    for one, lines in groupby(rows, lambda row: row.conversation_id)
                }
            yield from (talks[one] for one in batch if one in talks)

    def _known(self, db: Connection, row: Row[Any], memory: Memory) -> Known | None:
        """Turns from before `sources` was stored had another detector, and are read anew."""
        inputs = row.inputs
        config = "sources" in inputs and self._configs.of(db, inputs, inputs.get("site"))
        if not config:
            return None
        analysis = Analysis.model_validate(inputs["analysis"])
        never_read = row.result.get("cause") == "failed" and "retrieval" not in inputs["analysis"]
        if analysis.degraded or never_read:
            return None
        return Known(analysis, memory, config, inputs["sources"], inputs["model"])

    def _talk(self, db: Connection, rows: Sequence[Row[Any]]) -> Talk:
        memories = [
            Memory.model_validate(row.inputs["memory"]) if row.inputs else None for row in rows
        ]
        events: list[Event] = []
        review_id, taken_over = None, False
        for row, memory, following in zip(rows, memories, [*memories[1:], None], strict=True):
            if row.turn_id is None:
                events.append(OperatorWrote(row.text))
                review_id, taken_over = None, True
                continue
            if memory and review_id and review_id != row.review_id:
                events.append(Decided(asked=memory.expecting == "answer_for_person"))
            if memory and taken_over:
                events.append(HandedBack(memory.topic))
            action = row.result.get("action")
            taken_over = action is None
            if memory or taken_over:
                review_id = row.review_id
            events.append(
                Said(
                    row.turn_id,
                    row.id,
                    row.text,
                    site=site_of(row.inputs, row.site),
                    known=self._known(db, row, memory) if memory else None,
                    action=action,
                    unanswered=row.result.get("unanswered", False),
                    source=row.inputs.get("reply", ""),
                    specialist=row.result.get("specialist"),
                    left=following.task if following else None,
                    held=action is None,
                )
            )
        varied = any(row.inputs and "variants" in row.inputs for row in rows)
        first = rows[0]
        return Talk(
            first.conversation_id, first.ref, first.channel, events, varied, first.visitor_id
        )

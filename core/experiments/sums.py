"""What experiments read from turns and traces, put aside before those are deleted."""

from collections.abc import Collection
from typing import Any

from sqlalchemy import Connection, Select, exists, func, insert, literal, select

from core.conversations.tables import turns
from core.experiments.tables import experiments, turn_sums
from core.tracing.tables import trace_summaries

TURN_COLUMNS = ("turns", "milliseconds", "priced", "cost")


def _keep(db: Connection, client_id: int, sums: Select[Any, Any, Any, Any]) -> None:
    """An experiment counts no conversation from before its start."""
    begun = (experiments.c.client_id == client_id, experiments.c.started_at.is_not(None))
    if db.scalar(select(exists().where(*begun))):
        owner = (turns.c.client_id, turns.c.conversation_id)
        rows = sums.add_columns(*owner).where(turns.c.duration_ms.is_not(None)).group_by(*owner)
        db.execute(
            insert(turn_sums).from_select([*TURN_COLUMNS, "client_id", "conversation_id"], rows)
        )


def keep_timings(db: Connection, client_id: int, conversation_ids: Collection[str]) -> None:
    sums = select(func.count(), func.sum(turns.c.duration_ms), literal(0), literal(0))
    _keep(db, client_id, sums.where(turns.c.conversation_id.in_(conversation_ids)))


def keep_costs(db: Connection, client_id: int, trace_ids: Any) -> None:
    summary = trace_summaries.c
    sums = select(literal(0), literal(0), func.count(), func.sum(summary.cost)).join_from(
        turns, trace_summaries, summary.trace_id == turns.c.id
    )
    _keep(db, client_id, sums.where(summary.trace_id.in_(trace_ids)))

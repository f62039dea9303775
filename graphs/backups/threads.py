"""Copying paused runs between checkpoint stores, whose tables differ by database."""

import logging
from collections import defaultdict

from langgraph.checkpoint.base import BaseCheckpointSaver, CheckpointTuple
from sqlalchemy import Connection, select, union

from core.research.tables import research_runs
from core.reviews.tables import reviews

log = logging.getLogger(__name__)

Saver = BaseCheckpointSaver[str]


def _put(target: Saver, saved: CheckpointTuple) -> None:
    place = {key: saved.config["configurable"][key] for key in ("thread_id", "checkpoint_ns")}
    target.put(
        saved.parent_config or {"configurable": place},
        saved.checkpoint,
        saved.metadata,
        saved.checkpoint["channel_versions"],
    )
    by_task = defaultdict(list)
    for task_id, channel, value in saved.pending_writes or []:
        by_task[task_id].append((channel, value))
    for task_id, writes in by_task.items():
        target.put_writes(saved.config, writes, task_id)


def copy_threads(db: Connection, source: Saver, target: Saver) -> None:
    """Those that `db` waits for. One that cannot be read holds up no other."""
    waited_for = union(
        *(select(t.c.thread_id).where(t.c.thread_id > "") for t in (reviews, research_runs))
    )
    for thread_id in db.scalars(waited_for).all():
        try:
            history = list(source.list({"configurable": {"thread_id": thread_id}}))
        except (ValueError, NotImplementedError):
            log.warning("The paused run %s cannot be read, and is left out.", thread_id)
            continue
        target.delete_thread(thread_id)
        for saved in reversed(history):
            _put(target, saved)

"""Putting a review of any kind in the queue."""

from typing import Any

from sqlalchemy import Connection, insert

from core import clock
from core.config.schema import Config
from core.reviews.deadlines import deadline
from core.reviews.records import RANKS, Priority
from core.reviews.tables import reviews


def open_review(
    db: Connection, config: Config, priority: Priority = "normal", **columns: Any
) -> None:
    now = clock.now()
    db.execute(
        insert(reviews).values(
            status="pending",
            version=1,
            overdue=False,
            created_at=now,
            due_at=deadline(config, now),
            rank=RANKS[priority],
            **columns,
        )
    )

"""A run's progress, as the lines that the page, the event stream and the command show."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from typing import Literal

from pydantic import BaseModel
from sqlalchemy import Connection, insert, select

from core import clock, limits
from core.research.tables import research_steps

State = Literal["planned", "working", "warning", "done", "empty", "degraded", "waiting", "stopped"]
_step = research_steps.c


class Node(StrEnum):
    """Paused runs and traces refer to these names, so they never change."""

    CLASSIFY_AND_PLAN = "classify_and_plan"
    PLAN_GATE = "plan_gate"
    RESEARCH_DIMENSION = "research_dimension"
    VALIDATE = "validate"
    HUMAN_REVIEW = "human_review"
    SYNTHESIZE = "synthesize"


@dataclass(frozen=True)
class Progress:
    node: Node | Literal["run"]
    state: State
    text: str
    """With `planned`, the dimension's title."""
    dimension: str | None = None


class Step(BaseModel):
    id: int
    node: str
    dimension: str | None
    state: State
    text: str
    created_at: datetime


def add_step(db: Connection, client_id: int, run_id: str, progress: Progress) -> None:
    """Callers hold the run's row, so steps become visible in the order of their ids."""
    db.execute(
        insert(research_steps).values(
            client_id=client_id,
            run_id=run_id,
            node=str(progress.node),
            dimension=progress.dimension,
            state=progress.state,
            text=limits.UNSTORABLE.sub("?", progress.text),
            created_at=clock.now(),
        )
    )


def steps_after(db: Connection, run_id: str, after: int) -> list[Step]:
    query = select(research_steps).where(_step.run_id == run_id, _step.id > after)
    return [Step(**row) for row in db.execute(query.order_by(_step.id)).mappings()]

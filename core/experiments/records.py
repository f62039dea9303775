"""An experiment as the rest of the code sees it."""

from datetime import datetime
from typing import Any, Literal

from pydantic import BaseModel, Field
from sqlalchemy import ColumnElement, Connection, select

from core import limits
from core.clients.registry import Client
from core.config import paths
from core.config.field_types import Name, Number, Section, Text
from core.config.paths import Path, Values
from core.errors import NotFoundError
from core.experiments.tables import experiments

Status = Literal["draft", "running", "stopped", "promoted", "rolled_back"]
Trigger = Literal["view", "message"]
MetricName = Literal[
    "conversion",
    "engaged",
    "depth",
    "engagement",
    "visitor_conversion",
    "resolved",
    "escalations",
    "latency",
    "cost",
]

MOST_VARIANTS = 5
_SHOWN_FIRST = "widget"


class Variant(Section):
    name: Name = Field(max_length=40)
    weight: Number = Field(1, ge=0, le=1_000)
    """Its share of the visitors, relative to the other weights."""
    settings: dict[str, Any] = Field({}, max_length=100)
    """By path, as in `interest.threshold`."""

    @property
    def values(self) -> Values:
        found: Values = {}
        for path, value in self.settings.items():
            found |= paths.flatten(value, paths.parse(path))
        return found


class Design(Section):
    """What is fixed once an experiment has started."""

    name: Name
    hypothesis: Text = ""
    site: Name | None = None
    metric: MetricName = "conversion"
    effect: Number = Field(0.2, ge=0.001, le=10)
    """The smallest relative change of the metric that is worth finding."""
    variants: list[Variant] = Field(max_length=MOST_VARIANTS)
    """The first is the control, and sets nothing."""

    @property
    def shares(self) -> list[float]:
        total = sum(one.weight for one in self.variants)
        return [one.weight / total for one in self.variants]

    @property
    def tested(self) -> list[Path]:
        return list(dict.fromkeys(path for one in self.variants for path in one.values))

    @property
    def trigger(self) -> Trigger:
        """Where a variant first can matter."""
        groups = {path.partition(".")[0] for one in self.variants for path in one.settings}
        return "view" if _SHOWN_FIRST in groups else "message"

    def reaches(self, site: str | None) -> bool:
        return self.site in {None, site}


class Experiment(BaseModel):
    id: int = Field(exclude=True)
    client_id: int = Field(exclude=True)
    key: str
    design: Design
    status: Status
    coverage: float
    simulated: bool
    """Part of the demo's data. It never reaches a visitor or holds up a publish."""
    version: int
    baseline: dict[str, Any]
    planned_visitors: int | None
    promoted: str | None
    replaced: dict[str, Any] = Field(exclude=True)
    created_at: datetime
    started_at: datetime | None
    ended_at: datetime | None


def load_experiments(db: Connection, *conditions: ColumnElement[bool]) -> list[Experiment]:
    query = select(experiments).where(*conditions).order_by(experiments.c.id)
    return [Experiment.model_validate(row) for row in db.execute(query).mappings()]


def load_running(db: Connection, client_id: int | None) -> list[Experiment]:
    """Those that reach visitors. None stands for every client."""
    mine = [] if client_id is None else [experiments.c.client_id == client_id]
    return load_experiments(db, experiments.c.status == "running", ~experiments.c.simulated, *mine)


def find_experiment(db: Connection, client: Client, key: str) -> Experiment:
    key = limits.check_text(key, "The experiment's key", limits.NAME_CHARS)
    found = load_experiments(db, experiments.c.client_id == client.id, experiments.c.key == key)
    if not found:
        raise NotFoundError(f"The client {client.slug!r} has no experiment {key!r}.")
    return found[0]

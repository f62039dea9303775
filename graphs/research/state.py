"""The graph's state: plain JSON in the checkpoint, validated on its way into a node."""

import operator
from collections.abc import Mapping
from typing import Annotated, Any, TypedDict

from pydantic import BaseModel

from core.config.research import Research
from core.research.records import Assessment, DimensionResult, Evidence, Plan, Verdict
from core.research.report import Report
from core.research.validation import assess
from graphs.stored import Json, read_stored

VERSION = 1


class Channels(TypedDict, total=False):
    version: int
    plan: Json
    results: Annotated[list[Json], operator.add]
    tokens: Annotated[int, operator.add]
    evidence: Json
    verdicts: Annotated[list[Json], operator.add]
    report: Json


class Assignment(TypedDict):
    """What `Send` hands to one research_dimension."""

    dimension: Json
    round: int
    instructions: str | None
    tokens: int


class State(BaseModel):
    """A new field needs a default, so that runs paused under an earlier release still open."""

    plan: Plan
    results: list[DimensionResult] = []
    tokens: int = 0
    evidence: Evidence = Evidence()
    verdicts: list[Verdict] = []
    report: Report | None = None

    @property
    def reworks(self) -> int:
        return sum(verdict.type == "rework" for verdict in self.verdicts)

    @property
    def struck(self) -> set[str]:
        return {finding for verdict in self.verdicts for finding in verdict.findings}

    def assessment(self, rules: Research) -> Assessment:
        return assess(self.plan, self.results, self.evidence, self.struck, rules)


def read_state(channels: Mapping[str, Any]) -> State:
    return read_stored(State, channels, VERSION)

"""The routing graph's state."""

import operator
from collections.abc import Mapping
from typing import Annotated, Any, TypedDict

from pydantic import BaseModel

from core.intents.findings import Classification
from core.jobs.outbox import Kind
from core.knowledge.hits import Retrieval
from core.reviews.records import Outgoing
from core.routing.facts import Analysis, Reply, Route
from core.signals.findings import Detection
from core.visitors.reading import Reading
from graphs.stored import Json, read_stored

VERSION = 1


class Channels(TypedDict, total=False):
    version: int
    question: Json
    retrieval: Json
    classification: Json
    part_retrievals: list[Json]
    interest: Json
    reading: Json
    jobs: list[str]
    degraded: Annotated[list[str], operator.add]
    route: Json
    reply: Json
    outgoing: Json


class Question(BaseModel):
    text: str
    """The message or, if that picks a topic, the earlier one that was unclear."""
    message: str
    message_id: int
    chosen_intent: str | None = None
    language: str
    """The conversation's, until the profiler has read this message."""


class State(BaseModel):
    version: int = VERSION
    question: Question
    retrieval: Retrieval = Retrieval()
    classification: Classification = Classification()
    part_retrievals: list[Retrieval] = []
    interest: Detection = Detection()
    reading: Reading | None = None
    jobs: list[Kind] = []
    degraded: list[str] = []
    route: Route | None = None
    reply: Reply | None = None
    outgoing: Outgoing | None = None

    @property
    def analysis(self) -> Analysis:
        return Analysis(
            retrieval=self.retrieval,
            classification=self.classification,
            part_retrievals=self.part_retrievals,
            interest=self.interest,
            reading=self.reading or Reading(language=self.question.language),
            degraded=sorted(self.degraded),
        )


def read_state(channels: Mapping[str, Any]) -> State:
    return read_stored(State, channels, VERSION)

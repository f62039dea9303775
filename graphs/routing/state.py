"""The graph's state: plain, versioned JSON in the channels, validated models in the nodes.

LangGraph hands back half-built objects, with no error, when a checkpointed class has changed.
So no class goes into a checkpoint. A new field needs only a default; any other change raises
VERSION and is converted in `read_state`.
"""

import operator
from collections.abc import Mapping
from typing import Annotated, Any, TypedDict

from pydantic import BaseModel

from core.intents.classifier import Classification
from core.jobs.outbox import Kind
from core.knowledge.search import Retrieval
from core.reviews.records import Outgoing
from core.routing.facts import Analysis, Reply, Route
from core.signals.detector import Detection
from core.visitors.reading import Reading

VERSION = 1

Json = dict[str, Any]


class Channels(TypedDict, total=False):
    version: int
    question: Json
    retrieval: Json
    classification: Json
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
            interest=self.interest,
            reading=self.reading or Reading(language=self.question.language),
            degraded=sorted(self.degraded),
        )


class UnreadableStateError(Exception):
    pass


def read_state(channels: Mapping[str, Any]) -> State:
    if (version := channels.get("version")) != VERSION:
        found = "missing" if version is None else f"of version {version}, not {VERSION}"
        raise UnreadableStateError(f"The run's state is {found}.")
    return State.model_validate(channels)


def as_json(model: BaseModel) -> Json:
    return model.model_dump(mode="json")

"""A past conversation: what the visitor wrote, what people did, and what was found then."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from core.agents.state import Task
from core.config.schema import Config
from core.conversations.records import Channel
from core.intents.findings import Candidate
from core.routing.facts import Action, Analysis, Memory


@dataclass(frozen=True)
class Known:
    """An analysis, with all that it depended on."""

    analysis: Analysis
    memory: Memory
    config: Config
    sources: Sequence[Any]
    """The versions of knowledge and corrections, and the encoder."""
    model: int | None


@dataclass(frozen=True)
class Said:
    """A visitor's message."""

    turn_id: str
    message_id: int
    text: str
    site: str | None = None
    known: Known | None = None
    action: Action | None = None
    """What really happened. None if Signalbox did not answer it."""
    unanswered: bool = False
    """The assistant really had no answer. Releases before suggestions did not record this."""
    source: str = ""
    specialist: str | None = None
    left: Task | None = None
    """The task that it really left open, as far as the next turn tells."""
    held: bool = False
    """An operator had the conversation."""


@dataclass(frozen=True)
class Decided:
    """A person answered, which closes a review that is open."""

    asked: bool


@dataclass(frozen=True)
class OperatorWrote:
    text: str


@dataclass(frozen=True)
class HandedBack:
    topic: Candidate | None


Event = Said | Decided | OperatorWrote | HandedBack


@dataclass(frozen=True)
class Talk:
    id: str
    ref: str
    channel: Channel | None
    """None for an imported transcript."""
    events: Sequence[Event]
    in_experiment: bool = False
    visitor_id: int = 0

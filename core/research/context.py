"""What the steps of a run work with."""

from collections.abc import Callable
from dataclasses import dataclass

from core.clients.registry import Client
from core.config.research import Research
from core.deadline import Deadline
from core.models.chat import ChatModel
from core.research.relevance import Relevance
from core.research.steps import Progress
from core.services import Services
from core.sources.executor import Executor
from core.tracing.spans import Trace


@dataclass(frozen=True, kw_only=True)
class Context:
    services: Services
    client: Client
    question: str
    rules: Research
    """As they were when the run started."""
    chat: ChatModel | None
    deadline: Deadline
    trace: Trace
    executor: Executor
    relevance: Relevance
    tell: Callable[[Progress], None]
    """Stores a line of progress. Raises StoppedError if the run must not go on."""

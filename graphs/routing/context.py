"""What a run depends on. It is made afresh from SQL for each run, and never checkpointed."""

from collections.abc import Callable
from concurrent.futures import Executor
from dataclasses import dataclass, field
from functools import cached_property

from core.conversations.work import Setting
from core.knowledge.search import Index, client_index
from core.models.chat import ChatModel
from core.models.vectors import Embed
from core.services import Services
from core.tracing.spans import Span, Trace


@dataclass(kw_only=True)
class Context:
    services: Services
    setting: Setting
    trace: Trace
    pool: Executor
    embed: Embed
    chat: ChatModel | None
    on_text: Callable[[str], None]
    spans: dict[str, Span] = field(default_factory=dict)
    """Each analysis node's, for what it calls to go under."""

    @cached_property
    def index(self) -> Index:
        """One FAQ for the whole turn, even if an import replaces it meanwhile."""
        return client_index(self.services, self.setting.client)

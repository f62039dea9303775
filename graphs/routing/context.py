"""What a run depends on. It is made afresh from SQL for each run, and never checkpointed."""

from collections.abc import Callable
from concurrent.futures import Executor
from dataclasses import dataclass
from functools import cached_property

from core.conversations.work import Setting
from core.knowledge.search import Index, client_index
from core.models.chat import ChatModel
from core.models.vectors import Vector
from core.services import Services
from core.tracing.spans import Trace


@dataclass(kw_only=True)
class Context:
    services: Services
    setting: Setting
    trace: Trace
    pool: Executor
    embed: Callable[[], Vector]
    chat: ChatModel | None
    on_text: Callable[[str], None]

    @cached_property
    def index(self) -> Index:
        """One FAQ for the whole turn, even if an import replaces it meanwhile."""
        return client_index(self.services, self.setting.client)

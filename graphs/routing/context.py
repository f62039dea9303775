"""What a run depends on. It is made afresh from SQL for each run, and never checkpointed."""

from collections.abc import Callable
from concurrent.futures import Executor, Future
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from core.agents.guard import override_attempt
from core.conversations.past import Past
from core.conversations.work import Setting
from core.knowledge.index import Index
from core.knowledge.keeping import ready_index
from core.models.chat import ChatMessage, ChatModel
from core.models.vectors import Embed
from core.routing.wording import without_source
from core.services import Services
from core.tracing.spans import Span, Trace


@dataclass(kw_only=True)
class Context:
    services: Services
    setting: Setting
    past: Past
    trace: Trace
    pool: Executor
    embed: Embed
    chat: ChatModel | None
    on_text: Callable[[str], None]
    on_routed: Callable[[], None] = lambda: None
    """Called when the computing is done, and what follows may wait for a model or a tool."""
    spans: dict[str, Span] = field(default_factory=dict)
    """Each analysis node's, for what it calls to go under."""
    running: dict[str, Future[Any]] = field(default_factory=dict)
    """The analysis nodes that have been started."""

    @cached_property
    def index(self) -> Index:
        """One FAQ for the whole turn, even if an import replaces it meanwhile."""
        return ready_index(self.services, self.setting.client)

    def history(self, count: int) -> list[ChatMessage]:
        """For a prompt, so without what the guard refused or, during a takeover, never saw."""
        said: list[ChatMessage] = []
        voice, guarding = self.setting.voice(), self.setting.config.guard.overrides
        for one in self.past.exchanges(count):
            if one.agent != "guard" and not (guarding and override_attempt(one.message)):
                said.append({"role": "user", "content": one.message})
                said.append({"role": "assistant", "content": without_source(voice, one.reply)})
        return said

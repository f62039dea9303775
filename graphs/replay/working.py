"""The specialists in a replay: those that only read are run, and the others have a stand-in."""

from collections.abc import Callable
from concurrent.futures import Executor, Future
from dataclasses import dataclass
from typing import Any

from core.agents.brief import Brief
from core.agents.state import Report
from core.agents.supervisor import KINDS
from core.replay.talks import Said

_ONLY_READ = {"knowledge", "support", "demo", "clarify", "calculate", "information"}
_NEED_A_MODEL = {"code", "custom"}


class Inline(Executor):
    """Nothing in a replay waits, so nothing needs a thread to be given up on."""

    def submit(self, work: Callable[..., Any], /, *args: Any, **more: Any) -> Future[Any]:
        done: Future[Any] = Future()
        try:
            done.set_result(work(*args, **more))
        except Exception as error:
            done.set_exception(error)
        return done


@dataclass
class Staff:
    has_model: bool
    """Whether live turns have a chat model."""
    stood_in: bool = False

    def work(self, said: Said, brief: Brief) -> Report:
        specialist = brief.specialist
        if (
            specialist.kind in _ONLY_READ
            or (specialist.kind in _NEED_A_MODEL and not self.has_model)
            or (specialist.kind == "search" and "search_sources" not in specialist.granted)
        ):
            return KINDS[specialist.kind](brief)
        self.stood_in = True
        as_then = said.specialist == brief.name
        if (as_then and said.action == "escalate") or said.specialist in specialist.hands_to:
            return Report(status="hand_back", why=f"{brief.name} had no answer then.")
        task = said.left if as_then and said.left and said.left.specialist == brief.name else None
        return Report(
            status="needs_input" if task else "done",
            why=f"{brief.name} was not run.",
            text=said.turn_id,
            task=task,
            clarifies=as_then and said.action == "clarify",
        )

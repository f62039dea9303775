"""A posted body: the interrupt, wherever in it that sits, and the app's options beside it."""

import json
from dataclasses import dataclass
from typing import Any

from pydantic import BaseModel, Field

from core import ids
from core.outside.formats import Name, format_of, read_as, read_value
from core.outside.records import Action, Format
from core.outside.values import Path, invalid, problem_in
from core.reviews.records import Priority

_WRAPPERS = ("value", "interrupt", "interrupts", "__interrupt__")
_OF_AN_INTERRUPT = {"id", "response_schema", "ns", "when", "resumable"}


class Options(BaseModel, extra="forbid"):
    app: Name | None = Field(None, description="Shown in the queue. The key's name by default")
    interrupt_id: Name | None = None
    thread_id: Name | None = None
    priority: Priority = "normal"
    webhook: Name | None = Field(None, description="The one webhook to tell, by its name")


class _Interrupt(BaseModel):
    id: Name | None = None
    response_schema: dict[str, Any] | None = None


@dataclass(frozen=True)
class Posted:
    options: Options
    interrupt_id: str | None
    format: Format
    actions: list[Action]

    def repeat_key(self, app: str) -> str | None:
        """The actions count too, so that a reused id never gets another action's approval."""
        if not (self.interrupt_id or self.options.thread_id):
            return None
        asked = [[action.name, action.args, action.allowed] for action in self.actions]
        known = [app, self.options.thread_id, self.interrupt_id, self.format, asked]
        return ids.digest(json.dumps(known, sort_keys=True))


def _wrapper(value: object) -> str | None:
    if isinstance(value, dict) and format_of(value) is None:
        return next((name for name in _WRAPPERS if name in value), None)
    return None


def _unwrapped(value: Any) -> tuple[Any, Path, _Interrupt]:
    where: Path = ()
    interrupt = _Interrupt()
    while True:
        if name := _wrapper(value):
            if name == "value":
                interrupt = read_as(_Interrupt, value, where)
            value, where = value[name], (*where, name)
        elif isinstance(value, list) and value and _is_whole(value[0]):
            if len(value) > 1:
                raise invalid(where, f"It holds {len(value)} interrupts. Post each by itself.")
            value, where = value[0], (*where, 0)
        else:
            return value, where, interrupt


def _is_whole(item: object) -> bool:
    """Whether a list's item is an interrupt, and not one of Agent Inbox's requests."""
    return bool(_wrapper(item)) or format_of(item) in {"langchain", "langchain_per_call"}


def read_posted(body: Any) -> Posted:
    if found := problem_in(body):
        raise invalid(*found)
    value, where, interrupt = _unwrapped(body)
    kind, actions = read_value(value, where, interrupt.response_schema)
    beside = body if isinstance(body, dict) else {}
    if wrapper := _wrapper(body):
        given = beside.keys() - {wrapper} - _OF_AN_INTERRUPT
    else:
        given = beside.keys() & Options.model_fields.keys()
    options = read_as(Options, {key: beside[key] for key in sorted(given)}, ())
    return Posted(options, options.interrupt_id or interrupt.id, kind, actions)

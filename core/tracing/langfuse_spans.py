"""A stored span in Langfuse's terms."""

import json
from collections.abc import Callable
from typing import Any

from langfuse import LangfuseOtelSpanAttributes as Attribute

from core.tracing.masking import Mask, mask_emails
from core.tracing.spans import Export, Span

Attributes = dict[str, str | list[str]]
Hide = Callable[[Any], Any]

_TYPES = {"run": "chain", "embedding": "embedding", "generation": "generation", "tool": "tool"}
_OWN_FIELDS = {"text", "calls", "model", "tokens", "cost"}


def _json(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False)


def _of_trace(export: Export, hide: Hide, user: str) -> Attributes:
    """Langfuse filters each observation by these, so every span carries them."""
    labels, variants = {"client": export.client}, [hide(one) for one in export.variants]
    if variants:
        labels["variant"] = ", ".join(variants)
    return {
        Attribute.TRACE_NAME: export.name,
        Attribute.TRACE_SESSION_ID: export.session,
        Attribute.TRACE_USER_ID: user,
        Attribute.TRACE_TAGS: [f"client:{export.client}", *(f"variant:{one}" for one in variants)],
        **{f"{Attribute.TRACE_METADATA}.{name}": _json(value) for name, value in labels.items()},
    }


def _of_generation(span: Span, hide: Hide) -> Attributes:
    asked, got = span.input or {}, span.output
    reply = {"role": "assistant", "content": got.get("text", "")}
    if calls := got.get("calls"):
        reply["tool_calls"] = [{"type": "function", "function": call} for call in calls]
    more = {key: value for key, value in (asked | got).items() if key not in _OWN_FIELDS}
    parts = {
        Attribute.OBSERVATION_INPUT: hide(more.pop("messages", None)),
        Attribute.OBSERVATION_OUTPUT: hide(reply),
        Attribute.OBSERVATION_MODEL_PARAMETERS: more.pop("parameters", None),
        Attribute.OBSERVATION_USAGE_DETAILS: got.get("tokens"),
        Attribute.OBSERVATION_COST_DETAILS: {"total": got["cost"]} if "cost" in got else None,
        **{f"{Attribute.OBSERVATION_METADATA}.{key}": hide(value) for key, value in more.items()},
    }
    return {name: _json(value) for name, value in parts.items() if value is not None}


def _of_span(export: Export, span: Span, hide: Hide) -> Attributes:
    found: Attributes = {Attribute.OBSERVATION_TYPE: _TYPES.get(span.kind, "span")}
    if span.kind == "run":
        found[Attribute.OBSERVATION_INPUT] = hide(export.message)
        found[Attribute.OBSERVATION_OUTPUT] = hide(export.reply)
    elif span.kind == "generation":
        found |= _of_generation(span, hide)
    else:
        found[Attribute.OBSERVATION_OUTPUT] = _json(hide(span.output))
        if span.input:
            found[Attribute.OBSERVATION_INPUT] = _json(hide(span.input))
    if model := span.output.get("model"):
        found[Attribute.OBSERVATION_MODEL] = model
    if span.error:
        found[Attribute.OBSERVATION_LEVEL] = "ERROR"
        found[Attribute.OBSERVATION_STATUS_MESSAGE] = hide(span.error)
    return found


def described(export: Export, *, masked: bool) -> list[tuple[Span, Attributes]]:
    mask = Mask(export.message if export.name == "research" else "")
    hide: Hide = mask if masked else lambda value: value
    # A visitor's number may be long, and is no phone number. A person may sign in by address.
    shared = _of_trace(export, hide, mask_emails(export.user) if masked else export.user)
    return [(span, shared | _of_span(export, span, hide)) for span in export.spans]

"""Copies stored spans to Langfuse, off the turn's thread, with their own ids and times."""

import json
import logging
import queue
import re
import threading

from langfuse import Langfuse
from langfuse import LangfuseOtelSpanAttributes as Attribute
from opentelemetry.context import Context
from opentelemetry.sdk.trace import TracerProvider
from opentelemetry.sdk.trace.id_generator import IdGenerator
from opentelemetry.trace import (
    NonRecordingSpan,
    SpanContext,
    TraceFlags,
    set_span_in_context,
)

from core.tracing.spans import Export, Span
from core.visitors.reading import EMAIL

log = logging.getLogger(__name__)

_BACKLOG = 1_000
_SHUTDOWN_SECONDS = 2
_PHONE = re.compile(r"\+?\d(?:[ ()./-]{0,2}\d){7,14}")
_TYPES = {"run": "chain", "embedding": "embedding", "generation": "generation", "tool": "tool"}


def _mask(text: str) -> str:
    return _PHONE.sub("[number]", EMAIL.sub("[email]", text))


def _output(export: Export, span: Span) -> str:
    """Queries and titles are left out: they repeat a question in pieces that no mask would know."""
    output = span.output
    if export.name == "research":
        output = {k: v for k, v in output.items() if k not in {"query", "detail", "dimension"}}
    return EMAIL.sub("[email]", json.dumps(output))


class _GivenIds(IdGenerator):
    trace_id = span_id = 0

    def generate_span_id(self) -> int:
        return self.span_id

    def generate_trace_id(self) -> int:
        return self.trace_id


class LangfuseExporter:
    def __init__(self, base_url: str | None, public_key: str, secret_key: str) -> None:
        self._ids = _GivenIds()
        provider = TracerProvider(id_generator=self._ids, shutdown_on_exit=False)
        self._langfuse = Langfuse(
            base_url=base_url or "https://cloud.langfuse.com",
            public_key=public_key,
            secret_key=secret_key,
            tracer_provider=provider,
            should_export_span=lambda _: True,
            flush_interval=1,
        )
        self._tracer = provider.get_tracer("signalbox")
        self._backlog: queue.SimpleQueue[Export | None] = queue.SimpleQueue()
        self._thread = threading.Thread(target=self._work, name="langfuse", daemon=True)
        self._thread.start()

    def submit(self, export: Export) -> None:
        if self._backlog.qsize() < _BACKLOG:
            self._backlog.put(export)
        else:
            log.warning("The Langfuse export is behind; trace %s is only local.", export.trace_id)

    def close(self) -> None:
        """Sends what it can in a moment: the SDK alone waits many seconds for a hung server."""
        self._backlog.put(None)
        self._thread.join(_SHUTDOWN_SECONDS)

    def _work(self) -> None:
        while (export := self._backlog.get()) is not None:
            try:
                for span in export.spans:
                    self._emit(export, span)
            except Exception:
                log.exception("Trace %s could not be exported to Langfuse.", export.trace_id)
        self._langfuse.shutdown()

    def _emit(self, export: Export, span: Span) -> None:
        self._ids.trace_id, self._ids.span_id = int(export.trace_id, 16), int(span.id, 16)
        context = Context()
        if span.parent_id:
            parent = SpanContext(
                self._ids.trace_id, int(span.parent_id, 16), False, TraceFlags(TraceFlags.SAMPLED)
            )
            context = set_span_in_context(NonRecordingSpan(parent), context)

        attributes: dict[str, str | list[str]] = {
            Attribute.TRACE_NAME: export.name,
            Attribute.TRACE_SESSION_ID: export.session,
            Attribute.TRACE_USER_ID: export.user,
            Attribute.TRACE_TAGS: [f"client:{export.client}"],
            Attribute.OBSERVATION_TYPE: _TYPES.get(span.kind, "span"),
            Attribute.OBSERVATION_OUTPUT: _output(export, span),
        }
        if span.kind == "run":
            attributes[Attribute.OBSERVATION_INPUT] = _mask(export.message)
            attributes[Attribute.OBSERVATION_OUTPUT] = _mask(export.reply)
        if model := span.output.get("model"):
            attributes[Attribute.OBSERVATION_MODEL] = model
        if usage := span.output.get("tokens"):
            attributes[Attribute.OBSERVATION_USAGE_DETAILS] = json.dumps(usage)
        if span.error:
            attributes[Attribute.OBSERVATION_LEVEL] = "ERROR"
            attributes[Attribute.OBSERVATION_STATUS_MESSAGE] = _mask(span.error)

        start_ns = span.start_us * 1000
        started = self._tracer.start_span(
            span.name, context, attributes=attributes, start_time=start_ns
        )
        started.end(start_ns + int(span.duration_ms * 1e6))

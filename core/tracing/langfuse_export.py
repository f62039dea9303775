"""Copies stored spans and scores to Langfuse, off the turn's thread, and counts what is lost."""

import atexit
import base64
import logging
import os
import queue
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from importlib.metadata import version
from typing import Literal, TypeVar

from langfuse import Langfuse
from langfuse.api import CreateScoreRequest, ScoreDataType
from langfuse.api.core import ApiError
from opentelemetry.context import Context
from opentelemetry.exporter.otlp.proto.http import Compression
from opentelemetry.exporter.otlp.proto.http.trace_exporter import OTLPSpanExporter
from opentelemetry.sdk.trace import ReadableSpan, TracerProvider
from opentelemetry.sdk.trace.export import SpanExporter, SpanExportResult
from opentelemetry.sdk.trace.id_generator import IdGenerator
from opentelemetry.trace import (
    NonRecordingSpan,
    SpanContext,
    TraceFlags,
    set_span_in_context,
)

from core.tracing.exports import CLOUD, Loss
from core.tracing.langfuse_spans import described
from core.tracing.masking import Mask
from core.tracing.scores import Score
from core.tracing.spans import Export

log = logging.getLogger(__name__)

T = TypeVar("T")
Item = Export | Score

BACKLOG = 1_000
# Few enough that their spans fit the SDK's queue, which drops the excess without a word.
_AT_ONCE = 20
_SHUTDOWN_SECONDS = 2


class _GivenIds(IdGenerator):
    trace_id = span_id = 0

    def generate_span_id(self) -> int:
        return self.span_id

    def generate_trace_id(self) -> int:
        return self.trace_id


class _Watched(SpanExporter):
    """The sender that the SDK would build, except that its failures can be seen."""

    def __init__(self, base_url: str, public_key: str, secret_key: str) -> None:
        self.failed: set[int] = set()
        path = os.environ.get("LANGFUSE_OTEL_TRACES_EXPORT_PATH") or "api/public/otel/v1/traces"
        credentials = base64.b64encode(f"{public_key}:{secret_key}".encode()).decode()
        self._sender = OTLPSpanExporter(
            f"{base_url}/{path}",
            headers={
                "Authorization": f"Basic {credentials}",
                "x-langfuse-sdk-name": "python",
                "x-langfuse-sdk-version": version("langfuse"),
                "x-langfuse-public-key": public_key,
                "x-langfuse-ingestion-version": "4",
            },
            timeout=int(os.environ.get("LANGFUSE_TIMEOUT") or 5),
            compression=Compression.Gzip,
        )

    def export(self, spans: Sequence[ReadableSpan]) -> SpanExportResult:
        result = SpanExportResult.FAILURE
        try:
            result = self._sender.export(spans)
        finally:
            if result != SpanExportResult.SUCCESS:
                self.failed.update(span.context.trace_id for span in spans if span.context)
        return result

    def shutdown(self) -> None:
        self._sender.shutdown()  # type: ignore[no-untyped-call]


def _drained(waiting: queue.SimpleQueue[T], most: int) -> Iterator[T]:
    with suppress(queue.Empty):
        for _ in range(most):
            yield waiting.get_nowait()


class LangfuseExporter:
    def __init__(
        self,
        base_url: str | None,
        public_key: str,
        secret_key: str,
        *,
        masked: bool = True,
        on_loss: Callable[[Sequence[Loss]], None] = lambda _: None,
    ) -> None:
        base_url = (base_url or CLOUD).rstrip("/")
        self._masked, self._on_loss = masked, on_loss
        self._ids, self._sender = _GivenIds(), _Watched(base_url, public_key, secret_key)
        self._provider = TracerProvider(id_generator=self._ids, shutdown_on_exit=False)
        self._langfuse = Langfuse(
            base_url=base_url,
            public_key=public_key,
            secret_key=secret_key,
            tracer_provider=self._provider,
            span_exporter=self._sender,
            should_export_span=lambda _: True,
        )
        # Its own exit hook flushes without a deadline. `close` does that with one.
        if resources := self._langfuse._resources:
            atexit.unregister(resources.shutdown)
        self._tracer = self._provider.get_tracer("signalbox")
        self._backlog: queue.SimpleQueue[Item | None] = queue.SimpleQueue()
        self._losses: queue.SimpleQueue[Loss] = queue.SimpleQueue()
        self._in_hand: list[Item] = []
        self._closed = False
        self._thread = threading.Thread(target=self._work, name="langfuse", daemon=True)
        self._thread.start()

    def submit(self, export: Item) -> None:
        """Never waits."""
        if self._backlog.qsize() < BACKLOG:
            self._backlog.put(export)
        else:
            self._lose([export], "dropped", "Langfuse could not keep up.")

    def close(self) -> None:
        """Sends what it can in a moment: the SDK alone waits many seconds for a hung server."""
        self._backlog.put(None)
        self._thread.join(_SHUTDOWN_SECONDS)
        left = [*self._in_hand, *filter(None, _drained(self._backlog, self._backlog.qsize()))]
        self._lose(left, "dropped", "Signalbox was stopped before Langfuse answered.")
        self._report()
        self._closed = True
        self._backlog.put(None)

    def _lose(
        self, items: Sequence[Item], outcome: Literal["failed", "dropped"], reason: str
    ) -> None:
        for item in items:
            self._losses.put(Loss(item.client, item.trace_id, outcome, reason))

    def _report(self) -> None:
        if not self._closed and (losses := list(_drained(self._losses, self._losses.qsize()))):
            log.warning("%s exports are only local. %s", len(losses), losses[-1].reason)
            try:
                self._on_loss(losses)
            except Exception:
                log.exception("Lost exports could not be counted.")

    def _work(self) -> None:
        taken: list[Item | None] = []
        while None not in taken:
            taken = [self._backlog.get(), *_drained(self._backlog, _AT_ONCE - 1)]
            self._in_hand = items = [item for item in taken if item]
            self._send_spans([item for item in items if isinstance(item, Export)])
            self._in_hand = [item for item in items if isinstance(item, Score)]
            self._send_scores([item for item in items if isinstance(item, Score)])
            self._in_hand = []
            self._report()
        self._langfuse.shutdown()

    def _send_spans(self, exports: Sequence[Export]) -> None:
        for export in exports:
            try:
                self._emit(export)
            except Exception:
                log.exception("Trace %s could not be exported to Langfuse.", export.trace_id)
                self._sender.failed.add(int(export.trace_id, 16))
        self._provider.force_flush()
        lost = [one for one in exports if int(one.trace_id, 16) in self._sender.failed]
        self._sender.failed.clear()
        self._lose(lost, "failed", "Langfuse did not take the spans. The server's log says why.")

    def _emit(self, export: Export) -> None:
        self._ids.trace_id = trace_id = int(export.trace_id, 16)
        for span, attributes in described(export, masked=self._masked):
            self._ids.span_id, context = int(span.id, 16), Context()
            if span.parent_id:
                sampled = TraceFlags(TraceFlags.SAMPLED)
                parent = SpanContext(trace_id, int(span.parent_id, 16), False, sampled)
                context = set_span_in_context(NonRecordingSpan(parent), context)
            start_ns = span.start_us * 1000
            started = self._tracer.start_span(
                span.name, context, attributes=attributes, start_time=start_ns
            )
            started.end(start_ns + int(span.duration_ms * 1e6))

    def _request(self, score: Score) -> CreateScoreRequest:
        said = [score.comment, {"by": score.by} if score.by else None]
        comment, metadata = Mask()(said) if self._masked else said
        value = float(score.value) if isinstance(score.value, bool) else score.value
        return CreateScoreRequest(
            id=score.id,
            trace_id=score.trace_id,
            name=score.name,
            value=value,
            data_type=ScoreDataType("CATEGORICAL" if isinstance(value, str) else "BOOLEAN"),
            comment=comment,
            metadata=metadata,
            timestamp=score.at,
            environment=os.environ.get("LANGFUSE_TRACING_ENVIRONMENT") or None,
        )

    def _send_scores(self, scores: Sequence[Score]) -> None:
        """One by one through the SDK's API client, since its own queue tells of no failure."""
        for place, score in enumerate(scores):
            try:
                reply = self._langfuse.api.scores.create(request=[self._request(score)])
            except Exception as error:
                status = error.status_code if isinstance(error, ApiError) else None
                cause = f"HTTP {status}" if status else type(error).__name__
                self._lose(scores[place:], "failed", f"Langfuse did not take a score ({cause}).")
                return
            if getattr(reply, "rejected", 0):
                self._lose([score], "failed", "Langfuse rejected a score.")

"""Runs searches for one run. Whatever a source does, the answer is a result and never an error.

"Found" and "nothing found" are cached. A source is "down" after its attempts or while its breaker
is open, and "rate limited" when it asks for a longer wait than a search allows. A run makes no
call twice: a query that differs only in case, word order or words such as "the" reuses the answer.
"""

import logging
import threading
import time
from collections.abc import Sequence
from dataclasses import dataclass

from tenacity import RetryCallState, Retrying, retry_if_exception, wait_random_exponential

from core.clients.registry import Client
from core.deadline import Deadline
from core.pacing.slots import NoSlotError, slot
from core.services import Services
from core.sources import cache, health
from core.sources.catalog import web_sources
from core.sources.fetch import TIMEOUT_SECONDS, fetch
from core.sources.knowledge import search_knowledge
from core.sources.records import Document, Outcome, SearchRecord, SearchResult, SourceName
from core.sources.terms import query_key, search_terms
from core.sources.web import SourceError, WebSource

log = logging.getLogger(__name__)

ATTEMPTS = 3
PATIENCE_SECONDS = 30
"""The longest that one search waits, for a slot and for a Retry-After together."""
_UNSTATED_WAIT_SECONDS = 60
_POLL_SECONDS = 0.1
_BACKOFF = wait_random_exponential(multiplier=0.5, min=0.1, max=4)


class _MustWaitError(Exception):
    """No request was sent, so it says nothing of the source's health."""


@dataclass
class _Call:
    """One search of an outside source, with its retries."""

    services: Services
    source: WebSource
    query: str
    deadline: Deadline
    requests: int = 0
    duration_ms: float = 0
    failure: SourceError | None = None

    def _attempt(self, patience: Deadline) -> list[Document]:
        services, source = self.services, self.source
        while True:
            if (quiet := health.quiet_seconds(services, source)) > patience.left:
                raise _MustWaitError(f"It asked not to be called for another {quiet:.0f} s.")
            if quiet:
                patience.sleep(quiet)
                continue
            with slot(services, health.health_key(source), source.rate, patience, TIMEOUT_SECONDS):
                # Another caller may have been told to back off while this one queued.
                if not health.quiet_seconds(services, source):
                    return self._request()

    def _request(self) -> list[Document]:
        self.requests += 1
        began = time.perf_counter()
        try:
            return fetch(self.source, search_terms(self.query), self.deadline)
        except SourceError as error:
            self.failure = error
            if error.wait:
                health.keep_quiet(self.services, self.source, error.wait)
            raise
        finally:
            self.duration_ms = (time.perf_counter() - began) * 1000

    def run(self, attempts: int) -> list[Document]:
        patience = self.deadline.within(PATIENCE_SECONDS)

        def spent(state: RetryCallState) -> bool:
            return state.attempt_number >= attempts or not patience.left

        retrying = Retrying(
            retry=retry_if_exception(
                lambda error: isinstance(error, SourceError) and error.outcome != "refused"
            ),
            stop=spent,
            wait=_BACKOFF,
            sleep=patience.sleep,
            reraise=True,
        )
        return retrying(self._attempt, patience)


def _result(
    name: SourceName, query: str, outcome: Outcome | Sequence[Document], **more: object
) -> SearchResult:
    documents = [] if isinstance(outcome, str) else list(outcome)
    if not isinstance(outcome, str):
        outcome = "found" if documents else "nothing_found"
    record = {"source": name, "query": query, "outcome": outcome, "results": len(documents)}
    return SearchResult(record=SearchRecord.model_validate(record | more), documents=documents)


class Executor:
    def __init__(
        self, services: Services, client: Client, readings: Sequence[str], deadline: Deadline
    ) -> None:
        self._services, self._client, self._readings = services, client, readings
        self._deadline = deadline
        self._sources = web_sources(services.settings)
        self._turns: dict[tuple[SourceName, str], threading.Lock] = {}
        self._results: dict[tuple[SourceName, str], SearchResult] = {}

    def search(self, name: SourceName, query: str) -> SearchResult:
        """Of two callers with the same query, one asks and the other waits for that result."""
        key = (name, query_key(query))
        with self._turns.setdefault(key, threading.Lock()):
            if earlier := self._results.get(key):
                again = {"query": query, "reused": "run", "requests": 0}
                return earlier.model_copy(
                    update={"record": earlier.record.model_copy(update=again)}
                )
            try:
                result = self._search(name, query)
            except Exception as error:
                log.exception("A search of %s failed.", name)
                detail = f"The search failed ({type(error).__name__})."
                result = _result(name, query, "down", detail=detail)
            self._results[key] = result
            return result

    def _search(self, name: SourceName, query: str) -> SearchResult:
        if name == "knowledge":
            found = search_knowledge(self._services, self._client, query, self._readings)
            return _result(name, query, found)
        source = self._sources[name]
        if cached := cache.recall(self._services, self._client.id, source, query):
            asked, found = cached
            if asked == query:
                return _result(name, query, found, reused="cache")
            detail = f"From the cache, for the near-identical “{asked}”."
            return _result(name, query, found, reused="similar", detail=detail)
        if not self._deadline.left:
            return _result(name, query, "skipped", detail="The run's time was over.")
        return self._ask(source, query)

    def _ask(self, source: WebSource, query: str) -> SearchResult:
        services, name = self._services, source.name
        patience = self._deadline.within(TIMEOUT_SECONDS + 1)
        while (state := health.breaker(services, source)) == "probing" and patience.left:
            patience.sleep(_POLL_SECONDS)
        if state in {"open", "probing"}:
            detail = f"It failed {health.FAILURES_TO_OPEN} times running, so it was not called."
            return _result(name, query, "down", detail=detail)

        call = _Call(services, source, query, self._deadline)
        try:
            found = call.run(1 if state == "probe" else ATTEMPTS)
        except (SourceError, NoSlotError, _MustWaitError) as error:
            if not self._deadline.left:
                detail = "The run's time was over."
                return _result(name, query, "skipped", detail=detail, requests=call.requests)
            if (failure := call.failure) is None:
                return _result(name, query, "rate_limited", detail=str(error))
            if failure.outcome == "rate_limited" and failure.wait is None:
                health.keep_quiet(services, source, _UNSTATED_WAIT_SECONDS)
            health.record_search(services, source, failure.outcome, str(failure), call.duration_ms)
            return _result(
                name, query, failure.outcome, detail=str(failure), requests=call.requests
            )
        cache.remember(services, self._client.id, source, query, found)
        result = _result(name, query, found, requests=call.requests)
        health.record_search(services, source, result.record.outcome, "", call.duration_ms)
        return result

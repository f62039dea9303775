"""Questions that the assistant can really answer: each is put to the router first."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import Any, TypeVar, cast

import numpy as np

from core import text
from core.agents.screening import screen
from core.clients.registry import Client
from core.config.agents import FAQ
from core.config.cascade import Resolved
from core.config.opening_questions import QUESTION_CHARS
from core.intents.classifier import Cascade
from core.knowledge.entries import Entry
from core.knowledge.index import Index
from core.knowledge.keeping import client_index
from core.knowledge.search import search
from core.language_detection import detect_language
from core.languages import languages
from core.routing.facts import Analysis, Memory, Route
from core.routing.router import action_router
from core.services import Services
from core.visitors.reading import read_message

T = TypeVar("T")

_REMEMBERED = 5_000
_NEAREST = 40
# An entry that matches a topic this well is about it, and its neighbours are related.
_ABOUT, RELATED = 0.45, 0.25
_LOOKED_AT = 300
# Each try may cost an embedding.
_TRIES = 12


@dataclass(frozen=True)
class Answerer:
    """No chat model is asked and no specialist runs, so asking has no cost and no effect."""

    services: Services
    client: Client
    resolved: Resolved

    @cached_property
    def index(self) -> Index:
        return client_index(self.services, self.client)

    def _remembered(self, key: Hashable, work_out: Callable[[], T]) -> T:
        known: dict[Hashable, Any] = self.services.cache.get("widget-answers", 0, dict)
        client, resolved = self.client, self.resolved
        # The client holds its classifier's and knowledge's versions. A config is one object for as
        # long as it holds, and the entry keeps it alive so that its id is not used again.
        key = (key, client, id(resolved.config))
        if (found := known.get(key)) is None:
            if len(known) >= _REMEMBERED:
                known.clear()
            found = known[key] = (work_out(), resolved.config)
        return cast(T, found[0])

    def _analyse(self, question: str, language: str) -> Analysis:
        services, client, config = self.services, self.client, self.resolved.config
        embed = services.embedding(question)
        cascade = Cascade(services, client, config, client.model_version)
        return Analysis(
            blocked=screen(services, client, config, question, embed),
            retrieval=search(self.index, question, config.knowledge.passages, embed),
            classification=cascade.classify(question, embed),
            reading=read_message(question, config, language),
        )

    def route(self, question: str, language: str, memory: Memory | None = None) -> Route:
        analysis = self._remembered((question, language), lambda: self._analyse(question, language))
        config = self.resolved.config
        route = action_router(analysis, memory or Memory(), config)
        # A shop's information agent passes on to the FAQ what its catalog does not hold.
        if (
            route.agent == "information"
            and FAQ in config.specialists[route.specialist or FAQ].hands_to
        ):
            least = config.knowledge.min_score
            route.passages = [hit for hit in analysis.retrieval.hits if hit.score >= least]
        return route

    def serves(self, question: str, language: str) -> bool:
        """From the knowledge base, with a fixed reply, or by taking up what it asks for."""
        route = self.route(question, language)
        if route.upshot in {"answer", "propose_demo"}:
            works = route.specialist is not None and route.agent != "knowledge"
            return bool(route.passages or route.fixed or works)
        return route.cause == "requested"

    def nearest(self, words: str, least: float) -> list[Entry]:
        def rank() -> list[str]:
            scores = self.index.scores(words)
            best = np.argsort(-scores, kind="stable")[:_NEAREST]
            return [self.index.rows[at].id for at in best if scores[at] >= least]

        entries = self.index.entries
        ranked = self._remembered(("near", words, least), rank) if entries else []
        return [entries[name] for name in ranked if name in entries]

    def on_topic(self, words: str) -> tuple[list[Entry], list[Entry]]:
        """The entries about it, and those related to the best of them."""
        about = self.nearest(words, _ABOUT)
        related = self.nearest(about[0].question, RELATED) if about else []
        return about, [entry for entry in related if entry not in about]

    def first_entries(self) -> list[Entry]:
        return list(islice(self.index.entries.values(), _LOOKED_AT))

    def _question(self, entry: Entry, language: str) -> str | None:
        """A FAQ's statement, such as "I can't log in", is nothing to put in a visitor's mouth."""
        question = entry.question
        if entry.document_id:
            question = question.rpartition(" › ")[2]
            if not question.endswith("?"):
                question = languages()[language].widget["about"].replace("{topic}", question)
        elif not question.endswith("?") or ". " in question:
            return None
        spoken = self.resolved.config.languages
        written = f"{entry.question} {entry.answer[:300]}"
        fits = (
            len(question) <= QUESTION_CHARS and detect_language(written, spoken, None) == language
        )
        return question if fits else None

    def questions(
        self, entries: Iterable[Entry], language: str, memory: Memory, known: Iterable[str] = ()
    ) -> Iterator[str]:
        """Those that their own entry answers. `known` questions and answers are left out."""
        seen, tries = set(map(text.phrase, known)), 0
        for entry in entries:
            question = self._question(entry, language)
            if question is None or seen & (own := set(map(text.phrase, (question, entry.answer)))):
                continue
            if (tries := tries + 1) > _TRIES:
                return
            seen |= own
            route = self.route(question, language, memory)
            if route.action in {"answer", "propose_demo"} and route.passages:
                found = self.index.entries.get(route.passages[0].id)
                if found and found.question == entry.question and route.agent != "support":
                    yield question

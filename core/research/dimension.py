"""One pass over one dimension: search, then draw findings from what came back."""

from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

from core import ids
from core.models.chat import ChatError
from core.research import passages, proposals
from core.research.checking import Checked, check_finding
from core.research.consulting import consultant
from core.research.context import Context
from core.research.passages import Passage
from core.research.questions import asking_part, keywords, subject_of
from core.research.records import Dimension, DimensionResult, Finding
from core.research.relevance import belongs
from core.research.steps import Node, Progress, State
from core.research.validation import FINDINGS_PER_DIMENSION
from core.sources.records import Document, SearchResult, SourceName
from core.sources.terms import query_key
from core.tracing.payloads import capped
from core.tracing.spans import Span

_SEARCH_ROUNDS = 2
_CANDIDATES = 12
_BEHIND_THE_BEST = 0.15
_GOOD_MATCH = 0.6
# Small local models have a context of 4,000 tokens.
_SHOWN_DOCUMENTS = 8
_SHOWN_CHARS = 3_000

Search = tuple[SourceName, str]


class DimensionPass:
    def __init__(
        self,
        context: Context,
        span: Span,
        dimension: Dimension,
        *,
        round_: int,
        instructions: str | None,
        tokens: int,
    ) -> None:
        self._context, self._span, self._dimension = context, span, dimension
        self._instructions = instructions
        self._query = dimension.query
        if instructions:
            subject = keywords(asking_part(context.question), 3)
            self._query = " ".join([*subject, *keywords(instructions, 3)]) or dimension.query
        self._consultant = consultant(context, span, tokens)
        self._model = self._consultant
        self._result = DimensionResult(dimension=dimension.id, round=round_)
        self._documents: dict[tuple[str, str], Document] = {}
        self._ranked: list[tuple[Passage, float]] = []

    def run(self) -> DimensionResult:
        for _ in range(_SEARCH_ROUNDS):
            if not self._ranked and (searches := self._choose_searches()):
                self._search(searches)
        self._note_failed_searches()
        found = self._extracted() if self._model and self._ranked else []
        # A model that works and finds nothing on this dimension is believed.
        self._result.findings = found if self._model else self._quoted()
        self._result.tokens = self._consultant.spent if self._consultant else 0
        return self._result

    def _do_without_model(self, error: ChatError) -> None:
        self._model = None
        self._result.problems.append(f"{error} Its findings were chosen and quoted by code.")

    def _choose_searches(self) -> list[Search]:
        context, tried = self._context, self._result.searches
        allowed, room = context.rules.sources, context.rules.max_searches - len(tried)
        failed = {search.source for search in tried if not search.answered}
        if not context.client.knowledge_version and len(allowed) > 1:
            failed.add("knowledge")  # It has no entries.
        usable = [name for name in allowed if name not in failed]
        if not (room and usable):
            return []

        # The knowledge base costs nothing and is what the client itself says, so it keeps a place.
        reserved = "knowledge" in usable and not tried
        chosen: list[Search] = []
        if self._model:
            try:
                chosen = proposals.propose_searches(
                    self._model,
                    context.question,
                    self._dimension,
                    self._instructions,
                    usable,
                    tried,
                    max(room - reserved, 1),
                )
            except ChatError as error:
                self._do_without_model(error)
        if not chosen:
            order = dict.fromkeys([*self._dimension.sources, *usable])
            # With nothing found, the second try asks more broadly.
            query = subject_of(context.question) if tried else self._query
            chosen = [(name, query) for name in order if name in usable]
        elif reserved and all(name != "knowledge" for name, _ in chosen):
            chosen.insert(0, ("knowledge", self._query))
        done = {(search.source, query_key(search.query)) for search in tried}
        distinct = {(name, query_key(query)): (name, query) for name, query in chosen}
        return [search for key, search in distinct.items() if key not in done][:room]

    def _search_one(self, search: Search) -> SearchResult:
        context = self._context
        with context.trace.span(f"search_{search[0]}", "tool", self._span) as span:
            span.input = capped(source=search[0], query=search[1])
            result = context.executor.search(*search)
            span.output = result.record.model_dump(exclude_none=True)
            span.output |= capped(result=[f"{d.title} {d.url}".strip() for d in result.documents])
            span.error = None if result.record.answered else result.record.outcome
        state: State = "working" if result.record.answered else "warning"
        context.tell(
            Progress(Node.RESEARCH_DIMENSION, state, str(result.record), self._dimension.id)
        )
        return result

    def _search(self, searches: Sequence[Search]) -> None:
        with ThreadPoolExecutor(len(searches), "search") as pool:
            for result in pool.map(self._search_one, searches):
                self._result.searches.append(result.record)
                self._documents |= {(found.id, found.text): found for found in result.documents}
        said = [one for found in self._documents.values() for one in passages.sentences(found)]
        if not self._instructions:
            said = [one for one in said if belongs(one, self._dimension)]
        ranked = self._context.relevance.ranked(said, self._dimension, self._query)
        self._ranked = [one for one in ranked if one[1] >= self._context.rules.min_relevance]

    def _note_failed_searches(self) -> None:
        """One source that is out among several that answered does not degrade a dimension."""
        searches = self._result.searches
        failed = [search for search in searches if not search.answered]
        if failed and (2 * len(failed) >= len(searches) or not self._ranked):
            self._result.problems.append("Too many of its searches failed or were skipped.")

    def _finding(self, claim: str, passage: Passage, relevance: float) -> Finding:
        return Finding(
            id=f"f{ids.digest(f'{passage.document.id} {passage.quote}')[:8]}",
            dimension=self._dimension.id,
            claim=claim,
            quote=passage.quote,
            reference=passage.document.reference,
            relevance=relevance,
        )

    def _shown(self) -> list[tuple[Document, str]]:
        """The best sentences, by document."""
        kept: dict[tuple[str, str], list[Passage]] = {}
        room = _SHOWN_CHARS
        for passage, _ in self._ranked:
            key = (passage.document.id, passage.document.text)
            if len(passage.quote) <= room and (key in kept or len(kept) < _SHOWN_DOCUMENTS):
                kept.setdefault(key, []).append(passage)
                room -= len(passage.quote)
        return [(self._documents[key], passages.excerpt(chosen)) for key, chosen in kept.items()]

    def _extracted(self) -> list[Finding]:
        assert self._model
        context, shown = self._context, self._shown()
        try:
            proposed = proposals.propose_findings(
                self._model,
                context.question,
                self._dimension,
                self._instructions,
                [(document.title, text) for document, text in shown],
                FINDINGS_PER_DIMENSION,
            )
        except ChatError as error:
            self._do_without_model(error)
            return []
        documents, findings = [document for document, _ in shown], []
        for one in proposed:
            checked = check_finding(
                one.claim, one.quote, one.source, documents, context.relevance.similarity
            )
            if isinstance(checked, Checked):
                relevance = context.relevance.of(checked.passage, self._dimension)
                if relevance >= context.rules.min_relevance:
                    findings.append(self._finding(checked.claim, checked.passage, relevance))
            else:
                self._result.dropped.append(checked)
        if proposed and not findings:
            self._model = None
            self._result.notes.append(
                f"No finding that the chat model gave for “{self._dimension.title}” passed the "
                "checks, so code chose its quotes."
            )
        return findings

    def _quoted(self) -> list[Finding]:
        best = max((relevance for _, relevance in self._ranked), default=0)
        spread = self._dimension.spread
        # A cue has already shown that a sentence belongs here.
        least = 0 if self._dimension.cue else best - _BEHIND_THE_BEST
        taken: Counter[str] = Counter()
        placed = []
        for passage, relevance in self._ranked:
            if relevance >= least or (spread and relevance >= _GOOD_MATCH):
                finding = self._finding(passage.quote, passage, relevance)
                placed.append((taken[passage.document.id], finding))
                taken[passage.document.id] += spread
        return [finding for _, finding in sorted(placed, key=lambda one: one[0])][:_CANDIDATES]

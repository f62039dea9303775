"""Abstracts from arXiv's Atom API."""

from collections.abc import Iterator, Sequence
from io import BytesIO
from typing import Any

import feedparser

from core.pacing.slots import Rate
from core.sources.records import RESULTS, Document
from core.sources.web import SourceError, WebSource


class Arxiv(WebSource):
    name = "arxiv"
    default_url = "https://export.arxiv.org/api/query"
    default_rate = Rate(1, seconds=3, at_once=1)

    def parameters(self, terms: Sequence[str]) -> dict[str, Any]:
        query = " AND ".join(f'all:"{term}"' for term in terms)
        return {"search_query": query, "sortBy": "relevance", "max_results": RESULTS}

    def read(self, body: bytes) -> Iterator[Document]:
        # Given bare bytes, feedparser would first try them as a file's name.
        feed = feedparser.parse(BytesIO(body))
        if not feed.entries and int(feed.feed.opensearch_totalresults):
            raise SourceError("down", "It counted results and sent none.")
        for entry in feed.entries:
            if "/api/errors" in entry.id:
                raise SourceError("refused", "It could not read the query.")
            # Every paper has authors of its own, so papers are independent of each other.
            author = entry.get("authors", [{}])[0].get("name", "")
            publisher = f"{author} on arXiv" if author else ""
            yield self.document(entry.link, entry.title, " ".join(entry.summary.split()), publisher)

"""Hacker News stories and comments, through Algolia's search."""

import json
from collections.abc import Iterator, Sequence
from typing import Any

from core.pacing.slots import Rate
from core.sources.records import RESULTS, Document
from core.sources.web import WebSource, html_text


class HackerNews(WebSource):
    name = "hackernews"
    default_url = "https://hn.algolia.com/api/v1/search"
    default_rate = Rate(160)  # 10,000 an hour

    def parameters(self, terms: Sequence[str]) -> dict[str, Any]:
        return {"query": " ".join(terms), "tags": "(story,comment)", "hitsPerPage": RESULTS}

    def read(self, body: bytes) -> Iterator[Document]:
        for hit in json.loads(body)["hits"]:
            title = hit.get("title") or hit.get("story_title") or ""
            said = html_text(hit.get("comment_text") or hit.get("story_text") or "")
            # The quote stands on this page, and not on the one that the story links to.
            url = f"https://news.ycombinator.com/item?id={int(hit['objectID'])}"
            yield self.document(url, title, said or title)

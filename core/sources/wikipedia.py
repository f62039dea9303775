"""A MediaWiki search, with each article's introduction in the same request."""

import json
from collections.abc import Iterator, Sequence
from typing import Any
from urllib.parse import quote, urljoin

from core.pacing.slots import Rate
from core.settings import Settings
from core.sources.records import RESULTS, Document
from core.sources.web import SourceError, WebSource, html_text, whole_sentences


class Wikipedia(WebSource):
    name = "wikipedia"
    default_url = "https://en.wikipedia.org/w/api.php"

    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        self.default_rate = Rate(200 if settings.contact else 10, at_once=3)

    def parameters(self, terms: Sequence[str]) -> dict[str, Any]:
        query = " ".join(terms)[:300]
        search = {"list": "search", "srsearch": query, "srlimit": RESULTS}
        pages = {"generator": "search", "gsrsearch": query, "gsrlimit": RESULTS}
        intros = {"prop": "extracts", "exintro": 1, "explaintext": 1}
        return {"action": "query", "format": "json", **search, **pages, **intros}

    def read(self, body: bytes) -> Iterator[Document]:
        reply = json.loads(body)
        if "error" in reply:
            if reply["error"].get("code") in {
                "ratelimited",
                "maxlag",
                "cirrussearch-too-busy-error",
            }:
                raise SourceError("rate_limited", "It asked to slow down.")
            raise SourceError("down", "It answered with an error.")
        pages = reply["query"].get("pages", {})
        for hit in reply["query"]["search"]:
            intro = pages.get(str(hit.get("pageid")), {}).get("extract", "")
            # A search hit has no address of its own.
            url = urljoin(
                self.url, f"/wiki/{quote(hit['title'].replace(' ', '_'), errors='ignore')}"
            )
            snippet = html_text(hit.get("snippet", ""))
            more = whole_sentences(snippet)
            text = f"{intro[:4000]}\n{'' if more in intro else more}".strip() or snippet
            yield self.document(url, hit["title"], text, "wikipedia.org")

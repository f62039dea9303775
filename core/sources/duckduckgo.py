"""DuckDuckGo's HTML page. It has no search API, and may answer a program with a challenge."""

from collections.abc import Iterator, Sequence
from typing import Any
from urllib.parse import parse_qs, urlsplit

from bs4 import BeautifulSoup

from core.http import Reply
from core.pacing.slots import Rate
from core.sources.records import Document
from core.sources.web import SourceError, WebSource, whole_sentences


class DuckDuckGo(WebSource):
    name = "duckduckgo"
    default_url = "https://html.duckduckgo.com/html/"
    default_rate = Rate(20, at_once=1)

    def parameters(self, terms: Sequence[str]) -> dict[str, Any]:
        return {"q": " ".join(terms)}

    def check(self, reply: Reply) -> None:
        if reply.status == 202 or b'class="anomaly-modal' in reply.body:
            raise SourceError("rate_limited", "It asked to prove that a person is searching.", 300)
        super().check(reply)

    def read(self, body: bytes) -> Iterator[Document]:
        page = BeautifulSoup(body, "html.parser")
        if not page.select_one(".result, .results, .no-results"):
            raise ValueError("Not a page of results")
        for result in page.select(".result:not(.result--ad)"):
            link, snippet = result.select_one("a.result__a"), result.select_one(".result__snippet")
            if link and snippet:
                target = str(link.get("href", ""))
                url = parse_qs(urlsplit(target).query).get("uddg", [target])[0]
                text = " ".join(snippet.get_text().split())
                yield self.document(url, link.get_text(), whole_sentences(text) or text)

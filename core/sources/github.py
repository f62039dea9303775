"""Repositories from GitHub's search."""

import json
from collections.abc import Iterator, Sequence
from typing import Any

from core import clock
from core.http import Reply
from core.pacing.retry_after import LONGEST_SECONDS, retry_after
from core.pacing.slots import Rate
from core.settings import Settings
from core.sources.records import RESULTS, Document
from core.sources.web import SourceError, WebSource

_QUERY_CHARS = 256
_UNSTATED_WAIT_SECONDS = 60.0


class GitHub(WebSource):
    name = "github"
    default_url = "https://api.github.com/search/repositories"

    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        self.default_rate = Rate(30 if settings.github_token else 10, at_once=1)

    def headers(self) -> dict[str, str]:
        headers = super().headers() | {"Accept": "application/vnd.github+json"}
        if token := self.settings.github_token:
            headers["Authorization"] = f"Bearer {token.get_secret_value()}"
        return headers

    def parameters(self, terms: Sequence[str]) -> dict[str, Any]:
        return {"q": " ".join(terms)[:_QUERY_CHARS], "per_page": RESULTS}

    def check(self, reply: Reply) -> None:
        if reply.status in {403, 429}:
            wait, reset = retry_after(reply.headers), reply.headers.get("x-ratelimit-reset", "")
            spent = reply.headers.get("x-ratelimit-remaining") == "0"
            if wait is None and spent and reset.isdecimal():
                wait = min(max(float(reset) - clock.now().timestamp(), 1), LONGEST_SECONDS)
            wait = _UNSTATED_WAIT_SECONDS if wait is None else wait
            raise SourceError("rate_limited", f"It answered HTTP {reply.status}.", wait)
        super().check(reply)

    def read(self, body: bytes) -> Iterator[Document]:
        reply = json.loads(body)
        if reply.get("incomplete_results") and not reply["items"]:
            raise SourceError("down", "Its search ran out of time.")
        for item in reply["items"]:
            owner = item["full_name"].partition("/")[0]
            description = item.get("description") or ""
            yield self.document(
                item["html_url"], item["full_name"], description, f"github.com/{owner}"
            )

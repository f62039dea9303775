"""What a search gives back."""

from collections.abc import Iterable
from typing import Literal, cast, get_args
from urllib.parse import urlsplit

from pydantic import BaseModel, field_validator

from core import limits
from core.text import counted

SourceName = Literal["knowledge", "wikipedia", "duckduckgo", "hackernews", "arxiv", "github"]
SOURCE_NAMES: tuple[SourceName, ...] = get_args(SourceName)
LABELS: dict[SourceName, str] = {
    "knowledge": "Knowledge base",
    "wikipedia": "Wikipedia",
    "duckduckgo": "DuckDuckGo",
    "hackernews": "Hacker News",
    "arxiv": "arXiv",
    "github": "GitHub",
}

Outcome = Literal["found", "nothing_found", "rate_limited", "down", "refused", "skipped"]
"""refused: the source is up and rejected this request. skipped: the run's time was over."""

RESULTS = 5


def named_sources(names: Iterable[str]) -> list[SourceName]:
    """Each once, by name or label in any letter case. Raises ValueError for an unknown one."""
    labelled = {label.lower(): name for name, label in LABELS.items()}
    wanted = [labelled.get(name.strip().lower(), name.strip().lower()) for name in names]
    for name in wanted:
        if name and name not in SOURCE_NAMES:
            raise ValueError(f"There is no source {name!r}. Choose from {', '.join(SOURCE_NAMES)}")
    return cast(list[SourceName], list(dict.fromkeys(filter(None, wanted))))


class Reference(BaseModel):
    """A document without its text."""

    source: SourceName
    id: str
    """The page's address, or `knowledge:` and a FAQ entry's id."""
    title: str
    url: str = ""
    publisher: str
    """Two documents are independent of each other only if this differs."""

    @field_validator("url")
    @classmethod
    def _only_a_web_address(cls, url: str) -> str:
        """It becomes a link in pages and reports."""
        return url if host_of(url) else ""


class Document(Reference):
    text: str
    match: float | None = None
    """How well it matches the run's question, from a source that can tell."""

    @property
    def reference(self) -> Reference:
        return Reference(**self.model_dump(include=set(Reference.model_fields)))


class SearchRecord(BaseModel):
    source: SourceName
    query: str
    outcome: Outcome
    detail: str = ""
    results: int = 0
    requests: int = 0
    reused: Literal["run", "cache", "similar"] | None = None
    """From the same call earlier in this run, from the cache, or from a near-identical query."""

    @property
    def answered(self) -> bool:
        return self.outcome in {"found", "nothing_found"}

    def __str__(self) -> str:
        outcome = self.outcome.replace("_", " ")
        if self.outcome == "found":
            outcome = counted(self.results, "result")
        notes = {"run": ", already asked in this run", "cache": ", from the cache"}
        outcome += notes.get(self.reused or "", "")
        return f"{LABELS[self.source]}, “{self.query}”: {outcome}. {self.detail}".strip()


class SearchResult(BaseModel):
    record: SearchRecord
    documents: list[Document] = []


def host_of(url: str) -> str:
    """Empty unless it is a plain http or https address."""
    try:
        parts = urlsplit(url)
    except ValueError:
        return ""
    plain = url.isprintable() and url == url.strip() and not limits.UNSTORABLE.search(url)
    if not plain or parts.scheme not in {"http", "https"}:
        return ""
    return (parts.hostname or "").removeprefix("www.")

"""The outside sources, as the environment sets them up."""

from core.settings import Settings
from core.sources.arxiv import Arxiv
from core.sources.duckduckgo import DuckDuckGo
from core.sources.github import GitHub
from core.sources.hackernews import HackerNews
from core.sources.records import SourceName
from core.sources.web import WebSource
from core.sources.wikipedia import Wikipedia


def web_sources(settings: Settings) -> dict[SourceName, WebSource]:
    kinds = (Wikipedia, DuckDuckGo, HackerNews, Arxiv, GitHub)
    return {kind.name: kind(settings) for kind in kinds}

"""The second stage of a search: a cross-encoder reads the question with each likely candidate."""

import logging
import time
from collections.abc import Mapping
from typing import TYPE_CHECKING

from core.errors import SignalboxError
from core.knowledge.entries import Entry
from core.knowledge.index import Index
from core.knowledge.queries import Query
from core.knowledge.text_language import ENGLISH
from core.models.names import ENGLISH_RERANKER, MULTILINGUAL_RERANKER, reranker_name

if TYPE_CHECKING:
    from core.models.cross_encoder import CrossEncoder, Judgement

log = logging.getLogger(__name__)

# What one search may read. The English model takes 0.15 ms a token, and the other twice that.
_TOKENS = {ENGLISH_RERANKER: 850, MULTILINGUAL_RERANKER: 1_500}
_MOST_PASSAGES, _MOST_ENTRIES = 10, 4
_QUERY_CHARS, _ANSWER_CHARS = 300, 400
_RETRY_SECONDS = 600
_failed_at: dict[str, float] = {}


def load_reranker(*, multilingual: bool) -> "CrossEncoder | None":
    """None while it cannot be downloaded. The first stage then answers alone."""
    from core.models.cross_encoder import load_cross_encoder

    name = reranker_name(multilingual=multilingual)
    if name in _failed_at and time.monotonic() - _failed_at[name] < _RETRY_SECONDS:
        return None
    try:
        return load_cross_encoder(name)
    except SignalboxError as error:
        _failed_at[name] = time.monotonic()
        log.error("%s Searches go without the reranker until then.", error)
        return None


def as_read(entry: Entry) -> str:
    return f"{entry.question}\n{entry.answer[: None if entry.document_id else _ANSWER_CHARS]}"


def rerank(index: Index, query: Query, chances: Mapping[int, float]) -> dict[int, "Judgement"]:
    """The likeliest rows, for as long as the tokens last."""
    if (model := load_reranker(multilingual=index.is_multilingual)) is None:
        return {}
    judged: dict[int, Judgement] = {}
    # A follow-up's own words come last, and matter most.
    asked = query.text[-_QUERY_CHARS:] if query.alone else query.text[:_QUERY_CHARS]
    tokens, places = _TOKENS[model.name], {True: _MOST_PASSAGES, False: _MOST_ENTRIES}
    for row in sorted(chances, key=lambda row: -chances[row]):
        entry = index.rows[row]
        if not index.is_multilingual and index.spoken[row] != ENGLISH:
            if not judged:
                break  # The English model only harms another language.
        elif places[is_passage := bool(entry.document_id)]:
            if (tokens := tokens - model.count_tokens(asked, as_read(entry))) < 0:
                break
            places[is_passage] -= 1
            judged[row] = model.judge(asked, as_read(entry))
    return judged

"""One request to a source, and the documents in its reply."""

from collections.abc import Sequence
from itertools import islice

import httpx2

from core.deadline import Deadline
from core.http import HttpError, request
from core.sources.records import RESULTS, Document
from core.sources.web import SourceError, WebSource

TIMEOUT_SECONDS = 10.0


def fetch(source: WebSource, terms: Sequence[str], deadline: Deadline) -> list[Document]:
    """Raises only SourceError."""
    url = httpx2.URL(source.url).copy_merge_params(source.parameters(terms))
    try:
        reply = request("GET", str(url), source.headers(), deadline.within(TIMEOUT_SECONDS))
    except HttpError as error:
        raise SourceError("down", str(error)) from error
    source.check(reply)
    try:
        usable = (found for found in source.read(reply.body) if found.url and found.text)
        return list(islice(usable, RESULTS))
    except SourceError:
        raise
    except Exception as error:
        raise SourceError("down", "Its reply was not in the expected format.") from error

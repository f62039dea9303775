"""One request to a source, under one overall time limit."""

import asyncio
import ssl
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from itertools import islice

import httpx2

from core.deadline import Deadline
from core.sources.records import RESULTS, Document
from core.sources.web import Reply, SourceError, WebSource

TIMEOUT_SECONDS = 10.0
_REPLY_BYTES = 2 * 1024 * 1024
_POLL_SECONDS = 0.2


@cache
def _trusted() -> ssl.SSLContext:
    return httpx2.create_ssl_context()


async def _get(source: WebSource, terms: Sequence[str]) -> Reply:
    # Redirects are not followed: only an admin chooses the addresses that are called.
    url = httpx2.URL(source.url).copy_merge_params(source.parameters(terms))
    async with (
        httpx2.AsyncClient(verify=_trusted(), timeout=None) as client,
        client.stream("GET", url, headers=source.headers()) as response,
    ):
        body = bytearray()
        async for chunk in response.aiter_bytes():
            body += chunk
            if len(body) > _REPLY_BYTES:
                raise SourceError("down", f"Its reply was over {_REPLY_BYTES >> 20} MB.")
        return Reply(response.status_code, response.headers, bytes(body))


async def _get_within(source: WebSource, terms: Sequence[str], deadline: Deadline) -> Reply:
    """Async, because a blocking client's timeout starts again with every byte."""
    request = asyncio.create_task(_get(source, terms))
    while deadline.left:
        await asyncio.wait([request], timeout=min(deadline.left, _POLL_SECONDS))
        if request.done():
            return request.result()
    raise SourceError("down", f"It did not answer within {TIMEOUT_SECONDS:g} s.")


def fetch(source: WebSource, terms: Sequence[str], deadline: Deadline) -> list[Document]:
    """Raises only SourceError."""
    try:
        # On a thread of its own, since the caller's may already run an event loop.
        with ThreadPoolExecutor(1, "fetch") as pool:
            request = _get_within(source, terms, deadline.within(TIMEOUT_SECONDS))
            reply = pool.submit(asyncio.run, request).result()
    except (httpx2.HTTPError, OSError) as error:
        raise SourceError("down", f"It could not be reached ({type(error).__name__}).") from error
    source.check(reply)
    try:
        usable = (found for found in source.read(reply.body) if found.url and found.text)
        return list(islice(usable, RESULTS))
    except SourceError:
        raise
    except Exception as error:
        raise SourceError("down", "Its reply was not in the expected format.") from error

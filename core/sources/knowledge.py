"""A client's own knowledge base as a source. It is local, so it is neither cached nor paced."""

from collections.abc import Sequence

import numpy as np

from core.clients.registry import Client
from core.knowledge.keeping import client_index
from core.services import Services
from core.sources.records import RESULTS, Document, host_of


def search_knowledge(
    services: Services, client: Client, query: str, readings: Sequence[str]
) -> list[Document]:
    """Ranked by the query and the question's readings, so a poor query cannot lose the answer."""
    index = client_index(services, client)
    if not index.entries:
        return []
    scores = {text: index.scores(text) for text in {query, *readings}}
    asked, searched = np.max([scores[reading] for reading in readings], axis=0), scores[query]
    entries = index.rows
    return [
        Document(
            source="knowledge",
            id=f"knowledge:{entries[i].id}",
            title=entries[i].question,
            url=entries[i].link,
            publisher=entries[i].source or host_of(entries[i].link) or client.name,
            text=entries[i].answer,
            match=float(asked[i]),
        )
        for i in (-asked - searched).argsort(kind="stable")[:RESULTS]
        if index.live[i]
    ]

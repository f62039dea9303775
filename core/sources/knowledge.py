"""A client's own knowledge base as a source. It is local, so it is neither cached nor paced."""

from core.clients.registry import Client
from core.knowledge.search import client_index
from core.services import Services
from core.sources.records import RESULTS, Document, host_of


def search_knowledge(
    services: Services, client: Client, query: str, question: str
) -> list[Document]:
    """Ranked by query and question together, so that a poor query cannot lose the answer."""
    index = client_index(services, client)
    if not index.entries:
        return []
    asked = index.scores(question, services.encoder.embed(question))
    searched = asked if query == question else index.scores(query, services.encoder.embed(query))
    entries = list(index.entries.values())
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
    ]

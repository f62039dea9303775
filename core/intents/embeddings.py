"""Examples' vectors, kept in their rows so that the next training embeds only what is new."""

from collections.abc import Sequence

from sqlalchemy import bindparam, select, update

from core.clients.registry import Client
from core.intents.examples import Stored
from core.intents.tables import intent_examples
from core.models.vectors import Vector, from_bytes, to_bytes
from core.progress import Progress
from core.services import Services

_example = intent_examples.c
_AT_ONCE = 1_000


def example_vectors(
    services: Services,
    client: Client,
    encoder: str,
    examples: Sequence[Stored],
    progress: Progress | None = None,
) -> Vector:
    """Only the client's own encoder's are kept, since its corrections are served from them."""
    mine = _example.client_id == client.id
    query = select(_example.text, _example.vector).where(mine, _example.encoder == encoder)
    if all(example.golden for example in examples):
        query = query.where(_example.golden)
    with services.db.read() as db:
        known: dict[str, bytes] = {row.text: row.vector for row in db.execute(query)}
    missing = sorted((e for e in examples if e.text not in known), key=lambda e: len(e.text))

    for start in range(0, len(missing), _AT_ONCE):
        some = missing[start : start + _AT_ONCE]

        def report(done: int, _: int, before: int = start) -> None:
            if progress:
                progress(before + done, len(missing))

        vectors = services.encoder(encoder).embed_all([one.text for one in some], report)
        known |= {one.text: to_bytes(vector) for one, vector in zip(some, vectors, strict=True)}
        if encoder == client.encoder:
            keep_vectors(services, client, some, vectors)
    return from_bytes([known[example.text] for example in examples], len(examples))


def keep_vectors(
    services: Services, client: Client, examples: Sequence[Stored], vectors: Vector
) -> None:
    unchanged = update(intent_examples).where(
        _example.client_id == client.id,
        _example.id == bindparam("example"),
        _example.text == bindparam("said"),
    )
    for start in range(0, len(examples), _AT_ONCE):
        pairs = zip(examples[start : start + _AT_ONCE], vectors[start:], strict=False)
        rows = [
            {"example": e.id, "said": e.text, "encoder": client.encoder, "vector": to_bytes(vector)}
            for e, vector in pairs
        ]
        with services.db.write() as db:
            db.execute(unchanged, rows)

"""Moving a client to another encoder. The old one serves until everything is ready."""

import logging
from functools import partial
from pathlib import Path

from core import limits
from core.accounts import audit
from core.accounts.access import SYSTEM, Actor, Right
from core.clients.registry import Client, change_client, get_client, list_clients, load_client
from core.errors import ConflictError, SignalboxError
from core.intents import training
from core.intents.embeddings import keep_vectors
from core.intents.examples import Stored, load_examples
from core.intents.model import IntentModel
from core.intents.releasing import make_live
from core.intents.versions import live_version, load_versions, store_version
from core.knowledge.encoding import embed_again, store_vectors
from core.progress import Stages, unwatched
from core.services import Services
from core.storage.database import lock

log = logging.getLogger(__name__)


def encoder_name(typed: str) -> str:
    """A folder is stored by its full path, so that every process finds it."""
    name = limits.check_text(typed, "The encoder's name", limits.NAME_CHARS)
    folder = Path(name).expanduser()
    return str(folder.resolve()) if folder.is_dir() else name


def load_encoders(services: Services) -> None:
    """Ahead of the first message, which would otherwise wait for it."""
    for name in {one.encoder for one in list_clients(services, SYSTEM) if not one.archived}:
        try:
            services.encoder(name)
        except SignalboxError as error:
            log.error("%s", error)


def _live_examples(services: Services, client: Client, stored: list[Stored]) -> list[Stored]:
    """Those of the live version, so that nothing unreviewed goes live with the encoder."""
    if (live := live_version(services, client)) is None:
        return []
    if not isinstance(model := live.model, IntentModel):
        return training.within_limit(training.trainable(stored))
    rows = zip(model.ids, model.texts, model.labels, strict=True)
    return [Stored(number, said, model.intents[at], False, "import") for number, said, at in rows]


def change_encoder(
    services: Services, actor: Actor, slug: str, name: str, stages: Stages = unwatched
) -> str:
    """Says what came of it."""
    client, name = get_client(services, actor, Right.ADMINISTER, slug), encoder_name(name)
    if name == client.encoder:
        return f"{slug} uses {name} already."
    stages("Loading the encoder", 0, 1)
    encoder = services.encoder(name)
    with services.db.read() as db:
        stored = load_examples(db, client)
        before = next((one for one in load_versions(db, client) if one.role == "live"), None)

    faq = embed_again(services, client, name, stages)
    taught = _live_examples(services, client, stored)
    examples = taught + [one for one in stored if one.source == "correction"]
    vectors = encoder.embed_all([one.text for one in examples], partial(stages, "Embedding"))
    model = None
    if taught:
        model = training.fit_examples(
            taught, name, vectors[: len(taught)], partial(stages, "Fitting")
        )

    said = f"{slug} now uses {name}."
    with services.db.write() as db:
        lock(db, f"intents/{client.id}")
        now = load_client(db, client.id)
        if now.model_version != client.model_version:
            raise ConflictError("The live classifier changed meanwhile. Try again.")
        store_vectors(db, client, name, faq)
        change_client(db, now, encoder=name)
        if model and before:
            summary = training.summarise(model, before.digest)
            make_live(db, now, version := store_version(db, now, model, name, summary))
            said += f" Version {version} is live."
            if summary.accuracy is not None and before.accuracy is not None:
                said += (
                    f" Its cross-validated accuracy is {summary.accuracy:.1%}, "
                    f"against {before.accuracy:.1%} before."
                )
        audit.record(db, actor, "Changed encoder", f"{client.encoder} → {name}", client.id)
        now = load_client(db, client.id)
    keep_vectors(services, now, examples, vectors)
    return said

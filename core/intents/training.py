"""Training a client's classifier, and choosing the version that serves."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import Connection, func, insert, select, update

from core import clock
from core.accounts import audit
from core.accounts.access import Actor, Right
from core.clients.registry import Client, find_client, load_client
from core.clients.tables import clients
from core.config.schema import OUT_OF_SCOPE
from core.errors import InvalidError
from core.intents.examples import Example, load_examples
from core.intents.model import IntentModel
from core.intents.tables import intent_models
from core.models.vectors import ENCODER, Progress
from core.services import Services
from core.storage.database import lock


@dataclass(frozen=True)
class Fitted:
    model: IntentModel
    accuracy: float | None


@dataclass(frozen=True)
class Trained:
    version: int
    live: bool
    intents: int
    examples: int
    cross_validated_accuracy: float | None


def fit_examples(
    services: Services, examples: Sequence[Example], progress: Progress | None = None
) -> Fitted:
    if all(example.intent == OUT_OF_SCOPE for example in examples):
        raise InvalidError(
            "There are no in-scope examples to train on. Add some with `signalbox intents import`."
        )
    # Imported on first use: a server that only answers never needs scikit-learn.
    from core.intents.fitting import fit

    vectors = services.encoder.embed_all([example.text for example in examples], progress)
    return Fitted(*fit(vectors, [example.intent for example in examples]))


def store_model(db: Connection, client: Client, fitted: Fitted, *, promote: bool) -> Trained:
    lock(db, f"intents/{client.id}")
    latest = select(func.max(intent_models.c.version)).where(intent_models.c.client_id == client.id)
    trained = Trained(
        version=(db.scalar(latest) or 0) + 1,
        live=promote or load_client(db, client.id).model_version is None,
        intents=len(fitted.model.intents),
        examples=len(fitted.model.examples),
        cross_validated_accuracy=fitted.accuracy,
    )
    db.execute(
        insert(intent_models).values(
            client_id=client.id,
            version=trained.version,
            encoder=ENCODER,
            arrays=fitted.model.to_bytes(),
            summary={
                "intents": fitted.model.intents,
                "examples": trained.examples,
                "accuracy": fitted.accuracy,
            },
            created_at=clock.now(),
        )
    )
    if trained.live:
        db.execute(
            update(clients).where(clients.c.id == client.id).values(model_version=trained.version)
        )
    return trained


def train(
    services: Services,
    actor: Actor,
    slug: str,
    *,
    promote: bool = False,
    progress: Progress | None = None,
) -> Trained:
    """A client's first model goes live; a later one only with `promote`."""
    with services.db.read() as db:
        client = find_client(db, actor, Right.TUNE, slug)
        examples = load_examples(db, client)
    fitted = fit_examples(services, examples, progress)
    with services.db.write() as db:
        trained = store_model(db, client, fitted, promote=promote)
        detail = f"version {trained.version}, {'live' if trained.live else 'not live'}"
        audit.record(db, actor, "Trained intents", detail, client.id)
    return trained


def live_model(services: Services, client: Client) -> IntentModel | None:
    if client.model_version is None:
        return None

    def load() -> IntentModel:
        query = select(intent_models.c.arrays).where(
            intent_models.c.client_id == client.id, intent_models.c.version == client.model_version
        )
        with services.db.read() as db:
            return IntentModel.from_bytes(db.execute(query).scalar_one())

    return services.cache.get(("intents", client.id), client.model_version, load)
